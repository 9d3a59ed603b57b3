//! Trigonometry: exact range reduction in front of CORDIC.
//!
//! `cordic` is accurate on the first octant only, and is not symmetric. It never sees anything else.

use fixed::types::I20F44;

use super::Fx;
use super::fx::nearest_root;

/// Bits that CORDIC carries below those of an `Fx`, to absorb its rounding.
const GUARD_BITS: u32 = 12;
/// Bits that range reduction carries below those of an `Fx`: enough for a billion turns.
const REDUCTION_BITS: u32 = 64;
/// π/2 with 96 fractional bits.
const QUARTER_TURN: u128 = fixed::consts::FRAC_PI_2.to_bits() >> 31;
/// π/2 in CORDIC's format.
const GUARDED_QUARTER_TURN: i64 = (QUARTER_TURN >> (REDUCTION_BITS - GUARD_BITS)) as i64;

impl Fx {
    /// The sine and cosine of an angle in radians, each within [`Fx::EPSILON`] over the whole range.
    /// The sine is exactly odd and the cosine exactly even.
    pub fn sin_cos(self) -> (Self, Self) {
        if self == Self::ZERO {
            return (Self::ZERO, Self::ONE);
        }
        let (sin, cos, quadrant) = within_quadrant(self);
        let (sin, cos) = (unguard(sin), unguard(cos));
        let (sin, cos) = match quadrant {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        };
        (if self < Self::ZERO { -sin } else { sin }, cos)
    }

    /// The sine of an angle in radians.
    pub fn sin(self) -> Self {
        self.sin_cos().0
    }

    /// The cosine of an angle in radians.
    pub fn cos(self) -> Self {
        self.sin_cos().1
    }

    /// The tangent of an angle in radians. It is exactly odd, and saturates at a right angle.
    ///
    /// The error is within `1 + tan²` times [`Fx::EPSILON`], which is what moving the angle by one step changes.
    pub fn tan(self) -> Self {
        if self == Self::ZERO {
            return Self::ZERO;
        }
        let (sin, cos, quadrant) = within_quadrant(self);
        // CORDIC's error could take a tiny value below 0, and so to the wrong side of a pole.
        let (sin, cos) = (sin.max(0), cos.max(0));
        let tan = if quadrant % 2 == 0 { Self::from_ratio(sin, cos) } else { -Self::from_ratio(cos, sin) };
        if self < Self::ZERO { -tan } else { tan }
    }

    /// The angle in [-π/2, π/2] that has this sine, within [`Fx::EPSILON`]. A number beyond -1 or 1, as rounding
    /// can give, counts as -1 or 1.
    pub fn asin(self) -> Self {
        let (sin, cos) = legs(self);
        sin.atan2(cos)
    }

    /// The angle in [0, π] that has this cosine, within [`Fx::EPSILON`]. A number beyond -1 or 1 counts as -1 or 1.
    pub fn acos(self) -> Self {
        let (cos, sin) = legs(self);
        sin.atan2(cos)
    }

    /// The angle of the point (`x`, `self`), in (-π, π], within [`Fx::EPSILON`]. That of (0, 0) is 0.
    pub fn atan2(self, x: Self) -> Self {
        let (rise, run) = (self.to_bits().unsigned_abs(), x.to_bits().unsigned_abs());
        let mut angle = 0;
        if rise != 0 && run != 0 {
            let slope = (u128::from(rise.min(run)) << I20F44::FRAC_NBITS) / u128::from(rise.max(run));
            angle = cordic::atan(I20F44::from_bits(slope as i64)).to_bits();
        }
        if rise > run {
            angle = GUARDED_QUARTER_TURN - angle;
        }
        if x < Self::ZERO {
            angle = 2 * GUARDED_QUARTER_TURN - angle;
        }
        with_sign_of(self, unguard(angle))
    }

    /// The same direction as an angle in (-π, π]. An angle that is there already keeps every bit.
    pub fn wrap_angle(self) -> Self {
        if -Self::PI < self && self <= Self::PI {
            return self;
        }
        let turn = 4 * QUARTER_TURN;
        let wrapped = ((widen(self) + turn / 2) % turn) as i128 - (turn / 2) as i128;
        let wrapped = Self::from_product(wrapped >> (REDUCTION_BITS - 32));
        let wrapped = if self < Self::ZERO { -wrapped } else { wrapped };
        if wrapped == -Self::PI { Self::PI } else { wrapped }
    }
}

/// The size of an angle as whole quarter turns, from 0 to 3, and the sine and cosine of the rest in CORDIC's format.
fn within_quadrant(angle: Fx) -> (i64, i64, u8) {
    let angle = widen(angle);
    let within = angle % QUARTER_TURN;
    let octant = within.min(QUARTER_TURN - within) >> (REDUCTION_BITS - GUARD_BITS);
    let (low, high) = cordic::sin_cos(I20F44::from_bits(octant as i64));
    let (sin, cos) = if within <= QUARTER_TURN / 2 { (low, high) } else { (high, low) };
    (sin.to_bits(), cos.to_bits(), (angle / QUARTER_TURN % 4) as u8)
}

/// The legs of a right triangle with a hypotenuse of 1 and this first leg, both scaled by 2^30 for precision.
fn legs(first: Fx) -> (Fx, Fx) {
    let first = Fx::from_bits(first.clamp(-Fx::ONE, Fx::ONE).to_bits() << 30);
    (first, Fx::from_bits(nearest_root((1 << 124) - first.product(first) as u128) as i64))
}

/// The size of an angle, with 96 fractional bits.
fn widen(angle: Fx) -> u128 {
    u128::from(angle.to_bits().unsigned_abs()) << REDUCTION_BITS
}

fn unguard(bits: i64) -> Fx {
    Fx::from_bits((bits + (1 << (GUARD_BITS - 1))) >> GUARD_BITS)
}

/// Gives an angle in [0, π] the sign of `y`, stopping short of -π.
fn with_sign_of(y: Fx, angle: Fx) -> Fx {
    if y < Fx::ZERO { -angle.min(Fx::PI - Fx::EPSILON) } else { angle }
}
