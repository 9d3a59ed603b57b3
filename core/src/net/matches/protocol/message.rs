//! The messages of a channel, and the list of players that the host's messages keep up.
//!
//! The first five kinds are the match itself: a replay holds them, and every guest gets the same ones, unless the game
//! has a view. Their layouts must never change.

use alloc::string::String;
use alloc::vec::Vec;

use super::bytes::{Cursor, put_bytes, put_changes, put_delta, put_id, put_number};
use super::clock::Pace;
use crate::limits::{MAX_REWIND_TICKS, MAX_TICK, MAX_TICK_RATE};
use crate::net::{InputCodec, MAX_INPUT_BYTES, MAX_PLAYERS, Player, PlayerCommand, Value, ValueLimits};
use crate::{Error, Fx};

/// From the host: the next tick is stepped, with these changes to the players' inputs, and then these commands.
pub(super) const TICK: u8 = 0;
/// From the host: the checksum of the last tick.
pub(super) const CHECKSUM: u8 = 1;
/// From the host: the name of a new player.
pub(super) const JOIN: u8 = 2;
/// From the host: the index of a player who has gone.
pub(super) const LEAVE: u8 = 3;
/// From the host: the index of a player, and their lag from the next tick on, in [`LAG_PARTS`] of a tick.
pub(super) const LAG: u8 = 14;

/// From the host: a [`Welcome`], then a [`Keyframe`], then the game at the tick of the guest's desync, if any.
pub(super) const STATE: u8 = 4;
/// From the host: a new [`Pace`].
pub(super) const PACE: u8 = 7;
/// From the host: the number of the guest's input that the next tick takes. It is sent only when that input is not
/// simply the next one, on the tick that it was meant for.
pub(super) const INPUT_TAKEN: u8 = 8;
/// From the host: the rules failed on the guest's input or command, so the next tick goes without it.
pub(super) const REFUSED: u8 = 9;
/// From the host: a number, and a value for this guest alone.
pub(super) const TELL: u8 = 10;
/// From a host with a view, in place of [`STATE`]: a [`Welcome`], and then the body of a [`VIEW`].
pub(super) const FIRST_VIEW: u8 = 15;
/// From a host with a view, in place of the match: a patch to what it has taken of this guest's, and a frame.
pub(super) const VIEW: u8 = 16;

/// From a guest: how many ticks after its last input this one is for, the delta between them, and with a view its lag.
pub(super) const INPUT: u8 = 5;
/// From a guest: the tick whose checksum was not its own.
pub(super) const DESYNC: u8 = 6;
/// From a guest: the tick that a command is for, and the [`Command`].
pub(super) const COMMAND: u8 = 11;
/// From a guest: the number of the last [`TELL`] that it has.
pub(super) const TELL_RECEIVED: u8 = 12;
/// From a guest whose host waits for slow players: its confirmed tick.
pub(super) const PROGRESS: u8 = 13;

/// Lag is counted in these parts of a tick.
pub(super) const LAG_PARTS: u64 = 16;
/// No world can be rewound further.
pub(super) const MAX_LAG: u64 = MAX_REWIND_TICKS as u64 * LAG_PARTS;

/// The [`Command::sender`] of those that the host's own program gives. They are not numbered.
pub(super) const LOCAL_SENDER: u32 = 0;
/// How many senders' commands are counted, for one name and in all. Those that were used longest ago are forgotten.
const COUNTERS_PER_PLAYER: usize = 4;
const MAX_COUNTERS: usize = 1024;

/// A message whose body begins with a number.
pub(super) fn numbered(kind: u8, number: u64) -> Vec<u8> {
    let mut message = [kind].to_vec();
    put_number(&mut message, number);
    message
}

/// The bytes of a command or of a message for a guest, if it is within the limits.
pub(super) fn encode_value(value: &Value, what: &'static str) -> Result<Vec<u8>, Error> {
    value.check(ValueLimits { what, ..ValueLimits::COMMAND })?;
    Ok(value.to_bytes())
}

pub(super) fn decode_value(bytes: &[u8]) -> Option<Value> {
    Value::from_bytes(bytes, ValueLimits::COMMAND).ok()
}

