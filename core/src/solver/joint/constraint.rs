//! One joint during a step.

use super::Frame;
use super::kinds::shortened;
use super::lock::Lock;
use crate::def::{Drives, JointModel, Spring};
use crate::math::local::{Local, UNIT, Unit};
use crate::math::real::Real;
use crate::math::round::scale;
use crate::math::scaled::Scaled;
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::solver::Tuning;
use crate::solver::bodies::{Rigid, Speed};
use crate::solver::row::{Ends, Row, Yield};
use crate::solver::tuning::Softness;
use crate::state::{JointImpulses, JointState, MAX_JOINT_IMPULSE, RigidBody, StoredJointDef};

const MAX_IMPULSE: Real = Real(MAX_JOINT_IMPULSE);
/// A motor joint's spring, unless it is given one.
const DRAG_SPRING: Spring = Spring { hertz: Fx::from_int(5), damping: Fx::from_ratio(7, 10) };

/// One of a joint's bodies, as the step begins.
#[derive(Clone, Copy)]
pub(super) struct End<'a> {
    pub rigid_body: &'a RigidBody,
    pub rigid: &'a Rigid,
    pub center: Vec2,
    pub slot: u32,
    pub frame: u32,
}

#[derive(Clone, Copy)]
pub(super) struct MotorConstraint {
    speed: Real,
    max_impulse: Real,
}

#[derive(Clone)]
pub(in crate::solver) struct JointConstraint {
    pub joint: u32,
    pub model: JointModel,
    pub slots: [u32; 2],
    pub frames: [u32; 2],
    /// From each centre of mass, in the body's frame.
    pub anchors: [Local; 2],
    /// B's centre less A's, as the step began.
    pub start_offset: Local,
    pub axis: Unit,
    pub reference: Turn,
    pub middle_angle: Turn,
    pub yields: Yield,
    pub angular: Row,

    /// Lengths are in solver units from here on.
    pub rest: Real,
    pub limits: Option<[Real; 2]>,
    pub(super) motor: Option<MotorConstraint>,
    pub spring: Option<Softness>,
    max_spring_impulse: Real,

    pub(super) lock: Lock,
    /// The row that spring, motor and limits act on, its mass, and the angle, travel or length along it.
    pub free: Row,
    pub free_mass: Real,
    pub value: Real,
    pub impulses: JointImpulses,
}

