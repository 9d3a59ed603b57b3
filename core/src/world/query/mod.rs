//! Ray casts, shape casts, overlap tests and searches for the nearest shapes.
//!
//! Queries read the state and never change it. The trees are scratch and their shape depends on history, so
//! whatever they find is sorted before it is returned.

mod cast;
mod found;
mod nearest;
mod overlap;
mod path;
mod seams;
mod visit;

pub use cast::CastHit;
pub(super) use found::SpareKeys;
pub use nearest::NearHit;
pub(super) use path::{Meeting, Path, faces};

use super::World;
use crate::collide::{Collider, Colliders};
use crate::def::{BodyId, Filter, ShapeDef};
use crate::error::{Error, check_range};
use crate::geometry::Outline;
use crate::limits::{MAX_COORDINATE, MAX_MOVING_REACH};
use crate::math::{Fx, Vec2};

/// Which shapes a query sees. By default, all but sensors.
///
/// ```
/// # use isostep::{BodyId, QueryFilter};
/// # let shooter = BodyId::from_key(1);
/// const WALLS: u32 = 1;
/// const PLAYERS: u32 = 2;
/// let shot = QueryFilter::new().mask(WALLS | PLAYERS).ignore(shooter);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct QueryFilter {
    category: Option<u32>,
    mask: Option<u32>,
    group: i32,
    sensors: bool,
    ignored: Option<BodyId>,
}

impl QueryFilter {
    /// Sees every shape that is not a sensor, whatever its own filter.
    pub const fn new() -> Self {
        Self { category: None, mask: None, group: 0, sensors: false, ignored: None }
    }

    /// Sees only shapes whose category has one of these bits.
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Sees only shapes whose mask has one of these bits.
    pub const fn category(self, category: u32) -> Self {
        Self { category: Some(category), ..self }
    }

    /// Never sees the shapes of this group if it is negative, and always if it is positive, whatever the mask and
    /// the category. 0 is no group.
    pub const fn group(self, group: i32) -> Self {
        Self { group, ..self }
    }

    /// Whether sensors are seen too.
    pub const fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Leaves out the shapes of one body.
    pub const fn ignore(self, body: BodyId) -> Self {
        Self { ignored: Some(body), ..self }
    }

    #[inline]
    pub(super) fn sees(&self, collider: &Collider) -> bool {
        let filter = collider.filter;
        let passes = match self.group != 0 && self.group == filter.group {
            true => self.group > 0,
            false => {
                self.mask.is_none_or(|mask| mask & filter.category != 0)
                    && self.category.is_none_or(|category| category & filter.mask != 0)
            }
        };
        passes && (self.sensors || !collider.sensor) && self.ignored != Some(collider.key.body())
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// Sees what a shape with this filter would collide with.
impl From<Filter> for QueryFilter {
    fn from(filter: Filter) -> Self {
        Self::new().category(filter.category).mask(filter.mask).group(filter.group)
    }
}

impl World {
    /// Every collider at its present pose.
    pub(super) fn colliders(&self) -> Colliders<'_> {
        self.scratch.broad.colliders(&self.state)
    }

    /// The same, for searches that need find only what a filter sees.
    fn colliders_for(&self, filter: QueryFilter) -> Colliders<'_> {
        // A positive group is seen whatever its category.
        self.colliders().with_categories(filter.mask.filter(|_| filter.group <= 0))
    }

    fn checked_point(&self, point: impl Into<Vec2>) -> Result<Vec2, Error> {
        let point = point.into();
        self.state.settings.units.check_vector("a query's coordinate", point, MAX_COORDINATE).map(|()| point)
    }

    /// A radius to search within, as a solver length.
    fn checked_reach(&self, field: &'static str, reach: Fx) -> Result<i64, Error> {
        let units = self.state.settings.units;
        check_range(field, reach, Fx::ZERO, units.meters(MAX_MOVING_REACH)).map(|()| units.length(reach))
    }

    fn cut(&self, shape: &ShapeDef) -> Result<Outline, Error> {
        Outline::new(shape, self.state.settings.units, MAX_MOVING_REACH)
    }
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use crate::collide::Aabb;
    use crate::math::local::Local;
    use crate::{BodyDef, BodyKind, QueryFilter, ShapeDef, World, WorldDef};

    /// How many nodes of the trees a small query enters in a square grid of bodies.
    fn nodes_entered(side: i32) -> usize {
        let mut world = World::new(&WorldDef::new()).unwrap();
        for i in 0..side * side {
            let def = BodyDef::new(if i % 2 == 0 { BodyKind::Static } else { BodyKind::Dynamic });
            world.spawn(&def.position((i % side * 3, i / side * 3)).shape(ShapeDef::circle(1))).unwrap();
        }
        assert_eq!(world.overlap_point((30, 30), QueryFilter::new()).unwrap().len(), 1);

        let spot = Aabb::around((30, 30).into(), Local::ZERO, Local::ZERO, world.state.settings.units);
        let entered = Cell::new(0);
        let test = |_: &Aabb| {
            entered.set(entered.get() + 1);
            true
        };
        world.colliders().search(&spot, test, |_| {});
        entered.get()
    }

    #[test]
    fn a_world_of_64_times_the_bodies_costs_a_query_at_most_3_times_the_work() {
        let small = nodes_entered(16);
        assert!(small > 0, "the query did not use the trees");
        assert!(nodes_entered(128) <= 3 * small);
    }
}
