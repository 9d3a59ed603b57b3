//! The messages of a channel, and the list of players that the host's messages keep up.
//!
//! Every guest gets the same messages after its [`STATE`], and a replay is those messages too.

use alloc::string::String;
use alloc::vec::Vec;

use super::wire::{Cursor, put_bytes, put_number};
use super::{MAX_INPUT_BYTES, MAX_PLAYERS};
use crate::limits::{MAX_NAME_BYTES, MAX_TICK, MAX_TICK_RATE};

/// From the host: the next tick is stepped, with these changes to the players' inputs.
pub(super) const TICK: u8 = 0;
/// From the host: the checksum of the last tick.
pub(super) const CHECKSUM: u8 = 1;
/// From the host: the name of a new player.
pub(super) const JOIN: u8 = 2;
/// From the host: the index of a player who has gone.
pub(super) const LEAVE: u8 = 3;
/// From the host: a [`State`].
pub(super) const STATE: u8 = 4;
/// From a guest: how many ticks after its last input this one is for, and the delta between them.
pub(super) const INPUT: u8 = 5;
/// From a guest: the tick whose checksum was not its own.
pub(super) const DESYNC: u8 = 6;

/// A message whose body begins with a number.
#[inline(never)]
pub(super) fn numbered(kind: u8, number: u64) -> Vec<u8> {
    let mut message = [kind].to_vec();
    put_number(&mut message, number);
    message
}

/// Someone who plays in a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// What the host joined them as.
    pub name: String,
    /// Their input for the tick. It is empty before their first.
    pub input: Vec<u8>,
}

impl Player {
    /// For the tests of a [`Game`](super::Game).
    #[inline(never)]
    pub fn new(name: &str, input: &[u8]) -> Self {
        Self { name: name.into(), input: input.to_vec() }
    }
}

#[inline(never)]
pub(super) fn position(players: &[Player], name: &str) -> Option<usize> {
    players.iter().position(|player| player.name == name)
}

#[inline(never)]
fn read_name<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    core::str::from_utf8(cursor.bytes(MAX_NAME_BYTES)?).ok()
}

/// Reads a name, and adds that player.
pub(super) fn read_player(cursor: &mut Cursor<'_>, players: &mut Vec<Player>) -> Option<()> {
    let name = read_name(cursor)?;
    (players.len() < MAX_PLAYERS && position(players, name).is_none())
        .then(|| players.push(Player::new(name, &[])))
}

/// The game at one tick, and all else that a guest needs to follow the match from there.
pub(super) struct State<'a> {
    pub tick: u64,
    /// The tick at which the host's clock was zero.
    pub origin: u64,
    pub tick_rate: u32,
    /// The guest's own.
    pub name: &'a str,
    pub game: &'a [u8],
    /// The game at the tick of the guest's desync. Empty if there was none, or the host has it no longer.
    pub evidence: &'a [u8],
}

impl<'a> State<'a> {
    pub fn write(&self, players: &[Player]) -> Vec<u8> {
        let mut message = numbered(STATE, self.tick);
        for number in [self.origin, self.tick_rate.into(), players.len() as u64] {
            put_number(&mut message, number);
        }
        for player in players {
            put_bytes(&mut message, player.name.as_bytes());
            put_bytes(&mut message, &player.input);
        }
        for bytes in [self.name.as_bytes(), self.game, self.evidence] {
            put_bytes(&mut message, bytes);
        }
        message
    }

    /// Reads the body of the message.
    pub fn read(cursor: &mut Cursor<'a>, players: &mut Vec<Player>) -> Option<Self> {
        let tick = cursor.number(MAX_TICK)?;
        let origin = cursor.number(tick)?;
        let tick_rate = cursor.number(MAX_TICK_RATE.into()).filter(|&rate| rate > 0)? as u32;
        players.clear();
        for _ in 0..cursor.count(MAX_PLAYERS)? {
            read_player(cursor, players)?;
            players.last_mut()?.input = cursor.bytes(MAX_INPUT_BYTES)?.to_vec();
        }
        let (name, game) = (read_name(cursor)?, cursor.bytes(usize::MAX)?);
        Some(Self { tick, origin, tick_rate, name, game, evidence: cursor.bytes(usize::MAX)? })
    }
}