impl JointConstraint {
    pub(super) fn new(
        joint: usize,
        joint_def: &StoredJointDef,
        joint_state: &JointState,
        [a, b]: [End; 2],
        frames: &[Frame],
        tuning: &Tuning,
    ) -> Self {
        let (model, units) = (joint_def.kind.model(), tuning.units);
        let anchor = |end: End, anchor: Vec2| shortened(units.local(anchor) - end.rigid_body.data.center);
        // A body that stands still may as well be centred on its anchor, which can be a world away.
        let (center_a, anchor_a) = match a.slot {
            0 => (
                tuning
                    .settings
                    .confine(a.center + frames[a.frame as usize].rotation.turn(joint_state.anchor_a)),
                Local::ZERO,
            ),
            _ => (a.center, anchor(a, joint_state.anchor_a)),
        };
        let yields = Yield::new([a.rigid, b.rigid]);
        let inverse_masses = [a.rigid_body.data.inverse_mass, b.rigid_body.data.inverse_mass];
        let inverse_inertias = [a.rigid_body.inverse_inertia(), b.rigid_body.inverse_inertia()];
        let turns = !inverse_inertias[0].is_zero() || !inverse_inertias[1].is_zero();
        let spin_share = inverse_inertias[0].share(inverse_inertias[1]);
        let angular = Row::angular([spin_share, if turns { UNIT - spin_share } else { 0 }], yields.rim_bits);

        let length = |value: Fx| Real(scale(value.to_bits(), -units.exponent()));
        let angle = |value: Fx| Real(value.to_bits());
        let pivots = model.is_angular();
        let along_free = |value: Fx| if pivots { angle(value) } else { length(value) };
        let most = |force: Fx, inverses: [Scaled; 2], exponent: i32| {
            let impulse =
                Scaled::from_fx(force) * (inverses[0] + inverses[1]) / Scaled::from(tuning.substep_rate);
            Real(impulse.shifted(exponent).to_fixed(32, MAX_JOINT_IMPULSE))
        };
        let motor = joint_state.motor.map(|motor| match model.has_angular_motor() {
            true => MotorConstraint {
                speed: angle(motor.speed),
                max_impulse: most(motor.max, inverse_inertias, 0),
            },
            false => MotorConstraint {
                speed: length(motor.speed),
                max_impulse: most(motor.max, inverse_masses, -units.exponent()),
            },
        });
        let spring = joint_state.spring.or((model.drives == Drives::Pull).then_some(DRAG_SPRING));
        let middle = joint_state
            .limits
            .map_or(joint_state.rest, |[low, high]| Fx::from_bits((low + high).to_bits() / 2));
        Self {
            joint: joint as u32,
            model,
            slots: [a.slot, b.slot],
            frames: [a.frame, b.frame],
            anchors: [anchor_a, anchor(b, joint_def.anchor_b)],
            start_offset: units.between(center_a, b.center),
            axis: joint_def.axis,
            reference: joint_def.reference,
            middle_angle: if pivots && middle != Fx::ZERO { Turn::from_radians(middle) } else { Turn(0) },
            yields,
            angular,
            rest: along_free(joint_state.rest),
            limits: joint_state.limits.map(|limits| limits.map(along_free)),
            motor,
            spring: spring
                .map(|spring| Softness::new(angle(spring.hertz), angle(spring.damping), tuning.substep_rate)),
            max_spring_impulse: match model.drives {
                Drives::Pull => most(joint_state.max_torque, inverse_inertias, 0),
                Drives::Nothing | Drives::Coordinate | Drives::Spin => MAX_IMPULSE,
            },
            lock: Lock::default(),
            free: angular,
            free_mass: if turns { Real::ONE } else { Real::ZERO },
            value: Real::ZERO,
            impulses: joint_state.impulses,
        }
    }

    #[inline]
    pub fn warm_start(&self, speeds: &mut [Speed]) {
        let mut ends = Ends::load(speeds, self.slots, &self.yields);
        if self.model.drives == Drives::Spin {
            ends.spin(&self.angular, Real(self.impulses.motor));
        }
        let free = self.impulses.on_free_coordinate(self.model.drives);
        if free != 0 {
            ends.apply(&self.free, Real(free));
        }
        self.lock.apply(&mut ends, self.impulses.lock.map(Real));
        ends.store(speeds, self.slots);
    }

    #[inline]
    pub fn solve(&mut self, speeds: &mut [Speed], tuning: &Tuning, correct: bool) {
        let mut ends = Ends::load(speeds, self.slots, &self.yields);
        let rigid = correct.then_some(tuning.joint);
        if self.spring.is_some() || self.model.is_rigid {
            let wanted = self.wanted(
                self.impulses.spring,
                ends.speed(&self.free),
                self.value - self.rest,
                self.spring.or(rigid),
            );
            ends.apply(&self.free, change(&mut self.impulses.spring, wanted.within(self.max_spring_impulse)));
        }
        if self.model.drives == Drives::Pull {
            self.drag(&mut ends);
            return ends.store(speeds, self.slots);
        }
        if let Some(motor) = self.motor {
            let (row, mass) = if self.model.drives == Drives::Spin {
                (&self.angular, Real::ONE)
            } else {
                (&self.free, self.free_mass)
            };
            let wanted = Real(self.impulses.motor) - mass * (ends.speed(row) - motor.speed);
            ends.apply(row, change(&mut self.impulses.motor, wanted.within(motor.max_impulse)));
        }
        if let Some([low, high]) = self.limits {
            // The usual case: both limits are slack, and out of reach in 1/128 s, which is longer than a substep.
            let reach = Real(ends.speed(&self.free).0.abs() >> 7);
            if self.impulses.limits != [0; 2] || (self.value - low).min(high - self.value) <= reach {
                self.limit(0, self.value - low, &mut ends, tuning, rigid);
                self.limit(1, high - self.value, &mut ends, tuning, rigid);
            }
        }
        if self.lock.holds() {
            let biases =
                rigid.map_or([Real::ZERO; 2], |soft| self.lock.errors.map(|error| error * soft.rate));
            let wanted = self.wanted_by_lock(&ends, biases, rigid);
            self.settle_lock(&mut ends, wanted);
        }
        ends.store(speeds, self.slots);
    }

