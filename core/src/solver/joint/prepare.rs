//! Readies the joints for a step. While the same bodies are awake and the same joints hold them, each joint keeps its
//! colour and its lane from the step before. That gives the same batches as arranging them again.

use alloc::borrow::ToOwned;

use super::batch::{MAX_RATE, Start};
use super::setup::{Setup, counted_angle, lock_mass_scale};
use super::{Active, JointConstraint, Joints};
use crate::collide::BroadPhase;
use crate::def::{Drives, Holds};
use crate::math::Vec2;
use crate::solver::colouring::OVERFLOW;
use crate::solver::{Bodies, Lanes, Tuning};
use crate::state::{JointState, Place, State};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrangement {
    /// As [`Bodies::assignments`].
    slots: u64,
    is_wide: bool,
}

/// A hinge between two active bodies that has no spring or motor. Most of its lane never changes.
#[derive(Clone, Copy)]
pub(super) struct PassiveHinge {
    anchor_a: Vec2,
    /// Their positions among the moving bodies.
    bodies: [u32; 2],
    has_limits: bool,
}

impl PassiveHinge {
    #[inline(always)]
    fn of(setup: &Setup) -> Option<Self> {
        let is_hinge = !setup.joint_def.kind.model().is_rigid;
        (is_hinge && is_passive(setup.joint_state) && setup.slots[0] != 0 && setup.slots[1] != 0).then_some(
            Self {
                anchor_a: setup.joint_state.anchor_a,
                bodies: [setup.rigids[0].body_index, setup.rigids[1].body_index],
                has_limits: setup.joint_state.limits.is_some(),
            },
        )
    }
}

#[inline(always)]
fn is_passive(joint_state: &JointState) -> bool {
    !(joint_state.spring.is_some() | joint_state.linear_spring.is_some() | joint_state.motor.is_some())
}

/// Whether the kernel has the rows of this joint: a hinge, or a weld whose anchors are rigid.
#[inline(always)]
fn has_lane_form(setup: &Setup, tuning: &Tuning) -> bool {
    let model = setup.joint_def.kind.model();
    model.holds == Holds::Point
        && matches!(model.drives, Drives::Nothing | Drives::Coordinate)
        && setup.joint_state.linear_spring.is_none()
        && tuning.joint.rate <= MAX_RATE
}

impl Joints {
    /// A joint with a `skipped` body is left out.
    pub(in crate::solver) fn prepare(
        &mut self,
        state: &State,
        broad: &BroadPhase,
        bodies: &Bodies,
        skipped: &[bool],
        lanes: Lanes,
        tuning: &Tuning,
    ) {
        if self.places.list.is_empty() {
            return self.active.clear();
        }
        let is_wide = lanes.is_wide();
        let wanted = Some(Arrangement { slots: bodies.assignments, is_wide });
        if self.skipped != skipped
            || wanted != self.arrangement
            || !self.refill(state, broad, bodies, is_wide, tuning)
        {
            let all_fit = self.arrange(state, broad, bodies, skipped, is_wide, tuning);
            skipped.clone_into(&mut self.skipped);
            self.arrangement = wanted.filter(|_| all_fit);
        }
    }

