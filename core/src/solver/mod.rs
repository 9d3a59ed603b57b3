//! The soft step. Each substep integrates velocities, warm starts, solves with a soft bias, integrates
//! positions and relaxes. Restitution comes last.

mod batch;
mod bodies;
mod colouring;
mod contacts;
mod joint;
mod kernel;
mod lanes;
mod materials;
mod rolling;
mod tuning;

pub(crate) use bodies::{Bodies, Rigid};
pub use lanes::Lanes;
pub(crate) use tuning::Tuning;

use crate::collide::{BroadPhase, PackedManifold};
use crate::state::State;
use contacts::Contacts;
use joint::Joints;
use kernel::Pass;
use materials::RareMaterials;
use rolling::Rolling;

/// Two points of one contact bounce alike only after a few rounds.
const BOUNCE_ROUNDS: usize = 3;

/// The solver's buffers. Nothing in them outlives a step.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    pub bodies: Bodies,
    pub contacts: Contacts,
    pub joints: Joints,
    rare_materials: RareMaterials,
    rolling: Rolling,
}

impl Solver {
    /// Advances the velocities in [`Self::bodies`] by a tick, and sums their travel. The state's contacts
    /// are those of `manifolds`; their impulses and the joints' are updated.
    pub fn solve(
        &mut self,
        state: &mut State,
        broad: &BroadPhase,
        manifolds: &[PackedManifold],
        tuning: &Tuning,
    ) {
        let Self { bodies, contacts, joints, rare_materials, rolling } = self;
        bodies.gather(state, tuning);
        contacts.prepare(manifolds, &state.contacts, bodies, tuning);
        joints.prepare(state, broad, bodies, tuning);
        rolling.clear();
        if rare_materials.are_in(state) {
            let colliders = broad.colliders(state);
            for (index, packed) in manifolds.iter().enumerate() {
                rolling.add(index, packed, &colliders, state, bodies);
            }
        }
        let lively = bodies.could_hit(tuning);
        if lively {
            contacts.measure_approach(bodies, tuning);
        }
        let lanes = contacts.lanes;
        for substep in 0..tuning.substeps {
            lanes.vectorize(
                #[inline(always)]
                || bodies.accelerate(),
            );
            if substep == 0 {
                contacts.run(Pass::WarmStart, bodies, tuning);
            }
            joints.solve(bodies, tuning, true);
            rolling.solve(contacts, bodies);
            contacts.even_hard_hits(bodies, tuning);
            contacts.run(Pass::Solve, bodies, tuning);
            lanes.vectorize(
                #[inline(always)]
                || bodies.advance(tuning),
            );
            joints.measure(bodies, tuning);
            joints.solve(bodies, tuning, false);
            rolling.solve(contacts, bodies);
            contacts.even_hard_hits(bodies, tuning);
            contacts.run(Pass::Relax, bodies, tuning);
        }
        if lively && contacts.any_bouncy() {
            (0..BOUNCE_ROUNDS).for_each(|_| contacts.run(Pass::Bounce, bodies, tuning));
        }
        contacts.store(manifolds, &mut state.contacts, lively, tuning);
        joints.store(&mut state.joint_states);
    }
}
