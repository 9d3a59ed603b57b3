//! The guest's inputs: which tick each is for, and when it is sent.

use super::GuestCore;
use crate::net::bytes::{put_delta, put_number};
use crate::net::matches::protocol::TIMEOUT;
use crate::net::matches::protocol::clock::Flow;
use crate::net::matches::protocol::message::{self, Input, LAG_PARTS};
use crate::net::matches::protocol::seat::TimedInput;
use crate::net::time::Micros;
use crate::net::views::{Moment, SUBTICKS};

/// How early inputs are meant to arrive: a frame for the wait until the next update, and one for a lost packet.
const MARGIN: Micros = 33_000;

impl GuestCore {
    /// In lockstep it is the one that the guest has chosen, of which the option is the least.
    pub fn input_delay(&self) -> u8 {
        let chosen = if self.options.lockstep { u8::try_from(self.delay).unwrap_or(u8::MAX) } else { 0 };
        chosen.max(self.options.input_delay)
    }

    pub fn set_input_delay(&mut self, ticks: u8) {
        self.options.input_delay = ticks;
    }

    /// Returns what to add to the guest's time to get the host's time to play at, and sets the input delay.
    pub(super) fn advance_clock(&mut self, elapsed: Micros) -> Micros {
        let (pace, clock) = (self.pace(), &mut self.session.clock);
        let (arrival, delay) = (clock.arrival_offset + MARGIN, u64::from(self.options.input_delay));
        // Input delay takes the place of prediction, until there is none left.
        let mut goal = clock.playback_offset;
        if self.prediction.is_player() && !self.options.lockstep {
            goal = goal.max(arrival - pace.span_of(delay));
        }
        let offset = clock.applied.advance(elapsed, goal);
        let needed = pace.ticks_in((arrival - offset).min(TIMEOUT));
        // The delay falls only by two ticks or more, so that it does not flicker between two values.
        self.delay =
            if self.options.lockstep { self.delay.clamp(needed, needed + 1).max(delay) } else { delay };
        offset
    }

    /// Buffers this frame's input, and sends one for each tick that the clock has advanced, the last for `tick`.
    pub(super) fn give_inputs(&mut self, clock_tick: u64, tick: u64) {
        let is_first = self.session.input_number == 0;
        if is_first {
            self.inputs.clear();
        } else if self.pace().flow == Flow::Paused {
            return;
        }
        let seen = self.session.playback.as_ref().map(|playback| playback.drawn);
        self.inputs.push(clock_tick, &self.input.value, (self.input.clone(), seen));
        let ticks = clock_tick.abs_diff(self.session.clock_tick).max(is_first.into());
        for earlier in (0..ticks.min(self.inputs.len() as u64)).rev() {
            if let Some((input, seen)) = self.inputs.take() {
                self.give_input(input, seen, tick.saturating_sub(earlier));
            }
        }
    }

    fn give_input(&mut self, input: Input, seen: Option<Moment>, tick: u64) {
        let (session, prediction) = (&mut self.session, &mut self.prediction);
        // What has been simulated must keep its input.
        let tick = tick.max(prediction.head() + 1).max(session.input_tick);
        // An unchanged input is sent twice a second, in case the host has cleared or replaced it meanwhile.
        let is_recent = tick - session.input_tick < u64::from(prediction.tick_rate / 2);
        // The rules of a tick run on the world of the tick before.
        let behind = seen.map(|seen| (tick - 1).saturating_mul(SUBTICKS).saturating_sub(seen));
        let lag = message::MAX_LAG.min(behind.unwrap_or(0) / (SUBTICKS / LAG_PARTS));
        let is_same = input.bytes == session.input && lag.abs_diff(session.input_lag) <= LAG_PARTS;
        if is_same && is_recent && session.input_number > 0 {
            return;
        }
        let mut message = message::numbered(message::INPUT, tick - session.input_tick);
        put_delta(&mut message, &session.input, &input.bytes);
        seen.inspect(|_| put_number(&mut message, lag));
        session.channel.push(&message);
        session.input_lag = lag;
        session.input.clone_from(&input.bytes);
        (session.input_tick, session.input_number) = (tick, session.input_number + 1);
        // A host that takes no inputs must not make the list grow without end.
        if prediction.own_inputs.len() as u64 > u64::from(prediction.tick_rate) * 10 {
            prediction.own_inputs.pop_front();
        }
        prediction.own_inputs.push_back(TimedInput { tick, number: session.input_number, input, lag });
    }
}