    /// Colours the joints and fills their lanes. Returns whether each that has a colour fits its lane.
    fn arrange(
        &mut self,
        state: &State,
        broad: &BroadPhase,
        bodies: &Bodies,
        skipped: &[bool],
        is_wide: bool,
        tuning: &Tuning,
    ) -> bool {
        self.active.clear();
        self.poses.reset(bodies.speeds.len());
        self.colouring.reset(bodies.speeds.len());
        self.wide.clear();
        self.single.clear();
        self.general.clear();
        let mut all_fit = true;
        for (joint, &places) in self.places.list.iter().enumerate() {
            let slot = |place| if let Place::Moving(index) = place { bodies.slots[index] } else { 0 };
            let is_skipped =
                |place| matches!(place, Place::Moving(index) if skipped.get(index) == Some(&true));
            let slots = [slot(places[0]), slot(places[1])];
            let [a, b] = slots.map(|slot| Some(slot as usize).filter(|&slot| bodies.rigids[slot].dynamic));
            let Some(first) = a.or(b) else { continue };
            if slots[0] == slots[1] || is_skipped(places[0]) || is_skipped(places[1]) {
                continue;
            }
            let setup = Setup::new(joint, places, slots, state, broad, bodies, &self.jammed);
            self.poses.add(slots[0], setup.angles[0]);
            self.poses.add(slots[1], setup.angles[1]);
            let (has_lane_form, ids) =
                (has_lane_form(&setup, tuning), [setup.joint_def.body_a, setup.joint_def.body_b]);
            let colour = if has_lane_form { self.colouring.assign(ids, first, a.and(b)) } else { OVERFLOW };
            let position = match colour {
                OVERFLOW => None,
                #[cfg(test)]
                _ if self.general_only => None,
                _ if is_wide => self.wide.push(colour, &setup, tuning),
                _ => self.single.push(colour, &setup, tuning),
            };
            all_fit &= position.is_some() || colour == OVERFLOW;
            let passive = position.and(PassiveHinge::of(&setup));
            let (colour, position) = position.map(|position| (colour, position)).unwrap_or_else(|| {
                self.general.push(JointConstraint::new(&setup, &self.poses, tuning));
                (OVERFLOW, self.general.len() as u32 - 1)
            });
            self.active.push(Active {
                joint: joint as u32,
                slots,
                colour: colour as u8,
                position,
                start_angle: setup.counted_angle,
                has_lane_form,
                passive,
            });
        }
        all_fit
    }

    /// Fills the lanes of the last step again. Returns false if a joint no longer belongs where it is.
    fn refill(
        &mut self,
        state: &State,
        broad: &BroadPhase,
        bodies: &Bodies,
        is_wide: bool,
        tuning: &Tuning,
    ) -> bool {
        self.poses.restart(|slot| state.motions[bodies.rigids[slot].body_index as usize].angle);
        self.active.iter_mut().all(|active| {
            let Active { slots, passive, .. } = *active;
            let (joint, colour, position) =
                (active.joint as usize, active.colour.into(), active.position as usize);
            let joint_state = &state.joint_states[joint];
            if let Some(PassiveHinge { anchor_a, bodies: [a, b], has_limits }) = passive
                && anchor_a == joint_state.anchor_a
                && is_passive(joint_state)
                && has_limits == joint_state.limits.is_some()
            {
                active.start_angle = None;
                if has_limits || joint_state.last_angle.is_some() {
                    let angles = [state.motions[a as usize].angle, state.motions[b as usize].angle];
                    active.start_angle = counted_angle(&state.joints[joint], joint_state, angles);
                }
                let (limited, impulses) = (joint_state.limits.zip(active.start_angle), &joint_state.impulses);
                let start = Start {
                    offset: tuning.units.between(broad.center(a as usize), broad.center(b as usize)),
                    impulses: impulses.lock,
                    mass_scale: lock_mass_scale(&self.jammed, slots, tuning),
                };
                return match is_wide {
                    true => self.wide.restart(colour, position, start, limited, impulses),
                    false => self.single.restart(colour, position, start, limited, impulses),
                };
            }
            let setup = Setup::new(joint, self.places.list[joint], slots, state, broad, bodies, &self.jammed);
            active.start_angle = setup.counted_angle;
            if has_lane_form(&setup, tuning) != active.has_lane_form {
                return false;
            }
            if colour == OVERFLOW {
                self.general[position] = JointConstraint::new(&setup, &self.poses, tuning);
                return true;
            }
            active.passive = PassiveHinge::of(&setup);
            match is_wide {
                true => self.wide.refill(colour, position, &setup, tuning),
                false => self.single.refill(colour, position, &setup, tuning),
            }
        })
    }
}
