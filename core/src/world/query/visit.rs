//! Overlap tests that call a function for each shape, and allocate nothing.
//!
//! The shapes are sorted first. In the order of the trees, a game that acts on each would desync.

use super::QueryFilter;
use super::found::Found;
use super::overlap::ROUNDING;
use crate::collide::Disc;
use crate::def::ShapeId;
use crate::error::Error;
use crate::math::{Fx, Vec2};
use crate::world::World;

impl World {
    /// Calls `visit` with each shape that is within `radius` of a point, in order of id.
    pub fn for_each_in_circle(
        &self,
        center: impl Into<Vec2>,
        radius: impl Into<Fx>,
        filter: QueryFilter,
        mut visit: impl FnMut(ShapeId),
    ) -> Result<(), Error> {
        let mut found = Found::new(&self.spare_keys);
        self.search_circle(center.into(), radius.into(), filter, &mut found)?;
        found.visit(&mut visit);
        Ok(())
    }

    /// Calls `visit` with each shape that [`overlap_box`](Self::overlap_box) would return, in the same order.
    pub fn for_each_in_box(
        &self,
        corner: impl Into<Vec2>,
        opposite: impl Into<Vec2>,
        filter: QueryFilter,
        mut visit: impl FnMut(ShapeId),
    ) -> Result<(), Error> {
        let mut found = Found::new(&self.spare_keys);
        self.search_box(corner.into(), opposite.into(), filter, &mut |shape| found.push(shape))?;
        found.visit(&mut visit);
        Ok(())
    }

    fn search_circle(
        &self,
        center: Vec2,
        radius: Fx,
        filter: QueryFilter,
        found: &mut Found,
    ) -> Result<(), Error> {
        let (center, units) = (self.checked_point(center)?, self.state.settings.units);
        let radius = self.checked_reach("a query's radius", radius)? + ROUNDING;
        self.colliders_for(filter).search_outward(Disc::new(center, radius, units), |collider, layout, _| {
            let from = units.between(collider.origin, center);
            let holds_middle = (from - collider.piece.middle()).length_squared() <= radius * radius;
            if filter.sees(collider) && (holds_middle || layout.hull(collider).holds(from, radius)) {
                found.push(collider.key.shape());
            }
        });
        Ok(())
    }
}
