//! Makes flush tiles and chain links act as one surface.
//!
//! A piece that rests on a face is in front of that face's plane. It cannot be hitting a corner or a side
//! that lies behind the plane, so such a contact is a ghost of the seam. The test needs no knowledge of
//! which bodies are neighbours.

use alloc::vec::Vec;

use super::manifold::Source;
use super::{Colliders, Tolerances, Touch};
use crate::geometry::Units;
use crate::math::local::{UNIT, UNIT_BITS};

/// Faces within two degrees of each other are one surface, and neither hides the other.
const SAME_FACE_COSINE: i64 = UNIT - UNIT / 1640;

/// Removes the ghosts from `touches[first..]`, which all have the same piece A.
pub(super) fn drop_ghosts(touches: &mut Vec<Touch>, first: usize, colliders: &Colliders, units: Units) {
    let mut index = first;
    while index < touches.len() {
        let suspect = &touches[index];
        let hides = |support: &Touch| !support.dynamic && hides(support, suspect, colliders, units);
        if !suspect.dynamic && touches[first..].iter().any(hides) {
            touches.remove(index);
        } else {
            index += 1;
        }
    }
}

fn hides(support: &Touch, suspect: &Touch, colliders: &Colliders, units: Units) -> bool {
    let slop = Tolerances::new(units).slop;
    let (up, outward) = (-support.normal(), -suspect.normal());
    if support.source == Source::Corners
        || (suspect.source != Source::Corners && up.dot(outward) > SAME_FACE_COSINE)
        || suspect.least_gap() < support.least_gap() - slop
    {
        return false;
    }
    let offset = |touch: &Touch| units.between(colliders.get(touch.a).origin, colliders.get(touch.b).origin);
    let plane = offset(support).along(up) + colliders.hull(support.b).reach(up);
    let hull = colliders.hull(suspect.b);
    let foremost = hull.core_reach(outward) - ((slop / 4) << UNIT_BITS);
    let to_surface = offset(suspect) + outward.times(hull.piece.radius());
    let mut touched = hull.corners.iter().filter(|corner| corner.point().along_wide(outward) >= foremost);
    touched.all(|corner| (to_surface + corner.point()).along(up) <= plane + slop)
}
