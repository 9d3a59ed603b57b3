//! A saved tick of a game.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::Game;
use crate::net::canonical::mix;
use crate::net::{Value, ValueLimits, checksum, diff};
use crate::{Event, Snapshot, World};

/// A world and its game at one tick: all that the next tick depends on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchState<G> {
    /// The world.
    pub snapshot: Snapshot,
    /// The game's own state.
    pub game: G,
    /// The events of the last step. A snapshot has none, but [`Game::tick`] may read them.
    pub events: Vec<Event>,
}

impl<G: Clone> MatchState<G> {
    /// Saves a world and its game.
    pub fn of(world: &World, game: &G) -> Self {
        Self { snapshot: world.snapshot(), game: game.clone(), events: world.events().to_vec() }
    }

    /// A state with no events.
    pub fn from_parts(snapshot: Snapshot, game: G) -> Self {
        Self { snapshot, game, events: Vec::new() }
    }

    /// Saves over this state, reusing its memory.
    pub fn save(&mut self, world: &World, game: &G) {
        world.save_into(&mut self.snapshot);
        self.game.clone_from(game);
        self.events.clear();
        self.events.extend_from_slice(world.events());
    }

    /// Makes a world and a game those that were saved.
    pub fn restore(&self, world: &mut World, game: &mut G) {
        world.restore(&self.snapshot);
        world.set_events(&self.events);
        game.clone_from(&self.game);
    }

    /// A new world and game that go on from here.
    pub fn into_live(self) -> (World, G) {
        let mut world = World::from_snapshot(&self.snapshot);
        world.set_events(&self.events);
        (world, self.game)
    }
}

impl<G: Game> MatchState<G> {
    /// A digest of the whole state.
    pub fn checksum(&self) -> u64 {
        combined(self.snapshot.checksum(), &self.game, &self.events)
    }

    /// The [`checksum`](Self::checksum) that a save of these would have, without making one.
    pub fn checksum_of(world: &World, game: &G) -> u64 {
        combined(world.checksum(), game, world.events())
    }

    /// What differs from another state, a line for each field: in the game, the world and the events.
    pub fn diff(&self, other: &Self) -> Vec<String> {
        let mut lines = self.game.diff(&other.game);
        lines.extend(self.snapshot.diff(&other.snapshot).iter().map(ToString::to_string));
        lines.extend(diff("events", &self.events, &other.events));
        lines
    }

    /// The whole state as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let events = Value::of(&self.events).expect("events are plain data");
        Value::List(vec![Value::Bytes(self.game.to_bytes()), Value::Bytes(self.snapshot.to_bytes()), events])
            .to_bytes()
    }

    /// Reads untrusted bytes that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let Value::List(parts) = Value::from_bytes(bytes, ValueLimits::STATE).ok()? else { return None };
        let [Value::Bytes(game), Value::Bytes(snapshot), events] = &parts[..] else { return None };
        let snapshot = Snapshot::from_bytes(snapshot).ok()?;
        Some(Self { snapshot, game: G::from_bytes(game)?, events: events.to().ok()? })
    }
}

fn combined(world: u64, game: &impl Game, events: &[Event]) -> u64 {
    mix(mix(world, game.checksum()), checksum(events))
}
