use core::ops::Deref;

use crate::def::WorldSettings;
use crate::error::Error;
use crate::geometry::Units;
use crate::limits::{MAX_COORDINATE, MAX_SPEED, MAX_TICK_RATE};
use crate::math::Vec2;
use crate::schema::Declared;

/// A world's settings, checked, and what follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub given: WorldSettings,
    pub units: Units,
}

/// So that `settings.gravity` reads as it does on a [`WorldDef`](crate::WorldDef).
impl Deref for Settings {
    type Target = WorldSettings;
    #[inline(always)]
    fn deref(&self) -> &WorldSettings {
        &self.given
    }
}

impl Settings {
    pub fn new(given: WorldSettings) -> Result<Self, Error> {
        let units = Units::new(given.units_per_meter)?;
        given.check_ranges(given.units_per_meter)?;
        Ok(Self { given, units })
    }

    /// Keeps a position within the world.
    #[inline]
    pub fn confine(&self, position: Vec2) -> Vec2 {
        let edge = self.units.meters(MAX_COORDINATE);
        Vec2::new(position.x.clamp(-edge, edge), position.y.clamp(-edge, edge))
    }

    /// Substeps per second. Unless the substeps are given, the first multiple of the tick rate that reaches 240.
    pub fn substep_rate(&self) -> i64 {
        i64::from(self.substeps.unwrap_or(MAX_TICK_RATE.div_ceil(self.tick_rate)) * self.tick_rate)
    }

    /// Half a second.
    #[inline]
    pub fn ticks_to_sleep(&self) -> u8 {
        self.tick_rate.div_ceil(2) as u8
    }

    /// The speed cap, as a solver speed.
    #[inline]
    pub fn max_speed(&self) -> i64 {
        self.units.meter() * i64::from(MAX_SPEED)
    }
}
