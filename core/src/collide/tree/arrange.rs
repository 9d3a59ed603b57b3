//! Orders boxes so that neighbours in the list are neighbours in the world.

use super::{Entry, WIDTH};

/// Keeps a build within a constant factor of n log n, whatever the order of the leaves.
const MAX_SELECT_ROUNDS: usize = 64;

impl Entry {
    #[inline(always)]
    fn middle(&self, axis: usize) -> i32 {
        (self.bounds.min[axis] >> 1) + (self.bounds.max[axis] >> 1)
    }
}

/// Halves the leaves, again and again, always between two whole subtrees.
pub(super) fn arrange(leaves: &mut [Entry]) {
    if leaves.len() <= WIDTH {
        return;
    }
    let subtree = WIDTH.pow((leaves.len() - 1).ilog2() / WIDTH.ilog2());
    let (first, second) = split(leaves, leaves.len().div_ceil(subtree) / 2 * subtree);
    arrange(first);
    arrange(second);
}

/// Parts the `count` lowest entries along their longer side from the rest.
#[inline(never)]
pub(super) fn split(entries: &mut [Entry], count: usize) -> (&mut [Entry], &mut [Entry]) {
    let spread = |axis: usize| {
        let middles = entries.iter().map(|entry| entry.middle(axis));
        let (low, high) = middles.fold((i32::MAX, i32::MIN), |(low, high), at| (low.min(at), high.max(at)));
        high.abs_diff(low)
    };
    let axis = usize::from(spread(1) > spread(0));
    select(entries, count, axis);
    entries.split_at_mut(count)
}

/// Moves the `count` lowest entries along an axis to the front, by Hoare's quickselect. The standard library's is
/// much larger in the wasm module. If bad pivots use up its rounds, the tree is only looser.
fn select(entries: &mut [Entry], count: usize, axis: usize) {
    let (mut low, mut high) = (0, entries.len() - 1);
    for _ in 0..MAX_SELECT_ROUNDS {
        if low == high {
            return;
        }
        let pivot = entries[low.midpoint(high)].middle(axis);
        let (mut left, mut right) = (low, high);
        loop {
            while entries[left].middle(axis) < pivot {
                left += 1;
            }
            while entries[right].middle(axis) > pivot {
                right -= 1;
            }
            if left >= right {
                break;
            }
            entries.swap(left, right);
            (left, right) = (left + 1, right - 1);
        }
        if count <= right { high = right } else { low = right + 1 }
    }
}
