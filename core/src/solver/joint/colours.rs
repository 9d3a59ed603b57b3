//! The joints that are on the lanes, in batches by colour.

use alloc::vec::Vec;

use super::batch::{JointBatch, Start};
use super::setup::Setup;
use crate::math::Fx;
use crate::solver::Tuning;
use crate::solver::colouring::COLOURS;
use crate::state::JointImpulses;

#[derive(Clone, Default)]
pub(super) struct Colours<const N: usize> {
    pub batches: [Vec<JointBatch<N>>; COLOURS],
    /// How many joints each colour has.
    sizes: [u32; COLOURS],
}

impl<const N: usize> Colours<N> {
    pub fn clear(&mut self) {
        self.batches.iter_mut().for_each(Vec::clear);
        self.sizes = [0; COLOURS];
    }

    /// Returns the joint's position in its colour, or `None` if it does not fit the lanes.
    #[inline(always)]
    pub fn push(&mut self, colour: usize, setup: &Setup, tuning: &Tuning) -> Option<u32> {
        let (batches, position) = (&mut self.batches[colour], self.sizes[colour]);
        let (index, lane) = (position as usize / N, position as usize % N);
        if index == batches.len() {
            batches.push(JointBatch::ZERO);
        }
        let fits = batches[index].fill(lane, setup, tuning);
        self.sizes[colour] += u32::from(fits);
        if !fits && lane == 0 {
            batches.pop();
        }
        fits.then_some(position)
    }

    /// Puts a joint in the place that it had in the last step. Returns whether it still fits.
    #[inline(always)]
    pub fn refill(&mut self, colour: usize, position: usize, setup: &Setup, tuning: &Tuning) -> bool {
        let batch = &mut self.batches[colour][position / N];
        batch.clear_angular(position % N);
        batch.fill(position % N, setup, tuning)
    }

    /// The same, for a hinge of which nothing else has changed. One with limits has them in `limited`, with its angle.
    #[inline(always)]
    pub fn restart(
        &mut self,
        colour: usize,
        position: usize,
        start: Start,
        limited: Option<([Fx; 2], Fx)>,
        impulses: &JointImpulses,
    ) -> bool {
        let (batch, lane) = (&mut self.batches[colour][position / N], position % N);
        let fits = start.fits(batch.max_impulse[lane])
            && limited.is_none_or(|(limits, angle)| batch.restart_limits(lane, limits, angle, impulses));
        if fits {
            batch.start(lane, start);
        }
        fits
    }

    #[inline(always)]
    pub fn impulses(&self, colour: usize, position: usize) -> JointImpulses {
        self.batches[colour][position / N].impulses(position % N)
    }
}
