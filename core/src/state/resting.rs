//! What rests: static bodies, and sleeping islands with their contacts and joints.
//!
//! They are kept out of the state's lists, in tables, so that they cost a step, a save and a digest nothing.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Contact, Dormant, JointState, Motion, RigidBody, State, StoredJointDef, Table};
use crate::def::BodyId;

/// A static or sleeping body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Resting {
    pub rigid_body: Arc<RigidBody>,
    pub motion: Motion,
    /// Those of a sleeper in which it is `pair.a`, sorted. `pair.b` may have been removed, if it is disturbed.
    pub contacts: Vec<Contact>,
}

/// A joint of a sleeping body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SleepingJoint {
    pub joint_def: Arc<StoredJointDef>,
    pub joint_state: JointState,
}

impl Table<Resting> {
    /// Adds or replaces a body.
    pub fn put(&mut self, rigid_body: Arc<RigidBody>, motion: Motion, contacts: Vec<Contact>) {
        self.set(rigid_body.def.id.0.into(), Some(Arc::new(Resting { rigid_body, motion, contacts })));
    }
}

impl State {
    pub fn sleeper(&self, id: BodyId) -> Option<&Resting> {
        self.sleepers.get(id.0.into()).map(|sleeper| &**sleeper)
    }

    /// The island of a body that sleeps.
    pub fn island_of(&self, id: BodyId) -> Option<BodyId> {
        self.sleeper(id)?.motion.island
    }

    /// Whether either body of a joint sleeps.
    pub fn is_asleep(&self, joint_def: &StoredJointDef) -> bool {
        self.sleeper(joint_def.body_a).is_some() || self.sleeper(joint_def.body_b).is_some()
    }

    /// Moves the listed bodies that have an island to the tables, with their joints. `contacts` are theirs, sorted.
    pub fn put_to_sleep(&mut self, mut contacts: &[Contact]) {
        let (moving, motions) = (&self.moving, &self.motions);
        let listed_island = |body: BodyId| motions[moving.find(body)?].island;
        let count = self.sleepers.len();
        for (rigid_body, motion) in moving.iter().zip(motions) {
            let (id, Some(island)) = (rigid_body.def.id, motion.island) else { continue };
            let own = contacts.iter().take_while(|contact| contact.pair.a.body() == id).count();
            let own = contacts.split_off(..own).unwrap_or_default();
            for contact in own.iter().filter(|contact| listed_island(contact.pair.b.body()) != Some(island)) {
                self.lookups.touching.add(contact.pair.b.shape_bits(), id.0);
            }
            self.lookups.islands.add(island.0.into(), id.0);
            self.sleepers.put(rigid_body.clone(), *motion, own.to_vec());
        }
        if self.sleepers.len() != count {
            self.moving.edit().retain(&mut |index, _| self.motions[index].island.is_none());
            self.motions.retain(|motion| motion.island.is_none());
        }

        let mut kept = 0;
        for (index, joint_def) in self.joints.iter().enumerate() {
            let joint_state = self.joint_states[index];
            if self.is_asleep(joint_def) {
                let joint = SleepingJoint { joint_def: joint_def.clone(), joint_state };
                self.sleeping_joints.set(joint_def.id.0.into(), Some(Arc::new(joint)));
            } else {
                self.joint_states[kept] = joint_state;
                kept += 1;
            }
        }
        if kept != self.joints.len() {
            self.joints.edit().retain(&mut |_, id| self.sleeping_joints.get(id.0.into()).is_none());
            self.joint_states.truncate(kept);
        }
    }

    /// Returns the bodies of some islands to the ends of the lists, with their contacts and joints.
    pub fn wake_islands(&mut self, islands: &[u32]) {
        self.wake_bodies(&self.bodies_in(islands));
    }

    /// The ids are sorted, and of whole islands.
    fn wake_bodies(&mut self, bodies: &[u32]) {
        for sleeper in bodies.iter().filter_map(|&id| self.sleepers.get(id.into())) {
            self.moving.edit().push(sleeper.rigid_body.clone());
            self.motions.push(Motion { island: None, slow_ticks: 0, ..sleeper.motion });
            self.unsorted.contacts.extend_from_slice(&sleeper.contacts);
        }
        self.forget_sleepers(bodies);
        for id in self.joints_on(bodies) {
            if let Some(row) =
                self.sleeping_joints.get(id.into()).filter(|row| !self.is_asleep(&row.joint_def))
            {
                self.joints.edit().push(row.joint_def.clone());
                self.joint_states.push(row.joint_state);
                self.sleeping_joints.set(id.into(), None);
            }
        }
    }

    /// Wakes every body, and restarts its wait for sleep. It leaves the state tidy.
    pub fn wake_all(&mut self) {
        self.wake_bodies(&self.sleepers.keys());
        self.tidy();
        self.motions.iter_mut().for_each(|motion| motion.slow_ticks = 0);
    }

    /// Copies sleepers to the lists, and returns their contacts. The ids are sorted.
    pub fn list_sleepers(&mut self, ids: &[u32]) -> Vec<Dormant> {
        let (mut bodies, mut dormant) = (Vec::new(), Vec::new());
        for sleeper in ids.iter().filter_map(|&id| self.sleepers.get(id.into())) {
            bodies.push((&sleeper.rigid_body, &sleeper.motion));
            let island = sleeper.motion.island.unwrap_or(sleeper.rigid_body.def.id);
            dormant.extend(sleeper.contacts.iter().map(|&contact| Dormant { contact, island }));
        }
        if !bodies.is_empty() {
            self.moving.edit().merge(&mut self.motions, &bodies);
        }
        dormant
    }

    /// Copies sleeping joints to the lists. The ids are sorted.
    pub fn list_joints(&mut self, ids: &[u32]) {
        let rows = ids.iter().filter_map(|&id| self.sleeping_joints.get(id.into()));
        let joints: Vec<_> = rows.map(|row| (&row.joint_def, &row.joint_state)).collect();
        if !joints.is_empty() {
            self.joints.edit().merge(&mut self.joint_states, &joints);
        }
    }

    /// Removes sleepers from their table, and from the lookups that hold only sleepers.
    pub fn forget_sleepers(&mut self, ids: &[u32]) {
        for &id in ids {
            self.sleepers.update(id.into(), &mut |row| {
                let Some(sleeper) = row.take() else { return };
                self.lookups.islands.remove(sleeper.motion.island.map_or(id, |island| island.0).into(), id);
                for contact in &sleeper.contacts {
                    self.lookups.touching.remove(contact.pair.b.shape_bits(), id);
                }
            });
        }
    }

    /// Removes sleeping joints from their table.
    pub fn forget_joints(&mut self, ids: &[u32]) {
        ids.iter().for_each(|&id| self.sleeping_joints.set(id.into(), None));
    }
}
