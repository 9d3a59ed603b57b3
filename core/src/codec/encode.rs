//! Writes a state as the edits that make it from another. A snapshot is the edits from an empty world.

use alloc::vec::Vec;

use super::record::Walk;
use super::tables::{Head, Table, Visitor, head, visit};
use super::{FileKind, Versions, Writer, checksum};
use crate::state::{Shared, State};

/// What happens to a run of rows. It is stored in the low two bits of the run's length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edit {
    Keep,
    Drop,
    Change,
    Add,
}

pub(crate) fn to_bytes(state: &State) -> Vec<u8> {
    to_bytes_of(state, Versions::CURRENT)
}

/// The state must be one that the format can hold, as any is that was read from it.
pub(crate) fn to_bytes_of(state: &State, versions: Versions) -> Vec<u8> {
    FileKind::Snapshot.seal(versions, |writer| {
        writer.row(&head(state));
        visit(state, &State::new(state.settings, 0), writer);
    })
}

pub(crate) fn delta(state: &State, base: &State) -> Vec<u8> {
    FileKind::Delta.seal(Versions::CURRENT, |writer| {
        writer.raw(&checksum(base).to_le_bytes());
        writer.changed_row(&head(state), &head(base));
        // A body's mass and pieces depend on the units, so no row can be kept across a change of them.
        if state.settings.units == base.settings.units {
            visit(state, base, writer);
        } else {
            visit(state, &State::new(state.settings, 0), writer);
        }
    })
}

impl Visitor for Writer {
    /// Written already, since it decides what the tables are compared with.
    fn head(&mut self, _: [Head; 2]) {}

    fn table<T: Walk + Eq>(&mut self, table: Table<'_, T>) {
        let [new, old] = table.rows;
        let mut runs: Vec<(Edit, usize)> = Vec::new();
        for rows in table.aligned() {
            let edit = match rows {
                [Some(row), Some(old_row)] if new[row] == old[old_row] => Edit::Keep,
                [Some(_), Some(_)] => Edit::Change,
                [Some(_), None] => Edit::Add,
                [None, _] => Edit::Drop,
            };
            match runs.last_mut() {
                Some((last, length)) if *last == edit => *length += 1,
                _ => runs.push((edit, 1)),
            }
        }
        // Whatever follows the last run is kept.
        runs.pop_if(|(edit, _)| *edit == Edit::Keep);

        self.begin_table();
        let (mut new, mut old) = (new.iter(), old.iter());
        for (edit, length) in runs {
            self.bit(true);
            self.varint(((length as u64 - 1) << 2) | edit as u64);
            for _ in 0..length {
                let row = if edit == Edit::Drop { None } else { new.next() };
                match (row, if edit == Edit::Add { None } else { old.next() }) {
                    (Some(row), None) => self.row(row),
                    (Some(row), Some(old)) if edit == Edit::Change => self.changed_row(row, old),
                    _ => {}
                }
            }
        }
        self.bit(false);
    }

    fn later_table<T: Walk + Eq>(&mut self, since: u32, table: Table<'_, T>) {
        if since <= self.format() {
            self.table(table);
        }
    }

    fn shared<T: Clone + Eq>(&mut self, [new, old]: [&Shared<T>; 2], tables: impl FnOnce(&mut Self)) {
        let changed = new != old;
        self.bit(changed);
        if changed {
            tables(self);
        }
    }
}
