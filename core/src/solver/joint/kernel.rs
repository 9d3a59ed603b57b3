//! The passes over hinges and welds, written once for every lane width.
//!
//! No sum leaves Q13.18, whose range is 8,192, for a joint that [`JointBatch::fill`] takes.
//!
//! The relative spin enters within 2,048. An angular impulse is within 512, so the spring and the motor change it by
//! 1,024 each and a limit by 512. The last row sees 4,608, a bias of 2,048 and its own impulse: 7,168. The four
//! changes are at most six times the largest impulse, which causes a rim speed of 896, so a rim reaches 6,176.
//!
//! Along an axis the anchors part at 1,600, and 896 for each rim. With a bias of 1,024 that is 4,416. The effective
//! mass lengthens no vector, so it gives 6,246, and with the impulse of 1,024 that makes 7,270. An impulse causes a
//! rim speed of 1,792 at most, so reversing it on both axes brings a rim to 5,869.
//!
//! Closures are avoided here: they would not be compiled with the lanes' target features.

mod measure;
mod totals;

use alloc::vec::Vec;

use super::batch::{
    AngularRow, CURVATURE_BITS, JointBatch, LEVER_BITS, LaneSoftness, MAX_LIMIT_GAP, RATE_BITS,
};
use super::poses::{ANGLE_BITS, Poses};
use crate::geometry::GAIN_BITS;
use crate::math::local::{LENGTH_BITS, UNIT, UNIT_BITS};
use crate::math::round::narrow;
use crate::solver::Tuning;
use crate::solver::bodies::{SPEED_BOUND, Speed};
use crate::solver::lanes::{Kernel, Vector};
use measure::measure;
pub(super) use totals::SurplusKernel;
use totals::add_to_totals;

const Q30: i32 = UNIT_BITS as i32;
const GAIN: i32 = GAIN_BITS as i32;
const LEVER: i32 = LEVER_BITS as i32;
/// An angle times a rate is a speed.
const ANGLE_RATE: i32 = (ANGLE_BITS + RATE_BITS - LENGTH_BITS) as i32;
/// An angle's error counts as at most 4 radians.
const MAX_ANGLE_ERROR: i32 = 4 << ANGLE_BITS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Pass {
    /// Measures the rows, and warm starts.
    Start,
    /// Applies the impulses so far, on the rows of the last [`Relax`](Self::Relax).
    WarmStart,
    /// Solves, and corrects errors of position.
    Solve,
    /// Measures the rows after a move, and solves without that correction. Springs still act.
    Relax,
}

/// The constants of a pass.
#[derive(Clone, Copy)]
pub(super) struct Constants {
    pass: Pass,
    rigid: LaneSoftness,
    /// The separation whose bias is 1,024, and the gap to a limit that allows 2,048 radians a second.
    max_separation: i32,
    max_gap: i32,
    substep_rate: i32,
}

impl Constants {
    pub fn new(pass: Pass, tuning: &Tuning) -> Self {
        let rigid = if pass == Pass::Solve { LaneSoftness::new(tuning.joint) } else { LaneSoftness::RELAXED };
        Self {
            pass,
            rigid,
            max_separation: (1024 << LENGTH_BITS) / ((rigid.rate >> RATE_BITS) + 1),
            max_gap: narrow(((2048 << ANGLE_BITS) / tuning.substep_rate).min(MAX_LIMIT_GAP.into())),
            substep_rate: narrow(tuning.substep_rate << RATE_BITS),
        }
    }
}

pub(super) struct JointKernel<'a, const N: usize> {
    pub colours: &'a mut [Vec<JointBatch<N>>],
    pub speeds: &'a mut [Speed],
    pub poses: &'a Poses,
    pub constants: Constants,
}

impl<const N: usize> Kernel<N> for JointKernel<'_, N> {
    #[inline(always)]
    fn run<V: Vector<N>>(self) {
        for colour in self.colours {
            for batch in colour {
                if matches!(self.constants.pass, Pass::Start | Pass::Relax) {
                    measure::<N, V>(batch, self.poses);
                }
                solve::<N, V>(batch, self.speeds, &self.constants);
                match self.constants.pass {
                    Pass::Start => batch.totals = [[0; N]; 3],
                    Pass::Relax => add_to_totals::<N, V>(batch),
                    Pass::WarmStart | Pass::Solve => {}
                }
            }
        }
    }
}

