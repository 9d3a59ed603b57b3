//! Finds ids by something else than their order: by name, by island, or by what they touch or join.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Deref, RangeInclusive};
use core::slice;

use super::Table;

/// The ids under one key are split into groups by this many of their bits, so that an edit copies few of them.
const GROUP_BITS: u32 = 16;
/// How many bits of an id are below those.
const SPAN_BITS: u32 = 6;

/// Any number of ids under each key of 48 bits. An id may be there several times.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Index(Table<Group>);

/// Sorted ids. Most groups have one, which then needs no allocation of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Group {
    One(u32),
    Several(Vec<u32>),
}

impl Deref for Group {
    type Target = [u32];
    #[inline]
    fn deref(&self) -> &[u32] {
        match self {
            Self::One(id) => slice::from_ref(id),
            Self::Several(ids) => ids,
        }
    }
}

impl Index {
    pub fn add(&mut self, key: u64, id: u32) {
        self.0.update(group_key(key, id), &mut |row| match row.as_mut().map(Arc::make_mut) {
            None => *row = Some(Arc::new(Group::One(id))),
            Some(Group::Several(ids)) => ids.insert(ids.partition_point(|&other| other < id), id),
            Some(group) => *group = Group::Several(vec![group[0].min(id), group[0].max(id)]),
        });
    }

    /// Removes an id once, if it is there.
    pub fn remove(&mut self, key: u64, id: u32) {
        let Some(position) = self.position(key, id) else { return };
        self.0.update(group_key(key, id), &mut |row| {
            row.take_if(|group| group.len() == 1);
            match row.as_mut().map(Arc::make_mut) {
                Some(Group::Several(ids)) if ids.len() > 2 => _ = ids.remove(position),
                Some(group) => *group = Group::One(group[1 - position]),
                None => {}
            }
        });
    }

    /// [Adds](Self::add) or [removes](Self::remove).
    pub fn set(&mut self, key: u64, id: u32, is_present: bool) {
        if is_present { self.add(key, id) } else { self.remove(key, id) }
    }

    #[inline]
    pub fn contains(&self, key: u64, id: u32) -> bool {
        !self.0.is_empty() && self.position(key, id).is_some()
    }

    /// Visits the ids under some keys, in an order that depends only on them.
    pub fn for_each(&self, keys: RangeInclusive<u64>, visit: &mut dyn FnMut(u32)) {
        let groups = self.0.range(group_key(*keys.start(), 0)..=group_key(*keys.end(), u32::MAX));
        groups.for_each(|ids| ids.iter().for_each(|&id| visit(id)));
    }

    /// An id under a key that passes a test.
    pub fn find(&self, key: u64, test: &dyn Fn(u32) -> bool) -> Option<u32> {
        let mut groups = self.0.range(group_key(key, 0)..=group_key(key, u32::MAX));
        groups.find_map(|ids| ids.iter().copied().find(|&id| test(id)))
    }

    /// Visits each key and id that only one of two indexes has.
    pub fn changes(&self, new: &Self, visit: &mut dyn FnMut(u64, u32)) {
        self.0.changes(&new.0, &mut |group, old, new| {
            let key = group >> GROUP_BITS;
            for (these, those) in [(old, new), (new, old)] {
                let is_lone = |id: &&u32| those.is_none_or(|those| those.binary_search(id).is_err());
                these.into_iter().flat_map(|ids| ids.iter()).filter(is_lone).for_each(|&id| visit(key, id));
            }
        });
    }

    fn position(&self, key: u64, id: u32) -> Option<usize> {
        self.0.get(group_key(key, id))?.binary_search(&id).ok()
    }
}

fn group_key(key: u64, id: u32) -> u64 {
    (key << GROUP_BITS) | (u64::from(id >> SPAN_BITS) % (1 << GROUP_BITS))
}
