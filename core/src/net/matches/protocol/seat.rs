//! What the host keeps for one player or spectator, and all that it reads from them.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use sha2::{Digest, Sha256};

use super::bytes::{Cursor, put_number};
use super::channel::Channel;
use super::clock::{MAX_MILLIS, TokenBucket, millis};
use super::commands::{COMMAND_BYTES_PER_SECOND, command_cost};
use super::message::{self, Command, Input, LAG_PARTS, MAX_LAG};
use super::{Application, packet};
use crate::Error;
use crate::error::check_count;
use crate::limits::MAX_TICK;
use crate::net::time::{Micros, duration};
use crate::net::views::ViewWriter;
use crate::net::{
    CloseReason, InputBuffer, InputCodec, InputDef, MAX_INPUT_BYTES, Role, SeatStats, Value, ValueLimits,
};

/// The longest message of a guest: a command and its header.
const MAX_MESSAGE_BYTES: usize = ValueLimits::COMMAND.bytes + 64;
/// How many of a guest's inputs and commands may wait for their ticks before the host stops reading.
const MAX_EARLY_INPUTS: usize = 64;
const MAX_EARLY_COMMANDS: usize = 256;
/// The most bytes of messages that a guest may leave unacknowledged.
const MAX_TELL_BYTES: usize = 256 << 10;

/// Makes ids that cannot be guessed without the secret.
#[derive(Debug)]
pub(super) struct IdSource(pub [u8; 32]);

impl IdSource {
    /// Never 0. `salt` keeps two hosts with one secret apart.
    pub fn next(&mut self, salt: u64) -> u32 {
        self.0 = Sha256::digest([&self.0[..], &salt.to_le_bytes()].concat()).into();
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2], self.0[3]]).max(1)
    }
}

/// An input, and the first tick that it is for.
#[derive(Debug)]
pub(super) struct TimedInput {
    pub tick: u64,
    /// Its place among the session's inputs, from 1. One that the host's program has set has 0.
    pub number: u64,
    pub input: Input,
    /// The guest's lag when it gave the input, in [`LAG_PARTS`].
    pub lag: u64,
}

#[derive(Debug)]
pub(super) struct TimedCommand {
    pub tick: u64,
    pub command: Command,
}

/// The host's end of a session.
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
    /// With a view: the frames sent, and the guest's own part of the list of players in the last.
    pub view: ViewWriter,
    pub own: Vec<u8>,
    /// Inputs whose ticks have not come. They are not decoded yet.
    inputs: VecDeque<TimedInput>,
    /// The last input read, its tick and its number.
    input: Vec<u8>,
    input_tick: u64,
    input_number: u64,
    /// The number of the last input that a tick took.
    pub taken: u64,
    /// The number of the last message from [`Seat::tells`] that is in the channel.
    told: u64,
    /// When the newest packet left, in milliseconds of the guest's clock.
    stamp: u64,
    /// The host's time at the update after that packet.
    arrived: Option<Micros>,
}

#[derive(Debug)]
pub(super) struct Seat {
    pub name: String,
    pub role: Role,
    /// A guest that has taken over as the host is a local player, until a guest connects under its name.
    pub has_taken_over: bool,
    pub is_silent: bool,
    /// A closed seat answers with the reason until the application removes it or opens it again.
    pub closed: Option<CloseReason>,
    /// Why it is to be closed at the next update.
    pub closing: Option<CloseReason>,
    /// When a restored seat is closed, unless its guest has returned.
    pub expires: Option<Micros>,
    pub connection: Option<Connection>,
    /// When the guest was last heard. `None` stands for the coming update.
    pub heard: Option<Micros>,
    /// No state is sent before this time.
    pub next_state: Micros,
    /// The confirmed tick that the guest last reported.
    pub progress: Option<u64>,
    pub stats: SeatStats,
    /// They outlast a session, so a guest may send one again that is still here.
    pub commands: VecDeque<TimedCommand>,
    /// Finding whose input made the rules fail costs many ticks. While this is empty, the seat's inputs wait.
    pub refusals: TokenBucket<1, 8>,
    /// The lag of the input that was taken last, in [`LAG_PARTS`], and how late that input is in this tick.
    lag: u64,
    lateness: u64,
    /// The number of the last message told. Each seat counts its own, so that it tells nothing of the others'.
    last_tell: u64,
    /// The inputs that are due.
    inputs: InputBuffer<TimedInput>,
    codec: InputCodec,
    /// The messages that the guest has not acknowledged, each with its number.
    tells: VecDeque<(u64, Vec<u8>)>,
    /// A hello's nonce, and the session offered for it. The old session lasts until the guest takes the offer, so
    /// a late copy of a hello does no harm.
    offer: Option<(u32, u32)>,
    /// The kind of the packet to answer with, and the id that it answers.
    reply: Option<(u8, u32)>,
    /// A guest sends under 70 packets a second. Those beyond this rate are ignored.
    packets: TokenBucket<250, 250>,
    /// Messages beyond these rates wait. An honest guest sends commands at half this rate, so they block no input.
    input_bytes: TokenBucket<8192, 8192>,
    command_bytes: TokenBucket<{ 2 * COMMAND_BYTES_PER_SECOND }, { 4 * COMMAND_BYTES_PER_SECOND }>,
}

