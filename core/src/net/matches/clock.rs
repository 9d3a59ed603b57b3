//! The caller's time, and a guest's estimate of the host's.

use core::time::Duration;

use crate::Fx;
use crate::net::time::{Micros, SECOND, micros};

/// The latest time on the wire, in milliseconds: 35 years. Times a tick rate, it cannot overflow.
pub(super) const MAX_MILLIS: u64 = 1 << 40;
/// About a second of the host's packets.
const SAMPLES: usize = 32;
/// A clock that is wrong by more than this jumps. Otherwise it runs a little fast or slow.
const JUMP: Micros = SECOND / 4;

/// Time since the first update. It never goes back, even if the caller's does.
#[derive(Debug, Default)]
pub(super) struct Timer {
    /// The caller's time at the last update.
    pub last: Option<Micros>,
    pub now: Micros,
}

impl Timer {
    /// Returns the time that has passed, of which at most a day counts.
    pub fn advance(&mut self, now: Duration) -> Micros {
        let now = micros(now);
        let elapsed = (now - self.last.replace(now).unwrap_or(now)).clamp(0, 86_400 * SECOND);
        self.now += elapsed;
        elapsed
    }
}

pub(super) fn millis(time: Micros) -> u64 {
    time.max(0).cast_unsigned() / 1000
}

/// How many whole ticks fit in `time`, and the part of one that is left.
#[inline(never)]
pub(super) fn ticks_in(time: Micros, tick_rate: u32) -> (u64, Fx) {
    // Two microseconds more, so that a time that is rounded down still reaches its tick.
    let scaled = (time.max(0) + 2) * i64::from(tick_rate);
    ((scaled / SECOND).cast_unsigned(), Fx::from_ratio(scaled % SECOND, SECOND))
}

/// The last few values of something that varies.
#[derive(Debug, Default)]
struct Samples {
    values: [Micros; SAMPLES],
    count: usize,
}

impl Samples {
    /// Adds a value, and returns the one that at most a `part`th of those kept exceed.
    #[inline(never)]
    fn add(&mut self, value: Micros, part: usize) -> Micros {
        self.values.copy_within(..SAMPLES - 1, 1);
        self.values[0] = value;
        self.count = SAMPLES.min(self.count + 1);
        let kept = &self.values[..self.count];
        let is_high =
            |value: &Micros| kept.iter().filter(|other| *other > value).count() <= kept.len() / part;
        kept.iter().copied().filter(is_high).min().unwrap_or(value)
    }
}

/// The host echoes when a packet left by the guest's clock, and when it arrived by its own. The difference
/// says what the guest needs to know, however lopsided the route: the host's time when a packet sent now arrives.
#[derive(Debug, Default)]
pub(super) struct HostClock {
    offsets: Samples,
    round_trips: Samples,
    /// Seven packets of eight arrive by the guest's time plus this.
    offset: Option<Micros>,
    /// What is added to the guest's time now, on its way to the offset plus the lead.
    applied: Option<Micros>,
    /// The median.
    pub round_trip: Micros,
}

impl HostClock {
    pub fn measure(&mut self, offset: Micros, round_trip: Micros) {
        self.offset = Some(self.offsets.add(offset, 8));
        self.round_trip = self.round_trips.add(round_trip.max(0), 2);
    }

    /// The host's time to play at, which is `lead` after the arrival of a packet sent now.
    pub fn advance(&mut self, now: Micros, elapsed: Micros, lead: Micros) -> Option<Micros> {
        let goal = self.offset? + lead;
        let applied = self.applied.get_or_insert(goal);
        let error = goal - *applied;
        // 3% is not seen. A larger error is worth a tenth.
        let slew = if error.abs() < JUMP / 10 { elapsed / 32 } else { elapsed / 10 };
        *applied += if error.abs() > JUMP { error } else { error.min(slew).max(-slew) };
        Some(now + *applied)
    }
}
