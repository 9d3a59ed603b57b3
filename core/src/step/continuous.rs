//! Stops fast bodies where they first meet something, so that they cannot pass through it. They keep their
//! velocity, and the next step's contact deals with it.

mod concave;
mod kinematic;
mod meeting;
mod traffic;

use alloc::vec::Vec;

pub(super) use kinematic::{add_contacts as add_kinematic_contacts, expected_path};

use crate::collide::{Aabb, BroadPhase, ColliderRef, Colliders, Impact, PackedManifold, Sweep};
use crate::math::local::UNIT;
use crate::solver::{Bodies, Tuning};
use crate::state::State;
use meeting::Meeting;
pub(super) use traffic::Traffic;

/// The move of an active body in this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    pub sweep: Sweep,
    pub cut_short: bool,
    /// The most that turning moves any point of the body.
    swing: i64,
    /// How deep the body began the step in static and kinematic ones.
    pub sunk: i64,
    /// The body is swept, and is no bullet.
    pub fast: bool,
    /// It lies across another dynamic body, and must be free to leave it.
    pub tangled: bool,
}

impl Path {
    /// The furthest that any point of the body moves.
    #[inline]
    pub fn stride(&self) -> i64 {
        self.sweep.shift.x.abs() + self.sweep.shift.y.abs() + self.swing
    }

    /// Holds a piece of the body all the way, given its bounds at the start.
    #[inline]
    pub fn cover(&self, bounds: &Aabb) -> Aabb {
        bounds.swept(self.sweep.shift).grown(self.swing)
    }
}

#[derive(Clone, Default)]
pub(super) struct Continuous {
    /// One for each of the solver's slots.
    pub paths: Vec<Path>,
    /// The slots to sweep.
    fast: Vec<u32>,
    bullets: Vec<u32>,
    kinematic: Traffic,
    all: Traffic,
}

/// Visits the colliders of some kind within bounds.
type Search<'a> = dyn Fn(&Aabb, &mut dyn FnMut(ColliderRef)) + 'a;

/// Finds when two pieces meet.
type ImpactFn = fn(&Meeting) -> Option<Impact>;

/// What a sweep reads.
struct Course<'a> {
    colliders: Colliders<'a>,
    state: &'a State,
    bodies: &'a Bodies,
    kinematic: &'a Traffic,
}

impl Continuous {
    /// Starts the paths, with what the contacts say of each body.
    pub fn begin(&mut self, manifolds: &[PackedManifold], bodies: &Bodies) {
        self.paths.clear();
        self.paths.resize(bodies.speeds.len(), Path::default());
        for packed in manifolds {
            if !packed.dynamic {
                let path = &mut self.paths[bodies.slots_of(packed)[0] as usize];
                path.sunk = path.sunk.max(-packed.min_separation());
            } else if packed.is_tangled() {
                bodies.slots_of(packed).into_iter().for_each(|slot| self.paths[slot as usize].tangled = true);
            }
        }
    }

    pub fn sweep(&mut self, state: &State, broad: &BroadPhase, bodies: &Bodies, tuning: &Tuning) {
        let colliders = broad.colliders(state);
        self.fast.clear();
        self.fast.reserve(self.paths.len());
        self.bullets.clear();
        for (slot, path) in self.paths.iter_mut().enumerate().skip(1) {
            let rigid = &bodies.rigids[slot];
            path.sweep = tuning.sweep(bodies.travel[slot], rigid.rim_bits);
            path.swing = swing(path.sweep, rigid.extent.into());
            let stride = path.stride();
            if !rigid.dynamic {
                continue;
            }
            if rigid.bullet {
                self.bullets.push(slot as u32);
            } else if 2 * stride.max(2 * path.sunk) > i64::from(rigid.thinnest) {
                // A slower body cannot get its middle into anything within the step.
                self.fast.push(slot as u32);
                path.fast = true;
            }
        }
        let meter = state.settings.units.meter();
        if !self.fast.is_empty() {
            self.kinematic.index_kinematic(&colliders, bodies, &self.paths, meter, self.fast.len());
        }
        let course = Course { colliders, state, bodies, kinematic: &self.kinematic };
        for &slot in &self.fast {
            self.paths[slot as usize] =
                course.shorten(slot as usize, self.paths[slot as usize], &self.paths, None);
        }
        if colliders.moving.has_dynamic_compound() && !self.fast.is_empty() {
            self.all.index_all(&colliders, bodies, &self.paths, meter);
            shorten_together(&mut self.paths, &self.fast, &|slot, paths| {
                course.shorten_at_concave(slot, paths, &self.all).unwrap_or(paths[slot])
            });
        }
        // Bullets are swept against the other bodies' shortened paths, and against each other's whole ones.
        if !self.bullets.is_empty() {
            self.all.index_all(&colliders, bodies, &self.paths, meter);
            shorten_together(&mut self.paths, &self.bullets, &|slot, paths| {
                course.shorten(slot, paths[slot], paths, Some(&self.all))
            });
        }
    }
}

