//! The replay of a [`Game`]'s match.

use super::game::Simulation;
use super::replay_core::ReplayCore;
use super::{Game, Player};
use crate::{Error, World};

/// Plays what [`Host::replay`](super::Host::replay) recorded, and checks it against the host's checksums.
#[derive(Debug)]
pub struct MatchReplay<G> {
    core: ReplayCore,
    simulation: Simulation<G>,
}

impl<G: Game> MatchReplay<G> {
    /// Opens a replay at its first tick.
    ///
    /// # Errors
    /// If the bytes are damaged, or are of a newer isostep or another `version` of the game.
    pub fn open(bytes: &[u8], version: &str) -> Result<Self, Error> {
        let mut simulation = Simulation::new(None, None);
        let core = simulation.drive(&mut |_, _| {}, |app| ReplayCore::open(bytes, version, app))?;
        Ok(Self { core, simulation })
    }

    /// Plays one tick, or returns false at the end.
    ///
    /// # Errors
    /// If the replay is malformed, which ends it, or the game's rules fail, which does not.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.simulation.drive(&mut |_, _| {}, |app| self.core.step(app))
    }

    /// The world, at the last tick played.
    pub fn world(&self) -> &World {
        &self.live().0
    }

    /// The game, at the same tick.
    pub fn game(&self) -> &G {
        &self.live().1
    }

    /// The players of that tick, with their inputs.
    pub fn players(&self) -> &[Player] {
        self.core.players()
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

    fn live(&self) -> &(World, G) {
        self.simulation.live.as_ref().expect("a replay opens with its state")
    }
}
