//! The engine's sort: the standard one on native targets, and a heapsort in wasm, where the standard one adds
//! about 6 kB to the module for each type and key.
//!
//! Neither is stable, and they break ties differently. So two items may compare equal only if they are the
//! same, or the platforms would desync. Debug builds check that.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Sorts in place in O(n log n), to the same order on every platform.
pub(crate) trait Sort<T> {
    /// No two items compare equal.
    fn sort_distinct_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// No two items have the same key.
    fn sort_distinct_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.sort_distinct_by(|a, b| key(a).cmp(&key(b)));
    }

    /// Items may repeat, since their order compares the whole of them.
    fn sort_values(&mut self)
    where
        T: Ord;
}

impl<T> Sort<T> for [T] {
    fn sort_distinct_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        sort(self, &compare);
        debug_assert!(self.is_sorted_by(|a, b| compare(a, b).is_lt()), "the order of a tie is not portable");
    }

    fn sort_values(&mut self)
    where
        T: Ord,
    {
        sort(self, T::cmp);
    }
}

/// Inserts sorted items into a sorted list. No two have the same key.
pub(crate) fn merge<T: Copy, K: Ord>(list: &mut Vec<T>, added: &[T], key: impl Fn(&T) -> K) {
    let mut old = list.len();
    list.extend_from_slice(added);
    for (before, item) in added.iter().enumerate().rev() {
        while old > 0 && key(&list[old - 1]) > key(item) {
            old -= 1;
            list[old + before + 1] = list[old];
        }
        list[old + before] = *item;
    }
}

#[inline(always)]
fn sort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") { heapsort(items, compare) } else { items.sort_unstable_by(compare) }
}

#[inline(never)]
fn heapsort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.is_sorted_by(|a, b| compare(a, b).is_le()) {
        return;
    }
    // `items[next..end]` is a heap. It first grows to the front, and then gives up its largest items.
    let (mut next, mut end) = (items.len() / 2, items.len());
    while end > 1 {
        if next > 0 {
            next -= 1;
        } else {
            end -= 1;
            items.swap(0, end);
        }
        let mut parent = next;
        while 2 * parent + 1 < end {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < end && compare(&items[left], &items[left + 1]).is_lt());
            if compare(&items[parent], &items[child]).is_ge() {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Sort, heapsort};

    #[test]
    fn the_heapsort_sorts_every_short_list() {
        for length in 0..=6 {
            for code in 0..6_u32.pow(length) {
                let mut list: Vec<_> = (0..length).map(|place| code / 6_u32.pow(place) % 6).collect();
                let mut expected = list.clone();
                expected.sort_unstable();
                heapsort(&mut list, u32::cmp);
                assert_eq!(list, expected);
            }
        }
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic = "not portable"]
    fn a_tie_between_different_items_is_caught() {
        [(1, 'a'), (1, 'b')].sort_distinct_by_key(|item| item.0);
    }
}
