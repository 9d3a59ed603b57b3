//! Contacts side by side, normalised so that mass and size drop out.
//!
//! An impulse is stored as the change of relative velocity that it causes in the two centres of mass, and
//! spin as rim speed. Speeds and impulses are Q13.18. Zeroed lanes do nothing.

use super::bodies::Speed;
use super::lanes::Vector;
use super::{Rigid, Tuning};
use crate::collide::{FRICTION_BITS, PackedManifold};
use crate::geometry::GAIN_BITS;
use crate::math::local::{UNIT, UNIT_BITS};
use crate::math::round::narrow;
use crate::state::MAX_CONTACT_IMPULSE;

const Q30: i32 = UNIT_BITS as i32;

/// A separation, divided by the substep, saturates at 512 units a second: two metres at 240 substeps a second.
pub(super) const GAP_BOUND: i32 = 512 << 18;

/// One direction in which a contact pushes. Arrays of two are for body A and body B.
#[derive(Clone, Copy)]
pub(super) struct Row<const N: usize> {
    /// The lever arm over the rim: Q30, within one.
    pub levers: [[i32; N]; 2],
    /// The rim speed that a unit of impulse causes: Q24.
    pub gains: [[i32; N]; 2],
    /// The impulse that cancels a unit of speed at the point: Q30.
    pub mass: [i32; N],
    pub impulse: [i32; N],
    /// Keeps the impulse, and the rim speeds that it causes, within [`MAX_CONTACT_IMPULSE`].
    pub limit: [i32; N],
}

#[derive(Clone, Copy)]
pub(super) struct Point<const N: usize> {
    pub row: Row<N>,
    /// The separation over the length of a substep, which is the speed that would close it. Negative where the shapes overlap.
    pub separation: [i32; N],
    /// The speed at which the point was closing as the step began.
    pub approach: [i32; N],
    /// The sum of the impulses that the substeps so far ended with: zero if the point never pushed.
    pub total: [i32; N],
}

/// Aligned for the widest loads.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Batch<const N: usize> {
    pub slots: [[u32; N]; 2],
    /// From A to B: Q30.
    pub normal: [[i32; N]; 2],
    /// Body A's part of the inverse mass: Q30.
    pub share: [i32; N],

    pub points: [Point<N>; 2],
    /// In the plane both points slide along one line, so one row serves them.
    pub tangent: Row<N>,
    pub friction: [i32; N],
    /// The most normal impulse that friction counts, so that their product stays in range.
    pub max_pressure: [i32; N],
    /// The speed along the tangent that friction aims for: zero, except on a conveyor.
    pub surface_speed: [i32; N],
}

/// `MAX_CONTACT_IMPULSE / (n + 1)`, for a gain or a friction whose whole part is `n`.
const LIMITS: [i32; 128] = {
    let mut limits = [0; 128];
    let mut whole = 0;
    while whole < 128 {
        limits[whole] = MAX_CONTACT_IMPULSE / (whole as i32 + 1);
        whole += 1;
    }
    limits
};

/// An impulse that stays within [`MAX_CONTACT_IMPULSE`] when multiplied by a factor with this whole part, below 128.
#[inline(always)]
pub(super) fn impulse_limit(whole: i64) -> i32 {
    LIMITS[whole as usize & 127]
}

impl<const N: usize> Row<N> {
    const ZERO: Self =
        Self { levers: [[0; N]; 2], gains: [[0; N]; 2], mass: [0; N], impulse: [0; N], limit: [0; N] };

    /// Turns arms into levers, and sets what follows from them. Returns the limit of its impulse.
    #[inline(always)]
    fn prepare<V: Vector<N>>(&mut self, bodies: &[[V; 3]; 2]) -> V {
        let (mut levers, mut gains) = ([V::splat(0); 2], [V::splat(0); 2]);
        for (side, &[spin_gain, rim, per_rim]) in bodies.iter().enumerate() {
            levers[side] = V::load(&self.levers[side]).within(rim).mul(per_rim);
            gains[side] = levers[side].times::<Q30>(spin_gain.kept_narrow());
            levers[side].store(&mut self.levers[side]);
            gains[side].store(&mut self.gains[side]);
        }
        let coupling = V::floor_of_products::<Q30>(gains[0], levers[0], gains[1], levers[1]);
        coupling.add(V::splat(1 << GAIN_BITS)).inverse::<{ Q30 + GAIN_BITS as i32 }>().store(&mut self.mass);
        let mut limits = [0; N];
        gains[0].max(gains[1]).max(gains[0].min(gains[1]).neg()).store(&mut limits);
        for limit in &mut limits {
            *limit = impulse_limit((*limit >> GAIN_BITS).into());
        }
        V::load(&limits)
    }

    #[inline(always)]
    fn set_limit<V: Vector<N>>(&mut self, limit: V) {
        limit.store(&mut self.limit);
        V::load(&self.impulse).within(limit).store(&mut self.impulse);
    }
}

/// What [`Batch::prepare`] gathers of a body: its spin gain, its rim, and the factor that makes an arm a lever.
#[inline(always)]
pub(super) fn lever_constants(rigid: &Rigid) -> Speed {
    // A larger gain belongs to a body whose contacts are general.
    let spin_gain = narrow(rigid.spin_gain.min(i32::MAX.into()));
    Speed([spin_gain, 1 << rigid.rim_bits, 1 << (UNIT_BITS - rigid.rim_bits), 0])
}

