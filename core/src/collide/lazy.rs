//! A broad phase that queries bring up to date through a shared reference.
//!
//! The first query after a change does the work, while any on other threads wait for it. From then until the
//! next change, queries only read: they take no lock and write to no shared memory.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;
use core::panic::RefUnwindSafe;

use spin::mutex::SpinMutex;
use spin::once::Once;
#[cfg(not(feature = "std"))]
use spin::relax::Spin as Wait;
#[cfg(feature = "std")]
use spin::relax::Yield as Wait;

use super::{BroadPhase, Colliders};
use crate::state::State;

/// Past this many edits between two queries, checking every body is as quick.
const MAX_TRACKED_EDITS: usize = 256;

/// The broad phase is in `current` while it matches the state, and in `stale` otherwise.
#[derive(Default)]
pub(crate) struct LazyBroadPhase {
    current: Once<Box<BroadPhase>, Wait>,
    stale: SpinMutex<Stale, Wait>,
}

#[derive(Clone, Default)]
struct Stale {
    broad: Option<Box<BroadPhase>>,
    /// Whether the next two tell of all the moving bodies that have changed.
    tracked: bool,
    /// The positions of those whose poses have.
    moved: Vec<usize>,
    /// The first position at which one has come, gone or been replaced.
    relisted: usize,
}

/// A panic in an update poisons `current`, so no query sees half of one.
impl RefUnwindSafe for LazyBroadPhase {}

impl LazyBroadPhase {
    /// Every collider at its present pose. Each change to bodies or joints must have been reported.
    #[inline]
    pub fn colliders<'a>(&'a self, state: &'a State) -> Colliders<'a> {
        self.current.call_once(|| self.stale.lock().update(state)).colliders(state)
    }

    /// Reports that one moving body's pose may have changed.
    #[inline]
    pub fn invalidate_body(&mut self, body_index: usize) {
        let stale = self.retire();
        stale.tracked &= stale.moved.len() < MAX_TRACKED_EDITS;
        if stale.tracked {
            stale.moved.push(body_index);
        }
    }

    /// Reports that the list of moving bodies has changed, at this position and perhaps after it.
    pub fn invalidate_from(&mut self, body_index: usize) {
        let stale = self.retire();
        stale.relisted = stale.relisted.min(body_index);
    }

    /// Reports that a joint has come or gone, or that a static or sleeping body has changed.
    pub fn invalidate_tables(&mut self) {
        self.retire();
    }

    /// Reports that anything may have changed.
    pub fn invalidate(&mut self) {
        self.retire().tracked = false;
    }

    /// The broad phase, for a caller that synchronises it and may change the state.
    pub fn edit(&mut self) -> &mut BroadPhase {
        self.invalidate();
        self.stale.get_mut().broad.get_or_insert_default()
    }

    #[inline]
    fn retire(&mut self) -> &mut Stale {
        let stale = self.stale.get_mut();
        if self.current.is_completed() {
            stale.broad = mem::take(&mut self.current).try_into_inner();
        }
        stale
    }
}

impl Stale {
    fn update(&mut self, state: &State) -> Box<BroadPhase> {
        let mut broad = self.broad.take().unwrap_or_default();
        match mem::replace(&mut self.tracked, true) {
            true => broad.sync_only(state, &self.moved, self.relisted),
            false => broad.sync(state),
        }
        self.moved.clear();
        self.relisted = usize::MAX;
        broad
    }
}

impl Clone for LazyBroadPhase {
    fn clone(&self) -> Self {
        let mut stale = self.stale.lock().clone();
        if stale.broad.is_none() && stale.tracked {
            // A query has taken it, perhaps on another thread that is about to publish it.
            stale.broad = Some(self.current.wait().clone());
        }
        Self { current: Once::new(), stale: SpinMutex::new(stale) }
    }
}
