//! Time in a match: the caller's clock, how the host's clock maps to ticks, and a guest's estimate of the host's.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

use super::bytes::{Cursor, put_number};
use super::message::read_tick_rate;
use crate::Fx;
use crate::limits::MAX_TICK;
use crate::net::time::{Micros, SECOND, micros};

/// The latest time on the wire, in milliseconds: 35 years. Sums of such times cannot overflow.
pub(super) const MAX_MILLIS: u64 = 1 << 40;
/// Speeds are in thousandths.
pub(super) const NORMAL_SPEED: u32 = 1000;
pub(super) const MAX_SPEED: u32 = 16 * NORMAL_SPEED;
/// A tick in the units of [`Pace::phase`]: microseconds times thousandths of speed.
const WHOLE_TICK: i64 = SECOND * NORMAL_SPEED as i64;
/// Added to a time, so that one that was rounded down to a microsecond still reaches its tick.
const ROUNDING: Micros = 2;

/// How many values of a measure are kept.
const SAMPLES: usize = 32;
/// A guest's clock that is wrong by more than this jumps. Otherwise it runs a little fast or slow.
const JUMP: Micros = SECOND / 4;
/// The worst wait for ticks within this time is one sample, so the samples cover six seconds.
const WAIT_PERIOD: Micros = SECOND / 5;
/// A guest that does not predict stays this much further behind than recent packets needed: a frame.
const PLAYBACK_MARGIN: Micros = SECOND / 60;

/// Time since the first update. It never goes back, even if the caller's does.
#[derive(Debug, Default)]
pub(super) struct Timer {
    /// The caller's time at the last update.
    pub last: Option<Micros>,
    pub now: Micros,
}

impl Timer {
    /// The time since the last call, of which at most a day counts. The caller adds it to `now`.
    pub fn elapsed(&mut self, now: Duration) -> Micros {
        let now = micros(now);
        (now - self.last.replace(now).unwrap_or(now)).clamp(0, 86_400 * SECOND)
    }
}

pub(super) fn millis(time: Micros) -> u64 {
    time.max(0).cast_unsigned() / 1000
}

/// Limits a rate, and allows a burst. It counts what has been spent, in millionths, so that a new one is full.
#[derive(Debug, Default)]
pub(super) struct TokenBucket<const PER_SECOND: i64, const BURST: i64>(i64);

impl<const PER_SECOND: i64, const BURST: i64> TokenBucket<PER_SECOND, BURST> {
    pub fn refill(&mut self, elapsed: Micros) {
        self.0 = (self.0 - elapsed * PER_SECOND).max(0);
    }

    pub fn is_empty(&self) -> bool {
        self.0 >= BURST * SECOND
    }

    /// Any amount may be spent while something is left, so that a large one does not wait for ever.
    pub fn spend(&mut self, amount: usize) -> bool {
        let is_allowed = !self.is_empty();
        self.0 += i64::from(is_allowed) * amount as i64 * SECOND;
        is_allowed
    }
}

/// Whether the match's ticks advance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Flow {
    #[default]
    Running,
    Paused,
    /// For a slow player.
    Waiting,
}

/// Maps the host's time to ticks. The host sends a new one when it pauses, changes speed or drops time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// At this time of the host, the match is `phase` past `tick`.
    pub time: Micros,
    pub tick: u64,
    phase: i64,
    pub tick_rate: u32,
    pub speed: u32,
    pub flow: Flow,
}

impl Default for Pace {
    fn default() -> Self {
        Self::new(0, 1)
    }
}

impl Pace {
    pub fn new(tick: u64, tick_rate: u32) -> Self {
        Self { time: 0, tick, phase: 0, tick_rate, speed: NORMAL_SPEED, flow: Flow::Running }
    }

    /// The last tick that is due at a time.
    pub fn tick_at(&self, time: Micros) -> u64 {
        self.position(time + ROUNDING).0
    }

    /// How far that time is toward the next tick.
    pub fn fraction_at(&self, time: Micros) -> Fx {
        if self.flow == Flow::Running {
            Fx::from_ratio(self.position(time + ROUNDING).1, WHOLE_TICK)
        } else {
            Fx::ONE
        }
    }

    /// How long after `time` the next tick is due, while the match runs.
    pub fn until_next_tick(&self, time: Micros) -> Micros {
        (WHOLE_TICK - self.position(time + ROUNDING).1) / self.per_microsecond() + ROUNDING
    }

    /// How many whole ticks a span of time holds, while the match runs.
    pub fn ticks_in(&self, span: Micros) -> u64 {
        (i128::from(span.max(0) + ROUNDING) * i128::from(self.per_microsecond()) / i128::from(WHOLE_TICK))
            as u64
    }

    /// How long so many ticks take, while the match runs.
    pub fn span_of(&self, ticks: u64) -> Micros {
        ticks.min(u32::MAX.into()).cast_signed() * WHOLE_TICK / self.per_microsecond()
    }

    /// Runs on from where it is at `time`, at this speed.
    pub fn run(&mut self, time: Micros, speed: u32) {
        (self.tick, self.phase) = self.position(time);
        (self.time, self.speed, self.flow) = (time, speed, Flow::Running);
    }

