//! Writes the solver's results to the bodies.

use super::continuous::Continuous;
use crate::collide::BroadPhase;
use crate::math::local::{Local, UNIT_BITS};
use crate::math::round::bound;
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
        let mut velocity = bodies.velocity(slot, tuning);
        let shift = if path.cut_short {
            velocity = at_impact(velocity, motion.velocity, path.sweep.shift, bodies, slot, tuning);
            settings.units.world(rigid.locks.free_part(path.sweep.shift))
        } else {
            tuning.displacement(travel)
        };
        motion.angle = motion.angle + Turn(path.sweep.turn as i32);
        let mut position = broad.center(body_index) + shift;
        if !rigid.centered {
            position -= settings.units.world(broad.local_center(body_index).rotated(motion.angle.rotation()));
        }
        motion.position = settings.confine(position);
        if motion.position.x != position.x {
            velocity.x = 0;
        }
        if motion.position.y != position.y {
            velocity.y = 0;
        }
        let slow = rigid.can_sleep && is_slow(rigid, velocity, travel, tuning);
        motion.velocity = Velocity { rim: velocity.rim << rigid.sensor_bits, ..velocity };
        motion.slow_ticks =
            if slow { motion.slow_ticks.saturating_add(1).min(settings.ticks_to_sleep()) } else { 0 };
    }
}

/// The velocity of a body that a sweep stopped after `shift`, without what gravity and forces added in the rest
/// of the tick. Otherwise a fast ball would gain energy at each bounce.
#[cold]
fn at_impact(
    end: Velocity,
    start: Velocity,
    shift: Local,
    bodies: &Bodies,
    slot: usize,
    tuning: &Tuning,
) -> Velocity {
    let whole = tuning.sweep(bodies.travel[slot], 0).shift;
    let Some(direction) = whole.direction() else { return end };
    let length = whole.along(direction).max(1);
    let rest = ((length - shift.along(direction)).clamp(0, length) << UNIT_BITS) / length;
    // A body that rested on something did not gain what gravity offered.
    let offered =
        |axis: usize| bound(i64::from(bodies.gains[slot].0[axis]) * tuning.substeps, 2 * tuning.max_speed);
    let (offered, change) = (Local::new(offered(0), offered(1)), end.linear() - start.linear());
    let gained = |offered: i64, change: i64| change.clamp(offered.min(0), offered.max(0));
    let across = Local::new(gained(offered.x, change.x), gained(offered.y, change.y)).along(direction.left());
    // Along its path it did, even where a curve turned it the other way, unless the speed cap held it.
    let along = bound(offered.along(direction), change.length());
    let excess = (direction.left().times(across) + direction.times(along)).times(rest);
    Velocity::capped(end.linear() - excess, end.rim.into(), tuning.max_speed, i32::MAX.into())
}

/// Whether no point of the body moves at 0.05 m/s, nor is being pushed out of an overlap at twice that.
fn is_slow(rigid: &Rigid, velocity: Velocity, travel: [i64; 4], tuning: &Tuning) -> bool {
    let below = |linear: Local, rim: i64, limit: i64| {
        let left = limit - ((rim.abs() * i64::from(rigid.extent.min(1 << rigid.rim_bits))) >> rigid.rim_bits);
        left > 0 && linear.length_squared() < left * left
    };
    let limit = tuning.units.meter() / 20;
    below(velocity.linear(), velocity.rim.into(), limit)
        && below(Local::new(travel[0], travel[1]), travel[2], 2 * limit * tuning.substeps)
}
