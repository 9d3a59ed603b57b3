//! The solver on several threads, each with whole islands.
//!
//! An island's result depends on no other island, so each part is an ordinary solve that skips the bodies of the
//! other parts. Every part moves its own copy of the kinematic bodies.

use alloc::vec::Vec;
use core::mem;

use super::{Solver, Tuning};
use crate::collide::{BroadPhase, PackedManifold};
use crate::state::{Contact, Place, State};
use crate::threads::{self, Standby, Threads};

/// The work of a contact or a joint, where that of a body is 1.
const CONSTRAINT_WORK: u32 = 3;
/// The fewest contacts and joints for a part: about 100 microseconds of work.
const LEAST_CONSTRAINTS: usize = 600;
/// Steps on one thread after the islands have not divided, so that one large heap seldom pays for the attempt.
const PAUSE_STEPS: u32 = 16;

#[derive(Clone, Default)]
pub(crate) struct ParallelSolver {
    pub threads: Threads,
    parts: Vec<Part>,
    pause: u32,
    /// For each moving body: its parent in a union-find forest, its island's work if it is a root, and its part.
    parents: Vec<u32>,
    work: Vec<u32>,
    owners: Vec<u8>,
}

#[derive(Clone, Default)]
struct Part {
    solver: Solver,
    skipped: Vec<bool>,
    /// Its contacts, and the position of each among the state's.
    manifolds: Vec<PackedManifold>,
    contacts: Vec<Contact>,
    positions: Vec<u32>,
}

impl ParallelSolver {
    /// Readies as many threads as the next step is likely to use.
    pub fn standby(&self, state: &State) -> Standby {
        let joints = if self.pause == 0 { state.joints.len() } else { 0 };
        Standby::new(self.threads.parts(state.contacts.len() + joints, LEAST_CONSTRAINTS) - 1)
    }

    /// Does what `solver.solve` would, on several threads if that is worth it. It is the last stage to use them.
    #[allow(clippy::too_many_arguments, reason = "they are those of `Solver::solve`, and the threads")]
    pub fn solve(
        &mut self,
        standby: Standby,
        solver: &mut Solver,
        state: &mut State,
        broad: &BroadPhase,
        manifolds: &[PackedManifold],
        skipped: &[bool],
        tuning: &Tuning,
    ) {
        self.pause = self.pause.saturating_sub(1);
        let count = self.threads.parts(manifolds.len() + state.joints.len(), LEAST_CONSTRAINTS);
        if count == 1 || self.pause > 0 || !self.divide(count, solver, state, manifolds, skipped, tuning) {
            drop(standby);
            return solver.solve(state, broad, manifolds, skipped, tuning);
        }
        self.parts.resize_with(count, Part::default);
        let lanes = solver.contacts.lanes;
        mem::swap(solver, &mut self.parts[0].solver);
        let (owners, inputs) = (&self.owners, &*state);
        threads::for_each((0..).zip(&mut self.parts), |(number, part): (u8, &mut Part)| {
            part.solver.contacts.lanes = lanes;
            part.take(|body| owners[body] == number, inputs, manifolds, skipped, tuning);
            part.solve(inputs, broad, tuning);
        });
        drop(standby);
        self.parts.iter_mut().for_each(|part| part.finish(state, tuning));
        mem::swap(solver, &mut self.parts[0].solver);

        for part in &self.parts[1..] {
            solver.contacts.hits.extend_from_slice(&part.solver.contacts.hits);
            solver.materials.conveyors.extend_from_slice(&part.solver.materials.conveyors);
        }
        solver.contacts.hits.sort_unstable();
        solver.materials.conveyors.sort_unstable();
        let bodies = &mut solver.bodies;
        for (&owner, &slot) in self.owners.iter().zip(&bodies.slots).filter(|(owner, _)| **owner != 0) {
            let (solved, slot) = (&self.parts[usize::from(owner)].solver.bodies, slot as usize);
            (bodies.speeds[slot], bodies.travel[slot]) = (solved.speeds[slot], solved.travel[slot]);
        }
    }

    /// Gives each island to one of `count` parts. Returns false if one part would have nearly all of the work.
    fn divide(
        &mut self,
        count: usize,
        solver: &mut Solver,
        state: &State,
        manifolds: &[PackedManifold],
        skipped: &[bool],
        tuning: &Tuning,
    ) -> bool {
        solver.bodies.update_slots(state, tuning);
        let dynamic = &solver.bodies.dynamic;
        let is_solved = |body: usize| dynamic[body] && skipped.get(body) != Some(&true);
        self.parents.clear();
        self.parents.extend(0..dynamic.len() as u32);
        self.work.clear();
        self.work.extend((0..dynamic.len()).map(|body| u32::from(is_solved(body))));
        for packed in manifolds {
            self.join(packed.bodies[0], packed.bodies[usize::from(packed.dynamic)]);
        }
        for places in solver.joints.places() {
            let [a, b] = places.map(|place| match place {
                Place::Moving(body) if is_solved(body) => Some(body as u32),
                _ => None,
            });
            if let Some(first) = a.or(b) {
                self.join(first, b.unwrap_or(first));
            }
        }

        // Islands go to the parts in order, so that the division changes little from step to step.
        let total = self.work.iter().map(|&work| u64::from(work)).sum::<u64>().max(1);
        let (mut before, mut part, mut in_part, mut largest) = (0, 0, 0, 0);
        self.owners.clear();
        for (body, (&parent, &work)) in self.parents.iter().zip(&self.work).enumerate() {
            if parent as usize != body {
                self.owners.push(self.owners[parent as usize]);
                continue;
            }
            let work = u64::from(work);
            let owner = ((before + work / 2) * count as u64 / total).min(count as u64 - 1) as u8;
            in_part = work + if mem::replace(&mut part, owner) == owner { in_part } else { 0 };
            (before, largest) = (before + work, largest.max(in_part));
            self.owners.push(owner);
        }
        let divides = 4 * largest <= 3 * total || matches!(self.threads, Threads::Forced(_));
        self.pause = if divides { 0 } else { PAUSE_STEPS };
        divides
    }

