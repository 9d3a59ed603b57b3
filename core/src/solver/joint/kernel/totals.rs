//! Sums the joints' impulses over the substeps, for the forces that they report.

use alloc::vec::Vec;

use super::angular_impulse;
use crate::solver::joint::batch::JointBatch;
use crate::solver::lanes::{Kernel, Vector};
use crate::solver::surplus::{MAX_LANE_TOTAL, NEGLIGIBLE_BITS};

/// Counts the impulses that a substep has ended with.
#[inline(always)]
pub(super) fn add_to_totals<const N: usize, V: Vector<N>>(batch: &mut JointBatch<N>) {
    let most = V::splat(MAX_LANE_TOTAL);
    for (total, impulse) in batch.totals.iter_mut().zip(&batch.impulse) {
        V::load(total).add(V::load(impulse)).within(most).store(total);
    }
    if batch.has_angular_rows() {
        V::load(&batch.totals[2])
            .add(angular_impulse::<N, V>(batch))
            .within(most)
            .store(&mut batch.totals[2]);
    }
}

/// Turns each total into its surplus.
pub(in crate::solver::joint) struct SurplusKernel<'a, const N: usize> {
    pub colours: &'a mut [Vec<JointBatch<N>>],
    pub substeps: i32,
}

impl<const N: usize> Kernel<N> for SurplusKernel<'_, N> {
    #[inline(always)]
    fn run<V: Vector<N>>(self) {
        for colour in self.colours {
            for batch in colour {
                let [x, y, _] = &mut batch.totals;
                let last = [V::load(&batch.impulse[0]), V::load(&batch.impulse[1])];
                to_surplus([x, y], last, self.substeps);
                if batch.has_angular_rows() {
                    let last = angular_impulse::<N, V>(batch);
                    to_surplus([&mut batch.totals[2]], [last], self.substeps);
                }
            }
        }
    }
}

/// As [`surplus`](crate::solver::surplus::surplus), in place. A total that a steady load has saturated leaves none.
#[inline(always)]
fn to_surplus<const N: usize, V: Vector<N>, const PARTS: usize>(
    totals: [&mut [i32; N]; PARTS],
    mut parts: [V; PARTS],
    substeps: i32,
) {
    let (mut largest, mut largest_total) = (V::splat(0), V::splat(0));
    for (part, total) in parts.iter_mut().zip(&totals) {
        let total = V::load(total);
        *part = total.sub(part.within(V::splat(MAX_LANE_TOTAL / substeps)).mul(V::splat(substeps)));
        (largest, largest_total) =
            (largest.max(*part).max(part.neg()), largest_total.max(total).max(total.neg()));
    }
    let scaled = largest.min(V::splat(i32::MAX >> NEGLIGIBLE_BITS)).mul(V::splat(1 << NEGLIGIBLE_BITS));
    for (part, total) in parts.into_iter().zip(totals) {
        scaled.sub(largest_total).if_positive(part, V::splat(0)).store(total);
    }
}
