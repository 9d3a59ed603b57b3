//! Pictures of worlds. `run --svg` and the report's playback share the shapes, colours and framing.

mod figure;
mod framing;
mod picture;

pub use figure::{Figure, JOINT_COLOR, Paint, Placement};
pub use framing::{Bounds, frame, points_down};
pub use picture::Picture;
