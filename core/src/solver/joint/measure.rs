//! Sets a joint's rows and their errors from the poses of its bodies.

use super::constraint::{AngleFrom, JointConstraint};
use super::lock::Lock;
use super::poses::Poses;
use super::setup::shortened;
use crate::def::Holds;
use crate::math::local::{Local, Unit};
use crate::math::real::Real;
use crate::math::turn::Turn;
use crate::solver::row::Row;

impl JointConstraint {
    pub(super) fn measure(&mut self, poses: &Poses) {
        let rotations = [poses.rotation(self.slots[0]), poses.rotation(self.slots[1])];
        let arms = [self.anchors[0].rotated(rotations[0]), self.anchors[1].rotated(rotations[1])];
        let (shift, turn) = poses.relative_move(self.slots);
        let separation = shortened(self.start_offset + shift + arms[1] - arms[0]);
        match self.model.holds {
            Holds::Point => {
                self.lock = Lock::point([self.row(Unit::X, arms), self.row(Unit::Y, arms)], separation);
                self.coordinate = match self.angle_from {
                    AngleFrom::Rest(start) => self.rest + Real((start + turn).radians().to_bits()),
                    AngleFrom::Start(start) => start + poses.relative_angle(self.slots),
                };
            }
            Holds::Nothing => {}
            Holds::Length => self.measure_length(arms, separation),
            Holds::Line | Holds::LineAndAngle => {
                let turned = (self.model.holds == Holds::LineAndAngle).then_some(self.start_turn + turn);
                self.measure_slider(arms, separation, rotations[0], turned);
            }
        }
    }

    #[inline(always)]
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
        let axis = if self.slots[0] == 0 { self.axis } else { self.axis.rotated(rotation) };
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
