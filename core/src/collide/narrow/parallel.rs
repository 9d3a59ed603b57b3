//! The narrow phase on several threads.
//!
//! The sorted pairs are cut between two leading bodies, and the results of the runs are joined in order. Only the
//! limit on a crowd's contacts carries from one body to the next. Where it may have applied, the work is done again
//! on one thread.

use alloc::vec::Vec;
use core::{iter, mem};

use super::{Candidate, Colliders, NarrowPhase, State};
use crate::threads::{self, Threads};

/// About 100 microseconds of work.
const LEAST_PAIRS: usize = 1024;

#[derive(Clone, Default)]
pub(crate) struct Split {
    pub threads: Threads,
    /// One for each run of pairs after the first.
    helpers: Vec<NarrowPhase>,
}

impl NarrowPhase {
    /// Collides the pairs if they are worth dividing, and returns whether it did. The pairs of one body are never
    /// divided, so a list that is not the whole is left alone.
    pub(super) fn collide_in_parallel(
        &mut self,
        pairs: &[Candidate],
        colliders: &Colliders,
        state: &State,
        skipped: &[bool],
    ) -> bool {
        let parts = self.split.threads.parts(pairs.len(), LEAST_PAIRS);
        let leader = |pair: &Candidate| colliders.get(pair.a).key.body();
        if parts == 1 || pairs.first().map(leader) == pairs.last().map(leader) {
            return false;
        }
        let cut = |part: usize| {
            let mut rest = (part * pairs.len() / parts).max(1)..pairs.len();
            rest.find(|&at| leader(&pairs[at - 1]) != leader(&pairs[at])).unwrap_or(pairs.len())
        };
        let runs = (0..parts).map(|part| &pairs[if part == 0 { 0 } else { cut(part) }..cut(part + 1)]);

        let mut helpers = mem::take(&mut self.split.helpers);
        helpers.resize_with(parts - 1, Self::default);
        threads::for_each(iter::once(&mut *self).chain(&mut helpers).zip(runs), |(narrow, run)| {
            narrow.restart(colliders, state);
            narrow.collide_all(run, colliders, state, skipped);
            narrow.finish_compound(colliders, state);
        });
        for helper in &helpers {
            self.manifolds.extend_from_slice(&helper.manifolds);
            self.overlaps.extend_from_slice(&helper.overlaps);
            self.searched_seams.extend_from_slice(&helper.searched_seams);
            self.touches_sleeper |= helper.touches_sleeper;
            self.crowding.add(&helper.crowding);
        }
        self.split.helpers = helpers;

        let is_crowded = self.crowding.has_two_full();
        if is_crowded {
            self.restart(colliders, state);
        }
        !is_crowded
    }
}
