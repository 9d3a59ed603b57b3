//! A deterministic fixed-point 2D physics engine.

#![no_std]
#![deny(missing_docs)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic, clippy::disallowed_types))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod math;
pub mod net;

pub use math::{Fx, ParseFxError, Rot, Vec2};