    /// Adds a contact or a joint between two bodies, which may be the same. A body's parent comes before it.
    #[inline]
    fn join(&mut self, a: u32, b: u32) {
        let [a, b] = [a, b].map(|body| {
            let mut body = body as usize;
            while self.parents[body] as usize != body {
                self.parents[body] = self.parents[self.parents[body] as usize];
                body = self.parents[body] as usize;
            }
            body
        });
        let (root, other) = (a.min(b), a.max(b));
        self.parents[other] = root as u32;
        self.work[root] = mem::take(&mut self.work[other]) + self.work[root] + CONSTRAINT_WORK;
    }
}

impl Part {
    /// Takes the bodies that pass `is_own`, and their contacts.
    fn take(
        &mut self,
        is_own: impl Fn(usize) -> bool,
        state: &State,
        manifolds: &[PackedManifold],
        skipped: &[bool],
        tuning: &Tuning,
    ) {
        self.solver.bodies.update_slots(state, tuning);
        let dynamic = self.solver.bodies.dynamic.iter().enumerate();
        self.skipped.clear();
        self.skipped.extend(
            dynamic.map(|(body, &dynamic)| (dynamic && !is_own(body)) || skipped.get(body) == Some(&true)),
        );
        self.manifolds.clear();
        self.contacts.clear();
        self.positions.clear();
        for (position, (packed, contact)) in (0..).zip(manifolds.iter().zip(&state.contacts)) {
            if is_own(packed.bodies[0] as usize) {
                self.manifolds.push(*packed);
                self.contacts.push(*contact);
                self.positions.push(position);
            }
        }
    }

    fn solve(&mut self, state: &State, broad: &BroadPhase, tuning: &Tuning) {
        let Self { solver, skipped, manifolds, contacts, .. } = self;
        solver.joints.locate(state);
        let could_hit = solver.advance(state, broad, manifolds, contacts, skipped, tuning);
        solver.contacts.store(manifolds, contacts, could_hit, tuning);
    }

    /// Writes its contacts and joints to the state, and numbers its hits and conveyors as the state's contacts are.
    fn finish(&mut self, state: &mut State, tuning: &Tuning) {
        let Self { solver, contacts, positions, .. } = self;
        mem::swap(contacts, &mut state.contacts);
        solver.finish(state, tuning);
        mem::swap(contacts, &mut state.contacts);
        for (contact, &position) in contacts.iter().zip(&*positions) {
            state.contacts[position as usize] = *contact;
        }
        solver.contacts.hits.iter_mut().for_each(|(contact, _)| *contact = positions[*contact as usize]);
        solver
            .materials
            .conveyors
            .iter_mut()
            .for_each(|(contact, _)| *contact = positions[*contact] as usize);
    }
}

#[cfg(test)]
mod tests {
    use crate::{BodyDef, Fx, ShapeDef, World, WorldDef};

    /// Requires the same ticks on one thread and on several. Returns into how many parts the solver last divided.
    fn compare(mut world: World, threads: impl Fn(&mut World)) -> usize {
        let mut single = world.clone();
        single.set_max_threads(1);
        threads(&mut world);
        for _ in 0..5 {
            [&mut world, &mut single].into_iter().for_each(World::step);
            assert_eq!((world.hash(), world.events()), (single.hash(), single.events()));
        }
        assert!(single.scratch.parallel.parts.is_empty());
        world.scratch.parallel.parts.iter().filter(|part| !part.contacts.is_empty()).count()
    }

    /// Stacks of five crates, this far apart.
    fn stacks(count: i32, spacing: Fx) -> World {
        let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
        world.spawn(&BodyDef::fixed().position((0, -1)).shape(ShapeDef::rectangle(4000, 1))).unwrap();
        for index in 0..5 * count {
            let def = BodyDef::dynamic().position((spacing * (index % count), index / count));
            world.spawn(&def.shape(ShapeDef::rectangle(1, 1))).unwrap();
        }
        world
    }

    #[test]
    fn only_a_large_world_of_several_islands_is_divided() {
        let on_three = |world: &mut World| world.set_max_threads(3);
        assert_eq!(compare(stacks(450, Fx::from(2)), on_three), 3);
        assert_eq!(compare(stacks(50, Fx::from(2)), on_three), 0);
        assert_eq!(compare(stacks(200, Fx::ONE), on_three), 0);
    }

    #[test]
    fn worlds_that_step_at_once_inside_and_outside_the_pool_finish_alike() {
        let run = || assert_eq!(compare(stacks(30, Fx::from(2)), |world| world.force_threads(3)), 3);
        std::thread::scope(|scope| {
            scope.spawn(run);
            scope.spawn(run);
            rayon::join(run, || rayon::join(run, run));
        });
    }

    #[test]
    fn a_crowd_past_the_limit_of_contacts_steps_alike() {
        compare(stacks(40, Fx::ONE / 50), |world| world.force_threads(4));
    }
}
