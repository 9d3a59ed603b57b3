//! Adding, removing and driving joints. A change wakes the joint's bodies.

use alloc::sync::Arc;

use super::World;
use crate::command::{Command, JointEdit};
use crate::def::{BodyId, Holds, JointDef, JointId};
use crate::error::{Error, check_count};
use crate::limits::{MAX_COORDINATE, MAX_JOINTS};
use crate::math::local::Unit;
use crate::math::{Fx, Vec2};
use crate::state::{JointImpulses, JointState, StoredJointDef};

impl World {
    /// Joins two bodies where they are now.
    pub fn add_joint(&mut self, def: &JointDef) -> Result<JointId, Error> {
        self.record_edit(
            |world| world.create_joint(def),
            || Command::add_joint(def.body_a, def.body_b, def.clone()),
        )
    }

    /// Removes a joint.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.apply(&Command::joint(id, JointEdit::Remove))
    }

    /// Sets a joint's [`rest`](field@JointDef::rest): a length, a travel or an angle.
    pub fn set_joint_rest(&mut self, id: JointId, rest: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::joint(id, JointEdit::Rest { rest: rest.into() }))
    }

    /// Sets the [`max_torque`](field@JointDef::max_torque) of a motor or friction joint.
    pub fn set_joint_max_torque(&mut self, id: JointId, max_torque: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::joint(id, JointEdit::MaxTorque { max_torque: max_torque.into() }))
    }

    /// Moves a joint's anchor on body A to a point in the world. For a motor joint that is its target.
    pub fn set_joint_target(&mut self, id: JointId, target: impl Into<Vec2>) -> Result<(), Error> {
        self.apply(&Command::joint(id, JointEdit::Target { target: target.into() }))
    }

    pub(super) fn create_joint(&mut self, def: &JointDef) -> Result<JointId, Error> {
        check_count("joints", self.state.joint_count() + 1, MAX_JOINTS)?;
        let id = JointId(self.new_id(def.key)?);
        if let Some(key) = def.key.filter(|_| self.state.joint(id).is_some()) {
            return Err(Error::DuplicateKey { kind: "joint", key });
        }
        if let Some(name) = def.name.as_ref().filter(|name| self.find_joint(name).is_some()) {
            return Err(Error::DuplicateName { kind: "joint", name: name.clone() });
        }
        let (a, b, units) = (self.body(def.body_a)?, self.body(def.body_b)?, self.state.settings.units);
        units.check_vector("anchor", def.anchor_a, MAX_COORDINATE)?;
        units.check_vector("anchor", def.anchor_b, MAX_COORDINATE)?;
        let (anchor_a, anchor_b) = match def.kind.model().holds {
            // Its anchors mean nothing, and must not be refused for being far from the bodies.
            Holds::Nothing => (Vec2::ZERO, Vec2::ZERO),
            _ => (a.local_point(def.anchor_a), b.local_point(def.anchor_b)),
        };
        let joint_def = StoredJointDef {
            id,
            name: def.name.as_deref().map(Arc::from),
            kind: def.kind,
            body_a: def.body_a,
            body_b: def.body_b,
            anchor_b,
            axis: Unit::toward(def.axis).unwrap_or_default().rotated(a.motion.angle.rotation().conjugate()),
            reference: b.motion.angle - a.motion.angle,
            collide: def.collide,
        };
        let as_made =
            if def.kind.model().has_length() { def.anchor_a.distance(def.anchor_b) } else { Fx::ZERO };
        let joint_state = JointState {
            anchor_a,
            rest: def.rest.unwrap_or(as_made),
            settings: def.settings(),
            max_torque: def.max_torque,
            impulses: JointImpulses::default(),
            last_angle: None,
        };
        joint_def.check(&joint_state, units)?;
        self.wake_joined([def.body_a, def.body_b])?;
        self.scratch.broad.invalidate_tables();
        self.state.lookups.set_joint(&joint_def, true);
        self.state.joints.edit().push(Arc::new(joint_def));
        self.state.joint_states.push(joint_state);
        self.state.next_id += u32::from(def.key.is_none());
        self.log_arrival(super::Arrival::JointAdded(id));
        Ok(id)
    }

    pub(super) fn destroy_joint(&mut self, id: JointId) -> Result<(), Error> {
        let index = self.wake_joint(id)?;
        self.scratch.broad.invalidate_tables();
        self.state.lookups.set_joint(&self.state.joints[index], false);
        self.state.joints.edit().remove(index);
        self.drop_removed();
        Ok(())
    }

    pub(super) fn move_joint_target(&mut self, id: JointId, target: Vec2) -> Result<(), Error> {
        self.state.settings.units.check_vector("target", target, MAX_COORDINATE)?;
        let anchor = self.body(self.joint(id)?.body_a())?.local_point(target);
        self.change_joint(id, &|joint_state| joint_state.anchor_a = anchor)
    }

    pub(super) fn change_joint(&mut self, id: JointId, edit: &dyn Fn(&mut JointState)) -> Result<(), Error> {
        let (joint_def, &old) = self.joint_records(id)?;
        let mut joint_state = old;
        edit(&mut joint_state);
        if joint_state == old {
            return Ok(());
        }
        if joint_state.limits.is_none() {
            joint_state.last_angle = None;
        }
        joint_def.check(&joint_state, self.state.settings.units)?;
        let parts = |joint_state: &JointState| {
            let springs = (joint_state.spring.is_some(), joint_state.linear_spring.is_some());
            (joint_state.limits.is_some(), joint_state.motor.is_some(), springs)
        };
        if parts(&joint_state) != parts(&old) {
            joint_state.impulses = JointImpulses::default();
        }
        let index = self.wake_joint(id)?;
        self.state.joint_states[index] = joint_state;
        Ok(())
    }

    /// Wakes a joint's bodies, and returns the position in the list that it then has.
    fn wake_joint(&mut self, id: JointId) -> Result<usize, Error> {
        let (joint_def, _) = self.joint_records(id)?;
        self.wake_joined([joint_def.body_a, joint_def.body_b])?;
        self.state.joints.find(id).ok_or(Error::UnknownJoint(id))
    }

    fn wake_joined(&mut self, bodies: [BodyId; 2]) -> Result<(), Error> {
        bodies.into_iter().try_for_each(|body| self.place(body).map(|place| _ = self.wake_at(place)))
    }

    pub(super) fn joint_records(&self, id: JointId) -> Result<(&StoredJointDef, &JointState), Error> {
        self.state.joint(id).ok_or(Error::UnknownJoint(id))
    }
}
