//! Times in whole microseconds, the unit in which clocks and ticks are compared.

use core::time::Duration;

use crate::Fx;

pub(super) type Micros = i64;

pub(super) const SECOND: Micros = 1_000_000;

/// About 36,000 years. Sums of a few such times cannot overflow.
const LONGEST: Micros = 1 << 60;

pub(super) fn micros(duration: Duration) -> Micros {
    Micros::try_from(duration.as_micros()).map_or(LONGEST, |micros| micros.min(LONGEST))
}

/// Negative times become zero.
pub(super) fn duration(micros: Micros) -> Duration {
    Duration::from_micros(micros.max(0).unsigned_abs())
}

pub(super) fn seconds(micros: Micros) -> Fx {
    Fx::from_ratio(micros, SECOND)
}

pub(super) fn tick_time(tick: u64, tick_rate: u32) -> Micros {
    let rate = u64::from(tick_rate.max(1));
    micros(Duration::from_secs(tick / rate)) + (tick % rate * 1_000_000 / rate).cast_signed()
}
