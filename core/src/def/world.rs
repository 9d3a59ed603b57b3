use crate::math::{Fx, Vec2};

/// The settings of a world.
///
/// ```
/// # use isostep::WorldDef;
/// // Pixels, with y down.
/// let def = WorldDef::new().gravity((0, 400)).units_per_meter(40);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldDef {
    /// Steps per second, from 10 to 240. Default 60.
    pub tick_rate: u32,
    /// Units per second squared. Default zero.
    pub gravity: Vec2,
    /// Scales every tolerance and limit; from 1/64 to 1,024. Default 1.
    pub units_per_meter: Fx,
    /// Whether bodies at rest fall asleep. Default true.
    pub sleep: bool,
    /// Seeds the world's random generator. Default 0.
    pub seed: u64,
}

impl WorldDef {
    /// Metres, 60 ticks a second and no gravity.
    pub const fn new() -> Self {
        Self { tick_rate: 60, gravity: Vec2::ZERO, units_per_meter: Fx::ONE, sleep: true, seed: 0 }
    }

    setters! {
        tick_rate: u32 => tick_rate,
        gravity: impl Into<Vec2> => gravity.into(),
        units_per_meter: impl Into<Fx> => units_per_meter.into(),
        sleep: bool => sleep,
        seed: u64 => seed,
    }
}

impl Default for WorldDef {
    fn default() -> Self {
        Self::new()
    }
}
