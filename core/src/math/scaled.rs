//! An integer with an exponent, for mass and inertia: they span more than any fixed format holds.

use core::ops::{Add, Div, Mul};

use super::Fx;
use super::round::{bound, round_div, round_shift, scale};

/// `mantissa * 2^exponent`. The mantissa is zero, or in `2^30..=2^31` without its sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scaled {
    mantissa: i64,
    exponent: i32,
}

impl Scaled {
    pub const ZERO: Self = Self { mantissa: 0, exponent: 0 };

    /// `value * 2^exponent`, for a value below 2^62.
    #[inline]
    pub const fn new(value: i64, exponent: i32) -> Self {
        if value == 0 {
            return Self::ZERO;
        }
        let shift = value.unsigned_abs().leading_zeros() as i32 - 33;
        Self { mantissa: scale(value, shift), exponent: exponent - shift }
    }

    pub fn from_fx(value: Fx) -> Self {
        let bits = value.to_bits();
        if bits.unsigned_abs() < 1 << 62 { Self::new(bits, -32) } else { Self::new(bits / 4, -30) }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    /// Multiplies by `2^exponent`.
    #[inline]
    pub fn shifted(self, exponent: i32) -> Self {
        if self.is_zero() { self } else { Self { exponent: self.exponent + exponent, ..self } }
    }

    /// The value with `bits` fraction bits, held within `limit`, which is at most 2^61.
    #[inline]
    pub fn to_fixed(self, bits: u32, limit: i64) -> i64 {
        let exponent = self.exponent + bits as i32;
        bound(scale(self.mantissa, exponent.clamp(-33, 31)), limit)
    }

    /// Saturates.
    pub fn to_fx(self) -> Fx {
        let exponent = self.exponent + 32;
        Fx::from_bits(match exponent {
            ..=0 => scale(self.mantissa, exponent.max(-33)),
            _ => self.mantissa.saturating_mul(1 << exponent.min(34)),
        })
    }

    /// Both mantissas on the larger of the two exponents, and that exponent.
    #[inline]
    fn aligned(self, other: Self) -> (i64, i64, i32) {
        let exponent = self.exponent.max(other.exponent);
        let align = |value: Self| scale(value.mantissa, (value.exponent - exponent).max(-33));
        (align(self), align(other), exponent)
    }

    /// `self / (self + other)` in Q30, for values that are not negative. Zero has no share.
    #[inline(always)]
    pub fn share(self, other: Self) -> i64 {
        if self.is_zero() || other.is_zero() {
            return i64::from(!self.is_zero()) << 30;
        }
        if self == other {
            return 1 << 29;
        }
        let (own, rest, _) = self.aligned(other);
        round_div(own << 30, own + rest)
    }
}

impl Add for Scaled {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let (a, b, exponent) = self.aligned(other);
        Self::new(a + b, exponent)
    }
}

impl Mul for Scaled {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::new(round_shift(self.mantissa * other.mantissa, 1), self.exponent + other.exponent + 1)
    }
}

impl Div for Scaled {
    type Output = Self;
    /// The divisor is positive.
    fn div(self, other: Self) -> Self {
        Self::new(round_div(self.mantissa << 31, other.mantissa), self.exponent - other.exponent - 31)
    }
}

impl From<i64> for Scaled {
    fn from(value: i64) -> Self {
        Self::new(value, 0)
    }
}
