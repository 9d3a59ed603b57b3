use crate::limits::{MAX_GRAVITY, MAX_TICK_RATE, MAX_UNITS_PER_METER, MIN_TICK_RATE, MIN_UNITS_PER_METER};
use crate::math::{Fx, Vec2};
use crate::schema::Record;
use crate::schema::macros::definition;

definition! {
    /// A world to make.
    ///
    /// ```
    /// # use isostep::WorldDef;
    /// // Pixels, with y down.
    /// let def = WorldDef::new().gravity((0, 400)).units_per_meter(40);
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct WorldDef {
        /// Seeds the world's random generator.
        seed: u64 = 0;
    }

    /// The settings of a world. See [`World::edit_settings`](crate::World::edit_settings).
    with pub struct WorldSettings {
        /// Steps per second, from 10 to 240. Default 60.
        tick_rate: u32 = 60, range(MIN_TICK_RATE as i32, MAX_TICK_RATE as i32), fixed;
        /// Units per second squared.
        gravity: Vec2 = Vec2::ZERO, meters(-MAX_GRAVITY, MAX_GRAVITY);
        /// Scales every tolerance and limit, such as 40 for a world in pixels. From 1/64 to 1,024. Default 1.
        units_per_meter: Fx = Fx::ONE, between(MIN_UNITS_PER_METER, MAX_UNITS_PER_METER), fixed;
        /// Whether bodies at rest fall asleep. Default true.
        sleep: bool = true;
    }
}

impl WorldDef {
    /// Metres, 60 ticks a second and no gravity.
    pub const fn new() -> Self {
        Self::DEFAULT
    }
}

impl Default for WorldDef {
    fn default() -> Self {
        Self::new()
    }
}
