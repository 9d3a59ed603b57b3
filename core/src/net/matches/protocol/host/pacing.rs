//! When ticks are due: pausing, the speed, and waiting for slow players.

use super::HostCore;
use crate::error::check_range;
use crate::net::Role;
use crate::net::matches::protocol::clock::{Flow, MAX_SPEED, NORMAL_SPEED};
use crate::net::matches::protocol::seat::Seat;
use crate::net::matches::protocol::{TIMEOUT, message};
use crate::net::time::{Micros, SECOND, micros};
use crate::{Error, Fx};

impl HostCore {
    pub fn pause(&mut self) {
        if !core::mem::replace(&mut self.is_paused, true) {
            self.stop(self.tick, Flow::Paused);
        }
    }

    pub fn resume(&mut self) {
        self.is_paused = false;
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn speed(&self) -> Fx {
        Fx::from_ratio(self.speed.into(), NORMAL_SPEED.into())
    }

    pub fn set_speed(&mut self, speed: Fx) -> Result<(), Error> {
        check_range(
            "the speed",
            speed,
            Fx::from_ratio(1, 16),
            Fx::from_ratio(MAX_SPEED.into(), NORMAL_SPEED.into()),
        )?;
        self.speed = (speed * NORMAL_SPEED.cast_signed()).round_to_int() as u32;
        Ok(())
    }

    /// The players that hold the match up.
    pub fn waiting_for(&self) -> impl Iterator<Item = &str> {
        let is_waiting = self.pace.flow == Flow::Waiting;
        self.seats.iter().filter(move |seat| is_waiting && self.is_behind(seat)).map(|seat| &seat.name[..])
    }

    pub fn fraction(&self) -> Fx {
        self.pace.fraction_at(self.timer.now)
    }

    fn announce_pace(&mut self) {
        let mut message = [message::PACE].to_vec();
        self.pace.write(&mut message);
        self.broadcast(&message);
    }

    pub(super) fn stop(&mut self, tick: u64, flow: Flow) {
        self.pace.stop(tick, flow);
        self.announce_pace();
    }

    /// Drops the time of a long stall, applies `resume` and `set_speed`, and waits for slow players.
    pub(super) fn update_pace(&mut self, elapsed: Micros) {
        let (now, flow) = (self.timer.now, self.pace.flow);
        if flow == Flow::Running && elapsed > TIMEOUT {
            self.pace.time += elapsed - TIMEOUT;
            self.announce_pace();
        }
        let may_run = match flow {
            Flow::Running => self.pace.speed != self.speed,
            Flow::Paused => !self.is_paused,
            Flow::Waiting => !self.seats.iter().any(|seat| self.is_behind(seat)),
        };
        if may_run {
            self.pace.run(now, self.speed);
            self.announce_pace();
        }
        let limit = self.seats.iter().filter_map(|seat| self.tick_limit(seat, 1)).min();
        if let Some(limit) = limit.map(|limit| limit.max(self.tick))
            && self.pace.flow == Flow::Running
            && self.pace.tick_at(now) > limit
        {
            self.stop(limit, Flow::Waiting);
        }
    }

    /// The last tick that leaves a player within a `part`th of `max_lag`, beyond what their link explains.
    fn tick_limit(&self, seat: &Seat, part: i64) -> Option<u64> {
        let progress = seat.progress.filter(|_| seat.role == Role::Player)?;
        let link = micros(seat.stats.round_trip).min(SECOND) + SECOND / 4;
        Some(progress + self.pace.ticks_in(self.options.max_lag? / part + link).max(1))
    }

    /// A waiting match runs again only when the lag has halved, so that it does not stop on every tick.
    fn is_behind(&self, seat: &Seat) -> bool {
        self.tick_limit(seat, 2).is_some_and(|limit| limit <= self.tick)
    }
}
