//! Pictures of worlds. The engine traces their outlines and gives their colours. `run --svg` draws them here, and the
//! report and the viewer paint them with `js/pages/shared`.

mod framing;
mod picture;

use isostep::LineKind;

pub use framing::{Bounds, Placement, frame, points_down};
pub use picture::Picture;

/// The colours and basic rules of both pages.
pub fn theme() -> String {
    use LineKind::*;
    let variable = |kind| format!("--{kind:?}: {}; ", color(kind)).to_lowercase();
    let colors = [Static, Kinematic, Dynamic, Asleep, Sensor, Joint, Contact, Bounds].map(variable);
    format!(":root {{ {}}}\n{}", colors.concat(), include_str!("theme.css"))
}

/// As CSS.
fn color(kind: LineKind) -> String {
    format!("#{:06x}", kind.color())
}
