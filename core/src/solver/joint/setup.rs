//! A joint and its bodies as a step begins: what both the lanes and the general form are made from.

use crate::collide::BroadPhase;
use crate::def::Spring;
use crate::math::Fx;
use crate::math::local::{LENGTH_BITS, Local, UNIT};
use crate::math::real::Real;
use crate::math::round::bound;
use crate::math::scaled::Scaled;
use crate::math::turn::Turn;
use crate::solver::tuning::Softness;
use crate::solver::{Bodies, Rigid, Tuning};
use crate::state::{JointState, MAX_JOINT_IMPULSE, Place, RigidBody, State, StoredJointDef};

/// 1/64 radian, in Q32.
const SAME_ANGLE: i64 = 1 << 26;

/// Arrays of two are for body A and body B.
pub(super) struct Setup<'a> {
    pub joint_def: &'a StoredJointDef,
    pub joint_state: &'a JointState,
    pub slots: [u32; 2],
    pub rigid_bodies: [&'a RigidBody; 2],
    pub rigids: [&'a Rigid; 2],
    pub angles: [Turn; 2],
    /// From each centre of mass, in the body's frame. A body that does not move may be too far from its anchor for
    /// an arm, so its centre is taken to be at the anchor.
    pub anchors: [Local; 2],
    /// B's centre less A's.
    pub offset: Local,
    /// The angle of a hinge with limits, with its whole turns.
    pub counted_angle: Option<Fx>,
    jammed: &'a [bool],
}

impl<'a> Setup<'a> {
    #[inline(always)]
    pub fn new(
        joint: usize,
        places: [Place; 2],
        slots: [u32; 2],
        state: &'a State,
        broad: &BroadPhase,
        bodies: &'a Bodies,
        jammed: &'a [bool],
    ) -> Self {
        let (joint_def, joint_state) = (&*state.joints[joint], &state.joint_states[joint]);
        let units = state.settings.units;
        let ((a, motion_a), (b, motion_b)) = (state.body(places[0]), state.body(places[1]));
        let rigids = [&bodies.rigids[slots[0] as usize], &bodies.rigids[slots[1] as usize]];
        let center =
            |place, origin| if let Place::Moving(index) = place { broad.center(index) } else { origin };
        let from_center = |rigid: &Rigid, rigid_body: &RigidBody, anchor| {
            shortened(units.local(anchor) - if rigid.centered { Local::ZERO } else { rigid_body.data.center })
        };
        let (mut center_a, mut anchors) = (center(places[0], motion_a.position), [Local::ZERO; 2]);
        if slots[0] == 0 {
            center_a =
                state.settings.confine(center_a + motion_a.angle.rotation().turn(joint_state.anchor_a));
        } else {
            anchors[0] = from_center(rigids[0], a, joint_state.anchor_a);
        }
        let mut offset = units.between(center_a, center(places[1], motion_b.position));
        anchors[1] = from_center(rigids[1], b, joint_def.anchor_b);
        if slots[1] == 0 {
            offset = offset + core::mem::take(&mut anchors[1]).rotated(motion_b.angle.rotation());
        }
        let angles = [motion_a.angle, motion_b.angle];
        let counted_angle = counted_angle(joint_def, joint_state, angles);
        Self {
            joint_def,
            joint_state,
            slots,
            rigid_bodies: [a, b],
            rigids,
            angles,
            anchors,
            offset,
            counted_angle,
            jammed,
        }
    }

    /// The mass scale with which its lock corrects errors, if that is rigid.
    #[inline]
    pub fn lock_mass_scale(&self, tuning: &Tuning) -> Real {
        lock_mass_scale(self.jammed, self.slots, tuning)
    }

    /// How far B has turned against A since the joint was made.
    #[inline]
    pub fn turned(&self) -> Turn {
        self.angles[1] - self.angles[0] - self.joint_def.reference
    }

    /// How far that is from the rest angle, the short way round.
    #[inline]
    pub fn turned_from_rest(&self) -> Turn {
        let rest = self.joint_state.rest;
        if rest == Fx::ZERO { self.turned() } else { self.turned() - Turn::from_radians(rest) }
    }

    #[inline]
    pub fn inverse_inertias(&self) -> [Scaled; 2] {
        [self.rigid_bodies[0].inverse_inertia(), self.rigid_bodies[1].inverse_inertia()]
    }

    /// Each body's Q30 part of the inverse inertia. Both are zero if neither can turn.
    #[inline]
    pub fn spin_shares(&self) -> [i64; 2] {
        let [a, b] = self.inverse_inertias();
        let share = a.share(b);
        [share, if b.is_zero() { 0 } else { UNIT - share }]
    }
}

/// As [`Setup::counted_angle`], for bodies at these angles.
#[inline(always)]
pub(super) fn counted_angle(
    joint_def: &StoredJointDef,
    joint_state: &JointState,
    angles: [Turn; 2],
) -> Option<Fx> {
    // Nearly every hinge is in its first turn and where the last step left it, which needs no count.
    let angle = || (angles[1] - angles[0] - joint_def.reference).radians();
    match joint_state.last_angle {
        Some(last) if (angle().to_bits() - last.to_bits()).abs() < SAME_ANGLE => Some(angle()),
        _ if joint_state.limits.is_none() => None,
        _ => joint_def.counted_angle(joint_state, angles),
    }
}

/// As [`Setup::lock_mass_scale`], for a joint between these slots.
#[inline(always)]
pub(super) fn lock_mass_scale(jammed: &[bool], [a, b]: [u32; 2], tuning: &Tuning) -> Real {
    if jammed[a as usize] | jammed[b as usize] { tuning.jammed_mass_scale } else { tuning.joint.mass_scale }
}

/// The change of relative velocity that a force or torque causes in a substep, times `2^exponent`.
pub(super) fn impulse_of(force: Fx, inverses: [Scaled; 2], exponent: i32, tuning: &Tuning) -> Real {
    let impulse = Scaled::from_fx(force) * (inverses[0] + inverses[1]) / Scaled::from(tuning.substep_rate);
    Real(impulse.shifted(exponent).to_fixed(32, MAX_JOINT_IMPULSE))
}

pub(super) fn softness_of(spring: Spring, tuning: &Tuning) -> Softness {
    Softness::new(Real(spring.hertz.to_bits()), Real(spring.damping.to_bits()), tuning.substep_rate)
}

/// Bounds a vector, so that the sum of two can be multiplied by a direction in 64 bits.
#[inline(always)]
pub(super) fn shortened(vector: Local) -> Local {
    const LIMIT: i64 = 10_000 << LENGTH_BITS;
    Local::new(bound(vector.x, LIMIT), bound(vector.y, LIMIT))
}
