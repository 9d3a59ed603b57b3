//! Which bodies have moved, for a caller that keeps a copy of their motion.

use alloc::vec::Vec;

use super::{Body, World};
use crate::def::BodyId;
use crate::geometry::Units;
use crate::math::Fx;
use crate::state::{Motion, Place, Velocity};

/// Remembers each body's motion as it was last reported. It compares by content, so it follows any edit, step
/// or restore. The npm package's rooms use it.
#[doc(hidden)]
#[derive(Default)]
pub struct MotionTracker {
    units: Option<Units>,
    moving: Table,
    level: Table,
}

#[derive(Default)]
struct Table {
    ids: Vec<BodyId>,
    /// One for each of `ids`. The spin is kept too, since it also depends on the body's shapes.
    reported: Vec<Option<(Motion, Fx)>>,
}

impl MotionTracker {
    /// Reports each body that was there at the last call and is now gone, with `None`. `with_motion`, it also
    /// reports each body that is new or has changed since it was last reported.
    pub fn update(
        &mut self,
        world: &World,
        with_motion: bool,
        report: &mut dyn FnMut(BodyId, Option<Body<'_>>),
    ) {
        let state = &world.state;
        let is_rescaled = self.units.replace(state.settings.units) != Some(state.settings.units);
        let tables: [(_, _, _, fn(usize) -> Place); 2] = [
            (&mut self.moving, state.moving.ids(), &state.motions, Place::Moving),
            (&mut self.level, state.level.bodies.ids(), &state.level.motions, Place::Level),
        ];
        for (table, ids, motions, place) in tables {
            table.align(ids, &mut |id| {
                if !world.contains(id) {
                    report(id, None);
                }
            });
            if is_rescaled {
                table.reported.fill(None);
            }
            if !with_motion {
                continue;
            }
            for (index, (reported, motion)) in table.reported.iter_mut().zip(motions.iter()).enumerate() {
                let is_still = motion.velocity == Velocity::default();
                let spin = if is_still { Fx::ZERO } else { world.view(place(index)).angular_velocity() };
                if !matches!(reported, Some((old, old_spin)) if old == motion && *old_spin == spin) {
                    *reported = Some((*motion, spin));
                    report(ids[index], Some(world.view(place(index))));
                }
            }
        }
    }
}

impl Table {
    /// Takes on a new sorted list of ids, and reports those that are no longer in it.
    fn align(&mut self, ids: &[BodyId], left: &mut dyn FnMut(BodyId)) {
        if self.ids == ids {
            return;
        }
        let mut reported = alloc::vec![None; ids.len()];
        let mut next = 0;
        for (&id, &old) in self.ids.iter().zip(&self.reported) {
            next += ids[next..].iter().take_while(|&&other| other < id).count();
            if ids.get(next) == Some(&id) {
                reported[next] = old;
            } else {
                left(id);
            }
        }
        *self = Self { ids: ids.to_vec(), reported };
    }
}
