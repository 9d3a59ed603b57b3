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
        let rigid = use_bias.then_some(tuning.joint);
        if self.spring.is_some() || self.model.is_rigid {
            let (speed, error) = (ends.speed(&self.free), self.coordinate - self.rest);
            let total = self.free_impulse(self.impulses.spring, speed, error, self.spring.or(rigid));
            ends.apply(
                &self.free,
                accumulate(&mut self.impulses.spring, total.within(self.max_spring_impulse)),
            );
        }
        if let Some(motor) = self.motor {
            let (row, mass) = match self.model.drives {
                Drives::Coordinate => (&self.free, self.free_mass),
                Drives::Spin => (&self.angular, Real::ONE),
                Drives::Nothing | Drives::Pull => {
                    self.solve_capped_pull(&mut ends, motor.speed, motor.max_impulse);
                    return ends.store(speeds, self.slots);
                }
            };
            let total = Real(self.impulses.motor) - mass * (ends.speed(row) - motor.speed);
            ends.apply(row, accumulate(&mut self.impulses.motor, total.within(motor.max_impulse)));
        }
        if let Some([low, high]) = self.limits {
            let gaps = [self.coordinate - low, high - self.coordinate];
            // Usually neither limit is pushing, and neither can be reached in two substeps at this speed.
            let is_near = gaps[0].min(gaps[1]).0 * tuning.substep_rate <= 2 * ends.speed(&self.free).0.abs();
            if is_near || self.impulses.limits != [0; 2] {
                self.solve_limit(0, gaps[0], &mut ends, tuning, rigid);
                self.solve_limit(1, gaps[1], &mut ends, tuning, rigid);
            }
        }
        if self.lock.holds() {
            let softness = self.lock_spring.or(rigid);
            let totals = self.lock_impulses(&ends, self.lock_biases(softness), softness);
            self.apply_lock(&mut ends, totals);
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
    #[inline(always)]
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

    /// A motor joint's pull toward its target. A `max_speed` of 0 is no cap.
    fn solve_capped_pull(&mut self, ends: &mut Ends, max_speed: Real, max_impulse: Real) {
        let mut biases = self.lock_biases(self.lock_spring);
        if max_speed > Real::ZERO {
            biases = clamp_length(biases, max_speed);
        }
        let totals = self.lock_impulses(ends, biases, self.lock_spring);
        self.apply_lock(ends, clamp_length(totals, max_impulse));
    }

    /// The speeds at which the lock's errors are to be corrected.
    #[inline(always)]
    fn lock_biases(&self, softness: Option<Softness>) -> [Real; 2] {
        softness.map_or([Real::ZERO; 2], |soft| self.lock.errors.map(|error| error * soft.rate))
    }

    /// As [`free_impulse`](Self::free_impulse), for the lock's rows.
    #[inline(always)]
    fn lock_impulses(&self, ends: &Ends, biases: [Real; 2], softness: Option<Softness>) -> [Real; 2] {
        let more = self.lock.cancelling(ends, biases);
        let totals = [Real(self.impulses.lock[0]) + more[0], Real(self.impulses.lock[1]) + more[1]];
        softness.map_or(totals, |soft| [totals[0] * soft.mass_scale, totals[1] * soft.mass_scale])
    }

    #[inline(always)]
    fn apply_lock(&mut self, ends: &mut Ends, mut totals: [Real; 2]) {
        // Both are scaled to fit. On a long lever their torques nearly cancel, and clamping one would undo that.
        let largest = Real(totals[0].0.abs().max(totals[1].0.abs()));
        if largest > MAX_IMPULSE {
            totals = totals.map(|part| (part.over(largest) * MAX_IMPULSE).within(MAX_IMPULSE));
        }
        let [first, second] = &mut self.impulses.lock;
        self.lock.apply(ends, [accumulate(first, totals[0]), accumulate(second, totals[1])]);
    }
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
