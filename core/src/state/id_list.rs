//! A list of bodies or joints in order of id.
//!
//! To insert or remove in place would move all that follows. So an edit leaves every position as it is: a new record
//! goes to the end, and a removed one is only marked. [`IdList::tidy`] then restores the order in one pass.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::mem;
use core::ops::Deref;

use crate::work;

/// A record with an id.
pub(crate) trait Listed {
    type Id: Copy + Debug + Ord;
    fn id(&self) -> Self::Id;
    fn bits(id: Self::Id) -> u32;
}

/// Each record has an allocation of its own, so that changing one copies only pointers to the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct IdList<T: Listed> {
    records: Vec<Arc<T>>,
    /// Of `records`, side by side for searching.
    ids: Vec<T::Id>,
    disorder: Disorder,
}

/// How edits have left a list out of order. It is empty while the list is tidy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Disorder {
    /// How many records at the end are out of order, and the latest position of each of their ids.
    late_count: usize,
    late: BTreeMap<u32, usize>,
    /// By position. It may be shorter than the list.
    is_removed: Vec<bool>,
    removed_count: usize,
}

impl<T: Listed> IdList<T> {
    /// `None` unless the ids rise.
    pub fn new(records: Vec<Arc<T>>) -> Option<Self> {
        let ids: Vec<_> = records.iter().map(|record| record.id()).collect();
        ids.is_sorted_by(|a, b| a < b).then_some(Self { records, ids, ..Self::default() })
    }

    /// By position, so with those that are [removed](Self::is_removed).
    pub fn ids(&self) -> &[T::Id] {
        &self.ids
    }

    /// How many records have not been removed.
    pub fn count(&self) -> usize {
        self.ids.len() - self.disorder.removed_count
    }

    /// Whether the records are in order of id, and none is marked as removed.
    #[inline]
    pub fn is_tidy(&self) -> bool {
        self.disorder.late_count == 0 && self.disorder.removed_count == 0
    }

    #[inline]
    pub fn is_removed(&self, index: usize) -> bool {
        self.disorder.is_removed.get(index) == Some(&true)
    }

    pub fn find(&self, id: T::Id) -> Option<usize> {
        if self.is_tidy() {
            return self.find_in_order(id);
        }
        let late = self.disorder.late.get(&T::bits(id)).copied();
        late.or_else(|| self.find_in_order(id)).filter(|&index| !self.is_removed(index))
    }

    fn find_in_order(&self, id: T::Id) -> Option<usize> {
        let ids = &self.ids[..self.ids.len() - self.disorder.late_count];
        // Each id is at least one more than the last, so where few are missing there is little left to search.
        let (first, last) = (T::bits(*ids.first()?), T::bits(*ids.last()?));
        let (most_before, most_after) = (T::bits(id).checked_sub(first)?, last.checked_sub(T::bits(id))?);
        let end = ids.len() - 1;
        let (low, high) = (end.saturating_sub(most_after as usize), end.min(most_before as usize));
        if ids[high] == id {
            return Some(high);
        }
        Some(low + ids.get(low..=high)?.binary_search(&id).ok()?)
    }

    /// The positions of the records that have not been removed, in order of id.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        let mut early = (0..self.ids.len() - self.disorder.late_count).peekable();
        let mut late = self.disorder.late.values().copied().peekable();
        let all = core::iter::from_fn(move || {
            let bound = late.peek().map(|&index| self.ids[index]);
            early.next_if(|&index| bound.is_none_or(|bound| self.ids[index] < bound)).or_else(|| late.next())
        });
        all.filter(|&index| !self.is_removed(index))
    }

    /// Adds a record at the end, and returns its position. The list has no other record with its id.
    pub fn push(&mut self, record: Arc<T>) -> usize {
        let (id, index) = (record.id(), self.ids.len());
        if self.disorder.late_count > 0 || self.ids.last() >= Some(&id) {
            self.disorder.late.insert(T::bits(id), index);
            self.disorder.late_count += 1;
        }
        work::count(1);
        self.ids.push(id);
        self.records.push(record);
        index
    }

    /// Marks a record as removed.
    pub fn remove(&mut self, index: usize) {
        self.disorder.is_removed.resize(self.ids.len(), false);
        self.disorder.is_removed[index] = true;
        self.disorder.removed_count += 1;
        work::count(1);
    }

    /// Drops the removed records and sorts the rest, along with the value of each in `values`.
    pub fn tidy<V: Copy>(&mut self, values: &mut Vec<V>) {
        let late = self.disorder.late.values().filter(|&&index| !self.is_removed(index));
        let late: Vec<_> = late.map(|&index| (self.records[index].clone(), values[index])).collect();
        let Disorder { late_count, is_removed, .. } = mem::take(&mut self.disorder);
        let (in_order, mut kept) = (self.ids.len() - late_count, 0);
        self.retain(&mut |index, _| {
            let is_kept = index < in_order && is_removed.get(index) != Some(&true);
            values[kept] = values[index];
            kept += usize::from(is_kept);
            is_kept
        });
        values.truncate(kept);
        self.merge(values, &late.iter().map(|(record, value)| (record, value)).collect::<Vec<_>>());
    }

    /// The new record has the id of the old.
    pub fn replace(&mut self, index: usize, record: T) {
        self.records[index] = Arc::new(record);
    }

    /// Keeps the records whose positions and ids pass. The list is tidy.
    pub fn retain(&mut self, is_kept: &mut dyn FnMut(usize, T::Id) -> bool) {
        work::count(self.ids.len());
        let mut kept = 0;
        for index in 0..self.ids.len() {
            if is_kept(index, self.ids[index]) {
                self.ids[kept] = self.ids[index];
                self.records.swap(kept, index);
                kept += 1;
            }
        }
        self.ids.truncate(kept);
        self.records.truncate(kept);
    }

    /// Inserts sorted records, and the value of each at the same position of `values`. The list is tidy.
    pub fn merge<V: Copy>(&mut self, values: &mut Vec<V>, added: &[(&Arc<T>, &V)]) {
        work::count(self.ids.len());
        let mut old = self.ids.len();
        for &(record, value) in added {
            self.ids.push(record.id());
            self.records.push(record.clone());
            values.push(*value);
        }
        for (before, &(record, value)) in added.iter().enumerate().rev() {
            while old > 0 && self.ids[old - 1] > record.id() {
                old -= 1;
                let to = old + before + 1;
                (self.ids[to], values[to]) = (self.ids[old], values[old]);
                self.records.swap(old, to);
            }
            let to = old + before;
            (self.ids[to], self.records[to], values[to]) = (record.id(), record.clone(), *value);
        }
    }
}

impl<T: Listed> Default for IdList<T> {
    fn default() -> Self {
        Self { records: Vec::new(), ids: Vec::new(), disorder: Disorder::default() }
    }
}

impl<T: Listed> Deref for IdList<T> {
    type Target = [Arc<T>];
    #[inline(always)]
    fn deref(&self) -> &[Arc<T>] {
        &self.records
    }
}
