//! Records a run so that it can be simulated again, and finds where two runs part ways.
//!
//! ```
//! use isostep::replay::{Recorder, Replay};
//! use isostep::{BodyDef, Command, ShapeDef, World, WorldDef};
//!
//! let mut world = World::new(&WorldDef::new().gravity((0, -10)))?;
//! let mut recorder = Recorder::new(&world);
//! recorder.apply(&mut world, &Command::spawn(BodyDef::dynamic().shape(ShapeDef::circle(1))))?;
//! for score in 0..60u32 {
//!     recorder.step(&mut world);
//!     recorder.attach("score", &score.to_le_bytes());
//! }
//! let bytes = recorder.replay().to_bytes();
//!
//! assert_eq!(Replay::from_bytes(&bytes)?.first_mismatch(), None);
//! # Ok::<(), isostep::Error>(())
//! ```

mod apply;
mod bytes;
mod command;
mod compare;
mod recorder;
mod recording;

pub use command::{BodyEdit, BodyRef, Command, JointEdit, JointRef};
pub use compare::{AttachmentDifference, CommandDifference, Divergence};
pub use recorder::Recorder;
pub use recording::Replay;
