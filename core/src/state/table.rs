//! A sorted map whose copies share all that they have in common.
//!
//! It is a radix tree, 16 wide, without the branches that would have only one child. So its shape follows from its
//! keys alone: equal tables have equal digests, and two tables are compared in time that follows their difference.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use core::{mem, slice};

use super::{Attachment, Digests};
use crate::work;

const DIGIT_BITS: u32 = 4;
const WIDTH: usize = 1 << DIGIT_BITS;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) enum Table<T: Eq> {
    #[default]
    Empty,
    Row(u64, Arc<T>),
    Branch(Arc<Branch<T>>),
}

/// Two or more tables whose keys first differ in one digit.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Branch<T: Eq> {
    /// The lowest key that it could hold.
    first: u64,
    /// How many bits of a key are below that digit.
    shift: u32,
    len: usize,
    pub children: [Table<T>; WIDTH],
    pub digests: Digests,
    pub attachment: Attachment,
}

/// Takes a key with its row, if any, in an old table and in a new one.
pub(crate) type OnChange<'a, T> = dyn FnMut(u64, Option<&Arc<T>>, Option<&Arc<T>>) + 'a;

impl<T: Eq> Table<T> {
    pub fn len(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Row(..) => 1,
            Self::Branch(branch) => branch.len,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// True only if the contents are equal. Holding a clone makes any edit move the rows that lead to it.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, Self::Empty) => true,
            (Self::Row(key, row), Self::Row(other_key, other)) => key == other_key && Arc::ptr_eq(row, other),
            (Self::Branch(branch), Self::Branch(other)) => Arc::ptr_eq(branch, other),
            _ => false,
        }
    }

    pub fn get(&self, key: u64) -> Option<&Arc<T>> {
        let mut table = self;
        loop {
            match table {
                Self::Empty => return None,
                Self::Row(own, row) => return (*own == key).then_some(row),
                Self::Branch(branch) => table = &branch.children[digit(key, branch.shift)],
            }
        }
    }

    /// Adds, replaces or removes a row.
    pub fn set(&mut self, key: u64, mut row: Option<Arc<T>>) {
        self.update(key, &mut |own| *own = row.take());
    }

    /// Lets `edit` change the row of a key, or whether there is one.
    pub fn update(&mut self, key: u64, edit: &mut dyn FnMut(&mut Option<Arc<T>>)) {
        work::count(1);
        if let Self::Branch(shared) = self
            && (shared.first..=shared.last()).contains(&key)
        {
            let branch = Arc::make_mut(shared);
            (branch.digests, branch.attachment) = Default::default();
            let child = &mut branch.children[digit(key, branch.shift)];
            branch.len -= child.len();
            child.update(key, edit);
            branch.len += child.len();
            if child.is_empty()
                && let Some(only) = branch.children.iter_mut().find(|child| !child.is_empty())
                && only.len() == branch.len
            {
                *self = mem::take(only);
            }
            return;
        }
        let (mut row, others) = match mem::take(self) {
            Self::Row(own, row) if own == key => (Some(row), Self::Empty),
            others => (None, others),
        };
        edit(&mut row);
        *self = match (row, others.span()) {
            (None, _) => others,
            (Some(row), None) => Self::Row(key, row),
            (Some(row), Some((first, _))) => {
                let (shift, len) = (shift_of(first ^ key), others.len() + 1);
                let mut children = [const { Self::Empty }; WIDTH];
                children[digit(first, shift)] = others;
                children[digit(key, shift)] = Self::Row(key, row);
                let (first, (digests, attachment)) = (key & !mask(shift), Default::default());
                Self::Branch(Arc::new(Branch { first, shift, len, children, digests, attachment }))
            }
        };
    }

    /// The rows with these keys, in order.
    pub fn range(&self, keys: RangeInclusive<u64>) -> Rows<'_, T> {
        Rows { table: self, siblings: &[], from: Some(*keys.start()), last: *keys.end() }
    }

    /// Every row, in order.
    pub fn iter(&self) -> Rows<'_, T> {
        self.range(0..=u64::MAX)
    }

    /// Every key, in order, of a table whose keys are ids.
    pub fn keys(&self) -> Vec<u32> {
        let mut keys = Vec::with_capacity(self.len());
        Self::Empty.changes(self, &mut |key, _, _| keys.push(key as u32));
        keys
    }

    /// Visits, in order, each key whose row differs in `new`.
    pub fn changes(&self, new: &Self, visit: &mut OnChange<'_, T>) {
        if self.is(new) {
            return;
        }
        work::count(1);
        let Some((first, last)) = self.span().or(new.span()) else { return };
        let (new_first, new_last) = new.span().unwrap_or((first, last));
        let spread = first.min(new_first) ^ last.max(new_last);
        if spread != 0 {
            let shift = shift_of(spread);
            (0..WIDTH).for_each(|digit| self.part(shift, digit).changes(new.part(shift, digit), visit));
        } else if self.get(first) != new.get(first) {
            visit(first, self.get(first), new.get(first));
        }
    }

    /// The lowest and the highest key that it could hold.
    fn span(&self) -> Option<(u64, u64)> {
        match self {
            Self::Empty => None,
            Self::Row(key, _) => Some((*key, *key)),
            Self::Branch(branch) => Some((branch.first, branch.last())),
        }
    }

    /// The rows whose keys have a digit at `shift`. No keys differ above it.
    fn part(&self, shift: u32, wanted: usize) -> &Self {
        match self {
            Self::Branch(branch) if branch.shift == shift => &branch.children[wanted],
            _ if self.span().is_some_and(|(first, _)| digit(first, shift) == wanted) => self,
            _ => &Self::Empty,
        }
    }
}

