//! Carries out commands.

use super::{BodyEdit, BodyRef, Command, JointEdit, JointRef};
use crate::def::{BodyId, JointDef, JointId};
use crate::error::Error;
use crate::world::World;

impl World {
    /// Makes an edit, exactly as the method that the command stands for would.
    pub fn apply(&mut self, command: &Command) -> Result<(), Error> {
        match *command {
            Command::Spawn { ref def } => _ = self.spawn(def)?,
            Command::Body { ref body, ref edit } => edit.apply(self, body.resolve(self)?)?,
            Command::AddJoint { ref body_a, ref body_b, ref def } => {
                let (body_a, body_b) = (body_a.resolve(self)?, body_b.resolve(self)?);
                self.add_joint(&JointDef { body_a, body_b, ..JointDef::clone(def) })?;
            }
            Command::Joint { ref joint, ref edit } => edit.apply(self, joint.resolve(self)?)?,
            Command::SetGravity { gravity } => self.set_gravity(gravity)?,
            Command::SetSleep { sleep } => self.set_sleep_enabled(sleep),
            Command::SeedRandom { seed } => self.state.random = seed,
        }
        Ok(())
    }
}

impl BodyRef {
    pub(super) fn resolve(&self, world: &World) -> Result<BodyId, Error> {
        match self {
            Self::Id { id } => Ok(*id),
            Self::Name { name } => world.find_body(name).ok_or_else(|| unknown("body", name)),
        }
    }
}

impl JointRef {
    pub(super) fn resolve(&self, world: &World) -> Result<JointId, Error> {
        match self {
            Self::Id { id } => Ok(*id),
            Self::Name { name } => world.find_joint(name).ok_or_else(|| unknown("joint", name)),
        }
    }
}

fn unknown(kind: &'static str, name: &str) -> Error {
    Error::UnknownName { kind, name: name.into() }
}

impl BodyEdit {
    fn apply(&self, world: &mut World, id: BodyId) -> Result<(), Error> {
        match *self {
            Self::Remove => world.remove(id),
            Self::Wake => world.wake(id),
            Self::Position { position } => world.set_position(id, position),
            Self::Angle { angle } => world.set_angle(id, angle),
            Self::Velocity { velocity } => world.set_velocity(id, velocity),
            Self::AngularVelocity { angular_velocity } => world.set_angular_velocity(id, angular_velocity),
            Self::Impulse { impulse, point: None } => world.apply_impulse(id, impulse),
            Self::Impulse { impulse, point: Some(point) } => world.apply_impulse_at(id, impulse, point),
            Self::AngularImpulse { impulse } => world.apply_angular_impulse(id, impulse),
            Self::Force { force, point: None } => world.apply_force(id, force),
            Self::Force { force, point: Some(point) } => world.apply_force_at(id, force, point),
            Self::Torque { torque } => world.apply_torque(id, torque),
            Self::Kind { kind } => world.set_kind(id, kind),
            Self::Damping { linear, angular } => world.set_damping(id, linear, angular),
            Self::GravityScale { scale } => world.set_gravity_scale(id, scale),
            Self::FixedRotation { fixed } => world.set_fixed_rotation(id, fixed),
            Self::Bullet { bullet } => world.set_bullet(id, bullet),
            Self::UserData { user_data } => world.set_user_data(id, user_data),
            Self::AddShape { ref def } => world.add_shape(id, def).map(drop),
            Self::RemoveShape { shape } => world.remove_shape(id.shape(shape)),
            Self::SetShape { shape, ref def } => world.set_shape(id.shape(shape), def),
            Self::Friction { shape, friction } => world.set_friction(id.shape(shape), friction),
            Self::Restitution { shape, restitution } => world.set_restitution(id.shape(shape), restitution),
            Self::Density { shape, density } => world.set_density(id.shape(shape), density),
            Self::Filter { shape, filter } => world.set_filter(id.shape(shape), filter),
        }
    }
}

impl JointEdit {
    fn apply(&self, world: &mut World, id: JointId) -> Result<(), Error> {
        match *self {
            Self::Remove => world.remove_joint(id),
            Self::Motor { motor } => world.set_joint_motor(id, motor),
            Self::Limits { limits } => world.set_joint_limits(id, limits),
            Self::Spring { spring } => world.set_joint_spring(id, spring),
            Self::Rest { rest } => world.set_joint_rest(id, rest),
            Self::Target { target } => world.set_joint_target(id, target),
        }
    }
}
