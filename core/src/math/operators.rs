//! The operators of [`Fx`], with integers on either side.

use core::cmp::Ordering;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign};

use super::Fx;

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::from_bits(self.to_bits().saturating_neg())
    }
}

/// Implements an operator and its assigning form. `$a` and `$b` are both `Fx`.
macro_rules! operator {
    ($(#[$doc:meta])* $Op:ident $op:ident $Assign:ident $assign:ident |$a:ident, $b:ident| $result:expr) => {
        $(#[$doc])*
        impl<T: Into<Fx>> $Op<T> for Fx {
            type Output = Self;
            #[inline]
            fn $op(self, other: T) -> Self {
                let ($a, $b): (Fx, Fx) = (self, other.into());
                $result
            }
        }

        impl $Op<Fx> for i32 {
            type Output = Fx;
            #[inline]
            fn $op(self, other: Fx) -> Fx {
                Fx::from(self).$op(other)
            }
        }

        impl<T: Into<Fx>> $Assign<T> for Fx {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(Add add AddAssign add_assign |a, b| Fx::from_bits(a.to_bits().saturating_add(b.to_bits())));
operator!(Sub sub SubAssign sub_assign |a, b| Fx::from_bits(a.to_bits().saturating_sub(b.to_bits())));
operator!(Mul mul MulAssign mul_assign |a, b| Fx::from_product(a.product(b)));
operator!(Div div DivAssign div_assign |a, b| Fx::from_ratio(a.to_bits(), b.to_bits()));
operator!(
    /// The exact remainder, with the sign of the dividend, as for Rust's own numbers. It is 0 for a divisor of 0.
    /// See also [`Fx::rem_euclid`].
    Rem rem RemAssign rem_assign |a, b| Fx::from_bits(a.to_bits().checked_rem(b.to_bits()).unwrap_or(0))
);

impl PartialEq<i32> for Fx {
    #[inline]
    fn eq(&self, other: &i32) -> bool {
        *self == Self::from(*other)
    }
}

impl PartialEq<Fx> for i32 {
    #[inline]
    fn eq(&self, other: &Fx) -> bool {
        Fx::from(*self) == *other
    }
}

impl PartialOrd<i32> for Fx {
    #[inline]
    fn partial_cmp(&self, other: &i32) -> Option<Ordering> {
        Some(self.cmp(&Self::from(*other)))
    }
}

impl PartialOrd<Fx> for i32 {
    #[inline]
    fn partial_cmp(&self, other: &Fx) -> Option<Ordering> {
        Some(Fx::from(*self).cmp(other))
    }
}

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Fx {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}
