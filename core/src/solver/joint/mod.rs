//! Joints. Every one is a lock of up to two rows that hold exactly, and one free row on which its spring, motor and
//! limits act. [`JointModel`](crate::def::JointModel) says which they are for each kind. The rows are measured again
//! after each substep's move.
//!
//! Hinges and welds are coloured, and solved on the lanes if they fit 32 bits. The rest are *general*: they are solved
//! after the colours, one at a time in order of id, in 64 bits. The choice rests on the joint and its two bodies, and
//! the colour on the joints that share those bodies, so neither depends on another island.

mod batch;
mod colours;
mod constraint;
mod kernel;
mod lock;
mod measure;
mod places;
mod poses;
mod setup;
mod solve;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use super::colouring::{Colouring, OVERFLOW};
use super::lanes::{HAS_SCALAR, WIDTH, run_single, run_wide};
use super::{Bodies, Lanes, Tuning};
use crate::collide::{BroadPhase, PackedManifold};
use crate::def::{Drives, Holds};
use crate::math::Fx;
use crate::state::{JointState, Place, State};
use batch::MAX_RATE;
use colours::Colours;
pub(super) use constraint::JointConstraint;
pub(super) use kernel::Pass as JointPass;
use kernel::{Constants, JointKernel, Pass};
use places::Places;
use poses::Poses;
use setup::Setup;

/// A joint that acts in this step.
#[derive(Clone, Copy)]
struct Active {
    /// Its index among the state's joints.
    joint: u32,
    slots: [u32; 2],
    /// Its colour and its position in it. With [`OVERFLOW`], the position is among the general joints.
    colour: u8,
    position: u32,
    /// As [`Setup::counted_angle`].
    start_angle: Option<Fx>,
}

#[derive(Clone, Default)]
pub(crate) struct Joints {
    places: Places,
    active: Vec<Active>,
    poses: Poses,
    /// By slot, whether the body is dynamic and deep in another.
    jammed: Vec<bool>,
    colouring: Colouring,
    /// Only one of these two is in use, as the lanes are wide or scalar.
    wide: Colours<WIDTH>,
    single: Colours<1>,
    general: Vec<JointConstraint>,
    #[cfg(test)]
    general_only: bool,
}

impl Joints {
    /// Finds each joint's bodies.
    pub fn locate(&mut self, state: &State) {
        self.places.locate(state);
    }

    /// The bodies that each joint ties together, for waking and islands. A joint that holds nothing has body A at
    /// both ends. Valid after [`locate`](Self::locate).
    pub fn places(&self) -> &[[Place; 2]] {
        &self.places.list
    }

    /// Notes the bodies whose joints are stiffened. It comes before [`prepare`](Self::prepare).
    pub(super) fn find_jams(&mut self, manifolds: &[PackedManifold], bodies: &Bodies, tuning: &Tuning) {
        if self.places.list.is_empty() {
            return;
        }
        self.jammed.clear();
        self.jammed.resize(bodies.speeds.len(), false);
        for packed in
            manifolds.iter().filter(|packed| packed.dynamic && packed.min_separation() < -tuning.jam_depth)
        {
            bodies.slots_of(packed).into_iter().for_each(|slot| self.jammed[slot as usize] = true);
        }
    }

