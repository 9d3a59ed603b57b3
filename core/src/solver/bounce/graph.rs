//! The contacts and joints of each body, as linked lists.

use alloc::vec::Vec;
use core::iter::successors;

const END: u32 = u32::MAX;

/// Edges are numbered as they are pushed. Edge `n` has the ends `2n` and `2n + 1`.
#[derive(Clone, Default)]
pub(super) struct Graph {
    /// For each slot, the last end that was attached to it.
    last: Vec<u32>,
    /// For each end, the one before it on the same body.
    previous: Vec<u32>,
}

impl Graph {
    pub fn clear(&mut self, slots: usize) {
        self.last.clear();
        self.last.resize(slots, END);
        self.previous.clear();
    }

    pub fn push(&mut self, slots: [u32; 2]) {
        for slot in slots {
            let end = self.previous.len() as u32;
            self.previous.push(core::mem::replace(&mut self.last[slot as usize], end));
        }
    }

    /// From the highest edge down.
    pub fn edges_of(&self, slot: u32) -> impl Iterator<Item = usize> {
        let link = |end: u32| (end != END).then_some(end as usize);
        successors(link(self.last[slot as usize]), move |&end| link(self.previous[end])).map(|end| end / 2)
    }
}
