//! Relative geometry. Lengths are Q18 in solver units and directions are Q30, so that their product
//! fits 64 bits for any length below 32,768 units.

use core::ops::{Add, Neg, Sub};

use super::round::{narrow, round_shift};
use super::{Fx, Vec2};

/// Fraction bits of a length or a speed.
pub(crate) const LENGTH_BITS: u32 = 18;
/// Fraction bits of a direction or a fraction.
pub(crate) const UNIT_BITS: u32 = 30;
/// One, in Q30.
pub(crate) const UNIT: i64 = 1 << UNIT_BITS;

/// An offset from some nearby origin: Q18, in solver units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Local {
    pub x: i64,
    pub y: i64,
}

/// A direction, or a rotation as a unit complex number: Q30.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unit {
    pub x: i64,
    pub y: i64,
}

/// A [`Local`] below 8,192 units, or a [`Unit`], as it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Short(pub [i32; 2]);

macro_rules! stored_short {
    ($($long:ident),*) => {$(
        impl From<$long> for Short {
            #[inline(always)]
            fn from($long { x, y }: $long) -> Self {
                Self([narrow(x), narrow(y)])
            }
        }

        impl From<Short> for $long {
            #[inline(always)]
            fn from(Short([x, y]): Short) -> Self {
                Self::new(x.into(), y.into())
            }
        }
    )*};
}

stored_short!(Local, Unit);

impl Local {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    #[inline(always)]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The length along `axis` before rounding: Q48.
    #[inline(always)]
    pub fn along_wide(self, axis: Unit) -> i64 {
        self.x * axis.x + self.y * axis.y
    }

    #[inline(always)]
    pub fn along(self, axis: Unit) -> i64 {
        round_shift(self.along_wide(axis), UNIT_BITS)
    }

    #[inline(always)]
    pub fn rotated(self, by: Unit) -> Self {
        Self::new(self.along(by.conjugate()), self.along(Unit::new(by.y, by.x)))
    }

    /// Scales by a Q30 fraction.
    #[inline(always)]
    pub fn times(self, fraction: i64) -> Self {
        Self::new(round_shift(self.x * fraction, UNIT_BITS), round_shift(self.y * fraction, UNIT_BITS))
    }

    /// The larger of the two coordinates, without sign.
    #[inline(always)]
    pub fn span(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }

    /// Q36. Saturates from 8,192 units on, where only "far" matters.
    #[inline(always)]
    pub fn length_squared(self) -> i64 {
        if self.span() < 1 << 31 { self.x * self.x + self.y * self.y } else { i64::MAX }
    }

    pub fn length(self) -> i64 {
        self.direction().map_or(0, |direction| self.along(direction))
    }

    /// The direction of a vector of any size and format, or `None` for zero. Exact along the axes.
    #[inline]
    pub fn direction(self) -> Option<Unit> {
        if self.x == 0 || self.y == 0 {
            return (self != Self::ZERO).then(|| Unit::new(self.x.signum() * UNIT, self.y.signum() * UNIT));
        }
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        let zeros = (x | y).leading_zeros();
        let (x, y) = ((x << zeros) >> 33, (y << zeros) >> 33);
        let inverse = inverse_root((x * x + y * y) >> 31);
        let part =
            |size: u64, sign: i64| ((size * inverse + (1 << 30)) >> 31).min(1 << 30) as i64 * sign.signum();
        Some(Unit::new(part(x, self.x), part(y, self.y)))
    }
}

/// First guesses of `1 / sqrt(n / 128)` in Q14, for `n` in `32..256`.
const INVERSE_ROOTS: [u16; 256] = {
    let mut table = [0; 256];
    let mut n = 32;
    while n < 256 {
        table[n] = ((1u64 << 36) / (2 * n as u64 + 1)).isqrt() as u16;
        n += 1;
    }
    table
};

/// `1 / sqrt(square)` in Q30, for a Q31 square in `[1/4, 2)`. Three Newton steps need no division.
#[inline(always)]
fn inverse_root(square: u64) -> u64 {
    let mut root = u64::from(INVERSE_ROOTS[(square >> 24) as usize & 255]) << 16;
    for _ in 0..3 {
        let near_one = (((square * root) >> 30) * root) >> 30;
        root = (root * ((3 << 31) - near_one)) >> 32;
    }
    root
}

impl Unit {
    pub const X: Self = Self::new(UNIT, 0);
    pub const Y: Self = Self::new(0, UNIT);

    #[inline(always)]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The direction of a public vector, or `None` for zero.
    pub fn toward(vector: Vec2) -> Option<Self> {
        Local::new(vector.x.to_bits(), vector.y.to_bits()).direction()
    }

    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(Fx::from_bits(self.x * 4), Fx::from_bits(self.y * 4))
    }

    /// Turns a public vector of any length.
    pub fn turn(self, vector: Vec2) -> Vec2 {
        let axis = self.conjugate().to_vec2();
        Vec2::new(axis.dot(vector), axis.cross(vector))
    }

    /// A quarter turn clockwise.
    #[inline(always)]
    pub const fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// A quarter turn counter-clockwise.
    #[inline(always)]
    pub const fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The opposite rotation.
    #[inline(always)]
    pub const fn conjugate(self) -> Self {
        Self::new(self.x, -self.y)
    }

    /// The cosine of the angle between the two: Q30.
    #[inline(always)]
    pub fn dot(self, other: Self) -> i64 {
        Local::new(self.x, self.y).along(other)
    }

    #[inline(always)]
    pub fn rotated(self, by: Self) -> Self {
        let Local { x, y } = Local::new(self.x, self.y).rotated(by);
        Self::new(x, y)
    }

    #[inline(always)]
    pub fn times(self, length: i64) -> Local {
        Local::new(self.x, self.y).times(length)
    }
}

impl Add for Local {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Local {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Local {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Neg for Unit {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
