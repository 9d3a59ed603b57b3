//! Makes flush tiles and chain links act as one surface.
//!
//! A piece that rests on a face is in front of that face's plane. It cannot be hitting a corner or a side
//! that lies behind the plane, so such a contact is a ghost of the seam. The test needs no knowledge of
//! which bodies are neighbours.

use alloc::vec::Vec;

use super::manifold::Source;
use super::{Colliders, PackedManifold, Tolerances};
use crate::geometry::Units;
use crate::math::local::{UNIT, UNIT_BITS};

/// Faces within two degrees of each other are one surface, and neither hides the other.
const SAME_FACE_COSINE: i64 = UNIT - UNIT / 1640;

/// Removes the ghosts from `manifolds[first..]`, which all have the same piece A.
pub(super) fn drop_ghosts(
    manifolds: &mut Vec<PackedManifold>,
    first: usize,
    colliders: &Colliders,
    units: Units,
) {
    let mut index = first;
    while index < manifolds.len() {
        let suspect = &manifolds[index];
        let hides = |support: &PackedManifold| !support.dynamic && hides(support, suspect, colliders, units);
        if !suspect.dynamic && manifolds[first..].iter().any(hides) {
            manifolds.remove(index);
        } else {
            index += 1;
        }
    }
}

fn hides(support: &PackedManifold, suspect: &PackedManifold, colliders: &Colliders, units: Units) -> bool {
    let slop = Tolerances::new(units).slop;
    let (up, outward) = (-support.normal(), -suspect.normal());
    if support.source == Source::Corners
        || (suspect.source != Source::Corners && up.dot(outward) > SAME_FACE_COSINE)
        || suspect.min_separation() < support.min_separation() - slop
    {
        return false;
    }
    let offset = |packed: &PackedManifold| {
        units.between(colliders.get(packed.a).origin, colliders.get(packed.b).origin)
    };
    let plane = offset(support).along(up) + colliders.hull(support.b).reach(up);
    let hull = colliders.hull(suspect.b);
    let foremost = hull.core_reach(outward) - ((slop / 4) << UNIT_BITS);
    let to_surface = offset(suspect) + outward.times(hull.piece.radius());
    let mut touched = hull.corners.iter().filter(|corner| corner.point().along_wide(outward) >= foremost);
    touched.all(|corner| (to_surface + corner.point()).along(up) <= plane + slop)
}
