//! Converts between the world's units and the solver's.

use crate::error::{Error, check_range};
use crate::limits::{MAX_UNITS_PER_METER, MIN_SIZE_MILLIMETERS, MIN_UNITS_PER_METER};
use crate::math::local::{LENGTH_BITS, Local};
use crate::math::round::round_shift;
use crate::math::{Fx, Vec2};

/// A solver unit is the first power of two of world units that holds a metre, so that conversion is a
/// shift and pixel worlds fit the same formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Units {
    per_meter: Fx,
    /// From 8 to 24.
    spare_bits: u32,
}

impl Units {
    pub fn new(per_meter: Fx) -> Result<Self, Error> {
        check_range("units per meter", per_meter, MIN_UNITS_PER_METER, MAX_UNITS_PER_METER)?;
        let bits = (per_meter.to_bits() as u64).next_power_of_two().trailing_zeros();
        Ok(Self { per_meter, spare_bits: bits - LENGTH_BITS })
    }

    pub fn per_meter(self) -> Fx {
        self.per_meter
    }

    /// A solver unit is `2^exponent` world units.
    #[inline]
    pub fn exponent(self) -> i32 {
        (self.spare_bits + LENGTH_BITS) as i32 - 32
    }

    /// A whole number of metres, in world units.
    #[inline]
    pub fn meters(self, meters: i32) -> Fx {
        Fx::from_bits(self.per_meter.to_bits() * i64::from(meters))
    }

    /// A metre, as a solver length.
    #[inline]
    pub fn meter(self) -> i64 {
        self.length(self.per_meter)
    }

    /// The value is within the world's span.
    #[inline(always)]
    pub fn length(self, length: Fx) -> i64 {
        round_shift(length.to_bits(), self.spare_bits)
    }

    #[inline(always)]
    pub fn local(self, vector: Vec2) -> Local {
        Local::new(self.length(vector.x), self.length(vector.y))
    }

    /// `to - from`. Subtracting before rounding makes a shifted world move identically.
    #[inline(always)]
    pub fn between(self, from: Vec2, to: Vec2) -> Local {
        let separation = |from: Fx, to: Fx| round_shift(to.to_bits() - from.to_bits(), self.spare_bits);
        Local::new(separation(from.x, to.x), separation(from.y, to.y))
    }

    #[inline(always)]
    pub fn world_length(self, length: i64) -> Fx {
        Fx::from_bits(length * (1 << self.spare_bits))
    }

    #[inline(always)]
    pub fn world(self, local: Local) -> Vec2 {
        Vec2::new(self.world_length(local.x), self.world_length(local.y))
    }

    /// The bits that a Q32 world length has below a Q18 solver length.
    #[inline(always)]
    pub fn spare_bits(self) -> u32 {
        self.spare_bits
    }

    /// Refuses a coordinate beyond so many metres, either way.
    pub fn check_within(self, field: &'static str, value: Fx, meters: i32) -> Result<(), Error> {
        check_range(field, value, self.meters(-meters), self.meters(meters))
    }

    /// Refuses a vector with a coordinate beyond so many metres.
    pub fn check_vector(self, field: &'static str, vector: Vec2, meters: i32) -> Result<(), Error> {
        self.check_within(field, vector.x, meters)?;
        self.check_within(field, vector.y, meters)
    }

    /// The least radius, side or length, in world units.
    pub fn min_size(self) -> Fx {
        Fx::from_bits(self.meters(MIN_SIZE_MILLIMETERS).to_bits() / 1000)
    }

    /// Refuses a size that is too small to collide, or above so many metres.
    pub fn check_size(self, field: &'static str, size: Fx, meters: i32) -> Result<(), Error> {
        check_range(field, size, self.min_size(), self.meters(meters))
    }
}
