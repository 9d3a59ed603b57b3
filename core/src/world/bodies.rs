//! Spawning, removing and changing bodies.

use alloc::sync::Arc;

use super::World;
use crate::def::{BodyDef, BodyId, BodyKind};
use crate::error::{Error, check_count};
use crate::limits::{MAX_BODIES, MAX_COORDINATE, MAX_SHAPES};
use crate::math::Fx;
use crate::math::local::Local;
use crate::math::round::scale;
use crate::math::turn::Turn;
use crate::replay::{BodyEdit, Command};
use crate::state::{Motion, Place, RigidBody, Roster, StoredBodyDef, Velocity};

impl World {
    /// Adds a body.
    pub fn spawn(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        self.record_edit(|world| world.create_body(def), || Command::spawn(def.clone()))
    }

    /// Removes a body and its joints, and wakes what rested on it. The next step ends its contacts.
    pub fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Remove))
    }

    /// Wakes a body and its island.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Wake))
    }

    /// Sets the game's own number on a body.
    pub fn set_user_data(&mut self, id: BodyId, user_data: u64) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::UserData { user_data }))
    }

    /// Changes what moves a body. One that becomes static stops.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Kind { kind }))
    }

    /// Sets a body's linear and angular damping.
    pub fn set_damping(
        &mut self,
        id: BodyId,
        linear: impl Into<Fx>,
        angular: impl Into<Fx>,
    ) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Damping { linear: linear.into(), angular: angular.into() }))
    }

    /// Sets what gravity is multiplied by for a body.
    pub fn set_gravity_scale(&mut self, id: BodyId, scale: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::GravityScale { scale: scale.into() }))
    }

    /// Forbids or allows turning. Forbidding it stops the spin.
    pub fn set_fixed_rotation(&mut self, id: BodyId, fixed: bool) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::FixedRotation { fixed }))
    }

    /// Sets whether a body is swept against dynamic bodies.
    pub fn set_bullet(&mut self, id: BodyId, bullet: bool) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Bullet { bullet }))
    }

    pub(super) fn create_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        check_count("bodies", self.state.body_count() + 1, MAX_BODIES)?;
        check_count("shapes on a body", def.shapes.len(), MAX_SHAPES)?;
        let id = BodyId(self.new_id(def.key)?);
        if let Some(key) = def.key.filter(|_| self.contains(id)) {
            return Err(Error::DuplicateKey { kind: "body", key });
        }
        if let Some(name) = def.name.as_ref().filter(|name| self.find_body(name).is_some()) {
            return Err(Error::DuplicateName { kind: "body", name: name.clone() });
        }
        let stored = StoredBodyDef {
            id,
            name: def.name.as_deref().map(Arc::from),
            kind: def.kind,
            settings: def.settings(),
            shapes: def
                .shapes
                .iter()
                .enumerate()
                .map(|(index, shape)| (index as u16, shape.clone()))
                .collect(),
            next_shape: def.shapes.len() as u16,
        };
        let units = self.state.settings.units;
        let rigid_body = RigidBody::new(stored, units)?;
        units.check_vector("position", def.position, MAX_COORDINATE)?;
        let linear = self.checked_velocity(&rigid_body, def.velocity)?;
        let velocity =
            self.capped(&rigid_body, linear, Self::checked_spin(&rigid_body, def.angular_velocity)?);
        let (position, angle, user_data) = (def.position, Turn::from_radians(def.angle), def.user_data);
        self.insert(rigid_body, Motion { position, angle, velocity, user_data, ..Motion::default() });
        self.state.next_id += u32::from(def.key.is_none());
        Ok(id)
    }

    pub(super) fn destroy_body(&mut self, id: BodyId) -> Result<(), Error> {
        let place = self.place(id)?;
        for index in (0..self.state.joints.len()).rev() {
            let joint_def = &self.state.joints[index];
            if joint_def.body_a == id || joint_def.body_b == id {
                self.destroy_joint(joint_def.id)?;
            }
        }
        self.extract(id, place);
        Ok(())
    }

    /// Replaces a body's definition with an edited one, if that is valid. Its points keep their velocities.
    #[inline(never)]
    pub(super) fn edit_def(&mut self, id: BodyId, edit: &dyn Fn(&mut StoredBodyDef)) -> Result<(), Error> {
        let place = self.place(id)?;
        let (old, motion) = self.state.body(place);
        let mut def = old.def.clone();
        edit(&mut def);
        if def == old.def {
            return Ok(());
        }
        let new = RigidBody::new(def, self.state.settings.units)?;
        let moved = (new.data.center - old.data.center).rotated(motion.angle.rotation());
        let rim = i64::from(motion.velocity.rim);
        let carried = |arm: i64| scale(arm * rim, -(old.data.rim_bits as i32));
        let linear = motion.velocity.linear() + Local::new(-carried(moved.y), carried(moved.x));
        let velocity = match new.def.kind {
            BodyKind::Static => Velocity::default(),
            _ => self.capped(&new, linear, scale(rim, new.data.rim_bits as i32 - old.data.rim_bits as i32)),
        };
        let motion = Motion { velocity, slow_ticks: 0, island: None, ..*motion };
        if new.def.kind == old.def.kind {
            self.state.disturb(place);
            *self.motion_mut(place) = motion;
            match place {
                Place::Moving(index) => self.moving_mut().replace(index, new),
                Place::Level(index) => self.state.edit_level().bodies.replace(index, new),
            }
        } else {
            self.extract(new.def.id, place);
            self.insert(new, motion);
        }
        Ok(())
    }

    pub(super) fn motion_mut(&mut self, place: Place) -> &mut Motion {
        match place {
            Place::Moving(index) => {
                self.scratch.broad.invalidate_body(index);
                &mut self.state.motions[index]
            }
            Place::Level(index) => &mut self.state.edit_level().motions[index],
        }
    }

    fn moving_mut(&mut self) -> &mut Roster<RigidBody> {
        self.scratch.broad.invalidate();
        self.state.moving.edit()
    }

    fn insert(&mut self, rigid_body: RigidBody, motion: Motion) {
        let place = if rigid_body.def.kind == BodyKind::Static {
            let level = self.state.edit_level();
            let index = level.bodies.insert(rigid_body);
            level.motions.insert(index, motion);
            Place::Level(index)
        } else {
            let index = self.moving_mut().insert(rigid_body);
            self.state.motions.insert(index, motion);
            Place::Moving(index)
        };
        self.state.disturb(place);
    }

    fn extract(&mut self, id: BodyId, place: Place) {
        self.state.disturb(place);
        self.state.loads.retain(|load| load.body != id);
        match place {
            Place::Moving(index) => {
                self.moving_mut().remove(index);
                self.state.motions.remove(index);
            }
            Place::Level(index) => {
                let level = self.state.edit_level();
                level.bodies.remove(index);
                level.motions.remove(index);
            }
        }
    }
}
