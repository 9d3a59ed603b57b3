//! Compares and combines the sorted lists of two timelines.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

/// Visits each id of either list in order, with its position in each list that has it.
#[inline]
pub(super) fn pair_up<Id: Ord>(old: &[Id], new: &[Id], mut visit: impl FnMut([Option<usize>; 2])) {
    let (mut in_old, mut in_new) = (0, 0);
    while in_old < old.len() || in_new < new.len() {
        let order = match (old.get(in_old), new.get(in_new)) {
            (Some(old), Some(new)) => old.cmp(new),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        visit([order.is_le().then_some(in_old), order.is_ge().then_some(in_new)]);
        in_old += usize::from(order.is_le());
        in_new += usize::from(order.is_ge());
    }
}

/// Visits each key whose items are not the same in both lists, which are in order of key.
pub(super) fn differences<T: PartialEq>(
    mut old: &[T],
    mut new: &[T],
    key: impl Fn(&T) -> u64,
    visit: &mut dyn FnMut(u64),
) {
    loop {
        let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        (old, new) = (&old[same..], &new[same..]);
        let Some(first) = old.first().into_iter().chain(new.first()).map(&key).min() else { return };
        visit(first);
        take_below(&mut old, first + 1, &key);
        take_below(&mut new, first + 1, &key);
    }
}

/// Appends to `out` the items of `inside` whose keys are in the ranges, and those of `outside` whose keys are not.
/// The ranges rise, and both lists are in order at each end of one.
pub(super) fn splice<T: Copy>(
    out: &mut Vec<T>,
    mut outside: &[T],
    mut inside: &[T],
    ranges: impl Iterator<Item = Range<u64>>,
    key: impl Fn(&T) -> u64,
) {
    for range in ranges {
        out.extend_from_slice(take_below(&mut outside, range.start, &key));
        take_below(&mut outside, range.end, &key);
        take_below(&mut inside, range.start, &key);
        out.extend_from_slice(take_below(&mut inside, range.end, &key));
    }
    out.extend_from_slice(outside);
}

/// Splits off the items with keys below `end`. A past step is seldom in the cache, so a scan beats a search.
fn take_below<'a, T>(list: &mut &'a [T], end: u64, key: &impl Fn(&T) -> u64) -> &'a [T] {
    const STRIDE: usize = 8;
    let mut count = 0;
    for stride in [STRIDE, 1] {
        while list.get(count + stride - 1).is_some_and(|item| key(item) < end) {
            count += stride;
        }
    }
    list.split_off(..count).unwrap_or_default()
}
