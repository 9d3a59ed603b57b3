use crate::error::{Error, check_range};
use crate::geometry::Units;
use crate::limits::{MAX_COORDINATE, MAX_GRAVITY, MAX_SPEED, MAX_TICK_RATE, MIN_TICK_RATE};
use crate::math::{Fx, Vec2};

/// A world's settings, checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub tick_rate: u32,
    pub gravity: Vec2,
    pub units: Units,
    pub sleep: bool,
}

impl Settings {
    pub fn new(tick_rate: u32, gravity: Vec2, units_per_meter: Fx, sleep: bool) -> Result<Self, Error> {
        let whole = |count: u32| Fx::from_int(i32::try_from(count).unwrap_or(i32::MAX));
        check_range("tick rate", whole(tick_rate), whole(MIN_TICK_RATE), whole(MAX_TICK_RATE))?;
        let units = Units::new(units_per_meter)?;
        units.check_vector("gravity", gravity, MAX_GRAVITY)?;
        Ok(Self { tick_rate, gravity, units, sleep })
    }

    /// Keeps a position within the world.
    #[inline]
    pub fn confine(&self, position: Vec2) -> Vec2 {
        let edge = self.units.meters(MAX_COORDINATE);
        Vec2::new(position.x.clamp(-edge, edge), position.y.clamp(-edge, edge))
    }

    /// Substeps per second: the first multiple of the tick rate that reaches 240.
    pub fn substep_rate(&self) -> i64 {
        i64::from(MAX_TICK_RATE.next_multiple_of(self.tick_rate))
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