impl Seat {
    /// `now` is the host's time.
    pub fn new(name: &str, role: Role, inputs: Option<&InputDef>, now: Micros) -> Self {
        Self {
            name: name.into(),
            role,
            has_taken_over: false,
            is_silent: false,
            closed: None,
            closing: None,
            expires: None,
            connection: None,
            heard: None,
            next_state: 0,
            progress: None,
            stats: SeatStats::default(),
            commands: VecDeque::new(),
            refusals: TokenBucket::default(),
            lag: 0,
            lateness: 0,
            // Above those of any earlier seat of this name, which its guest may remember.
            last_tell: now.cast_unsigned(),
            inputs: InputBuffer::new(inputs),
            codec: InputCodec::new(inputs.cloned()),
            tells: VecDeque::new(),
            offer: None,
            reply: None,
            packets: TokenBucket::default(),
            input_bytes: TokenBucket::default(),
            command_bytes: TokenBucket::default(),
        }
    }

    pub fn is_local(&self) -> bool {
        self.role == Role::Local
    }

    pub fn stats(&self) -> SeatStats {
        let connected = self.connection.as_ref().is_some_and(|connection| connection.has_state);
        SeatStats { connected, skipped_inputs: self.inputs.skipped(), ..self.stats }
    }

    /// Whether the next update has an answer to send, or a seat to close.
    pub fn needs_update(&self) -> bool {
        self.reply.is_some() || self.closing.is_some()
    }

    /// `game` is the game's version.
    pub fn receive(&mut self, bytes: &[u8], game: u32, ids: &mut IdSource) {
        self.stats.bytes_received += bytes.len() as u64;
        if (self.is_local() && !self.has_taken_over) || !self.packets.spend(1) {
            return;
        }
        let outcome = self.read_packet(bytes, game, ids);
        if self.closed.is_none() {
            self.closing = self.closing.or(outcome.err());
        }
    }

    /// Stamps what has arrived since the last update, and reads the guest's messages.
    pub fn begin_update(&mut self, elapsed: Micros, now: Micros, app: &mut dyn Application) {
        self.packets.refill(elapsed);
        self.input_bytes.refill(elapsed);
        self.command_bytes.refill(elapsed);
        self.refusals.refill(elapsed);
        self.stats.silence = duration(now - *self.heard.get_or_insert(now));
        if let Some(connection) = &mut self.connection {
            connection.arrived.get_or_insert(now);
            if self.read_messages(app).is_none() {
                self.closing = self.closing.or(Some(CloseReason::BadPacket));
            }
        }
    }

    /// Gives the player an input from `tick` on.
    pub fn set_input(&mut self, tick: u64, value: &Value) -> Result<(), Error> {
        let input = Input::encode(&mut self.codec, value)?;
        self.inputs.push(tick, &input.value.clone(), TimedInput { tick, number: 0, input, lag: 0 });
        Ok(())
    }

    /// Ends the player's input, after those that are due.
    pub fn clear_input(&mut self, tick: u64) {
        self.inputs.push(tick, &Value::Null, TimedInput { tick, number: 0, input: Input::default(), lag: 0 });
    }

