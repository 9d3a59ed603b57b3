//! What lies against a piece: the next tile, the next link of a chain, or another part of the same outline.
//!
//! Neighbours are found through the trees when they are needed. Nothing is stored, so an edit of one tile has
//! nothing to repair.

use super::{Aabb, Collider, ColliderRef, Colliders, Hull};
use crate::geometry::Units;
use crate::math::local::{Local, UNIT_BITS, Unit};

/// How exactly two pieces must meet to count as one surface.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    /// The widest gap and the highest step, as a solver length.
    pub length: i64,
    /// The tangent of the largest bend that counts as flat: Q30.
    pub slope: i64,
}

impl Fit {
    /// Whether a hull goes on from `point` toward `direction`. If a neighbour does, then `direction` is no
    /// normal of the joined surface at that point.
    pub fn rises(self, hull: Hull, point: Local, direction: Unit) -> bool {
        hull.corners.iter().any(|corner| {
            let arm = corner.point() - point;
            let allowed = self.length + ((arm.along(direction.left()).abs() * self.slope) >> UNIT_BITS);
            arm.along(direction) + hull.piece.radius() > allowed
        })
    }
}

/// Finds the neighbours of pieces. Points are relative to the origin of the piece that is asked about.
pub(crate) struct Neighbours<'a> {
    pub colliders: &'a Colliders<'a>,
    pub units: Units,
    pub fit: Fit,
    /// Which colliders belong to the surface.
    pub joins: &'a dyn Fn(&Collider) -> bool,
}

impl Neighbours<'_> {
    /// Visits, in no fixed order, the other pieces within `margin` of a point. The visitor gets what to add
    /// to a point to make it relative to the neighbour.
    pub fn for_each(
        &self,
        own: ColliderRef,
        point: Local,
        margin: i64,
        visit: &mut dyn FnMut(ColliderRef, Hull, Local),
    ) {
        let origin = self.colliders.get(own).origin;
        let bounds = Aabb::around(origin, point, point, self.units).grown(margin);
        self.colliders.within(&bounds, &mut |which| {
            let (other, hull) = (self.colliders.get(which), self.colliders.hull(which));
            let shift = self.units.between(other.origin, origin);
            if which != own && (self.joins)(other) && hull.holds(point + shift, margin) {
                visit(which, hull, shift);
            }
        });
    }

    /// Whether a piece within `margin` of a point passes a test, which gets the same as a visitor does.
    pub fn any(
        &self,
        own: ColliderRef,
        point: Local,
        margin: i64,
        test: &dyn Fn(Hull, Local) -> bool,
    ) -> bool {
        let mut found = false;
        self.for_each(own, point, margin, &mut |_, hull, shift| found = found || test(hull, shift));
        found
    }

    /// Whether a neighbour touches a point and [goes on](Fit::rises) from it toward `direction`.
    pub fn continues(&self, own: ColliderRef, point: Local, direction: Unit) -> bool {
        self.any(own, point, self.fit.length, &|hull, shift| self.fit.rises(hull, point + shift, direction))
    }

    /// Whether no neighbour covers a face next to one of its two corners.
    pub fn is_exposed(&self, own: ColliderRef, face: usize, corner: usize) -> bool {
        let hull = self.colliders.hull(own);
        let (normal, inward) = (hull.corners[face].normal(), hull.along_face(face, corner));
        let length =
            (hull.corners[hull.next(face)].point() - hull.corners[face].point()).along(normal.left());
        // Far enough along and out to be clear of any step or gap that the fit allows.
        let probe = hull.surface_point(corner, normal)
            + inward.times((3 * self.fit.length).min(length / 2))
            + normal.times(3 * self.fit.length / 2);
        !self.any(own, probe, 0, &|hull, _| hull.piece.inner_radius() > 0)
    }
}
