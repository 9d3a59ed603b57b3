//! The contact passes, written once for every lane width.
//!
//! No sum leaves Q13.18, whose range is 8,192. Velocities enter within 800 on each axis, so their
//! difference along any direction is within 2,263. A row changes it, and each rim speed, by 896 at most.
//! The worst case is the second point: 2,263 + 896, two rims of 800 + 896, a gap of 512 and an impulse of
//! 896 make 7,959. Friction sees both rims after two rows and a surface speed of 400, which make 7,847. That is
//! multiplied by the row's mass before an impulse of 896 is added, and it passes 7,296 only with levers and gains
//! so large that the mass is below 2/3.
//!
//! Closures are avoided here: they would not be compiled with the lanes' target features.

use super::Tuning;
use super::batch::{Batch, GAP_BOUND, Point, Row};
use super::bodies::{SPEED_BOUND, Speed};
use super::lanes::{Kernel, Vector};
use super::surplus::MAX_LANE_TOTAL;
use crate::collide::FRICTION_BITS;
use crate::geometry::GAIN_BITS;
use crate::math::local::{UNIT, UNIT_BITS};

const Q30: i32 = UNIT_BITS as i32;
const Q24: i32 = GAIN_BITS as i32;
/// Past this many contacts the batches no longer stay in the second-level cache from pass to pass.
const CACHED_CONTACTS: usize = 8192;

#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Notes how fast each point is closing, for hits.
    MeasureApproach,
    /// Applies the impulses that the last step ended with.
    WarmStart,
    /// Solves with a soft push against overlap.
    Solve,
    /// Updates the separations for the move just made, and solves without the push, which removes its speed.
    Relax,
    /// An extra iteration without friction on the two points of a hard hit. Otherwise friction turns the
    /// difference between their impulses into a rebound.
    Even,
}

pub(super) struct Context<'a> {
    pub speeds: &'a mut [Speed],
    pub moves: &'a [Speed],
    pub tuning: &'a Tuning,
}

pub(super) struct ContactKernel<'a, const N: usize> {
    pub pass: Pass,
    pub batches: &'a mut [Batch<N>],
    pub context: Context<'a>,
    /// In the first pass of a step, what [`Batch::prepare`] needs. It runs here, while each batch is in the cache.
    pub lever_constants: Option<&'a [Speed]>,
}

impl<const N: usize> Kernel<N> for ContactKernel<'_, N> {
    #[inline(always)]
    fn run<V: Vector<N>>(self) {
        let Self { pass, batches, mut context, lever_constants } = self;
        let streaming = batches.len() > CACHED_CONTACTS / N;
        macro_rules! each {
            ($batch:ident => $work:expr) => {
                for $batch in batches {
                    if streaming {
                        V::prefetch(core::ptr::from_ref($batch).wrapping_add(1));
                    }
                    $work;
                }
            };
        }
        match pass {
            Pass::MeasureApproach | Pass::WarmStart => each!(batch => {
                if let Some(constants) = lever_constants {
                    batch.prepare::<V>(constants, context.tuning);
                }
                match pass {
                    Pass::WarmStart => warm_start::<N, V>(batch, &mut context),
                    _ => measure_approach::<N, V>(batch, &mut context),
                }
            }),
            Pass::Solve => each!(batch => solve::<N, V>(batch, &mut context)),
            Pass::Relax => each!(batch => relax::<N, V>(batch, &mut context)),
            Pass::Even => each!(batch => even::<N, V>(batch, &mut context)),
        }
    }
}

/// The velocities of a batch's bodies while it is solved: x, y and rim of A, then of B.
struct Ends<const N: usize, V> {
    a: [V; 3],
    b: [V; 3],
}

impl<const N: usize, V: Vector<N>> Ends<N, V> {
    #[inline(always)]
    fn gather(batch: &Batch<N>, speeds: &[Speed]) -> Self {
        Self { a: V::gather(speeds, &batch.slots[0]), b: V::gather(speeds, &batch.slots[1]) }
    }

    /// The relative velocity of the centres along the normal: positive when they part.
    #[inline(always)]
    fn normal_velocity(&self, batch: &Batch<N>) -> V {
        let [x, y] = normal::<N, V>(batch);
        V::sum_of_products::<Q30>(self.b[0].sub(self.a[0]), x, self.b[1].sub(self.a[1]), y)
    }

    /// The relative velocity of the centres along the tangent.
    #[inline(always)]
    fn tangent_velocity(&self, batch: &Batch<N>) -> V {
        let [x, y] = normal::<N, V>(batch);
        V::sum_of_products::<Q30>(self.b[0].sub(self.a[0]).kept_narrow(), y, self.a[1].sub(self.b[1]), x)
    }

