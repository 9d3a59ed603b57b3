//! Fixed-point scalars, vectors and rotations.

mod decimal;
mod fx;
mod rot;
mod trig;
mod vec2;

pub use decimal::ParseFxError;
pub use fx::Fx;
pub use rot::Rot;
pub use vec2::Vec2;
