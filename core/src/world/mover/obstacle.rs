//! How the things that a character meets rank against each other, and how they move.

use super::probe::{Probe, Rank};
use crate::collide::Collider;
use crate::def::{JointId, JointKind};
use crate::math::Vec2;
use crate::math::local::{Local, Unit};
use crate::math::round::round_div;
use crate::math::turn::Turn;
use crate::state::Velocity;

impl Probe<'_> {
    pub fn rank(&self, other: &Collider) -> Rank {
        let (state, id) = (&self.world.state, other.key.body());
        if other.key.is_static() {
            Rank::Static
        } else if self.ground == Some(id) {
            Rank::Support
        } else if other.dynamic {
            if self.is_debris(other) { Rank::Debris } else { Rank::Dynamic }
        } else if state.character(id).is_some() {
            Rank::Character
        } else if self.is_moving(other) {
            Rank::Kinematic
        } else {
            Rank::Support
        }
    }

    fn is_debris(&self, other: &Collider) -> bool {
        let state = &self.world.state;
        let holds = |&id: &u32| {
            state
                .joint(JointId(id))
                .is_some_and(|(joint, _)| !matches!(joint.kind, JointKind::Filter | JointKind::Friction))
        };
        2 * self.world.body_of(other).rigid_body.data.extent < self.half_width
            && !state.joints_on(&[other.key.body().0]).iter().any(holds)
    }

    /// A dynamic body below 0.05 m/s counts as still, or a character that follows it would keep it awake.
    pub fn is_moving(&self, other: &Collider) -> bool {
        if other.is_resting() {
            return false;
        }
        let Velocity { x, y, rim } = self.world.state.motions[other.body as usize].velocity;
        let least = if other.dynamic { self.units.meter() / 20 } else { 0 };
        i64::from(x.abs().max(y.abs()).max(rim.abs())) > least
    }

    /// The velocity of an obstacle at a point in the world.
    pub fn velocity_at(&self, other: &Collider, point: Vec2) -> Vec2 {
        if self.is_moving(other) { self.world.body_of(other).velocity_at(point) } else { Vec2::ZERO }
    }

    /// The speed of a conveyor's belt.
    pub fn surface_speed(&self, other: &Collider) -> i64 {
        self.world.shape(other.key.shape()).map_or(0, |shape| self.units.length(shape.surface_speed))
    }

    /// How far the next step moves a point of an obstacle, and how it turns the obstacle.
    pub fn travel(&self, other: &Collider, point: Local) -> (Local, Unit) {
        if !self.is_moving(other) {
            return (Local::ZERO, Unit::X);
        }
        let body = self.world.body_of(other);
        let turn = Turn::from_radians(body.angular_velocity() / self.world.tick_rate() as i32).rotation();
        let arm = self.between(other.origin, self.origin) + point;
        (self.per_tick(body.motion.velocity.linear()) + arm.rotated(turn) - arm, turn)
    }

    /// The distance that a velocity covers in a tick.
    pub fn per_tick(&self, velocity: Local) -> Local {
        let rate = i64::from(self.world.tick_rate());
        Local::new(round_div(velocity.x, rate), round_div(velocity.y, rate))
    }

    /// The velocity, in the world's units, that covers a distance in a tick.
    pub fn per_second(&self, shift: Local) -> Vec2 {
        let rate = i64::from(self.world.tick_rate());
        self.units.world(Local::new(shift.x * rate, shift.y * rate))
    }
}
