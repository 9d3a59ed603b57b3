//! The host of a [`Game`].

use alloc::vec::Vec;
use core::time::Duration;

use serde::Serialize;

use super::protocol::HostCore;
use super::simulation::{Simulation, TypedPlayers, value_of};
use super::{Guest, HostEvent, HostOptions, Role, SeatStats};
use crate::net::views::{PREDICTABLE, check_draws, digest_of_secret, random_secret};
use crate::net::{Game, MatchState, Motion, Player};
use crate::{BodyId, Error, Fx, World};

/// Runs a match: it owns the clock, decides each tick's inputs and commands, and relays them to every [`Guest`].
///
/// `docs/matches.md` is the guide.
#[derive(Debug)]
pub struct Host<G: Game> {
    core: HostCore,
    simulation: Simulation<G>,
}

impl<G: Game> Host<G> {
    /// A match that goes on from this world and game, with nobody in it yet. From now on only the game's rules
    /// change them. If the game has a [view](Game::view), the default seed is replaced with a secret one.
    ///
    /// # Panics
    /// If a game with a view has drawn from the default seed already, so that every player could know the results.
    /// [`start`](Self::start) avoids that. Or if it needs a seed, and there is no [secret](HostOptions::secret).
    pub fn new(world: World, game: G, options: HostOptions) -> Self {
        let (tick, tick_rate) = (world.tick(), world.tick_rate());
        let mut simulation = Simulation::new(Some((world, game)), None);
        simulation.secret = options.secret.or_else(random_secret);
        simulation.prepare(true).unwrap_or_else(|why| panic!("{why}"));
        let core =
            simulation.drive(|_, _| {}, |app| HostCore::new(tick, tick_rate, G::inputs(), options, app));
        Self { core: core.expect("a `Game` can always be saved"), simulation }
    }

    /// A new match, which [`Game::setup`] makes from a fresh and secret seed.
    ///
    /// # Errors
    /// That of `setup`. Or if the platform has no random source, and the options no [secret](HostOptions::secret).
    /// Or if a game with a view draws in `setup` without [`secret_random`](field@crate::WorldDef::secret_random).
    pub fn start(options: HostOptions) -> Result<Self, G::Error> {
        let seed = digest_of_secret(&options.secret.or_else(random_secret).ok_or(PREDICTABLE)?);
        let (world, game) = G::setup(seed)?;
        if game.view(&world, "").game().is_some() {
            check_draws(&world, seed)?;
        }
        Ok(Self::new(world, game, options))
    }

    /// The match that [`save`](Self::save) wrote, in this or any other process. Each seat is held until its guest
    /// returns, or the [grace](HostOptions::grace) ends.
    ///
    /// # Errors
    /// If the bytes are damaged, are of a newer isostep, or hold a state that the game cannot read.
    pub fn restore(bytes: &[u8], options: HostOptions) -> Result<Self, Error> {
        let mut simulation = Simulation::new(None, None);
        simulation.secret = options.secret.or_else(random_secret);
        let core = simulation.drive(|_, _| {}, |app| HostCore::restore(bytes, G::inputs(), options, app));
        let core = core.map_err(|error| error.about("the saved host"))?;
        simulation.prepare(false)?;
        Ok(Self { core, simulation })
    }

    /// Goes on from a guest's confirmed tick, when its host is gone. Its player becomes a [local](Role::Local) one,
    /// and the other players' seats are held as after a [`restore`](Self::restore).
    ///
    /// # Errors
    /// If the guest has never joined, or has only a view.
    pub fn take_over(guest: &Guest<G>, options: HostOptions) -> Result<Self, Error> {
        Self::restore(&guest.hand_over()?, options)
    }

    /// The whole match as bytes: the world, the game, the seats, the count of each player's commands, and the replay.
    pub fn save(&self) -> Vec<u8> {
        self.core.save(MatchState::of(self.world(), self.game()).to_bytes())
    }

