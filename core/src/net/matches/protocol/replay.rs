//! The files that hold a match's messages: its replay, and the report of a desync.

use alloc::vec::Vec;

use super::bytes::{Cursor, put_bytes, put_number};
use super::message::{self, Change, Input, Keyframe, PlayerList, read_tick_rate};
use super::packet::{self, FileError, FileFormat};
use super::{Application, present_bytes};
use crate::limits::MAX_TICK;
use crate::net::{InputCodec, InputDef, Player, PlayerCommand, ReplayOptions, Value};
use crate::{Error, RULES_VERSION};

const REPLAY: FileFormat = FileFormat(b"\x89isM", 2);
const REPORT: FileFormat = FileFormat(b"\x89isX", 1);

/// A seek plays at most this many ticks, until the index outgrows its memory and the interval doubles.
const INDEX_INTERVAL: u64 = 30;
const MAX_INDEX_BYTES: usize = 128 << 20;
const SLOT: usize = 0;

pub(super) fn header(game_version: u32) -> Vec<u8> {
    let mut bytes = REPLAY.begin();
    put_number(&mut bytes, RULES_VERSION.into());
    put_number(&mut bytes, game_version.into());
    bytes
}

/// The start of a replay. The match's messages follow, each after its length, and then a seal.
pub(super) fn begin(game_version: u32, keyframe: &Keyframe) -> Vec<u8> {
    let mut bytes = header(game_version);
    keyframe.write(&mut bytes);
    bytes
}

/// One file that explains a desync.
#[derive(Clone, Copy, Debug)]
pub struct DesyncReport<'a> {
    pub tick: u64,
    /// The games of the guest and of the host at that tick.
    pub local: &'a [u8],
    pub host: &'a [u8],
    /// A replay from the last tick on which they agreed. Empty if the guest could not save that tick.
    pub replay: &'a [u8],
}

impl<'a> DesyncReport<'a> {
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, FileError> {
        let (_, mut cursor) = REPORT.open(bytes)?;
        let mut read = || {
            let tick = cursor.number(MAX_TICK)?;
            let (local, host) = (cursor.bytes(usize::MAX)?, cursor.bytes(usize::MAX)?);
            Some(Self { tick, local, host, replay: cursor.0 })
        };
        read().ok_or(FileError::Damaged)
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let mut bytes = REPORT.begin();
        put_number(&mut bytes, self.tick);
        put_bytes(&mut bytes, self.local);
        put_bytes(&mut bytes, self.host);
        bytes.extend_from_slice(self.replay);
        packet::seal(bytes)
    }
}

/// Where a replay is, apart from its game.
#[derive(Clone, Debug)]
struct Position {
    tick: u64,
    /// Of the next message.
    offset: usize,
    list: PlayerList,
    /// Those of the last tick played.
    commands: Vec<PlayerCommand<Value>>,
}

/// A [`MatchReplay`](crate::net::MatchReplay) of any [`Application`].
#[derive(Debug)]
pub struct ReplayCore {
    messages: Vec<u8>,
    /// `None` for format 1.
    codec: Option<InputCodec>,
    rules: u32,
    allows_mismatch: bool,
    first_mismatch: Option<u64>,
    length: u64,
    position: Position,
    /// The first tick and every `interval`th after it, each with its game's bytes, as far as the replay has been played.
    index: Vec<(Position, Vec<u8>)>,
    index_bytes: usize,
    interval: u64,
}

impl ReplayCore {
    /// Opens a replay, or the one in a desync report.
    pub fn open(
        bytes: &[u8],
        inputs: Option<InputDef>,
        options: &ReplayOptions,
        app: &mut dyn Application,
    ) -> Result<Self, FileError> {
        let bytes = if bytes.starts_with(REPORT.0) { DesyncReport::from_bytes(bytes)?.replay } else { bytes };
        let (format, mut cursor) = REPLAY.open(bytes)?;
        let [Some(rules), Some(version)] = [(); 2].map(|()| cursor.number(u32::MAX.into())) else {
            return Err(FileError::Damaged);
        };
        let codec = (format > 1).then(|| InputCodec::new(inputs));
        if rules > u64::from(RULES_VERSION) {
            return Err(FileError::Newer);
        }
        if version
            != u64::from(packet::game_version(&options.version, codec.as_ref().and_then(InputCodec::def)))
        {
            return Err(FileError::OtherVersion);
        }
        let keyframe = if let Some(codec) = &codec {
            Keyframe::read(&mut cursor, codec)
        } else {
            app.use_format_1();
            read_format_1_start(&mut cursor)
        };
        let Keyframe { tick, list, game, .. } = keyframe.ok_or(FileError::Damaged)?;
        let length = count_ticks(cursor.0, list.clone()).ok_or(FileError::Damaged)?;
        if !app.load(&game) {
            return Err(FileError::BadState);
        }
        let position = Position { tick, offset: 0, list, commands: Vec::new() };
        Ok(Self {
            messages: cursor.0.to_vec(),
            // What an older release recorded is expected to differ in the end.
            allows_mismatch: options.allow_mismatch || format < REPLAY.1 || rules < u64::from(RULES_VERSION),
            codec,
            rules: rules as u32,
            first_mismatch: None,
            length,
            index_bytes: game.len(),
            index: alloc::vec![(position.clone(), game)],
            position,
            interval: INDEX_INTERVAL,
        })
    }

