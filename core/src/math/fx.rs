//! The public scalar.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use fixed::types::I32F32;

const FRACTION_MASK: i64 = (1 << 32) - 1;

/// A signed fixed-point number with 32 integer and 32 fractional bits.
///
/// Every operation gives the same bits on every platform, in debug and release, and none panics.
/// Results round to the nearest value, halves away from zero, and saturate at [`Fx::MIN`] and
/// [`Fx::MAX`]. Dividing by zero gives `MAX` or `MIN` by the sign of the dividend, and 0 / 0 is 0.
///
/// ```
/// use isostep::Fx;
///
/// let tenth: Fx = "0.1".parse()?;
/// assert_eq!(tenth, Fx::from_ratio(1, 10));
/// assert_eq!((Fx::from(3) / 2).to_string(), "1.5");
/// assert_eq!(Fx::MAX + Fx::ONE, Fx::MAX);
/// # Ok::<(), isostep::ParseFxError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fx(I32F32);

impl Fx {
    /// 0.
    pub const ZERO: Self = Self::from_bits(0);
    /// 0.5.
    pub const HALF: Self = Self::from_bits(1 << 31);
    /// 1.
    pub const ONE: Self = Self::from_int(1);
    /// 2.
    pub const TWO: Self = Self::from_int(2);
    /// The step between neighbouring values, 2⁻³².
    pub const EPSILON: Self = Self::from_bits(1);
    /// The lowest value, -2³¹.
    pub const MIN: Self = Self::from_bits(i64::MIN);
    /// The highest value, just under 2³¹.
    pub const MAX: Self = Self::from_bits(i64::MAX);
    /// The value nearest to π/2.
    pub const FRAC_PI_2: Self = Self::from_bits(6_746_518_852);
    /// The value nearest to π.
    pub const PI: Self = Self::from_bits(13_493_037_705);
    /// The value nearest to 2π.
    pub const TAU: Self = Self::from_bits(26_986_075_409);

    /// The number `bits` / 2³².
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(I32F32::from_bits(bits))
    }

    /// The number times 2³².
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// A whole number, exactly.
    #[inline]
    pub const fn from_int(value: i32) -> Self {
        Self::from_bits((value as i64) << 32)
    }

    /// The value nearest to `numerator / denominator`, by the rules of division.
    pub const fn from_ratio(numerator: i64, denominator: i64) -> Self {
        if denominator == 0 {
            return Self::saturate((numerator.signum() as i128) << 64);
        }
        let divisor = denominator.unsigned_abs() as u128;
        let size = (((numerator.unsigned_abs() as u128) << 32) + divisor / 2) / divisor;
        Self::from_sign_and_size((numerator < 0) != (denominator < 0), size)
    }

    /// The nearest whole number, halves away from zero, saturating.
    pub const fn to_int(self) -> i32 {
        (self.round().to_bits() >> 32) as i32
    }

    /// The absolute value. That of `MIN` is `MAX`.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1.
    pub const fn signum(self) -> Self {
        Self::from_bits(self.to_bits().signum() << 32)
    }

    /// The greatest whole number that is not above this one.
    pub const fn floor(self) -> Self {
        Self::from_bits(self.to_bits() & !FRACTION_MASK)
    }

    /// The least whole number that is not below this one, or `MAX` where there is none.
    pub const fn ceil(self) -> Self {
        Self(self.0.saturating_ceil())
    }

    /// The nearest whole number, halves away from zero, or `MAX` where that is out of range.
    pub const fn round(self) -> Self {
        Self(self.0.saturating_round())
    }

    /// The value nearest to the square root. That of a negative number is 0.
    pub const fn sqrt(self) -> Self {
        if self.to_bits() <= 0 {
            return Self::ZERO;
        }
        Self::from_bits(nearest_root((self.to_bits() as u128) << 32) as i64)
    }

    /// The point a fraction `t` of the way to `other`: exactly `self` at 0 and `other` at 1.
    pub const fn lerp(self, other: Self, t: Self) -> Self {
        let start = self.to_bits() as i128;
        let travel = (other.to_bits() as i128 - start).saturating_mul(t.to_bits() as i128);
        Self::from_product(travel.saturating_add(start << 32))
    }

    /// The exact product, with 64 fractional bits.
    #[inline]
    pub(super) const fn product(self, other: Self) -> i128 {
        self.to_bits() as i128 * other.to_bits() as i128
    }

    /// Rounds a number with 64 fractional bits.
    #[inline]
    pub(super) const fn from_product(product: i128) -> Self {
        Self::from_sign_and_size(product < 0, (product.unsigned_abs() + (1 << 31)) >> 32)
    }

    /// `size` is in bits, and below 2¹²⁷.
    #[inline]
    pub(super) const fn from_sign_and_size(negative: bool, size: u128) -> Self {
        Self::saturate(if negative { -(size as i128) } else { size as i128 })
    }

    #[inline]
    const fn saturate(bits: i128) -> Self {
        if bits > i64::MAX as i128 {
            Self::MAX
        } else if bits < i64::MIN as i128 {
            Self::MIN
        } else {
            Self::from_bits(bits as i64)
        }
    }
}

#[allow(clippy::disallowed_types, reason = "floats convert here, at the API's edge")]
impl Fx {
    /// The nearest `f64`, for drawing and reports. Exact below 2²¹.
    #[allow(clippy::float_arithmetic, reason = "scaling by a power of two is exact")]
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.to_bits() as f64 / (1u64 << 32) as f64
    }

    /// The nearest `f32`, for drawing.
    pub fn to_f32(self) -> f32 {
        self.0.to_num()
    }

    /// The nearest value, or `None` for NaN, an infinity or a number out of range.
    ///
    /// The conversion is the same everywhere. The float that you pass may not be, if it came from
    /// `sin`, `pow` or the like.
    #[allow(clippy::float_arithmetic, reason = "scaling by a power of two is exact")]
    pub fn from_f64(value: f64) -> Option<Self> {
        const HALF_BITS_IN_ONE: f64 = (1u64 << 33) as f64;
        (-2_147_483_648.0..2_147_483_648.0).contains(&value).then(|| {
            let half_bits = (value.abs() * HALF_BITS_IN_ONE) as u64;
            Self::from_sign_and_size(value < 0.0, half_bits.div_ceil(2).into())
        })
    }
}

/// The whole number nearest to the square root.
pub(super) const fn nearest_root(square: u128) -> u128 {
    let root = square.isqrt();
    if square - root * root > root { root + 1 } else { root }
}

impl From<i32> for Fx {
    #[inline]
    fn from(value: i32) -> Self {
        Self::from_int(value)
    }
}

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Implements an operator and its assigning form, for `Fx` and `i32` on the right.
macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident |$a:ident, $b:ident| $result:expr) => {
        impl<T: Into<Fx>> $Op<T> for Fx {
            type Output = Self;
            #[inline]
            fn $op(self, other: T) -> Self {
                let ($a, $b): (Fx, Fx) = (self, other.into());
                $result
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

operator!(Add add AddAssign add_assign |a, b| Fx(a.0.saturating_add(b.0)));
operator!(Sub sub SubAssign sub_assign |a, b| Fx(a.0.saturating_sub(b.0)));
operator!(Mul mul MulAssign mul_assign |a, b| Fx::from_product(a.product(b)));
operator!(Div div DivAssign div_assign |a, b| Fx::from_ratio(a.to_bits(), b.to_bits()));

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
