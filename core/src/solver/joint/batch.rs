//! Hinges and welds side by side, and the test of whether one fits the lanes' 32 bits.
//!
//! As for contacts, an impulse is the change of relative velocity that it causes: in the two centres, or in radians
//! a second. Speeds and impulses are Q13.18. Zeroed lanes do nothing.

mod angular;

use super::poses::ANGLE_BITS;
use super::setup::Setup;
use crate::geometry::GAIN_BITS;
use crate::math::Fx;
use crate::math::local::{LENGTH_BITS, Local, UNIT, UNIT_BITS};
use crate::math::real::Real;
use crate::math::round::{bound, narrow, round_shift};
use crate::solver::Tuning;
use crate::solver::batch::impulse_limit;
use crate::solver::bodies::SPEED_BOUND;
use crate::solver::tuning::Softness;
use crate::state::{JointImpulses, MAX_JOINT_IMPULSE};

/// Fraction bits of a lever, which is an arm over its body's rim.
pub(super) const LEVER_BITS: u32 = 27;
/// Fraction bits of a bias rate.
pub(super) const RATE_BITS: u32 = 16;
/// Fraction bits of a row's speed for a unit of rim speed, where the row is angular.
pub(super) const CURVATURE_BITS: u32 = 22;
/// A limit counts as at most 64 radians away. Bodies turn at most 36 against each other in a step.
pub(super) const MAX_LIMIT_GAP: i32 = 64 << ANGLE_BITS;

// What the lanes take. The kernel's proof rests on the upper bounds, and the lower ones keep rounding harmless.

/// Rims from 1/128 to 64 units.
const RIM_BITS: core::ops::RangeInclusive<u32> = LENGTH_BITS - 7..=LENGTH_BITS + 6;
const MAX_LEVER: i64 = 15;
const MAX_GAIN: i64 = 126 << GAIN_BITS;
/// The most that one body's spin adds to the anchor's speed, for a unit of impulse.
const MAX_COUPLING: i64 = 254 << GAIN_BITS;
const MAX_OFFSET: i64 = 4096 << LENGTH_BITS;
pub(super) const MAX_RATE: Real = Real::whole(512);

/// A [`Softness`] in the lanes' formats.
#[derive(Clone, Copy)]
pub(super) struct LaneSoftness {
    pub rate: i32,
    /// Q30.
    pub mass_scale: i32,
}

impl LaneSoftness {
    /// Corrects no error of position.
    pub const RELAXED: Self = Self { rate: 0, mass_scale: UNIT as i32 };

    /// The rate is at most [`MAX_RATE`].
    pub fn new(Softness { rate, mass_scale }: Softness) -> Self {
        Self {
            rate: narrow(rate.0 >> (32 - RATE_BITS)),
            mass_scale: narrow(mass_scale.0 >> (32 - UNIT_BITS)),
        }
    }
}

/// One of a joint's bodies. Arrays of two are for the x and the y row.
#[derive(Clone, Copy)]
pub(super) struct End<const N: usize> {
    /// From the centre of mass, in the body's frame, as a lever.
    pub anchor: [[i32; N]; 2],
    /// The length of the rim.
    pub rim: [i32; N],
    /// Its spin gain, times its part of the inverse mass: Q24.
    pub spin_gain: [i32; N],
    /// The most rim speed that a row sees, so that the row's speed stays in range.
    pub max_rim_speed: [i32; N],
    /// Each row's speed for a unit of rim speed, and the Q24 rim speed that a unit of its impulse causes. Those of
    /// body A are negated. They are measured in each substep.
    pub levers: [[i32; N]; 2],
    pub gains: [[i32; N]; 2],
}

