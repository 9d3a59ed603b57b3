//! The records of a joint: what it joins, and its settings.

use alloc::sync::Arc;
use core::ops::Deref;

use super::Listed;
use crate::def::{BodyId, Drives, Holds, JointId, JointKind, JointModel, JointSettings};
use crate::error::{Error, check_count, check_range};
use crate::geometry::Units;
use crate::limits::{MAX_COORDINATE, MAX_HINGE_ANGLE, MAX_NAME_BYTES, MAX_SPEED, MAX_SPIN, MAX_STATIC_REACH};
use crate::math::local::{UNIT, Unit};
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::schema::Declared;

/// The largest impulse in a joint row: 1,024 solver units a second, in Q32.
pub(crate) const MAX_JOINT_IMPULSE: i64 = 1024 << 32;

/// How far turns are counted, in radians. Only a hinge that is forced past its limit gets here.
const MAX_COUNTED_ANGLE: Fx = Fx::from_int(2 * MAX_HINGE_ANGLE);
/// An angle that changes by more than this between two steps has been set by the game: 1/20 radian.
const TELEPORT_ANGLE: Fx = Fx::from_ratio(1, 20);

/// What a joint keeps for life. Both bodies exist, and they differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredJointDef {
    pub id: JointId,
    pub name: Option<Arc<str>>,
    pub kind: JointKind,
    pub body_a: BodyId,
    pub body_b: BodyId,
    /// In body B's frame and the world's units.
    pub anchor_b: Vec2,
    /// In body A's frame.
    pub axis: Unit,
    /// Body B's angle less body A's, at creation.
    pub reference: Turn,
    pub collide: bool,
}

/// What a game may change on any tick, and the solver's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JointState {
    /// In body A's frame and the world's units. A motor joint's target.
    pub anchor_a: Vec2,
    pub rest: Fx,
    pub settings: JointSettings,
    pub max_torque: Fx,
    pub impulses: JointImpulses,
    /// The angle of a hinge with limits after the last step that moved it, with its whole turns. `None` for other
    /// joints, and until the first such step.
    pub last_angle: Option<Fx>,
}

impl JointState {
    pub fn count_angle(&mut self, angle: Fx) {
        self.last_angle = Some(angle.clamp(-MAX_COUNTED_ANGLE, MAX_COUNTED_ANGLE));
    }
}

/// So that `joint_state.motor` reads as it does on a [`JointDef`](crate::JointDef).
impl Deref for JointState {
    type Target = JointSettings;
    #[inline(always)]
    fn deref(&self) -> &JointSettings {
        &self.settings
    }
}

/// Per substep, as changes of relative velocity: Q32 solver units a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct JointImpulses {
    /// Of the one or two rows that the joint holds.
    pub lock: [i64; 2],
    pub spring: i64,
    pub motor: i64,
    /// Of the low and the high limit. Neither is negative.
    pub limits: [i64; 2],
    /// The [reaction](Self::reaction) of the whole last tick, less what the rest add up to over its substeps: Q18. See
    /// [`Contact::surplus`](super::Contact::surplus).
    pub surplus: [i64; 3],
}

impl JointImpulses {
    /// The sum of those that act on the joint's free coordinate.
    #[inline(always)]
    pub fn on_free_coordinate(&self, drives: Drives) -> i64 {
        let motor = match drives {
            Drives::Spin => 0,
            Drives::Nothing | Drives::Coordinate | Drives::Pull | Drives::Friction => self.motor,
        };
        self.spring + motor + self.limits[0] - self.limits[1]
    }

    /// What they do to body B: two linear impulses and an angular one. The linear ones are along the world's axes
    /// for a point, along the length, or across and along a line.
    #[inline]
    pub fn reaction(&self, model: JointModel) -> [i64; 3] {
        let ([first, second], free) = (self.lock, self.on_free_coordinate(model.drives));
        match model.holds {
            Holds::Nothing => [0; 3],
            Holds::Point => [first, second, free],
            Holds::Length => [first + free, 0, 0],
            Holds::Line => [first, free, if model.drives == Drives::Spin { self.motor } else { 0 }],
            Holds::LineAndAngle => [first, free, second],
        }
    }
}

impl StoredJointDef {
    /// The angle of a hinge with limits, with its whole turns, when its bodies are at these angles. `None` for
    /// other joints.
    #[inline]
    pub fn counted_angle(&self, joint_state: &JointState, [a, b]: [Turn; 2]) -> Option<Fx> {
        let limits = joint_state.limits.filter(|_| self.kind.model().is_angular())?;
        Some(with_turns(b - a - self.reference, joint_state.last_angle, limits))
    }

