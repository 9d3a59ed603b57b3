//! Writes a state as the edits that make it from another. A snapshot is the edits from an empty world.

use alloc::vec::Vec;

use super::selection::{self, is_selective};
use super::tables::{Aligned, Head, Table, Visitor, head, visit};
use super::{Versions, checksum};
use crate::format::FileKind;
use crate::schema::bytes::{Row, Writer};
use crate::schema::walk::Walk;
use crate::state::{Digests, Flat, Selection, State};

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
    write_snapshot(&Flat::of(state, None), versions)
}

pub(super) fn write_snapshot(flat: &Flat, versions: Versions) -> Vec<u8> {
    FileKind::Snapshot.seal(versions, |writer| {
        writer.row(&head(&flat.state));
        writer.tables(flat, None, None);
    })
}

pub(crate) fn delta(state: &State, base: &State) -> Vec<u8> {
    let selection = is_selective(&head(state), base).then(|| Selection::between(base, state));
    write_delta(&Flat::of(state, selection.as_ref()), base, selection.as_ref())
}

pub(super) fn write_delta(flat: &Flat, base: &State, selection: Option<&Selection>) -> Vec<u8> {
    FileKind::Delta.seal(Versions::CURRENT, |writer| {
        writer.raw(&checksum(base).to_le_bytes());
        writer.changed_row(&head(&flat.state), &head(base));
        selection.inspect(|selection| selection::write(writer, selection));
        // A body's mass and pieces depend on the units, so no row can be kept across a change of them.
        writer.tables(
            flat,
            Some(base).filter(|base| base.settings.units == flat.state.settings.units),
            selection,
        );
    })
}

/// A delta with no header or seal, for a stream whose two ends both keep `base`. The units must stay the same.
#[cfg(feature = "net")]
pub(crate) fn write_changes(flat: &Flat, base: Option<&Flat>) -> Vec<u8> {
    let mut writer = Writer::default();
    if let Some(base) = base {
        writer.changed_row(&head(&flat.state), &head(&base.state));
        visit(flat.lists(), base.lists(), &mut writer);
    } else {
        writer.row(&head(&flat.state));
        writer.tables(flat, None, None);
    }
    writer.finish()
}

impl Writer {
    fn tables(&mut self, flat: &Flat, base: Option<&State>, selection: Option<&Selection>) {
        let base = Flat::of(base.unwrap_or(&State::new(flat.state.settings, 0)), selection);
        visit(flat.lists(), base.lists(), self);
    }

    /// A table. Side 0 is the new one, and side 1 the base.
    fn write_edits<'a>(
        &mut self,
        aligned: Aligned<'_>,
        same: &dyn Fn(usize, usize) -> bool,
        row: &dyn Fn(usize, usize) -> &'a dyn Row,
    ) {
        let mut runs: Vec<(Edit, usize)> = Vec::new();
        for rows in aligned {
            let edit = match rows {
                [Some(new), Some(old)] if same(new, old) => Edit::Keep,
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
        let (mut new, mut old) = (0, 0);
        for (edit, length) in runs {
            self.bit(true);
            self.varint(((length as u64 - 1) << 2) | edit as u64);
            match edit {
                Edit::Add => (0..length).for_each(|index| self.added_row(row(0, new + index))),
                Edit::Change => {
                    (0..length).for_each(|index| self.changed_row(row(0, new + index), row(1, old + index)))
                }
                Edit::Keep | Edit::Drop => {}
            }
            new += if edit == Edit::Drop { 0 } else { length };
            old += if edit == Edit::Add { 0 } else { length };
        }
        self.bit(false);
    }
}

impl Visitor for Writer {
    /// Written already, since it decides what the tables are compared with.
    fn head(&mut self, _: [Head; 2]) {}

    fn table<T: Walk + Eq>(&mut self, table: Table<'_, T>) {
        let rows = table.rows;
        self.write_edits(table.aligned(), &|new, old| rows[0][new] == rows[1][old], &|side, index| {
            &rows[side][index]
        });
    }

    fn later_table<T: Walk + Eq>(&mut self, since: u32, table: Table<'_, T>) {
        if since <= self.format() {
            self.table(table);
        }
    }

    fn section(&mut self, is_same: &dyn Fn() -> bool, _: Option<&Digests>, tables: &dyn Fn(&mut Self)) {
        let changed = !is_same();
        self.bit(changed);
        if changed {
            tables(self);
        }
    }
}
