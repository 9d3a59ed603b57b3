//! Which bodies have moved, for a caller that keeps a copy of their motion.

use alloc::vec::Vec;

use super::{Body, World};
use crate::def::BodyId;
use crate::geometry::Units;
use crate::state::{Motion, Place, Resting, Table};

/// Remembers each body's motion as it was last reported. It compares by content, so it follows any edit, step
/// or restore. The npm package's rooms use it.
#[doc(hidden)]
#[derive(Default)]
pub struct MotionTracker {
    units: Option<Units>,
    moving: List,
    /// The static and the sleeping bodies at the last update.
    seen: [Table<Resting>; 2],
    /// Those of them whose motion has been reported, as it was then.
    reported: [Table<Resting>; 2],
}

#[derive(Default)]
struct List {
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
        if self.units.replace(state.settings.units) != Some(state.settings.units) {
            self.moving.reported.fill(UNREPORTED);
            self.reported = Default::default();
        }
        let (mut left, resting) = (Vec::new(), [&state.level, &state.sleepers]);
        let positions: Option<Vec<_>> = (!state.moving.is_tidy()).then(|| state.moving.positions().collect());
        let in_order: Option<Vec<_>> = positions
            .as_ref()
            .map(|positions| positions.iter().map(|&index| state.moving.ids()[index]).collect());
        self.moving.align(in_order.as_deref().unwrap_or(state.moving.ids()), &mut |id| left.push(id));
        for (seen, table) in self.seen.iter_mut().zip(resting) {
            seen.changes(table, &mut |id, _, new| left.extend(new.is_none().then_some(BodyId(id as u32))));
            seen.clone_from(table);
        }
        for id in left.into_iter().filter(|&id| !world.contains(id)) {
            self.forget(id);
            report(id, None);
        }
        if with_motion {
            self.report_motion(world, positions.as_deref(), report);
        }
        self.forget_characters(world);
    }

    /// A body that has fallen asleep or woken is reported as a new one is. `positions` are those of the moving
    /// bodies in order of id, unless their list is tidy.
    fn report_motion(
        &mut self,
        world: &World,
        positions: Option<&[usize]>,
        report: &mut dyn FnMut(BodyId, Option<Body<'_>>),
    ) {
        let state = &world.state;
        for (rank, reported) in self.moving.reported.iter_mut().enumerate() {
            let index = positions.map_or(rank, |positions| positions[rank]);
            let motion = &state.motions[index];
            // What a rim speed means depends on the body's shapes.
            let now = print(motion, state.moving[index].spin(motion.velocity.rim).to_bits());
            if differ(reported, &now) {
                *reported = now;
                report(state.moving.ids()[index], Some(world.view(Place::Moving(index))));
            }
        }
        for (reported, table) in self.reported.iter_mut().zip([&state.level, &state.sleepers]) {
            reported.changes(table, &mut |id, old, new| {
                let [old, new] = [old, new].map(|row| row.map(|row| print(&row.motion, 0)));
                if new.is_some() && new != old {
                    report(BodyId(id as u32), Some(world.view(Place::Resting(BodyId(id as u32)))));
                }
            });
            reported.clone_from(table);
        }
    }

    /// Has the next update with motion report this body, changed or not.
    pub fn forget(&mut self, id: BodyId) {
        if let Ok(index) = self.moving.ids.binary_search(&id) {
            self.moving.reported[index] = UNREPORTED;
        }
        for table in self.reported.iter_mut().filter(|table| table.get(id.0.into()).is_some()) {
            table.set(id.0.into(), None);
        }
    }

    fn forget_characters(&mut self, world: &World) {
        world.state.characters.iter().for_each(|character| self.forget(character.body));
    }
}

impl List {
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
