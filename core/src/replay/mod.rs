//! Records a run so that it can be simulated again, and finds where two runs part ways.
//!
//! ```
//! use isostep::replay::Replay;
//! use isostep::{BodyDef, ShapeDef, World, WorldDef};
//!
//! let mut world = World::new(&WorldDef::new().gravity((0, -10)))?;
//! world.start_recording();
//! world.spawn(&BodyDef::dynamic().shape(ShapeDef::circle(1)))?;
//! for score in 0..60u32 {
//!     world.step();
//!     world.attach("score", &score.to_le_bytes());
//! }
//! let bytes = world.recording().expect("it is recording").to_bytes();
//!
//! assert_eq!(Replay::from_bytes(&bytes)?.verify()?, None);
//! # Ok::<(), isostep::Error>(())
//! ```

mod bytes;
mod compare;
mod compare_commands;

pub use compare::{AttachmentDifference, Divergence};
pub use compare_commands::CommandDifference;

pub use crate::world::{RecordingOptions, Replay};