    /// The same, with rim speeds that are [kept narrow](Vector::kept_narrow).
    #[inline(always)]
    fn kept_narrow(&self) -> Self {
        let [[ax, ay, a_rim], [bx, by, b_rim]] = [self.a, self.b];
        Self { a: [ax, ay, a_rim.kept_narrow()], b: [bx, by, b_rim.kept_narrow()] }
    }

    /// What spin adds to the speed of a row.
    #[inline(always)]
    fn turning(&self, row: &Row<N>) -> V {
        let against = V::splat(0).sub(self.a[2]);
        V::sum_of_products::<Q30>(self.b[2], V::factor(&row.levers[1]), against, V::factor(&row.levers[0]))
    }

    #[inline(always)]
    fn spin(&mut self, row: &Row<N>, impulse: V) {
        self.a[2] = self.a[2].sub(impulse.times::<Q24>(V::factor(&row.gains[0])));
        self.b[2] = self.b[2].add(impulse.times::<Q24>(V::factor(&row.gains[1])));
    }

    /// Sets a row's impulse, spins the bodies by the change, and returns the change.
    #[inline(always)]
    fn settle(&mut self, row: &mut Row<N>, impulse: V) -> V {
        let change = impulse.sub(V::load(&row.impulse));
        impulse.store(&mut row.impulse);
        self.spin(row, change);
        change
    }

    /// As [`settle`](Self::settle), for a point, which can only push.
    #[inline(always)]
    fn push(&mut self, point: &mut Point<N>, wanted: V) -> V {
        let impulse = wanted.max(V::splat(0)).min(V::load(&point.row.limit));
        self.settle(&mut point.row, impulse)
    }

    /// Solves friction, and returns the change of its impulse.
    #[inline(always)]
    fn solve_friction(&mut self, batch: &mut Batch<N>) -> V {
        let pressure = V::load(&batch.points[0].row.impulse).add(V::load(&batch.points[1].row.impulse));
        let max_friction = pressure
            .min(V::load(&batch.max_pressure))
            .times_if_positive::<{ FRICTION_BITS as i32 }>(V::factor(&batch.friction));
        let slip = self.tangent_velocity(batch).sub(V::load(&batch.surface_speed));
        let row = &mut batch.tangent;
        let slip = slip.add(self.turning(row));
        let wanted = rigid(row, slip);
        self.settle(row, wanted.within(max_friction.min(V::load(&row.limit))))
    }

    /// Applies impulses along the normal and the tangent to the centres, and writes the bodies back.
    #[inline(always)]
    fn scatter(self, batch: &Batch<N>, pushed: V, friction: V, speeds: &mut [Speed]) {
        let normal = normal::<N, V>(batch);
        let x = V::sum_of_products::<Q30>(pushed, normal[0], friction, normal[1]);
        let y = V::sum_of_products::<Q30>(pushed, normal[1], V::splat(0).sub(friction), normal[0]);
        let (share, bound) = (V::factor(&batch.share), V::splat(SPEED_BOUND));
        let (own_x, own_y) = (x.times::<Q30>(share), y.times::<Q30>(share));
        let a =
            [self.a[0].sub(own_x).within(bound), self.a[1].sub(own_y).within(bound), self.a[2].within(bound)];
        let (rest_x, rest_y) = (x.sub(own_x), y.sub(own_y));
        let b = [
            self.b[0].add(rest_x).within(bound),
            self.b[1].add(rest_y).within(bound),
            self.b[2].within(bound),
        ];
        V::scatter(speeds, &batch.slots[0], a);
        V::scatter(speeds, &batch.slots[1], b);
    }
}

#[inline(always)]
fn normal<const N: usize, V: Vector<N>>(batch: &Batch<N>) -> [V; 2] {
    [V::factor(&batch.normal[0]), V::factor(&batch.normal[1])]
}

/// The row's accumulated impulse after cancelling `speed` rigidly.
#[inline(always)]
fn rigid<const N: usize, V: Vector<N>>(row: &Row<N>, speed: V) -> V {
    V::load(&row.impulse).sub(speed.times::<Q30>(V::factor(&row.mass)))
}

#[inline(always)]
fn point_count<const N: usize>(batch: &Batch<N>) -> usize {
    1 + usize::from(batch.has_second_point())
}

#[inline(always)]
fn measure_approach<const N: usize, V: Vector<N>>(batch: &mut Batch<N>, context: &mut Context) {
    let ends = Ends::<N, V>::gather(batch, context.speeds);
    let closing = V::splat(0).sub(ends.normal_velocity(batch));
    for point in &mut batch.points {
        closing.sub(ends.kept_narrow().turning(&point.row)).store(&mut point.approach);
    }
}

