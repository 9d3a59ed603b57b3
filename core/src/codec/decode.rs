//! Reads snapshots and deltas, and refuses any state that the engine could not have reached.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;

use super::derived::{self, BodyRow, Derivation};
use super::digest::checksum_in_format;
use super::encode::Edit;
use super::selection::{self, is_selective};
use super::tables::{Head, head};
use crate::def::BodyId;
use crate::error::Error;
use crate::format::FileKind;
use crate::limits::{MAX_BODIES, MAX_JOINTS};
use crate::schema::bytes::{Read, Reader, Row};
use crate::schema::walk::Walk;
use crate::state::{Flat, IdList, Listed, Settings, Shared, State, StoredJointDef, Unpacked};

/// Stands for no limit but the size of the input.
const ANY: usize = u32::MAX as usize;

/// The bodies of which the file's rules made something else than this build's do.
type Foreign = RefCell<Vec<(BodyId, Derivation)>>;

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<State, Error> {
    let (_, reader) = FileKind::Snapshot.open(bytes)?;
    read_state(reader, None).map_err(|error| blame(FileKind::Snapshot, error))
}

pub(crate) fn apply_delta(base: &State, bytes: &[u8]) -> Result<State, Error> {
    let (_, mut reader) = FileKind::Delta.open(bytes)?;
    let wanted = u64::from_le_bytes(reader.array());
    reader.check()?;
    if wanted != checksum_in_format(base, reader.format()) {
        return Err(Error::WrongBase { tick: base.tick });
    }
    read_state(reader, Some(base)).map_err(|error| blame(FileKind::Delta, error))
}

/// Reads what [`write_changes`](super::write_changes) wrote. The lists have yet to be [checked](Flat::checked).
#[cfg(feature = "net")]
pub(crate) fn read_changes(bytes: &[u8], base: Option<&Flat>) -> Result<Flat, Error> {
    let mut reader = Reader::new(FileKind::Delta, bytes);
    reader.set_format(crate::format::FORMAT_VERSION);
    reader.expect(base.map(|base| head(&base.state)).as_ref().map(|head| head as &dyn Row));
    let head = Head::read(&mut reader);
    let settings = reader.check().and_then(|()| Settings::new(head.settings))?;
    reader.require(base.is_none_or(|base| base.state.settings.units == settings.units), "its units change");
    let empty = Flat::of(&State::new(settings, 0), None);
    let flat = read_tables(&mut reader, head, settings, base.unwrap_or(&empty), &Foreign::default())?;
    reader.finish().map(|()| flat)
}

fn blame(kind: FileKind, error: Error) -> Error {
    match error {
        Error::Unreadable { .. } => error,
        _ => Error::Impossible { kind, cause: Box::new(error) },
    }
}

fn read_state(mut reader: Reader<'_>, base: Option<&State>) -> Result<State, Error> {
    reader.expect(base.map(head).as_ref().map(|head| head as &dyn Row));
    let head = Head::read(&mut reader);
    let is_selective = reader.format() >= 2 && base.is_some_and(|base| is_selective(&head, base));
    let selection = is_selective.then(|| selection::read(&mut reader));
    reader.check()?;
    let settings = Settings::new(head.settings)?;
    let empty = State::new(settings, 0);
    let base = base.filter(|base| base.settings.units == settings.units).unwrap_or(&empty);
    let (base, foreign) = (Flat::of(base, selection.as_ref()), Foreign::default());
    let mut flat = read_tables(&mut reader, head, settings, &base, &foreign)?;
    reader.finish()?;
    derived::convert(&mut flat, &foreign.into_inner());
    flat.checked(&base)
}

