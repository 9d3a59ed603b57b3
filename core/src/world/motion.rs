//! Teleports, velocities, impulses and forces.

use super::World;
use crate::command::{BodyEdit, Command};
use crate::def::{BodyId, BodyKind};
use crate::error::{Error, check_range};
use crate::limits::{MAX_COORDINATE, MAX_SPEED, MAX_SPIN};
use crate::math::local::Local;
use crate::math::scaled::Scaled;
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::state::{Place, RigidBody, Velocity};

const IMMOVABLE: Error =
    Error::Invalid { what: "a static body", why: "cannot have a velocity; make it kinematic" };

impl World {
    /// Teleports a body. It keeps its velocity, and wakes what it leaves and what it lands on.
    pub fn set_pose(
        &mut self,
        id: BodyId,
        position: impl Into<Vec2>,
        angle: impl Into<Fx>,
    ) -> Result<(), Error> {
        self.set_position(id, position)?;
        self.set_angle(id, angle)
    }

    /// As [`set_pose`](Self::set_pose), keeping the angle.
    pub fn set_position(&mut self, id: BodyId, position: impl Into<Vec2>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Position { position: position.into() }))
    }

    /// As [`set_pose`](Self::set_pose), keeping the position.
    pub fn set_angle(&mut self, id: BodyId, angle: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Angle { angle: angle.into() }))
    }

    /// Sets the velocity of a body's centre of mass.
    pub fn set_velocity(&mut self, id: BodyId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Velocity { velocity: velocity.into() }))
    }

    /// Sets a body's spin, in radians a second.
    pub fn set_angular_velocity(&mut self, id: BodyId, spin: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::AngularVelocity { angular_velocity: spin.into() }))
    }

    /// Strikes a body at its centre of mass. Like all impulses and forces, it moves dynamic bodies only.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Impulse { impulse: impulse.into(), point: None }))
    }

    /// Strikes a body at a point in the world.
    pub fn apply_impulse_at(
        &mut self,
        id: BodyId,
        impulse: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        self.apply(&Command::body(
            id,
            BodyEdit::Impulse { impulse: impulse.into(), point: Some(point.into()) },
        ))
    }

    /// Changes a body's angular momentum.
    pub fn apply_angular_impulse(&mut self, id: BodyId, impulse: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::AngularImpulse { impulse: impulse.into() }))
    }

    /// Pushes a body at its centre of mass throughout the next step. Forces add up.
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<Vec2>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Force { force: force.into(), point: None }))
    }

    /// Pushes a body at a point in the world throughout the next step.
    pub fn apply_force_at(
        &mut self,
        id: BodyId,
        force: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Force { force: force.into(), point: Some(point.into()) }))
    }

    /// Turns a body throughout the next step.
    pub fn apply_torque(&mut self, id: BodyId, torque: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Torque { torque: torque.into() }))
    }

    pub(super) fn teleport(&mut self, id: BodyId, position: Vec2, angle: Fx) -> Result<(), Error> {
        let (place, angle) = (self.place(id)?, Turn::from_radians(angle));
        self.state.settings.units.check_vector("position", position, MAX_COORDINATE)?;
        let motion = self.state.body(place).1;
        if (motion.position, motion.angle) != (position, angle) {
            if motion.position != position {
                self.log_arrival(super::Arrival::Teleported { body: id, position });
            }
            let place = self.disturb(place, None);
            self.edit_motion(place, &|motion| (motion.position, motion.angle) = (position, angle));
        }
        Ok(())
    }

    pub(super) fn change_linear_velocity(&mut self, id: BodyId, velocity: Vec2) -> Result<(), Error> {
        let place = self.place(id)?;
        let (rigid_body, motion) = self.state.body(place);
        let linear = self.checked_velocity(rigid_body, velocity)?;
        self.change_velocity(place, self.capped(rigid_body, linear, motion.velocity.rim.into()));
        Ok(())
    }

    pub(super) fn change_spin(&mut self, id: BodyId, spin: Fx) -> Result<(), Error> {
        let place = self.place(id)?;
        let (rigid_body, motion) = self.state.body(place);
        let rim = self.capped(rigid_body, Local::ZERO, Self::checked_spin(rigid_body, spin)?).rim;
        self.change_velocity(place, Velocity { rim, ..motion.velocity });
        Ok(())
    }

    pub(super) fn moment(&self, id: BodyId, push: Vec2, point: Vec2) -> Result<Scaled, Error> {
        self.state.settings.units.check_vector("point", point, MAX_COORDINATE)?;
        let arm = point - self.body(id)?.center_of_mass();
        let product = |a: Fx, b: Fx| Scaled::from_fx(a) * Scaled::from_fx(b);
        Ok(product(arm.x, push.y) + product(-arm.y, push.x))
    }

    pub(super) fn strike(&mut self, id: BodyId, impulse: Vec2, twist: Scaled) -> Result<(), Error> {
        let place = self.place(id)?;
        let (rigid_body, motion) = self.state.body(place);
        if rigid_body.is_dynamic() {
            let impulse = [impulse.x, impulse.y].map(Scaled::from_fx);
            let (linear, rim) = rigid_body.response(impulse, twist, self.state.settings.units);
            let velocity = self.capped(
                rigid_body,
                motion.velocity.linear() + linear,
                i64::from(motion.velocity.rim) + rim,
            );
            self.change_velocity(place, velocity);
        }
        Ok(())
    }

    pub(super) fn load(&mut self, id: BodyId, force: Vec2, torque: Fx) -> Result<(), Error> {
        let place = self.place(id)?;
        if !self.state.body(place).0.is_dynamic() || (force, torque) == (Vec2::ZERO, Fx::ZERO) {
            return Ok(());
        }
        if let Place::Moving(index) = self.wake_at(place) {
            let load = self.state.load_mut(index);
            (load.force, load.torque) = (load.force + force, load.torque + torque);
        }
        Ok(())
    }

    fn change_velocity(&mut self, mut place: Place, velocity: Velocity) {
        let (rigid_body, motion) = self.state.body(place);
        if velocity != motion.velocity {
            // A kinematic body that is moving already has kept all that it touches awake.
            if rigid_body.is_dynamic() || !motion.is_active(false) {
                place = self.disturb(place, None);
            }
            self.edit_motion(place, &|motion| motion.velocity = velocity);
        }
    }

    pub(super) fn checked_velocity(&self, rigid_body: &RigidBody, velocity: Vec2) -> Result<Local, Error> {
        if rigid_body.def.kind == BodyKind::Static && velocity != Vec2::ZERO {
            return Err(IMMOVABLE);
        }
        self.state.settings.units.check_vector("velocity", velocity, MAX_SPEED)?;
        Ok(self.state.settings.units.local(velocity))
    }

    /// The rim speed of a spin.
    pub(super) fn checked_spin(rigid_body: &RigidBody, spin: Fx) -> Result<i64, Error> {
        if rigid_body.def.kind == BodyKind::Static && spin != Fx::ZERO {
            return Err(IMMOVABLE);
        }
        check_range("angular velocity", spin, Fx::from_int(-MAX_SPIN), Fx::from_int(MAX_SPIN))?;
        Ok(rigid_body.rim_speed(spin))
    }

    pub(super) fn capped(&self, rigid_body: &RigidBody, linear: Local, rim: i64) -> Velocity {
        let max_speed = self.state.settings.max_speed();
        // The cap on spin takes all of the body's shapes to work out.
        let max_rim_speed = if rim == 0 { 0 } else { rigid_body.max_rim_speed(max_speed) };
        Velocity::capped(rigid_body.locks().free_part(linear), rim, max_speed, max_rim_speed)
    }
}
