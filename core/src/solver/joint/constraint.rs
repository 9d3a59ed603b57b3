//! A general joint during a step, in the solver's units: one that is solved on its own, in 64 bits.

use super::lock::Lock;
use super::poses::Poses;
use super::setup::{Setup, impulse_of, softness_of};
use crate::def::{Drives, JointModel, Spring};
use crate::math::Fx;
use crate::math::local::{Local, Unit};
use crate::math::real::Real;
use crate::math::round::{bound, scale};
use crate::math::turn::Turn;
use crate::solver::Tuning;
use crate::solver::row::{Row, Yield};
use crate::solver::surplus::reaction_surplus;
use crate::solver::tuning::Softness;
use crate::state::{JointImpulses, MAX_JOINT_IMPULSE, MAX_SURPLUS};

pub(super) const MAX_IMPULSE: Real = Real(MAX_JOINT_IMPULSE);
/// A motor joint's spring, unless it is given one.
const DEFAULT_PULL: Spring = Spring { hertz: Fx::from_int(5), damping: Fx::from_ratio(7, 10) };

#[derive(Clone, Copy)]
pub(super) struct MotorConstraint {
    pub speed: Real,
    pub max_impulse: Real,
}

/// How the angle about a point is measured.
#[derive(Clone, Copy)]
pub(super) enum AngleFrom {
    /// Within half a turn of the rest angle, so that a spring takes the short way round. The step began this far
    /// from it.
    Rest(Turn),
    /// From this angle at the start of the step, with whole turns, so that limits cannot be passed by wrapping.
    Start(Real),
}

#[derive(Clone)]
pub(in crate::solver) struct JointConstraint {
    pub slots: [u32; 2],
    pub(super) model: JointModel,
    /// From each centre of mass, in the body's frame.
    pub(super) anchors: [Local; 2],
    /// B's centre less A's, as the step began.
    pub(super) start_offset: Local,
    /// In body A's frame, or in the world's if A does not move.
    pub(super) axis: Unit,
    /// How far B had turned against A since the joint was made, as the step began.
    pub(super) start_turn: Turn,
    pub(super) angle_from: AngleFrom,
    pub(super) yields: Yield,
    /// The row of the relative spin.
    pub(super) angular: Row,

    pub(super) rest: Real,
    pub(super) limits: Option<[Real; 2]>,
    pub(super) motor: Option<MotorConstraint>,
    pub(super) spring: Option<Softness>,
    pub(super) max_spring_impulse: Real,
    /// Makes the lock soft: a weld's linear spring, or a motor joint's pull.
    pub(super) lock_spring: Option<Softness>,
    pub(super) lock_mass_scale: Real,

    pub(super) lock: Lock,
    /// The row of the free coordinate, and its effective mass.
    pub(super) free: Row,
    pub(super) free_mass: Real,
    /// The free coordinate: an angle, a travel or a length.
    pub(super) coordinate: Real,
    pub(super) impulses: JointImpulses,
    /// The sum of the reactions that the substeps so far ended with.
    total: [i64; 3],
}

impl JointConstraint {
    pub(super) fn new(setup: &Setup, poses: &Poses, tuning: &Tuning) -> Self {
        let Setup { joint_def, joint_state, slots, .. } = *setup;
        let (model, units) = (joint_def.kind.model(), tuning.units);
        let yields = Yield::new(setup.rigids);
        let inverse_masses = [setup.rigids[0].inverse_mass, setup.rigids[1].inverse_mass];
        let (inverse_inertias, spin_shares) = (setup.inverse_inertias(), setup.spin_shares());
        let angular = Row::angular(spin_shares, yields.rim_bits);

        let length = |value: Fx| Real(scale(value.to_bits(), -units.exponent()));
        let real = |value: Fx| Real(value.to_bits());
        let coordinate = |value: Fx| if model.is_angular() { real(value) } else { length(value) };
        let impulse = |force, inverses, exponent| impulse_of(force, inverses, exponent, tuning);
        let mut motor = joint_state.motor.map(|motor| match model.has_angular_motor() {
            true => MotorConstraint {
                speed: real(motor.speed),
                max_impulse: impulse(motor.max, inverse_inertias, 0),
            },
            false => MotorConstraint {
                speed: length(motor.speed),
                max_impulse: impulse(motor.max, inverse_masses, -units.exponent()),
            },
        });
        let softness = |spring| softness_of(spring, tuning);
        let (spring, lock_spring, max_spring_impulse) = match model.drives {
            Drives::Pull => {
                let spring = Some(softness(joint_state.spring.unwrap_or(DEFAULT_PULL)));
                (spring, spring, impulse(joint_state.max_torque, inverse_inertias, 0))
            }
            Drives::Friction => {
                let max_impulse = impulse(joint_state.max_force, inverse_masses, -units.exponent());
                motor = Some(MotorConstraint { speed: Real::ZERO, max_impulse });
                (None, None, impulse(joint_state.max_torque, inverse_inertias, 0))
            }
            Drives::Nothing | Drives::Coordinate | Drives::Spin => {
                (joint_state.spring.map(softness), joint_state.linear_spring.map(softness), MAX_IMPULSE)
            }
        };
        let angle_from = match setup.counted_angle {
            Some(start) => AngleFrom::Start(real(start)),
            None if model.is_angular() => AngleFrom::Rest(setup.turned_from_rest()),
            None => AngleFrom::Rest(Turn(0)),
        };
        let mut constraint = Self {
            slots,
            model,
            anchors: setup.anchors,
            start_offset: setup.offset,
            axis: if slots[0] == 0 {
                joint_def.axis.rotated(setup.angles[0].rotation())
            } else {
                joint_def.axis
            },
            start_turn: setup.turned(),
            angle_from,
            yields,
            angular,
            rest: coordinate(joint_state.rest),
            limits: joint_state.limits.map(|limits| limits.map(coordinate)),
            motor,
            spring,
            max_spring_impulse,
            lock_spring,
            lock_mass_scale: setup.lock_mass_scale(tuning),
            lock: Lock::default(),
            free: angular,
            free_mass: if spin_shares != [0; 2] { Real::ONE } else { Real::ZERO },
            coordinate: Real::ZERO,
            impulses: joint_state.impulses,
            total: [0; 3],
        };
        constraint.measure(poses);
        constraint
    }

    /// As [`JointImpulses::reaction`].
    #[inline]
    pub fn reaction(&self) -> [i64; 3] {
        self.impulses.reaction(self.model)
    }

    /// Counts the impulses that a substep has ended with.
    #[inline]
    pub(super) fn add_to_total(&mut self) {
        let reaction = self.reaction();
        self.total = [0, 1, 2].map(|part| self.total[part] + reaction[part]);
    }

    /// As the state holds them.
    pub(super) fn final_impulses(&self, substeps: i64) -> JointImpulses {
        let surplus = reaction_surplus(self.total, self.reaction().map(|last| last * substeps));
        JointImpulses {
            surplus: surplus.map(|part| bound(Real(part).to_length(), MAX_SURPLUS)),
            ..self.impulses
        }
    }
}