/// Warm starts or solves: first the angular rows, and then the anchors, which matter most.
#[inline(always)]
fn solve<const N: usize, V: Vector<N>>(
    batch: &mut JointBatch<N>,
    speeds: &mut [Speed],
    constants: &Constants,
) {
    let (a, b) = (V::gather(speeds, &batch.slots[0]), V::gather(speeds, &batch.slots[1]));
    let (mut rims, bound) = ([a[2], b[2]], V::splat(SPEED_BOUND));
    let is_warm_start = matches!(constants.pass, Pass::Start | Pass::WarmStart);
    if batch.has_angular_rows() {
        let impulse =
            if is_warm_start { angular_impulse::<N, V>(batch) } else { solve_angle(batch, rims, constants) };
        for (rim, gain) in rims.iter_mut().zip(&batch.angular_gains) {
            *rim = rim.add(impulse.times::<GAIN>(V::factor(gain))).within(bound);
        }
    }
    let [x, y] = if is_warm_start {
        [V::load(&batch.impulse[0]), V::load(&batch.impulse[1])]
    } else {
        solve_anchors(batch, [b[0].sub(a[0]), b[1].sub(a[1])], rims, constants)
    };
    for (rim, end) in rims.iter_mut().zip(&batch.ends) {
        let gained = V::sum_of_products::<GAIN>(
            x.kept_narrow(),
            V::factor(&end.gains[0]),
            y.kept_narrow(),
            V::factor(&end.gains[1]),
        );
        *rim = rim.add(gained).within(bound);
    }
    let share = V::factor(&batch.share);
    let (own_x, own_y) = (x.kept_narrow().times::<Q30>(share), y.kept_narrow().times::<Q30>(share));
    V::scatter(
        speeds,
        &batch.slots[0],
        [a[0].sub(own_x).within(bound), a[1].sub(own_y).within(bound), rims[0]],
    );
    let (rest_x, rest_y) = (x.sub(own_x), y.sub(own_y));
    V::scatter(
        speeds,
        &batch.slots[1],
        [b[0].add(rest_x).within(bound), b[1].add(rest_y).within(bound), rims[1]],
    );
}

/// The sum of the impulses of the spring, the motor and the limits.
#[inline(always)]
fn angular_impulse<const N: usize, V: Vector<N>>(batch: &JointBatch<N>) -> V {
    let limits = V::load(&batch.limits[0].impulse).sub(V::load(&batch.limits[1].impulse));
    limits.add(V::load(&batch.motor.impulse)).add(V::load(&batch.spring.impulse))
}

/// The speed of a row that comes from spin.
#[inline(always)]
fn turning<const N: usize, V: Vector<N>, const BITS: i32>(
    batch: &JointBatch<N>,
    rims: [V; 2],
    levers: [&[i32; N]; 2],
) -> V {
    let a = rims[0].within(V::load(&batch.ends[0].max_rim_speed));
    let b = rims[1].within(V::load(&batch.ends[1].max_rim_speed));
    V::sum_of_products::<BITS>(a.kept_narrow(), V::factor(levers[0]), b.kept_narrow(), V::factor(levers[1]))
}

/// Sets a row's impulse, within its bounds, and returns the change.
#[inline(always)]
fn settle<const N: usize, V: Vector<N>>(row: &mut AngularRow<N>, wanted: V) -> V {
    let (before, impulse) = (V::load(&row.impulse), wanted.within(V::load(&row.max_impulse)));
    impulse.store(&mut row.impulse);
    impulse.sub(before)
}

