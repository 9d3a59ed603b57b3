use alloc::string::String;

use super::BodyId;
use crate::math::{Fx, Vec2};

/// What a joint holds, and what its limits, motor and spring act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// A hinge. Limits, motor and spring act on the angle.
    Revolute,
    /// A rod. With limits, a motor or a spring, those govern the length instead: limits alone make a rope.
    Distance,
    /// A slider. Limits, motor and spring act on the travel along the axis.
    Prismatic,
    /// Holds place and angle. A spring lets the angle flex.
    Weld,
    /// A suspension. Limits and spring act on the travel along the axis, and the motor on the spin.
    Wheel,
    /// Pulls body B's anchor to a target that is fixed on body A, through its spring (5 Hz, damping 0.7,
    /// unless given). A motor caps the force and, if above zero, the closing speed. With a `max_torque`
    /// it turns body B to the `rest` angle too.
    Motor,
}

/// Drives a joint at a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Motor {
    /// Units or radians per second.
    pub speed: Fx,
    /// The most force or torque that it uses.
    pub max: Fx,
}

impl Motor {
    /// A motor that drives at `speed` with at most `max`.
    pub fn new(speed: impl Into<Fx>, max: impl Into<Fx>) -> Self {
        Self { speed: speed.into(), max: max.into() }
    }
}

/// Pulls a joint toward its rest. It feels the same whatever the masses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Spring {
    /// Oscillations per second.
    pub hertz: Fx,
    /// The damping ratio: 1 settles without overshoot.
    pub damping: Fx,
}

impl Spring {
    /// A spring of this frequency and damping ratio.
    pub fn new(hertz: impl Into<Fx>, damping: impl Into<Fx>) -> Self {
        Self { hertz: hertz.into(), damping: damping.into() }
    }
}

/// A joint to add. Anchors and the axis are in world space at that moment, and angle and travel count
/// from there.
///
/// ```
/// # use isostep::{BodyId, JointDef};
/// # let (frame, door) = (BodyId::from_key(1), BodyId::from_key(2));
/// let hinge = JointDef::revolute(frame, door, (0, 2)).limits(-1, 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JointDef {
    /// Chooses the id, as [`JointId::from_key`](crate::JointId::from_key). Below 2^31.
    pub key: Option<u32>,
    /// Unique among the world's joints.
    pub name: Option<String>,
    /// What the joint holds.
    pub kind: JointKind,
    /// The body that carries the axis.
    pub body_a: BodyId,
    /// The other body.
    pub body_b: BodyId,
    /// The point on body A.
    pub anchor_a: Vec2,
    /// The point on body B.
    pub anchor_b: Vec2,
    /// The direction of travel of a prismatic or wheel joint.
    pub axis: Vec2,
    /// The length of a distance joint, or the angle or travel at which another's spring settles. By
    /// default, as at creation.
    pub rest: Option<Fx>,
    /// The lowest and highest angle, travel or length. Angles are within a half turn.
    pub limits: Option<[Fx; 2]>,
    /// Drives the joint.
    pub motor: Option<Motor>,
    /// Pulls the joint toward its rest.
    pub spring: Option<Spring>,
    /// The most torque that a [motor joint](JointKind::Motor) uses. Default 0: the body swings freely.
    pub max_torque: Fx,
    /// Whether the two bodies still collide. Default false.
    pub collide: bool,
}

impl JointDef {
    /// A joint with both anchors at one point, and its axis along x.
    pub fn new(kind: JointKind, body_a: BodyId, body_b: BodyId, anchor: impl Into<Vec2>) -> Self {
        let anchor = anchor.into();
        Self {
            key: None,
            name: None,
            kind,
            body_a,
            body_b,
            anchor_a: anchor,
            anchor_b: anchor,
            axis: Vec2::new(Fx::ONE, Fx::ZERO),
            rest: None,
            limits: None,
            motor: None,
            spring: None,
            max_torque: Fx::ZERO,
            collide: false,
        }
    }

    /// A [hinge](JointKind::Revolute).
    pub fn revolute(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Revolute, a, b, anchor)
    }

    /// A [rod, rope or spring](JointKind::Distance).
    pub fn distance(a: BodyId, b: BodyId, anchor_a: impl Into<Vec2>, anchor_b: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Distance, a, b, anchor_a).anchor_b(anchor_b)
    }

    /// A [slider](JointKind::Prismatic).
    pub fn prismatic(a: BodyId, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Prismatic, a, b, anchor).axis(axis)
    }

    /// A [weld](JointKind::Weld).
    pub fn weld(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, a, b, anchor)
    }

    /// A [wheel](JointKind::Wheel), which is body B.
    pub fn wheel(a: BodyId, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Wheel, a, b, anchor).axis(axis)
    }

    /// A [motor joint](JointKind::Motor) that grabs body B at `anchor`. Move the target with
    /// [`World::set_joint_target`](crate::World::set_joint_target).
    pub fn drag(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Motor, a, b, anchor).collide(true)
    }

    /// Sets [`limits`](field@Self::limits).
    #[must_use]
    pub fn limits(mut self, low: impl Into<Fx>, high: impl Into<Fx>) -> Self {
        self.limits = Some([low.into(), high.into()]);
        self
    }

    /// Sets [`motor`](field@Self::motor).
    #[must_use]
    pub fn motor(mut self, speed: impl Into<Fx>, max: impl Into<Fx>) -> Self {
        self.motor = Some(Motor::new(speed, max));
        self
    }

    /// Sets [`spring`](field@Self::spring).
    #[must_use]
    pub fn spring(mut self, hertz: impl Into<Fx>, damping: impl Into<Fx>) -> Self {
        self.spring = Some(Spring::new(hertz, damping));
        self
    }

    setters! {
        key: u32 => Some(key),
        name: impl Into<String> => Some(name.into()),
        anchor_a: impl Into<Vec2> => anchor_a.into(),
        anchor_b: impl Into<Vec2> => anchor_b.into(),
        axis: impl Into<Vec2> => axis.into(),
        rest: impl Into<Fx> => Some(rest.into()),
        max_torque: impl Into<Fx> => max_torque.into(),
        collide: bool => collide,
    }
}