    /// The player's input for `tick`, if there is a new one. `current` is that of the tick before.
    pub fn take_input(&mut self, tick: u64, current: &Input, app: &mut dyn Application) -> Option<Input> {
        while let Some(connection) = self.connection.as_mut().filter(|_| self.closing.is_none())
            && let Some(mut due) = connection.inputs.pop_front_if(|input| input.tick <= tick)
        {
            let is_new = due.input.bytes != current.bytes;
            let value =
                if is_new { self.codec.decode(&due.input.bytes).ok() } else { Some(current.value.clone()) };
            let is_valid =
                |value: &Value| !is_new || *value == Value::Null || app.check_input(&self.name, value);
            if let Some(value) = value.filter(is_valid) {
                self.stats.late_inputs += u64::from(is_new && due.tick < tick);
                due.input.value = value.clone();
                self.inputs.push(due.tick, &value, due);
            } else {
                self.closing = Some(CloseReason::BadPacket);
            }
        }
        self.lateness = 0;
        let taken = self.inputs.take()?;
        (self.lag, self.lateness) = (taken.lag, tick.saturating_sub(taken.tick));
        if let Some(connection) = self.connection.as_mut().filter(|_| taken.number > 0) {
            // Each frame of a view has the number.
            if (taken.number != connection.taken + 1 || taken.tick != tick)
                && connection.view.tick().is_none()
            {
                connection.channel.push(&message::numbered(message::INPUT_TAKEN, taken.number));
            }
            connection.taken = taken.number;
        }
        Some(taken.input)
    }

    /// How far the world has moved on from what the player saw when they gave this tick's input, in [`LAG_PARTS`].
    pub fn lag(&self) -> u64 {
        if self.lag == 0 { 0 } else { self.lag + self.lateness * LAG_PARTS }
    }

    /// Drops the inputs of a seat that has no player, so that they do not block its other messages.
    pub fn discard_inputs(&mut self) {
        self.inputs.clear();
        self.connection.iter_mut().for_each(|connection| connection.inputs.clear());
    }

    /// Tells the guest that the coming tick goes without something that it sent.
    pub fn refuse(&mut self) {
        self.refusals.spend(1);
        self.stats.refused += 1;
        if let Some(connection) = self.connection.as_mut().filter(|connection| connection.has_state) {
            connection.channel.push(&message::numbered(message::REFUSED, connection.taken));
        }
    }

    /// Queues a message for the guest.
    pub fn tell(&mut self, value: &[u8]) -> Result<(), Error> {
        let number = self.last_tell + 1;
        let message = [&message::numbered(message::TELL, number), value].concat();
        let queued = self.tells.iter().fold(message.len(), |sum, (_, message)| sum + message.len());
        check_count("bytes of messages that a guest has not received", queued, MAX_TELL_BYTES)?;
        self.tells.push_back((number, message));
        self.last_tell = number;
        Ok(())
    }

    pub fn close(&mut self, reason: CloseReason) {
        let session = self.connection.take().map(|connection| (packet::CLOSE, connection.id));
        (self.closed, self.offer, self.reply) = (Some(reason), None, self.reply.or(session));
        (self.expires, self.progress) = (None, None);
        self.inputs.clear();
        self.commands.clear();
        self.tells.clear();
    }

    /// Answers the last packet that belonged to no session.
    pub fn send_reply(&mut self, app: &mut dyn Application) {
        let Some((kind, id)) = self.reply.take() else { return };
        let bytes = match (self.closed, self.offer) {
            (Some(CloseReason::Left), _) => return,
            (Some(reason), _) => packet::close(id, reason),
            (None, Some((_, session))) if kind == packet::OFFER => packet::offer(id, session),
            (None, _) => packet::seal(packet::begin(packet::RESET, id)),
        };
        self.stats.bytes_sent += bytes.len() as u64;
        app.send(&self.name, &bytes);
    }

    /// Sends at most `burst` packets, and repeats unacknowledged chunks up to `budget` bytes.
    pub fn send_data(&mut self, now: Micros, budget: usize, burst: u32, app: &mut dyn Application) {
        let Some(connection) = &mut self.connection else { return };
        for (number, message) in &self.tells {
            if connection.has_state && *number > connection.told {
                connection.channel.push(message);
                connection.told = *number;
            }
        }
        connection.channel.begin_round();
        let arrived = connection.arrived.unwrap_or(now);
        for _ in 0..burst {
            let mut bytes = packet::begin(packet::DATA, connection.id);
            for number in [connection.stamp, millis(arrived), millis(now - arrived)] {
                put_number(&mut bytes, number);
            }
            let has_more = connection.channel.write(&mut bytes, budget);
            let bytes = packet::seal(bytes);
            self.stats.bytes_sent += bytes.len() as u64;
            app.send(&self.name, &bytes);
            if !has_more {
                return;
            }
        }
    }