/// Replaces the paths of some slots. Each is worked out from all the paths as they were before.
fn shorten_together(paths: &mut Vec<Path>, slots: &[u32], shorten: &dyn Fn(usize, &[Path]) -> Path) {
    let first = paths.len();
    for &slot in slots {
        paths.push(shorten(slot as usize, paths));
    }
    for (index, &slot) in slots.iter().enumerate() {
        paths[slot as usize] = paths[first + index];
    }
    paths.truncate(first);
}

/// The arc at the body's extent, or at most its diameter.
#[inline]
fn swing(sweep: Sweep, extent: i64) -> i64 {
    // 101 / 16 is just above two pi.
    let radians = (sweep.turn.abs() * 101 / 16).min(2 << 32);
    ((radians >> 4) * extent) >> 28
}

impl Course<'_> {
    fn slot(&self, which: ColliderRef) -> usize {
        self.bodies.slot_of(which, &self.colliders)
    }

    /// The body's path, ended at the first moving thing in its way, and then at the first static one. A bullet is given
    /// the paths of `all` bodies, and any other body meets only kinematic ones.
    fn shorten(&self, slot: usize, mut path: Path, paths: &[Path], all: Option<&Traffic>) -> Path {
        if all.is_some() || !self.colliders.moving.kinematic.is_empty() {
            let near = |bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)| {
                all.unwrap_or(self.kinematic).search(&self.colliders, bounds, &mut |other| {
                    if all.is_some() || !self.colliders.get(other).dynamic {
                        visit(other);
                    }
                });
            };
            if let Some((impact, own, other)) =
                self.first_in_the_way(slot, &path, paths, &near, meeting::impact)
            {
                let sweeps = [path.sweep, paths[self.slot(other)].sweep];
                path = Path { sweep: path.sweep.until(impact.time), cut_short: true, ..path };
                // The obstacle goes on for the rest of the tick, and must not pass through the body.
                let obstacle = &self.bodies.rigids[self.slot(other)];
                if !(obstacle.dynamic && obstacle.bullet) {
                    let rest = sweeps[1].shift.times(UNIT - impact.time);
                    path.sweep.shift = path.sweep.shift + impact.normal.times(rest.along(impact.normal));
                }
                if !obstacle.dynamic
                    && let Some([carried, sliding]) = kinematic::carry(
                        &self.colliders,
                        self.state,
                        [own, other],
                        sweeps,
                        impact,
                        path.sweep.shift,
                    )
                {
                    // It slides on along the obstacle, unless that takes it into something else.
                    path.sweep.shift = sliding;
                    let others = |bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)| {
                        near(bounds, &mut |found| {
                            if found != other {
                                visit(found)
                            }
                        })
                    };
                    if self.first_in_the_way(slot, &path, paths, &others, meeting::impact).is_some() {
                        path.sweep.shift = carried;
                    }
                }
            }
        }
        // An obstacle cannot carry the body along a locked axis.
        path.sweep.shift = self.bodies.rigids[slot].locks.free_part(path.sweep.shift);
        let near =
            |bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)| self.colliders.level_within(bounds, visit);
        match self.first_in_the_way(slot, &path, paths, &near, meeting::impact) {
            Some((impact, ..)) => Path { sweep: path.sweep.until(impact.time), cut_short: true, ..path },
            None => path,
        }
    }

    /// The earliest impact with the colliders that `near` finds. Ties go to the lowest pair.
    fn first_in_the_way(
        &self,
        slot: usize,
        path: &Path,
        paths: &[Path],
        near: &Search,
        impact: ImpactFn,
    ) -> Option<(Impact, ColliderRef, ColliderRef)> {
        let mut first: Option<(Impact, ColliderRef, ColliderRef)> = None;
        for own in
            self.colliders.moving.range(self.bodies.rigids[slot].body_index as usize).map(ColliderRef::moving)
        {
            let collider = self.colliders.get(own);
            if collider.sensor {
                continue;
            }
            let bounds = path.cover(&collider.bounds);
            near(&bounds, &mut |other| {
                let (obstacle, its_path) = (self.colliders.get(other), &paths[self.slot(other)]);
                if !obstacle.sensor
                    && its_path.cover(&obstacle.bounds).overlaps(&bounds)
                    && self.colliders.may_meet(collider, obstacle)
                    && let Some(meeting) =
                        Meeting::new(&self.colliders, self.state, own, path, other, its_path.sweep)
                    && let Some(impact) = impact(&meeting)
                    && first.is_none_or(|(best, a, b)| {
                        let key = |which| self.colliders.get(which).key;
                        (impact.time, collider.key, obstacle.key) < (best.time, key(a), key(b))
                    })
                {
                    first = Some((impact, own, other));
                }
            });
        }
        first
    }
}
