//! Writes the solver's results to the bodies.

use super::continuous::Continuous;
use crate::collide::BroadPhase;
use crate::math::local::Local;
use crate::math::turn::Turn;
use crate::solver::{Bodies, Rigid, Tuning};
use crate::state::{State, Velocity};

pub(super) fn finish(
    state: &mut State,
    broad: &BroadPhase,
    bodies: &Bodies,
    continuous: &Continuous,
    tuning: &Tuning,
) {
    let settings = state.settings;
    for slot in 1..bodies.speeds.len() {
        let rigid = &bodies.rigids[slot];
        let body_index = rigid.body_index as usize;
        let motion = &mut state.motions[body_index];
        let (path, travel) = (&continuous.paths[slot], bodies.travel[slot]);
        let shift =
            if path.cut_short { settings.units.world(path.sweep.shift) } else { tuning.displacement(travel) };
        motion.angle = motion.angle + Turn(path.sweep.turn as i32);
        let mut position = broad.center(body_index) + shift;
        if !rigid.centered {
            position -=
                settings.units.world(state.moving[body_index].data.center.rotated(motion.angle.rotation()));
        }
        motion.position = settings.confine(position);
        motion.velocity = bodies.velocity(slot, tuning);
        if motion.position.x != position.x {
            motion.velocity.x = 0;
        }
        if motion.position.y != position.y {
            motion.velocity.y = 0;
        }
        let slow = settings.sleep && rigid.dynamic && is_slow(rigid, motion.velocity, travel, tuning);
        motion.slow_ticks =
            if slow { motion.slow_ticks.saturating_add(1).min(settings.ticks_to_sleep()) } else { 0 };
    }
}

/// Whether no point of the body moves at 0.05 m/s, nor is being pushed out of an overlap at twice that.
fn is_slow(rigid: &Rigid, velocity: Velocity, travel: [i64; 4], tuning: &Tuning) -> bool {
    let below = |linear: Local, rim: i64, limit: i64| {
        let left = limit - ((rim.abs() * i64::from(rigid.extent)) >> rigid.rim_bits);
        left > 0 && linear.length_squared() < left * left
    };
    let limit = tuning.units.meter() / 20;
    below(velocity.linear(), velocity.rim.into(), limit)
        && below(Local::new(travel[0], travel[1]), travel[2], 2 * limit * tuning.substeps)
}
