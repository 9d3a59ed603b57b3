use crate::limits::{
    MAX_GRAVITY, MAX_REWIND_TICKS, MAX_SPRING_HERTZ, MAX_SUBSTEPS, MAX_TICK_RATE, MAX_UNITS_PER_METER,
    MIN_TICK_RATE, MIN_UNITS_PER_METER,
};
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
        /// Substeps in a tick, from 1 to 64. More cost more, and hold heavy loads and long chains better. Default:
        /// the fewest that make 240 a second.
        substeps: Option<u32> = None, since(2), range(1, MAX_SUBSTEPS as i32);
        /// The stiffness of contacts. It counts as at most an eighth of the substeps in a second. Default 30.
        contact_hertz: Fx = Fx::from_int(30), since(2), range(1, MAX_SPRING_HERTZ);
        /// Slower hits do not bounce. In units per second, and may be 0. Default 1 m/s.
        bounce_threshold: Option<Fx> = None, since(2), at_least(0);
        /// For how many ticks the moving bodies' poses are kept, for lag compensation. Up to 240. Default: none, or half
        /// a second in a match with a view.
        ///
        /// See [`World::rewind`](crate::World::rewind).
        rewind_ticks: Option<u32> = None, since(3), range(0, MAX_REWIND_TICKS as i32);
        /// Draws random numbers through SHA-256, so that those which a player sees tell nothing of the others. A draw then
        /// costs about as much as a small query. A match with a view always does.
        secret_random: bool = false, since(3);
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
