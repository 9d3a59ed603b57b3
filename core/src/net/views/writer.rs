//! Writes one guest's frames, each as its changes from the last.

use alloc::vec::Vec;

use super::coarse::{Coarse, Interval, find};
use super::excerpt::Excerpt;
use super::{Capture, RawView, events, patch};
use crate::net::bytes::{put_bytes, put_changes, put_number};
use crate::state::Flat;
use crate::{Body, BodyId, Event, codec};

/// The parts of a frame, after its tick. One that has not changed is left out.
pub const LEVEL: usize = 0;
pub const LISTS: usize = 1;
/// Which of the moving bodies are interpolated.
pub const INTERPOLATED: usize = 2;
pub const MOTIONS: usize = 3;
pub const GAME: usize = 4;
pub const EVENTS: usize = 5;

/// What both ends remember of the last frame.
#[derive(Default)]
pub struct Baseline {
    pub tick: u64,
    pub level: Option<Flat>,
    pub lists: Option<Flat>,
    /// A byte for each moving body: 1 if it is interpolated.
    pub interpolated: Vec<u8>,
    /// Of those bodies, sorted.
    pub motions: Vec<(BodyId, Coarse)>,
    pub game: Vec<u8>,
}

impl core::fmt::Debug for Baseline {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Baseline").field("tick", &self.tick).finish_non_exhaustive()
    }
}

#[derive(Debug, Default)]
pub struct ViewWriter {
    excerpt: Excerpt,
    sent: Baseline,
}

impl ViewWriter {
    /// The tick of the last frame.
    pub fn tick(&self) -> Option<u64> {
        self.sent.lists.as_ref().map(|_| self.sent.tick)
    }

    /// Whether it must be replaced, with its session.
    pub fn is_spent(&self) -> bool {
        self.excerpt.is_spent()
    }

    pub fn write(&mut self, capture: &Capture, view: RawView, out: &mut Vec<u8>) {
        let (state, Self { excerpt, sent }) = (&capture.state, self);
        let (is_first, units) = (sent.lists.is_none(), state.settings.units);
        let interval = Interval { ticks: state.tick - sent.tick, tick_rate: state.settings.tick_rate };
        let (mut level, mut lists) = (excerpt.update(state, view.bodies), Some(excerpt.lists(state)));
        let bodies = excerpt.interpolated();
        let moving = lists.iter().flat_map(|lists| lists.state.moving.ids());
        let mut interpolated = Some(moving.map(|&id| find(&bodies, id).is_some().into()).collect());
        let mut game = Some((view.game)(&|id| excerpt.alias(id)));
        let shown = |&event: &Event| {
            let [a, b] = [event.a, event.b]
                .map(|shape| Some(excerpt.alias_in_event(shape.body, state)?.shape(shape.index)));
            Some(Event { a: a?, b: b?, ..event })
        };
        let events: Vec<_> = capture.events.iter().filter(|_| !is_first).filter_map(shown).collect();

        let former = core::mem::take(&mut sent.motions);
        let mut write_motion = |out: &mut Vec<u8>, index: usize| {
            let (alias, id) = bodies[index];
            let body = Body::of(state, state.find(id).expect("an excerpt is of the state"));
            let mut motion = find(&former, alias).copied().unwrap_or_default();
            motion.write_advance(&Coarse::of(body.into(), units), interval, out);
            sent.motions.push((alias, motion));
        };
        put_number(out, interval.ticks);
        put_changes(out, EVENTS + 1, &mut |out, part| match part {
            LEVEL => write_lists(out, &mut sent.level, level.take()),
            LISTS => write_lists(out, &mut sent.lists, lists.take()),
            INTERPOLATED => write_bytes(out, &mut sent.interpolated, interpolated.take()),
            MOTIONS if !bodies.is_empty() => put_changes(out, bodies.len(), &mut write_motion),
            GAME => write_bytes(out, &mut sent.game, game.take()),
            EVENTS if !events.is_empty() => events::write(out, &events, state.tick, units),
            _ => {}
        });
        sent.tick = state.tick;
    }
}

fn write_lists(out: &mut Vec<u8>, sent: &mut Option<Flat>, new: Option<Flat>) {
    if let Some(new) = new.filter(|new| sent.as_ref() != Some(new)) {
        put_bytes(out, &codec::write_changes(&new, sent.as_ref()));
        *sent = Some(new);
    }
}

fn write_bytes(out: &mut Vec<u8>, sent: &mut Vec<u8>, new: Option<Vec<u8>>) {
    if let Some(new) = new.filter(|new| new != sent) {
        patch::write(out, sent, &new);
        *sent = new;
    }
}
