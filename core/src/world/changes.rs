//! Which bodies have moved, for a caller that keeps a copy of their motion.

use alloc::vec::Vec;

use super::{Body, World};
use crate::def::BodyId;
use crate::geometry::Units;
use crate::state::{Level, Motion, Place, Shared};

/// Remembers each body's motion as it was last reported. It compares by content, so it follows any edit, step
/// or restore. The npm package's rooms use it.
#[doc(hidden)]
#[derive(Default)]
pub struct MotionTracker {
    units: Option<Units>,
    moving: Table,
    level: Table,
    /// The static bodies, if every one has been reported as it is here.
    reported_level: Option<Shared<Level>>,
}

#[derive(Default)]
struct Table {
    ids: Vec<BodyId>,
    /// One for each of `ids`.
    reported: Vec<Print>,
}

/// A body's position, angle, velocity and spin, packed to be compared without branches.
type Print = [i64; 5];

/// No body is that far out.
const UNREPORTED: Print = [i64::MIN; 5];

#[inline(always)]
fn print(motion: &Motion, spin: i64) -> Print {
    let velocity = (i64::from(motion.velocity.x) << 32) | i64::from(motion.velocity.y as u32);
    [motion.position.x.to_bits(), motion.position.y.to_bits(), motion.angle.0.into(), velocity, spin]
}

#[inline(always)]
fn differ(a: &Print, b: &Print) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) | (a[4] ^ b[4]) != 0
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
        // A character's own speed is not in its motion. It is reported now, and once more after it has stopped.
        self.forget_characters(world);
        let is_rescaled = self.units.replace(state.settings.units) != Some(state.settings.units);
        let tables = [
            (&mut self.moving, state.moving.ids(), &state.motions, Place::Moving as fn(usize) -> Place),
            (&mut self.level, state.level.bodies.ids(), &state.level.motions, Place::Level),
        ];
        let is_level_known = self.reported_level.as_ref().is_some_and(|level| level.is(&state.level));
        let count = if is_level_known && !is_rescaled { 1 } else { 2 };
        for (table, ids, motions, place) in tables.into_iter().take(count) {
            table.align(ids, &mut |id| {
                if !world.contains(id) {
                    report(id, None);
                }
            });
            if is_rescaled {
                table.reported.fill(UNREPORTED);
            }
            if !with_motion {
                continue;
            }
            for (index, (reported, motion)) in table.reported.iter_mut().zip(motions.iter()).enumerate() {
                // What a rim speed means depends on the body's shapes. Only moving bodies have one.
                let rim = motion.velocity.rim;
                let spin = if rim == 0 { 0 } else { state.moving[index].spin(rim).to_bits() };
                let now = print(motion, spin);
                if differ(reported, &now) {
                    *reported = now;
                    report(ids[index], Some(world.view(place(index))));
                }
            }
        }
        if count == 2 {
            self.reported_level = with_motion.then(|| state.level.clone());
        }
        self.forget_characters(world);
    }

    /// Has the next update with motion report this body, changed or not.
    pub fn forget(&mut self, id: BodyId) {
        if let Ok(index) = self.moving.ids.binary_search(&id) {
            self.moving.reported[index] = UNREPORTED;
        }
        if let Ok(index) = self.level.ids.binary_search(&id) {
            (self.level.reported[index], self.reported_level) = (UNREPORTED, None);
        }
    }

    fn forget_characters(&mut self, world: &World) {
        world.state.characters.iter().for_each(|character| self.forget(character.body));
    }
}

impl Table {
    /// Takes on a new sorted list of ids, and reports those that are no longer in it.
    fn align(&mut self, ids: &[BodyId], left: &mut dyn FnMut(BodyId)) {
        let mut bits = self.ids.len() ^ ids.len();
        for (old, new) in self.ids.iter().zip(ids) {
            bits |= (old.to_bits() ^ new.to_bits()) as usize;
        }
        if bits == 0 {
            return;
        }
        let mut reported = alloc::vec![UNREPORTED; ids.len()];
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
