//! Carries out commands. Each public edit of a world builds its command and comes here, or to `record_edit` if the
//! command would have to allocate.

use super::World;
use crate::command::{BodyEdit, BodyRef, Command, JointEdit, JointRef};
use crate::def::{BodyId, JointDef, JointId};
use crate::error::Error;
use crate::math::scaled::Scaled;
use crate::math::{Fx, Vec2};

impl World {
    /// Makes an edit, exactly as the method that the command stands for would.
    pub fn apply(&mut self, command: &Command) -> Result<(), Error> {
        self.record_edit(|world| world.carry_out(command), || command.clone())
    }

    fn carry_out(&mut self, command: &Command) -> Result<(), Error> {
        match *command {
            Command::Spawn { ref def } => _ = self.create_body(def)?,
            Command::Body { ref body, ref edit } => edit.apply(self, body.resolve(self)?)?,
            Command::AddJoint { ref body_a, ref body_b, ref def } => {
                let (body_a, body_b) = (body_a.resolve(self)?, body_b.resolve(self)?);
                self.create_joint(&JointDef { body_a, body_b, ..JointDef::clone(def) })?;
            }
            Command::Joint { ref joint, ref edit } => edit.apply(self, joint.resolve(self)?)?,
            Command::SetGravity { gravity } => self.configure(self.settings().gravity(gravity))?,
            Command::SetSleep { sleep } => self.configure(self.settings().sleep(sleep))?,
            Command::SeedRandom { seed } => self.state.random = seed,
            Command::Explode { ref explosion } => self.detonate(explosion)?,
            Command::Settings { ref changes } => self.configure(changes.applied_to(self.settings())?)?,
        }
        Ok(())
    }
}

impl BodyRef {
    pub(crate) fn resolve(&self, world: &World) -> Result<BodyId, Error> {
        match self {
            Self::Id { id } => Ok(*id),
            Self::Name { name } => world.find_body(name).ok_or_else(|| unknown("body", name)),
        }
    }
}

impl JointRef {
    pub(crate) fn resolve(&self, world: &World) -> Result<JointId, Error> {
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
            Self::Remove => world.destroy_body(id),
            Self::Wake => world.place(id).map(|place| _ = world.wake_at(place)),
            Self::Position { position } => world.teleport(id, position, world.body(id)?.angle()),
            Self::Angle { angle } => world.teleport(id, world.body(id)?.position(), angle),
            Self::Velocity { velocity } => world.change_linear_velocity(id, velocity),
            Self::AngularVelocity { angular_velocity } => world.change_spin(id, angular_velocity),
            Self::Impulse { impulse, point: None } => world.strike(id, impulse, Scaled::ZERO),
            Self::Impulse { impulse, point: Some(point) } => {
                world.strike(id, impulse, world.moment(id, impulse, point)?)
            }
            Self::AngularImpulse { impulse } => world.strike(id, Vec2::ZERO, Scaled::from_fx(impulse)),
            Self::Force { force, point: None } => world.load(id, force, Fx::ZERO),
            Self::Force { force, point: Some(point) } => {
                world.load(id, force, world.moment(id, force, point)?.to_fx())
            }
            Self::Torque { torque } => world.load(id, Vec2::ZERO, torque),
            Self::Kind { kind } => world.edit_def(id, &|def| def.kind = kind),
            Self::Damping { linear, angular } => {
                world.edit_def(id, &|def| def.settings = def.linear_damping(linear).angular_damping(angular))
            }
            Self::GravityScale { scale } => world.edit_def(id, &|def| def.settings.gravity_scale = scale),
            Self::FixedRotation { fixed } => world.edit_def(id, &|def| def.settings.fixed_rotation = fixed),
            Self::Bullet { bullet } => world.edit_def(id, &|def| def.settings.bullet = bullet),
            Self::Settings { ref changes } => {
                let settings = changes.applied_to(world.body(id)?.settings())?;
                world.edit_def(id, &|def| def.settings = settings)
            }
            Self::Move { ref def } => world.make_move(id, def).map(drop),
            Self::UserData { user_data } => {
                world.place(id).map(|place| world.edit_motion(place, &|motion| motion.user_data = user_data))
            }
            Self::AddShape { ref def } => world.create_shape(id, def).map(drop),
            Self::RemoveShape { shape } => world.destroy_shape(id.shape(shape)),
            Self::SetShape { shape, ref def } => {
                world.change_shape(id.shape(shape), &|own| own.clone_from(def))
            }
            Self::Friction { shape, friction } => {
                world.change_shape(id.shape(shape), &|def| def.friction = friction)
            }
            Self::Restitution { shape, restitution } => {
                world.change_shape(id.shape(shape), &|def| def.restitution = restitution)
            }
            Self::Density { shape, density } => {
                world.change_shape(id.shape(shape), &|def| def.density = density)
            }
            Self::Filter { shape, filter } => world.change_shape(id.shape(shape), &|def| def.filter = filter),
            Self::Shape { shape, ref changes } => {
                let def = changes.applied_to(world.shape(id.shape(shape))?.clone())?;
                world.change_shape(id.shape(shape), &|own| own.clone_from(&def))
            }
        }
    }
}

impl JointEdit {
    fn apply(&self, world: &mut World, id: JointId) -> Result<(), Error> {
        match *self {
            Self::Remove => world.destroy_joint(id),
            Self::Motor { motor } => world.change_joint(id, &|joint| joint.settings.motor = motor),
            Self::Limits { limits } => world.change_joint(id, &|joint| joint.settings.limits = limits),
            Self::Spring { spring } => world.change_joint(id, &|joint| joint.settings.spring = spring),
            Self::Rest { rest } => world.change_joint(id, &|joint| joint.rest = rest),
            Self::MaxTorque { max_torque } => world.change_joint(id, &|joint| joint.max_torque = max_torque),
            Self::Target { target } => world.move_joint_target(id, target),
            Self::Settings { ref changes } => {
                let settings = changes.applied_to(world.joint(id)?.settings())?;
                world.change_joint(id, &|joint| joint.settings = settings)
            }
        }
    }
}