/// A spring, a motor or a limit. It does nothing if its `max_impulse` is zero.
#[derive(Clone, Copy)]
pub(super) struct AngularRow<const N: usize> {
    /// As the step began: the angle from a spring's rest, or the angle left before a limit. For a motor, its speed.
    pub target: [i32; N],
    pub impulse: [i32; N],
    pub max_impulse: [i32; N],
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct JointBatch<const N: usize> {
    pub slots: [[u32; N]; 2],
    pub ends: [End<N>; 2],
    /// Body A's part of the inverse mass: Q30.
    pub share: [i32; N],
    /// B's centre less A's, as the step began.
    pub offset: [[i32; N]; 2],
    pub impulse: [[i32; N]; 2],
    pub max_impulse: [i32; N],
    /// The sums over the substeps so far of those two impulses, and of the angular ones. After the last substep they
    /// are turned into their [surplus](crate::solver::surplus).
    pub totals: [[i32; N]; 3],
    /// Of the anchors' rows, when they correct errors: Q30.
    pub mass_scale: [i32; N],
    /// Anchor B less anchor A, and the xx, xy and yy of the Q30 effective mass. They are measured in each substep.
    pub separation: [[i32; N]; 2],
    pub mass: [[i32; N]; 3],

    /// The angular rows' speed for a unit of each rim speed, and their Q24 gains. Those of body A are negated.
    pub curvatures: [[i32; N]; 2],
    pub angular_gains: [[i32; N]; 2],
    /// The radians that B has turned against A in this step.
    pub turned: [i32; N],
    pub limits: [AngularRow<N>; 2],
    pub motor: AngularRow<N>,
    pub spring: AngularRow<N>,
    /// The spring's rate and mass scale when relaxing, and when solving. They differ for a rigid weld.
    pub spring_softness: [[[i32; N]; 2]; 2],
    /// Whether any lane has such rows. Skipping them changes nothing in the others.
    pub has_limits: bool,
    pub has_motor: bool,
    pub has_spring: bool,
}

impl<const N: usize> AngularRow<N> {
    const ZERO: Self = Self { target: [0; N], impulse: [0; N], max_impulse: [0; N] };

    #[inline(always)]
    fn fill(&mut self, lane: usize, target: i32, impulse: i64, max_impulse: i32) {
        (self.target[lane], self.max_impulse[lane]) = (target, max_impulse);
        self.impulse[lane] = to_lane(impulse);
    }
}

/// From Q32 to Q18.
#[inline(always)]
fn to_lane(value: i64) -> i32 {
    narrow(Real(value).to_length())
}

#[inline(always)]
fn lane_angle(angle: Fx) -> i32 {
    narrow(bound(round_shift(angle.to_bits(), 32 - ANGLE_BITS), MAX_LIMIT_GAP.into()))
}

/// Whether a stored impulse is within half of `limit`, which leaves it room to grow during the step.
#[inline(always)]
fn has_room(impulse: i64, limit: i32) -> bool {
    impulse.abs() <= i64::from(limit) << (31 - LENGTH_BITS)
}

/// What a lane's anchors begin a step with.
#[derive(Clone, Copy)]
pub(super) struct Start {
    /// B's centre less A's.
    pub offset: Local,
    /// As the state holds them.
    pub impulses: [i64; 2],
    pub mass_scale: Real,
}

impl Start {
    #[inline(always)]
    pub fn fits(&self, max_impulse: i32) -> bool {
        let [x, y] = self.impulses;
        self.offset.span() <= MAX_OFFSET && has_room(x.abs().max(y.abs()), max_impulse)
    }
}

impl<const N: usize> JointBatch<N> {
    pub const ZERO: Self = {
        let (one, two) = ([0; N], [[0; N]; 2]);
        Self {
            slots: [[0; N]; 2],
            ends: [End { anchor: two, rim: one, spin_gain: one, max_rim_speed: one, levers: two, gains: two };
                2],
            share: one,
            offset: two,
            impulse: two,
            max_impulse: one,
            totals: [one; 3],
            mass_scale: one,
            separation: two,
            mass: [one; 3],
            curvatures: two,
            angular_gains: two,
            turned: one,
            limits: [AngularRow::ZERO; 2],
            motor: AngularRow::ZERO,
            spring: AngularRow::ZERO,
            spring_softness: [two; 2],
            has_limits: false,
            has_motor: false,
            has_spring: false,
        }
    };

