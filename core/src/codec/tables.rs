//! A state as tables of sorted rows.

use alloc::sync::Arc;
use core::cmp::Ordering;

use crate::def::{BodyId, JointId, WorldSettings};
use crate::schema::walk::Walk;
use crate::state::{
    Contact, Digests, Dormant, Flat, Load, Pair, PieceKey, RigidBody, State, StoredJointDef, Unpacked,
};

/// What a diff calls a row of the table of overlaps.
pub(super) const OVERLAP: &str = "sensor overlap";

/// The one row of the first table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Head {
    pub tick: u64,
    pub settings: WorldSettings,
    pub next_id: u32,
    pub random: u64,
}

/// What a row is about. Each table is sorted by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Body(BodyId),
    Joint(JointId),
    Pair(Pair),
    Shape(PieceKey),
}

/// The same table of two states.
pub(super) struct Table<'a, T> {
    /// What a diff calls a row that only one side has. `None` if an earlier table has said so already.
    pub noun: Option<&'static str>,
    pub rows: [&'a [T]; 2],
    /// Takes the side and the row.
    pub key: &'a dyn Fn(usize, usize) -> Key,
}

/// Visits two states side by side. One that needs a single state reads the first.
pub(super) trait Visitor: Sized {
    fn head(&mut self, heads: [Head; 2]);

    fn table<T: Walk + Eq>(&mut self, table: Table<'_, T>);

    /// A table of bodies, each of which keeps its own digest.
    fn bodies(&mut self, table: Table<'_, Arc<RigidBody>>) {
        self.table(table);
    }

    /// A table that format `since` adds. Older files lack it, and while it is empty it is in no digest. These
    /// come after all of format 1, in the order in which they were added.
    fn later_table<T: Walk + Eq>(&mut self, _since: u32, table: Table<'_, T>) {
        self.table(table);
    }

    /// Tables that rarely change. `is_same` compares the two sides, `digests` are those of the first if it keeps any,
    /// and `tables` visits the contents.
    fn section(&mut self, is_same: &dyn Fn() -> bool, digests: Option<&Digests>, tables: &dyn Fn(&mut Self));
}

/// The lists of a state, and what has been unpacked of its tables.
pub(super) type Lists<'a> = (&'a State, &'a Unpacked);

impl Flat {
    pub(super) fn lists(&self) -> Lists<'_> {
        (&self.state, &self.unpacked)
    }
}

pub(super) fn head(state: &State) -> Head {
    Head { tick: state.tick, settings: state.settings.given, next_id: state.next_id, random: state.random }
}

/// The walk. `decode::read_tables` mirrors its order.
pub(super) fn visit((state, unpacked): Lists, (other, others): Lists, visitor: &mut impl Visitor) {
    let State {
        // These four are the head.
        tick: _,
        settings: _,
        next_id: _,
        random: _,
        // These are seen as far as they have been unpacked.
        level: _,
        sleepers: _,
        sleeping_joints: _,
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
        trails,
        // They follow from the rest.
        lookups: _,
        unsorted: _,
    } = state;
    debug_assert!(state.is_tidy() && other.is_tidy());
    let Unpacked { level, level_motions, dormant } = unpacked;
    let states = [state, other];
    visitor.head(states.map(head));
    visitor.section(&|| *level == others.level && *level_motions == others.level_motions, None, &|visitor| {
        bodies(visitor, "static body", [level, &others.level]);
        let key = &|side: usize, row: usize| Key::Body([level, &others.level][side].ids()[row]);
        visitor.table(Table { noun: None, rows: [level_motions, &others.level_motions], key });
    });
    visitor.section(&|| *moving == other.moving, Some(moving.digests()), &|visitor| {
        bodies(visitor, "body", [moving, &other.moving])
    });
    let key = &|side: usize, row: usize| Key::Body(states[side].moving.ids()[row]);
    visitor.table(Table { noun: None, rows: [motions, &other.motions], key });
    keyed(visitor, "pending force", [loads, &other.loads], |row: &Load| Key::Body(row.body));
    visitor.section(&|| *joints == other.joints, Some(joints.digests()), &|visitor| {
        keyed(visitor, "joint", [joints, &other.joints], |row: &Arc<StoredJointDef>| Key::Joint(row.id));
    });
    let key = &|side: usize, row: usize| Key::Joint(states[side].joints.ids()[row]);
    visitor.table(Table { noun: None, rows: [joint_states, &other.joint_states], key });
    keyed(visitor, "contact", [contacts, &other.contacts], |row: &Contact| Key::Pair(row.pair));
    visitor.section(&|| *dormant == others.dormant, None, &|visitor| {
        keyed(visitor, "sleeping contact", [dormant, &others.dormant], |row: &Dormant| {
            Key::Pair(row.contact.pair)
        });
    });
    keyed(visitor, OVERLAP, [overlaps, &other.overlaps], |row| Key::Pair(*row));
    keyed(visitor, "pending wake-up", [disturbed, &other.disturbed], |row| Key::Body(*row));
    let key = &|side: usize, row: usize| Key::Body(states[side].characters[row].body);
    visitor.later_table(2, Table { noun: Some("character"), rows: [characters, &other.characters], key });
    let rows = [&disturbed_shapes[..], &other.disturbed_shapes];
    let key = &|side: usize, row: usize| Key::Shape(rows[side][row]);
    visitor.later_table(2, Table { noun: Some("pending wake-up"), rows, key });
    let rows = [&trails[..], &other.trails];
    let key = &|side: usize, row: usize| Key::Body(rows[side][row].body);
    visitor.later_table(3, Table { noun: Some("past poses"), rows, key });
}

fn bodies(visitor: &mut impl Visitor, noun: &'static str, rows: [&[Arc<RigidBody>]; 2]) {
    visitor.bodies(Table { noun: Some(noun), rows, key: &|side, row| Key::Body(rows[side][row].def.id) });
}

/// Visits a table whose rows hold their own keys.
fn keyed<T: Walk + Eq>(
    visitor: &mut impl Visitor,
    noun: &'static str,
    rows: [&[T]; 2],
    key: impl Fn(&T) -> Key,
) {
    visitor.table(Table { noun: Some(noun), rows, key: &|side, row| key(&rows[side][row]) });
}

impl<T> Table<'_, T> {
    /// Every key of either side, in order, as its row on each.
    pub fn aligned(&self) -> Aligned<'_> {
        Aligned { lengths: self.rows.map(<[T]>::len), next: [0; 2], key: self.key }
    }
}

pub(super) struct Aligned<'a> {
    pub lengths: [usize; 2],
    next: [usize; 2],
    pub key: &'a dyn Fn(usize, usize) -> Key,
}

impl Iterator for Aligned<'_> {
    type Item = [Option<usize>; 2];

    fn next(&mut self) -> Option<Self::Item> {
        let [first, second] = self.next;
        let order = match (first < self.lengths[0], second < self.lengths[1]) {
            (false, false) => return None,
            (true, false) => Ordering::Less,
            (false, true) => Ordering::Greater,
            (true, true) => (self.key)(0, first).cmp(&(self.key)(1, second)),
        };
        self.next = [first + usize::from(order.is_le()), second + usize::from(order.is_ge())];
        Some([order.is_le().then_some(first), order.is_ge().then_some(second)])
    }
}
