//! A log of what has lately appeared or jumped, for drawing. It is no part of the state, and the step never reads it.
//!
//! Two states alone do not show whether a body flew or was teleported, or that an id now names another body.

#![cfg_attr(not(feature = "net"), allow(dead_code, reason = "only the netcode reads the log"))]

use alloc::collections::VecDeque;

use super::World;
use crate::def::{BodyId, JointId, ShapeId};
use crate::math::Vec2;

/// Entries are kept for this many ticks, which covers any rollback...
const MAX_AGE: u64 = 256;
/// ...unless there are more than this many. Readers then fall back on the state.
const MAX_ENTRIES: usize = 8192;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Arrival {
    Spawned {
        body: BodyId,
        position: Vec2,
        velocity: Vec2,
    },
    Teleported {
        body: BodyId,
        position: Vec2,
    },
    ShapeAdded(ShapeId),
    JointAdded(JointId),
    /// The id counter was wound back to `next_id`.
    Restored {
        next_id: u32,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ArrivalLog {
    /// Each with the world's tick at the time.
    entries: VecDeque<(u64, Arrival)>,
    /// The number of the next entry. Numbers do not roll back.
    end: u64,
}

impl ArrivalLog {
    /// Where a reader has got to, once it has read everything.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// The entries since [`end`](Self::end) was `mark`, oldest first.
    pub fn since(&self, mark: u64) -> impl DoubleEndedIterator<Item = (u64, Arrival)> + '_ {
        // A mark beyond the end is of another world.
        let count = self.end.checked_sub(mark).unwrap_or(u64::MAX).min(self.entries.len() as u64);
        self.entries.range(self.entries.len() - count as usize..).copied()
    }

    fn push(&mut self, tick: u64, arrival: Arrival) {
        // With nothing made since the last restore, one that goes back no further undoes nothing. Leaving it out
        // lets a world that only rolls back allocate nothing.
        if let (Some(&(last_tick, Arrival::Restored { next_id: last_id })), Arrival::Restored { next_id }) =
            (self.entries.back(), arrival)
            && last_tick <= tick
            && last_id == next_id
        {
            return;
        }
        while self.entries.len() >= MAX_ENTRIES
            || self.entries.front().is_some_and(|(then, _)| then.abs_diff(tick) > MAX_AGE)
        {
            self.entries.pop_front();
        }
        self.entries.push_back((tick, arrival));
        self.end += 1;
    }
}

impl World {
    pub(super) fn log_arrival(&mut self, arrival: Arrival) {
        self.arrivals.push(self.state.tick, arrival);
    }
}
