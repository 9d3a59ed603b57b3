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

/// Past this many edits between two queries, and one for every four bodies, checking every body is as quick.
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
    /// Whether `changed` is complete.
    tracked: bool,
    /// The positions of the moving bodies that have been moved, replaced or removed.
    changed: Vec<usize>,
}

/// A panic in an update poisons `current`, so no query sees half of one.
impl RefUnwindSafe for LazyBroadPhase {}

impl LazyBroadPhase {
    /// Every collider at its present pose. Each change to bodies or joints must have been reported.
    #[inline]
    pub fn colliders<'a>(&'a self, state: &'a State) -> Colliders<'a> {
        self.current.call_once(|| self.stale.lock().update(state)).colliders(state)
    }

    /// Reports that one moving body may have been moved, replaced or removed.
    #[inline]
    pub fn invalidate_body(&mut self, body_index: usize) {
        let stale = self.retire();
        let bodies = stale.broad.as_ref().map_or(0, |broad| broad.body_count());
        stale.tracked &= stale.changed.len() < MAX_TRACKED_EDITS + bodies / 4;
        if stale.tracked {
            stale.changed.push(body_index);
        }
    }

    /// Reports that a joint has come or gone, that a static or sleeping body has changed, or that moving bodies
    /// have been added at the end of their list.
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
            true => broad.sync_only(state, &self.changed),
            false => broad.sync(state),
        }
        self.changed.clear();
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
