//! Orders boxes so that neighbours in the list are neighbours in the world.

use super::{Entry, WIDTH};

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
pub(super) fn split(entries: &mut [Entry], count: usize) -> (&mut [Entry], &mut [Entry]) {
    let spread = |axis: usize| {
        let middles = entries.iter().map(|entry| entry.middle(axis));
        let (low, high) = middles.fold((i32::MAX, i32::MIN), |(low, high), at| (low.min(at), high.max(at)));
        high.abs_diff(low)
    };
    let axis = usize::from(spread(1) > spread(0));
    #[allow(clippy::disallowed_methods, reason = "the shape of a tree changes no result")]
    entries.select_nth_unstable_by_key(count, |entry| entry.middle(axis));
    entries.split_at_mut(count)
}
