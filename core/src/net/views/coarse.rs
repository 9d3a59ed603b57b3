//! The motion of an interpolated body, rounded to what the eye can tell. A body that coasts costs no bytes.

use alloc::vec::Vec;

use crate::geometry::Units;
use crate::limits::{MAX_COORDINATE, MAX_SPEED, MAX_SPIN};
use crate::net::Motion;
use crate::net::bytes::{Cursor, put_changes, put_signed};
use crate::{Fx, Vec2};

/// How many steps make a metre in x and y, and a turn.
const POSE_STEPS: [i64; 3] = [1024, 1024, 4096];
/// The same for a metre or a turn in a second.
const SPEED_STEPS: [i64; 3] = [32, 32, 512];

/// The size of each of those steps, as the bits of an [`Fx`].
fn step_sizes(units: Units, steps: [i64; 3]) -> [i64; 3] {
    let wholes = [units.per_meter(), units.per_meter(), Fx::TAU];
    [0, 1, 2].map(|axis| wholes[axis].to_bits() / steps[axis])
}

fn to_steps(values: [Fx; 3], sizes: [i64; 3]) -> [i64; 3] {
    [0, 1, 2].map(|axis| values[axis].to_bits().saturating_add(sizes[axis] / 2).div_euclid(sizes[axis]))
}

fn from_steps(steps: [i64; 3], sizes: [i64; 3], limits: [Fx; 3]) -> [Fx; 3] {
    [0, 1, 2]
        .map(|axis| Fx::from_bits(steps[axis].saturating_mul(sizes[axis])).clamp(-limits[axis], limits[axis]))
}

/// Brings an angle within half a turn of zero.
fn wrapped([x, y, angle]: [i64; 3]) -> [i64; 3] {
    let turn = POSE_STEPS[2];
    [x, y, angle.wrapping_add(turn / 2).rem_euclid(turn) - turn / 2]
}

/// The time between two frames.
#[derive(Clone, Copy)]
pub struct Interval {
    pub ticks: u64,
    pub tick_rate: u32,
}

/// X, y and the angle, in steps. The arithmetic wraps, since a reader's numbers may be anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coarse {
    pose: [i64; 3],
    speed: [i64; 3],
}

impl Coarse {
    pub fn of(Motion { position, angle, velocity, angular_velocity, .. }: Motion, units: Units) -> Self {
        Self {
            pose: wrapped(to_steps([position.x, position.y, angle], step_sizes(units, POSE_STEPS))),
            speed: to_steps([velocity.x, velocity.y, angular_velocity], step_sizes(units, SPEED_STEPS)),
        }
    }

    pub fn motion(&self, units: Units) -> Motion {
        let (edge, cap) = (units.meters(MAX_COORDINATE), units.meters(MAX_SPEED));
        let [x, y, angle] = from_steps(self.pose, step_sizes(units, POSE_STEPS), [edge, edge, Fx::PI]);
        let [vx, vy, spin] =
            from_steps(self.speed, step_sizes(units, SPEED_STEPS), [cap, cap, MAX_SPIN.into()]);
        Motion::at(Vec2::new(x, y), angle).moving(Vec2::new(vx, vy), spin)
    }

    /// Writes what [`advance`](Self::advance) needs to get from here to `next`, and goes there as the reader will.
    pub fn write_advance(&mut self, next: &Self, interval: Interval, out: &mut Vec<u8>) {
        let speed = [0, 1, 2].map(|axis| next.speed[axis] - self.speed[axis]);
        let expected = self.coasted(next.speed, interval);
        let error = wrapped([0, 1, 2].map(|axis| next.pose[axis].wrapping_sub(expected[axis])));
        // Rounding alone leaves a moving body a step off. It is put right when it grows, or the body stops.
        let error = [0, 1, 2]
            .map(|axis| if next.speed[axis] != 0 && error[axis].abs() <= 1 { 0 } else { error[axis] });
        let changes = [speed, error];
        if changes != [[0; 3]; 2] {
            put_changes(out, 6, &mut |out, index| match changes.as_flattened()[index] {
                0 => {}
                change => put_signed(out, change),
            });
        }
        self.advance(changes, interval);
    }

    pub fn read_changes(cursor: &mut Cursor<'_>) -> Option<[[i64; 3]; 2]> {
        let mut changes = [[0; 3]; 2];
        cursor.changes(&mut |cursor, index| {
            *changes.as_flattened_mut().get_mut(index)? = cursor.signed()?;
            Some(())
        })?;
        Some(changes)
    }

    /// Takes the change of speed, and how far the pose is from where that would leave it.
    pub fn advance(&mut self, [speed, error]: [[i64; 3]; 2], interval: Interval) {
        let speed = [0, 1, 2].map(|axis| self.speed[axis].wrapping_add(speed[axis]));
        let expected = self.coasted(speed, interval);
        *self = Self { pose: wrapped([0, 1, 2].map(|axis| expected[axis].wrapping_add(error[axis]))), speed };
    }

    /// The pose after the interval, if the speed changes evenly to this one.
    fn coasted(&self, speed: [i64; 3], Interval { ticks, tick_rate }: Interval) -> [i64; 3] {
        [0, 1, 2].map(|axis| {
            let steps = ticks.min(tick_rate.into()).cast_signed() * POSE_STEPS[axis] / SPEED_STEPS[axis];
            let travel =
                self.speed[axis].wrapping_add(speed[axis]).wrapping_mul(steps) / i64::from(2 * tick_rate);
            self.pose[axis].wrapping_add(travel)
        })
    }
}

/// The entry of a list that is sorted by key.
pub fn find<K: Ord + Copy, T>(list: &[(K, T)], key: K) -> Option<&T> {
    list.binary_search_by_key(&key, |entry| entry.0).ok().map(|index| &list[index].1)
}
