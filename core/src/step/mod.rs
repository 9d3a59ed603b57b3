//! One tick, from start to finish.

mod continuous;
mod crossing;
mod events;
mod movement;
mod reuse;
mod sleep;
mod touching;

use alloc::vec::Vec;

pub use events::{Event, EventKind, Hit};
pub use reuse::IslandReuse;

use crate::collide::{LazyBroadPhase, NarrowPhase};
use crate::solver::{Solver, Tuning};
use crate::state::State;
use continuous::Continuous;
use crossing::Crossings;
use reuse::Reuse;
use sleep::Islands;
use touching::Touching;
pub(crate) use touching::has;

/// Buffers and caches. They may speed a step, but never change it.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub broad: LazyBroadPhase,
    pub solver: Solver,
    pub reuse: Reuse,
    narrow: NarrowPhase,
    touching: Touching,
    continuous: Continuous,
    crossings: Crossings,
    islands: Islands,
    tuning: Option<Tuning>,
    #[cfg(feature = "parallel")]
    pub parallel: crate::solver::ParallelSolver,
}

#[cfg(feature = "parallel")]
impl Scratch {
    pub fn set_threads(&mut self, threads: crate::threads::Threads) {
        (self.narrow.split.threads, self.parallel.threads) = (threads, threads);
    }
}

/// Advances the state by one tick, and replaces `events` with that tick's.
pub(crate) fn step(state: &mut State, scratch: &mut Scratch, events: &mut Vec<Event>) {
    #[cfg(feature = "parallel")]
    let standby = scratch.parallel.standby(state);
    let Scratch { broad, solver, reuse, narrow, touching, continuous, crossings, islands, tuning, .. } =
        scratch;
    let broad = broad.edit();
    state.tidy();
    tuning.take_if(|tuning| tuning.settings != state.settings);
    let tuning = tuning.get_or_insert_with(|| Tuning::new(state.settings));
    state.tick = state.tick.wrapping_add(1);
    touching.clear(events, state.motions.len());

    reuse.begin(state);
    broad.expect_rollbacks(reuse.depth());
    broad.sync(state);
    islands.wake_disturbed(state, broad);
    // What wakes has contacts of its own, and they may wake more.
    loop {
        solver.joints.locate(state);
        reuse.select(state, broad, solver.joints.places(), tuning);
        narrow.run(broad, state, reuse.skipped());
        continuous::add_kinematic_contacts(narrow, broad, state, reuse.skipped(), tuning);
        if !islands.wake_reached(state, narrow, broad) {
            break;
        }
        broad.sync(state);
    }
    reuse.set_aside(state);
    touching.update(state, broad, narrow, events);

    #[cfg(feature = "parallel")]
    scratch.parallel.solve(standby, solver, state, broad, &narrow.manifolds, reuse.skipped(), tuning);
    #[cfg(not(feature = "parallel"))]
    solver.solve(state, broad, &narrow.manifolds, reuse.skipped(), tuning);
    state.loads.clear();
    continuous.begin(&narrow.manifolds, &solver.bodies);
    reuse.copy_solution(state, narrow, &mut solver.bodies, &mut continuous.paths);

    continuous.sweep(state, broad, &solver.bodies, tuning);
    crossings.update(state, broad, &solver.bodies, continuous, events);
    events::push_hits(events, state, broad, &narrow.manifolds, &solver.contacts.hits);
    movement::finish(state, broad, &solver.bodies, continuous, tuning);
    if state.settings.sleep {
        islands.fall_asleep(state, &narrow.manifolds, solver, reuse.skipped());
    }
    reuse.finish(state, &solver.bodies, &continuous.paths, events);
    state.extend_trails();
}
