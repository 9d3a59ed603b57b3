//! The angle of a body. A wrapping integer cannot drift off the unit circle, and the angle between two
//! bodies is a subtraction.

use core::ops::{Add, Sub};

use super::Fx;
use super::local::{Short, Unit};
use super::round::round_shift;

/// An angle in 2^-32 of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn(pub i32);

/// Pi in Q30.
pub(crate) const PI_Q30: i64 = 3_373_259_426;
/// 2^64 / (2 pi).
const TURNS_PER_RADIAN: i128 = 2_935_890_503_282_001_226;
/// The last Q32 value that is not above pi.
const PI_FLOOR: i64 = 13_493_037_704;

impl Turn {
    pub fn from_radians(angle: Fx) -> Self {
        let wide = i128::from(angle.to_bits()) * TURNS_PER_RADIAN;
        Self(((wide + (1 << 63) + (wide >> 127)) >> 64) as i32)
    }

    /// In `(-pi, pi]`.
    #[inline]
    pub fn radians(self) -> Fx {
        Fx::from_bits(if self.0 == i32::MIN { PI_FLOOR } else { round_shift(i64::from(self.0) * PI_Q30, 29) })
    }

    /// Cosine and sine, within 2^-29. The sine is exactly odd and the quarter turns are exact.
    #[inline]
    pub fn rotation(self) -> Unit {
        // The nearest entry of the table, turned by the little that is left: Q37 radians, below 1/160.
        let size = i64::from(self.0).abs();
        let entry = (size + (1 << (ENTRY_BITS - 1))) >> ENTRY_BITS;
        let rest = ((size - (entry << ENTRY_BITS)) * PI_Q30) >> 24;
        let half_square = (rest * rest) >> 38;
        let sine = rest - ((rest * half_square) >> 37) / 3;
        let near = Unit::from(HALF_TURN[entry as usize]);
        let x = near.x - round_shift(near.x * half_square + near.y * sine, 37);
        let y = near.y - round_shift(near.y * half_square - near.x * sine, 37);
        Unit::new(x, if self.0 < 0 { -y } else { y })
    }
}

/// Entries of [`HALF_TURN`] are 2^23 apart.
const ENTRY_BITS: u32 = 23;

/// Cosines and sines from zero to half a turn, by Taylor series in Q60.
static HALF_TURN: [Short; 257] = {
    const PI_Q60: i128 = 3_622_009_729_038_561_421;
    let mut table = [Short([0; 2]); 257];
    let mut entry = 0;
    while entry < table.len() {
        let angle = PI_Q60 * entry as i128 / 256;
        let (mut sums, mut term, mut power) = ([1 << 29; 2], 1 << 60, 0);
        while term != 0 {
            sums[power % 2] += if power % 4 < 2 { term } else { -term };
            power += 1;
            term = ((term * angle) >> 60) / power as i128;
        }
        table[entry] = Short([(sums[0] >> 30) as i32, (sums[1] >> 30) as i32]);
        entry += 1;
    }
    table
};

impl Add for Turn {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Turn {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
