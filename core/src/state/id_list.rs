//! A list of bodies or joints in order of id.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::Deref;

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
}

impl<T: Listed> IdList<T> {
    /// `None` unless the ids rise.
    pub fn new(records: Vec<Arc<T>>) -> Option<Self> {
        let ids: Vec<_> = records.iter().map(|record| record.id()).collect();
        ids.is_sorted_by(|a, b| a < b).then_some(Self { records, ids })
    }

    pub fn ids(&self) -> &[T::Id] {
        &self.ids
    }

    pub fn find(&self, id: T::Id) -> Option<usize> {
        // Each id is at least one more than the last, so where few are missing there is little left to search.
        let (first, last) = (T::bits(*self.ids.first()?), T::bits(*self.ids.last()?));
        let (most_before, most_after) = (T::bits(id).checked_sub(first)?, last.checked_sub(T::bits(id))?);
        let end = self.ids.len() - 1;
        let (low, high) = (end.saturating_sub(most_after as usize), end.min(most_before as usize));
        Some(low + self.ids.get(low..=high)?.binary_search(&id).ok()?)
    }

    /// Returns the record's position. Its id is new to the list.
    pub fn insert(&mut self, record: impl Into<Arc<T>>) -> usize {
        let record = record.into();
        let index = self.ids.partition_point(|&id| id < record.id());
        self.ids.insert(index, record.id());
        self.records.insert(index, record);
        index
    }

    pub fn remove(&mut self, index: usize) {
        self.ids.remove(index);
        self.records.remove(index);
    }

    /// The new record has the id of the old.
    pub fn replace(&mut self, index: usize, record: T) {
        self.records[index] = Arc::new(record);
    }

    /// Keeps the records whose positions and ids pass.
    pub fn retain(&mut self, is_kept: &mut dyn FnMut(usize, T::Id) -> bool) {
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

    /// Inserts sorted records, and the value of each at the same position of `values`.
    pub fn merge<V: Copy>(&mut self, values: &mut Vec<V>, added: &[(&Arc<T>, &V)]) {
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
        Self { records: Vec::new(), ids: Vec::new() }
    }
}

impl<T: Listed> Deref for IdList<T> {
    type Target = [Arc<T>];
    #[inline(always)]
    fn deref(&self) -> &[Arc<T>] {
        &self.records
    }
}
