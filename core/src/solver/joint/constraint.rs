//! One joint during a step, in the solver's units.

use super::Frame;
use super::lock::Lock;
use super::measure::shortened;
use crate::def::{Drives, JointModel, Spring};
use crate::math::local::{Local, UNIT, Unit};
use crate::math::real::Real;
use crate::math::round::scale;
use crate::math::scaled::Scaled;
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::solver::Rigid;
use crate::solver::Tuning;
use crate::solver::row::{Row, Yield};
use crate::solver::tuning::Softness;
use crate::state::{JointImpulses, JointState, MAX_JOINT_IMPULSE, RigidBody, StoredJointDef};

pub(super) const MAX_IMPULSE: Real = Real(MAX_JOINT_IMPULSE);
/// A motor joint's spring, unless it is given one.
const DEFAULT_PULL: Spring = Spring { hertz: Fx::from_int(5), damping: Fx::from_ratio(7, 10) };

/// One of a joint's bodies, as the step begins.
#[derive(Clone, Copy)]
pub(super) struct JointBody<'a> {
    pub rigid_body: &'a RigidBody,
    pub rigid: &'a Rigid,
    pub center: Vec2,
    pub slot: u32,
    pub frame: u32,
}

#[derive(Clone, Copy)]
pub(super) struct MotorConstraint {
    pub speed: Real,
    pub max_impulse: Real,
}

/// How the angle about a point is measured.
#[derive(Clone, Copy)]
pub(super) enum AngleFrom {
    /// Within half a turn of the rest angle, which is this. A spring then takes the short way round.
    Rest(Turn),
    /// From this angle at the start of the step, with whole turns, so that limits cannot be passed by wrapping.
    Start(Real),
}

#[derive(Clone)]
pub(in crate::solver) struct JointConstraint {
    pub slots: [u32; 2],
    /// Its index among the state's joints.
    pub(super) joint: u32,
    pub(super) model: JointModel,
    pub(super) frames: [u32; 2],
    /// From each centre of mass, in the body's frame.
    pub(super) anchors: [Local; 2],
    /// B's centre less A's, as the step began.
    pub(super) start_offset: Local,
    pub(super) axis: Unit,
    pub(super) reference_angle: Turn,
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

    pub(super) lock: Lock,
    /// The row of the free coordinate, and its effective mass.
    pub(super) free: Row,
    pub(super) free_mass: Real,
    /// The free coordinate: an angle, a travel or a length.
    pub(super) coordinate: Real,
    pub(super) impulses: JointImpulses,
}

impl JointConstraint {
    /// Its rows are not set until it is [measured](Self::measure).
    pub(super) fn new(
        joint: usize,
        joint_def: &StoredJointDef,
        joint_state: &JointState,
        [a, b]: [JointBody; 2],
        frames: &[Frame],
        tuning: &Tuning,
    ) -> Self {
        let (model, units) = (joint_def.kind.model(), tuning.units);
        let [frame_a, frame_b] = [&frames[a.frame as usize], &frames[b.frame as usize]];
        let from_center =
            |body: JointBody, anchor| shortened(units.local(anchor) - body.rigid_body.data.center);
        // A motor joint's anchor on a static body may be too far from it for an arm. Since that body does not
        // move, its centre is taken to be at the anchor.
        let (center_a, anchor_a) = match a.slot {
            0 => {
                (tuning.settings.confine(a.center + frame_a.rotation.turn(joint_state.anchor_a)), Local::ZERO)
            }
            _ => (a.center, from_center(a, joint_state.anchor_a)),
        };
        let yields = Yield::new([a.rigid, b.rigid]);
        let inverse_masses = [a.rigid_body.data.inverse_mass, b.rigid_body.data.inverse_mass];
        let inverse_inertias = [a.rigid_body.inverse_inertia(), b.rigid_body.inverse_inertia()];
        let can_turn = !inverse_inertias[0].is_zero() || !inverse_inertias[1].is_zero();
        let spin_share = inverse_inertias[0].share(inverse_inertias[1]);
        let angular =
            Row::angular([spin_share, if can_turn { UNIT - spin_share } else { 0 }], yields.rim_bits);

        let length = |value: Fx| Real(scale(value.to_bits(), -units.exponent()));
        let real = |value: Fx| Real(value.to_bits());
        let coordinate = |value: Fx| if model.is_angular() { real(value) } else { length(value) };
        // The change of relative velocity that a force or torque causes in a substep.
        let impulse = |force: Fx, inverses: [Scaled; 2], exponent: i32| {
            let impulse =
                Scaled::from_fx(force) * (inverses[0] + inverses[1]) / Scaled::from(tuning.substep_rate);
            Real(impulse.shifted(exponent).to_fixed(32, MAX_JOINT_IMPULSE))
        };
        let motor = joint_state.motor.map(|motor| match model.has_angular_motor() {
            true => MotorConstraint {
                speed: real(motor.speed),
                max_impulse: impulse(motor.max, inverse_inertias, 0),
            },
            false => MotorConstraint {
                speed: length(motor.speed),
                max_impulse: impulse(motor.max, inverse_masses, -units.exponent()),
            },
        });
        let softness =
            |spring: Spring| Softness::new(real(spring.hertz), real(spring.damping), tuning.substep_rate);
        let (spring, lock_spring, max_spring_impulse) = match model.drives {
            Drives::Pull => {
                let spring = Some(softness(joint_state.spring.unwrap_or(DEFAULT_PULL)));
                (spring, spring, impulse(joint_state.max_torque, inverse_inertias, 0))
            }
            Drives::Nothing | Drives::Coordinate | Drives::Spin => {
                (joint_state.spring.map(softness), joint_state.linear_spring.map(softness), MAX_IMPULSE)
            }
        };
        let angle_from = match joint_def.counted_angle(joint_state, [frame_a.angle, frame_b.angle]) {
            Some(start) => AngleFrom::Start(real(start)),
            None if joint_state.rest == Fx::ZERO => AngleFrom::Rest(Turn(0)),
            None => AngleFrom::Rest(Turn::from_radians(joint_state.rest)),
        };
        Self {
            slots: [a.slot, b.slot],
            joint: joint as u32,
            model,
            frames: [a.frame, b.frame],
            anchors: [anchor_a, from_center(b, joint_def.anchor_b)],
            start_offset: units.between(center_a, b.center),
            axis: joint_def.axis,
            reference_angle: joint_def.reference,
            angle_from,
            yields,
            angular,
            rest: coordinate(joint_state.rest),
            limits: joint_state.limits.map(|limits| limits.map(coordinate)),
            motor,
            spring,
            max_spring_impulse,
            lock_spring,
            lock: Lock::default(),
            free: angular,
            free_mass: if can_turn { Real::ONE } else { Real::ZERO },
            coordinate: Real::ZERO,
            impulses: joint_state.impulses,
        }
    }

    /// Keeps what the next step needs.
    pub(super) fn store(&self, joint_state: &mut JointState) {
        joint_state.impulses = self.impulses;
        if let AngleFrom::Start(_) = self.angle_from {
            joint_state.count_angle(Fx::from_bits(self.coordinate.0));
        }
    }
}
