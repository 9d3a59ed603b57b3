//! Players' inputs: how a game declares them, their bytes, and their way to a tick.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "IEEE arithmetic on a game's numbers")]

mod buffer;
mod codec;
mod def;
mod presses;
mod queue;

pub use buffer::InputBuffer;
pub use codec::InputCodec;
pub use def::InputDef;
pub use queue::InputQueue;
