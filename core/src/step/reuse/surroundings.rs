//! The static, kinematic and sleeping bodies that differ between two timelines, and where they can have an effect.

use alloc::vec::Vec;

use crate::collide::{Aabb, Tolerances, for_each_changed_shape};
use crate::def::BodyId;
use crate::geometry::Units;
use crate::solver::Tuning;
use crate::state::{Motion, Shape, State};
use crate::step::continuous::expected_path;

#[derive(Clone, Default)]
pub(super) struct Surroundings {
    /// The ids of the static and kinematic ones. They are sorted by [`add_resting`](Self::add_resting).
    pub changed: Vec<u32>,
    /// Around each solid shape that differs, as it was and as it is.
    pub reaches: Vec<Aabb>,
}

impl Surroundings {
    pub fn clear(&mut self) {
        self.changed.clear();
        self.reaches.clear();
    }

    /// Adds a moving body that differs, as it is in one timeline, if it is kinematic there.
    pub fn add_moving(&mut self, state: &State, body: usize, tuning: &Tuning) {
        let rigid_body = &state.moving[body];
        if !rigid_body.is_dynamic() {
            // It looks for what it will strike as far as a stride beyond its path.
            let travel = 2 * expected_path(body as u32, state, tuning).stride();
            for shape in rigid_body.data.shapes.iter() {
                self.add_shape(shape, &state.motions[body], travel, tuning.units);
            }
            self.changed.push(rigid_body.def.id.0);
        }
    }

    /// Adds the static bodies and the sleepers that differ.
    pub fn add_resting(&mut self, old: &State, new: &State) {
        old.level.changes(&new.level, &mut |id, _, _| self.changed.push(id as u32));
        self.changed.sort_unstable();
        for (old_table, new_table) in [(&old.level, &new.level), (&old.sleepers, &new.sleepers)] {
            for_each_changed_shape(old_table, new_table, &mut |resting, shape, _| {
                self.add_shape(shape, &resting.motion, 0, new.settings.units);
            });
        }
    }

    pub fn has_changed(&self, body: BodyId) -> bool {
        self.changed.binary_search(&body.0).is_ok()
    }

    fn add_shape(&mut self, shape: &Shape, motion: &Motion, travel: i64, units: Units) {
        if shape.def.sensor {
            return;
        }
        let (rotation, mut reach) = (motion.angle.rotation(), Aabb::EMPTY);
        for corner in &shape.outline.corners {
            let point = corner.point().rotated(rotation);
            let around = Aabb::around(motion.position, point, point, units);
            for axis in 0..2 {
                reach.min[axis] = reach.min[axis].min(around.min[axis]);
                reach.max[axis] = reach.max[axis].max(around.max[axis]);
            }
        }
        let radius = shape.outline.pieces.iter().map(|piece| piece.radius()).fold(0, i64::max);
        // A collider's bounds have half the speculative distance. The rest is for rounding.
        self.reaches.push(reach.grown(radius + travel + Tolerances::new(units).speculative));
    }
}