/// Rows of a table, in order.
pub(crate) struct Rows<'a, T: Eq> {
    table: &'a Table<T>,
    /// What follows the last row in its branch.
    siblings: &'a [Table<T>],
    from: Option<u64>,
    last: u64,
}

impl<'a, T: Eq> Iterator for Rows<'a, T> {
    type Item = &'a Arc<T>;

    fn next(&mut self) -> Option<Self::Item> {
        let (from, last) = (self.from?, self.last);
        let found = seek(self.siblings, from, last).or_else(|| seek(slice::from_ref(self.table), from, last));
        let [Table::Row(key, row), rest @ ..] = found? else { return None };
        (self.from, self.siblings) = (key.checked_add(1), rest);
        (*key <= last).then_some(row)
    }
}

impl<T: Eq> Branch<T> {
    fn last(&self) -> u64 {
        self.first | mask(self.shift)
    }
}

/// The first row from `key` on, followed by the rest of its branch. It stops at a branch that is all past `last`.
fn seek<T: Eq>(mut tables: &[Table<T>], key: u64, last: u64) -> Option<&[Table<T>]> {
    loop {
        match tables.first()? {
            Table::Row(own, _) if *own >= key => return Some(tables),
            Table::Branch(branch) if branch.first > last => return Some(tables),
            Table::Branch(branch) if branch.last() >= key => {
                let later = &branch.children[digit(key.max(branch.first), branch.shift)..];
                if let Some(found) = seek(later, key, last) {
                    return Some(found);
                }
            }
            _ => {}
        }
        tables = &tables[1..];
    }
}

#[inline(always)]
fn digit(key: u64, shift: u32) -> usize {
    (key >> shift) as usize % WIDTH
}

/// How many bits are below the highest digit that is not zero.
fn shift_of(bits: u64) -> u32 {
    bits.ilog2() / DIGIT_BITS * DIGIT_BITS
}

/// The bits of the digit at `shift`, and all below.
fn mask(shift: u32) -> u64 {
    u64::MAX >> (u64::BITS - DIGIT_BITS - shift)
}

impl<T: Eq> Clone for Table<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Empty => Self::Empty,
            Self::Row(key, row) => Self::Row(*key, row.clone()),
            Self::Branch(branch) => Self::Branch(branch.clone()),
        }
    }
}

impl<T: Eq> Clone for Branch<T> {
    fn clone(&self) -> Self {
        let (digests, attachment) = Default::default();
        Self { children: self.children.clone(), digests, attachment, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::{BTreeMap, BTreeSet};
    use alloc::sync::Arc;
    use alloc::vec::Vec;

    use proptest::prelude::*;

    use super::Table;
    use crate::properties::cases;

    fn any_key() -> impl Strategy<Value = u64> {
        prop_oneof![0..40u64, (0..6u64, 0..64u32).prop_map(|(key, by)| key << by), u64::MAX - 2..=u64::MAX]
    }

    proptest! {
        #![proptest_config(cases(128))]

        #[test]
        fn a_table_is_a_sorted_map_whose_shape_has_no_history(
            edits in prop::collection::vec((any_key(), prop::option::of(0..3u8)), 0..120),
            low in any_key(),
            high in any_key(),
        ) {
            let (mut table, mut map) = (Table::Empty, BTreeMap::new());
            let (mut old_table, mut old_map) = (Table::Empty, BTreeMap::new());
            for (count, &(key, row)) in edits.iter().enumerate() {
                if count == edits.len() / 2 {
                    (old_table, old_map) = (table.clone(), map.clone());
                }
                table.set(key, row.map(Arc::new));
                _ = match row {
                    Some(row) => map.insert(key, Arc::new(row)),
                    None => map.remove(&key),
                };
                prop_assert_eq!((table.len(), table.get(key)), (map.len(), map.get(&key)));
            }
            prop_assert!(table.iter().eq(map.values()) && old_table.iter().eq(old_map.values()));
            let keys = low.min(high)..=low.max(high);
            prop_assert!(table.range(keys.clone()).eq(map.range(keys).map(|(_, row)| row)));

            let mut sorted = Table::Empty;
            map.iter().for_each(|(&key, row)| sorted.set(key, Some(row.clone())));
            prop_assert_eq!(&sorted, &table);

            let mut found = Vec::new();
            old_table.changes(&table, &mut |key, old, new| found.push((key, old.cloned(), new.cloned())));
            let keys: BTreeSet<_> = map.keys().chain(old_map.keys()).collect();
            let rows = keys.into_iter().map(|key| (*key, old_map.get(key).cloned(), map.get(key).cloned()));
            prop_assert_eq!(found, rows.filter(|(_, old, new)| old != new).collect::<Vec<_>>());
        }
    }
}