/// A player's input as it travels, and as the rules see it. The default is no input.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub bytes: Vec<u8>,
    pub value: Value,
}

impl Input {
    /// Its value is read back from the bytes, so that the sender sees the same rounding as everyone else.
    pub(super) fn encode(codec: &mut InputCodec, value: &Value) -> Result<Self, Error> {
        let bytes = codec.encode(value)?;
        Ok(Self { value: codec.decode(&bytes)?, bytes })
    }

    /// A replay of format 1 has no codec: the game reads its bytes.
    fn decode(&mut self, codec: Option<&InputCodec>) {
        self.value = match codec {
            Some(codec) => codec.decode(&self.bytes).unwrap_or_default(),
            None if self.bytes.is_empty() => Value::Null,
            None => Value::Bytes(self.bytes.clone()),
        };
    }
}

/// A command as it travels.
#[derive(Clone, Debug)]
pub(super) struct Command {
    /// Which `Guest` object gave it. A player who reloads is a new sender, and numbers their commands from 1 again.
    pub sender: u32,
    pub number: u64,
    /// Empty if the host has refused it.
    pub bytes: Vec<u8>,
}

impl Command {
    pub fn write(&self, out: &mut Vec<u8>) {
        put_id(out, self.sender);
        put_number(out, self.number);
        put_bytes(out, &self.bytes);
    }

    pub fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let (sender, number) = (cursor.id()?, cursor.number(MAX_TICK)?);
        Some(Self { sender, number, bytes: cursor.bytes(ValueLimits::COMMAND.bytes)?.to_vec() })
    }
}

/// The number of the last command of one sender that a tick has taken.
#[derive(Clone, Debug)]
struct Counter {
    player: String,
    sender: u32,
    number: u64,
}

/// What one of the match's own messages says.
pub(super) enum Change {
    Tick {
        /// The indices of the players whose inputs changed.
        changed: Vec<usize>,
        commands: Vec<PlayerCommand<Value>>,
    },
    Checksum(u64),
    Players,
}

/// What the protocol keeps of a match at one tick. It is the same on every machine, so any of them can be the host.
#[derive(Clone, Debug, Default)]
pub(super) struct PlayerList {
    /// In order of joining.
    pub players: Vec<Player<Input>>,
    /// The most recently used comes last. They outlast a player's leaving, in case that guest returns.
    counters: Vec<Counter>,
}

