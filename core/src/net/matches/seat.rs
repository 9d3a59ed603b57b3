//! What the host keeps for one player or spectator, and all that it reads from them.

use alloc::string::String;
use alloc::vec::Vec;

use super::channel::Channel;
use super::clock::{MAX_MILLIS, millis};
use super::inputs::{Latch, Pending, Timed};
use super::wire::{Cursor, put_number};
use super::{Application, CloseReason, MAX_INPUT_BYTES, SeatStats, message, packet};
use crate::limits::MAX_TICK;
use crate::net::time::{Micros, SECOND, duration};

/// A guest sends under 70 packets a second. Those beyond this rate, after a second's worth at once, are ignored.
const PACKETS_PER_SECOND: i64 = 250;
/// Inputs beyond this rate, after a second's worth at once, wait their turn.
const INPUT_BYTES_PER_SECOND: i64 = 8192;
/// An input's delta is at most an eighth longer than the input.
const MAX_MESSAGE_BYTES: usize = 2 * MAX_INPUT_BYTES;

/// A token bucket. It counts what has been spent, in millionths, so that a new one is full.
#[derive(Debug, Default)]
struct Allowance(i64);

impl Allowance {
    fn refill(&mut self, elapsed: Micros, per_second: i64) {
        self.0 = (self.0 - elapsed * per_second).max(0);
    }

    fn spend(&mut self, amount: usize, per_second: i64) -> bool {
        let is_allowed = self.0 < per_second * SECOND;
        self.0 += i64::from(is_allowed) * amount as i64 * SECOND;
        is_allowed
    }
}

/// A session with a guest.
#[derive(Debug, Default)]
pub(super) struct Connection {
    id: u32,
    pub channel: Channel,
    /// Whether the guest has been sent a state, and so follows the match's messages.
    pub has_state: bool,
    /// The most bytes that may wait to be sent before the guest counts as too slow.
    pub max_backlog: usize,
    /// The tick of a desync that has not been answered.
    pub desync: Option<u64>,
    pub pending: Pending,
    /// The last input read, and its tick.
    input: Vec<u8>,
    input_tick: u64,
    /// When the newest packet left, in milliseconds of the guest's clock.
    stamp: u64,
    /// The host's time and the match's at the update after that packet.
    arrived: Option<(Micros, Micros)>,
}

#[derive(Debug, Default)]
pub(super) struct Seat {
    pub name: String,
    /// A player on the host's own machine, who has no guest.
    pub is_local: bool,
    pub is_silent: bool,
    /// A closed seat answers with the reason until the application removes it or opens it again.
    pub closed: Option<CloseReason>,
    /// Why it is to be closed at the next update.
    pub closing: Option<CloseReason>,
    pub connection: Option<Connection>,
    /// An input that the host's application has set.
    pub latch: Latch,
    /// When the guest was last heard. `None` stands for the coming update.
    pub heard: Option<Micros>,
    /// No state is sent before this time.
    pub next_state: Micros,
    pub stats: SeatStats,
    /// A hello's nonce, and the session offered for it. A late copy of a hello so does a live session no harm.
    offer: Option<(u32, u32)>,
    /// The kind of the packet to answer with, and the id that it answers.
    reply: Option<(u8, u32)>,
    packets: Allowance,
    input_bytes: Allowance,
}

impl Seat {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// `last_id` is the last session id that the host made, and `salt` its time.
    pub fn receive(&mut self, bytes: &[u8], version: u32, last_id: &mut u32, salt: i64) {
        self.stats.bytes_received += bytes.len() as u64;
        if self.is_local || !self.packets.spend(1, PACKETS_PER_SECOND) {
            return;
        }
        let opened = packet::open(bytes);
        let read = opened.ok_or(CloseReason::BadPacket).and_then(|(kind, id, mut cursor)| {
            if self.closed.is_some() || self.closing.is_some() {
                self.reply = Some((packet::CLOSE, id));
                return Ok(());
            }
            match kind {
                packet::HELLO => {
                    self.reply = Some((packet::OFFER, id));
                    packet::check_versions(&mut cursor, crate::RULES_VERSION, version)?;
                    if self.offer.is_none_or(|(nonce, _)| nonce != id) {
                        *last_id = packet::next_id(*last_id ^ id, salt);
                        self.offer = Some((id, *last_id));
                    }
                    Ok(())
                }
                packet::DATA => self.read_data(id, &mut cursor).ok_or(CloseReason::BadPacket),
                packet::CLOSE if self.knows(id) => Err(CloseReason::from_code(cursor.byte().unwrap_or(0))),
                packet::CLOSE => Ok(()),
                _ => Err(CloseReason::BadPacket),
            }
        });
        if self.closed.is_none() {
            self.closing = self.closing.or(read.err());
        }
    }

