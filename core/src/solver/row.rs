//! One direction in which a joint or a general contact acts, and the velocities that it acts on.
//!
//! As in the lanes, an impulse is the change of relative velocity that it causes: in the centres for a
//! linear row, were no axis locked, and in radians a second for an angular one.

use super::Rigid;
use super::bodies::{SPEED_BOUND, Speed};
use crate::geometry::GAIN_BITS;
use crate::math::local::{LENGTH_BITS, Local, UNIT, UNIT_BITS, Unit};
use crate::math::real::Real;
use crate::math::round::{bound, narrow, round_shift, scale};
use crate::state::Locks;

/// An anchor counts as no further than 2,048 rims from its body's centre.
const MAX_LEVER: i64 = 2048 << LENGTH_BITS;

/// A row that an impulse moves less than this is blocked by axis locks, and gets no impulse.
pub(super) const MIN_COUPLING: Real = Real(1 << 12);

/// How two bodies yield to linear rows.
#[derive(Clone, Copy)]
pub(super) struct Yield {
    /// Body A's part of the inverse mass: Q30.
    pub share: i64,
    /// Each body's spin gain, times its part of the inverse mass.
    pub spin_gains: [Real; 2],
    pub rim_bits: [u32; 2],
    locks: [Locks; 2],
}

impl Yield {
    #[inline]
    pub fn new([a, b]: [&Rigid; 2]) -> Self {
        const BITS: u32 = GAIN_BITS + UNIT_BITS - 32;
        // In two parts, since the whole product can pass 64 bits.
        let times =
            |gain: i64, share: i64| Real((gain >> BITS) * share + ((gain % (1 << BITS) * share) >> BITS));
        let share = a.inverse_mass.share(b.inverse_mass);
        let spin_gains = [times(a.spin_gain, share), times(b.spin_gain, UNIT - share)];
        Self { share, spin_gains, rim_bits: [a.rim_bits, b.rim_bits], locks: [a.locks, b.locks] }
    }

    /// The speed along `direction` that a unit of impulse along it causes in the centres.
    #[inline(always)]
    fn mobility(&self, direction: Unit) -> Real {
        if self.locks == [Locks::NONE; 2] { Real::ONE } else { self.locked_mobility(direction) }
    }

    #[cold]
    fn locked_mobility(&self, direction: Unit) -> Real {
        let free = |side: usize, share: i64| self.locks[side].free_part(direction.times(share));
        Real((free(0, self.share) + free(1, UNIT - self.share)).along(direction) * 4)
    }

    /// One side's lever and gain for a linear row with this moment.
    #[inline(always)]
    fn lever(&self, side: usize, moment: i64) -> (i64, Real) {
        let lever = bound(scale(moment, LENGTH_BITS as i32 - self.rim_bits[side] as i32), MAX_LEVER);
        (lever, self.spin_gains[side] * Real::from_length(lever))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// Zero for an angular row.
    pub direction: Unit,
    /// The row's speed for a unit of each body's rim speed: Q18.
    pub levers: [i64; 2],
    /// The rim speed that a unit of impulse causes.
    pub gains: [Real; 2],
    /// The row's speed that a unit of impulse causes without spin: one, unless an axis is locked.
    pub mobility: Real,
}

impl Row {
    /// Along `direction`, at points that are `arms` from the centres.
    #[inline(always)]
    pub fn linear(direction: Unit, arms: [Local; 2], yields: &Yield) -> Self {
        let moments = [arms[0].along(direction.right()), arms[1].along(direction.right())];
        Self::with_moments(direction, moments, yields)
    }

    /// `moments` are the arms' lengths to the right of `direction`.
    #[inline(always)]
    pub fn with_moments(direction: Unit, moments: [i64; 2], yields: &Yield) -> Self {
        let (a, b) = (yields.lever(0, moments[0]), yields.lever(1, moments[1]));
        Self { direction, levers: [a.0, b.0], gains: [a.1, b.1], mobility: yields.mobility(direction) }
    }