    /// Stands at a tick. Bodies are drawn at that tick, so the next is due as soon as the match runs again.
    pub fn stop(&mut self, tick: u64, flow: Flow) {
        (self.tick, self.phase, self.flow) = (tick, WHOLE_TICK - 1, flow);
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        for number in [self.time.cast_unsigned(), self.tick, self.phase.cast_unsigned()] {
            put_number(out, number);
        }
        for number in [self.tick_rate, self.speed, self.flow as u32] {
            put_number(out, number.into());
        }
    }

    pub fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        Some(Self {
            time: cursor.number(1000 * MAX_MILLIS)?.cast_signed(),
            tick: cursor.number(MAX_TICK)?,
            phase: cursor.number(WHOLE_TICK.cast_unsigned() - 1)?.cast_signed(),
            tick_rate: read_tick_rate(cursor)?,
            speed: cursor.number(MAX_SPEED.into()).filter(|&speed| speed > 0)? as u32,
            flow: [Flow::Running, Flow::Paused, Flow::Waiting][cursor.count(2)?],
        })
    }

    fn per_microsecond(&self) -> i64 {
        i64::from(self.tick_rate * self.speed)
    }

    fn position(&self, time: Micros) -> (u64, i64) {
        let span = if self.flow == Flow::Running { time - self.time } else { 0 };
        let phase = i128::from(self.phase) + i128::from(span) * i128::from(self.per_microsecond());
        let whole = i128::from(WHOLE_TICK);
        (self.tick.saturating_add_signed(phase.div_euclid(whole) as i64), phase.rem_euclid(whole) as i64)
    }
}

/// The last few values of something that varies.
#[derive(Debug, Default)]
struct Samples(VecDeque<Micros>);

impl Samples {
    fn add(&mut self, value: Micros) {
        self.0.truncate(SAMPLES - 1);
        self.0.push_front(value);
    }

    /// The least value that at most a `part`th of them exceed.
    fn high(&self, part: usize) -> Option<Micros> {
        let is_high =
            |value: &Micros| self.0.iter().filter(|other| *other > value).count() <= self.0.len() / part;
        self.0.iter().copied().filter(is_high).min()
    }
}

/// What a guest adds to its own time to get the host's.
///
/// The host echoes when a packet left by the guest's clock, and when it arrived by its own. The difference says what
/// the guest needs to know, however lopsided the route: the host's time when a packet that is sent now arrives.
#[derive(Debug, Default)]
pub(super) struct HostClock {
    arrival_offsets: Samples,
    round_trips: Samples,
    /// Seven packets of eight arrive by the guest's time plus this.
    pub arrival_offset: Micros,
    /// The median.
    pub round_trip: Micros,
    /// How far the guest's time was ahead of `complete_until` just before more ticks came.
    waits: Samples,
    next_wait_period: Micros,
    /// The host's time up to which all its ticks have arrived.
    complete_until: Option<Micros>,
    /// The ticks up to the guest's time plus this have nearly always arrived.
    pub playback_offset: Micros,
    /// The offset that the guest plays at.
    pub applied: Slewed,
    /// The one at which it plays the frames of a view.
    pub applied_to_frames: Slewed,
}

impl HostClock {
    pub fn measure_echo(&mut self, arrival_offset: Micros, round_trip: Micros) {
        self.arrival_offsets.add(arrival_offset);
        self.round_trips.add(round_trip.max(0));
        self.arrival_offset = self.arrival_offsets.high(8).unwrap_or(0);
        self.round_trip = self.round_trips.high(2).unwrap_or(0);
        if self.complete_until.is_none() {
            self.playback_offset = self.arrival_offset - self.round_trip - SECOND / 16;
        }
    }

    /// Notes that all ticks up to the host's time `sent` are here. They were not at the guest's time `last_update`.
    pub fn measure_delivery(&mut self, sent: Micros, last_update: Micros) {
        let Some(before) = self.complete_until.replace(sent) else { return };
        let wait = last_update - before;
        match self.waits.0.front_mut() {
            Some(worst) if last_update < self.next_wait_period => *worst = wait.max(*worst),
            _ => {
                self.waits.add(wait);
                self.next_wait_period = last_update + WAIT_PERIOD;
            }
        }
        // A wait longer than it takes to fetch a lost chunk again is an outage, which no delay should cover.
        let longest = self.waits.high(1).unwrap_or(wait) + self.round_trip + SECOND / 8;
        self.playback_offset = -self.waits.high(16).unwrap_or(wait).min(longest) - PLAYBACK_MARGIN;
    }
}

/// An offset on its way to the one that is wanted.
#[derive(Debug, Default)]
pub(super) struct Slewed(Option<Micros>);

impl Slewed {
    /// Moves it toward `goal`, and returns it.
    pub fn advance(&mut self, elapsed: Micros, goal: Micros) -> Micros {
        let applied = self.0.get_or_insert(goal);
        let error = goal - *applied;
        // Players do not notice a change of speed of 3%. A larger error is worth 10%.
        let slew = if error.abs() < JUMP / 10 { elapsed / 32 } else { elapsed / 10 };
        *applied += if error.abs() > JUMP { error } else { error.clamp(-slew, slew) };
        *applied
    }
}
