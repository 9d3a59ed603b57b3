//! Sorting that gives one order on every platform.
//!
//! An unstable sort may break ties differently on another target or compiler. So the engine calls `sort_unstable`
//! only on items that are compared whole, where a tie is between equal values, and otherwise sorts stably.
//! `clippy.toml` forbids the other forms.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

/// A stable sort for lists off the hot path. It sorts indices, so that all callers share one instance of the
/// standard sort: each instance adds about 6 kB to a wasm module.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let mut sources = sorted_indices(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    // Each cycle of the permutation is followed once, and its places are marked as done.
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let source = mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// The indices `0..count` in the order of `compare`. Ties keep their order.
pub(crate) fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    #[allow(clippy::disallowed_methods, reason = "the index breaks every tie")]
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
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

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn ties_keep_their_order() {
        let mut items: Vec<_> = (0..500).map(|index| (index * 37 % 5, 500 - index)).collect();
        let mut sorted = items.clone();
        super::sort_by_key(&mut sorted, |item| item.0);
        items.sort_by_key(|item| item.0);
        assert_eq!(sorted, items);
    }
}
