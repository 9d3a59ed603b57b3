//! Everything that can affect the future, as plain records.

mod body;
mod character;
mod contact;
pub(crate) mod invariants;
mod joint;
mod locks;
mod roster;
mod settings;
mod shared;
mod waking;

use alloc::vec::Vec;

pub(crate) use body::{Load, Motion, RigidBody, StoredBodyDef, Velocity};
pub(crate) use character::Character;
pub(crate) use contact::{Contact, Dormant, MAX_CONTACT_IMPULSE, Pair, PieceKey};
pub(crate) use joint::{JointImpulses, JointState, MAX_JOINT_IMPULSE, StoredJointDef};
pub(crate) use locks::Locks;
pub(crate) use roster::{Listed, Roster};
pub(crate) use settings::Settings;
pub(crate) use shared::{Attachment, Shared};

use crate::def::BodyId;

/// The static bodies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub bodies: Roster<RigidBody>,
    /// One for each of `bodies`: at rest, and never asleep.
    pub motions: Vec<Motion>,
    /// The broad phase's index of the level. Kept here, it is shared by snapshots and survives a restore.
    pub index: Attachment,
}

/// The next state depends only on this and the tick's commands. A snapshot is a copy of it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub tick: u64,
    pub settings: Settings,
    /// The next id for a body or joint without a key: from 1 to 2^31, where ids have run out.
    pub next_id: u32,
    /// The random generator.
    pub random: u64,
    pub level: Shared<Level>,
    /// The dynamic and kinematic bodies.
    pub moving: Shared<Roster<RigidBody>>,
    /// One for each of `moving`.
    pub motions: Vec<Motion>,
    /// Forces for the next step, sorted by body. Each is on a dynamic body.
    pub loads: Vec<Load>,
    pub joints: Shared<Roster<StoredJointDef>>,
    /// One for each of `joints`.
    pub joint_states: Vec<JointState>,
    /// What touched in the last step, sorted by pair. A pair may name a piece that has been removed since:
    /// the next step ends it.
    pub contacts: Vec<Contact>,
    /// The contacts of sleeping bodies, sorted by pair. None of them is in `contacts`. `pair.b` may have
    /// been removed, if it is `disturbed`.
    pub dormant: Shared<Vec<Dormant>>,
    /// The sensors and visitors that overlapped in the last step, sorted. They too may have been removed.
    pub overlaps: Vec<Pair>,
    /// Static and kinematic bodies that have been edited or removed since the last step, sorted. The next
    /// step wakes what touched them and what they reach.
    pub disturbed: Vec<BodyId>,
    /// The bodies that the character mover has moved in this tick or the last, sorted.
    pub characters: Vec<Character>,
}

/// Where a body's records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Moving(usize),
    Level(usize),
}

impl State {
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self {
            tick: 0,
            settings,
            next_id: 1,
            random: seed,
            level: Shared::default(),
            moving: Shared::default(),
            motions: Vec::new(),
            loads: Vec::new(),
            joints: Shared::default(),
            joint_states: Vec::new(),
            contacts: Vec::new(),
            dormant: Shared::default(),
            overlaps: Vec::new(),
            disturbed: Vec::new(),
            characters: Vec::new(),
        }
    }

    /// The static bodies, to change. A level that nothing shares is edited in place, so its index must go.
    pub fn edit_level(&mut self) -> &mut Level {
        let level = self.level.edit();
        level.index = Attachment::default();
        level
    }

    pub fn find(&self, id: BodyId) -> Option<Place> {
        self.moving.find(id).map(Place::Moving).or_else(|| self.level.bodies.find(id).map(Place::Level))
    }

    pub fn body(&self, place: Place) -> (&RigidBody, &Motion) {
        match place {
            Place::Moving(index) => (&self.moving[index], &self.motions[index]),
            Place::Level(index) => (&self.level.bodies[index], &self.level.motions[index]),
        }
    }

    pub fn find_name(&self, name: &str) -> Option<BodyId> {
        self.moving.find_name(name).or_else(|| self.level.bodies.find_name(name))
    }

    pub fn body_count(&self) -> usize {
        self.moving.len() + self.level.bodies.len()
    }
}

/// Clones field by field, so that `clone_from` reuses the buffers and a save allocates nothing.
macro_rules! clone_fields {
    ($($field:ident),*) => {
        impl Clone for State {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

clone_fields! {
    tick, settings, next_id, random, level, moving, motions, loads, joints, joint_states, contacts, dormant, overlaps,
    disturbed, characters
}