    /// Puts a hinge or a weld in a lane that has no angular rows. If it does not fit, returns false and leaves the
    /// lane as it was.
    #[inline(always)]
    pub fn fill(&mut self, lane: usize, setup: &Setup, tuning: &Tuning) -> bool {
        let share = setup.rigids[0].inverse_mass.share(setup.rigids[1].inverse_mass);
        let (mut rim_bits, mut spin_gains, mut levers, mut largest_gain) =
            ([LENGTH_BITS; 2], [0; 2], [0; 2], 0);
        for side in (0..2).filter(|&side| setup.slots[side] != 0) {
            let (rigid, anchor) = (setup.rigids[side], setup.anchors[side]);
            // No less than the anchor's distance, and at most 12% more.
            let reach = anchor.span() + anchor.x.abs().min(anchor.y.abs()) / 2 + 1;
            if rigid.is_general()
                || !RIM_BITS.contains(&rigid.rim_bits)
                || reach > MAX_LEVER << rigid.rim_bits
            {
                return false;
            }
            rim_bits[side] = rigid.rim_bits;
            levers[side] = reach << (LEVER_BITS - rigid.rim_bits);
            spin_gains[side] = (rigid.spin_gain * if side == 0 { share } else { UNIT - share }) >> UNIT_BITS;
            let gain = (spin_gains[side] * levers[side]) >> LEVER_BITS;
            if gain > MAX_GAIN || (gain * levers[side]) >> LEVER_BITS > MAX_COUPLING {
                return false;
            }
            largest_gain = largest_gain.max(gain);
        }
        let max_impulse = (2 * impulse_limit(largest_gain >> GAIN_BITS)).min(to_lane(MAX_JOINT_IMPULSE));
        let (offset, impulses) = (setup.offset, setup.joint_state.impulses.lock);
        let start = Start { offset, impulses, mass_scale: setup.lock_mass_scale(tuning) };
        if !start.fits(max_impulse) || !self.fill_angular(lane, setup, rim_bits, tuning) {
            return false;
        }

        for (side, end) in self.ends.iter_mut().enumerate() {
            let (anchor, bits) = (setup.anchors[side], rim_bits[side]);
            self.slots[side][lane] = setup.slots[side];
            end.anchor[0][lane] = narrow(anchor.x << (LEVER_BITS - bits));
            end.anchor[1][lane] = narrow(anchor.y << (LEVER_BITS - bits));
            (end.rim[lane], end.spin_gain[lane]) = (1 << bits, narrow(spin_gains[side]));
            // The last of these is 1,024 radians a second.
            end.max_rim_speed[lane] =
                impulse_limit(levers[side] >> LEVER_BITS).min(SPEED_BOUND).min(1024 << bits.min(LENGTH_BITS));
        }
        (self.share[lane], self.max_impulse[lane]) = (narrow(share), max_impulse);
        self.start(lane, start);
        true
    }

    #[inline(always)]
    pub fn start(&mut self, lane: usize, Start { offset, impulses: [x, y], mass_scale }: Start) {
        self.mass_scale[lane] = narrow(mass_scale.0 >> (32 - UNIT_BITS));
        (self.offset[0][lane], self.offset[1][lane]) = (narrow(offset.x), narrow(offset.y));
        (self.impulse[0][lane], self.impulse[1][lane]) = (to_lane(x), to_lane(y));
    }

    #[inline(always)]
    pub fn has_angular_rows(&self) -> bool {
        self.has_limits | self.has_motor | self.has_spring
    }

    /// As the state holds them.
    #[inline(always)]
    pub fn impulses(&self, lane: usize) -> JointImpulses {
        let stored = |impulse: &[i32; N]| Real::from_length(impulse[lane].into()).0;
        let lock = [stored(&self.impulse[0]), stored(&self.impulse[1])];
        let [x, y] = [self.totals[0][lane].into(), self.totals[1][lane].into()];
        if !self.has_angular_rows() {
            return JointImpulses { lock, surplus: [x, y, 0], ..JointImpulses::default() };
        }
        JointImpulses {
            lock,
            spring: stored(&self.spring.impulse),
            motor: stored(&self.motor.impulse),
            limits: [stored(&self.limits[0].impulse), stored(&self.limits[1].impulse)],
            surplus: [x, y, self.totals[2][lane].into()],
        }
    }
}
