//! The frames of a guest with a view. It plays them a little late, so that there is nearly always a next one to draw
//! toward. The frame that is due is its confirmed tick.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::limits::MAX_TICK;
use crate::net::bytes::Cursor;
use crate::net::matches::protocol::clock::Pace;
use crate::net::matches::protocol::message::PlayerList;
use crate::net::time::Micros;
use crate::net::views::{Moment, SUBTICKS, ViewFrame, ViewReader, patch};
use crate::net::{InputCodec, MAX_INPUT_BYTES, Motion};
use crate::{BodyId, Placement};

/// The most frames that are read ahead: more than a host sends before a session times out.
const MAX_FRAMES: usize = 256;

/// A frame, and what the host had taken of the guest's inputs and commands by then.
#[derive(Debug)]
pub(in crate::net) struct OwnFrame {
    pub view: ViewFrame,
    /// The guest's own player, if it is one.
    pub(in crate::net::matches::protocol) list: PlayerList,
    /// The number of its last input.
    pub taken: u64,
}

#[derive(Debug, Default)]
pub(super) struct Playback {
    reader: ViewReader,
    /// The bytes of the last frame's `taken` and `list`.
    own: Vec<u8>,
    /// The confirmed frame, and those after it.
    frames: VecDeque<OwnFrame>,
    /// When the interpolated bodies are drawn. It is no earlier than the confirmed frame, and never goes back.
    pub drawn: Moment,
}

impl Playback {
    pub fn is_full(&self) -> bool {
        self.frames.len() >= MAX_FRAMES
    }

    /// Reads the next frame. `limit` bounds the bytes of its game.
    pub fn read(
        &mut self,
        cursor: &mut Cursor<'_>,
        name: &str,
        codec: &InputCodec,
        limit: usize,
    ) -> Option<()> {
        self.own = patch::apply(cursor, &self.own, 2 * MAX_INPUT_BYTES)?;
        let mut own = Cursor(&self.own);
        let (taken, list) = (own.number(MAX_TICK)?, PlayerList::read_own(name, &mut own, codec)?);
        let view = self.reader.read(cursor.0, limit)?;
        match self.frames.back() {
            Some(last) if last.view.moment() >= view.moment() => return None,
            Some(_) => {}
            None => self.drawn = view.moment(),
        }
        self.frames.push_back(OwnFrame { view, list, taken });
        Some(())
    }

    /// Moves on to a time of the host. As in any match, the tick that is due then is the one being approached.
    pub fn advance(&mut self, pace: &Pace, time: Micros) {
        let fraction = (pace.fraction_at(time) * SUBTICKS as i32).floor_to_int() as u64;
        let due = (pace.tick_at(time).min(MAX_TICK) * SUBTICKS + fraction).saturating_sub(SUBTICKS);
        let last = self.frames.back().map_or(0, |last| last.view.last_moment());
        self.drawn = self.drawn.max(due.min(last));
    }

    /// Goes to the next frame if it is due, and returns it.
    pub fn next_due(&mut self) -> Option<&OwnFrame> {
        self.next().filter(|next| next.moment() <= self.drawn)?;
        self.frames.pop_front();
        self.frames.front()
    }

    pub fn confirmed(&self) -> Option<&OwnFrame> {
        self.frames.front()
    }

    /// Where to draw a moving body. For one that the guest `predicts` there is no answer here.
    pub fn motion(&self, body: BodyId, predicts: bool) -> Option<Motion> {
        let frame = &self.frames.front()?.view;
        let is_predicted = predicts && frame.predicted.binary_search(&body).is_ok();
        frame.motion(body, self.drawn, self.next()).filter(|_| !is_predicted)
    }

    pub fn placement(&self, still: bool) -> Option<Placement> {
        Some(self.frames.front()?.view.placement(self.drawn, self.next(), still))
    }

    fn next(&self) -> Option<&ViewFrame> {
        self.frames.get(1).map(|next| &next.view)
    }
}