    /// Refuses what the solver's formats cannot hold, and settings that this kind of joint has no use for.
    pub fn check(&self, joint_state: &JointState, units: Units) -> Result<(), Error> {
        let refuse = |what, why| Err(Error::Invalid { what, why });
        check_count("bytes in a name", self.name.as_deref().map_or(0, str::len), MAX_NAME_BYTES)?;
        if self.body_a == self.body_b {
            return refuse("a joint", "needs two different bodies");
        }
        let within_one = |part: i64| part.unsigned_abs() <= UNIT as u64 + 16;
        if !within_one(self.axis.x)
            || !within_one(self.axis.y)
            || (self.axis.dot(self.axis) - UNIT).abs() > 64
        {
            return refuse("the axis", "has no direction");
        }
        // The usual body A of a drag is a static one at the world's origin, however far away that is.
        units.check_vector("anchor A, from its body,", joint_state.anchor_a, MAX_COORDINATE)?;
        units.check_vector("anchor B, from its body,", self.anchor_b, MAX_STATIC_REACH)?;

        let (model, reach) = (self.kind.model(), units.meters(MAX_STATIC_REACH));
        let is_friction = model.drives == Drives::Friction;
        let (rest, low, high) = match model.holds {
            Holds::Nothing if self.collide || joint_state.settings != JointSettings::default() => {
                return refuse("a filter joint", "takes no limits, motor or spring, and cannot collide");
            }
            _ if is_friction && (joint_state.limits.is_some() || joint_state.spring.is_some()) => {
                return refuse("a friction joint", "takes no limits or spring");
            }
            Holds::Nothing => ("rest", Fx::ZERO, Fx::ZERO),
            _ if is_friction => ("rest", Fx::ZERO, Fx::ZERO),
            Holds::Point if model.takes_limits => {
                ("rest", Fx::from_int(-MAX_HINGE_ANGLE), Fx::from_int(MAX_HINGE_ANGLE))
            }
            Holds::Point => ("rest", -Fx::PI, Fx::PI),
            Holds::Length => ("length", Fx::ZERO, reach),
            Holds::Line | Holds::LineAndAngle => ("rest", -reach, reach),
        };
        check_range(rest, joint_state.rest, low, high)?;
        if let Some(limits) = joint_state.limits {
            if !model.takes_limits {
                return refuse("a weld or motor joint", "takes no limits");
            }
            check_range("the low limit", limits[0], low, high)?;
            check_range("the high limit", limits[1], limits[0], high)?;
        }
        if let Some(motor) = joint_state.motor {
            let high =
                if model.has_angular_motor() { Fx::from_int(MAX_SPIN) } else { units.meters(MAX_SPEED) };
            let low = match model.drives {
                Drives::Nothing => return refuse("a weld", "takes no motor"),
                Drives::Friction => return refuse("a friction joint", "takes a max force, and no motor"),
                Drives::Coordinate | Drives::Spin => -high,
                Drives::Pull => Fx::ZERO,
            };
            check_range("motor speed", motor.speed, low, high)?;
        }
        if joint_state.linear_spring.is_some() && !model.is_rigid {
            return refuse("a linear spring", "is for welds only");
        }
        if let Some(angle) = joint_state.last_angle {
            if joint_state.limits.is_none() || !model.is_angular() {
                return refuse("a count of turns", "is for hinges with limits only");
            }
            check_range("a hinge's angle", angle, -MAX_COUNTED_ANGLE, MAX_COUNTED_ANGLE)?;
        }
        joint_state.settings.check_ranges(units.per_meter())?;
        if !is_friction && joint_state.max_force != Fx::ZERO {
            return refuse("a max force", "is for friction joints only");
        }
        if !is_friction && model.drives != Drives::Pull && joint_state.max_torque != Fx::ZERO {
            return refuse("a max torque", "is for motor and friction joints only");
        }
        check_range("max torque", joint_state.max_torque, Fx::ZERO, Fx::MAX)
    }
}

/// Adds to an angle the whole turns that its `last` value and its limits tell of.
fn with_turns(angle: Turn, last: Option<Fx>, [low, high]: [Fx; 2]) -> Fx {
    let nearest = |to: Fx| to + (angle - Turn::from_radians(to)).radians();
    let Some(last) = last else {
        // The count begins nearest to the middle of what the limits allow of the first turn. So a save without a
        // count, of a hinge that has overshot half a turn, is not read as being at the other limit.
        let middle = (-Fx::PI).clamp(low, high) + Fx::PI.clamp(low, high);
        return nearest(Fx::from_bits(middle.to_bits() / 2));
    };
    let is_allowed = |angle: Fx| (low - TELEPORT_ANGLE..=high + TELEPORT_ANGLE).contains(&angle);
    let near = nearest(last);
    // A body that the game has set to another angle went the long way round, if only that way is allowed.
    // Limits of a whole turn or more allow it nearly always, so there it tells nothing.
    let far = if near > last { near - Fx::TAU } else { near + Fx::TAU };
    let is_set = high - low < Fx::TAU && (near - last).abs() > TELEPORT_ANGLE;
    if is_set && !is_allowed(near) && is_allowed(far) { far } else { near }
}

impl Listed for StoredJointDef {
    type Id = JointId;

    fn id(&self) -> JointId {
        self.id
    }

    fn bits(id: JointId) -> u32 {
        id.0
    }
}
