//! Finds the groups of bodies whose inputs are those of a recorded step. The [module](super) says what that takes.

use alloc::vec::Vec;
use core::ops::Range;

use super::lists::{differences, pair_up};
use super::owner;
use super::past_step::PastStep;
use super::surroundings::Surroundings;
use crate::collide::{BroadPhase, NarrowPhase};
use crate::def::BodyId;
use crate::solver::Tuning;
use crate::state::{Load, Place, State, StoredJointDef};

const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Selection {
    /// For each moving body: whether it is copied, and from which position in the past step.
    pub copied: Vec<bool>,
    pub sources: Vec<u32>,
    /// For each moving body, the first of its group. Until the choice is made, a union-find forest.
    pub groups: Vec<u32>,
    /// The ids of the copied bodies.
    pub ids: Vec<Range<u64>>,
    /// The position of each copied joint, in the state and in the past step.
    pub joints: Vec<[u32; 2]>,

    /// For each moving body of the past step, its position now, or `NONE` if it cannot be copied.
    successors: Vec<u32>,
    surroundings: Surroundings,
}

impl Selection {
    /// `places` are those of the joints' bodies.
    pub fn choose(
        &mut self,
        past: Option<&PastStep>,
        state: &State,
        broad: &mut BroadPhase,
        places: &[[Place; 2]],
        tuning: &Tuning,
    ) {
        self.copied.clear();
        self.copied.resize(state.motions.len(), false);
        self.groups.clear();
        self.groups.extend(0..state.motions.len() as u32);
        self.joints.clear();
        if let Some(past) = past
            && (past.before.tick, past.before.settings) == (state.tick, state.settings)
        {
            self.compare_bodies(past, state, tuning);
            self.compare_surroundings(past, state, broad);
            self.compare_joints(&past.before, state);
            self.keep_whole_groups(past);
        }
        self.connect(state, broad, places);
        self.list(state, places);
    }

    fn compare_bodies(&mut self, past: &PastStep, state: &State, tuning: &Tuning) {
        let old = &past.before;
        self.sources.clear();
        self.successors.clear();
        self.surroundings.clear();
        pair_up(old.moving.ids(), state.moving.ids(), |positions| {
            let mut successor = NONE;
            if let [Some(was), Some(is)] = positions
                && old.motions[was] == state.motions[is]
                && old.moving[was] == state.moving[is]
            {
                if past.outcomes[was].can_be_copied {
                    successor = is as u32;
                }
            } else {
                for (timeline, position) in [old, state].into_iter().zip(positions) {
                    position.inspect(|&body| self.surroundings.add_moving(timeline, body, tuning));
                }
            }
            self.successors.extend(positions[0].map(|_| successor));
            self.sources.extend(positions[1].map(|_| positions[0].map_or(NONE, |was| was as u32)));
        });
        self.surroundings.add_resting(old, state);
    }

    /// Rules out the bodies with other loads or contacts, and those within reach of a change around them.
    fn compare_surroundings(&mut self, past: &PastStep, state: &State, broad: &BroadPhase) {
        let old = &past.before;
        // In a heap that has changed, most contacts differ. Their bodies come in order, and are ruled out already.
        let mut was = 0;
        let mut rule_out = |id: u64| {
            let ids = old.moving.ids();
            was = match ids.get(was + 1) {
                Some(next) if u64::from(next.0) == id => was + 1,
                _ => old.moving.find(BodyId(id as u32)).unwrap_or(ids.len()),
            };
            self.successors.get_mut(was).into_iter().for_each(|successor| *successor = NONE);
        };
        differences(&old.contacts, &state.contacts, owner, &mut rule_out);
        differences(&old.loads, &state.loads, |load: &Load| load.body.0.into(), &mut rule_out);

        let colliders = broad.colliders(state);
        for reach in &self.surroundings.reaches {
            colliders.movers_within(reach, |which| {
                let collider = colliders.get(which);
                if !collider.sensor
                    && let Some(&was) = self.sources.get(collider.body as usize)
                    && let Some(successor) = self.successors.get_mut(was as usize)
                {
                    *successor = NONE;
                }
            });
        }
    }

