//! The active bodies during a step.

use alloc::vec::Vec;

use super::Tuning;
use crate::math::Fx;
use crate::math::local::{Local, UNIT};
use crate::math::round::narrow;
use crate::math::scaled::Scaled;
use crate::state::{Load, Profile, State, Velocity};

/// Between passes every part of a velocity is within 800 solver units a second: twice the speed cap.
pub(super) const SPEED_BOUND: i32 = 800 << 18;

/// A velocity as the lanes load it: x, y, rim and a spare.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Speed(pub [i32; 4]);

/// What a constraint needs to know of a body. Only dynamic bodies have inverse mass.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inertia {
    pub inverse_mass: Scaled,
    pub spin_gain: i32,
    pub rim_bits: u32,
    pub max_rim_speed: i32,
    /// Its position among the movers.
    pub mover: u32,
}

/// Slot 0 stands for every body that is not moving. The active bodies follow, in order of id.
#[derive(Clone, Default)]
pub(crate) struct Bodies {
    /// The slot of each mover.
    pub slots: Vec<u32>,
    pub inertias: Vec<Inertia>,
    pub speeds: Vec<Speed>,
    /// The velocities that the last substep moved by.
    pub(super) moves: Vec<Speed>,
    /// The sum of those over the substeps so far.
    pub travel: Vec<[i64; 3]>,
    /// The velocity that gravity and forces add in a substep.
    gains: Vec<Speed>,
    /// Slots with damping, and the Q30 part of their speed and spin that a substep leaves.
    damped: Vec<(u32, [i32; 2])>,
}

impl Bodies {
    pub(super) fn gather(&mut self, state: &State, tuning: &Tuning) {
        self.slots.clear();
        self.damped.clear();
        for list in [&mut self.speeds, &mut self.gains] {
            list.clear();
            list.push(Speed::default());
        }
        self.inertias.clear();
        self.inertias.push(Inertia::default());
        let mut loads = state.loads.iter().peekable();
        for (mover, (profile, motion)) in state.movers.iter().zip(&state.motions).enumerate() {
            if motion.island.is_some() || !motion.is_active(profile.is_dynamic()) {
                self.slots.push(0);
                continue;
            }
            let slot = self.speeds.len() as u32;
            self.slots.push(slot);
            self.speeds.push(Speed([motion.velocity.x, motion.velocity.y, motion.velocity.rim, 0]));
            self.inertias.push(Inertia {
                inverse_mass: profile.form.inverse_mass,
                spin_gain: narrow(profile.spin_gain()),
                rim_bits: profile.form.rim_bits,
                max_rim_speed: narrow(profile.max_rim_speed(tuning.max_speed)),
                mover: mover as u32,
            });
            if !profile.is_dynamic() {
                self.gains.push(Speed::default());
                continue;
            }
            let traits = &profile.traits;
            while loads.next_if(|load| load.body < traits.id).is_some() {}
            self.gains.push(gain(profile, loads.next_if(|load| load.body == traits.id), tuning));
            if traits.linear_damping != Fx::ZERO || traits.angular_damping != Fx::ZERO {
                let left = |damping: Fx| {
                    narrow((UNIT << 32) / ((1 << 32) + damping.to_bits() / tuning.substep_rate))
                };
                self.damped.push((slot, [left(traits.linear_damping), left(traits.angular_damping)]));
            }
        }
        self.moves.resize(self.speeds.len(), Speed::default());
        self.travel.clear();
        self.travel.resize(self.speeds.len(), [0; 3]);
    }

    /// False only if no two points can be closing at the hit speed.
    pub(super) fn could_hit(&self, tuning: &Tuning) -> bool {
        self.speeds
            .iter()
            .any(|Speed([x, y, rim, _])| x.abs() + y.abs() + rim.abs() >= tuning.hit_speed / 2 - 8)
    }

    pub(super) fn accelerate(&mut self) {
        for &(slot, [linear, angular]) in &self.damped {
            // Toward zero, or small speeds would never decay.
            let damp = |speed: i32, left: i32| (i64::from(speed) * i64::from(left) / UNIT) as i32;
            let Speed([x, y, rim, _]) = &mut self.speeds[slot as usize];
            (*x, *y, *rim) = (damp(*x, linear), damp(*y, linear), damp(*rim, angular));
        }
        for (speed, gain) in self.speeds.iter_mut().zip(&self.gains) {
            speed.0 =
                [0, 1, 2, 3].map(|part| (speed.0[part] + gain.0[part]).clamp(-SPEED_BOUND, SPEED_BOUND));
        }
    }

    /// Caps the velocities and moves by them for a substep.
    pub(super) fn advance(&mut self, tuning: &Tuning) {
        for ((speed, inertia), travel) in self.speeds.iter_mut().zip(&self.inertias).zip(&mut self.travel) {
            let Velocity { x, y, rim } = capped(*speed, inertia, tuning);
            *speed = Speed([x, y, rim, 0]);
            *travel = [travel[0] + i64::from(x), travel[1] + i64::from(y), travel[2] + i64::from(rim)];
        }
        self.moves.copy_from_slice(&self.speeds);
    }

    /// The velocity that a body ends the step with.
    #[inline]
    pub fn velocity(&self, slot: usize, tuning: &Tuning) -> Velocity {
        capped(self.speeds[slot], &self.inertias[slot], tuning)
    }
}

#[inline(always)]
fn capped(Speed([x, y, rim, _]): Speed, inertia: &Inertia, tuning: &Tuning) -> Velocity {
    Velocity::capped(
        Local::new(x.into(), y.into()),
        rim.into(),
        tuning.max_speed,
        inertia.max_rim_speed.into(),
    )
}

#[inline]
fn gain(profile: &Profile, load: Option<&Load>, tuning: &Tuning) -> Speed {
    let scale = profile.traits.gravity_scale;
    let (mut linear, mut rim) =
        (if scale == Fx::ONE { tuning.gravity } else { tuning.scaled_gravity(scale) }, 0);
    if let Some(load) = load {
        let impulse = |force: Fx| Scaled::from_fx(force) / Scaled::from(tuning.substep_rate);
        let pushed =
            profile.response([load.force.x, load.force.y].map(impulse), impulse(load.torque), tuning.units);
        (linear, rim) = (linear + pushed.0, pushed.1);
    }
    let Velocity { x, y, rim } = Velocity::capped(linear, rim, SPEED_BOUND.into(), SPEED_BOUND.into());
    Speed([x, y, rim, 0])
}
