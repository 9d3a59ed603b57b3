//! Copies the islands that a rollback did not change from the abandoned timeline.
//!
//! A step records its inputs and what the narrow phase and the solver made of them, as a [`PastStep`]. When the same
//! tick is stepped again, the bodies whose inputs are equal skip those two stages and take the recorded results.
//!
//! # Why it is exact
//!
//! Only the solid contacts and the solver are skipped. Waking, sensors, sweeps and the writing of poses run for
//! every body, on the copied velocities, so bullets, characters and sensors need no rule of their own.
//!
//! The unit is a *group*: awake dynamic bodies connected by joints, or by solid pieces that may meet and whose bounds
//! overlap. That is wider than an island, because a contact that is never made, or is dropped as a ghost, still
//! depends on the crowding of both pieces. What the two stages compute for a group is a function of:
//!
//! | Input | A group is copied only if |
//! |---|---|
//! | The tick and the settings | They are equal. |
//! | Its bodies, with their motions, loads and last contacts | They are equal, found by id and compared whole. |
//! | Its joints, those that only filter included | They are equal, and none has come or gone. |
//! | Who belongs to it | No member of the recorded group has changed or gone, and no other body has joined. |
//! | The static and kinematic bodies that it touches, is joined to, or will be struck by | None that differs is joined to it or within reach of it, as it was or as it is. |
//! | The neighbours of those at a seam, which may be far away | It searched for none, or no such body differs. |
//! | The sleepers near it | None that differs is near it, and none had even a ghost contact in the recorded step. |
//!
//! The recorded inputs are those after waking, when no contact reaches a sleeper. A body that is yet to wake
//! differs from its record, so the groups near it are collided until it has woken, and then the choice is made again.
//!
//! Nothing else is read. Colours, bounces and limits are per island, and order follows ids, never positions in a
//! list. The tests that span the world (`could_hit`, the speed cap, the thinnest body) only skip work that would
//! have no effect. Code in `collide` and `solver` must keep to this.
//!
//! A copied group must also stay awake, since its contacts are not there to form islands. It does if it stayed
//! awake in the record and each body's count of slow ticks ends as it did. Only a sweep can make that count differ,
//! so a group is not copied if one of its bodies is swept when it is a tick from sleep.
//!
//! All of this is decided by content. A past step is true of its own inputs whatever world or timeline made it, so
//! the history of restores decides only when to record.

mod lists;
mod past_step;
mod schedule;
mod selection;
mod surroundings;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::mem;

use super::continuous::Path;
use super::{Event, EventKind};
use crate::collide::{BroadPhase, NarrowPhase};
use crate::solver::{Bodies, Tuning};
use crate::state::{Contact, Place, State};
use lists::splice;
use past_step::{Outcome, PastStep};
pub use schedule::IslandReuse;
use schedule::Schedule;
use selection::Selection;

#[derive(Clone, Default)]
pub(crate) struct Reuse {
    pub schedule: Schedule,
    /// How many times a body has been copied.
    pub copied_bodies: u64,
    /// A ring by tick.
    past_steps: Vec<Option<PastStep>>,
    /// This step's place in the ring, if it is recorded.
    place: Option<usize>,
    /// The past step that is being recorded. It takes the place of the one that is read.
    next: Option<PastStep>,
    selection: Selection,
}

impl Reuse {
    /// For each moving body, whether it is copied in this step. Empty unless the step is recorded.
    pub(super) fn skipped(&self) -> &[bool] {
        &self.selection.copied
    }

    /// How many ticks are kept. None are, unless the world has been rolling back.
    pub(super) fn depth(&self) -> usize {
        self.past_steps.len()
    }

    /// Decides whether to record the step to the state's tick.
    pub(super) fn begin(&mut self, state: &State) {
        let length = self.schedule.ring_length(PastStep::size(state));
        if length != self.past_steps.len() {
            self.past_steps.resize(length, None);
            self.next.take_if(|_| length == 0);
        }
        self.place = self.schedule.records(state.tick, length).then(|| (state.tick % length as u64) as usize);
        self.selection.copied.clear();
    }