    /// A joint with a `skipped` body is left out.
    pub(super) fn prepare(
        &mut self,
        state: &State,
        broad: &BroadPhase,
        bodies: &Bodies,
        skipped: &[bool],
        lanes: Lanes,
        tuning: &Tuning,
    ) {
        self.active.clear();
        if self.places.list.is_empty() {
            return;
        }
        self.poses.reset(bodies.speeds.len());
        self.colouring.reset(bodies.speeds.len());
        self.wide.clear();
        self.single.clear();
        self.general.clear();
        let is_wide = lanes.is_wide();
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
            let colour = match has_lane_form(&setup, tuning) {
                true => {
                    self.colouring.assign([setup.joint_def.body_a, setup.joint_def.body_b], first, a.and(b))
                }
                false => OVERFLOW,
            };
            let position = match colour {
                OVERFLOW => None,
                #[cfg(test)]
                _ if self.general_only => None,
                _ if is_wide => self.wide.push(colour, &setup, tuning),
                _ => self.single.push(colour, &setup, tuning),
            };
            let (colour, position) = position.map(|position| (colour, position)).unwrap_or_else(|| {
                self.general.push(JointConstraint::new(&setup, &self.poses, tuning));
                (OVERFLOW, self.general.len() as u32 - 1)
            });
            let start_angle = setup.counted_angle;
            self.active.push(Active {
                joint: joint as u32,
                slots,
                colour: colour as u8,
                position,
                start_angle,
            });
        }
    }

    /// Runs a substep's passes before its move, from `Start` or `WarmStart`, or else the one after it.
    pub(super) fn solve(&mut self, pass: Pass, bodies: &mut Bodies, lanes: Lanes, tuning: &Tuning) {
        if self.active.is_empty() {
            return;
        }
        self.poses.note_speeds(bodies);
        if pass == Pass::Relax {
            self.poses.update(bodies, tuning);
        }
        self.run(pass, bodies, lanes, tuning);
        if pass != Pass::Relax {
            self.run(Pass::Solve, bodies, lanes, tuning);
        }
        lanes.vectorize(
            #[inline(always)]
            || self.poses.discount(bodies),
        );
    }

    #[inline(never)]
    fn run(&mut self, pass: Pass, bodies: &mut Bodies, lanes: Lanes, tuning: &Tuning) {
        let (speeds, poses) = (&mut bodies.speeds[..], &self.poses);
        if self.general.len() < self.active.len() {
            let constants = Constants::new(pass, tuning);
            if HAS_SCALAR && !lanes.is_wide() {
                run_single(JointKernel { colours: &mut self.single.batches, speeds, poses, constants });
            } else {
                run_wide(JointKernel { colours: &mut self.wide.batches, speeds, poses, constants });
            }
        }
        for constraint in &mut self.general {
            if pass == Pass::Relax {
                constraint.measure(poses);
            }
            match pass {
                Pass::Start | Pass::WarmStart => constraint.warm_start(speeds),
                Pass::Solve | Pass::Relax => constraint.solve(speeds, tuning, pass == Pass::Solve),
            }
        }
    }

    /// Keeps what the next step needs.
    pub(super) fn store(&self, joint_states: &mut [JointState], lanes: Lanes) {
        let is_wide = lanes.is_wide();
        for active in &self.active {
            let (joint_state, position) =
                (&mut joint_states[active.joint as usize], active.position as usize);
            joint_state.impulses = match usize::from(active.colour) {
                OVERFLOW => self.general[position].impulses,
                colour if is_wide => self.wide.impulses(colour, position),
                colour => self.single.impulses(colour, position),
            };
            if let Some(start) = active.start_angle {
                joint_state.count_angle(start + Fx::from_bits(self.poses.relative_angle(active.slots).0));
            }
        }
    }
}

/// Whether the kernel has the rows of this joint: a hinge, or a weld whose anchors are rigid.
#[inline(always)]
fn has_lane_form(setup: &Setup, tuning: &Tuning) -> bool {
    let model = setup.joint_def.kind.model();
    model.holds == Holds::Point
        && model.drives != Drives::Pull
        && setup.joint_state.linear_spring.is_none()
        && tuning.joint.rate <= MAX_RATE
}

/// The joints that act in this step, for bounces. Valid between [`Joints::prepare`] and the first substep.
pub(super) struct ActiveJoints<'a> {
    pub joints: &'a Joints,
    pub state: &'a State,
    pub broad: &'a BroadPhase,
}

impl ActiveJoints<'_> {
    pub fn slots(&self) -> impl ExactSizeIterator<Item = [u32; 2]> {
        self.joints.active.iter().map(|active| active.slots)
    }

    /// The general form of one of them.
    pub fn constraint(&self, index: usize, bodies: &Bodies, tuning: &Tuning) -> JointConstraint {
        let Active { joint, slots, .. } = self.joints.active[index];
        let places = self.joints.places()[joint as usize];
        let setup =
            Setup::new(joint as usize, places, slots, self.state, self.broad, bodies, &self.joints.jammed);
        JointConstraint::new(&setup, &self.joints.poses, tuning)
    }
}
