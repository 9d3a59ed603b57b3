//! The joints' number. Long levers and soft springs need more range than the contact lanes have.

use core::ops::{Add, Mul, Neg, Sub};

use super::local::LENGTH_BITS;
use super::round::{bound, round_shift};

/// Q32. Products and quotients saturate at 2^28, so that a sum of several cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Real(pub i64);

const LIMIT: i64 = 1 << 60;

impl Real {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << 32);
    pub const TAU: Self = Self(super::Fx::TAU.to_bits());

    #[inline(always)]
    pub const fn whole(value: i64) -> Self {
        Self(value * (1 << 32))
    }

    /// From a Q18 length or speed.
    #[inline(always)]
    pub const fn from_length(length: i64) -> Self {
        Self(length * (1 << (32 - LENGTH_BITS)))
    }

    #[inline(always)]
    pub const fn to_length(self) -> i64 {
        round_shift(self.0, 32 - LENGTH_BITS)
    }

    #[inline(always)]
    pub fn within(self, limit: Self) -> Self {
        Self(bound(self.0, limit.0))
    }

    /// The inverse of a number that is at least 2^-28.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self((u64::MAX / self.0 as u64) as i64)
    }

    /// Divides by a positive number, to 30 significant bits.
    #[inline]
    pub fn over(self, divisor: Self) -> Self {
        if self.0 == 0 {
            return self;
        }
        let (size, divisor) = (self.0.unsigned_abs(), divisor.0 as u64);
        let (zeros, divisor_zeros) = (size.leading_zeros(), divisor.leading_zeros());
        let quotient = (size << zeros) / ((divisor << divisor_zeros) >> 32);
        let shifted = match divisor_zeros.checked_sub(zeros) {
            Some(left @ ..28) => quotient << left,
            Some(_) => LIMIT as u64,
            None => quotient >> (zeros - divisor_zeros),
        };
        Self(shifted as i64 * self.0.signum())
    }
}

#[inline(always)]
pub(super) fn wide_product(a: i64, b: i64) -> i128 {
    let product = i128::from(a) * i128::from(b);
    (product + (1 << 31) + (product >> 127)) >> 32
}

#[cold]
fn saturating_product(a: i64, b: i64) -> i64 {
    wide_product(a, b).clamp((-LIMIT).into(), LIMIT.into()) as i64
}

/// As [`wide_product`] for factors below 2^46, without the library call that 128 bits are in wasm.
#[inline(always)]
pub(super) fn split_product(a: i64, b: i64) -> i64 {
    let (low_a, low_b) = (a & 0xffff_ffff, b & 0xffff_ffff);
    let half = ((1 << 31) + ((a ^ b) >> 63)) as u64;
    (a >> 32) * b + low_a * (b >> 32) + ((low_a as u64 * low_b as u64 + half) >> 32) as i64
}

impl Mul for Real {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self(if ((a + (1 << 46)) | (b + (1 << 46))) >> 47 != 0 {
            saturating_product(a, b)
        } else if cfg!(target_pointer_width = "64") {
            wide_product(a, b) as i64
        } else {
            split_product(a, b)
        })
    }
}

impl Add for Real {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Real {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Real {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
