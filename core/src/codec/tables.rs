//! A state as tables of sorted rows.

use alloc::sync::Arc;
use core::cmp::Ordering;

use super::record::Walk;
use crate::def::{BodyId, JointId, WorldSettings};
use crate::state::{Contact, Dormant, Level, Load, Pair, RigidBody, Shared, State, StoredJointDef};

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

    /// A table that format `since` adds. Older files lack it, and while it is empty it is in no digest. These
    /// come after all of format 1, in the order in which they were added.
    fn later_table<T: Walk + Eq>(&mut self, _since: u32, table: Table<'_, T>) {
        self.table(table);
    }

    /// `tables` visits the section's contents.
    fn shared<T: Clone + Eq>(&mut self, sides: [&Shared<T>; 2], tables: impl FnOnce(&mut Self));
}

pub(super) fn head(state: &State) -> Head {
    Head { tick: state.tick, settings: state.settings.given, next_id: state.next_id, random: state.random }
}

/// The walk. `decode::read_tables` mirrors its order.
pub(super) fn visit(state: &State, other: &State, visitor: &mut impl Visitor) {
    let State {
        // These four are the head.
        tick: _,
        settings: _,
        next_id: _,
        random: _,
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
    } = state;
    let states = [state, other];
    let rigid_body = |row: &Arc<RigidBody>| Key::Body(row.def.id);
    visitor.head(states.map(head));
    visitor.shared([level, &other.level], |visitor| {
        let Level { bodies, motions, index: _ } = &**level;
        keyed(visitor, "static body", [bodies, &other.level.bodies], rigid_body);
        let key = &|side: usize, row: usize| Key::Body(states[side].level.bodies.ids()[row]);
        visitor.table(Table { noun: None, rows: [motions, &other.level.motions], key });
    });
    visitor.shared([moving, &other.moving], |visitor| {
        keyed(visitor, "body", [moving, &other.moving], rigid_body)
    });
    let key = &|side: usize, row: usize| Key::Body(states[side].moving.ids()[row]);
    visitor.table(Table { noun: None, rows: [motions, &other.motions], key });
    keyed(visitor, "pending force", [loads, &other.loads], |row: &Load| Key::Body(row.body));
    visitor.shared([joints, &other.joints], |visitor| {
        keyed(visitor, "joint", [joints, &other.joints], |row: &Arc<StoredJointDef>| Key::Joint(row.id));
    });
    let key = &|side: usize, row: usize| Key::Joint(states[side].joints.ids()[row]);
    visitor.table(Table { noun: None, rows: [joint_states, &other.joint_states], key });
    keyed(visitor, "contact", [contacts, &other.contacts], |row: &Contact| Key::Pair(row.pair));
    visitor.shared([dormant, &other.dormant], |visitor| {
        keyed(visitor, "sleeping contact", [dormant, &other.dormant], |row: &Dormant| {
            Key::Pair(row.contact.pair)
        });
    });
    keyed(visitor, "sensor overlap", [overlaps, &other.overlaps], |row| Key::Pair(*row));
    keyed(visitor, "pending wake-up", [disturbed, &other.disturbed], |row| Key::Body(*row));
    let key = &|side: usize, row: usize| Key::Body(states[side].characters[row].body);
    visitor.later_table(2, Table { noun: Some("character"), rows: [characters, &other.characters], key });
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
    lengths: [usize; 2],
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
