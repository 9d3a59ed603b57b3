//! Sweeps between dynamic bodies of which one is concave or compound. Two convex bodies that overlap are simply
//! pushed apart, but these can cross and lock.

use super::meeting::deeper_impact;
use super::{Course, Path, Traffic, swing};
use crate::collide::{Aabb, ColliderRef};
use crate::math::local::UNIT;

impl Course<'_> {
    /// A fast body's path, if it runs into such a body. From there the two move as one for the rest of the tick,
    /// so neither loses the speed that they have in common.
    pub(super) fn shorten_at_concave(&self, slot: usize, paths: &[Path], all: &Traffic) -> Option<Path> {
        let (path, rigid) = (paths[slot], &self.bodies.rigids[slot]);
        let own = &self.colliders.moving.colliders[self.colliders.moving.range(rigid.body_index as usize)];
        let compound = own.first()?.compound;
        let near = |bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)| {
            all.search(&self.colliders, bounds, &mut |which| {
                let other = self.colliders.get(which);
                if other.dynamic && (compound || other.compound) {
                    let its_path = &paths[self.slot(which)];
                    let closing = path.sweep.shift - its_path.sweep.shift;
                    let stride = closing.x.abs() + closing.y.abs() + path.swing + its_path.swing;
                    if 2 * stride > i64::from(rigid.thinnest) && !(path.tangled && its_path.tangled) {
                        visit(which);
                    }
                }
            });
        };
        let (impact, _, other) = self.first_in_the_way(slot, &path, paths, &near, deeper_impact)?;
        let (its_path, its_rigid) = (&paths[self.slot(other)], &self.bodies.rigids[self.slot(other)]);
        // A body that is not swept keeps its whole path. Two that are meet at their common centre of mass.
        let share = if its_path.fast { rigid.inverse_mass.share(its_rigid.inverse_mass) } else { UNIT };
        let correction = (its_path.sweep.shift - path.sweep.shift).times(share).times(UNIT - impact.time);
        let mut sweep = path.sweep.until(impact.time);
        sweep.shift = path.sweep.shift + correction;
        let path = Path { sweep, cut_short: true, swing: swing(sweep, rigid.extent.into()), ..path };
        Some(self.shorten(slot, path, paths, None))
    }
}
