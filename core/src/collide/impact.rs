//! When two moving hulls first meet.

use super::distance::separation_along;
use super::{Hull, OwnedHull, separating_axis};
use crate::math::local::{Local, UNIT, UNIT_BITS, Unit};
use crate::math::round::round_shift;
use crate::math::turn::Turn;

/// Each round advances to where one separating axis closes. Flat faces need one or two.
const MAX_AXES: usize = 24;
const MAX_ROOT_STEPS: usize = 40;

/// A move at a steady rate, turning about the hull's origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sweep {
    pub shift: Local,
    /// In 2^-32 of a turn, below 2^34.
    pub turn: i64,
}

impl Sweep {
    /// The first part of the move. `time` is a Q30 fraction.
    pub fn until(self, time: i64) -> Self {
        Self { shift: self.shift.times(time), turn: round_shift(self.turn / 4 * time, UNIT_BITS - 2) }
    }

    /// Calls `read` with the hull as it has turned by `time`.
    fn with_hull<T>(self, hull: Hull, time: i64, read: impl FnOnce(Hull) -> T) -> T {
        let turn = Turn(self.until(time).turn as i32);
        if turn == Turn(0) || (hull.corners.len() == 1 && hull.piece.middle() == Local::ZERO) {
            return read(hull);
        }
        let turned: OwnedHull = hull.rotated(turn.rotation());
        read(turned.hull())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// The Q30 fraction of the move.
    pub time: i64,
    /// From A to B.
    pub normal: Unit,
}

/// The time at which the gap between two hulls comes within `tolerance` above `target`, if it would go on
/// to fall below it. `offset` is B's origin less A's at the start.
///
/// A corner that turns into the other hull and out again within the move may be missed. The hulls' origins move in
/// straight lines, so no crossing of theirs is.
pub(crate) fn first_impact(
    (a, sweep_a): (Hull, Sweep),
    (b, sweep_b): (Hull, Sweep),
    offset: Local,
    target: i64,
    tolerance: i64,
) -> Option<Impact> {
    let shift = sweep_b.shift - sweep_a.shift;
    let separation_at = |time: i64, normal: Unit| {
        let offset = offset + shift.times(time);
        sweep_a.with_hull(a, time, |a| sweep_b.with_hull(b, time, |b| separation_along(a, b, offset, normal)))
            - target
    };
    let mut impact = Impact { time: 0, normal: Unit::Y };
    for _ in 0..MAX_AXES {
        let (time, offset) = (impact.time, offset + shift.times(impact.time));
        let axis =
            sweep_a.with_hull(a, time, |a| sweep_b.with_hull(b, time, |b| separating_axis(a, b, offset)));
        impact.normal = axis.normal;
        let (mut clear, mut sunk) =
            ((time, axis.separation - target), (UNIT, separation_at(UNIT, axis.normal)));
        if sunk.1 >= 0 {
            return None;
        }
        if clear.1 <= tolerance {
            break;
        }
        for step in 0..MAX_ROOT_STEPS {
            // Secant steps are exact for a straight move. Bisection bounds the work for a turning one.
            let secant = || (((clear.1 - tolerance / 2) >> 2) << UNIT_BITS) / (((clear.1 - sunk.1) >> 2) + 1);
            let fraction = if step % 2 == 0 { secant() } else { UNIT / 2 };
            let time = clear.0 + (((sunk.0 - clear.0) * fraction) >> UNIT_BITS);
            let probe = (time, separation_at(time, axis.normal));
            *(if probe.1 < 0 { &mut sunk } else { &mut clear }) = probe;
            if clear.1 <= tolerance {
                break;
            }
        }
        impact.time = clear.0;
    }
    Some(impact)
}
