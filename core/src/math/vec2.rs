//! The public vector.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::Fx;
use super::fx::nearest_root;

/// A point or a direction. Its arithmetic rounds and saturates as that of [`Fx`] does.
///
/// ```
/// use isostep::{Fx, Vec2};
///
/// let v = Vec2::from((3, 4));
/// assert_eq!(v.length(), Fx::from(5));
/// assert_eq!(v.normalize().to_string(), "[0.6, 0.8]");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vec2 {
    /// The first coordinate.
    pub x: Fx,
    /// The second coordinate.
    pub y: Fx,
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = Self::new(Fx::ZERO, Fx::ZERO);
    /// (1, 0).
    pub const X: Self = Self::new(Fx::ONE, Fx::ZERO);
    /// (0, 1).
    pub const Y: Self = Self::new(Fx::ZERO, Fx::ONE);

    /// The vector (x, y).
    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// The dot product, rounded once. It can saturate once the two lengths multiply to 2³¹, and then keeps its sign:
    /// see [`checked_dot`](Self::checked_dot).
    #[inline]
    pub const fn dot(self, other: Self) -> Fx {
        Fx::from_product(self.x.product(other.x).saturating_add(self.y.product(other.y)))
    }

    /// The cross product, rounded once: positive if `other` is counter-clockwise of `self`, with y up. It
    /// saturates as [`dot`](Self::dot) does.
    #[inline]
    pub const fn cross(self, other: Self) -> Fx {
        Fx::from_product(self.x.product(other.y).saturating_sub(self.y.product(other.x)))
    }

    /// The vector a quarter turn counter-clockwise, with y up.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The value nearest to the length. The squares are held in full, so they cannot overflow.
    pub const fn length(self) -> Fx {
        let squared = self.x.product(self.x) as u128 + self.y.product(self.y) as u128;
        Fx::from_sign_and_size(false, nearest_root(squared))
    }

    /// The distance to another point.
    pub fn distance(self, other: Self) -> Fx {
        (other - self).length()
    }

    /// The vector of length 1 in the same direction, however short or long this one is. Zero stays zero.
    pub fn normalize(self) -> Self {
        let long = self.stretched();
        let length = long.length();
        Self::new(long.x / length, long.y / length)
    }

    /// The same direction with the larger part at 62 bits, so that the length has full precision and still fits.
    pub(super) fn stretched(self) -> Self {
        let (x, y) = (self.x.to_bits(), self.y.to_bits());
        let spare = (x.unsigned_abs() | y.unsigned_abs()).leading_zeros();
        let stretch = |bits: i64| Fx::from_bits(((i128::from(bits) << spare) / 4) as i64);
        Self::new(stretch(x), stretch(y))
    }

    /// The angle from the x axis, in (-π, π]. That of zero is 0.
    pub fn angle(self) -> Fx {
        self.y.atan2(self.x)
    }

    /// The point a fraction `t` of the way to `other`.
    pub const fn lerp(self, other: Self, t: Fx) -> Self {
        Self::new(self.x.lerp(other.x, t), self.y.lerp(other.y, t))
    }

    /// The lesser of each coordinate.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of each coordinate.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl<X: Into<Fx>, Y: Into<Fx>> From<(X, Y)> for Vec2 {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl<X: Into<Fx>> From<[X; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [X; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl fmt::Display for Vec2 {
    /// Writes `[x, y]`, passing any precision on to both.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        fmt::Display::fmt(&self.x, f)?;
        f.write_str(", ")?;
        fmt::Display::fmt(&self.y, f)?;
        f.write_str("]")
    }
}

impl fmt::Debug for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// Implements an operator between vectors, and its assigning form.
macro_rules! by_vector {
    ($Op:ident $op:ident $Assign:ident $assign:ident) => {
        impl $Op for Vec2 {
            type Output = Self;
            #[inline]
            fn $op(self, other: Self) -> Self {
                Self::new(self.x.$op(other.x), self.y.$op(other.y))
            }
        }

        impl $Assign for Vec2 {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

/// Implements an operator with a scalar on the right, and its assigning form.
macro_rules! by_scalar {
    ($Op:ident $op:ident $Assign:ident $assign:ident) => {
        impl<T: Into<Fx>> $Op<T> for Vec2 {
            type Output = Self;
            #[inline]
            fn $op(self, scalar: T) -> Self {
                let scalar: Fx = scalar.into();
                Self::new(self.x.$op(scalar), self.y.$op(scalar))
            }
        }

        impl<T: Into<Fx>> $Assign<T> for Vec2 {
            #[inline]
            fn $assign(&mut self, scalar: T) {
                *self = self.$op(scalar);
            }
        }
    };
}

by_vector!(Add add AddAssign add_assign);
by_vector!(Sub sub SubAssign sub_assign);
by_scalar!(Mul mul MulAssign mul_assign);
by_scalar!(Div div DivAssign div_assign);

impl Mul<Vec2> for Fx {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Mul<Vec2> for i32 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Vec2 {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}