    /// The free row's impulse that cancels `speed`, or with a softness the one that springs against `error`.
    #[inline(always)]
    fn wanted(&self, impulse: i64, speed: Real, error: Real, softness: Option<Softness>) -> Real {
        match softness {
            Some(soft) => (Real(impulse) - self.free_mass * (speed + error * soft.rate)) * soft.mass_scale,
            None => Real(impulse) - self.free_mass * speed,
        }
    }

    /// Side 0 is the low limit. `room` is negative past it.
    #[inline(always)]
    fn limit(&mut self, side: usize, room: Real, ends: &mut Ends, tuning: &Tuning, rigid: Option<Softness>) {
        let signed = |value: Real| if side == 0 { value } else { -value };
        let (impulse, speed) = (self.impulses.limits[side], signed(ends.speed(&self.free)));
        let wanted = if room > Real::ZERO {
            // The room may close in this substep, and no more.
            let speed = speed + Real(room.0 * tuning.substep_rate);
            if impulse == 0 && speed >= Real::ZERO {
                return;
            }
            self.wanted(impulse, speed, room, None)
        } else {
            self.wanted(impulse, speed, room, rigid)
        };
        let change = change(&mut self.impulses.limits[side], wanted.clamp(Real::ZERO, MAX_IMPULSE));
        ends.apply(&self.free, signed(change));
    }

    /// A motor joint's pull toward its target.
    fn drag(&mut self, ends: &mut Ends) {
        let Some(spring) = self.spring else { return };
        let mut biases = self.lock.errors.map(|error| error * spring.rate);
        if let Some(motor) = self.motor.filter(|motor| motor.speed > Real::ZERO) {
            biases = no_longer_than(biases, motor.speed);
        }
        let wanted = self.wanted_by_lock(ends, biases, Some(spring));
        self.settle_lock(
            ends,
            no_longer_than(wanted, self.motor.map_or(MAX_IMPULSE, |motor| motor.max_impulse)),
        );
    }

    #[inline(always)]
    fn wanted_by_lock(&self, ends: &Ends, biases: [Real; 2], softness: Option<Softness>) -> [Real; 2] {
        let more = self.lock.cancelling(ends, biases);
        let wanted = [Real(self.impulses.lock[0]) + more[0], Real(self.impulses.lock[1]) + more[1]];
        softness.map_or(wanted, |soft| [wanted[0] * soft.mass_scale, wanted[1] * soft.mass_scale])
    }

    #[inline(always)]
    fn settle_lock(&mut self, ends: &mut Ends, mut wanted: [Real; 2]) {
        // Scaled together: their torques on a long lever nearly cancel, and must go on doing so.
        let largest = Real(wanted[0].0.abs().max(wanted[1].0.abs()));
        if largest > MAX_IMPULSE {
            wanted = wanted.map(|part| (part.over(largest) * MAX_IMPULSE).within(MAX_IMPULSE));
        }
        let [first, second] = &mut self.impulses.lock;
        self.lock.apply(ends, [change(first, wanted[0]), change(second, wanted[1])]);
    }
}

/// Sets an impulse, and returns how much it changed.
#[inline(always)]
fn change(impulse: &mut i64, wanted: Real) -> Real {
    wanted - Real(core::mem::replace(impulse, wanted.0))
}

fn no_longer_than(vector: [Real; 2], limit: Real) -> [Real; 2] {
    let Some(direction) = Local::new(vector[0].0, vector[1].0).direction() else { return vector };
    let direction = [Real(direction.x * 4), Real(direction.y * 4)];
    let too_long = vector[0] * direction[0] + vector[1] * direction[1] > limit;
    if too_long { direction.map(|part| part * limit) } else { vector }
}
