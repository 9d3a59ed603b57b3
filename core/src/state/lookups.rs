//! The indexes of a state. They follow from its records, so they are neither stored nor hashed.

use alloc::vec::Vec;

use super::{Index, State, StoredBodyDef, StoredJointDef};
use crate::def::{BodyId, JointId};
use crate::format::FileKind;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lookups {
    /// Bodies and joints, by a hash of their names.
    body_names: Index,
    joint_names: Index,
    /// Joints, by each of their bodies.
    joints: Index,
    /// The higher of two bodies that a joint keeps from colliding, by the lower.
    pub jointed: Index,
    /// Sleeping bodies, by their island.
    pub islands: Index,
    /// Sleeping bodies, by each [shape](super::PieceKey::shape_bits) outside their island that they touch.
    pub touching: Index,
}

impl Lookups {
    /// Notes that a body has come or gone.
    pub fn set_body(&mut self, def: &StoredBodyDef, exists: bool) {
        if let Some(name) = &def.name {
            self.body_names.set(name_key(name), def.id.0, exists);
        }
    }

    /// Notes that a joint has come or gone.
    pub fn set_joint(&mut self, def: &StoredJointDef, exists: bool) {
        if let Some(name) = &def.name {
            self.joint_names.set(name_key(name), def.id.0, exists);
        }
        let (low, high) = (def.body_a.0.min(def.body_b.0), def.body_a.0.max(def.body_b.0));
        for body in [low, high] {
            self.joints.set(body.into(), def.id.0, exists);
        }
        if !def.collide {
            self.jointed.set(low.into(), high, exists);
        }
    }
}

impl State {
    pub fn find_body_named(&self, name: &str) -> Option<BodyId> {
        let name_of = |id| self.body(self.find(BodyId(id))?).0.def.name.as_deref();
        self.lookups.body_names.find(name_key(name), &|id| name_of(id) == Some(name)).map(BodyId)
    }

    pub fn find_joint_named(&self, name: &str) -> Option<JointId> {
        let name_of = |id| self.joint(JointId(id))?.0.name.as_deref();
        self.lookups.joint_names.find(name_key(name), &|id| name_of(id) == Some(name)).map(JointId)
    }

    /// The ids of the joints on any of these bodies, sorted.
    pub fn joints_on(&self, bodies: &[u32]) -> Vec<u32> {
        gather(&self.lookups.joints, bodies)
    }

    /// The ids of the bodies that sleep in any of these islands, sorted.
    pub fn bodies_in(&self, islands: &[u32]) -> Vec<u32> {
        gather(&self.lookups.islands, islands)
    }
}

fn gather(index: &Index, keys: &[u32]) -> Vec<u32> {
    let mut ids = Vec::new();
    keys.iter().for_each(|&key| index.for_each(key.into()..=key.into(), &mut |id| ids.push(id)));
    ids.sort_unstable();
    ids.dedup();
    ids
}

fn name_key(name: &str) -> u64 {
    FileKind::seal_of(name.as_bytes()) >> 16
}
