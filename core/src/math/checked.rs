//! Arithmetic that returns `None` where the plain form would saturate or has no answer.

use super::fx::{product_bits, quotient_bits};
use super::{Fx, Vec2};

fn in_range(bits: i128) -> Option<Fx> {
    i64::try_from(bits).ok().map(Fx::from_bits)
}

impl Fx {
    /// The sum, or `None` if it is out of range.
    pub fn checked_add(self, other: impl Into<Self>) -> Option<Self> {
        self.to_bits().checked_add(other.into().to_bits()).map(Self::from_bits)
    }

    /// The difference, or `None` if it is out of range.
    pub fn checked_sub(self, other: impl Into<Self>) -> Option<Self> {
        self.to_bits().checked_sub(other.into().to_bits()).map(Self::from_bits)
    }

    /// The product, or `None` if it is out of range.
    ///
    /// ```
    /// # use isostep::{Fx, fx};
    /// assert_eq!(fx!(1.5).checked_mul(4), Some(fx!(6)));
    /// assert_eq!(fx!(50_000).checked_mul(50_000), None);
    /// ```
    pub fn checked_mul(self, other: impl Into<Self>) -> Option<Self> {
        in_range(product_bits(self.product(other.into())))
    }

    /// The quotient, or `None` if it is out of range or the divisor is 0.
    pub fn checked_div(self, divisor: impl Into<Self>) -> Option<Self> {
        let divisor = divisor.into().to_bits();
        if divisor == 0 { None } else { in_range(quotient_bits(self.to_bits(), divisor)) }
    }

    /// The remainder, or `None` if the divisor is 0.
    pub fn checked_rem(self, divisor: impl Into<Self>) -> Option<Self> {
        let divisor = divisor.into();
        (divisor != 0).then(|| self % divisor)
    }

    /// The negative, or `None` for [`Fx::MIN`].
    pub fn checked_neg(self) -> Option<Self> {
        self.to_bits().checked_neg().map(Self::from_bits)
    }

    /// The square root, or `None` for a negative number.
    pub fn checked_sqrt(self) -> Option<Self> {
        (self >= 0).then(|| self.sqrt())
    }
}

impl Vec2 {
    /// The sum, or `None` if a coordinate is out of range.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self::new(self.x.checked_add(other.x)?, self.y.checked_add(other.y)?))
    }

    /// The difference, or `None` if a coordinate is out of range.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        Some(Self::new(self.x.checked_sub(other.x)?, self.y.checked_sub(other.y)?))
    }

    /// The vector times a number, or `None` if a coordinate is out of range.
    pub fn checked_mul(self, factor: impl Into<Fx>) -> Option<Self> {
        let factor = factor.into();
        Some(Self::new(self.x.checked_mul(factor)?, self.y.checked_mul(factor)?))
    }

    /// The vector over a number, or `None` if a coordinate is out of range or the divisor is 0.
    pub fn checked_div(self, divisor: impl Into<Fx>) -> Option<Self> {
        let divisor = divisor.into();
        Some(Self::new(self.x.checked_div(divisor)?, self.y.checked_div(divisor)?))
    }

    /// The dot product, or `None` if it is out of range.
    pub fn checked_dot(self, other: Self) -> Option<Fx> {
        in_range(product_bits(self.x.product(other.x).checked_add(self.y.product(other.y))?))
    }

    /// The cross product, or `None` if it is out of range.
    pub fn checked_cross(self, other: Self) -> Option<Fx> {
        in_range(product_bits(self.x.product(other.y).checked_sub(self.y.product(other.x))?))
    }

    /// The square of the length, or `None` from a length of 46,341 up.
    pub fn checked_length_squared(self) -> Option<Fx> {
        self.checked_dot(self)
    }

    /// The square of the distance to another point, or `None` from a distance of 46,341 up.
    pub fn checked_distance_squared(self, other: Self) -> Option<Fx> {
        other.checked_sub(self)?.checked_length_squared()
    }
}
