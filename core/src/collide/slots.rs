//! Hands out runs of slots in a list, and takes them back, so that nothing in it has to move.

use alloc::vec::Vec;
use core::ops::Range;

/// Longer runs are rounded up to a power of two, so that they fit each other's places.
const MAX_EXACT: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Slots {
    /// How long the list must be.
    pub len: usize,
    /// Where the free runs of each size begin.
    free: Vec<Vec<u32>>,
}

impl Slots {
    pub fn take(&mut self, count: usize) -> Range<usize> {
        let (class, size) = size_class(count);
        let first = self.free.get_mut(class).and_then(Vec::pop).map_or(self.len, |first| first as usize);
        self.len = self.len.max(first + size);
        first..first + count
    }

    pub fn give_back(&mut self, run: Range<usize>) {
        let (class, _) = size_class(run.len());
        if self.free.len() <= class {
            self.free.resize_with(class + 1, Vec::new);
        }
        self.free[class].push(run.start as u32);
    }
}

fn size_class(count: usize) -> (usize, usize) {
    let size = count.next_power_of_two();
    if count <= MAX_EXACT { (count, count) } else { (MAX_EXACT + (size / MAX_EXACT).ilog2() as usize, size) }
}
