//! The shapes that are nearest to a point.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

use super::QueryFilter;
use crate::collide::Disc;
use crate::def::ShapeId;
use crate::error::Error;
use crate::geometry::PieceKind;
use crate::math::{Fx, Vec2};
use crate::world::World;

/// Covers the rounding of a distance. Without it, which of two tied shapes is found would depend on their order
/// in the tree.
const SLACK: i64 = 16;

/// A shape near a point. Hits are ordered by distance, and then by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearHit {
    /// The shape.
    pub shape: ShapeId,
    /// From the point to the shape's surface. Zero if the shape holds the point.
    pub distance: Fx,
    /// The shape's nearest point, in the world.
    pub point: Vec2,
}

impl Ord for NearHit {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |hit: &Self| (hit.distance, hit.shape, hit.point.x, hit.point.y);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for NearHit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Takes a hit on one convex piece, and whether its shape may have others. Returns the furthest distance that is
/// still of interest, if that has shrunk.
type Keep<'a> = dyn FnMut(NearHit, bool) -> Option<Fx> + 'a;

impl World {
    /// The nearest shape within `max_distance` of a point that the filter sees and `accept` passes. The lowest id
    /// wins a tie. It allocates nothing.
    ///
    /// `accept` must only answer. Which shapes it is asked about, and in what order, differs between equal worlds.
    /// It has to be asked about every shape in range that it refuses, while a filter's [mask](QueryFilter::mask) skips
    /// whole regions. So give each team a category where you can.
    ///
    /// ```
    /// # use isostep::{BodyDef, QueryFilter, ShapeDef, World, WorldDef};
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let unit = |x: i32, team| BodyDef::dynamic().position((x, 0)).user_data(team).shape(ShapeDef::circle(1));
    /// let [_friend, enemy] = [world.spawn(&unit(3, 0))?, world.spawn(&unit(6, 1))?];
    /// let target = world.nearest((0, 0), 7, QueryFilter::new(), |shape| {
    ///     world.body(shape.body).is_ok_and(|body| body.user_data() == 1)
    /// })?;
    /// assert_eq!(target.map(|hit| (hit.shape.body, hit.distance)), Some((enemy, 5.into())));
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn nearest(
        &self,
        point: impl Into<Vec2>,
        max_distance: impl Into<Fx>,
        filter: QueryFilter,
        accept: impl Fn(ShapeId) -> bool,
    ) -> Result<Option<NearHit>, Error> {
        let mut best: Option<NearHit> = None;
        self.search_near(point.into(), max_distance.into(), filter, &accept, &mut |hit, _| {
            best.is_none_or(|best| hit < best).then(|| best.insert(hit).distance)
        })?;
        Ok(best)
    }

    /// As [`nearest`](Self::nearest), for up to `count` shapes. They replace the contents of `found`, nearest first.
    /// It allocates only if `found` has to grow.
    pub fn k_nearest(
        &self,
        point: impl Into<Vec2>,
        max_distance: impl Into<Fx>,
        count: usize,
        filter: QueryFilter,
        accept: impl Fn(ShapeId) -> bool,
        found: &mut Vec<NearHit>,
    ) -> Result<(), Error> {
        found.clear();
        let mut best = BinaryHeap::from(mem::take(found));
        let result =
            self.search_near(point.into(), max_distance.into(), filter, &accept, &mut |hit, has_parts| {
                keep_nearest(&mut best, count, hit, has_parts)
            });
        *found = best.into_sorted_vec();
        result
    }

    fn search_near(
        &self,
        point: Vec2,
        max_distance: Fx,
        filter: QueryFilter,
        accept: &dyn Fn(ShapeId) -> bool,
        keep: &mut Keep,
    ) -> Result<(), Error> {
        let (point, units) = (self.checked_point(point)?, self.state.settings.units);
        let mut reach = self.checked_reach("a query's distance", max_distance)?;
        let disc = Disc::new(point, reach + SLACK, units);
        self.colliders_for(filter).search_outward(disc, |collider, layout, disc| {
            if filter.sees(collider)
                && accept(collider.key.shape())
                && let from = units.between(collider.origin, point)
                && let Some((distance, normal)) = layout.hull(collider).distance_to(from, reach + SLACK)
                && distance <= reach
            {
                let (shape, distance) = (collider.key.shape(), distance.max(0));
                let point = point - units.world(normal.times(distance));
                let has_parts = matches!(collider.piece.kind, PieceKind::Polygon | PieceKind::ChainSegment);
                if let Some(limit) =
                    keep(NearHit { shape, distance: units.world_length(distance), point }, has_parts)
                {
                    reach = units.length(limit);
                    disc.shrink_to(reach + SLACK);
                }
            }
        });
        Ok(())
    }
}

/// Adds a hit to the `count` nearest, of which each shape has at most one. See [`Keep`].
fn keep_nearest(best: &mut BinaryHeap<NearHit>, count: usize, hit: NearHit, has_parts: bool) -> Option<Fx> {
    if has_parts && let Some(&other) = best.iter().find(|other| other.shape == hit.shape) {
        if other <= hit {
            return None;
        }
        best.retain(|kept| kept.shape != hit.shape);
    }
    if best.len() < count {
        best.push(hit);
    } else {
        *best.peek_mut().filter(|furthest| hit < **furthest)? = hit;
    }
    best.peek().filter(|_| best.len() == count).map(|furthest| furthest.distance)
}