impl PlayerList {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.name == name)
    }

    /// The number of this sender's last command that a tick has taken, or 0.
    pub fn last_command(&self, player: &str, sender: u32) -> u64 {
        let counter =
            self.counters.iter().rfind(|counter| counter.sender == sender && counter.player == player);
        counter.map_or(0, |counter| counter.number)
    }

    /// Notes that a tick takes a command of the player at `index`.
    pub fn count_command(&mut self, index: usize, &Command { sender, number, .. }: &Command) {
        if sender == LOCAL_SENDER {
            return;
        }
        let (player, counters) = (self.players[index].name.clone(), &mut self.counters);
        counters.retain(|counter| counter.sender != sender || counter.player != player);
        let is_theirs = |counter: &Counter| counter.player == player;
        if counters.iter().filter(|counter| is_theirs(counter)).count() >= COUNTERS_PER_PLAYER {
            counters.remove(counters.iter().position(is_theirs).unwrap_or(0));
        } else if counters.len() >= MAX_COUNTERS {
            counters.remove(0);
        }
        counters.push(Counter { player, sender, number });
    }

    /// The [`TICK`] that led here. `replaced` has the former input of each player whose input was set.
    pub fn tick_message(&self, replaced: &[Option<Input>], commands: &[(usize, Command)]) -> Vec<u8> {
        let mut message = [TICK].to_vec();
        put_changes(&mut message, replaced.len(), &mut |out, index| {
            let new = &self.players[index].input.bytes;
            if let Some(old) = replaced[index].as_ref().filter(|old| old.bytes != *new) {
                put_delta(out, &old.bytes, new);
            }
        });
        for (index, command) in commands {
            put_number(&mut message, *index as u64);
            command.write(&mut message);
        }
        message
    }

    /// Follows one of the match's own messages. It gives `None` for any other, or a malformed one.
    pub fn apply(&mut self, message: &[u8], codec: Option<&InputCodec>) -> Option<Change> {
        let mut cursor = Cursor(message);
        let change = match cursor.byte()? {
            TICK => self.read_tick(&mut cursor, codec)?,
            CHECKSUM => Change::Checksum(cursor.number(u64::MAX)?),
            JOIN => {
                self.add(cursor.name()?)?;
                Change::Players
            }
            LEAVE => {
                self.players.remove(self.read_index(&mut cursor)?);
                Change::Players
            }
            LAG => {
                let index = self.read_index(&mut cursor)?;
                self.players[index].lag = read_lag(&mut cursor)?;
                Change::Players
            }
            _ => return None,
        };
        cursor.end().map(|()| change)
    }

    /// Sets a player's lag, in [`LAG_PARTS`]. If that is a change, it returns the [`LAG`] that says so.
    pub fn set_lag(&mut self, index: usize, parts: u64) -> Option<Vec<u8>> {
        let lag = lag_of(parts.min(MAX_LAG));
        (core::mem::replace(&mut self.players[index].lag, lag) != lag).then(|| {
            let mut message = numbered(LAG, index as u64);
            put_lag(&mut message, lag);
            message
        })
    }

    /// Writes all of the list that one guest may know: its own input, if it plays, and the counts of its own commands.
    pub fn write_own(&self, name: &str, out: &mut Vec<u8>) {
        let index = self.position(name);
        out.push(index.is_some().into());
        index.inspect(|&index| put_bytes(out, &self.players[index].input.bytes));
        for counter in self.counters.iter().filter(|counter| counter.player == name) {
            put_id(out, counter.sender);
            put_number(out, counter.number);
        }
    }

    pub fn read_own(name: &str, cursor: &mut Cursor<'_>, codec: &InputCodec) -> Option<Self> {
        let mut list = Self::default();
        if cursor.flag()? {
            list.read_player(name, cursor, Some(codec))?;
        }
        while cursor.end().is_none() {
            list.counters.push(Counter {
                player: name.into(),
                sender: cursor.id()?,
                number: cursor.number(MAX_TICK)?,
            });
        }
        Some(list)
    }

    pub fn read_players(&mut self, cursor: &mut Cursor<'_>, codec: Option<&InputCodec>) -> Option<()> {
        for _ in 0..cursor.count(MAX_PLAYERS)? {
            self.read_player(cursor.name()?, cursor, codec)?;
        }
        Some(())
    }

    fn read_player(&mut self, name: &str, cursor: &mut Cursor<'_>, codec: Option<&InputCodec>) -> Option<()> {
        let input = self.add(name)?;
        input.bytes = cursor.bytes(MAX_INPUT_BYTES)?.to_vec();
        input.decode(codec);
        Some(())
    }

    fn add(&mut self, name: &str) -> Option<&mut Input> {
        if self.players.len() == MAX_PLAYERS || self.position(name).is_some() {
            return None;
        }
        self.players.push(Player::new(name, Input::default()));
        self.players.last_mut().map(|player| &mut player.input)
    }

    fn read_index(&self, cursor: &mut Cursor<'_>) -> Option<usize> {
        cursor.count(self.players.len().checked_sub(1)?)
    }

    fn read_tick(&mut self, cursor: &mut Cursor<'_>, codec: Option<&InputCodec>) -> Option<Change> {
        let (mut changed, mut commands) = (Vec::new(), Vec::new());
        cursor.changes(&mut |cursor, index| {
            let input = &mut self.players.get_mut(index)?.input;
            cursor.delta(&mut input.bytes, MAX_INPUT_BYTES)?;
            input.decode(codec);
            changed.push(index);
            Some(())
        })?;
        while !cursor.0.is_empty() {
            let (index, command) = (self.read_index(cursor)?, Command::read(cursor)?);
            self.count_command(index, &command);
            if !command.bytes.is_empty() {
                commands.push(PlayerCommand::new(&self.players[index].name, decode_value(&command.bytes)?));
            }
        }
        Some(Change::Tick { changed, commands })
    }
}

