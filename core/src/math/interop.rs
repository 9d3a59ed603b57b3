//! Conversions to and from the vectors of `glam` and `mint`.

#![allow(clippy::disallowed_types, reason = "floats convert here, at the API's edge")]

use super::{Fx, Vec2};

/// A float that no [`Fx`] is near: NaN, an infinity, or a number beyond ±2³¹.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a coordinate is NaN, or not between -2147483648 and 2147483648")]
#[non_exhaustive]
pub struct FromFloatError;

/// Implements both directions for a type with the float fields `x` and `y`.
macro_rules! float_vector {
    ($Vector:ty, $to_float:ident) => {
        /// The nearest floats, for drawing.
        impl From<Vec2> for $Vector {
            fn from(vector: Vec2) -> Self {
                [vector.x.$to_float(), vector.y.$to_float()].into()
            }
        }

        /// The nearest vector, by [`Fx::from_f64`]. The floats must be the same on every peer.
        impl TryFrom<$Vector> for Vec2 {
            type Error = FromFloatError;
            fn try_from(vector: $Vector) -> Result<Self, FromFloatError> {
                let [x, y] = [vector.x, vector.y].map(|part| Fx::from_f64(part.into()).ok_or(FromFloatError));
                Ok(Self::new(x?, y?))
            }
        }
    };
}

#[cfg(feature = "glam")]
mod with_glam {
    use super::*;

    float_vector!(glam::Vec2, to_f32);
    float_vector!(glam::DVec2, to_f64);

    impl From<glam::IVec2> for Vec2 {
        fn from(vector: glam::IVec2) -> Self {
            (vector.x, vector.y).into()
        }
    }
}

#[cfg(feature = "mint")]
mod with_mint {
    use super::*;

    float_vector!(mint::Vector2<f32>, to_f32);
    float_vector!(mint::Vector2<f64>, to_f64);
    float_vector!(mint::Point2<f32>, to_f32);
    float_vector!(mint::Point2<f64>, to_f64);
}
