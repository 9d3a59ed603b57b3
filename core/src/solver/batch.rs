//! Contacts side by side, normalised so that mass and size drop out.
//!
//! An impulse is stored as the change of relative velocity that it causes in the two centres of mass, and
//! spin as rim speed. Speeds and impulses are Q13.18. Zeroed lanes do nothing.

use super::Rigid;
use super::Tuning;
use crate::collide::{FRICTION_BITS, PackedManifold};
use crate::geometry::GAIN_BITS;
use crate::math::local::{UNIT, UNIT_BITS};
use crate::math::round::{bound, narrow, round_shift};
use crate::state::MAX_CONTACT_IMPULSE;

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
    /// The largest impulse of the step: zero if the point never pushed.
    pub peak: [i32; N],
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

    /// `arms` are lengths. `spin_gains` already hold each body's share of the inverse mass.
    #[inline(always)]
    fn fill(&mut self, lane: usize, arms: [i64; 2], rim_bits: [u32; 2], spin_gains: [i64; 2], impulse: i32) {
        let (mut inverse_mass, mut largest_gain) = (0, 0);
        for side in 0..2 {
            let lever = bound(arms[side], 1 << rim_bits[side]) * (1 << (UNIT_BITS - rim_bits[side]));
            let gain = round_shift(spin_gains[side] * lever, UNIT_BITS);
            (self.levers[side][lane], self.gains[side][lane]) = (narrow(lever), narrow(gain));
            inverse_mass += gain * lever;
            largest_gain |= gain.abs();
        }
        let inverse_mass = (1 << GAIN_BITS) + (inverse_mass >> UNIT_BITS) as u64;
        let limit = impulse_limit(largest_gain >> GAIN_BITS);
        self.mass[lane] = narrow((((UNIT as u64) << GAIN_BITS) / inverse_mass) as i64);
        self.impulse[lane] = impulse.max(-limit).min(limit);
        self.limit[lane] = limit;
    }

    #[inline(always)]
    fn disable(&mut self, lane: usize) {
        for side in 0..2 {
            (self.levers[side][lane], self.gains[side][lane]) = (0, 0);
        }
        (self.mass[lane], self.impulse[lane], self.limit[lane]) = (0, 0, 0);
    }
}

impl<const N: usize> Batch<N> {
    pub const ZERO: Self = Self {
        slots: [[0; N]; 2],
        normal: [[0; N]; 2],
        share: [0; N],

        points: [Point { row: Row::ZERO, separation: [0; N], approach: [0; N], peak: [0; N] }; 2],
        tangent: Row::ZERO,
        friction: [0; N],
        max_pressure: [0; N],
        surface_speed: [0; N],
    };

    /// Sets every field of a lane.
    #[inline(always)]
    pub fn fill(
        &mut self,
        lane: usize,
        packed: &PackedManifold,
        slots: [u32; 2],
        [a, b]: [&Rigid; 2],
        impulses: [i32; 3],
        tuning: &Tuning,
    ) {
        let share = a.inverse_mass.share(b.inverse_mass);
        (self.slots[0][lane], self.slots[1][lane]) = (slots[0], slots[1]);
        (self.normal[0][lane], self.normal[1][lane]) = (packed.normal.0[0], packed.normal.0[1]);
        self.share[lane] = narrow(share);
        self.friction[lane] = packed.friction;
        self.surface_speed[lane] = 0;
        self.max_pressure[lane] = 2 * impulse_limit((packed.friction >> FRICTION_BITS).into());

        let rim_bits = [a.rim_bits, b.rim_bits];
        let spin_gains = [(a.spin_gain * share) >> UNIT_BITS, (b.spin_gain * (UNIT - share)) >> UNIT_BITS];
        let (sideways_to_b, forward_to_b) = (i64::from(packed.center_b[0]), i64::from(packed.center_b[1]));
        for (index, point) in self.points.iter_mut().enumerate() {
            if index == 0 || packed.two_points {
                let arm = i64::from(packed.sideways[index]);
                point.row.fill(lane, [arm, arm - sideways_to_b], rim_bits, spin_gains, impulses[index]);
            } else {
                point.row.disable(lane);
            }
            let separation = i64::from(packed.separations[index]) * tuning.substep_rate;
            point.separation[lane] = narrow(bound(separation, GAP_BOUND.into()));
            // A far corner whose gap has saturated would be stopped in mid-air, so it is left out.
            if separation > i64::from(GAP_BOUND)
                && separation - packed.min_separation() * tuning.substep_rate > i64::from(GAP_BOUND)
            {
                (point.row.mass[lane], point.row.impulse[lane]) = (0, 0);
            }
            point.peak[lane] = 0;
        }
        let arms = [-i64::from(packed.forward), forward_to_b - i64::from(packed.forward)];
        self.tangent.fill(lane, arms, rim_bits, spin_gains, impulses[2]);
    }

    #[inline(always)]
    pub fn impulses(&self, lane: usize) -> [i32; 3] {
        [self.points[0].row.impulse[lane], self.points[1].row.impulse[lane], self.tangent.impulse[lane]]
    }

    /// The approach speed of each point that went on to push, and otherwise zero.
    #[inline(always)]
    pub fn hit_speeds(&self, lane: usize) -> [i32; 2] {
        let speed = |point: &Point<N>| if point.peak[lane] > 0 { point.approach[lane] } else { 0 };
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