    /// Lists the joints that are the same, and rules out the bodies of the others.
    fn compare_joints(&mut self, old: &State, state: &State) {
        let mut rule_out = |joint_def: &StoredJointDef| {
            for was in [joint_def.body_a, joint_def.body_b].into_iter().filter_map(|id| old.moving.find(id)) {
                self.successors[was] = NONE;
            }
        };
        pair_up(old.joints.ids(), state.joints.ids(), |positions| {
            if let [Some(was), Some(is)] = positions
                && old.joint_states[was] == state.joint_states[is]
                && old.joints[was] == state.joints[is]
                && !self.surroundings.has_changed(old.joints[was].body_a)
                && !self.surroundings.has_changed(old.joints[was].body_b)
            {
                return self.joints.push([is as u32, was as u32]);
            }
            for (timeline, position) in [old, state].into_iter().zip(positions) {
                position.inspect(|&joint| rule_out(&timeline.joints[joint]));
            }
        });
        // A joint that only filters may be between a sleeper and a body that is awake.
        old.sleeping_joints.changes(&state.sleeping_joints, &mut |_, was, is| {
            was.into_iter().chain(is).for_each(|joint| rule_out(&joint.joint_def));
        });
    }

    /// Chooses the past step's groups that have lost no member.
    fn keep_whole_groups(&mut self, past: &PastStep) {
        for (was, outcome) in past.outcomes.iter().enumerate() {
            if self.successors[was] == NONE
                || (outcome.searched_seams && !self.surroundings.changed.is_empty())
            {
                self.successors[outcome.group as usize] = NONE;
            }
        }
        for (outcome, &is) in past.outcomes.iter().zip(&self.successors) {
            let first = self.successors[outcome.group as usize];
            if first != NONE {
                (self.groups[is as usize], self.copied[is as usize]) = (first, true);
            }
        }
    }

    /// Forms the other bodies' groups. A chosen group that one of them has reached is not copied after all.
    fn connect(&mut self, state: &State, broad: &mut BroadPhase, places: &[[Place; 2]]) {
        let Self { groups, copied, .. } = self;
        NarrowPhase::join_neighbours(broad, state, groups, |groups, bodies| join(groups, copied, bodies));
        for places in places {
            if let [Place::Moving(a), Place::Moving(b)] = *places
                && groups[a] != groups[b]
                && state.moving[a].is_dynamic()
                && state.moving[b].is_dynamic()
            {
                join(groups, copied, [a as u32, b as u32]);
            }
        }
        // A body's parent comes before it.
        for body in 0..self.groups.len() {
            self.groups[body] = self.groups[self.groups[body] as usize];
            self.copied[body] = self.copied[self.groups[body] as usize];
        }
    }

    /// Lists the ids and the joints of the copied bodies.
    fn list(&mut self, state: &State, places: &[[Place; 2]]) {
        self.ids.clear();
        self.ids.reserve(self.copied.len());
        for (id, _) in state.moving.ids().iter().zip(&self.copied).filter(|(_, copied)| **copied) {
            let id = u64::from(id.0);
            match self.ids.last_mut() {
                Some(ids) if ids.end == id => ids.end += 1,
                _ => self.ids.push(id..id + 1),
            }
        }
        let is_copied = |place: &Place| matches!(*place, Place::Moving(body) if self.copied[body]);
        self.joints.retain(|joint| places[joint[0] as usize].iter().any(is_copied));
    }
}

/// Makes one group of those of two bodies. It is copied only if both were.
fn join(groups: &mut [u32], copied: &mut [bool], bodies: [u32; 2]) {
    let [a, b] = bodies.map(|mut body| {
        while groups[body as usize] != body {
            groups[body as usize] = groups[groups[body as usize] as usize];
            body = groups[body as usize];
        }
        body as usize
    });
    groups[a.max(b)] = a.min(b) as u32;
    copied[a.min(b)] &= copied[a.max(b)];
}
