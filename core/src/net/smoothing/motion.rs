//! What is drawn of a body, and how to blend it.

use crate::{Body, Fx, Vec2};

/// Where a remote body was at one tick, and how it was moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// In the world's units.
    pub position: Vec2,
    /// In radians.
    pub angle: Fx,
    /// In units a second. It is used to extrapolate.
    pub velocity: Vec2,
    /// In radians a second. It also settles which way round the body turned.
    pub angular_velocity: Fx,
    /// How many times the body has been teleported. Where it changes, the body jumps and does not glide. A
    /// count, unlike a flag, survives the loss of the packet in which it changed.
    pub teleports: u32,
}

impl From<Body<'_>> for Motion {
    fn from(body: Body<'_>) -> Self {
        // A body's own velocity is that of its centre of mass, but it is the origin that is extrapolated.
        let velocity = body.velocity_at(body.position()) + (body.real_velocity() - body.velocity());
        Self::at(body.position(), body.angle()).moving(velocity, body.angular_velocity())
    }
}

impl Motion {
    /// A body at rest.
    pub fn at(position: impl Into<Vec2>, angle: impl Into<Fx>) -> Self {
        Self { position: position.into(), angle: angle.into(), ..Self::default() }
    }

    /// Sets both velocities.
    #[must_use]
    pub fn moving(self, velocity: impl Into<Vec2>, angular_velocity: impl Into<Fx>) -> Self {
        Self { velocity: velocity.into(), angular_velocity: angular_velocity.into(), ..self }
    }

    /// Sets the count of teleports.
    #[must_use]
    pub fn teleports(self, teleports: u32) -> Self {
        Self { teleports, ..self }
    }

    /// The motion `fraction` of the way to `next`, which is `seconds` later.
    pub(in crate::net) fn blend(&self, next: &Self, fraction: Fx, seconds: Fx) -> Self {
        let turn =
            turn(self.angle, next.angle, (self.angular_velocity + next.angular_velocity) * seconds / 2);
        Self {
            position: self.position.lerp(next.position, fraction),
            angle: (self.angle + turn * fraction).wrap_angle(),
            velocity: self.velocity.lerp(next.velocity, fraction),
            angular_velocity: self.angular_velocity.lerp(next.angular_velocity, fraction),
            teleports: self.teleports,
        }
    }

    pub(in crate::net) fn extrapolate(&self, seconds: Fx) -> Self {
        Self {
            position: self.position + self.velocity * seconds,
            angle: (self.angle + self.angular_velocity * seconds).wrap_angle(),
            ..*self
        }
    }
}

/// The turn from one angle to another. Of all that end there, it is the nearest to `expected`, which the body's spin
/// gives. Without spin that is the shortest.
pub(super) fn turn(from: Fx, to: Fx, expected: Fx) -> Fx {
    expected + (to - from - expected).wrap_angle()
}