    fn read_packet(&mut self, bytes: &[u8], game: u32, ids: &mut IdSource) -> Result<(), CloseReason> {
        let (kind, id, mut cursor) = packet::open(bytes).ok_or(CloseReason::BadPacket)?;
        if self.closed.is_some() || self.closing.is_some() {
            self.reply = Some((packet::CLOSE, id));
            return Ok(());
        }
        match kind {
            packet::HELLO => {
                self.reply = Some((packet::OFFER, id));
                packet::check_hello(&mut cursor, game)?;
                if self.offer.is_none_or(|(nonce, _)| nonce != id) {
                    self.offer = Some((id, ids.next(id.into())));
                }
                Ok(())
            }
            packet::DATA => self.read_data(id, &mut cursor).ok_or(CloseReason::BadPacket),
            packet::CLOSE if self.may_close(id) => Err(CloseReason::from_code(cursor.byte().unwrap_or(0))),
            packet::CLOSE => Ok(()),
            _ => Err(CloseReason::BadPacket),
        }
    }

    /// Anyone can choose a nonce, so one closes the seat only while it has no session.
    fn may_close(&self, id: u32) -> bool {
        let is_offered = |(nonce, session)| id == session || (id == nonce && self.connection.is_none());
        self.offer.is_some_and(is_offered)
            || self.connection.as_ref().is_some_and(|connection| connection.id == id)
    }

    fn read_data(&mut self, id: u32, cursor: &mut Cursor<'_>) -> Option<()> {
        if self.offer.take_if(|(_, session)| *session == id).is_some() {
            self.connection = Some(Connection { id, ..Connection::default() });
            (self.reply, self.expires) = (None, None);
            // Their numbers belong to the last session.
            self.inputs.clear();
            if core::mem::take(&mut self.has_taken_over) {
                self.role = Role::Player;
            }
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

    /// Reads until a queue is full or a rate is reached. It gives `None` for a malformed or forbidden message.
    fn read_messages(&mut self, app: &mut dyn Application) -> Option<()> {
        let connection = self.connection.as_mut()?;
        while let Some(next) = connection.channel.peek(MAX_MESSAGE_BYTES).ok()? {
            let mut cursor = Cursor(next);
            let (kind, number) = (cursor.byte()?, cursor.number(MAX_TICK)?);
            let has_room = if kind == message::COMMAND {
                self.commands.len() < MAX_EARLY_COMMANDS && self.command_bytes.spend(command_cost(next.len()))
            } else {
                // A small change to a large input still makes every machine decode all of it.
                connection.inputs.len() < MAX_EARLY_INPUTS
                    && self.input_bytes.spend(next.len() + connection.input.len() / 32)
            };
            if !has_room {
                break;
            }
            match kind {
                message::INPUT if connection.has_state => {
                    connection.input_tick = MAX_TICK.min(connection.input_tick + number);
                    connection.input_number += 1;
                    cursor.delta(&mut connection.input, MAX_INPUT_BYTES)?;
                    let input = Input { bytes: connection.input.clone(), value: Value::Null };
                    let (tick, number) = (connection.input_tick, connection.input_number);
                    let lag = connection.view.tick().map_or(Some(0), |_| cursor.number(MAX_LAG))?;
                    connection.inputs.push_back(TimedInput { tick, number, input, lag });
                }
                message::COMMAND => {
                    let command = Command::read(&mut cursor)?;
                    let value = message::decode_value(&command.bytes)?;
                    if command.sender == message::LOCAL_SENDER || !app.check_command(&self.name, &value) {
                        return None;
                    }
                    self.commands.push_back(TimedCommand { tick: number, command });
                }
                message::DESYNC => connection.desync = Some(number),
                message::TELL_RECEIVED => self.tells.retain(|(told, _)| *told > number),
                message::PROGRESS => self.progress = Some(number),
                _ => return None,
            }
            cursor.end()?;
            connection.channel.pop();
        }
        Some(())
    }
}