#[inline(always)]
fn warm_start<const N: usize, V: Vector<N>>(batch: &mut Batch<N>, context: &mut Context) {
    let mut ends = Ends::<N, V>::gather(batch, context.speeds);
    let (mut pushed, friction) = (V::splat(0), V::load(&batch.tangent.impulse));
    for point in &batch.points[..point_count(batch)] {
        let impulse = V::load(&point.row.impulse);
        ends.spin(&point.row, impulse);
        pushed = pushed.add(impulse);
    }
    ends.spin(&batch.tangent, friction);
    ends.kept_narrow().scatter(batch, pushed, friction, context.speeds);
}

#[inline(always)]
fn solve<const N: usize, V: Vector<N>>(batch: &mut Batch<N>, context: &mut Context) {
    let mut ends = Ends::<N, V>::gather(batch, context.speeds);
    let (normal_velocity, mut pushed) = (ends.normal_velocity(batch), V::splat(0));
    let ([dynamic, fixed], b_is_dynamic) =
        (context.tuning.contact, V::splat(UNIT as i32).sub(V::factor(&batch.share)));
    let rate = b_is_dynamic.if_positive(V::splat(dynamic.rate), V::splat(fixed.rate));
    let mass_scale = b_is_dynamic.if_positive(V::splat(dynamic.mass_scale), V::splat(fixed.mass_scale));
    let count = point_count(batch);
    for point in &mut batch.points[..count] {
        // A positive separation is speculative: it may close in this substep. An overlap acts as a spring.
        let separation = V::load(&point.separation);
        let depth = separation.neg().max(V::splat(0));
        let push = depth.times_if_positive::<Q30>(rate.kept_narrow()).min(V::splat(context.tuning.max_push));
        let bias = separation.max(V::splat(0)).sub(push);
        let speed = normal_velocity.add(pushed).add(bias).add(ends.turning(&point.row));
        let wanted = rigid(&point.row, speed)
            .times_if_positive::<Q30>(separation.if_positive(V::splat(UNIT as i32), mass_scale));
        pushed = pushed.add(ends.push(point, wanted));
    }
    // Leaving friction to the relax pass saves 5% of a step, but a tall pyramid takes thrice as long to rest.
    let friction = ends.solve_friction(batch);
    ends.kept_narrow().scatter(batch, pushed, friction, context.speeds);
}

#[inline(always)]
fn relax<const N: usize, V: Vector<N>>(batch: &mut Batch<N>, context: &mut Context) {
    let moved = Ends::<N, V>::gather(batch, context.moves);
    let mut ends = Ends::<N, V>::gather(batch, context.speeds);
    let (opened, normal_velocity, mut pushed) =
        (moved.normal_velocity(batch), ends.normal_velocity(batch), V::splat(0));
    let count = point_count(batch);
    for point in &mut batch.points[..count] {
        let separation = V::load(&point.separation)
            .add(opened)
            .add(moved.kept_narrow().turning(&point.row))
            .within(V::splat(GAP_BOUND));
        separation.store(&mut point.separation);
        let speed =
            normal_velocity.add(pushed).add(separation.max(V::splat(0))).add(ends.turning(&point.row));
        pushed = pushed.add(ends.push(point, rigid(&point.row, speed)));
        V::load(&point.total)
            .add(V::load(&point.row.impulse))
            .min(V::splat(MAX_LANE_TOTAL))
            .store(&mut point.total);
    }
    let friction = ends.solve_friction(batch);
    ends.kept_narrow().scatter(batch, pushed, friction, context.speeds);
}

#[inline(always)]
fn even<const N: usize, V: Vector<N>>(batch: &mut Batch<N>, context: &mut Context) {
    let mut ends = Ends::<N, V>::gather(batch, context.speeds);
    let (normal_velocity, mut pushed) = (ends.normal_velocity(batch), V::splat(0));
    let fastest = V::load(&batch.points[0].approach).max(V::load(&batch.points[1].approach));
    let is_hard = fastest.sub(V::splat(context.tuning.hard_speed)).min(V::load(&batch.points[1].row.limit));
    for Point { row, separation, .. } in &mut batch.points {
        let speed =
            normal_velocity.add(pushed).add(V::load(separation).max(V::splat(0))).add(ends.turning(row));
        let wanted = rigid(row, speed).max(V::splat(0)).min(V::load(&row.limit));
        pushed = pushed.add(ends.settle(row, is_hard.if_positive(wanted, V::load(&row.impulse))));
    }
    ends.kept_narrow().scatter(batch, pushed, V::splat(0), context.speeds);
}
