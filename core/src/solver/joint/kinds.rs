//! What each kind of joint locks and what it leaves free.

use super::Frame;
use super::constraint::JointConstraint;
use super::lock::Lock;
use crate::def::Holds;
use crate::math::local::{LENGTH_BITS, Local, Unit};
use crate::math::real::Real;
use crate::math::round::bound;
use crate::math::turn::Turn;
use crate::solver::row::Row;

/// Keeps a vector short enough to multiply by a direction, even added to another.
#[inline(always)]
pub(super) fn shortened(vector: Local) -> Local {
    const LIMIT: i64 = 10_000 << LENGTH_BITS;
    Local::new(bound(vector.x, LIMIT), bound(vector.y, LIMIT))
}

impl JointConstraint {
    /// Sets the rows and their errors from the bodies' poses.
    #[inline]
    pub(super) fn measure(&mut self, frames: &[Frame]) {
        let (a, b) = (&frames[self.frames[0] as usize], &frames[self.frames[1] as usize]);
        let arms = [self.anchors[0].rotated(a.rotation), self.anchors[1].rotated(b.rotation)];
        let separation = shortened(self.start_offset + b.shift - a.shift + arms[1] - arms[0]);
        let turned = b.angle - a.angle - self.reference;
        match self.model.holds {
            Holds::Point => self.measure_pivot(arms, separation, turned),
            Holds::Length => self.measure_length(arms, separation),
            Holds::Line => self.measure_slider(arms, separation, a.rotation, None),
            Holds::LineAndAngle => self.measure_slider(arms, separation, a.rotation, Some(turned)),
        }
    }

    #[inline(always)]
    fn measure_pivot(&mut self, arms: [Local; 2], separation: Local, turned: Turn) {
        self.lock = Lock::point(arms, separation, &self.yields);
        // Counted from the middle of the range, so that an overshoot does not wrap to the other limit.
        self.value =
            Real((turned - self.middle_angle).radians().to_bits() + self.middle_angle.radians().to_bits());
    }

    fn measure_length(&mut self, arms: [Local; 2], separation: Local) {
        let direction = separation.direction().unwrap_or(Unit::X);
        let row = Row::linear(direction, arms, &self.yields);
        self.value = Real::from_length(separation.along(direction));
        if self.spring.is_none() && self.motor.is_none() && self.limits.is_none() {
            self.lock = Lock::single(row, self.value - self.rest);
        } else {
            (self.free, self.free_mass) = (row, row.mass());
        }
    }

    /// `turned` is the error of the angle, if that is held too.
    fn measure_slider(&mut self, arms: [Local; 2], separation: Local, rotation: Unit, turned: Option<Turn>) {
        let axis = self.axis.rotated(rotation);
        // The rail turns with body A, so A is pushed where B's anchor is now.
        let arms = [arms[0] + separation, arms[1]];
        let (across, stray) =
            (Row::linear(axis.left(), arms, &self.yields), Real::from_length(separation.along(axis.left())));
        self.lock = match turned {
            None => Lock::single(across, stray),
            Some(turned) => Lock::rail(across, self.angular, [stray, Real(turned.radians().to_bits())]),
        };
        self.free = Row::linear(axis, arms, &self.yields);
        (self.free_mass, self.value) = (self.free.mass(), Real::from_length(separation.along(axis)));
    }
}
