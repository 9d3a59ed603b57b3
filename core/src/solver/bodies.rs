//! The active bodies during a step.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Rigid, Tuning};
use crate::collide::{ColliderRef, Colliders, PackedManifold};
use crate::math::Fx;
use crate::math::local::{Local, UNIT, UNIT_BITS};
use crate::math::round::{narrow, scale};
use crate::math::scaled::Scaled;
use crate::state::{IdList, Load, Locks, RigidBody, Settings, Shared, State, Velocity};

/// Between passes every part of a velocity is within 800 solver units a second: twice the speed cap.
pub(super) const SPEED_BOUND: i32 = 800 << 18;
/// 2^32 over the golden ratio. Its multiples, wrapped, spread evenly at every scale.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

/// A velocity as the lanes load it: x, y, rim and a spare.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Speed(pub [i32; 4]);

impl Speed {
    #[inline(always)]
    pub(super) fn with(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        let (a, b) = (self.0, other.0);
        Self([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }
}

impl From<Velocity> for Speed {
    #[inline(always)]
    fn from(Velocity { x, y, rim }: Velocity) -> Self {
        Self([x, y, rim, 0])
    }
}

/// Slot 0 stands for every body that is not moving. The active bodies follow, in order of id.
#[derive(Clone, Default)]
pub(crate) struct Bodies {
    /// The records that the slots were assigned from, and whether each moving body is dynamic.
    source: Option<(Shared<IdList<RigidBody>>, Settings)>,
    pub(super) dynamic: Vec<bool>,
    /// The slot of each moving body.
    pub slots: Vec<u32>,
    /// How many times the slots have been assigned.
    pub(super) assignments: u64,
    /// The slots that this step solves. A rollback copies the others.
    solved: Vec<Range<usize>>,
    pub rigids: Vec<Rigid>,
    /// Whether any of them [is general](Rigid::is_general).
    pub(super) any_general: bool,
    /// The slots whose velocities differ from the state's, by a locked axis or a smaller rim.
    converted: Vec<u32>,
    /// Velocities within these need no capping. The third is the cap on rim speed itself.
    safe: Vec<Speed>,
    /// The velocity that gravity and forces add in a substep.
    pub gains: Vec<Speed>,
    /// The slots that had a force in the last step, with their gains without it.
    loaded: Vec<(u32, Speed)>,
    /// Slots with damping, and the Q30 factors on their speed and spin in a substep.
    damped: Vec<(u32, [i32; 2])>,

    pub speeds: Vec<Speed>,
    /// What the velocities would be without this substep's contact impulses.
    unconstrained: Vec<Speed>,
    /// The velocities that the last substep moved by.
    pub(super) moves: Vec<Speed>,
    /// The sum of those over the substeps so far.
    pub travel: Vec<[i64; 4]>,
}

impl Bodies {
    /// Gives each active body a slot, unless it has one from the last step.
    pub(super) fn update_slots(&mut self, state: &State, tuning: &Tuning) {
        self.loaded.drain(..).for_each(|(slot, gain)| self.gains[slot as usize] = gain);
        let same_records = self
            .source
            .as_ref()
            .is_some_and(|(moving, settings)| moving.is(&state.moving) && *settings == state.settings);
        let mut known = state.motions.iter().zip(&self.dynamic).zip(&self.slots);
        if !same_records || known.any(|((motion, &dynamic), &slot)| motion.is_active(dynamic) != (slot != 0))
        {
            self.assign_slots(state, tuning);
        }
    }

    /// The moving bodies marked in `skipped`, which may be empty, are not integrated.
    pub(super) fn gather(&mut self, state: &State, skipped: &[bool], tuning: &Tuning) {
        self.update_slots(state, tuning);
        for load in &state.loads {
            let Some(body_index) =
                state.moving.find(load.body).filter(|&body_index| self.slots[body_index] != 0)
            else {
                continue;
            };
            let slot = self.slots[body_index];
            self.loaded.push((slot, self.gains[slot as usize]));
            self.gains[slot as usize] = gain(&state.moving[body_index], Some(load), tuning);
        }
        self.speeds.clear();
        self.speeds.push(Speed::default());
        self.speeds.extend(
            self.rigids[1..]
                .iter()
                .map(|rigid| Speed::from(state.motions[rigid.body_index as usize].velocity)),
        );
        for &slot in &self.converted {
            let (rigid, Speed([x, y, rim, _])) =
                (&self.rigids[slot as usize], &mut self.speeds[slot as usize]);
            let linear = rigid.locks.free_part(Local::new((*x).into(), (*y).into()));
            (*x, *y) = (narrow(linear.x), narrow(linear.y));
            *rim = narrow(scale((*rim).into(), -i32::from(rigid.sensor_bits)));
        }
        self.start_from_speeds();
        self.moves.resize(self.speeds.len(), Speed::default());
        self.travel.clear();
        self.travel.resize(self.speeds.len(), [0; 4]);

        self.solved.clear();
        self.solved.reserve(skipped.len() / 2 + 1);
        let mut first = 1;
        for (&slot, _) in self.slots.iter().zip(skipped).filter(|(_, skipped)| **skipped) {
            if first < slot as usize {
                self.solved.push(first..slot as usize);
            }
            first = slot as usize + 1;
        }
        self.solved.push(first..self.speeds.len());
    }

    /// Makes the present velocities those that the substeps start from.
    pub(super) fn start_from_speeds(&mut self) {
        self.unconstrained.clone_from(&self.speeds);
    }

    fn assign_slots(&mut self, state: &State, tuning: &Tuning) {
        self.source = Some((state.moving.clone(), state.settings));
        self.assignments += 1;
        self.dynamic.clear();
        self.dynamic.extend(state.moving.iter().map(|rigid_body| rigid_body.is_dynamic()));
        self.slots.clear();
        self.damped.clear();
        self.converted.clear();
        self.any_general = false;
        for list in [&mut self.safe, &mut self.gains] {
            list.clear();
            list.push(Speed::default());
        }
        self.rigids.clear();
        self.rigids.push(Rigid::default());
        for (body_index, (rigid_body, motion)) in state.moving.iter().zip(&state.motions).enumerate() {
            let (def, dynamic) = (&rigid_body.def, rigid_body.is_dynamic());
            let slot = if motion.is_active(dynamic) { self.rigids.len() as u32 } else { 0 };
            self.slots.push(slot);
            if slot == 0 {
                continue;
            }
            let rigid = Rigid::new(rigid_body, body_index, state.settings.sleep);
            self.rigids.push(rigid);
            self.any_general |= rigid.is_general();
            if rigid.sensor_bits != 0 || rigid.locks != Locks::NONE {
                self.converted.push(slot);
            }
            let each_axis = narrow(tuning.max_speed / 2);
            self.safe.push(Speed([
                each_axis,
                each_axis,
                narrow(rigid_body.max_rim_speed(tuning.max_speed) >> rigid.sensor_bits),
                0,
            ]));
            self.gains.push(if dynamic { gain(rigid_body, None, tuning) } else { Speed::default() });
            if dynamic && (def.linear_damping != Fx::ZERO || def.angular_damping != Fx::ZERO) {
                let left = |damping: Fx| {
                    narrow((UNIT << 32) / ((1 << 32) + damping.to_bits() / tuning.substep_rate))
                };
                self.damped.push((slot, [left(def.linear_damping), left(def.angular_damping)]));
            }
        }
    }

    /// The slots of a contact's bodies.
    #[inline(always)]
    pub fn slots_of(&self, packed: &PackedManifold) -> [u32; 2] {
        let b = if packed.b.is_level() { 0 } else { self.slots[packed.bodies[1] as usize] };
        [self.slots[packed.bodies[0] as usize], b]
    }

    /// The slot of a collider's body.
    #[inline]
    pub fn slot_of(&self, which: ColliderRef, colliders: &Colliders) -> usize {
        self.slots.get(colliders.get(which).body as usize).map_or(0, |&slot| slot as usize)
    }

    /// False only if no two points can be closing at `speed`.
    pub(super) fn could_close_at(&self, speed: i32) -> bool {
        self.speeds.iter().any(|Speed([x, y, rim, _])| x.abs() + y.abs() + rim.abs() >= speed / 2 - 8)
    }

    /// Integrates velocities: applies damping, gravity and forces. It also warm starts, by repeating the change
    /// that contacts made to each body in the last substep, since their rows are fixed within a step.
    /// `substep` counts from the world's first tick.
    #[inline(always)]
    pub(super) fn accelerate(&mut self, substep: u64) {
        // Light damping takes less than the last bit of a slow speed. Rounding to nearest would never slow it, and
        // rounding down would slow it too much, so the point at which it rounds up is dithered over the substeps.
        let dither = i64::from((substep as u32).wrapping_mul(GOLDEN_STEP) >> (32 - UNIT_BITS));
        let damp = |speed: i32, left: i32| {
            narrow((i64::from(speed.abs()) * i64::from(left) + dither) >> UNIT_BITS) * speed.signum()
        };
        for index in 0..self.damped.len() {
            let (slot, [linear, angular]) = self.damped[index];
            let damped = self.speeds[slot as usize].with(Speed([linear, linear, angular, 0]), damp);
            self.replace(slot as usize, damped);
        }
        for slots in &self.solved {
            let speeds = self.speeds[slots.clone()].iter_mut().zip(&mut self.unconstrained[slots.clone()]);
            for ((speed, unconstrained), gain) in speeds.zip(&self.gains[slots.clone()]) {
                let pushed = speed.minus(*unconstrained);
                *unconstrained = speed.plus(*gain);
                *speed = unconstrained.plus(pushed).within(SPEED_BOUND);
            }
        }
    }

    /// Sets a velocity, keeping the change out of the contacts' warm start.
    #[inline(always)]
    fn replace(&mut self, slot: usize, speed: Speed) {
        let before = core::mem::replace(&mut self.speeds[slot], speed);
        self.discount(slot, before);
    }

    /// Keeps a change of velocity since `before` out of the contacts' warm start.
    #[inline(always)]
    pub(super) fn discount(&mut self, slot: usize, before: Speed) {
        let change = self.speeds[slot].minus(before);
        self.unconstrained[slot] = self.unconstrained[slot].plus(change).within(2 * SPEED_BOUND);
    }

    /// Integrates positions: caps the velocities, and adds them to the travel.
    #[inline(always)]
    pub(super) fn advance(&mut self, tuning: &Tuning) {
        for index in 0..self.solved.len() {
            let slots = self.solved[index].clone();
            let speeds = self.speeds[slots.clone()].iter().zip(&self.safe[slots.clone()]);
            let excess = speeds.fold(Speed::default(), |most, (&speed, &safe)| {
                most.max(speed.max(Speed::default().minus(speed)).minus(safe))
            });
            if excess.0 != [0; 4] {
                slots.clone().for_each(|slot| self.cap(slot, tuning));
            }
            let speeds = self.speeds[slots.clone()].iter().zip(&mut self.moves[slots.clone()]);
            for ((speed, moved), travel) in speeds.zip(&mut self.travel[slots]) {
                *moved = *speed;
                speed.add_to(travel);
            }
        }
    }

    #[cold]
    fn cap(&mut self, slot: usize, tuning: &Tuning) {
        self.replace(slot, self.velocity(slot, tuning).into());
    }

    /// A body's velocity, capped, with the spin at the solid rim.
    #[inline(always)]
    pub fn velocity(&self, slot: usize, tuning: &Tuning) -> Velocity {
        let Speed([x, y, rim, _]) = self.speeds[slot];
        Velocity::capped(
            Local::new(x.into(), y.into()),
            rim.into(),
            tuning.max_speed,
            self.safe[slot].0[2].into(),
        )
    }
}

/// The velocity that gravity and a load add in a substep.
fn gain(rigid_body: &RigidBody, load: Option<&Load>, tuning: &Tuning) -> Speed {
    let weight = rigid_body.def.gravity_scale;
    let (mut linear, mut rim) =
        (if weight == Fx::ONE { tuning.gravity } else { tuning.scaled_gravity(weight) }, 0);
    if let Some(load) = load {
        let impulse = |force: Fx| Scaled::from_fx(force) / Scaled::from(tuning.substep_rate);
        let pushed = rigid_body.response(
            [load.force.x, load.force.y].map(impulse),
            impulse(load.torque),
            tuning.units,
        );
        (linear, rim) = (linear + pushed.0, pushed.1);
    }
    let rim = scale(rim, -(rigid_body.data.sensor_bits() as i32));
    Velocity::capped(rigid_body.locks().free_part(linear), rim, SPEED_BOUND.into(), SPEED_BOUND.into()).into()
}
