//! Fixed-point scalars, vectors and rotations.

mod checked;
mod decimal;
mod fx;
#[cfg(any(feature = "glam", feature = "mint"))]
mod interop;
pub(crate) mod local;
mod operators;
mod power;
pub(crate) mod real;
mod rot;
pub(crate) mod round;
pub(crate) mod scaled;
mod steering;
#[cfg(test)]
mod tests;
mod trig;
pub(crate) mod turn;
mod vec2;

pub use decimal::ParseFxError;
pub use fx::Fx;
#[cfg(any(feature = "glam", feature = "mint"))]
pub use interop::FromFloatError;
pub use rot::Rot;
pub use vec2::Vec2;
