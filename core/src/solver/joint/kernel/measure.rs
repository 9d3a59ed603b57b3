//! Measures the rows of a batch of joints from the poses of their bodies.

use super::{GAIN, JointBatch, LEVER, Poses, Q30};
use crate::solver::lanes::Vector;

/// Fraction bits of the inverse of the effective mass, and of its determinant, which is below 2^16.
const COUPLING_BITS: i32 = 22;
const DETERMINANT_BITS: i32 = 14;

/// Sets the levers, gains, errors and effective mass from the poses.
#[inline(always)]
pub(super) fn measure<const N: usize, V: Vector<N>>(batch: &mut JointBatch<N>, poses: &Poses) {
    let zero = V::splat(0);
    let (mut separation, mut turned) = ([V::load(&batch.offset[0]), V::load(&batch.offset[1])], zero);
    for (side, end) in batch.ends.iter_mut().enumerate() {
        let [cos, sin, angle] = V::gather(&poses.rotations, &batch.slots[side]);
        let [moved_x, moved_y, _] = V::gather(&poses.moves, &batch.slots[side]);
        let (x, y) = (V::factor(&end.anchor[0]), V::factor(&end.anchor[1]));
        let arm =
            [V::sum_of_products::<Q30>(x, cos, y.neg(), sin), V::sum_of_products::<Q30>(x, sin, y, cos)];
        let levers;
        if side == 0 {
            (levers, separation) =
                ([arm[1], arm[0].neg()], [separation[0].sub(moved_x), separation[1].sub(moved_y)]);
        } else {
            (levers, separation) =
                ([arm[1].neg(), arm[0]], [separation[0].add(moved_x), separation[1].add(moved_y)]);
        }
        turned = angle.sub(turned);
        for (axis, lever) in levers.into_iter().enumerate() {
            lever.store(&mut end.levers[axis]);
            lever.times::<LEVER>(V::factor(&end.spin_gain)).store(&mut end.gains[axis]);
        }
    }
    turned.store(&mut batch.turned);

    let [a, b] = &batch.ends;
    let rims = [V::factor(&a.rim), V::factor(&b.rim)];
    let arms_x =
        V::sum_of_products::<LEVER>(V::factor(&a.levers[1]), rims[0], V::factor(&b.levers[1]), rims[1]);
    let arms_y =
        V::sum_of_products::<LEVER>(V::factor(&a.levers[0]), rims[0], V::factor(&b.levers[0]), rims[1]);
    separation[0].add(arms_x).store(&mut batch.separation[0]);
    separation[1].sub(arms_y).store(&mut batch.separation[1]);

    let one = V::splat(1 << COUPLING_BITS);
    let (xx, yy) = (coupling::<N, V>(batch, 0, 0).add(one), coupling::<N, V>(batch, 1, 1).add(one));
    let xy = coupling::<N, V>(batch, 0, 1);
    let determinant = V::sum_of_products::<{ 2 * COUPLING_BITS - DETERMINANT_BITS }>(xx, yy, xy.neg(), xy);
    let inverse = determinant
        .max(V::splat(1 << DETERMINANT_BITS))
        .inverse::<{ DETERMINANT_BITS + Q30 }>()
        .kept_narrow();
    yy.times::<COUPLING_BITS>(inverse).store(&mut batch.mass[0]);
    xy.neg().times::<COUPLING_BITS>(inverse).store(&mut batch.mass[1]);
    xx.times::<COUPLING_BITS>(inverse).store(&mut batch.mass[2]);
}

/// The speed of one row that a unit of impulse on the other causes by way of spin.
#[inline(always)]
fn coupling<const N: usize, V: Vector<N>>(batch: &JointBatch<N>, row: usize, other: usize) -> V {
    let [a, b] = &batch.ends;
    V::sum_of_products::<{ LEVER + GAIN - COUPLING_BITS }>(
        V::factor(&a.levers[row]),
        V::factor(&a.gains[other]),
        V::factor(&b.levers[row]),
        V::factor(&b.gains[other]),
    )
}