    /// Stamps what has arrived since the last update, and reads the guest's messages.
    pub fn begin_update(&mut self, elapsed: Micros, now: Micros, match_time: Micros) {
        self.packets.refill(elapsed, PACKETS_PER_SECOND);
        self.input_bytes.refill(elapsed, INPUT_BYTES_PER_SECOND);
        self.stats.silence = duration(now - *self.heard.get_or_insert(now));
        if let Some(connection) = &mut self.connection {
            connection.arrived.get_or_insert((now, match_time));
            if connection.read_messages(&mut self.input_bytes).is_none() {
                self.closing = self.closing.or(Some(CloseReason::BadPacket));
            }
        }
    }

    pub fn close(&mut self, reason: CloseReason) {
        let session = self.connection.take().map(|connection| (packet::CLOSE, connection.id));
        (self.closed, self.offer, self.reply) = (Some(reason), None, self.reply.or(session));
    }

    /// Answers the last packet that was of no session.
    pub fn send_reply(&mut self, app: &mut dyn Application) {
        let Some((kind, id)) = self.reply.take() else { return };
        let bytes = match (self.closed, self.offer) {
            (Some(CloseReason::Left), _) => return,
            (Some(reason), _) => packet::short(packet::CLOSE, id, reason as u32),
            (None, Some((_, session))) if kind == packet::OFFER => packet::short(kind, id, session),
            (None, _) => packet::short(packet::RESET, id, 0),
        };
        self.emit(&bytes, app);
    }

    /// Sends at most `burst` packets, with redundancy up to `budget` bytes.
    pub fn send_data(&mut self, now: Micros, budget: usize, burst: u32, app: &mut dyn Application) {
        for index in 0..burst {
            let Some(connection) = &mut self.connection else { return };
            if index == 0 {
                connection.channel.begin_round();
            }
            let (arrived, match_time) = connection.arrived.unwrap_or_default();
            let mut bytes = packet::begin(packet::DATA, connection.id);
            for number in [connection.stamp, millis(match_time), millis(now - arrived)] {
                put_number(&mut bytes, number);
            }
            let is_more = connection.channel.write(&mut bytes, budget);
            self.emit(&packet::seal(bytes), app);
            if !is_more {
                return;
            }
        }
    }

    fn knows(&self, id: u32) -> bool {
        self.offer.is_some_and(|(nonce, session)| id == nonce || id == session)
            || self.connection.as_ref().is_some_and(|connection| connection.id == id)
    }

    fn read_data(&mut self, id: u32, cursor: &mut Cursor<'_>) -> Option<()> {
        if self.offer.take_if(|(_, session)| *session == id).is_some() {
            self.connection = Some(Connection { id, ..Connection::default() });
            self.reply = None;
        }
        let Some(connection) = self.connection.as_mut().filter(|connection| connection.id == id) else {
            self.reply = self.reply.or(Some((packet::RESET, id)));
            return Some(());
        };
        let (stamp, round_trip) = (cursor.number(MAX_MILLIS)?, cursor.number(MAX_MILLIS)?);
        if stamp > connection.stamp {
            (connection.stamp, connection.arrived) = (stamp, None);
            self.stats.round_trip = duration(round_trip.cast_signed() * 1000);
        }
        self.heard = None;
        connection.channel.read(cursor, 2 * MAX_MESSAGE_BYTES)
    }

    #[inline(never)]
    fn emit(&mut self, packet: &[u8], app: &mut dyn Application) {
        self.stats.bytes_sent += packet.len() as u64;
        app.send(&self.name, packet);
    }
}

impl Connection {
    fn read_messages(&mut self, allowance: &mut Allowance) -> Option<()> {
        while let Some(next) = self.channel.peek(MAX_MESSAGE_BYTES).ok()?
            && self.pending.has_room()
            && allowance.spend(next.len(), INPUT_BYTES_PER_SECOND)
        {
            let mut cursor = Cursor(next);
            match (cursor.byte()?, cursor.number(MAX_TICK)?) {
                (message::INPUT, ticks) => {
                    self.input_tick = MAX_TICK.min(self.input_tick + ticks);
                    cursor.delta(&mut self.input, MAX_INPUT_BYTES)?;
                    self.pending.push(Timed { tick: self.input_tick, input: self.input.clone() });
                }
                (message::DESYNC, tick) => self.desync = Some(tick),
                _ => return None,
            }
            cursor.end()?;
            self.channel.pop();
        }
        Some(())
    }
}
