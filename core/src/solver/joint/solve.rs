//! A joint's impulses in one pass: its spring, its motor, its limits, and last its lock, which matters most.

use super::constraint::{JointConstraint, MAX_IMPULSE};
use crate::def::Drives;
use crate::math::local::Local;
use crate::math::real::Real;
use crate::solver::Tuning;
use crate::solver::bodies::Speed;
use crate::solver::row::Ends;
use crate::solver::tuning::Softness;

impl JointConstraint {
    #[inline]
    pub(super) fn warm_start(&self, speeds: &mut [Speed]) {
        let mut ends = Ends::load(speeds, self.slots, &self.yields);
        if self.model.drives == Drives::Spin {
            ends.spin(&self.angular, Real(self.impulses.motor));
        }
        let free = self.impulses.on_free_coordinate(self.model.drives);
        if free != 0 {
            ends.apply(&self.free, Real(free));
        }
        self.lock.apply(&mut ends, self.impulses.lock.map(Real));
        ends.store(speeds, self.slots);
    }

    /// With `use_bias`, rigid rows correct errors of position too. Springs always act on theirs.
    #[inline]
    pub fn solve(&mut self, speeds: &mut [Speed], tuning: &Tuning, use_bias: bool) {
        let mut ends = Ends::load(speeds, self.slots, &self.yields);
        let is_friction = self.model.drives == Drives::Friction;
        let rigid = (use_bias && !is_friction).then_some(tuning.joint);
        if self.spring.is_some() || self.model.is_rigid || is_friction {
            let (speed, error) = (ends.speed(&self.free), self.coordinate - self.rest);
            let total = self.free_impulse(self.impulses.spring, speed, error, self.spring.or(rigid));
            ends.apply(
                &self.free,
                accumulate(&mut self.impulses.spring, total.within(self.max_spring_impulse)),
            );
        }
        let driven = match self.model.drives {
            Drives::Coordinate => Some((&self.free, self.free_mass)),
            Drives::Spin => Some((&self.angular, Real::ONE)),
            Drives::Nothing | Drives::Pull | Drives::Friction => None,
        };
        if let (Some(motor), Some((row, mass))) = (self.motor, driven) {
            let total = Real(self.impulses.motor) - mass * (ends.speed(row) - motor.speed);
            ends.apply(row, accumulate(&mut self.impulses.motor, total.within(motor.max_impulse)));
        }
        if let Some([low, high]) = self.limits {
            let gaps = [self.coordinate - low, high - self.coordinate];
            // Usually neither limit is pushing, and neither can be reached in two substeps at this speed.
            let is_near = gaps[0].min(gaps[1]).0 * tuning.substep_rate <= 2 * ends.speed(&self.free).0.abs();
            if is_near || self.impulses.limits != [0; 2] {
                for (side, gap) in gaps.into_iter().enumerate() {
                    self.solve_limit(side, gap, &mut ends, tuning, rigid);
                }
            }
        }
        if self.lock.holds() {
            let rigid = rigid.map(|rigid| Softness { mass_scale: self.lock_mass_scale, ..rigid });
            self.solve_lock(&mut ends, self.lock_spring.or(rigid));
        }
        ends.store(speeds, self.slots);
    }

    /// The free row's total impulse that cancels `speed`, or with a softness the one that springs against `error`.
    #[inline(always)]
    fn free_impulse(&self, so_far: i64, speed: Real, error: Real, softness: Option<Softness>) -> Real {
        match softness {
            Some(soft) => (Real(so_far) - self.free_mass * (speed + error * soft.rate)) * soft.mass_scale,
            None => Real(so_far) - self.free_mass * speed,
        }
    }

    /// Side 0 is the low limit. `gap` is negative past the limit.
    #[inline]
    fn solve_limit(
        &mut self,
        side: usize,
        gap: Real,
        ends: &mut Ends,
        tuning: &Tuning,
        rigid: Option<Softness>,
    ) {
        let signed = |value: Real| if side == 0 { value } else { -value };
        let (so_far, speed) = (self.impulses.limits[side], signed(ends.speed(&self.free)));
        let total = if gap > Real::ZERO {
            // Speculative: allow the speed that closes the gap in this substep, and no more.
            let speed = speed + Real(gap.0 * tuning.substep_rate);
            if so_far == 0 && speed >= Real::ZERO {
                return;
            }
            self.free_impulse(so_far, speed, gap, None)
        } else {
            self.free_impulse(so_far, speed, gap, rigid)
        };
        let impulse = accumulate(&mut self.impulses.limits[side], total.clamp(Real::ZERO, MAX_IMPULSE));
        ends.apply(&self.free, signed(impulse));
    }

    #[inline(always)]
    fn solve_lock(&mut self, ends: &mut Ends, softness: Option<Softness>) {
        // A motor joint's motor caps the impulse of its pull, and if above zero the speed. So is friction capped.
        let caps = self.motor.filter(|_| matches!(self.model.drives, Drives::Pull | Drives::Friction));
        let errors = self.lock.errors;
        let mut biases =
            softness.map_or([Real::ZERO; 2], |soft| [errors[0] * soft.rate, errors[1] * soft.rate]);
        if let Some(caps) = caps.filter(|caps| caps.speed > Real::ZERO) {
            biases = clamp_length(biases, caps.speed);
        }
        let more = self.lock.cancelling(ends, biases);
        let mut totals = [Real(self.impulses.lock[0]) + more[0], Real(self.impulses.lock[1]) + more[1]];
        if let Some(soft) = softness {
            totals = [totals[0] * soft.mass_scale, totals[1] * soft.mass_scale];
        }
        if let Some(caps) = caps {
            totals = clamp_length(totals, caps.max_impulse);
        }
        let largest = Real(totals[0].0.abs().max(totals[1].0.abs()));
        if largest > MAX_IMPULSE {
            // Both are scaled to fit. On a long lever their torques nearly cancel, and clamping one would undo that.
            totals = [scaled_to_fit(totals[0], largest), scaled_to_fit(totals[1], largest)];
        }
        let [first, second] = &mut self.impulses.lock;
        self.lock.apply(ends, [accumulate(first, totals[0]), accumulate(second, totals[1])]);
    }
}

#[cold]
fn scaled_to_fit(impulse: Real, largest: Real) -> Real {
    (impulse.over(largest) * MAX_IMPULSE).within(MAX_IMPULSE)
}

/// Sets an accumulated impulse to a new total, and returns the difference, which is still to be applied.
#[inline(always)]
fn accumulate(impulse: &mut i64, total: Real) -> Real {
    total - Real(core::mem::replace(impulse, total.0))
}

fn clamp_length(vector: [Real; 2], max: Real) -> [Real; 2] {
    let Some(direction) = Local::new(vector[0].0, vector[1].0).direction() else { return vector };
    // From Q30 to Q32.
    let direction = [Real(direction.x * 4), Real(direction.y * 4)];
    let too_long = vector[0] * direction[0] + vector[1] * direction[1] > max;
    if too_long { direction.map(|part| part * max) } else { vector }
}
