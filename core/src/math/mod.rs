//! Fixed-point scalars, vectors and rotations.

mod decimal;
mod fx;
pub(crate) mod local;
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
pub use rot::Rot;
pub use vec2::Vec2;
