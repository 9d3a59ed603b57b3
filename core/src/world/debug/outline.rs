//! Traces the outline of a convex part. Every picture of a world is made from this, as lines or as SVG paths.

use crate::geometry::Corner;
use crate::math::local::{Local, Unit};

/// Takes an outline. It starts at the first point that it is given.
pub(super) trait Path {
    fn line_to(&mut self, point: Local);

    /// A line to the start of an arc, and the arc. It goes counter-clockwise, by at most half a turn.
    fn arc(&mut self, center: Local, radius: i64, from: Unit, to: Unit);

    /// A spoke, to show how the circle has turned, and then the rim.
    fn circle(&mut self, center: Local, radius: i64, spoke: Unit);
}

/// The hull of the corners, grown by the radius. `rotation` gives a circle's spoke.
#[inline]
pub(super) fn trace(corners: &[Corner], radius: i64, rotation: impl FnOnce() -> Unit, path: &mut impl Path) {
    match corners {
        [] => {}
        [center] => path.circle(center.point(), radius, rotation()),
        _ if radius == 0 => {
            // The two faces of a segment are the same line.
            let closing = &corners[..usize::from(corners.len() > 2)];
            corners.iter().chain(closing).for_each(|corner| path.line_to(corner.point()));
        }
        [.., last] => {
            let mut from = last.normal();
            path.line_to(last.point() + from.times(radius));
            for corner in corners {
                path.arc(corner.point(), radius, from, corner.normal());
                from = corner.normal();
            }
        }
    }
}
