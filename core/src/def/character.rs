//! A character's move, as data.

use crate::limits::MAX_SPEED;
use crate::math::{Fx, Vec2};
use crate::schema::macros::record;

/// The tallest step and the longest snap, in metres.
const MAX_STRIDE: i32 = 100;
/// In radians, a little under 86 degrees. On steeper ground a short step forward would rise without bound.
const MAX_SLOPE: Fx = Fx::from_ratio(3, 2);

record! {
    /// One move of a character, as scenes and replays hold it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MoveDef {
        /// Per second, relative to the ground. Gravity is not added to it.
        velocity: Vec2 = Vec2::ZERO, required, meters(-MAX_SPEED, MAX_SPEED);
        /// Away from the ground. By default against gravity; without gravity no direction is up.
        up: Option<Vec2> = None;
        /// The steepest ground, in radians. Default 50 degrees.
        max_slope: Option<Fx> = None, between(Fx::ZERO, MAX_SLOPE);
        /// The tallest ledge that it walks up. Default 0.3 m.
        step_height: Option<Fx> = None, meters(0, MAX_STRIDE);
        /// The deepest drop that it walks down without leaving the ground. Default 0.3 m.
        snap_distance: Option<Fx> = None, meters(0, MAX_STRIDE);
        /// Ignores one-way platforms.
        drop_through: bool = false;
        /// Above 0 it pushes dynamic bodies, and weighs on those that it stands on.
        mass: Fx = Fx::ZERO, at_least(0);
    }
}

impl MoveDef {
    /// A move with the default settings.
    pub fn new(velocity: impl Into<Vec2>) -> Self {
        <Self as crate::schema::Record>::DEFAULT.velocity(velocity)
    }
}
