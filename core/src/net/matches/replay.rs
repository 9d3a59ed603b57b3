//! The replay of a [`Game`]'s match.

use alloc::vec::Vec;

use super::ReplayOptions;
use super::protocol::ReplayCore;
use super::simulation::{Simulation, TypedPlayers, typed_commands};
use crate::net::{Game, Player, PlayerCommand};
use crate::{Error, World};

/// Plays what [`Host::replay`](super::Host::replay) recorded, and checks it against the host's checksums.
#[derive(Debug)]
pub struct MatchReplay<G: Game> {
    core: ReplayCore,
    simulation: Simulation<G>,
}

impl<G: Game> MatchReplay<G> {
    /// Opens a replay, or the one in a [desync's report](super::Desync::report), at its first tick. `options` may be
    /// just the game's version.
    ///
    /// # Errors
    /// If the bytes are damaged, or are of a newer isostep or another version of the game.
    pub fn open(bytes: &[u8], options: impl Into<ReplayOptions>) -> Result<Self, Error> {
        let mut simulation = Simulation::new(None, None);
        let core =
            simulation.drive(|_, _| {}, |app| ReplayCore::open(bytes, G::inputs(), &options.into(), app));
        Ok(Self { core: core.map_err(|error| error.about("the match replay"))?, simulation })
    }

    /// Plays one tick, or returns false at the end.
    ///
    /// # Errors
    /// [`Error::Mismatch`] at a tick whose checksum is not the host's, and from then on. Or an error of the game's
    /// rules, after which it can go on.
    pub fn step(&mut self) -> Result<bool, G::Error> {
        let outcome = self.simulation.drive(|_, _| {}, |app| self.core.step(app));
        let rules = self.simulation.outcome();
        let has_stepped = outcome?;
        rules.map(|()| has_stepped)
    }

    /// Goes to a tick, forward or back. It is quick as far as the replay has been played or [indexed](Self::index).
    ///
    /// # Errors
    /// If the replay has no such tick, or there is a mismatch before it.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        self.simulation.drive(|_, _| {}, |app| self.core.seek(tick, app))
    }

    /// Plays to the end and comes back, so that every seek is quick.
    ///
    /// # Errors
    /// If there is a mismatch. The ticks before it are indexed.
    pub fn index(&mut self) -> Result<(), Error> {
        self.simulation.drive(|_, _| {}, |app| self.core.index(app))
    }

    /// The world's tick when the recording began.
    pub fn first_tick(&self) -> u64 {
        self.core.first_tick()
    }

    /// How many ticks follow the first.
    pub fn length(&self) -> u64 {
        self.core.length()
    }

    /// The last tick played.
    pub fn tick(&self) -> u64 {
        self.core.tick()
    }

    /// The world, at that tick.
    pub fn world(&self) -> &World {
        &self.simulation.loaded().0
    }

    /// The game, at that tick.
    pub fn game(&self) -> &G {
        &self.simulation.loaded().1
    }

    /// The players of that tick, with their inputs.
    pub fn players(&self) -> Vec<Player<G::Input>> {
        TypedPlayers::<G>::new(self.core.players()).list
    }

    /// The commands of that tick.
    pub fn commands(&self) -> Vec<PlayerCommand<G::Command>> {
        typed_commands::<G>(self.core.commands())
    }

    /// The rules that it was recorded with. If they are older than [`RULES_VERSION`](crate::RULES_VERSION), its
    /// inputs are played under today's, and from [`first_mismatch`](Self::first_mismatch) on the match goes another way.
    pub fn rules_version(&self) -> u32 {
        self.core.rules_version()
    }

    /// The first tick played whose checksum was not the host's.
    pub fn first_mismatch(&self) -> Option<u64> {
        self.core.first_mismatch()
    }
}
