//! The record of one step.

use alloc::vec::Vec;
use core::mem;

use crate::solver::Bodies;
use crate::state::{Contact, JointState, Motion, State};
use crate::step::Event;
use crate::step::continuous::Path;

#[derive(Clone)]
pub(super) struct PastStep {
    /// The state that the narrow phase read: after waking, and with the new tick.
    pub before: State,
    /// One for each moving body of `before`.
    pub outcomes: Vec<Outcome>,
    /// One for each joint of `before`, as the solver left it.
    pub joint_states: Vec<JointState>,
    /// As the step left them.
    pub contacts: Vec<Contact>,
    pub events: Vec<Event>,
}

/// What the narrow phase and the solver made of one body.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub speed: [i32; 4],
    pub travel: [i64; 4],
    /// As in its [`Path`].
    pub sunk: i64,
    pub tangled: bool,
    /// The position of the first body of its group.
    pub group: u32,
    /// It is dynamic, and is sure not to fall asleep in this step.
    pub can_be_copied: bool,
    /// Its contacts depend on static or kinematic pieces that may be far from it.
    pub searched_seams: bool,
}

impl Outcome {
    pub fn read(slot: usize, bodies: &Bodies, path: &Path) -> Self {
        Self {
            speed: bodies.speeds[slot].0,
            travel: bodies.travel[slot],
            sunk: path.sunk,
            tangled: path.tangled,
            group: 0,
            can_be_copied: bodies.rigids[slot].dynamic,
            searched_seams: false,
        }
    }

    pub fn write(&self, slot: usize, bodies: &mut Bodies, path: &mut Path) {
        (bodies.speeds[slot].0, bodies.travel[slot]) = (self.speed, self.travel);
        (path.sunk, path.tangled) = (self.sunk, self.tangled);
    }
}

impl PastStep {
    /// The bytes that a past step of this state takes. It counts the lists' room, so it seldom changes.
    pub fn size(state: &State) -> usize {
        state.motions.capacity() * (size_of::<Motion>() + size_of::<Outcome>() + size_of::<Event>() / 2)
            + 2 * state.contacts.capacity() * size_of::<Contact>()
            + 2 * state.joint_states.capacity() * size_of::<JointState>()
    }

    pub fn new(state: &State) -> Self {
        let (outcomes, contacts, joint_states, events) = Default::default();
        Self { before: state.clone(), outcomes, contacts, joint_states, events }
    }

    /// Starts again from these inputs. It takes the state's contacts, and leaves it none.
    pub fn begin(&mut self, state: &mut State) {
        let contacts = mem::take(&mut state.contacts);
        self.before.clone_from(state);
        state.contacts = mem::replace(&mut self.before.contacts, contacts);
        // With as much room as the world has, the ring grows only when the world's own lists do.
        self.contacts.clear();
        for contacts in [&mut state.contacts, &mut self.contacts] {
            contacts.reserve_exact(self.before.contacts.capacity());
        }
        self.outcomes.clear();
        self.outcomes.reserve(state.motions.len());
        self.events.clear();
    }

    /// Rules out the bodies that fell asleep or that another sweep might send to sleep.
    pub fn finish(&mut self, state: &State, bodies: &Bodies, paths: &[Path]) {
        let any_slept = state.moving.len() != self.before.moving.len();
        let last_waking_tick = state.settings.ticks_to_sleep() - 1;
        for (rigid, path) in bodies.rigids.iter().zip(paths).skip(1) {
            let body = rigid.body_index as usize;
            let is_swept = path.fast || rigid.bullet;
            if (any_slept && state.moving.find(self.before.moving.ids()[body]).is_none())
                || (is_swept && self.before.motions[body].slow_ticks >= last_waking_tick)
            {
                self.outcomes[body].can_be_copied = false;
            }
        }
    }
}