    /// Lets someone in, from the next tick. Someone who is in already keeps their place, and takes the new role.
    ///
    /// # Errors
    /// If the name is over 256 bytes, or the match is full.
    pub fn join(&mut self, player: &str, role: Role) -> Result<(), Error> {
        self.core.join(player, role)
    }

    /// Removes someone, from the next tick. If their guest is heard again, it is told so.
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
    /// If there is no such player, or the input breaks a limit or its declaration.
    pub fn set_input(&mut self, player: &str, input: &G::Input) -> Result<(), Error> {
        self.core.set_input(player, &value_of(input)?)
    }

    /// Gives a command in a player's name, for the next tick.
    ///
    /// # Errors
    /// If there is no such player, or the command breaks a limit.
    pub fn command(&mut self, player: &str, command: &G::Command) -> Result<(), Error> {
        self.core.command(player, &value_of(command)?)
    }

    /// Sends a message to one guest, for its [`drain_messages`](Guest::drain_messages). It is no part of the game.
    ///
    /// # Errors
    /// If there is no such guest, or the message breaks a limit.
    pub fn tell(&mut self, player: &str, message: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.core.tell(player, &value_of(message)?)
    }

    /// Steps the ticks that are due, five seconds of them at most, and gives `send` each packet with its player.
    /// Call it on every frame, or at [`next_update`](Self::next_update). `now` may count from any moment.
    ///
    /// # Errors
    /// The first error of the game's rules that no guest caused. The update is complete all the same.
    pub fn update(&mut self, now: Duration, send: impl FnMut(&str, &[u8])) -> Result<(), G::Error> {
        self.simulation.drive(send, |app| self.core.update(now, app));
        self.simulation.outcome()
    }

    /// Does what [`update`](Self::update) would one tick later, without a clock. It steps a paused match too.
    ///
    /// # Errors
    /// As for `update`.
    pub fn step(&mut self, send: impl FnMut(&str, &[u8])) -> Result<(), G::Error> {
        self.simulation.drive(send, |app| self.core.step(app));
        self.simulation.outcome()
    }

    /// When [`update`](Self::update) next has work, on the clock that it is given. Other calls may bring it forward.
    pub fn next_update(&self) -> Duration {
        self.core.next_update()
    }

    /// Stops the ticks. Keep calling `update`, so that guests stay connected and can join.
    pub fn pause(&mut self) {
        self.core.pause();
    }

    /// Goes on from the next update.
    pub fn resume(&mut self) {
        self.core.resume();
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.core.is_paused()
    }

    /// How many seconds of the game pass in a real one.
    pub fn speed(&self) -> Fx {
        self.core.speed()
    }

    /// Sets the speed, to the nearest thousandth. It changes how often ticks come, and not what they do.
    ///
    /// # Errors
    /// Unless it is from 1/16 to 16.
    pub fn set_speed(&mut self, speed: impl Into<Fx>) -> Result<(), Error> {
        self.core.set_speed(speed.into())
    }

    /// The players that the match is waiting for. See [`HostOptions::max_lag`].
    pub fn waiting_for(&self) -> Vec<&str> {
        self.core.waiting_for().collect()
    }

    /// How many commands its ticks have taken. If an update raises it, that update's packets tell of a command.
    pub fn command_count(&self) -> u64 {
        self.core.command_count()
    }

    /// The world, at the last tick stepped.
    pub fn world(&self) -> &World {
        &self.simulation.loaded().0
    }

    /// The game, at the same tick.
    pub fn game(&self) -> &G {
        &self.simulation.loaded().1
    }

    /// The players in order of joining, with their inputs at that tick.
    pub fn players(&self) -> Vec<Player<G::Input>> {
        TypedPlayers::<G>::new(self.core.players()).list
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
        core::mem::take(&mut self.simulation.events).into()
    }

    /// The figures of a player or spectator.
    pub fn stats_of(&self, player: &str) -> Option<SeatStats> {
        self.core.stats(player)
    }

    /// The match so far, for a [`MatchReplay`](super::MatchReplay), if it is [recorded](HostOptions::record).
    pub fn replay(&self) -> Option<Vec<u8>> {
        self.core.replay()
    }
}