    pub fn step(&mut self, app: &mut dyn Application) -> Result<bool, Error> {
        self.check_mismatch()?;
        if self.position.tick == self.first_tick() + self.length {
            return Ok(false);
        }
        if !self.play_tick(app) {
            app.raise(self.position.tick);
        }
        self.check_mismatch().map(|()| true)
    }

    /// Errors of the rules on the way are not raised: the match went on after them too.
    pub fn seek(&mut self, tick: u64, app: &mut dyn Application) -> Result<(), Error> {
        if !(self.first_tick()..=self.first_tick() + self.length).contains(&tick) {
            return Err(Error::Invalid { what: "the tick", why: "is not in the match replay" });
        }
        let reachable = self.stop_tick().map_or(tick, |stop| stop.min(tick));
        let (position, game) =
            &self.index[self.index.partition_point(|(kept, _)| kept.tick <= reachable) - 1];
        if !(position.tick..=tick).contains(&self.position.tick) {
            if !app.load(game) {
                return Err(FileError::BadState.about("the match replay"));
            }
            self.position = position.clone();
        }
        while self.position.tick < tick {
            self.check_mismatch()?;
            self.play_tick(app);
        }
        Ok(())
    }

    /// Plays to the end and comes back, so that every seek is quick from then on.
    pub fn index(&mut self, app: &mut dyn Application) -> Result<(), Error> {
        let tick = self.position.tick;
        let outcome = self.seek(self.first_tick() + self.length, app);
        self.seek(tick, app).and(outcome)
    }

    pub fn first_tick(&self) -> u64 {
        self.index[0].0.tick
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn tick(&self) -> u64 {
        self.position.tick
    }

    pub fn players(&self) -> &[Player<Input>] {
        &self.position.list.players
    }

    pub fn commands(&self) -> &[PlayerCommand<Value>] {
        &self.position.commands
    }

    pub fn rules_version(&self) -> u32 {
        self.rules
    }

    pub fn first_mismatch(&self) -> Option<u64> {
        self.first_mismatch
    }

    fn stop_tick(&self) -> Option<u64> {
        self.first_mismatch.filter(|_| !self.allows_mismatch)
    }

    fn check_mismatch(&self) -> Result<(), Error> {
        self.stop_tick()
            .filter(|&tick| tick <= self.position.tick)
            .map_or(Ok(()), |tick| Err(Error::Mismatch { tick }))
    }

    /// Plays the messages up to the next tick and its checksum. Returns false if the rules failed.
    fn play_tick(&mut self, app: &mut dyn Application) -> bool {
        let (position, mut outcome) = (&mut self.position, None);
        let mut cursor = Cursor(&self.messages[position.offset..]);
        while let Some(next) = cursor.bytes(usize::MAX)
            && (outcome.is_none() || next.first() == Some(&message::CHECKSUM))
        {
            position.offset = self.messages.len() - cursor.0.len();
            match position.list.apply(next, self.codec.as_ref()) {
                Some(Change::Tick { commands, .. }) => {
                    (position.tick, position.commands) = (position.tick + 1, commands);
                    outcome = Some(app.step(position.tick, &position.list.players, &position.commands));
                }
                Some(Change::Checksum(checksum))
                    if self.first_mismatch.is_none()
                        && !(app.save(SLOT) && app.checksum(SLOT) == checksum) =>
                {
                    self.first_mismatch = Some(position.tick);
                }
                _ => {}
            }
        }
        self.extend_index(app);
        outcome == Some(true)
    }

    fn extend_index(&mut self, app: &mut dyn Application) {
        let (first, tick) = (self.first_tick(), self.position.tick);
        let is_new = self.index.last().is_some_and(|(last, _)| last.tick < tick);
        if !is_new || !(tick - first).is_multiple_of(self.interval) {
            return;
        }
        let Some(game) = present_bytes(app, SLOT) else { return };
        self.index_bytes += game.len();
        self.index.push((self.position.clone(), game));
        if self.index_bytes > MAX_INDEX_BYTES {
            self.interval = self.interval.saturating_mul(2);
            self.index.retain(|(kept, _)| (kept.tick - first).is_multiple_of(self.interval));
            self.index_bytes = self.index.iter().map(|(_, game)| game.len()).sum();
        }
    }
}

/// Checks every message, so that playing cannot fail on one.
fn count_ticks(messages: &[u8], mut list: PlayerList) -> Option<u64> {
    let (mut cursor, mut ticks) = (Cursor(messages), 0);
    while !cursor.0.is_empty() {
        ticks += u64::from(matches!(list.apply(cursor.bytes(usize::MAX)?, None)?, Change::Tick { .. }));
    }
    Some(ticks)
}

/// A Rust game's state in format 1: its own bytes after their length, and then the world's snapshot.
pub fn split_format_1_state(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut cursor = Cursor(bytes);
    Some((cursor.bytes(usize::MAX)?, cursor.0))
}

/// Format 1 began with a message: its kind, the tick, the clock's origin, the tick rate, the players, a guest's name
/// and the game.
fn read_format_1_start(cursor: &mut Cursor<'_>) -> Option<Keyframe> {
    let mut cursor = Cursor(cursor.bytes(usize::MAX)?.strip_prefix(&[message::STATE])?);
    let (tick, _origin, tick_rate) =
        (cursor.number(MAX_TICK)?, cursor.number(MAX_TICK)?, read_tick_rate(&mut cursor)?);
    let mut list = PlayerList::default();
    list.read_players(&mut cursor, None)?;
    cursor.name()?;
    Some(Keyframe { tick, tick_rate, list, game: cursor.bytes(usize::MAX)?.to_vec() })
}
