use alloc::string::String;

use super::BodyId;
use crate::limits::{MAX_SPRING_DAMPING, MAX_SPRING_HERTZ};
use crate::math::{Fx, Vec2};
use crate::schema::Record;
use crate::schema::macros::{choice, definition, record};

choice! {
    /// What a joint holds, and what its limits, motor and spring act on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum JointKind {
        /// A hinge. Limits, motor and spring act on the angle.
        Revolute = 0;
        /// A rod. With limits, a motor or a spring, those govern the length instead: limits alone make a rope.
        Distance = 1;
        /// A slider. Limits, motor and spring act on the travel along the axis.
        Prismatic = 2;
        /// Holds place and angle. A spring lets the angle flex, and a linear spring the place.
        Weld = 3;
        /// A suspension. Limits and spring act on the travel along the axis, and the motor on the spin.
        Wheel = 4;
        /// Pulls body B's anchor to a target that is fixed on body A, through its spring (5 Hz, damping 0.7,
        /// unless given). A motor caps the force and, if above zero, the closing speed. With a `max_torque`
        /// it turns body B to the `rest` angle too.
        Motor = 5;
        /// Holds nothing, and keeps its two bodies from colliding.
        Filter = 6, since(2);
        /// Resists sliding with up to `max_force`, and turning with up to `max_torque`, as a floor does in a top-down
        /// game. It never pulls back.
        Friction = 7, since(3);
    }
}

record! {
    /// Drives a joint at a speed.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Motor {
        /// Units or radians per second.
        speed: Fx = Fx::ZERO;
        /// The most force or torque that it uses.
        max: Fx = Fx::ZERO, required, at_least(0), words("motor max");
    }
}

impl Motor {
    /// A motor that drives at `speed` with at most `max`.
    pub fn new(speed: impl Into<Fx>, max: impl Into<Fx>) -> Self {
        Self { speed: speed.into(), max: max.into() }
    }
}

record! {
    /// Pulls a joint toward its rest. It feels the same whatever the masses.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Spring {
        /// Oscillations per second.
        hertz: Fx = Fx::ONE, required, words("spring hertz"),
            between(Fx::from_ratio(1, 128), Fx::from_int(MAX_SPRING_HERTZ));
        /// The damping ratio: 1 settles without overshoot. Default 0.7.
        damping: Fx = Fx::from_ratio(7, 10), range(0, MAX_SPRING_DAMPING), words("spring damping");
    }
}

impl Spring {
    /// A spring of this frequency and damping ratio.
    pub fn new(hertz: impl Into<Fx>, damping: impl Into<Fx>) -> Self {
        Self { hertz: hertz.into(), damping: damping.into() }
    }
}

definition! {
    /// A joint to add. Anchors and the axis are in world space at that moment, and angle and travel count
    /// from there.
    ///
    /// ```
    /// # use isostep::{BodyId, JointDef};
    /// # let (frame, door) = (BodyId::from_key(1), BodyId::from_key(2));
    /// let hinge = JointDef::revolute(frame, door, (0, 2)).limits(-1, 1);
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct JointDef {
        /// What the joint holds.
        kind: JointKind = JointKind::Revolute, required, key("type");
        /// The body that carries the axis.
        body_a: BodyId = BodyId(0), required, by_hand;
        /// The other body.
        body_b: BodyId = BodyId(0), required, by_hand;
        /// The point on body A.
        anchor_a: Vec2 = Vec2::ZERO, by_hand;
        /// The point on body B.
        anchor_b: Vec2 = Vec2::ZERO, by_hand;
        /// The direction of travel of a prismatic or wheel joint.
        axis: Vec2 = Vec2::X, by_hand;
        /// The most torque that a motor or friction joint uses. At 0 the body swings freely.
        max_torque: Fx = Fx::ZERO;
        /// Whether the two bodies still collide.
        collide: bool = false;
        /// The length of a distance joint, or the angle or travel at which another's spring settles. By
        /// default, as at creation.
        rest: Option<Fx> = None, by_hand;
    }

    /// The settings of a joint. See [`World::edit_joint`](crate::World::edit_joint).
    with pub struct JointSettings {
        /// The lowest and highest angle, travel or length. Angles may span many turns, up to 8,000 radians.
        limits: Option<[Fx; 2]> = None;
        /// Drives the joint.
        motor: Option<Motor> = None;
        /// Pulls the joint toward its rest.
        spring: Option<Spring> = None;
        /// Lets the anchors of a weld part, and pulls them together.
        linear_spring: Option<Spring> = None, since(2);
        /// The most force that a friction joint uses. At 0 the body slides freely.
        max_force: Fx = Fx::ZERO, since(3), at_least(0);
    }

    and {
        /// Chooses the id. Below 2^31.
        ///
        /// See [`JointId::from_key`](crate::JointId::from_key).
        key: Option<u32> = None, range(0, i32::MAX);
        /// Unique among the world's joints.
        name: Option<String> = None, scene_key("id");
    }
}

impl JointDef {
    /// A joint with both anchors at one point, and its axis along x.
    pub fn new(kind: JointKind, body_a: BodyId, body_b: BodyId, anchor: impl Into<Vec2>) -> Self {
        let anchor = anchor.into();
        Self { kind, body_a, body_b, anchor_a: anchor, anchor_b: anchor, ..Self::DEFAULT }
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

    /// A [filter](JointKind::Filter).
    pub fn filter(a: BodyId, b: BodyId) -> Self {
        Self::new(JointKind::Filter, a, b, Vec2::ZERO)
    }

    /// A [friction joint](JointKind::Friction). Give it a `max_force`, a `max_torque` or both.
    pub fn friction(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Friction, a, b, anchor)
    }

    /// Sets [`linear_spring`](field@Self::linear_spring).
    #[must_use]
    pub fn linear_spring(mut self, hertz: impl Into<Fx>, damping: impl Into<Fx>) -> Self {
        self.linear_spring = Some(Spring::new(hertz, damping));
        self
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
}
