//! Erin Catto's Soft Step. Each substep integrates velocities, warm starts, solves with a soft bias, integrates
//! positions and relaxes. Bounces come before the first substep.

mod batch;
mod bodies;
mod bounce;
mod colouring;
mod contacts;
mod general;
mod joint;
mod kernel;
mod lanes;
mod materials;
#[cfg(feature = "parallel")]
mod parallel;
mod rigid;
mod rolling;
mod row;
mod surplus;
mod tuning;

pub(crate) use bodies::Bodies;
pub use lanes::Lanes;
#[cfg(feature = "parallel")]
pub(crate) use parallel::ParallelSolver;
pub(crate) use rigid::Rigid;
pub(crate) use tuning::Tuning;

use crate::collide::{BroadPhase, PackedManifold};
use crate::state::{Contact, State};
use bounce::Bounces;
use contacts::Contacts;
use joint::{ActiveJoints, JointPass, Joints};
use kernel::Pass;
use materials::Materials;

/// The solver's buffers and caches. None of them can change a result.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    pub bodies: Bodies,
    pub contacts: Contacts,
    pub joints: Joints,
    pub materials: Materials,
    bounces: Bounces,
}

impl Solver {
    /// Advances the velocities in [`Self::bodies`] by a tick, and sums their travel. The state's contacts
    /// are those of `manifolds`; their impulses and the joints' are updated.
    ///
    /// The moving bodies marked in `skipped`, which may be empty, and their joints are left alone. An island's result
    /// must not depend on any other island, since a rollback solves only those that changed.
    pub fn solve(
        &mut self,
        state: &mut State,
        broad: &BroadPhase,
        manifolds: &[PackedManifold],
        skipped: &[bool],
        tuning: &Tuning,
    ) {
        let could_hit = self.advance(state, broad, manifolds, &state.contacts, skipped, tuning);
        self.contacts.store(manifolds, &mut state.contacts, could_hit, tuning);
        self.finish(state, tuning);
    }

    /// Runs the substeps. `memory` has the last impulses of `manifolds`. Returns whether approach speeds were measured.
    fn advance(
        &mut self,
        state: &State,
        broad: &BroadPhase,
        manifolds: &[PackedManifold],
        memory: &[Contact],
        skipped: &[bool],
        tuning: &Tuning,
    ) -> bool {
        let Self { bodies, contacts, joints, materials, bounces } = self;
        let lanes = contacts.lanes;
        bodies.gather(state, skipped, tuning);
        contacts.prepare(manifolds, memory, bodies, tuning);
        joints.find_jams(manifolds, bodies, tuning);
        joints.prepare(state, broad, bodies, skipped, lanes, tuning);
        materials.prepare(state, broad, manifolds, bodies, contacts);
        if contacts.any_bouncy() && bodies.could_close_at(tuning.bounce_speed) {
            bounces.solve(
                manifolds,
                &materials.conveyors,
                &ActiveJoints { joints, state, broad },
                bodies,
                tuning,
            );
        }
        // A general contact's lever may pass the rim, so its point may be faster than its bodies.
        let could_hit = bodies.any_general || bodies.could_close_at(tuning.hit_speed);
        if could_hit {
            contacts.measure_approach(bodies, tuning);
        }
        for substep in 0..tuning.substeps {
            let count = state.tick.wrapping_mul(tuning.substeps as u64).wrapping_add(substep as u64);
            lanes.vectorize(
                #[inline(always)]
                || bodies.accelerate(count),
            );
            if substep == 0 {
                contacts.run(Pass::WarmStart, bodies, tuning);
            }
            joints.solve(
                if substep == 0 { JointPass::Start } else { JointPass::WarmStart },
                bodies,
                lanes,
                tuning,
            );
            materials.rolling.solve(contacts, bodies);
            contacts.even_hard_hits(bodies, tuning);
            contacts.run(Pass::Solve, bodies, tuning);
            lanes.vectorize(
                #[inline(always)]
                || bodies.advance(tuning),
            );
            joints.solve(JointPass::Relax, bodies, lanes, tuning);
            materials.rolling.solve(contacts, bodies);
            contacts.even_hard_hits(bodies, tuning);
            contacts.run(Pass::Relax, bodies, tuning);
        }
        could_hit
    }

    /// Writes to the state what the joints and the bounces did, once its contacts have their impulses.
    fn finish(&mut self, state: &mut State, tuning: &Tuning) {
        let Self { contacts, joints, bounces, .. } = self;
        let lanes = contacts.lanes;
        joints.store(&mut state.joint_states, lanes, tuning);
        bounces.report(state, joints, &mut contacts.hits, tuning);
    }
}
