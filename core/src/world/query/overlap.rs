//! Which shapes are at a point, in a box or under a shape.

use alloc::vec::Vec;

use super::QueryFilter;
use super::found::Found;
use crate::collide::{Aabb, Hull, OwnedHull, separating_axis};
use crate::def::{ShapeDef, ShapeId};
use crate::error::Error;
use crate::geometry::{Corner, Piece, PieceKind};
use crate::math::Vec2;
use crate::math::local::{Local, Unit};
use crate::world::World;

/// A separation that counts as touching, so that rounding leaves no crack between the parts of a polygon.
pub(super) const ROUNDING: i64 = 1;
/// A piece whose middle is this deep in another overlaps it beyond any rounding, and needs no exact test.
const DEEP: i64 = 64;

impl World {
    /// The shapes that hold a point, inside or on their edge, in order of id.
    pub fn overlap_point(&self, point: impl Into<Vec2>, filter: QueryFilter) -> Result<Vec<ShapeId>, Error> {
        let point = point.into();
        self.overlap_box(point, point, filter)
    }

    /// The shapes that overlap or touch the upright box with these two opposite corners, in order of id.
    /// Their outlines are tested, not just their bounds.
    pub fn overlap_box(
        &self,
        corner: impl Into<Vec2>,
        opposite: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Vec<ShapeId>, Error> {
        let mut found = Found::new(&self.spare_keys);
        self.search_box(corner.into(), opposite.into(), filter, &mut |shape| found.push(shape))?;
        Ok(found.sorted())
    }

    /// Gives the shapes of [`overlap_box`](Self::overlap_box) in no fixed order, and perhaps several times.
    pub(super) fn search_box(
        &self,
        corner: Vec2,
        opposite: Vec2,
        filter: QueryFilter,
        found: &mut dyn FnMut(ShapeId),
    ) -> Result<(), Error> {
        let (corner, opposite) = (self.checked_point(corner)?, self.checked_point(opposite)?);
        let (low, high, units) = (corner.min(opposite), corner.max(opposite), self.state.settings.units);
        let bounds = Aabb::around(low, Local::ZERO, units.between(low, high), units);
        self.collect_overlaps(&bounds, filter, found, &|target, origin| {
            let (low, high, middle) =
                (units.between(origin, low), units.between(origin, high), target.piece.middle());
            let inside =
                (middle.x - low.x).min(high.x - middle.x).min(middle.y - low.y).min(high.y - middle.y);
            inside > DEEP || box_touches(low, high, target)
        });
        Ok(())
    }

    /// The shapes that overlap or touch `shape` with its origin at `position`, in order of id. Only its
    /// geometry, offset and angle count.
    pub fn overlap_shape(
        &self,
        shape: &ShapeDef,
        position: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Vec<ShapeId>, Error> {
        let (position, outline) = (self.checked_point(position)?, self.cut(shape)?);
        let units = self.state.settings.units;
        let mut found = Found::new(&self.spare_keys);
        for piece in &outline.pieces {
            let hull = Hull { piece, corners: piece.corners(&outline.corners) };
            let (low, high) = hull.extremes();
            self.collect_overlaps(
                &Aabb::around(position, low, high, units),
                filter,
                &mut |shape| found.push(shape),
                &|target, origin| {
                    let (offset, inner) =
                        (units.between(origin, position), (piece.inner_radius() - DEEP).max(0));
                    (offset + piece.middle() - target.piece.middle()).length_squared() < inner * inner
                        || separating_axis(target, hull, offset).separation <= ROUNDING
                },
            );
        }
        Ok(found.sorted())
    }

    /// `touches` gets each collider near the bounds, with its origin.
    fn collect_overlaps(
        &self,
        bounds: &Aabb,
        filter: QueryFilter,
        found: &mut dyn FnMut(ShapeId),
        touches: &dyn Fn(Hull, Vec2) -> bool,
    ) {
        let colliders = self.colliders_for(filter);
        colliders.within(bounds, &mut |which| {
            let collider = colliders.get(which);
            if filter.sees(collider) && touches(colliders.hull(which), collider.origin) {
                found(collider.key.shape());
            }
        });
    }
}

/// The box may span the world, so it is first cut down to the hull's surroundings.
fn box_touches(low: Local, high: Local, target: Hull) -> bool {
    let (least, most) = target.extremes();
    let (left, bottom) = (low.x.max(least.x - ROUNDING), low.y.max(least.y - ROUNDING));
    let (right, top) = (high.x.min(most.x + ROUNDING), high.y.min(most.y + ROUNDING));
    if left > right || bottom > top {
        return false;
    }
    let corners =
        [(left, bottom, -Unit::Y), (right, bottom, Unit::X), (right, top, Unit::Y), (left, top, -Unit::X)]
            .map(|(x, y, normal)| Corner::new(Local::new(x, y), normal));
    let centre = OwnedHull::point(Local::new(left.midpoint(right), bottom.midpoint(top)));
    let piece = Piece { kind: PieceKind::Polygon, corner_count: 4, ..*centre.hull().piece };
    let hull = if low == high { centre.hull() } else { Hull { piece: &piece, corners: &corners } };
    separating_axis(target, hull, Local::ZERO).separation <= ROUNDING
}
