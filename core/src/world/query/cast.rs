//! Ray casts and shape casts.

use alloc::vec::Vec;
use core::cell::Cell;

use super::{Path, QueryFilter, faces};
use crate::collide::{Hull, OwnedHull};
use crate::def::{ShapeDef, ShapeId};
use crate::error::Error;
use crate::math::local::Local;
use crate::math::{Fx, Vec2};
use crate::sort::sort_by_key;
use crate::world::World;

/// Where a ray or a moving shape meets a shape of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CastHit {
    /// What was hit.
    pub shape: ShapeId,
    /// How much of the way had been covered, from 0 to 1.
    pub fraction: Fx,
    /// The same as a length.
    pub distance: Fx,
    /// On the surface of what was hit, in the world.
    pub point: Vec2,
    /// Out of what was hit.
    pub normal: Vec2,
}

/// How many hits a cast wants.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Nearest,
    All,
}

impl World {
    /// The first shape on the line between two points. Of shapes equally near, that with the lowest id.
    ///
    /// A shape that the ray starts inside is hit at fraction 0; [ignore](QueryFilter::ignore) a shooter's own
    /// body. Chains and one-way platforms are hit only from their solid side.
    ///
    /// ```
    /// # use isostep::{BodyDef, QueryFilter, ShapeDef, Vec2, World, WorldDef};
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let floor = world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(40, 2)))?;
    /// let hit = world.cast_ray((3, 9), (3, -9), QueryFilter::new())?.unwrap();
    /// assert_eq!((hit.shape.body, hit.point, hit.normal), (floor, Vec2::from((3, 1)), Vec2::Y));
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<CastHit>, Error> {
        Ok(self.cast(None, [from.into(), to.into()], filter, Wanted::Nearest)?.first().copied())
    }

    /// The first hit on every shape on the line between two points, by distance and then by id.
    pub fn cast_ray_all(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Vec<CastHit>, Error> {
        self.cast(None, [from.into(), to.into()], filter, Wanted::All)
    }

    /// As [`cast_ray`](Self::cast_ray), for a shape whose origin moves between two points without turning.
    /// Only the shape's geometry, offset and angle count.
    pub fn cast_shape(
        &self,
        shape: &ShapeDef,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<CastHit>, Error> {
        Ok(self.cast(Some(shape), [from.into(), to.into()], filter, Wanted::Nearest)?.first().copied())
    }

    /// As [`cast_ray_all`](Self::cast_ray_all), for a shape.
    pub fn cast_shape_all(
        &self,
        shape: &ShapeDef,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Vec<CastHit>, Error> {
        self.cast(Some(shape), [from.into(), to.into()], filter, Wanted::All)
    }

    fn cast(
        &self,
        shape: Option<&ShapeDef>,
        [from, to]: [Vec2; 2],
        filter: QueryFilter,
        wanted: Wanted,
    ) -> Result<Vec<CastHit>, Error> {
        let (from, to) = (self.checked_point(from)?, self.checked_point(to)?);
        let outline = shape.map(|shape| self.cut(shape)).transpose()?;
        let (colliders, units) = (self.colliders(), self.state.settings.units);
        let path = Path::new(from, units.between(from, to), units);
        let limit = Cell::new(path.length);

        let mut found = Vec::new();
        let mut sweep = |part: u16, hull: Hull| {
            path.search(&self.colliders_for(filter), hull, 0, &limit, &mut |which| {
                let (collider, target) = (colliders.get(which), colliders.hull(which));
                if filter.sees(collider)
                    && let Some(touched) = path.meet(hull, (target, collider.origin), 0)
                    && touched.distance <= limit.get()
                    && let Some(meeting) = touched.across_seams((&colliders, units), &filter, hull, which, 0)
                    && (meeting.distance > 0 || meeting.is_overlap() || meeting.is_entering())
                    && faces(collider, target, hull, &meeting)
                {
                    if wanted == Wanted::Nearest {
                        limit.set(meeting.distance);
                    }
                    let hit = CastHit {
                        shape: collider.key.shape(),
                        fraction: Fx::from_ratio(meeting.distance, path.length),
                        distance: units.world_length(meeting.distance),
                        point: collider.origin + units.world(touched.point(hull, target)),
                        normal: meeting.normal.to_vec2(),
                    };
                    found.push((hit, (collider.key.part(), part)));
                }
            });
        };
        match &outline {
            Some(outline) => outline.pieces.iter().for_each(|piece| {
                sweep(piece.part, Hull { piece, corners: piece.corners(&outline.corners) });
            }),
            None => sweep(0, OwnedHull::point(Local::ZERO).hull()),
        }

        // The parts break every tie, so the result does not depend on the tree's order.
        sort_by_key(&mut found, |(hit, parts)| (hit.shape, hit.distance, *parts));
        found.dedup_by_key(|(hit, _)| hit.shape);
        sort_by_key(&mut found, |(hit, _)| hit.distance);
        Ok(found.into_iter().map(|(hit, _)| hit).collect())
    }
}
