//! Sets a joint's rows and their errors from the poses of its bodies.

use super::Frame;
use super::constraint::{AngleFrom, JointConstraint};
use super::lock::Lock;
use crate::def::Holds;
use crate::math::local::{LENGTH_BITS, Local, Unit};
use crate::math::real::Real;
use crate::math::round::bound;
use crate::math::turn::Turn;
use crate::solver::row::Row;

/// Bounds a vector, so that the sum of two can be multiplied by a direction in 64 bits.
#[inline(always)]
pub(super) fn shortened(vector: Local) -> Local {
    const LIMIT: i64 = 10_000 << LENGTH_BITS;
    Local::new(bound(vector.x, LIMIT), bound(vector.y, LIMIT))
}

impl JointConstraint {
    #[inline]
    pub(super) fn measure(&mut self, frames: &[Frame]) {
        let (a, b) = (&frames[self.frames[0] as usize], &frames[self.frames[1] as usize]);
        let arms = [self.anchors[0].rotated(a.rotation), self.anchors[1].rotated(b.rotation)];
        let separation = shortened(self.start_offset + b.shift - a.shift + arms[1] - arms[0]);
        let turned = b.angle - a.angle - self.reference_angle;
        match self.model.holds {
            Holds::Point => self.measure_point(arms, separation, turned, b.turn - a.turn),
            Holds::Nothing => {}
            Holds::Length => self.measure_length(arms, separation),
            Holds::Line => self.measure_slider(arms, separation, a.rotation, None),
            Holds::LineAndAngle => self.measure_slider(arms, separation, a.rotation, Some(turned)),
        }
    }

    /// `turned` is the angle since the joint was made. `in_step` is that since the step began, in Q32 turns.
    #[inline(always)]
    fn measure_point(&mut self, arms: [Local; 2], separation: Local, turned: Turn, in_step: i64) {
        self.lock = Lock::point(arms, separation, &self.yields);
        self.coordinate = match self.angle_from {
            AngleFrom::Rest(rest) => self.rest + Real((turned - rest).radians().to_bits()),
            AngleFrom::Start(start) => start + Real(in_step) * Real::TAU,
        };
    }

    /// One copy in wasm, where size counts.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn row(&self, direction: Unit, arms: [Local; 2]) -> Row {
        Row::linear(direction, arms, &self.yields)
    }

    fn measure_length(&mut self, arms: [Local; 2], separation: Local) {
        let direction = separation.direction().unwrap_or(Unit::X);
        let row = self.row(direction, arms);
        self.coordinate = Real::from_length(separation.along(direction));
        if self.spring.is_none() && self.motor.is_none() && self.limits.is_none() {
            self.lock = Lock::single(row, self.coordinate - self.rest);
        } else {
            (self.free, self.free_mass) = (row, row.mass());
        }
    }

    /// `turned` is the error of the angle, if that is held too.
    fn measure_slider(&mut self, arms: [Local; 2], separation: Local, rotation: Unit, turned: Option<Turn>) {
        let axis = self.axis.rotated(rotation);
        // The rail turns with body A, so A is pushed where B's anchor is now.
        let arms = [arms[0] + separation, arms[1]];
        let (across, off_axis) =
            (self.row(axis.left(), arms), Real::from_length(separation.along(axis.left())));
        self.lock = match turned {
            None => Lock::single(across, off_axis),
            Some(turned) => Lock::rail(across, self.angular, [off_axis, Real(turned.radians().to_bits())]),
        };
        self.free = self.row(axis, arms);
        (self.free_mass, self.coordinate) = (self.free.mass(), Real::from_length(separation.along(axis)));
    }
}
