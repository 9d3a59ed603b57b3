//! A guest's packets, and what they tell of the host's clock.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::playback::Playback;
use crate::net::bytes::{Cursor, put_number};
use crate::net::matches::protocol::channel::Channel;
use crate::net::matches::protocol::clock::{HostClock, MAX_MILLIS, millis};
use crate::net::matches::protocol::packet;
use crate::net::time::{Micros, SECOND};

const HELLO_INTERVAL: Micros = SECOND / 10;
/// Between packets with inputs: just under a frame at 60 Hz. Other packets wait twice as long.
const SEND_INTERVAL: Micros = 15_000;
/// The bytes of a packet up to which unacknowledged inputs are repeated.
const BUDGET: usize = 160;

/// The guest's end of a session, from one hello to the next.
#[derive(Debug, Default)]
pub(super) struct Session {
    /// The nonce, and after the host's offer the session's id.
    pub id: u32,
    pub is_open: bool,
    /// Whether a state has been loaded. Until then the game is that of the last session.
    pub is_loaded: bool,
    pub began: Micros,
    pub next_send: Micros,
    pub channel: Channel,
    pub clock: HostClock,
    /// From the newest packet: when ours left, when that arrived, and how long the host then held it.
    pub echo: [Micros; 3],
    pub is_echo_new: bool,
    /// For each packet whose chunks may not all be here: how many had been sent by then, and the host's time.
    pub incomplete: VecDeque<(u64, Micros)>,
    /// The host's time up to which all chunks are here, and whether the clock has been told.
    pub complete_until: Micros,
    pub is_complete_new: bool,
    /// The tick of the clock at the last update.
    pub clock_tick: u64,
    pub least_lag: Option<u64>,
    /// The last input sent, its tick and its number.
    pub input: Vec<u8>,
    pub input_tick: u64,
    pub input_number: u64,
    /// Its lag, in the parts of a tick that a message has.
    pub input_lag: u64,
    /// The confirmed tick that was last reported, and when the next report may go.
    pub progress: Option<u64>,
    pub next_progress: Micros,
    pub has_reported_mismatch: bool,
    /// Only a session with a view has one.
    pub playback: Option<Playback>,
}

impl Session {
    /// Reads the body of a data packet. `limit` is that of a message.
    pub fn read(&mut self, cursor: &mut Cursor<'_>, limit: usize) -> Option<()> {
        let mut echo = [0; 3];
        for time in &mut echo {
            *time = cursor.number(MAX_MILLIS)?.cast_signed() * 1000;
        }
        if echo[0] > self.echo[0] || self.echo == [0; 3] {
            (self.echo, self.is_echo_new) = (echo, true);
        }
        self.channel.read(cursor, limit.saturating_add(16))?;
        let ((in_order, known), sent) = (self.channel.chunk_counts(), echo[1] + echo[2]);
        self.incomplete.pop_back_if(|(count, time)| *count == known && *time <= sent);
        if self.incomplete.back().is_none_or(|(_, time)| *time < sent) {
            self.incomplete.push_back((known, sent));
        }
        while let Some((_, time)) = self.incomplete.pop_front_if(|(count, _)| *count <= in_order) {
            self.is_complete_new |= time > self.complete_until;
            self.complete_until = self.complete_until.max(time);
        }
        Some(())
    }

    /// Gives the clock what has arrived since the last update.
    pub fn measure(&mut self, now: Micros, elapsed: Micros) {
        if core::mem::take(&mut self.is_echo_new) {
            let [sent, arrived, held] = self.echo;
            self.clock.measure_echo(arrived - sent, now - sent - held);
        }
        if core::mem::take(&mut self.is_complete_new) && self.is_loaded {
            self.clock.measure_delivery(self.complete_until, now - elapsed);
        }
    }

    /// A hello or data, if it is time for one.
    pub fn next_packet(&mut self, now: Micros, game_version: u32) -> Option<Vec<u8>> {
        let wait = if self.is_open && self.channel.is_idle() { SEND_INTERVAL } else { 0 };
        if now < self.next_send + wait && self.next_send > 0 {
            return None;
        }
        if !self.is_open {
            self.next_send = now + HELLO_INTERVAL;
            return Some(packet::hello(self.id, game_version));
        }
        let mut bytes = packet::begin(packet::DATA, self.id);
        put_number(&mut bytes, millis(now));
        put_number(&mut bytes, millis(self.clock.round_trip));
        self.channel.begin_round();
        self.channel.write(&mut bytes, BUDGET);
        self.next_send = now + SEND_INTERVAL;
        Some(packet::seal(bytes))
    }
}
