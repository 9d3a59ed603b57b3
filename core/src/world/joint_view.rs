//! Reading joints.

use super::{Body, World};
use crate::def::{BodyId, Holds, JointId, JointKind, JointSettings};
use crate::error::Error;
use crate::math::real::Real;
use crate::math::scaled::Scaled;
use crate::math::{Fx, Vec2};
use crate::state::{JointState, Settings, StoredJointDef};

/// A view of a joint. Change it through the [`World`].
#[derive(Clone, Copy, Debug)]
pub struct Joint<'a> {
    joint_def: &'a StoredJointDef,
    joint_state: &'a JointState,
    bodies: [Body<'a>; 2],
    settings: &'a Settings,
}

impl World {
    /// The joint with this id.
    pub fn joint(&self, id: JointId) -> Result<Joint<'_>, Error> {
        let (joint_def, joint_state) = self.joint_records(id)?;
        let bodies = [self.body(joint_def.body_a)?, self.body(joint_def.body_b)?];
        Ok(Joint { joint_def, joint_state, bodies, settings: &self.state.settings })
    }

    /// The id of the joint with this name.
    pub fn find_joint(&self, name: &str) -> Option<JointId> {
        self.state.find_joint_named(name)
    }

    /// Every joint, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = Joint<'_>> {
        let mut ids = self.state.sleeping_joints.keys();
        ids.extend(self.state.joints.positions().map(|index| self.state.joints.ids()[index].0));
        ids.sort_unstable();
        ids.into_iter().filter_map(|id| self.joint(JointId(id)).ok())
    }
}

impl<'a> Joint<'a> {
    /// Its id.
    pub fn id(&self) -> JointId {
        self.joint_def.id
    }

    /// Its name, if it was given one.
    pub fn name(&self) -> Option<&'a str> {
        self.joint_def.name.as_deref()
    }

    /// What it holds.
    pub fn kind(&self) -> JointKind {
        self.joint_def.kind
    }

    /// The body that carries the axis.
    pub fn body_a(&self) -> BodyId {
        self.joint_def.body_a
    }

    /// The other body.
    pub fn body_b(&self) -> BodyId {
        self.joint_def.body_b
    }

    /// Where body A's anchor is in the world.
    pub fn anchor_a(&self) -> Vec2 {
        self.bodies[0].world_point(self.joint_state.anchor_a)
    }

    /// Where body B's anchor is in the world.
    pub fn anchor_b(&self) -> Vec2 {
        self.bodies[1].world_point(self.joint_def.anchor_b)
    }

    /// The direction of travel in the world.
    pub fn axis(&self) -> Vec2 {
        self.joint_def.axis.rotated(self.bodies[0].motion.angle.rotation()).to_vec2()
    }

    /// How far body B has turned against body A since the joint was made. It is in `(-pi, pi]`, except that a
    /// hinge counts whole turns for as long as it has limits.
    pub fn angle(&self) -> Fx {
        let [a, b] = self.bodies.map(|body| body.motion.angle);
        let counted = self.joint_state.last_angle.and(self.joint_def.counted_angle(self.joint_state, [a, b]));
        counted.unwrap_or((b - a - self.joint_def.reference).radians())
    }

    /// How far anchor B is from anchor A along the axis.
    pub fn travel(&self) -> Fx {
        (self.anchor_b() - self.anchor_a()).dot(self.axis())
    }

    /// The distance between the anchors.
    pub fn length(&self) -> Fx {
        self.anchor_a().distance(self.anchor_b())
    }

    /// The length, travel or angle at which it settles.
    pub fn rest(&self) -> Fx {
        self.joint_state.rest
    }

    /// Its settings, as they were given. Change them with [`World::edit_joint`].
    pub fn settings(&self) -> JointSettings {
        self.joint_state.settings
    }

    /// The most torque that a motor or friction joint uses.
    pub fn max_torque(&self) -> Fx {
        self.joint_state.max_torque
    }

    /// Whether its bodies collide.
    pub fn collides(&self) -> bool {
        self.joint_def.collide
    }

    /// The force on body B: the mean over the last step, blows and bounces included. Remove the joint when it is
    /// too large, to make one that breaks.
    pub fn force(&self) -> Vec2 {
        let inverses = self
            .bodies
            .map(|body| body.rigid_body.data.inverse_mass.shifted(-self.settings.units.exponent()));
        let [first, second] = [0, 1].map(|part| self.effort(part, inverses));
        match self.kind().model().holds {
            Holds::Nothing | Holds::Point => Vec2::new(first, second),
            Holds::Length => (self.anchor_b() - self.anchor_a()).normalize() * first,
            Holds::Line | Holds::LineAndAngle => self.axis().perp() * first + self.axis() * second,
        }
    }

    /// The torque on body B apart from that of the force, as the same mean.
    pub fn torque(&self) -> Fx {
        self.effort(2, self.bodies.map(|body| body.rigid_body.inverse_inertia()))
    }

    /// The force or torque that gives bodies of these inverse masses or inertias a part of the last tick's
    /// [reaction](crate::state::JointImpulses::reaction).
    fn effort(&self, part: usize, inverses: [Scaled; 2]) -> Fx {
        let (impulses, inverse) = (self.joint_state.impulses, inverses[0] + inverses[1]);
        if inverse.is_zero() {
            return Fx::ZERO;
        }
        let steady = impulses.reaction(self.kind().model())[part] * self.settings.substep_rate();
        let surplus = Real::from_length(impulses.surplus[part]).0 * i64::from(self.settings.tick_rate);
        (Scaled::new(steady + surplus, -32) / inverse).to_fx()
    }
}
