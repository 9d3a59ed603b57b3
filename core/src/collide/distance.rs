//! Separating axes. `offset` is always hull B's origin less hull A's. All lengths, with the offset, stay
//! below 32,768 units, as they do for any two hulls whose bounds overlap.

use super::Hull;
use crate::math::local::{Local, UNIT_BITS, Unit};
use crate::math::round::round_shift;

/// A direction from A to B, and the gap between their surfaces along it: negative where they overlap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub normal: Unit,
    pub separation: i64,
}

/// The face of `a` that `b`'s corners are furthest in front of, and how far, without radii.
#[inline(always)]
pub(super) fn best_face(a: Hull, b: Hull, offset: Local) -> (usize, i64) {
    let mut best = (0, i64::MIN);
    for (face, corner) in a.corners.iter().enumerate() {
        let separation =
            (offset - corner.point()).along_wide(corner.normal()) - b.core_reach(-corner.normal());
        if separation > best.1 {
            best = (face, separation);
        }
    }
    (best.0, round_shift(best.1, UNIT_BITS))
}

#[inline(always)]
pub(super) fn separation_along(a: Hull, b: Hull, offset: Local, normal: Unit) -> i64 {
    let core = offset.along_wide(normal) - b.core_reach(-normal) - a.core_reach(normal);
    round_shift(core, UNIT_BITS) - a.piece.radius() - b.piece.radius()
}

/// The nearest two corners, and the axis through them.
#[inline(always)]
pub(super) fn corner_axis(a: Hull, b: Hull, offset: Local) -> ([usize; 2], Axis) {
    let mut nearest = ([0, 0], i64::MAX, offset + b.piece.middle() - a.piece.middle());
    for (on_a, from) in a.corners.iter().enumerate() {
        for (on_b, to) in b.corners.iter().enumerate() {
            let between = offset + to.point() - from.point();
            if between.length_squared() < nearest.1 {
                nearest = ([on_a, on_b], between.length_squared(), between);
            }
        }
    }
    let normal = nearest.2.direction().unwrap_or(Unit::Y);
    (nearest.0, Axis { normal, separation: separation_along(a, b, offset, normal) })
}

/// The signed distance between two hulls. In the plane its axis is a face's normal or passes through the
/// nearest two corners, so no iteration is needed.
pub(crate) fn separating_axis(a: Hull, b: Hull, offset: Local) -> Axis {
    let mut best = corner_axis(a, b, offset).1;
    for (from, to, flipped) in [(a, b, false), (b, a, true)] {
        if from.corners.len() > 1 {
            let (face, separation) = best_face(from, to, if flipped { -offset } else { offset });
            let (normal, separation) =
                (from.corners[face].normal(), separation - a.piece.radius() - b.piece.radius());
            if separation >= best.separation {
                best = Axis { normal: if flipped { -normal } else { normal }, separation };
            }
        }
    }
    best
}