/// Solves the spring, the motor and the limits, and returns the change of their impulses. Their effective mass is
/// one, so that is also the change of the relative spin.
#[inline(always)]
fn solve_angle<const N: usize, V: Vector<N>>(
    batch: &mut JointBatch<N>,
    rims: [V; 2],
    constants: &Constants,
) -> V {
    let start =
        turning::<N, V, { CURVATURE_BITS as i32 }>(batch, rims, [&batch.curvatures[0], &batch.curvatures[1]]);
    let (mut spin, mut turned) = (start, V::load(&batch.turned));
    if batch.has_spring {
        let (row, [rate, mass_scale]) =
            (&mut batch.spring, &batch.spring_softness[usize::from(constants.pass == Pass::Solve)]);
        let error = V::load(&row.target).add(turned).within(V::splat(MAX_ANGLE_ERROR));
        let rigid = V::load(&row.impulse).sub(spin).sub(error.times::<ANGLE_RATE>(V::factor(rate)));
        spin = spin.add(settle(row, rigid.times::<Q30>(V::factor(mass_scale))));
    }
    if batch.has_motor {
        let row = &mut batch.motor;
        spin = spin.add(settle(row, V::load(&row.impulse).sub(spin).add(V::load(&row.target))));
    }
    if batch.has_limits {
        for row in &mut batch.limits {
            // A positive gap is speculative: it may close in this substep. Past the limit the row is a spring.
            let gap = V::load(&row.target)
                .add(turned)
                .max(V::splat(-MAX_ANGLE_ERROR))
                .min(V::splat(constants.max_gap));
            let rate = gap.if_positive(V::splat(constants.substep_rate), V::splat(constants.rigid.rate));
            let mass_scale = gap.if_positive(V::splat(UNIT as i32), V::splat(constants.rigid.mass_scale));
            let rigid = V::load(&row.impulse).sub(spin).sub(gap.times::<ANGLE_RATE>(rate));
            spin = spin.add(settle(row, rigid.max(V::splat(0)).times::<Q30>(mass_scale)));
            // The high limit is the low one in a mirror.
            (spin, turned) = (spin.neg(), turned.neg());
        }
    }
    spin.sub(start)
}

/// Solves the x and y rows as a block, and returns the change of their impulses. `parting` is the relative velocity
/// of the centres.
#[inline(always)]
fn solve_anchors<const N: usize, V: Vector<N>>(
    batch: &mut JointBatch<N>,
    mut parting: [V; 2],
    rims: [V; 2],
    constants: &Constants,
) -> [V; 2] {
    let use_bias = constants.pass == Pass::Solve;
    for (axis, speed) in parting.iter_mut().enumerate() {
        let levers = [&batch.ends[0].levers[axis], &batch.ends[1].levers[axis]];
        *speed = speed.add(turning::<N, V, LEVER>(batch, rims, levers));
        if use_bias {
            let error = V::load(&batch.separation[axis]).within(V::splat(constants.max_separation));
            *speed =
                speed.add(error.times::<{ RATE_BITS as i32 }>(V::splat(constants.rigid.rate).kept_narrow()));
        }
    }
    let before = [V::load(&batch.impulse[0]), V::load(&batch.impulse[1])];
    let mut totals = before;
    for (axis, total) in totals.iter_mut().enumerate() {
        let (of_x, of_y) = (V::factor(&batch.mass[axis]), V::factor(&batch.mass[axis + 1]));
        *total = total.sub(V::sum_of_products::<Q30>(
            parting[0].kept_narrow(),
            of_x,
            parting[1].kept_narrow(),
            of_y,
        ));
        if use_bias {
            *total = total.times::<Q30>(V::factor(&batch.mass_scale));
        }
        total.store(&mut batch.impulse[axis]);
    }
    let largest = totals[0].max(totals[1]).max(totals[0].min(totals[1]).neg());
    if largest.sub(V::load(&batch.max_impulse)).any_positive() {
        scale_to_fit(batch);
    }
    [V::load(&batch.impulse[0]).sub(before[0]), V::load(&batch.impulse[1]).sub(before[1])]
}

/// Scales both impulses of each lane that has too large a one. On a long lever their torques nearly cancel, and
/// clamping one would undo that.
#[cold]
fn scale_to_fit<const N: usize>(batch: &mut JointBatch<N>) {
    let [xs, ys] = &mut batch.impulse;
    for ((x, y), &limit) in xs.iter_mut().zip(ys).zip(&batch.max_impulse) {
        let largest = x.abs().max(y.abs());
        if largest > limit {
            for part in [x, y] {
                *part = narrow(i64::from(*part) * i64::from(limit) / i64::from(largest));
            }
        }
    }
}
