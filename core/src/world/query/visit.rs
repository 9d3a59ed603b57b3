//! Overlap tests that call a function for each shape, and allocate nothing.
//!
//! The shapes are sorted first. In the order of the trees, a game that acts on each would desync.

use alloc::vec::Vec;
use core::cell::Cell;
use core::mem;
use core::panic::RefUnwindSafe;

use spin::mutex::SpinMutex;

use super::QueryFilter;
use super::overlap::ROUNDING;
use crate::collide::Aabb;
use crate::def::{BodyId, ShapeId};
use crate::error::Error;
use crate::math::local::Local;
use crate::math::{Fx, Vec2};
use crate::world::World;

/// How many results are sorted on the stack.
const ON_STACK: usize = 128;

/// A buffer for more results than that, kept from one query to the next.
#[derive(Default)]
pub(in crate::world) struct SpareKeys(SpinMutex<Vec<u64>>);

/// It is locked only to be swapped.
impl RefUnwindSafe for SpareKeys {}

impl Clone for SpareKeys {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Shapes, as numbers that sort in order of id.
struct Found<'a> {
    count: usize,
    first: [u64; ON_STACK],
    /// All of them, once they are more than `first` holds.
    all: Vec<u64>,
    spare: &'a SpareKeys,
}

impl<'a> Found<'a> {
    fn new(spare: &'a SpareKeys) -> Self {
        Self { count: 0, first: [0; ON_STACK], all: Vec::new(), spare }
    }

    #[inline]
    fn push(&mut self, shape: ShapeId) {
        let key = (u64::from(shape.body.0) << 16) | u64::from(shape.index);
        if self.count == ON_STACK {
            self.all = mem::take(&mut self.spare.0.lock());
            self.all.clear();
            self.all.extend_from_slice(&self.first);
        }
        match self.first.get_mut(self.count) {
            Some(place) => *place = key,
            None => self.all.push(key),
        }
        self.count += 1;
    }

    fn visit(&mut self, visit: &mut dyn FnMut(ShapeId)) {
        let keys = self.first.get_mut(..self.count).unwrap_or(&mut self.all);
        keys.sort_unstable();
        for same in keys.chunk_by(|a, b| a == b) {
            visit(BodyId((same[0] >> 16) as u32).shape(same[0] as u16));
        }
        if self.count > ON_STACK {
            mem::swap(&mut *self.spare.0.lock(), &mut self.all);
        }
    }
}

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
        let bounds = Aabb::around(center, Local::new(-radius, -radius), Local::new(radius, radius), units);
        self.colliders().search_outward(&Cell::new(bounds), |collider, layout| {
            let from = units.between(collider.origin, center);
            let holds_middle = (from - collider.piece.middle()).length_squared() <= radius * radius;
            if filter.sees(collider) && (holds_middle || layout.hull(collider).holds(from, radius)) {
                found.push(collider.key.shape());
            }
        });
        Ok(())
    }
}
