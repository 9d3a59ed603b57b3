//! The public rotation.

use core::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{Fx, Vec2};

/// A rotation, held as a unit complex number. Positive angles turn the x axis toward the y axis.
///
/// ```
/// use isostep::{Fx, Rot, Vec2};
///
/// let quarter = Rot::from_direction(Vec2::Y);
/// assert_eq!(quarter * Vec2::from((2, 0)), Vec2::from((0, 2)));
/// assert_eq!(quarter.angle(), Fx::FRAC_PI_2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rot {
    pub(crate) cos: Fx,
    pub(crate) sin: Fx,
}

impl Rot {
    /// No rotation.
    pub const IDENTITY: Self = Self { cos: Fx::ONE, sin: Fx::ZERO };

    /// The rotation by an angle in radians.
    pub fn from_angle(angle: impl Into<Fx>) -> Self {
        let (sin, cos) = angle.into().sin_cos();
        Self { cos, sin }
    }

    /// The rotation that turns the x axis toward `direction`. Zero gives the identity.
    pub fn from_direction(direction: impl Into<Vec2>) -> Self {
        let unit = direction.into().normalize();
        if unit == Vec2::ZERO { Self::IDENTITY } else { Self { cos: unit.x, sin: unit.y } }
    }

    /// The cosine of the angle.
    pub const fn cos(self) -> Fx {
        self.cos
    }

    /// The sine of the angle.
    pub const fn sin(self) -> Fx {
        self.sin
    }

    /// The angle in radians, in (-π, π].
    pub fn angle(self) -> Fx {
        self.sin.atan2(self.cos)
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }

    /// Turns a vector, as `self * vector` does.
    pub fn rotate(self, vector: Vec2) -> Vec2 {
        let axis = Vec2::new(self.cos, -self.sin);
        Vec2::new(axis.dot(vector), axis.cross(vector))
    }
}

/// A [`Rot`] as it is read.
#[derive(Deserialize)]
#[serde(rename = "Rot")]
struct Unchecked {
    cos: Fx,
    sin: Fx,
}

impl TryFrom<Unchecked> for Rot {
    type Error = &'static str;

    /// What this crate wrote stays as it is. What was rounded to a few decimals is brought to unit length.
    fn try_from(Unchecked { cos, sin }: Unchecked) -> Result<Self, Self::Error> {
        match (Vec2::new(cos, sin).length() - Fx::ONE).abs() {
            error if error <= Fx::from_bits(64) => Ok(Self { cos, sin }),
            error if error <= Fx::from_ratio(1, 1000) => Ok(Self::from_direction((cos, sin))),
            _ => Err("this is no rotation: cos² + sin² must be 1"),
        }
    }
}

impl Default for Rot {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vec2> for Rot {
    type Output = Vec2;
    fn mul(self, vector: Vec2) -> Vec2 {
        self.rotate(vector)
    }
}

impl Mul for Rot {
    type Output = Self;
    /// One rotation after the other. The result is renormalised, so long products keep unit length.
    fn mul(self, other: Self) -> Self {
        Self::from_direction(self.rotate(Vec2::new(other.cos, other.sin)))
    }
}
