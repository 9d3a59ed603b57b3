//! Reads snapshots and deltas, and refuses any state that the engine could not have reached.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;

use super::derived::{self, BodyRow, Derivation};
use super::encode::Edit;
use super::record::{Read, Walk};
use super::tables::{Head, head};
use super::writer::Row;
use super::{FileKind, Reader, checksum};
use crate::def::BodyId;
use crate::error::Error;
use crate::limits::{MAX_BODIES, MAX_JOINTS};
use crate::state::{Level, Listed, RigidBody, Roster, Settings, Shared, State, StoredJointDef, invariants};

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
    if wanted != checksum(base) {
        return Err(Error::WrongBase { tick: base.tick });
    }
    read_state(reader, Some(base)).map_err(|error| blame(FileKind::Delta, error))
}

fn blame(kind: FileKind, error: Error) -> Error {
    match error {
        Error::Unreadable { .. } => error,
        _ => Error::Impossible { kind, cause: Box::new(error) },
    }
}

fn read_state(mut reader: Reader<'_>, base: Option<&State>) -> Result<State, Error> {
    reader.expect(base.map(head).as_ref().map(|head| head as &dyn Row));
    let Head { tick, settings, next_id, random } = Read::read(&mut reader);
    reader.check()?;
    let settings = Settings::new(settings)?;
    let empty = State { tick, next_id, ..State::new(settings, random) };
    let base = base.filter(|base| base.settings.units == settings.units).unwrap_or(&empty);
    let foreign = Foreign::default();
    let mut state = read_tables(&mut reader, &empty, base, &foreign)?;
    reader.finish()?;
    // A body without a motion is refused just below.
    if state.motions.len() == state.moving.len() && state.level.motions.len() == state.level.bodies.len() {
        derived::convert(&mut state, &foreign.into_inner());
    }
    invariants::check(&state, Some(base))?;
    Ok(state)
}

/// Mirrors `tables::visit`.
fn read_tables(
    reader: &mut Reader<'_>,
    head: &State,
    base: &State,
    foreign: &Foreign,
) -> Result<State, Error> {
    let rigid_body = |BodyRow { def, derivation }| {
        let rigid_body = RigidBody::new(def, head.settings.units)?;
        if let Some(stored) = derivation.filter(|&stored| stored != Derivation::of(&rigid_body)) {
            foreign.borrow_mut().push((rigid_body.def.id, stored));
        }
        Ok(Arc::new(rigid_body))
    };
    let level = shared(reader, &base.level, |reader, old| {
        let bodies = roster(table(reader, &old.bodies, MAX_BODIES, rigid_body)?, "body")?;
        let motions = table(reader, &old.motions, bodies.len(), Ok)?;
        Ok(Level { bodies, motions, ..Level::default() })
    })?;
    let room = MAX_BODIES - level.bodies.len();
    let moving =
        shared(reader, &base.moving, |reader, old| roster(table(reader, old, room, rigid_body)?, "body"))?;
    let motions = table(reader, &base.motions, moving.len(), Ok)?;
    let loads = table(reader, &base.loads, moving.len(), Ok)?;
    let joints = shared(reader, &base.joints, |reader, old| {
        roster(table(reader, old, MAX_JOINTS, |joint_def: StoredJointDef| Ok(Arc::new(joint_def)))?, "joint")
    })?;
    let joint_states = table(reader, &base.joint_states, joints.len(), Ok)?;
    let contacts = table(reader, &base.contacts, ANY, Ok)?;
    let dormant = shared(reader, &base.dormant, |reader, old| table(reader, old, ANY, Ok))?;
    let overlaps = table(reader, &base.overlaps, ANY, Ok)?;
    let disturbed = table(reader, &base.disturbed, ANY, Ok)?;
    let characters =
        if reader.format() >= 2 { table(reader, &base.characters, ANY, Ok)? } else { Vec::new() };
    let State { tick, settings, next_id, random, .. } = *head;
    Ok(State {
        tick,
        settings,
        next_id,
        random,
        level,
        moving,
        motions,
        loads,
        joints,
        joint_states,
        contacts,
        dormant,
        overlaps,
        disturbed,
        characters,
    })
}

/// An unchanged section stays shared with the base.
fn shared<T: Clone + Eq>(
    reader: &mut Reader<'_>,
    old: &Shared<T>,
    read: impl FnOnce(&mut Reader<'_>, &T) -> Result<T, Error>,
) -> Result<Shared<T>, Error> {
    if reader.bit() { read(reader, old).map(Shared::new) } else { Ok(old.clone()) }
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
#[inline(never)]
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

#[inline(never)]
fn roster<T: Listed>(records: Vec<Arc<T>>, kind: &'static str) -> Result<Roster<T>, Error> {
    let mut roster = Roster::<T>::default();
    for record in records {
        if roster.ids().last().is_some_and(|&last| last >= record.id()) {
            return Err(Error::Invalid { what: "its ids", why: "repeat or are out of order" });
        }
        if let Some(name) = record.name().filter(|name| roster.find_name(name).is_some()) {
            return Err(Error::DuplicateName { kind, name: (**name).into() });
        }
        roster.insert(record);
    }
    Ok(roster)
}
