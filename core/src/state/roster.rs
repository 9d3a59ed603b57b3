//! Bodies or joints in order of id, found by id or by name.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::Deref;

/// A record with an id and perhaps a name.
pub(crate) trait Listed {
    type Id: Copy + Debug + Ord;
    fn id(&self) -> Self::Id;
    fn name(&self) -> Option<&Arc<str>>;
}

/// Each record has an allocation of its own, so that changing one copies only pointers to the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Roster<T: Listed> {
    records: Vec<Arc<T>>,
    /// Of `records`, side by side for searching.
    ids: Vec<T::Id>,
    names: Arc<BTreeMap<Arc<str>, T::Id>>,
}

impl<T: Listed> Roster<T> {
    pub fn ids(&self) -> &[T::Id] {
        &self.ids
    }

    pub fn find(&self, id: T::Id) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    pub fn find_name(&self, name: &str) -> Option<T::Id> {
        self.names.get(name).copied()
    }

    /// Returns the record's position. Its id and name are new to the roster.
    pub fn insert(&mut self, record: impl Into<Arc<T>>) -> usize {
        let record = record.into();
        let index = self.ids.partition_point(|&id| id < record.id());
        if let Some(name) = record.name() {
            Arc::make_mut(&mut self.names).insert(name.clone(), record.id());
        }
        self.ids.insert(index, record.id());
        self.records.insert(index, record);
        index
    }

    pub fn remove(&mut self, index: usize) {
        self.ids.remove(index);
        if let Some(name) = self.records.remove(index).name() {
            Arc::make_mut(&mut self.names).remove(name);
        }
    }

    /// The new record has the id and name of the old.
    pub fn replace(&mut self, index: usize, record: T) {
        self.records[index] = Arc::new(record);
    }
}

impl<T: Listed> Default for Roster<T> {
    fn default() -> Self {
        Self { records: Vec::new(), ids: Vec::new(), names: Arc::default() }
    }
}

impl<T: Listed> Deref for Roster<T> {
    type Target = [Arc<T>];
    #[inline(always)]
    fn deref(&self) -> &[Arc<T>] {
        &self.records
    }
}
