//! The angle of a body. A wrapping integer cannot drift off the unit circle, and the angle between two
//! bodies is a subtraction.

use core::ops::{Add, Sub};

use super::Fx;
use super::local::Unit;
use super::round::round_shift;

/// An angle in 2^-32 of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn(pub i32);

/// Pi in Q30.
pub(crate) const PI_Q30: i64 = 3_373_259_426;
/// 2^64 / (2 pi).
const TURNS_PER_RADIAN: i128 = 2_935_890_503_282_001_226;
/// The last Q32 value that is not above pi.
const PI_FLOOR: i64 = 13_493_037_704;

impl Turn {
    pub fn from_radians(angle: Fx) -> Self {
        let wide = i128::from(angle.to_bits()) * TURNS_PER_RADIAN;
        Self(((wide + (1 << 63) + (wide >> 127)) >> 64) as i32)
    }

    /// In `(-pi, pi]`.
    #[inline]
    pub fn radians(self) -> Fx {
        Fx::from_bits(if self.0 == i32::MIN { PI_FLOOR } else { round_shift(i64::from(self.0) * PI_Q30, 29) })
    }

    /// Cosine and sine, within 2^-29. The sine is exactly odd and the quarter turns are exact.
    #[inline]
    pub fn rotation(self) -> Unit {
        let size = i64::from(self.0).abs();
        let quadrant = (size + (1 << 29)) >> 30;
        let rest = size - (quadrant << 30);
        let near = first_octant((rest.abs() * PI_Q30 + (1 << 29)) >> 30);
        let near = Unit::new(near.x, near.y * rest.signum());
        let turned = match quadrant {
            0 => near,
            1 => near.left(),
            _ => -near,
        };
        if self.0 < 0 { turned.conjugate() } else { turned }
    }
}

/// Taylor series for Q31 radians in `0..=pi/4`.
#[inline(always)]
fn first_octant(angle: i64) -> Unit {
    const ONE: i64 = 1 << 31;
    let times = |a: i64, b: i64| (a * b + (1 << 30)) >> 31;
    let square = times(angle, angle);
    let series = |factorials: [i64; 5]| {
        let tail = factorials
            .iter()
            .fold(0, |sum, factorial| (ONE + factorial / 2) / factorial - times(square, sum));
        ONE - times(square, tail)
    };
    let cosine = series([3_628_800, 40_320, 720, 24, 2]);
    let sine_over_angle = series([39_916_800, 362_880, 5_040, 120, 6]);
    Unit::new((cosine + 1) >> 1, (angle * sine_over_angle + (1 << 31)) >> 32)
}

impl Add for Turn {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Turn {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