impl<const N: usize> Batch<N> {
    pub const ZERO: Self = Self {
        slots: [[0; N]; 2],
        normal: [[0; N]; 2],
        share: [0; N],

        points: [Point { row: Row::ZERO, separation: [0; N], approach: [0; N], total: [0; N] }; 2],
        tangent: Row::ZERO,
        friction: [0; N],
        max_pressure: [0; N],
        surface_speed: [0; N],
    };

    /// Copies a contact into a lane. Until [`prepare`](Self::prepare), its levers and separations are lengths.
    #[inline(always)]
    pub fn fill(
        &mut self,
        lane: usize,
        packed: &PackedManifold,
        slots: [u32; 2],
        share: i64,
        impulses: [i32; 3],
    ) {
        (self.slots[0][lane], self.slots[1][lane]) = (slots[0], slots[1]);
        (self.normal[0][lane], self.normal[1][lane]) = (packed.normal.0[0], packed.normal.0[1]);
        self.share[lane] = narrow(share);
        self.friction[lane] = packed.friction;
        self.surface_speed[lane] = 0;
        self.max_pressure[lane] = 2 * impulse_limit((packed.friction >> FRICTION_BITS).into());
        // A point is within 6,000 m of the centre of a B that moves, so its arms on B fit too.
        let [sideways_to_b, forward_to_b] = packed.center_b;
        for (index, point) in self.points.iter_mut().enumerate() {
            let (row, arm) = (&mut point.row, packed.sideways[index]);
            (row.levers[0][lane], row.levers[1][lane]) = (arm, arm - sideways_to_b);
            (row.impulse[lane], point.separation[lane]) = (impulses[index], packed.separations[index]);
        }
        self.points[1].row.limit[lane] = i32::from(packed.two_points);
        self.tangent.levers[0][lane] = -packed.forward;
        self.tangent.levers[1][lane] = forward_to_b - packed.forward;
        self.tangent.impulse[lane] = impulses[2];
    }

    /// Finishes the lanes that have been filled. `constants` are the [`lever_constants`] of each slot.
    #[inline(always)]
    pub fn prepare<V: Vector<N>>(&mut self, constants: &[Speed], tuning: &Tuning) {
        let (zero, mut share) = (V::splat(0), V::load(&self.share));
        let mut bodies = [[zero; 3]; 2];
        for (body, slots) in bodies.iter_mut().zip(&self.slots) {
            *body = V::gather(constants, slots);
            body[0] = V::floor_of_products::<Q30>(body[0], share, zero, zero);
            share = V::splat(UNIT as i32).sub(share);
        }
        let rate = narrow(tuning.substep_rate);
        let (max_gap, far) = (V::splat(GAP_BOUND / rate), V::splat(i32::MAX / 2));
        let nearest =
            V::load(&self.points[0].separation).min(V::load(&self.points[1].separation)).within(far);
        let (has_second, is_second) = (self.has_second_point(), V::load(&self.points[1].row.limit));
        let [first, second] = &mut self.points;
        for (index, row) in [&mut first.row, &mut second.row, &mut self.tangent].into_iter().enumerate() {
            let limit = if index != 1 || has_second { row.prepare(&bodies) } else { zero };
            row.set_limit(if index == 1 { is_second.if_positive(limit, zero) } else { limit });
        }
        for Point { row, separation, total, .. } in &mut self.points {
            let gap = V::load(separation).within(far);
            // A far corner whose gap has saturated would be stopped in mid-air, so it is left out.
            let is_left_out = gap.min(gap.sub(nearest)).sub(max_gap);
            is_left_out.if_positive(zero, V::load(&row.mass)).store(&mut row.mass);
            is_left_out.if_positive(zero, V::load(&row.impulse)).store(&mut row.impulse);
            gap.within(max_gap).mul(V::splat(rate)).store(separation);
            zero.store(total);
        }
    }

    #[inline(always)]
    pub fn impulses(&self, lane: usize) -> [i32; 3] {
        [self.points[0].row.impulse[lane], self.points[1].row.impulse[lane], self.tangent.impulse[lane]]
    }

    /// The step's whole impulse along the normal.
    #[inline(always)]
    pub fn total(&self, lane: usize) -> i64 {
        i64::from(self.points[0].total[lane]) + i64::from(self.points[1].total[lane])
    }

    /// The approach speed of each point that went on to push, and otherwise zero.
    #[inline(always)]
    pub fn hit_speeds(&self, lane: usize) -> [i32; 2] {
        let speed = |point: &Point<N>| if point.total[lane] > 0 { point.approach[lane] } else { 0 };
        [speed(&self.points[0]), speed(&self.points[1])]
    }

    /// False only if no two-point contact here is closing faster than `speed`.
    #[inline]
    pub fn may_close_above(&self, speed: i32) -> bool {
        self.has_second_point() && self.points.iter().flat_map(|point| point.approach).any(|own| own > speed)
    }

    /// Whether any lane has a second point. Two-point contacts come first in their colour.
    #[inline(always)]
    pub fn has_second_point(&self) -> bool {
        self.points[1].row.limit[0] != 0
    }
}
