//! What a guest keeps for one session with the host, and the packets that it sends.

use alloc::vec::Vec;

use super::channel::Channel;
use super::clock::{HostClock, MAX_MILLIS, millis};
use super::inputs::Timed;
use super::timeline::Timeline;
use super::wire::{Cursor, put_delta, put_number};
use super::{message, packet};
use crate::net::time::{Micros, SECOND};

const HELLO_INTERVAL: Micros = SECOND / 10;
/// Between packets with inputs: just under a frame at 60 Hz. Other packets wait twice as long.
const SEND_INTERVAL: Micros = 15_000;
/// The bytes of a packet up to which unacknowledged inputs are repeated.
const BUDGET: usize = 160;

/// From a hello to the next.
#[derive(Debug, Default)]
pub(super) struct Session {
    /// The nonce, and after the host's offer the session's id.
    pub id: u32,
    pub is_open: bool,
    pub began: Micros,
    next_send: Micros,
    pub channel: Channel,
    pub clock: HostClock,
    /// From the newest packet: when ours left, when that arrived, and how long the host then held it.
    echo: [Micros; 3],
    is_echo_new: bool,
    /// The tick of the clock at the last update.
    pub clock_tick: u64,
    pub least_lag: Option<u64>,
    /// The last input sent, and its tick.
    pub input: Vec<u8>,
    input_tick: u64,
    /// How many desyncs there had been when the host was last told.
    pub desyncs: u64,
}

impl Session {
    pub fn new(nonce: u32, now: Micros, desyncs: u64) -> Self {
        Self { id: nonce, began: now, desyncs, ..Self::default() }
    }

    /// Takes the host's offer.
    pub fn open(&mut self, id: u32) {
        (self.id, self.is_open, self.next_send) = (id, true, 0);
    }

    /// Gives the clock the newest echo, which has arrived by `now`.
    pub fn measure(&mut self, now: Micros) {
        if core::mem::take(&mut self.is_echo_new) {
            let [sent, arrived, held] = self.echo;
            self.clock.measure(arrived - sent, now - sent - held);
        }
    }

    /// Queues an input for the host, and for our own predictions, from `tick` on.
    pub fn give_input(&mut self, input: Vec<u8>, tick: u64, timeline: &mut Timeline) {
        // What has been simulated must keep its input.
        let tick = tick.max(timeline.head + 1).max(self.input_tick);
        // An unchanged input is sent twice a second, in case the host has replaced it meanwhile.
        let is_fresh = tick - self.input_tick < u64::from(timeline.tick_rate / 2);
        if input == self.input && is_fresh && !timeline.own.is_empty() {
            return;
        }
        let mut message = message::numbered(message::INPUT, tick - self.input_tick);
        put_delta(&mut message, &self.input, &input);
        self.channel.push(&message);
        (self.input, self.input_tick) = (input.clone(), tick);
        if timeline.own.last().is_some_and(|last| last.tick == tick) {
            timeline.own.pop();
        }
        timeline.own.push(Timed { tick, input });
    }

    /// A hello or data, if it is time for one.
    pub fn next_packet(&mut self, now: Micros, version: u32) -> Option<Vec<u8>> {
        let wait = if self.is_open && self.channel.is_idle() { SEND_INTERVAL } else { 0 };
        if now < self.next_send + wait && self.next_send > 0 {
            return None;
        }
        let mut bytes = packet::begin(if self.is_open { packet::DATA } else { packet::HELLO }, self.id);
        if self.is_open {
            put_number(&mut bytes, millis(now));
            put_number(&mut bytes, millis(self.clock.round_trip));
            self.channel.begin_round();
            self.channel.write(&mut bytes, BUDGET);
            self.next_send = now + SEND_INTERVAL;
        } else {
            packet::put_versions(&mut bytes, version);
            self.next_send = now + HELLO_INTERVAL;
        }
        Some(packet::seal(bytes))
    }

    /// Reads the body of a data packet. `limit` is that of a message.
    pub fn read(&mut self, cursor: &mut Cursor<'_>, limit: usize) -> Option<()> {
        let mut echo = [0; 3];
        for time in &mut echo {
            *time = cursor.number(MAX_MILLIS)?.cast_signed() * 1000;
        }
        if echo[0] > self.echo[0] || self.echo == [0; 3] {
            (self.echo, self.is_echo_new) = (echo, true);
        }
        self.channel.read(cursor, limit.saturating_add(16))
    }
}
