//! Makes a cast see flush pieces as one surface.

use super::path::{PARALLEL, TOUCHING};
use super::{Meeting, QueryFilter};
use crate::collide::{Collider, ColliderRef, Colliders, Fit, Hull, Neighbours};
use crate::geometry::Units;
use crate::math::local::Unit;

/// Pieces are flush to within about a quarter of a millimetre, and no bend counts as flat.
const FIT: Fit = Fit { length: 8 * TOUCHING, slope: 0 };
/// A path that overlaps a piece sideways by no more than this only grazes it.
const GRAZE: i64 = 2 * TOUCHING;

impl Meeting {
    /// Corrects a meeting with a corner that a neighbour covers. It gets the normal of the joined surface, or is
    /// `None` if `hull` only slides across the seam. `clearance` is what was given to [`Path::meet`].
    /// Take the [point](Self::point) from the meeting as it was.
    ///
    /// [`Path::meet`]: super::Path::meet
    pub fn across_seams(
        self,
        (colliders, units): (&Colliders, Units),
        filter: &QueryFilter,
        hull: Hull,
        which: ColliderRef,
        clearance: i64,
    ) -> Option<Self> {
        let target = colliders.hull(which);
        if target.corners.len() < 2 || self.is_overlap() {
            return Some(self);
        }
        let point = self.point(hull, target);
        let at_point =
            |corner: &usize| (target.surface_point(*corner, self.normal) - point).span() <= FIT.length;
        if !(0..target.corners.len()).any(|corner| at_point(&corner)) {
            return Some(self);
        }
        let sensor = colliders.get(which).sensor;
        let joins = |other: &Collider| other.sensor == sensor && filter.sees(other);
        let neighbours = Neighbours { colliders, units, fit: FIT, joins: &joins };
        let came_along_neighbour =
            || !self.is_entering() && neighbours.continues(which, point, -self.heading);
        if !neighbours.continues(which, point, self.normal) && !came_along_neighbour() {
            return Some(self);
        }

        // Of the exposed faces at the point, the one that is met most squarely. The normal breaks ties.
        let squarest = |piece: ColliderRef, hull: Hull, point| {
            let mut best = None;
            for corner in 0..hull.corners.len() {
                let is_near =
                    (hull.corners[corner].point() - point).span() <= hull.piece.radius() + FIT.length;
                for face in [hull.previous(corner), corner] {
                    let normal = hull.corners[face].normal();
                    if is_near
                        && colliders.get(piece).is_solid_toward(hull, normal)
                        && neighbours.is_exposed(piece, face, corner)
                    {
                        best = best.max(Some((-normal.dot(self.heading), normal.x, normal.y)));
                    }
                }
            }
            best
        };
        let entered = |face: Option<(i64, i64, i64)>| {
            face.filter(|face| face.0 > PARALLEL).map(|(_, x, y)| Self { normal: Unit::new(x, y), ..self })
        };
        let side = self.heading.left();
        let overlap =
            |axis: Unit| target.reach(axis) + hull.reach(-axis) + clearance - self.offset.along(axis);
        let grazes = overlap(side).min(overlap(-side)) <= GRAZE;
        // A ray that comes down a seam grazes both pieces, and must still hit them.
        if grazes && hull.reach(side) + hull.reach(-side) + clearance > 4 * GRAZE {
            return None;
        }
        let mut face = squarest(which, target, point);
        if let Some(meeting) = entered(face) {
            return Some(meeting);
        }
        neighbours.for_each(which, point, FIT.length, &mut |other, hull, shift| {
            face = face.max(squarest(other, hull, point + shift));
        });
        // Without an exposed face, the point is deep inside the level.
        (!grazes || face.is_none()).then(|| entered(face).unwrap_or(self))
    }
}
