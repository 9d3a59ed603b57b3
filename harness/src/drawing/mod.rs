//! Pictures of worlds. `run --svg` draws them here. The report and the viewer share its framing, and paint with
//! `js/pages/shared`.

mod figure;
mod framing;
mod picture;

pub use figure::{Figure, Placement};
use figure::{JOINT_COLOR, Paint};
pub use framing::{Bounds, frame, points_down};
pub use picture::Picture;

/// The colours and basic rules of both pages.
pub const THEME: &str = include_str!("theme.css");
