//! Counts how many dynamic pieces each collider touches in one run of the narrow phase.

use alloc::vec::Vec;

use super::ColliderRef;
use crate::limits::CROWD_CONTACTS;

const FULL: u32 = CROWD_CONTACTS as u32;

/// Each run counts on from where any count of the last could have ended, so no run has to clear the sleepers'.
#[derive(Clone, Default)]
pub(super) struct Crowding {
    /// By slot.
    counts: Vec<u32>,
    zero: u32,
}

impl Crowding {
    pub fn restart(&mut self, slots: usize) {
        self.zero += FULL;
        if self.zero > u32::MAX - 2 * FULL {
            self.counts.clear();
            self.zero = 0;
        }
        self.counts.resize(slots, 0);
    }

    #[inline(always)]
    pub fn count(&mut self, which: ColliderRef, contacts: u32) {
        let count = &mut self.counts[which.index()];
        *count = ((*count).max(self.zero) + contacts.min(FULL)).min(self.zero + FULL);
    }

    /// How many more contacts fill a collider.
    #[inline(always)]
    pub fn room(&self, which: ColliderRef) -> u32 {
        FULL - self.counts[which.index()].saturating_sub(self.zero)
    }

    /// Adds the counts of another run over other pairs.
    #[cfg(feature = "parallel")]
    pub fn add(&mut self, other: &Self) {
        for (count, added) in self.counts.iter_mut().zip(&other.counts) {
            *count = ((*count).max(self.zero) + added.saturating_sub(other.zero)).min(self.zero + FULL);
        }
    }

    /// Whether two colliders are full, as it takes for a pair to be ignored.
    #[cfg(feature = "parallel")]
    pub fn has_two_full(&self) -> bool {
        self.counts.iter().filter(|&&count| count == self.zero + FULL).count() >= 2
    }
}
