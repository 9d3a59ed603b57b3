//! The constants of a step, from the world's settings.

use crate::collide::Sweep;
use crate::geometry::Units;
use crate::limits::MAX_SPEED;
use crate::math::local::Local;
use crate::math::real::Real;
use crate::math::round::{narrow, round_div, round_shift};
use crate::math::{Fx, Vec2};
use crate::state::Settings;

const CONTACT_DAMPING: i64 = 10;
/// The least stiffness of joints, where the substeps allow it. They are never softer than a contact with the ground.
const JOINT_HERTZ: i64 = 60;
const JOINT_DAMPING: i64 = 2;
/// How much stiffer the anchors of a jammed body's joints are. Limbs that have crossed push each other with hundreds
/// of times their weight. Joints cannot always be so stiff: long chains and welded beams would begin to shake.
const JAM_STIFFENING: i64 = 3;
/// The least bounce threshold, in last bits of a speed. Below it is the noise of resting contacts.
const MIN_BOUNCE_SPEED: i64 = 64;
/// Fraction bits of the length of a substep.
const SECONDS_BITS: u32 = 38;
/// 2^40 / (2 pi).
const TURNS_PER_RADIAN: i64 = 174_992_710_548;

/// The coefficients of a soft constraint: a damped spring, stepped implicitly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness {
    /// The bias rate: the speed asked for, per unit of error.
    pub rate: Real,
    /// The part of a rigid impulse that the spring gives.
    pub mass_scale: Real,
}

impl Softness {
    pub fn new(hertz: Real, damping: Real, substep_rate: i64) -> Self {
        let frequency = hertz * Real::TAU;
        let phase = Real(round_div(frequency.0, substep_rate));
        let drag = damping + damping + phase;
        Self { rate: frequency.over(drag), mass_scale: (phase * drag).over(Real::ONE + phase * drag) }
    }
}

/// A contact's softness in the lanes' Q30, where a gap is already divided by the substep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactSoftness {
    pub rate: i32,
    pub mass_scale: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    pub settings: Settings,
    pub units: Units,
    pub substeps: i64,
    /// Substeps per second.
    pub substep_rate: i64,
    /// The velocity gained in a substep.
    pub gravity: Local,
    pub max_speed: i64,
    /// 3 m/s: overlapping bodies part no faster.
    pub max_push: i32,
    /// 1 m/s: slower meetings raise no hit event.
    pub hit_speed: i32,
    /// Slower meetings do not bounce.
    pub bounce_speed: i32,
    /// 8 m/s: faster hits get extra iterations.
    pub hard_speed: i32,
    /// Between dynamic bodies, and twice as stiff against a static or kinematic one.
    pub contact: [ContactSoftness; 2],
    pub joint: Softness,
    /// The mass scale of the anchors of a joint on a body that is jammed: one that overlaps another by `jam_depth`.
    pub jammed_mass_scale: Real,
    pub jam_depth: i64,
    substep_seconds: i64,
    substep_turns: i64,
}

impl Tuning {
    pub fn new(settings: Settings) -> Self {
        let substep_rate = settings.substep_rate();
        let substeps = substep_rate / i64::from(settings.tick_rate);
        let spring = |hertz, damping| Softness::new(Real(hertz), Real::whole(damping), substep_rate);
        // A spring needs four substeps to a cycle, and contacts with the ground are twice as stiff as the setting.
        let stiffest = Real::whole(substep_rate).0 / 4;
        let hertz = settings.contact_hertz.to_bits().min(stiffest / 2);
        let contact = |hertz| {
            let Softness { rate, mass_scale } = spring(hertz, CONTACT_DAMPING);
            ContactSoftness { rate: narrow(rate.0 / substep_rate / 4), mass_scale: narrow(mass_scale.0 / 4) }
        };
        let units = settings.units;
        let threshold =
            settings.bounce_threshold.unwrap_or(units.per_meter()).min(units.meters(8 * MAX_SPEED));
        let joint = spring(Real::whole(JOINT_HERTZ).0.clamp(2 * hertz, stiffest), JOINT_DAMPING);
        let mut tuning = Self {
            settings,
            units,
            substeps,
            substep_rate,
            gravity: Local::ZERO,
            max_speed: settings.max_speed(),
            max_push: narrow(3 * units.meter()),
            hit_speed: narrow(units.meter()),
            bounce_speed: narrow(units.length(threshold).max(MIN_BOUNCE_SPEED)),
            hard_speed: narrow(8 * units.meter()),
            contact: [contact(hertz), contact(2 * hertz)],
            joint,
            jammed_mass_scale: Real::ONE - Real((Real::ONE - joint.mass_scale).0 / JAM_STIFFENING),
            jam_depth: units.meter() / 50,
            substep_seconds: round_div(1 << SECONDS_BITS, substep_rate),
            substep_turns: round_div(TURNS_PER_RADIAN, substep_rate),
        };
        tuning.gravity = tuning.scaled_gravity(Fx::ONE);
        tuning
    }

    /// The velocity that a body of this gravity scale gains in a substep.
    pub fn scaled_gravity(&self, scale: Fx) -> Local {
        let gain = |gravity: Fx| {
            self.units.length(Fx::from_bits(round_div(gravity.to_bits(), self.substep_rate)) * scale)
        };
        Local::new(gain(self.settings.gravity.x), gain(self.settings.gravity.y))
    }

    /// The move made by a body whose velocities over some substeps sum to `travel`.
    #[inline]
    pub fn sweep(&self, travel: [i64; 4], rim_bits: u32) -> Sweep {
        let distance = |speeds: i64| round_shift(speeds * self.substep_seconds, SECONDS_BITS);
        let turn = round_shift(travel[2] * self.substep_turns, rim_bits + 8);
        Sweep { shift: Local::new(distance(travel[0]), distance(travel[1])), turn }
    }

    /// As the shift of [`sweep`](Self::sweep), at the full resolution of a position.
    #[inline]
    pub fn displacement(&self, travel: [i64; 4]) -> Vec2 {
        let bits = SECONDS_BITS - self.units.spare_bits();
        let distance = |speeds: i64| Fx::from_bits(round_shift(speeds * self.substep_seconds, bits));
        Vec2::new(distance(travel[0]), distance(travel[1]))
    }
}
