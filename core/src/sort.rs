//! A sort for lists that are short or seldom sorted.
//!
//! The standard sort is faster, but adds about 6 kB to the wasm module for each type and key.

use core::cmp::Ordering;

/// Heapsort: in place, O(n log n), and not stable.
pub(crate) trait HeapSort<T> {
    fn heap_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn heap_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.heap_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn heap_sort(&mut self)
    where
        T: Ord,
    {
        self.heap_sort_by(T::cmp);
    }
}

impl<T> HeapSort<T> for [T] {
    #[inline(never)]
    fn heap_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.is_sorted_by(|a, b| compare(a, b).is_le()) {
            return;
        }
        // `self[next..end]` is a heap. It first grows to the front, and then gives up its largest items.
        let (mut next, mut end) = (self.len() / 2, self.len());
        while end > 1 {
            if next > 0 {
                next -= 1;
            } else {
                end -= 1;
                self.swap(0, end);
            }
            let mut parent = next;
            while 2 * parent + 1 < end {
                let left = 2 * parent + 1;
                let child =
                    left + usize::from(left + 1 < end && compare(&self[left], &self[left + 1]).is_lt());
                if compare(&self[parent], &self[child]).is_ge() {
                    break;
                }
                self.swap(parent, child);
                parent = child;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::HeapSort;

    #[test]
    fn it_sorts_every_short_list() {
        for length in 0..=6 {
            for code in 0..6_u32.pow(length) {
                let mut list: Vec<_> = (0..length).map(|place| code / 6_u32.pow(place) % 6).collect();
                let mut expected = list.clone();
                expected.sort_unstable();
                list.heap_sort();
                assert_eq!(list, expected);
            }
        }
    }
}
