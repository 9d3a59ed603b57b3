//! A contact as one of its two pieces sees it, and whether that piece's neighbours make it a ghost.

use super::manifold::{Manifold, Source, manifold_on_face};
use super::neighbours::{Fit, Neighbours};
use super::{Collider, ColliderRef, Colliders, Hull, Tolerances};
use crate::geometry::Units;
use crate::math::local::{Local, UNIT, Unit};

/// The tangent of 1.8 degrees. A normal that leans no more than this into a neighbour does no harm.
const FLAT_SLOPE: i64 = UNIT / 32;
/// The cosine and sine of 45 degrees.
const DIAGONAL: i64 = 759_250_125;

/// One of the two pieces of a contact.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    A,
    B,
}

/// A face of a piece, next to a seam.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub index: usize,
    /// The surface rises beyond the seam, so the face's plane goes on beneath it.
    in_hollow: bool,
}

pub(crate) struct Touch<'a> {
    colliders: &'a Colliders<'a>,
    units: Units,
    side: Side,
    /// The piece that may have neighbours, and the one that touches it.
    own: ColliderRef,
    visitor: ColliderRef,
    /// The visitor's origin less the piece's.
    offset: Local,
    outward: Unit,
    on_face: bool,
    /// The corner that reaches furthest outward.
    corner: usize,
    /// The ends of the touched part of the piece's surface.
    ends: [Local; 2],
}

impl<'a> Touch<'a> {
    /// `None` for a circle and for the flat of a line, which have no seams.
    #[inline(always)]
    pub fn new(
        colliders: &'a Colliders<'a>,
        units: Units,
        [a, b]: [ColliderRef; 2],
        manifold: &Manifold,
        side: Side,
    ) -> Option<Self> {
        let (own, visitor, outward, face_source) = match side {
            Side::A => (a, b, manifold.normal, Source::FaceOfA),
            Side::B => (b, a, -manifold.normal, Source::FaceOfB),
        };
        let (hull, on_face) = (colliders.hull(own), manifold.source == face_source);
        if hull.corners.len() < 2 + usize::from(on_face) {
            return None;
        }
        let offset = units.between(colliders.get(own).origin, colliders.get(visitor).origin);
        let corner = hull.foremost(outward);
        let (front, across) = (hull.surface_point(corner, outward), manifold.normal.right());
        let from_a = if side == Side::A { front } else { front - offset }.along(across);
        let end = |sideways: i64| if on_face { front + across.times(sideways - from_a) } else { front };
        let ends = [end(manifold.sideways[0]), end(manifold.sideways[1])];
        Some(Self { colliders, units, side, own, visitor, offset, outward, on_face, corner, ends })
    }

    fn fit(&self) -> Fit {
        Fit { length: Tolerances::new(self.units).slop, slope: FLAT_SLOPE }
    }

    /// Whether another piece covers the touched place, and stands in the way of the normal there.
    pub fn is_blocked_by(&self, other: ColliderRef) -> bool {
        let shift = self.units.between(self.colliders.get(other).origin, self.colliders.get(self.own).origin);
        self.blocks(self.colliders.hull(other), shift)
    }

    fn blocks(&self, hull: Hull, shift: Local) -> bool {
        let fit = self.fit();
        fit.rises(hull, self.ends[0] + shift, self.outward)
            && self.ends.iter().all(|&end| hull.holds(end + shift, fit.length))
    }

    /// If the contact is with a seam, the piece's face next to it, which is what the visitor has run into.
    pub fn exposed_face(&self) -> Option<Face> {
        let (own, visitor) = (self.colliders.get(self.own), self.colliders.get(self.visitor));
        let joins = |other: &Collider| {
            !other.sensor
                && if own.dynamic { other.key.body() == own.key.body() } else { !other.dynamic }
                && (other.one_way().is_none() || own.one_way().is_some())
                && self.colliders.may_meet(visitor, other)
        };
        let neighbours =
            Neighbours { colliders: self.colliders, units: self.units, fit: self.fit(), joins: &joins };
        let (hull, its_hull) = (self.colliders.hull(self.own), self.colliders.hull(self.visitor));
        let middle = self.offset + its_hull.piece.middle();
        let is_buried = || hull.holds(middle, 0) || neighbours.any(self.own, middle, 0, &|_, _| true);

        let touched = hull.facing(self.outward);
        let candidates = match self.on_face {
            true => [(hull.previous(touched), touched), (hull.next(touched), hull.next(touched))],
            false => [(hull.previous(self.corner), self.corner), (self.corner, self.corner)],
        };
        let mut best = None;
        for (face, corner) in candidates {
            let normal = hull.corners[face].normal();
            let (edge, seam) = (hull.surface_point(corner, normal), hull.surface_point(corner, self.outward));
            let height = (middle - edge).along(normal);
            // Past a bend of 45 degrees away, the corner is one that the visitor may be beside.
            let onward = normal.times(DIAGONAL) - hull.along_face(face, corner).times(DIAGONAL);
            if best.is_none_or(|(_, _, highest)| height > highest)
                && (height > 0 || is_buried())
                && own.is_solid_toward(hull, normal)
                && visitor.is_solid_toward(its_hull, -normal)
                && neighbours
                    .any(self.own, seam, neighbours.fit.length, &|hull, shift| self.blocks(hull, shift))
                && !(self.on_face && neighbours.is_exposed(self.own, touched, corner))
                && neighbours.is_exposed(self.own, face, corner)
                && neighbours.continues(self.own, edge, Unit::new(onward.x, onward.y))
            {
                best = Some((face, edge, height));
            }
        }
        let (index, edge, _) = best?;
        let (normal, exact) =
            (hull.corners[index].normal(), Fit { length: neighbours.fit.length / 8, slope: 0 });
        let rises = |hull: Hull, shift: Local| exact.rises(hull, edge + shift, normal);
        Some(Face { index, in_hollow: neighbours.any(self.own, edge, neighbours.fit.length, &rises) })
    }

    /// The contact with one of the piece's faces, if the visitor is over it and near enough.
    pub fn manifold_on(&self, face: Face) -> Option<Manifold> {
        let (hull, its_hull) = (self.colliders.hull(self.own), self.colliders.hull(self.visitor));
        let (offset, source) = match self.side {
            Side::A => (self.offset, Source::FaceOfA),
            Side::B => (-self.offset, Source::FaceOfB),
        };
        manifold_on_face(
            hull,
            (face.index, face.in_hollow),
            its_hull,
            offset,
            source,
            Tolerances::new(self.units),
        )
    }
}