/// A whole match at one tick. Joining, replays, saves and desync reports all begin with one.
#[derive(Clone, Debug)]
pub(super) struct Keyframe {
    pub tick: u64,
    pub tick_rate: u32,
    pub list: PlayerList,
    /// The world and the game's state, as the [`Application`](super::Application) wrote them.
    pub game: Vec<u8>,
}

impl Keyframe {
    pub fn write(&self, out: &mut Vec<u8>) {
        let PlayerList { players, counters } = &self.list;
        for number in [self.tick, self.tick_rate.into(), players.len() as u64] {
            put_number(out, number);
        }
        for player in players {
            put_bytes(out, player.name.as_bytes());
            put_bytes(out, &player.input.bytes);
        }
        players.iter().for_each(|player| put_lag(out, player.lag));
        put_number(out, counters.len() as u64);
        for counter in counters {
            put_bytes(out, counter.player.as_bytes());
            put_id(out, counter.sender);
            put_number(out, counter.number);
        }
        put_bytes(out, &self.game);
    }

    pub fn read(cursor: &mut Cursor<'_>, codec: &InputCodec) -> Option<Self> {
        let (tick, tick_rate) = (cursor.number(MAX_TICK)?, read_tick_rate(cursor)?);
        let mut list = PlayerList::default();
        list.read_players(cursor, Some(codec))?;
        for player in &mut list.players {
            player.lag = read_lag(cursor)?;
        }
        for _ in 0..cursor.count(MAX_COUNTERS)? {
            let (player, sender) = (cursor.name()?.into(), cursor.id()?);
            list.counters.push(Counter { player, sender, number: cursor.number(MAX_TICK)? });
        }
        Some(Self { tick, tick_rate, list, game: cursor.bytes(usize::MAX)?.to_vec() })
    }
}

fn lag_of(parts: u64) -> Fx {
    Fx::from_ratio(parts.cast_signed(), LAG_PARTS.cast_signed())
}

fn put_lag(out: &mut Vec<u8>, lag: Fx) {
    put_number(out, (lag * LAG_PARTS as i32).round_to_int() as u64);
}

fn read_lag(cursor: &mut Cursor<'_>) -> Option<Fx> {
    cursor.number(MAX_LAG).map(lag_of)
}

pub(super) fn read_tick_rate(cursor: &mut Cursor<'_>) -> Option<u32> {
    cursor.number(MAX_TICK_RATE.into()).filter(|&rate| rate > 0).map(|rate| rate as u32)
}

/// The match's messages since a tick whose game is saved in a slot.
#[derive(Debug)]
pub(super) struct History {
    pub slot: usize,
    pub tick: u64,
    pub list: PlayerList,
    /// Each after its length.
    pub messages: Vec<u8>,
}

impl History {
    pub fn new(slot: usize, tick: u64, list: &PlayerList) -> Self {
        Self { slot, tick, list: list.clone(), messages: Vec::new() }
    }
}

/// What a guest learns of the host and of itself when it is sent the state.
#[derive(Clone, Debug, Default)]
pub(super) struct Welcome {
    /// It stays the same when a host is restored or taken over.
    pub match_id: u32,
    /// How often that has happened.
    pub generation: u64,
    /// It is new for each host.
    pub host_id: u32,
    /// The guest's name.
    pub name: String,
    /// A new id, for a guest that has none yet. See [`Command::sender`].
    pub sender: u32,
    pub wants_progress: bool,
    pub pace: Pace,
}

impl Welcome {
    pub fn write(&self, out: &mut Vec<u8>) {
        for id in [self.match_id, self.host_id, self.sender] {
            put_id(out, id);
        }
        put_number(out, self.generation);
        put_bytes(out, self.name.as_bytes());
        out.push(self.wants_progress.into());
        self.pace.write(out);
    }

    pub fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        Some(Self {
            match_id: cursor.id()?,
            host_id: cursor.id()?,
            sender: cursor.id()?,
            generation: cursor.number(MAX_TICK)?,
            name: cursor.name()?.into(),
            wants_progress: cursor.flag()?,
            pace: Pace::read(cursor)?,
        })
    }
}