/// Mirrors `tables::visit`.
fn read_tables(
    reader: &mut Reader<'_>,
    Head { tick, next_id, random, .. }: Head,
    settings: Settings,
    Flat { state: base, unpacked: old }: &Flat,
    foreign: &Foreign,
) -> Result<Flat, Error> {
    let rigid_body = |row: BodyRow| {
        let stored = row.derivation;
        let rigid_body = row.build(settings.units)?;
        if let Some(stored) = stored.filter(|&stored| stored != Derivation::of(&rigid_body)) {
            foreign.borrow_mut().push((rigid_body.def.id, stored));
        }
        Ok(Arc::new(rigid_body))
    };
    let (level, level_motions) = if reader.bit() {
        let level = id_list(table(reader, &old.level, MAX_BODIES, rigid_body)?)?;
        let motions = table(reader, &old.level_motions, level.len(), Ok)?;
        (level, motions)
    } else {
        (old.level.clone(), old.level_motions.clone())
    };
    let moving = section(reader, &base.moving, MAX_BODIES - level.len(), rigid_body)?;
    let motions = table(reader, &base.motions, moving.len(), Ok)?;
    let loads = table(reader, &base.loads, moving.len(), Ok)?;
    let joints =
        section(reader, &base.joints, MAX_JOINTS, |joint_def: StoredJointDef| Ok(Arc::new(joint_def)))?;
    let joint_states = table(reader, &base.joint_states, joints.len(), Ok)?;
    let contacts = table(reader, &base.contacts, ANY, Ok)?;
    let dormant = if reader.bit() { table(reader, &old.dormant, ANY, Ok)? } else { old.dormant.clone() };
    let overlaps = table(reader, &base.overlaps, ANY, Ok)?;
    let disturbed = table(reader, &base.disturbed, ANY, Ok)?;
    let (characters, disturbed_shapes) = match reader.format() {
        1 => Default::default(),
        _ => (table(reader, &base.characters, ANY, Ok)?, table(reader, &base.disturbed_shapes, ANY, Ok)?),
    };
    let trails = if reader.format() >= 3 { table(reader, &base.trails, ANY, Ok)? } else { Vec::new() };
    let state = State {
        tick,
        settings,
        next_id,
        random,
        level: base.level.clone(),
        sleepers: base.sleepers.clone(),
        sleeping_joints: base.sleeping_joints.clone(),
        moving,
        motions,
        loads,
        joints,
        joint_states,
        contacts,
        overlaps,
        disturbed,
        disturbed_shapes,
        characters,
        trails: Shared::new(trails),
        unsorted: Default::default(),
        lookups: base.lookups.clone(),
    };
    Ok(Flat { state, unpacked: Unpacked { level, level_motions, dormant } })
}

/// A list of definitions. If it is unchanged it stays shared with the base.
fn section<Stored: Read, T: Listed + Clone + Eq>(
    reader: &mut Reader<'_>,
    old: &Shared<IdList<T>>,
    limit: usize,
    build: impl Fn(Stored) -> Result<Arc<T>, Error>,
) -> Result<Shared<IdList<T>>, Error>
where
    Arc<T>: Walk,
{
    if reader.bit() { id_list(table(reader, old, limit, build)?).map(Shared::new) } else { Ok(old.clone()) }
}

/// Applies the edits of one table. `build` checks a row as stored and completes it.
fn table<Stored: Read, T: Walk + Clone>(
    reader: &mut Reader<'_>,
    old: &[T],
    limit: usize,
    build: impl Fn(Stored) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut rows = Vec::with_capacity(old.len());
    read_edits(reader, old.len(), limit, &|index| &old[index], &mut |reader, kept| {
        match kept {
            Some(kept) => rows.extend_from_slice(&old[kept]),
            None => {
                let stored = Stored::read(reader);
                if reader.is_sound() {
                    rows.push(build(stored)?);
                }
            }
        }
        Ok(())
    })?;
    Ok(rows)
}

/// Adds to a table these rows of its base, or else the row that the reader is about to give.
type Append<'a> = dyn FnMut(&mut Reader<'_>, Option<Range<usize>>) -> Result<(), Error> + 'a;

/// All of [`table`] that does not depend on the type of its rows.
fn read_edits<'a>(
    reader: &mut Reader<'_>,
    old_count: usize,
    limit: usize,
    old: &dyn Fn(usize) -> &'a dyn Row,
    append: &mut Append<'_>,
) -> Result<(), Error> {
    let (mut next, mut count) = (0, 0);
    reader.begin_table();
    loop {
        // The end of the list keeps the rows that are left.
        let (is_last, left) = (!reader.bit(), (old_count - next) as u64);
        let run = if is_last { 0 } else { reader.varint() };
        let edit = [Edit::Keep, Edit::Drop, Edit::Change, Edit::Add][run as usize & 3];
        let length = if is_last { left } else { (run >> 2) + 1 };
        reader.require(edit == Edit::Add || length <= left, "it edits rows that are not there");
        count += if edit == Edit::Drop { 0 } else { length };
        reader.require(count <= limit as u64, "a table has too many rows");
        reader.check()?;
        let length = length as usize;
        match edit {
            Edit::Keep => append(reader, Some(next..next + length))?,
            Edit::Drop => {}
            Edit::Change | Edit::Add => {
                for index in 0..length {
                    reader.expect((edit == Edit::Change).then(|| old(next + index)));
                    append(reader, None)?;
                    reader.check()?;
                }
            }
        }
        next += if edit == Edit::Add { 0 } else { length };
        if is_last {
            return Ok(());
        }
    }
}

fn id_list<T: Listed>(records: Vec<Arc<T>>) -> Result<IdList<T>, Error> {
    IdList::new(records).ok_or(Error::Invalid { what: "its ids", why: "repeat or are out of order" })
}
