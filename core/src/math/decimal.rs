//! Exact conversion between [`Fx`] and decimal text.

use alloc::format;
use core::fmt;
use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Fx;

/// Every tie is a multiple of 2⁻³³, which has 33 decimals, so later digits cannot change a result.
const DECISIVE_DECIMALS: i64 = 33;
/// 2³¹ has 10 digits.
const WHOLE_DIGITS: i64 = 10;
/// The most decimals whose scale, times a 32-bit fraction, fits 128 bits.
const MAX_PRECISION: usize = 28;

/// Why text is not an [`Fx`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseFxError {
    /// The text is not a decimal number.
    #[error("not a decimal number")]
    Syntax,
    /// The number is too far from zero.
    #[error("out of range: numbers lie between -2147483648 and 2147483648")]
    OutOfRange,
}

/// An [`Fx`] constant, from a decimal literal. It is the value nearest to the digits, which never pass through a float.
///
/// ```
/// use isostep::{Fx, fx};
///
/// const DRAG: Fx = fx!(0.05);
/// assert_eq!(DRAG, Fx::from_ratio(1, 20));
/// assert_eq!([fx!(-1_000), fx!(25e-2)], [Fx::from(-1000), Fx::ONE / 4]);
/// ```
///
/// A literal that is out of range does not compile.
///
/// ```compile_fail
/// let far = isostep::fx!(3e9);
/// ```
#[macro_export]
macro_rules! fx {
    ($number:literal) => {
        const { $crate::Fx::from_literal(::core::stringify!($number)) }
    };
}

impl Fx {
    /// What [`fx!`] expands to.
    #[doc(hidden)]
    pub const fn from_literal(text: &str) -> Self {
        match parse(text.as_bytes(), true) {
            Ok(number) => number,
            Err(ParseFxError::Syntax) => panic!("fx! takes a decimal number with no suffix, such as 0.5"),
            Err(ParseFxError::OutOfRange) => panic!("an Fx lies between -2147483648 and 2147483648"),
        }
    }
}

impl FromStr for Fx {
    type Err = ParseFxError;

    /// Reads text such as `-1.25` or `3e-2` as the nearest value, however many digits it has.
    fn from_str(text: &str) -> Result<Self, ParseFxError> {
        parse(text.as_bytes(), false)
    }
}

/// A `literal` may have underscores among its digits.
const fn parse(text: &[u8], literal: bool) -> Result<Fx, ParseFxError> {
    let (negative, text) = split_sign(text);
    let (whole_count, mut rest) = skip_digits(text, literal);
    let mut count = whole_count;
    if let [b'.', fraction @ ..] = rest {
        let (decimal_count, after) = skip_digits(fraction, literal);
        (count, rest) = (count + decimal_count, after);
    }
    let (Some(exponent), 1..) = (parse_exponent(rest, literal), count) else {
        return Err(ParseFxError::Syntax);
    };

    let (mut units, mut decimals) = (0u128, 0u128);
    let (mut power, mut mantissa) = (whole_count + exponent, text.split_at(text.len() - rest.len()).0);
    while let [byte, later @ ..] = mantissa {
        mantissa = later;
        if !byte.is_ascii_digit() {
            continue;
        }
        let digit = (*byte - b'0') as u128;
        power -= 1;
        if digit == 0 || power < -DECISIVE_DECIMALS {
            continue;
        } else if power >= WHOLE_DIGITS {
            return Err(ParseFxError::OutOfRange);
        } else if power >= 0 {
            units += digit * 10u128.pow(power as u32);
        } else {
            decimals += digit * 10u128.pow((DECISIVE_DECIMALS + power) as u32);
        }
    }
    let half_bits = decimals / 5u128.pow(DECISIVE_DECIMALS as u32);
    let size = (units << 32) + half_bits.div_ceil(2);
    if size > i64::MAX as u128 + negative as u128 {
        return Err(ParseFxError::OutOfRange);
    }
    Ok(Fx::from_sign_and_size(negative, size))
}

const fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    }
}

/// How many digits the text starts with, and what follows them.
const fn skip_digits(mut text: &[u8], literal: bool) -> (i64, &[u8]) {
    let mut count = 0;
    loop {
        match text {
            [b'0'..=b'9', rest @ ..] => (count, text) = (count + 1, rest),
            [b'_', rest @ ..] if literal => text = rest,
            _ => return (count, text),
        }
    }
}

/// Reads nothing as 0, and otherwise text such as `e-2`. Saturates far beyond the length of any text.
const fn parse_exponent(text: &[u8], literal: bool) -> Option<i64> {
    let (negative, mut digits) = match text {
        [] => return Some(0),
        [b'e' | b'E', rest @ ..] => split_sign(rest),
        _ => return None,
    };
    let (1.., []) = skip_digits(digits, literal) else { return None };
    let mut size: i64 = 0;
    while let [byte, later @ ..] = digits {
        if byte.is_ascii_digit() && size < 1 << 56 {
            size = size * 10 + (*byte - b'0') as i64;
        }
        digits = later;
    }
    Some(if negative { -size } else { size })
}

impl fmt::Display for Fx {
    /// Writes the shortest text that parses back to the same bits, or rounds to a given precision
    /// (of at most 28 decimals).
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.to_bits().unsigned_abs();
        let fraction = u128::from(size as u32);
        let scale_of = |places: usize| 10u128.pow(places as u32);
        let rounded = |scale: u128| (fraction * scale + (1 << 31)) >> 32;
        let recovers = |scale: u128| ((rounded(scale) << 32) + scale / 2) / scale == fraction;
        let places = match f.precision() {
            Some(places) => places.min(MAX_PRECISION),
            // Ten decimals are finer than 2⁻³², so they always suffice.
            None => (0..10).find(|&places| recovers(scale_of(places))).unwrap_or(10),
        };

        let scale = scale_of(places);
        let (whole, decimals) = (u128::from(size >> 32) + rounded(scale) / scale, rounded(scale) % scale);
        let text = if places == 0 { format!("{whole}") } else { format!("{whole}.{decimals:0places$}") };
        f.pad_integral(self.to_bits() >= 0 || whole + decimals == 0, "", &text)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text formats get a decimal string, which no reader will round through a float. Binary formats get
/// the bits.
impl Serialize for Fx {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_i64(self.to_bits())
        }
    }
}

impl<'de> Deserialize<'de> for Fx {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(DecimalVisitor)
        } else {
            i64::deserialize(deserializer).map(Self::from_bits)
        }
    }
}

struct DecimalVisitor;

impl de::Visitor<'_> for DecimalVisitor {
    type Value = Fx;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a decimal number in a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Fx, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Fx, E> {
        i32::try_from(whole).map(Fx::from_int).map_err(|_| E::custom(ParseFxError::OutOfRange))
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Fx, E> {
        self.visit_i64(i64::try_from(whole).unwrap_or(i64::MAX))
    }

    /// Through its shortest decimal, which is the text that was read if that had at most 15 digits. So the number
    /// means what it would in a scene.
    #[allow(clippy::disallowed_types, reason = "the format has made a float of it already")]
    fn visit_f64<E: de::Error>(self, float: f64) -> Result<Fx, E> {
        self.visit_str(&alloc::format!("{float:e}"))
    }
}
