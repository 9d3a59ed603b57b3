//! Turns frames of any length into steps of one length.

use core::time::Duration;

use crate::Fx;

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// Counts how many steps each displayed frame owes, so that a world runs at its tick rate on any display.
///
/// ```
/// use core::time::Duration;
/// use isostep::{Fx, net::FixedStep};
///
/// let mut timer = FixedStep::new(50);
/// assert_eq!(timer.advance(Duration::from_millis(50)), 2);
/// assert_eq!(timer.fraction(), Fx::HALF);
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    tick_rate: u32,
    max_steps: u32,
    /// Time not yet stepped, in billionths of a step, which is exact at every tick rate.
    remainder: u64,
}

impl FixedStep {
    /// A timer for `tick_rate` steps a second, which catches up by at most a quarter of a second at once.
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate, max_steps: tick_rate.div_ceil(4), remainder: 0 }
    }

    /// Sets the most steps that one frame may owe. Time beyond that is dropped, so that a slow frame does not
    /// make the next one slower still.
    #[must_use]
    pub fn max_steps(mut self, steps: u32) -> Self {
        self.max_steps = steps;
        self
    }

    /// Adds the time since the last call, and returns how many steps to take now.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let rate = u64::from(self.tick_rate);
        let owed = self.remainder + u64::from(elapsed.subsec_nanos()) * rate;
        self.remainder = owed % NANOS_PER_SECOND;
        let steps = elapsed.as_secs().saturating_mul(rate).saturating_add(owed / NANOS_PER_SECOND);
        u32::try_from(steps).map_or(self.max_steps, |steps| steps.min(self.max_steps))
    }

    /// How far the present is from the last step to the next, from 0 to just under 1. Draw bodies that far
    /// between their last two poses.
    pub fn fraction(&self) -> Fx {
        Fx::from_ratio(self.remainder.cast_signed(), NANOS_PER_SECOND.cast_signed())
    }
}
