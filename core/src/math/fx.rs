//! The public scalar.

use fixed::types::I32F32;

const FRACTION_MASK: i64 = (1 << 32) - 1;

/// A signed fixed-point number with 32 integer and 32 fractional bits.
///
/// Every operation gives the same bits on every platform, in debug and release, and none panics.
/// Results round to the nearest value, halves away from zero, and saturate at [`Fx::MIN`] and
/// [`Fx::MAX`]. Dividing by zero gives `MAX` or `MIN` by the sign of the dividend, and 0 / 0 is 0.
/// The `checked_` methods return `None` in those cases.
///
/// An `i32` may stand on either side of an operator or a comparison. [`fx!`](crate::fx) writes any other constant.
///
/// ```
/// use isostep::{Fx, fx};
///
/// let tenth: Fx = "0.1".parse()?;
/// assert_eq!([tenth, Fx::from_ratio(1, 10)], [fx!(0.1); 2]);
/// assert_eq!((3 / Fx::TWO).to_string(), "1.5");
/// assert!(fx!(7.5) % 2 > 1);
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
        Self::saturate(quotient_bits(numerator, denominator))
    }

    /// The nearest integer, halves away from zero, saturating.
    pub const fn round_to_int(self) -> i32 {
        self.round().floor_to_int()
    }

    /// The greatest integer that is not above this number: the cell of a grid that it lies in.
    pub const fn floor_to_int(self) -> i32 {
        (self.to_bits() >> 32) as i32
    }

    /// The least integer that is not below this number, saturating.
    pub const fn ceil_to_int(self) -> i32 {
        self.ceil().floor_to_int()
    }

    /// The integer next toward zero, as `as i32` gives for a float.
    pub const fn trunc_to_int(self) -> i32 {
        self.trunc().floor_to_int()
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

    /// The whole number next toward zero.
    pub const fn trunc(self) -> Self {
        Self(self.0.round_to_zero())
    }

    /// What [`trunc`](Self::trunc) drops. It has this number's sign, as for a float.
    pub const fn fract(self) -> Self {
        Self::from_bits(self.to_bits() % Self::ONE.to_bits())
    }

    /// The remainder that is not negative, for wrapping around a map or a period. It is 0 for a divisor of 0.
    pub fn rem_euclid(self, divisor: impl Into<Self>) -> Self {
        Self::from_bits(self.to_bits().checked_rem_euclid(divisor.into().to_bits()).unwrap_or(0))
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
        Self::saturate(product_bits(product))
    }

    /// `size` is in bits, and below 2¹²⁷.
    #[inline]
    pub(super) const fn from_sign_and_size(negative: bool, size: u128) -> Self {
        Self::saturate(signed(negative, size))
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

#[inline]
const fn signed(negative: bool, size: u128) -> i128 {
    if negative { -(size as i128) } else { size as i128 }
}

/// Rounds 64 fractional bits to 32. The result may be out of range.
#[inline]
pub(super) const fn product_bits(product: i128) -> i128 {
    signed(product < 0, (product.unsigned_abs() + (1 << 31)) >> 32)
}

/// The rounded quotient with 32 fractional bits, which may be out of range. The denominator is not 0.
#[inline]
pub(super) const fn quotient_bits(numerator: i64, denominator: i64) -> i128 {
    let divisor = denominator.unsigned_abs() as u128;
    let size = (((numerator.unsigned_abs() as u128) << 32) + divisor / 2) / divisor;
    signed((numerator < 0) != (denominator < 0), size)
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