    /// On the difference of the spins. `shares` are the Q30 parts of the inverse inertia.
    pub fn angular(shares: [i64; 2], rim_bits: [u32; 2]) -> Self {
        let gain = |side: usize| Real(scale(shares[side], 2 + rim_bits[side] as i32 - LENGTH_BITS as i32));
        let levers = rim_bits.map(|bits| 1 << (2 * LENGTH_BITS - bits));
        Self { direction: Unit::default(), levers, gains: [gain(0), gain(1)], mobility: Real::ZERO }
    }

    /// The speed of this row that a unit of impulse on `other` causes by way of spin.
    #[inline(always)]
    pub fn coupling(&self, other: &Self) -> Real {
        Real::from_length(self.levers[0]) * other.gains[0]
            + Real::from_length(self.levers[1]) * other.gains[1]
    }

    /// The impulse that cancels a unit of a linear row's speed.
    #[inline(always)]
    pub fn mass(&self) -> Real {
        effective_mass(self.mobility + self.coupling(self))
    }
}

/// The impulse that cancels a unit of speed, in a row where a unit of impulse causes the speed `coupling`.
#[inline(always)]
pub(super) fn effective_mass(coupling: Real) -> Real {
    if coupling < MIN_COUPLING { Real::ZERO } else { coupling.inverse() }
}

/// The velocities of two bodies while their rows are solved: Q18.
pub(super) struct Ends {
    linear: [Local; 2],
    rims: [i64; 2],
    share: i64,
    locks: [Locks; 2],
}

impl Ends {
    #[inline(always)]
    pub fn load(speeds: &[Speed], slots: [u32; 2], yields: &Yield) -> Self {
        let (Speed(a), Speed(b)) = (speeds[slots[0] as usize], speeds[slots[1] as usize]);
        let linear = [Local::new(a[0].into(), a[1].into()), Local::new(b[0].into(), b[1].into())];
        Self { linear, rims: [a[2].into(), b[2].into()], share: yields.share, locks: yields.locks }
    }

    #[inline(always)]
    pub fn store(self, speeds: &mut [Speed], slots: [u32; 2]) {
        for side in 0..2 {
            let part = |speed: i64| narrow(bound(speed, SPEED_BOUND.into()));
            let linear = self.linear[side];
            speeds[slots[side] as usize] = Speed([part(linear.x), part(linear.y), part(self.rims[side]), 0]);
        }
    }

    #[inline(always)]
    pub fn speed(&self, row: &Row) -> Real {
        let linear = (self.linear[1] - self.linear[0]).along_wide(row.direction);
        Real(round_shift(linear, 16)) + self.turning(row)
    }

    /// The part of a row's speed that comes from spin: all of it, for an angular row.
    #[inline(always)]
    pub fn turning(&self, row: &Row) -> Real {
        let rim = |side: usize| bound(self.rims[side], SPEED_BOUND.into());
        Real(round_shift(rim(1) * row.levers[1] - rim(0) * row.levers[0], 4))
    }

    /// How fast the centres part.
    #[inline(always)]
    pub fn relative_velocity(&self) -> Local {
        self.linear[1] - self.linear[0]
    }

    #[inline(always)]
    pub fn apply(&mut self, row: &Row, impulse: Real) {
        self.spin(row, impulse);
        if row.direction != Unit::default() {
            self.push(row.direction.times(impulse.to_length()));
        }
    }

    #[inline(always)]
    pub fn spin(&mut self, row: &Row, impulse: Real) {
        self.rims[0] -= (impulse * row.gains[0]).to_length();
        self.rims[1] += (impulse * row.gains[1]).to_length();
    }

    /// Applies an impulse to the centres.
    #[inline(always)]
    pub fn push(&mut self, impulse: Local) {
        let own = impulse.times(self.share);
        self.linear = [self.linear[0] - own, self.linear[1] + impulse - own];
        if self.locks != [Locks::NONE; 2] {
            self.linear = [self.locks[0].free_part(self.linear[0]), self.locks[1].free_part(self.linear[1])];
        }
    }
}
