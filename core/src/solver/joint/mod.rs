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
mod prepare;
mod setup;
mod solve;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use super::colouring::{Colouring, OVERFLOW};
use super::lanes::{HAS_SCALAR, WIDTH, run_single, run_wide};
use super::{Bodies, Lanes, Tuning};
use crate::collide::{BroadPhase, PackedManifold};
use crate::math::Fx;
use crate::state::{JointState, Place, State};
use colours::Colours;
pub(super) use constraint::JointConstraint;
pub(super) use kernel::Pass as JointPass;
use kernel::{Constants, JointKernel, Pass, SurplusKernel};
use places::Places;
use poses::Poses;
use prepare::{Arrangement, PassiveHinge};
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
    /// Whether the kernel has its rows, which gives it a colour.
    has_lane_form: bool,
    passive: Option<PassiveHinge>,
}

#[derive(Clone, Default)]
pub(crate) struct Joints {
    places: Places,
    active: Vec<Active>,
    /// What `active` and the batches were arranged for, if the next step may keep them.
    arrangement: Option<Arrangement>,
    /// The bodies that were skipped then.
    skipped: Vec<bool>,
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
        if self.places.locate(state) {
            self.arrangement = None;
        }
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
            if pass == Pass::Relax {
                constraint.add_to_total();
            }
        }
    }

    /// For each joint that acts in this step, its index among the state's.
    pub(super) fn indexes(&self) -> impl Iterator<Item = usize> {
        self.active.iter().map(|active| active.joint as usize)
    }

    /// Keeps what the next step needs.
    pub(super) fn store(&mut self, joint_states: &mut [JointState], lanes: Lanes, tuning: &Tuning) {
        let (is_wide, substeps) = (lanes.is_wide(), tuning.substeps as i32);
        if self.general.len() < self.active.len() {
            if HAS_SCALAR && !is_wide {
                run_single(SurplusKernel { colours: &mut self.single.batches, substeps });
            } else {
                run_wide(SurplusKernel { colours: &mut self.wide.batches, substeps });
            }
        }
        for active in &self.active {
            let (joint_state, position) =
                (&mut joint_states[active.joint as usize], active.position as usize);
            joint_state.impulses = match usize::from(active.colour) {
                OVERFLOW => self.general[position].final_impulses(tuning.substeps),
                colour if is_wide => self.wide.impulses(colour, position),
                colour => self.single.impulses(colour, position),
            };
            if let Some(start) = active.start_angle {
                joint_state.count_angle(start + Fx::from_bits(self.poses.relative_angle(active.slots).0));
            }
        }
    }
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
