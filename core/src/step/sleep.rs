//! Puts islands to sleep, and wakes those that something reaches. An island is the dynamic bodies that
//! contacts and joints connect.

use alloc::vec::Vec;

use crate::collide::{BroadPhase, NarrowPhase, PackedManifold};
use crate::def::{BodyId, Drives};
use crate::math::Fx;
use crate::solver::Solver;
use crate::sort::Sort;
use crate::state::{Dormant, Place, State, Velocity};

#[derive(Clone, Default)]
pub(super) struct Islands {
    waking: Vec<BodyId>,
    /// A union-find forest over the solver's slots, in which the lowest slot is the root.
    parents: Vec<u32>,
    /// Whether each root's island must stay awake.
    stays_awake: Vec<bool>,
}

impl Islands {
    /// Wakes what touched, is joined to or is now near a static or kinematic body that has been edited.
    pub fn wake_disturbed(&mut self, state: &mut State, broad: &mut BroadPhase, joints: &[[Place; 2]]) {
        if state.disturbed.is_empty() {
            return;
        }
        let is_disturbed = |body: BodyId| state.disturbed.binary_search(&body).is_ok();
        let touched = state.dormant.iter().filter(|dormant| is_disturbed(dormant.contact.pair.b.body()));
        self.waking.extend(touched.map(|dormant| dormant.island));
        for (joint_def, places) in state.joints.iter().zip(joints) {
            if is_disturbed(joint_def.body_a) || is_disturbed(joint_def.body_b) {
                self.waking.extend(places.iter().filter_map(|&place| state.body(place).1.island));
            }
        }
        let colliders = broad.colliders(state);
        for place in state.disturbed.iter().filter_map(|&body| state.find(body)) {
            let own = match place {
                Place::Moving(body) => &colliders.moving.colliders[colliders.moving.range(body)],
                Place::Level(body) => &colliders.level.layout.colliders[colliders.level.layout.range(body)],
            };
            for collider in own.iter().filter(|collider| !collider.sensor) {
                colliders.movers_within(&collider.bounds, |near| {
                    let near = colliders.get(near);
                    let solid = !near.sensor && colliders.may_meet(collider, near);
                    self.waking.extend(state.motions[near.body as usize].island.filter(|_| solid));
                });
            }
        }
        state.disturbed.clear();
        if self.wake(state) {
            broad.sync(state);
        }
    }

    /// Wakes what an active body touches or is joined to. Returns whether anything woke.
    pub fn wake_reached(&mut self, state: &mut State, narrow: &NarrowPhase, joints: &[[Place; 2]]) -> bool {
        if narrow.touches_sleeper {
            for packed in &narrow.manifolds {
                let moving = &packed.bodies[..2 - usize::from(packed.b.is_level())];
                self.waking.extend(
                    moving.iter().filter_map(|&body_index| state.motions[body_index as usize].island),
                );
            }
        }
        for &[a, b] in joints {
            for (own, other) in [(a, b), (b, a)] {
                if let Some(island) = state.body(own).1.island {
                    let (rigid_body, motion) = state.body(other);
                    if motion.island.is_none() && motion.is_active(rigid_body.is_dynamic()) {
                        self.waking.push(island);
                    }
                }
            }
        }
        self.wake(state)
    }

    fn wake(&mut self, state: &mut State) -> bool {
        if self.waking.is_empty() {
            return false;
        }
        self.waking.sort_values();
        self.waking.dedup();
        state.wake_islands(|island| self.waking.binary_search(&island).is_ok());
        self.waking.clear();
        true
    }

    /// Puts to sleep the islands whose every body has been slow for long enough, unless a motor, a conveyor or
    /// a moving kinematic body drives them. `manifolds` are those of the state's contacts. The moving bodies marked
    /// in `copied`, which may be empty, are known to stay awake.
    pub fn fall_asleep(
        &mut self,
        state: &mut State,
        manifolds: &[PackedManifold],
        solver: &Solver,
        copied: &[bool],
    ) {
        let bodies = &solver.bodies;
        let body_index = |slot: usize| bodies.rigids[slot].body_index as usize;
        let needed = state.settings.ticks_to_sleep();
        self.stays_awake.clear();
        self.stays_awake.push(true);
        let is_wakeful =
            |body: usize| state.motions[body].slow_ticks < needed || copied.get(body) == Some(&true);
        self.stays_awake.extend((1..bodies.speeds.len()).map(|slot| is_wakeful(body_index(slot))));
        if !self.stays_awake.contains(&false) {
            return;
        }
        for &(contact, _) in &solver.materials.conveyors {
            self.stays_awake[bodies.slots_of(&manifolds[contact])[0] as usize] = true;
        }
        // A moving kinematic body never counts as slow, so every island that is joined to it stays awake.
        self.parents.clear();
        self.parents.extend(0..bodies.speeds.len() as u32);
        manifolds.iter().for_each(|packed| self.join(bodies.slots_of(packed)));
        for ((joint_def, joint_state), places) in
            state.joints.iter().zip(&state.joint_states).zip(solver.joints.places())
        {
            let slots =
                places.map(
                    |place| if let Place::Moving(body_index) = place { bodies.slots[body_index] } else { 0 },
                );
            self.join(slots);
            let runs =
                joint_state.motor.is_some_and(|motor| motor.speed != Fx::ZERO && motor.max != Fx::ZERO);
            if runs && joint_def.kind.model().drives != Drives::Pull {
                let root = self.root(slots[0].max(slots[1]));
                self.stays_awake[root] = true;
            }
        }

        let mut any_slept = false;
        for slot in 1..bodies.speeds.len() {
            let root = self.root(slot as u32);
            if !self.stays_awake[root] {
                let motion = &mut state.motions[body_index(slot)];
                (motion.island, motion.velocity) =
                    (Some(state.moving.ids()[body_index(root)]), Velocity::default());
                any_slept = true;
            }
        }
        if any_slept {
            let mut islands = manifolds.iter().map(|packed| state.motions[packed.bodies[0] as usize].island);
            let dormant = state.dormant.edit();
            state.contacts.retain(|&contact| {
                islands.next().flatten().map(|island| dormant.push(Dormant { contact, island })).is_none()
            });
            dormant.sort_distinct_by_key(|dormant| dormant.contact.pair);
        }
    }

    fn root(&mut self, slot: u32) -> usize {
        let mut slot = slot as usize;
        while self.parents[slot] as usize != slot {
            self.parents[slot] = self.parents[self.parents[slot] as usize];
            slot = self.parents[slot] as usize;
        }
        slot
    }

    /// Slot 0 stands for every body that is not moving, and joins no islands.
    fn join(&mut self, slots: [u32; 2]) {
        if !slots.contains(&0) {
            let (a, b) = (self.root(slots[0]), self.root(slots[1]));
            self.parents[a.max(b)] = a.min(b) as u32;
            self.stays_awake[a.min(b)] |= self.stays_awake[a.max(b)];
        }
    }
}
