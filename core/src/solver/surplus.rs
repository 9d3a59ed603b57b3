//! What a tick's impulses had beyond those of its last substep, which are the ones kept for the warm start.
//!
//! A blow is usually over before the last substep, and a bounce before the first, so reported forces need both.

use crate::math::local::LENGTH_BITS;

/// A lane's sum of impulses over the substeps saturates here, so that the difference of two such sums fits Q13.18.
pub(super) const MAX_LANE_TOTAL: i32 = 4000 << LENGTH_BITS;
/// A surplus of at most 1/256 of the total counts as none, so that a load that hardly changes stores nothing.
pub(super) const NEGLIGIBLE_BITS: u32 = 8;

/// `total` less `steady`, unless that is negligible.
#[inline(always)]
pub(super) fn surplus<const N: usize>(total: [i64; N], steady: [i64; N]) -> [i64; N] {
    let size = |parts: [i64; N]| parts.iter().fold(0, |size, part| part.abs().max(size));
    let surplus = core::array::from_fn(|index| total[index] - steady[index]);
    if size(surplus) > size(total) >> NEGLIGIBLE_BITS { surplus } else { [0; N] }
}

/// As [`surplus`], for a joint's [reaction](crate::state::JointImpulses::reaction).
#[inline(always)]
pub(super) fn reaction_surplus([x, y, turn]: [i64; 3], steady: [i64; 3]) -> [i64; 3] {
    let ([x, y], [turn]) = (surplus([x, y], [steady[0], steady[1]]), surplus([turn], [steady[2]]));
    [x, y, turn]
}
