//! Everything that can affect the future, as plain records.

mod body;
mod character;
mod contact;
mod flat;
mod id_list;
mod index;
pub(crate) mod invariants;
mod joint;
mod locks;
mod lookups;
mod resting;
mod selection;
mod settings;
mod shapes;
mod shared;
mod table;
mod tidy;
mod trail;

use alloc::vec::Vec;

pub(crate) use body::{Load, Motion, RigidBody, StoredBodyDef, Velocity};
pub(crate) use character::Character;
pub(crate) use contact::{Contact, Dormant, MAX_CONTACT_IMPULSE, MAX_SURPLUS, Pair, PieceKey};
pub(crate) use flat::{Flat, Unpacked};
pub(crate) use id_list::{IdList, Listed};
pub(crate) use index::Index;
pub(crate) use joint::{JointImpulses, JointState, MAX_JOINT_IMPULSE, StoredJointDef};
pub(crate) use locks::Locks;
use lookups::Lookups;
pub(crate) use resting::{Resting, SleepingJoint};
pub(crate) use selection::Selection;
pub(crate) use settings::Settings;
pub(crate) use shapes::{BodyData, Shape};
pub(crate) use shared::{Attachment, Digests, Shared};
pub(crate) use table::{Branch, Table};
use tidy::Unsorted;
pub(crate) use trail::{PastPose, Trail};

use crate::def::{BodyId, JointId};

/// The next state depends only on this and the tick's commands. A snapshot is a copy of it.
///
/// What takes part in a step is in lists, in order of id. What rests is in tables by id, which copies share.
/// Edits may leave the lists out of order until the state is next [tidied](Self::tidy).
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub tick: u64,
    pub settings: Settings,
    /// The next id for a body or joint without a key: from 1 to 2^31, where ids have run out.
    pub next_id: u32,
    /// The random generator.
    pub random: u64,
    /// The static bodies: at rest, and never asleep.
    pub level: Table<Resting>,
    /// The dynamic bodies that sleep.
    pub sleepers: Table<Resting>,
    /// The joints of which either body sleeps.
    pub sleeping_joints: Table<SleepingJoint>,
    /// The dynamic bodies that are awake, and the kinematic ones.
    pub moving: Shared<IdList<RigidBody>>,
    /// One for each of `moving`.
    pub motions: Vec<Motion>,
    /// Forces for the next step, sorted by body. Each is on a dynamic body that is awake.
    pub loads: Vec<Load>,
    /// The joints of which neither body sleeps.
    pub joints: Shared<IdList<StoredJointDef>>,
    /// One for each of `joints`.
    pub joint_states: Vec<JointState>,
    /// What touched in the last step, sorted by pair. A pair may name a piece that has been removed since:
    /// the next step ends it.
    pub contacts: Vec<Contact>,
    /// The sensors and visitors that overlapped in the last step, sorted. They too may have been removed.
    pub overlaps: Vec<Pair>,
    /// Static and kinematic bodies that have been edited or removed since the last step, sorted. The next
    /// step wakes what touched them and what they reach.
    pub disturbed: Vec<BodyId>,
    /// The same for single shapes of such bodies, each as its first piece.
    pub disturbed_shapes: Vec<PieceKey>,
    /// The bodies that the character mover has moved in this tick or the last, sorted.
    pub characters: Vec<Character>,
    /// Of the bodies that the last step left moving, sorted. There are none unless the settings ask for them.
    pub trails: Shared<Vec<Trail>>,
    pub lookups: Lookups,
    pub unsorted: Unsorted,
}

/// Where a body's records are. Positions change in a step, and when the state is tidied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Moving(usize),
    /// Static or asleep.
    Resting(BodyId),
}

impl State {
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self {
            tick: 0,
            settings,
            next_id: 1,
            random: seed,
            level: Table::Empty,
            sleepers: Table::Empty,
            sleeping_joints: Table::Empty,
            moving: Shared::default(),
            motions: Vec::new(),
            loads: Vec::new(),
            joints: Shared::default(),
            joint_states: Vec::new(),
            contacts: Vec::new(),
            overlaps: Vec::new(),
            disturbed: Vec::new(),
            disturbed_shapes: Vec::new(),
            characters: Vec::new(),
            trails: Shared::default(),
            lookups: Lookups::default(),
            unsorted: Unsorted::default(),
        }
    }

    pub fn find(&self, id: BodyId) -> Option<Place> {
        self.moving.find(id).map(Place::Moving).or_else(|| self.resting(id).map(|_| Place::Resting(id)))
    }

    #[inline]
    pub fn body(&self, place: Place) -> (&RigidBody, &Motion) {
        match place {
            Place::Moving(index) => (&self.moving[index], &self.motions[index]),
            Place::Resting(id) => {
                let resting = self.resting(id).expect("a place is that of a body");
                (&resting.rigid_body, &resting.motion)
            }
        }
    }

    /// A static or sleeping body.
    pub fn resting(&self, id: BodyId) -> Option<&Resting> {
        self.level.get(id.0.into()).map(|fixed| &**fixed).or_else(|| self.sleeper(id))
    }

    pub fn joint(&self, id: JointId) -> Option<(&StoredJointDef, &JointState)> {
        match self.joints.find(id) {
            Some(index) => Some((&self.joints[index], &self.joint_states[index])),
            None => self.sleeping_joints.get(id.0.into()).map(|row| (&*row.joint_def, &row.joint_state)),
        }
    }

    pub fn body_count(&self) -> usize {
        self.moving.count() + self.sleepers.len() + self.level.len()
    }

    pub fn joint_count(&self) -> usize {
        self.joints.count() + self.sleeping_joints.len()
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
    tick, settings, next_id, random, level, sleepers, sleeping_joints, moving, motions, loads, joints, joint_states,
    contacts, overlaps, disturbed, disturbed_shapes, characters, trails, lookups, unsorted
}
