//! Exponentials, logarithms and powers, by series with 120 fractional bits.
//!
//! `pow` multiplies the error of its logarithm by an exponent of up to 2^31, and then by a result of up to 2^31.
//! With this many bits the last bit of an `Fx` is still right.

use fixed::types::{I8F120 as Wide, I32F96};

use super::Fx;

/// A series ends at the first term below this: 2^-104.
const NEGLIGIBLE: Wide = Wide::from_bits(1 << 16);

impl Fx {
    /// e to this power, within [`Fx::EPSILON`]. It is `MAX` from about 21.49 up, and 0 from about -22.88 down.
    ///
    /// ```
    /// # use isostep::Fx;
    /// // What is left after half a second of decay at a rate of 3 a second.
    /// assert_eq!(format!("{:.6}", (Fx::HALF * -3).exp()), "0.223130");
    /// ```
    pub fn exp(self) -> Self {
        exp(false, times(self, Wide::ONE))
    }

    /// The natural logarithm, within [`Fx::EPSILON`]. That of 0 or a negative number is `MIN`.
    pub fn ln(self) -> Self {
        if self <= Self::ZERO {
            return Self::MIN;
        }
        Self::from_product(ln(self.to_bits().unsigned_abs()).to_bits() >> (Wide::FRAC_NBITS - 64))
    }

    /// This number to a power, within [`Fx::EPSILON`], and exact if an `Fx` can hold the result. It saturates.
    ///
    /// Anything to the power 0 is 1, and 0 to a negative power is `MAX`. A negative number has only whole powers:
    /// any other is 0, as its square root is.
    ///
    /// ```
    /// # use isostep::Fx;
    /// assert_eq!(Fx::from(-10).pow(9), Fx::from(-1_000_000_000));
    /// assert_eq!(Fx::from(16).pow(Fx::from_ratio(-3, 4)), Fx::from_ratio(1, 8));
    /// ```
    pub fn pow(self, exponent: impl Into<Self>) -> Self {
        pow(self, exponent.into())
    }

    /// The value nearest to the square root of `self² + other²`. The squares cannot overflow.
    pub fn hypot(self, other: impl Into<Self>) -> Self {
        super::Vec2::new(self, other.into()).length()
    }
}

fn pow(base: Fx, exponent: Fx) -> Fx {
    if exponent == Fx::ZERO {
        return Fx::ONE;
    } else if base == Fx::ZERO {
        return if exponent < Fx::ZERO { Fx::MAX } else { Fx::ZERO };
    } else if base < Fx::ZERO && exponent != exponent.floor() {
        return Fx::ZERO;
    }
    let is_odd = exponent.to_bits() & Fx::ONE.to_bits() != 0;
    exp(base < Fx::ZERO && is_odd, times(exponent, ln(base.to_bits().unsigned_abs())))
}

/// e^`power`, negated if `negative`.
fn exp(negative: bool, power: Wide) -> Fx {
    // Beyond these the result saturates, or rounds to 0.
    let power = power.clamp(Wide::const_from_int(-24), Wide::const_from_int(22));
    // e^power = 2^doublings × e^rest, where rest is within ln 2 / 2.
    let doublings =
        (power.wrapping_mul(Wide::LOG2_E).to_bits() + Wide::ONE.to_bits() / 2) >> Wide::FRAC_NBITS;
    let rest = power - Wide::LN_2 * doublings;
    let (mut sum, mut term, mut index) = (Wide::ZERO, Wide::ONE, 0);
    while term.abs() >= NEGLIGIBLE {
        sum += term;
        index += 1;
        term = term.wrapping_mul(rest) / index;
    }
    let halves = sum.to_bits().unsigned_abs() >> (i128::from(Wide::FRAC_NBITS) - 33 - doublings);
    Fx::from_sign_and_size(negative, halves.div_ceil(2))
}

/// The logarithm of `bits` / 2^32, which is not 0.
fn ln(bits: u64) -> Wide {
    // The number is 2^doublings × mantissa / one, where that ratio is from 3/4 up to 3/2.
    let mantissa = i128::from(bits << bits.leading_zeros());
    let one_bits = if mantissa < 3 << 62 { 63 } else { 64 };
    let doublings = one_bits - 32 - i128::from(bits.leading_zeros());
    // ln ratio = 2 atanh z, where z = (ratio - 1) / (ratio + 1). It is divided out 60 bits at a time.
    let (above, below) = ((mantissa - (1 << one_bits)) << 60, mantissa + (1 << one_bits));
    let z = Wide::from_bits(((above / below) << 60) + ((above % below) << 60) / below);
    let (z_squared, mut sum, mut power, mut index) = (z.wrapping_mul(z), Wide::ZERO, z, 1);
    while power.abs() >= NEGLIGIBLE {
        sum += power / index;
        index += 2;
        power = power.wrapping_mul(z_squared);
    }
    sum * 2 + Wide::LN_2 * doublings
}

/// Saturates.
fn times(factor: Fx, value: Wide) -> Wide {
    value.saturating_mul_add(I32F96::from_bits(i128::from(factor.to_bits()) << 64), Wide::ZERO)
}
