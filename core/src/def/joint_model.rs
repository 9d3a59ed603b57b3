//! What each kind of joint is made of. The solver, the checks, the views and the scenes read this table and never
//! test the kind, so a new kind does not compile until it has its row.

use super::JointKind;

/// What a joint holds. That leaves one coordinate free, on which its spring and limits act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    /// Nothing. It has no settings, and does not join its bodies' islands.
    Nothing,
    /// The two anchors together. The angle is free.
    Point,
    /// The distance between the anchors. It is free instead if there is a spring, a motor or a limit.
    Length,
    /// Anchor B on the axis. The travel along it is free, and body B may spin.
    Line,
    /// Anchor B on the axis, and the angle. The travel is free.
    LineAndAngle,
}

/// What a joint's motor does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drives {
    /// It takes no motor.
    Nothing,
    /// The free coordinate.
    Coordinate,
    /// The spin of body B against body A, which is not the free coordinate.
    Spin,
    /// It caps the force and speed with which the spring pulls the anchors together. A `max_torque` caps the
    /// spring's torque.
    Pull,
    /// It takes no motor. The anchors and the angle are held against motion but not against error, with at most
    /// `max_force` and `max_torque`.
    Friction,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct JointModel {
    pub holds: Holds,
    pub drives: Drives,
    pub takes_limits: bool,
    /// Whether it holds the free coordinate at its rest when it has no spring. It then takes a linear spring too.
    pub is_rigid: bool,
}

impl JointKind {
    pub(crate) const fn model(self) -> JointModel {
        let (holds, drives, takes_limits, is_rigid) = match self {
            Self::Revolute => (Holds::Point, Drives::Coordinate, true, false),
            Self::Distance => (Holds::Length, Drives::Coordinate, true, false),
            Self::Prismatic => (Holds::LineAndAngle, Drives::Coordinate, true, false),
            Self::Weld => (Holds::Point, Drives::Nothing, false, true),
            Self::Wheel => (Holds::Line, Drives::Spin, true, false),
            Self::Motor => (Holds::Point, Drives::Pull, false, false),
            Self::Filter => (Holds::Nothing, Drives::Nothing, false, false),
            Self::Friction => (Holds::Point, Drives::Friction, false, false),
        };
        JointModel { holds, drives, takes_limits, is_rigid }
    }
}

impl JointModel {
    /// Whether the free coordinate is an angle, or else a length.
    pub const fn is_angular(self) -> bool {
        match self.holds {
            Holds::Point => true,
            Holds::Nothing | Holds::Length | Holds::Line | Holds::LineAndAngle => false,
        }
    }

    /// Whether the joint spans the distance between its anchors. Its `rest` is then called its length.
    pub const fn has_length(self) -> bool {
        match self.holds {
            Holds::Length => true,
            Holds::Nothing | Holds::Point | Holds::Line | Holds::LineAndAngle => false,
        }
    }

    /// Whether a motor's speed is in radians a second, and its `max` a torque.
    pub const fn has_angular_motor(self) -> bool {
        match self.drives {
            Drives::Coordinate => self.is_angular(),
            Drives::Spin => true,
            Drives::Nothing | Drives::Pull | Drives::Friction => false,
        }
    }
}
