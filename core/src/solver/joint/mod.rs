//! Joints, solved one at a time in order of id, in 64 bits.
//!
//! Every joint is a lock of up to two rows that hold exactly, and one free row on which its spring, motor
//! and limits act. [`JointModel`](crate::def::JointModel) says which they are for each kind. The rows are
//! measured again after each substep's move.

mod constraint;
mod lock;
mod measure;
mod solve;

use alloc::vec::Vec;

use super::bodies::Speed;
use super::{Bodies, Tuning};
use crate::collide::BroadPhase;
use crate::def::Holds;
use crate::math::local::{Local, Unit};
use crate::math::turn::Turn;
use crate::state::{JointState, Level, Place, RigidBody, Roster, Shared, State, StoredJointDef};
pub(super) use constraint::JointConstraint;

/// The pose of one end of a joint during a step.
#[derive(Clone, Copy)]
struct Frame {
    slot: u32,
    start_angle: Turn,
    angle: Turn,
    /// How far it has turned since the step began, in Q32 turns. Unlike the angle it does not wrap.
    turn: i64,
    rotation: Unit,
    /// How far the centre has moved since the step began.
    shift: Local,
    /// The velocity before the joints' pass.
    speed: Speed,
}

#[derive(Clone, Default)]
pub(crate) struct Joints {
    /// Where each joint's bodies are, and the records that this was found from.
    places: Vec<[Place; 2]>,
    joint_defs: Shared<Roster<StoredJointDef>>,
    moving: Shared<Roster<RigidBody>>,
    level: Shared<Level>,

    constraints: Vec<JointConstraint>,
    frames: Vec<Frame>,
    /// The frame of each slot that has one.
    slot_frames: Vec<Option<u32>>,
}

impl Joints {
    /// Finds each joint's bodies, unless the records are those of last time.
    pub fn locate(&mut self, state: &State) {
        if self.joint_defs.is(&state.joints) && self.moving.is(&state.moving) && self.level.is(&state.level) {
            return;
        }
        (self.joint_defs, self.moving, self.level) =
            (state.joints.clone(), state.moving.clone(), state.level.clone());
        let place = |id| state.find(id).expect("a joint goes with its bodies");
        self.places.clear();
        self.places.extend(state.joints.iter().map(|joint_def| match joint_def.kind.model().holds {
            Holds::Nothing => [place(joint_def.body_a); 2],
            _ => [place(joint_def.body_a), place(joint_def.body_b)],
        }));
    }

    /// The bodies that each joint ties together, for waking and islands. A joint that holds nothing has body A at
    /// both ends. Valid after [`locate`](Self::locate).
    pub fn places(&self) -> &[[Place; 2]] {
        &self.places
    }

    pub(super) fn prepare(
        &mut self,
        state: &State,
        broad: &BroadPhase,
        bodies: &Bodies,
        skipped: &[bool],
        tuning: &Tuning,
    ) {
        self.constraints.clear();
        self.frames.clear();
        if self.places.is_empty() {
            return;
        }
        self.slot_frames.clear();
        self.slot_frames.resize(bodies.speeds.len(), None);
        for joint in 0..self.places.len() {
            let places = self.places[joint];
            let is_skipped = |place| matches!(place, Place::Moving(body) if skipped.get(body) == Some(&true));
            if is_skipped(places[0]) || is_skipped(places[1]) {
                continue;
            }
            let slots = places.map(|place| match place {
                Place::Moving(body_index) => bodies.slots[body_index],
                Place::Level(_) => 0,
            });
            if places[0] == places[1] || slots.iter().all(|&slot| !bodies.rigids[slot as usize].dynamic) {
                continue;
            }
            let ends = [0, 1].map(|side| {
                let (rigid_body, motion) = state.body(places[side]);
                let center = match places[side] {
                    Place::Moving(body_index) => broad.center(body_index),
                    Place::Level(_) => motion.position,
                };
                constraint::JointBody {
                    rigid_body,
                    rigid: &bodies.rigids[slots[side] as usize],
                    center,
                    slot: slots[side],
                    frame: self.frame(slots[side], motion.angle),
                }
            });
            let mut constraint = JointConstraint::new(
                joint,
                &state.joints[joint],
                &state.joint_states[joint],
                ends,
                &self.frames,
                tuning,
            );
            constraint.measure(&self.frames);
            self.constraints.push(constraint);
        }
    }

    /// The joints that act in this step. Valid after [`prepare`](Self::prepare).
    pub(super) fn constraints(&self) -> &[JointConstraint] {
        &self.constraints
    }

    /// A moving body's frame is shared by its joints.
    fn frame(&mut self, slot: u32, angle: Turn) -> u32 {
        if let Some(frame) = self.slot_frames[slot as usize].filter(|_| slot != 0) {
            return frame;
        }
        self.frames.push(Frame {
            slot,
            start_angle: angle,
            angle,
            turn: 0,
            rotation: angle.rotation(),
            shift: Local::ZERO,
            speed: Speed::default(),
        });
        *self.slot_frames[slot as usize].insert(self.frames.len() as u32 - 1)
    }

    /// Measures every joint again, after the bodies have moved.
    pub(super) fn measure(&mut self, bodies: &Bodies, tuning: &Tuning) {
        for frame in self.frames.iter_mut().filter(|frame| frame.slot != 0) {
            let slot = frame.slot as usize;
            let sweep = tuning.sweep(bodies.travel[slot], bodies.rigids[slot].rim_bits);
            (frame.turn, frame.angle) = (sweep.turn, frame.start_angle + Turn(sweep.turn as i32));
            (frame.rotation, frame.shift) = (frame.angle.rotation(), sweep.shift);
        }
        self.constraints.iter_mut().for_each(|constraint| constraint.measure(&self.frames));
    }

    /// With `use_bias`, as in the first pass of a substep, it warm starts and corrects errors of position.
    pub(super) fn solve(&mut self, bodies: &mut Bodies, tuning: &Tuning, use_bias: bool) {
        self.frames.iter_mut().for_each(|frame| frame.speed = bodies.speeds[frame.slot as usize]);
        if use_bias {
            self.constraints.iter().for_each(|constraint| constraint.warm_start(&mut bodies.speeds));
        }
        self.constraints
            .iter_mut()
            .for_each(|constraint| constraint.solve(&mut bodies.speeds, tuning, use_bias));
        self.frames.iter().for_each(|frame| bodies.discount(frame.slot as usize, frame.speed));
    }

    pub(super) fn store(&self, joint_states: &mut [JointState]) {
        self.constraints
            .iter()
            .for_each(|constraint| constraint.store(&mut joint_states[constraint.joint as usize]));
    }
}
