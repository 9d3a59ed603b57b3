//! The one contract: a game's state and rules, which hosts, guests, GGRS, replays and `isostep verify` all take.

mod bot;
mod state;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Debug, Display};

pub use bot::BotRandom;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use state::MatchState;

use super::{InputDef, Value, ValueLimits, View};
use crate::{Error, Fx, World};

/// All that a game keeps outside its world, such as scores and timers, and its rules.
///
/// Derive serde on the state, and write [`tick`](Self::tick). The rules must depend on nothing but this state, the
/// world, the inputs and the commands. A guest clones the state on every predicted tick, with `clone_from` once it
/// has saves to reuse.
///
/// ```
/// use isostep::net::{Game, Player, PlayerCommand};
/// use isostep::{Error, World};
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Tally {
///     held: u32,
///     chat: Vec<String>,
/// }
///
/// impl Game for Tally {
///     type Input = bool;
///     type Command = String;
///     type Error = Error;
///
///     fn tick(&mut self, _: &mut World, players: &[Player<bool>], said: &[PlayerCommand<String>]) -> Result<(), Error> {
///         self.held += players.iter().filter(|player| player.input).count() as u32;
///         self.chat.extend(said.iter().map(|command| format!("{}: {}", command.player, command.value)));
///         Ok(())
///     }
/// }
/// ```
pub trait Game: Clone + Serialize + DeserializeOwned {
    /// What a player holds, such as keys and an aim. It repeats until it changes. The default is a player who does
    /// nothing.
    type Input: Clone + Default + Serialize + DeserializeOwned;
    /// What a player does once, such as an order or a purchase. Use `()` if there is nothing of the kind.
    type Command: Clone + Serialize + DeserializeOwned;
    /// What the rules fail with: [`Error`] itself, or a type of your own.
    type Error: From<Error> + Debug + Display;

    /// The game's logic, before each step of the world. The players are in order of joining. The world's events
    /// are those of the step before.
    ///
    /// # Errors
    /// The world is stepped and [`after_step`](Self::after_step) runs all the same, on every machine alike.
    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Self::Input>],
        commands: &[PlayerCommand<Self::Command>],
    ) -> Result<(), Self::Error>;

    /// Runs after each step of the world: the place to act on its events at once.
    ///
    /// # Errors
    /// The tick is complete all the same.
    fn after_step(&mut self, _world: &mut World) -> Result<(), Self::Error> {
        Ok(())
    }

    /// What a player or a spectator may see now. A game that implements it has secrets: its guests are sent their views,
    /// and nothing else of the match. It must answer for any name, such as that of a player whom no tick has seen yet.
    ///
    /// `docs/views.md` is the guide.
    fn view(&self, _world: &World, _player: &str) -> View<Self> {
        View::NONE
    }

    /// The part of [`tick`](Self::tick) that a guest with a [view](Self::view) runs in its place, such as walking.
    /// It gets that guest's world and game, and only its own player and commands. The host never calls it, so call it
    /// from `tick`.
    ///
    /// # Errors
    /// The world is stepped all the same.
    fn predict(
        &mut self,
        _world: &mut World,
        _players: &[Player<Self::Input>],
        _commands: &[PlayerCommand<Self::Command>],
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    /// The start of a match, with nobody in it. `isostep verify` needs it. Give the world the seed.
    ///
    /// # Errors
    /// By default, always.
    fn setup(_seed: u64) -> Result<(World, Self), Self::Error> {
        Err(Error::Invalid { what: "the game", why: "does not implement `Game::setup`" }.into())
    }

    /// Declares the fields of [`Input`](Self::Input). They are then checked, rounded and packed, and
    /// [`bot`](Self::bot) plays them at random.
    fn inputs() -> Option<InputDef> {
        None
    }

    /// Whether a player's input is one that the game could have made. If not, it never reaches the rules.
    fn check_input(_input: &Self::Input, _player: &str) -> bool {
        true
    }

    /// The same for a command. What depends on the state, such as whether the player can pay, is for the rules.
    fn check_command(_command: &Self::Command, _player: &str) -> bool {
        true
    }

    /// What a computer player does now: an input and any commands. `isostep verify` reaches only the rules that its
    /// bots do. By default they play the [declared inputs](Self::inputs), and without those there are none.
    ///
    /// # Panics
    /// By default, if the declared inputs do not fit [`Input`](Self::Input).
    fn bot(
        &self,
        _world: &World,
        _player: &str,
        random: &mut BotRandom,
    ) -> Option<(Self::Input, Vec<Self::Command>)> {
        match Self::inputs()?.random(random).to() {
            Ok(input) => Some((input, Vec::new())),
            Err(why) => panic!("the declared inputs do not fit the game's `Input`: {why}"),
        }
    }

    /// The whole state, for a late joiner or a save. Fields go by name, so with `#[serde(default)]` on a new one,
    /// older saves still open.
    ///
    /// # Panics
    /// By default, if the state's `Serialize` fails.
    fn to_bytes(&self) -> Vec<u8> {
        Value::of(self)
            .unwrap_or_else(|why| panic!("the game's state cannot be serialized: {why}"))
            .to_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. The bytes come from the host, and may be anything.
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Value::from_bytes(bytes, ValueLimits::STATE).ok()?.to().ok()
    }

    /// A digest for finding desyncs, the same on every platform. The default is [`checksum`](super::checksum).
    fn checksum(&self) -> u64 {
        super::checksum(self)
    }

    /// What differs from another state, a line for each field.
    fn diff(&self, other: &Self) -> Vec<String> {
        super::diff("game", self, other)
    }
}

/// Someone who plays in a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player<I = Vec<u8>> {
    /// What the host joined them as.
    pub name: String,
    /// Their input for the tick. It is the default before their first.
    pub input: I,
    /// How many ticks in the past they saw the other bodies when they gave that input. Pass it to [`World::rewind`]. It
    /// is zero unless the game has a [view](Game::view), and in [`Game::predict`].
    pub lag: Fx,
}

impl<I> Player<I> {
    /// A player with this input.
    pub fn new(name: &str, input: I) -> Self {
        Self { name: name.into(), input, lag: Fx::ZERO }
    }
}

/// A command, and who gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerCommand<C = ()> {
    /// The player's name.
    pub player: String,
    /// The command.
    pub value: C,
}

impl<C> PlayerCommand<C> {
    /// A command of this player.
    pub fn new(player: &str, value: C) -> Self {
        Self { player: player.into(), value }
    }
}

/// Plays one tick as a match does: [`Game::tick`], a step of the world, and [`Game::after_step`].
///
/// # Errors
/// The first error of the rules. All three have run.
pub fn step<G: Game>(
    world: &mut World,
    game: &mut G,
    players: &[Player<G::Input>],
    commands: &[PlayerCommand<G::Command>],
) -> Result<(), G::Error> {
    let before = game.tick(world, players, commands);
    world.step();
    before.and(game.after_step(world))
}
