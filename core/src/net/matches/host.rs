//! The host of a [`Game`].

use alloc::vec::Vec;
use core::time::Duration;

use super::game::Simulation;
use super::host_core::HostCore;
use super::{Game, HostEvent, HostOptions, Player, Role, SeatStats};
use crate::net::Motion;
use crate::{BodyId, Error, World};

/// Runs a match: it owns the clock, decides each tick's inputs, and relays them to every [`Guest`](super::Guest).
///
/// It never waits for a guest. One that is late or silent keeps its last input.
/// `docs/matches.md` is the guide.
#[derive(Debug)]
pub struct Host<G> {
    core: HostCore,
    simulation: Simulation<G>,
}

impl<G: Game> Host<G> {
    /// A match that goes on from this world and game, with nobody in it yet. From now on only the game's rules
    /// change them.
    pub fn new(world: World, game: G, options: HostOptions) -> Self {
        let (tick, tick_rate) = (world.tick(), world.tick_rate());
        let mut simulation = Simulation::new(Some((world, game)), None);
        let core = simulation.drive(&mut |_, _| {}, |app| Ok(HostCore::new(tick, tick_rate, options, app)));
        Self { core: core.expect("no tick has been stepped"), simulation }
    }

    /// Lets someone in, from the next tick. Someone who is in already keeps their place, and takes the new role.
    ///
    /// # Errors
    /// If the name is over 256 bytes, or the match is full.
    pub fn join(&mut self, player: &str, role: Role) -> Result<(), Error> {
        self.core.join(player, role)
    }

    /// Removes someone, from the next tick. Nothing more is sent to them, and their packets are ignored.
    pub fn leave(&mut self, player: &str) {
        self.core.leave(player);
    }

    /// Takes a packet. The transport must vouch for who sent it. A malformed one drops that sender.
    pub fn receive(&mut self, player: &str, packet: &[u8]) {
        self.core.receive(player, packet);
    }

    /// Sets the input of a [local](Role::Local) player, or of a guest until its next input arrives.
    ///
    /// # Errors
    /// If there is no such player, or the input is over [`MAX_INPUT_BYTES`](super::MAX_INPUT_BYTES).
    pub fn set_input(&mut self, player: &str, input: &[u8]) -> Result<(), Error> {
        self.core.set_input(player, input)
    }

    /// Steps the ticks that are due, five seconds of them at most, and gives `send` each packet with its player.
    /// Call it at least once a tick. `now` may count from any moment.
    ///
    /// # Errors
    /// The first error of the game's rules. The update is complete all the same.
    pub fn update(&mut self, now: Duration, mut send: impl FnMut(&str, &[u8])) -> Result<(), Error> {
        self.simulation.drive(&mut send, |app| {
            self.core.update(now, app);
            Ok(())
        })
    }

    /// The world, at the last tick stepped.
    pub fn world(&self) -> &World {
        &self.live().0
    }

    /// The game, at the same tick.
    pub fn game(&self) -> &G {
        &self.live().1
    }

    /// The players, in order of joining.
    pub fn players(&self) -> &[Player] {
        self.core.players()
    }

    /// Where to draw a body now. It is between the last two ticks if the host has a local player.
    ///
    /// # Errors
    /// If the world has no such body.
    pub fn motion(&self, body: BodyId) -> Result<Motion, Error> {
        self.simulation.smoother.motion(self.world(), body, self.core.fraction())
    }

    /// What has happened to guests since the last call.
    pub fn drain_events(&mut self) -> Vec<HostEvent> {
        core::mem::take(&mut self.simulation.events)
    }

    /// The figures of a player or spectator.
    pub fn stats_of(&self, player: &str) -> Option<SeatStats> {
        self.core.stats(player)
    }

    /// The match so far, for a [`MatchReplay`](super::MatchReplay), if it is [recorded](HostOptions::record).
    pub fn replay(&self) -> Option<Vec<u8>> {
        self.core.replay()
    }

    fn live(&self) -> &(World, G) {
        self.simulation.live.as_ref().expect("a host is made with its game")
    }
}
