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

impl FromStr for Fx {
    type Err = ParseFxError;

    /// Reads text such as `-1.25` or `3e-2` as the nearest value, however many digits it has.
    fn from_str(text: &str) -> Result<Self, ParseFxError> {
        let (negative, text) = split_sign(text);
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0 || !digits.clone().all(|byte| byte.is_ascii_digit()) {
            return Err(ParseFxError::Syntax);
        }

        let (mut units, mut decimals) = (0u128, 0u128);
        let mut power = whole.len() as i64 + parse_exponent(exponent)?;
        for digit in digits.map(|byte| u128::from(byte - b'0')) {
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
        let size = ((units << 32) + half_bits.div_ceil(2)) as i128;
        let bits = i64::try_from(if negative { -size } else { size });
        bits.map(Self::from_bits).map_err(|_| ParseFxError::OutOfRange)
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Saturates far beyond the length of any text.
fn parse_exponent(text: &str) -> Result<i64, ParseFxError> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseFxError::Syntax);
    }
    let size = digits.bytes().fold(0, |size: i64, byte| (size * 10 + i64::from(byte - b'0')).min(1 << 56));
    Ok(if negative { -size } else { size })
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
        // Digit by digit, since formatting a `u128` would add a kilobyte to the wasm module.
        let mut text = format!("{}{}", whole as u64, if places == 0 { "" } else { "." });
        for place in (0..places).rev() {
            text.push(char::from(b'0' + (decimals / scale_of(place) % 10) as u8));
        }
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
