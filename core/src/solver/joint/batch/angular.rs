//! Puts a joint's spring, motor and limits in a lane.

use super::{CURVATURE_BITS, JointBatch, LaneSoftness, MAX_RATE, has_room, lane_angle, to_lane};
use crate::geometry::GAIN_BITS;
use crate::math::Fx;
use crate::math::local::{LENGTH_BITS, UNIT_BITS};
use crate::math::real::Real;
use crate::math::round::narrow;
use crate::solver::Tuning;
use crate::solver::batch::impulse_limit;
use crate::solver::joint::setup::{Setup, impulse_of, softness_of};
use crate::solver::tuning::Softness;
use crate::state::JointImpulses;

const MAX_ANGULAR_IMPULSE: i32 = 512 << LENGTH_BITS;
/// A spring that is further from its rest might pass half a turn within the step.
const MAX_SPRING_ERROR: Fx = Fx::from_int(2);
/// The least impulse for a radian of error: a spring of about 0.3 Hz.
const MIN_STIFFNESS: Real = Real(1 << 26);
/// The weakest motor, apart from none, in last bits of an impulse.
const MIN_MOTOR_IMPULSE: i32 = 256;

impl<const N: usize> JointBatch<N> {
    /// Takes the spring, the motor and the limits out of a lane.
    #[inline(always)]
    pub fn clear_angular(&mut self, lane: usize) {
        let [low, high] = &mut self.limits;
        for row in [&mut self.spring, &mut self.motor, low, high] {
            row.fill(lane, 0, 0, 0);
        }
    }

    /// As [`fill`](Self::fill), for the spring, the motor and the limits.
    #[inline(always)]
    pub(super) fn fill_angular(
        &mut self,
        lane: usize,
        setup: &Setup,
        rim_bits: [u32; 2],
        tuning: &Tuning,
    ) -> bool {
        let (joint_state, impulses) = (setup.joint_state, &setup.joint_state.impulses);
        let has_spring = joint_state.spring.is_some() || setup.joint_def.kind.model().is_rigid;
        if !has_spring && joint_state.motor.is_none() && joint_state.limits.is_none() {
            return true;
        }
        let shares = setup.spin_shares();
        let gain = |side: usize| (shares[side] << rim_bits[side]) >> (UNIT_BITS + LENGTH_BITS - GAIN_BITS);
        let gains = [gain(0), gain(1)];
        let max_impulse = match shares {
            [0, 0] => 0,
            _ => impulse_limit(gains[0].max(gains[1]) >> GAIN_BITS).min(MAX_ANGULAR_IMPULSE),
        };
        let motor_impulse =
            joint_state.motor.map_or(0, |motor| impulse_of(motor.max, setup.inverse_inertias(), 0, tuning).0);
        let is_too_weak = motor_impulse != 0 && to_lane(motor_impulse) < MIN_MOTOR_IMPULSE;
        if is_too_weak || !have_room(impulses, max_impulse) {
            return false;
        }

        if has_spring {
            let error = match setup.counted_angle {
                Some(angle) => angle - joint_state.rest,
                None => setup.turned_from_rest().radians(),
            };
            let spring = joint_state.spring.map(|spring| softness_of(spring, tuning));
            let is_unfit =
                |Softness { rate, mass_scale }| rate > MAX_RATE || rate * mass_scale < MIN_STIFFNESS;
            if error.abs() > MAX_SPRING_ERROR || spring.is_some_and(is_unfit) {
                return false;
            }
            let solving = LaneSoftness::new(spring.unwrap_or(tuning.joint));
            let relaxing = if spring.is_some() { solving } else { LaneSoftness::RELAXED };
            for (own, softness) in self.spring_softness.iter_mut().zip([relaxing, solving]) {
                (own[0][lane], own[1][lane]) = (softness.rate, softness.mass_scale);
            }
            self.spring.fill(lane, lane_angle(error), impulses.spring, max_impulse);
            self.has_spring = true;
        }
        if let Some(motor) = joint_state.motor {
            let strength = to_lane(motor_impulse).min(max_impulse);
            self.motor.fill(lane, to_lane(motor.speed.to_bits()), impulses.motor, strength);
            self.has_motor = true;
        }
        if let (Some(limits), Some(angle)) = (joint_state.limits, setup.counted_angle) {
            self.fill_limits(lane, limits, angle, impulses, max_impulse);
        }
        for (side, sign) in [-1, 1].into_iter().enumerate() {
            self.curvatures[side][lane] = sign << (CURVATURE_BITS + LENGTH_BITS - rim_bits[side]);
            self.angular_gains[side][lane] = sign * narrow(gains[side]);
        }
        true
    }

    /// Starts another step of a lane whose only angular rows are limits. Returns whether it still fits.
    #[inline(always)]
    pub fn restart_limits(
        &mut self,
        lane: usize,
        limits: [Fx; 2],
        angle: Fx,
        impulses: &JointImpulses,
    ) -> bool {
        let max_impulse = self.limits[0].max_impulse[lane];
        let fits = have_room(impulses, max_impulse);
        if fits {
            self.fill_limits(lane, limits, angle, impulses, max_impulse);
        }
        fits
    }

    #[inline(always)]
    fn fill_limits(
        &mut self,
        lane: usize,
        [low, high]: [Fx; 2],
        angle: Fx,
        impulses: &JointImpulses,
        max_impulse: i32,
    ) {
        self.limits[0].fill(lane, lane_angle(angle - low), impulses.limits[0], max_impulse);
        self.limits[1].fill(lane, lane_angle(high - angle), impulses.limits[1], max_impulse);
        self.has_limits = true;
    }
}

/// Whether each of the angular impulses [has room](has_room).
#[inline(always)]
fn have_room(&JointImpulses { spring, motor, limits: [low, high], .. }: &JointImpulses, limit: i32) -> bool {
    has_room(spring.abs().max(motor.abs()).max(low.max(high)), limit)
}