    /// Chooses the bodies to copy. It is called again whenever something wakes.
    pub(super) fn select(
        &mut self,
        state: &State,
        broad: &mut BroadPhase,
        joints: &[[Place; 2]],
        tuning: &Tuning,
    ) {
        if let Some(place) = self.place {
            self.selection.choose(self.past_steps[place].as_ref(), state, broad, joints, tuning);
        }
    }

    /// Records the inputs, and takes the copied bodies' contacts out of the state until [`finish`](Self::finish).
    pub(super) fn set_aside(&mut self, state: &mut State) {
        if self.place.is_some() {
            let next = self.next.get_or_insert_with(|| PastStep::new(state));
            next.begin(state);
            splice(
                &mut state.contacts,
                &next.before.contacts,
                &[],
                self.selection.ids.iter().cloned(),
                owner,
            );
        }
    }

    /// Fills in what the solver and the narrow phase skipped, and records it with the rest.
    pub(super) fn copy_solution(
        &mut self,
        state: &mut State,
        narrow: &NarrowPhase,
        bodies: &mut Bodies,
        paths: &mut [Path],
    ) {
        let (Some(place), Some(next)) = (self.place, &mut self.next) else { return };
        let Selection { copied, sources, groups, joints, .. } = &self.selection;
        let past = self.past_steps[place].as_ref();
        for (body, &group) in groups.iter().enumerate() {
            let slot = bodies.slots[body] as usize;
            match past.filter(|_| copied[body]) {
                Some(past) => {
                    let outcome = &past.outcomes[sources[body] as usize];
                    outcome.write(slot, bodies, &mut paths[slot]);
                    next.outcomes.push(*outcome);
                    self.copied_bodies += 1;
                }
                None => next.outcomes.push(Outcome::read(slot, bodies, &paths[slot])),
            }
            let outcome = &mut next.outcomes[body];
            outcome.group = group;
            outcome.can_be_copied &= !narrow.touches_sleeper;
        }
        for &body in &narrow.searched_seams {
            next.outcomes
                .get_mut(body as usize)
                .into_iter()
                .for_each(|outcome| outcome.searched_seams = true);
        }
        if let Some(past) = past {
            for &[own, source] in joints {
                state.joint_states[own as usize] = past.joint_states[source as usize];
            }
        }
        next.joint_states.clone_from(&state.joint_states);
    }

    /// Adds the copied bodies' contacts and events to the step's own, and completes the record.
    pub(super) fn finish(
        &mut self,
        state: &mut State,
        bodies: &Bodies,
        paths: &[Path],
        events: &mut Vec<Event>,
    ) {
        let (Some(place), Some(next)) = (self.place, &mut self.next) else { return };
        let (ids, past) = (&self.selection.ids, self.past_steps[place].as_ref());
        let (past_contacts, past_events) =
            past.map_or((&[][..], &[][..]), |past| (&past.contacts, &past.events));

        splice(&mut next.contacts, &state.contacts, past_contacts, ids.iter().cloned(), owner);
        let copied = next.contacts.len() - state.contacts.len() + self.selection.joints.len();
        state.contacts.clone_from(&next.contacts);

        // Events are in order of kind, and those of these kinds then in order of their first body.
        let key = |kind: EventKind, body: u64| ((kind as u64) << 33) + body;
        let ranges = [EventKind::ContactEnd, EventKind::ContactBegin, EventKind::Hit]
            .into_iter()
            .flat_map(|kind| ids.iter().map(move |ids| key(kind, ids.start)..key(kind, ids.end)));
        next.events.reserve(events.capacity());
        splice(&mut next.events, events, past_events, ranges, |event| key(event.kind, event.a.body.0.into()));
        events.clone_from(&next.events);

        next.finish(state, bodies, paths);
        self.schedule.count(copied, state.contacts.len() + state.joint_states.len() + state.motions.len());
        mem::swap(&mut self.past_steps[place], &mut self.next);
    }
}

/// The id of the body that a contact is listed under.
fn owner(contact: &Contact) -> u64 {
    contact.pair.a.body().0.into()
}
