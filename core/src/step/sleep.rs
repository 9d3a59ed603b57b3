//! Puts islands to sleep, and wakes those that something reaches. An island is the dynamic bodies that
//! contacts and joints connect.

use alloc::vec::Vec;

use crate::collide::{BroadPhase, Colliders, NarrowPhase, PackedManifold};
use crate::def::{BodyId, BodyKind, Drives, Holds, JointId};
use crate::math::Fx;
use crate::solver::Solver;
use crate::state::{Contact, PieceKey, Place, RigidBody, State, Velocity};

#[derive(Clone, Default)]
pub(super) struct Islands {
    /// The ids of the islands to wake.
    waking: Vec<u32>,
    /// A union-find forest over the solver's slots, in which the lowest slot is the root.
    parents: Vec<u32>,
    /// Whether each root's island must stay awake.
    stays_awake: Vec<bool>,
}

impl Islands {
    /// Wakes what touched or is now near a static or kinematic body or shape that has been edited, and what is
    /// joined to such a body.
    pub fn wake_disturbed(&mut self, state: &mut State, broad: &mut BroadPhase) {
        if !state.disturbed.is_empty() || !state.disturbed_shapes.is_empty() {
            self.wake_near_edits(state, broad);
        }
    }

    #[cold]
    fn wake_near_edits(&mut self, state: &mut State, broad: &mut BroadPhase) {
        let colliders = broad.colliders(state);
        let wake = &mut |id: u32| self.waking.extend(state.island_of(BodyId(id)).map(|island| island.0));
        for &shape in &state.disturbed_shapes {
            state.lookups.touching.for_each(shape.shape_bits()..=shape.shape_bits(), wake);
            bodies_near(shape, &colliders, wake);
        }
        for &body in &state.disturbed {
            state.lookups.touching.for_each(PieceKey::all_shape_bits(body), wake);
            let Some(place) = state.find(body) else { continue };
            let RigidBody { def, data, .. } = state.body(place).0;
            for shape in data.shapes.iter() {
                bodies_near(
                    PieceKey::new(def.kind == BodyKind::Static, body.shape(shape.index), 0),
                    &colliders,
                    wake,
                );
            }
            let joints = state.joints_on(&[body.0]);
            for (joint_def, _) in joints.iter().filter_map(|&id| state.joint(JointId(id))) {
                if joint_def.kind.model().holds != Holds::Nothing {
                    wake(joint_def.body_a.0);
                    wake(joint_def.body_b.0);
                }
            }
        }
        state.disturbed.clear();
        state.disturbed_shapes.clear();
        if self.wake(state) {
            broad.sync(state);
        }
    }

    /// Wakes what an active body touches. Returns whether anything woke. A sleeper is never joined to an active body:
    /// joints make islands, and a kinematic body that starts to move is disturbed.
    pub fn wake_reached(&mut self, state: &mut State, narrow: &NarrowPhase, broad: &BroadPhase) -> bool {
        if narrow.touches_sleeper {
            let colliders = broad.colliders(state);
            let touched = narrow.manifolds.iter().flat_map(|packed| [packed.a, packed.b]);
            for collider in touched.map(|which| colliders.get(which)) {
                if collider.dynamic && collider.is_resting() {
                    self.waking.extend(state.island_of(collider.key.body()).map(|island| island.0));
                }
            }
        }
        self.wake(state)
    }

    fn wake(&mut self, state: &mut State) -> bool {
        if self.waking.is_empty() {
            return false;
        }
        self.waking.sort_unstable();
        self.waking.dedup();
        state.wake_islands(&self.waking);
        state.tidy();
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
            // A sleeper bears a steady load.
            for (joint_state, places) in state.joint_states.iter_mut().zip(solver.joints.places()) {
                let sleeps = |place: &Place| matches!(*place, Place::Moving(body) if state.motions[body].island.is_some());
                if places.iter().any(sleeps) {
                    joint_state.impulses.surplus = [0; 3];
                }
            }
            let mut islands = manifolds.iter().map(|packed| state.motions[packed.bodies[0] as usize].island);
            let mut sleeping = Vec::new();
            state.contacts.retain(|&contact| {
                islands.next().flatten().map(|_| sleeping.push(Contact { surplus: 0, ..contact })).is_none()
            });
            state.put_to_sleep(&sleeping);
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

/// Visits the ids of the dynamic and kinematic bodies that a shape may collide with where it is now.
fn bodies_near(shape: PieceKey, colliders: &Colliders, visit: &mut dyn FnMut(u32)) {
    for collider in colliders.parts(shape).map(|part| colliders.get(part)).filter(|collider| !collider.sensor)
    {
        colliders.movers_within(&collider.bounds, |near| {
            let near = colliders.get(near);
            if !near.sensor && colliders.may_meet(collider, near) {
                visit(near.key.body().0);
            }
        });
    }
}
