//! A Bevy plugin as the game of a match.
//!
//! The rules run in a headless app of their own, which can be saved and restored, and so is a
//! [`Game`](isostep::net::Game). The app with the window gets copies of its entities.

mod column;
mod headless;
mod mirror;
mod peers;
mod registry;
mod simulation;
mod state;

use bevy_app::Plugin;
use bevy_ecs::prelude::*;
use isostep::WorldDef;
use isostep::net::{BotRandom, InputDef, Player, PlayerCommand};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::mirror::{MatchPlugin, Mirrored};
pub use self::peers::{MatchGuest, MatchHost};
pub use self::registry::MatchApp;
pub use self::simulation::Simulation;

/// A plugin that holds the rules of a match.
///
/// It adds systems to `Startup`, which makes the level, and to `FixedUpdate`, which runs before each step and reads
/// [`MatchInputs`]. It names all that those systems remember through [`MatchApp`].
pub trait MatchGame: Plugin + Default {
    /// What a player holds, such as keys and an aim. The default is a player who does nothing.
    type Input: Clone + Default + Serialize + DeserializeOwned + Send + Sync;
    /// What a player does once, such as a purchase. Use `()` if there is nothing of the kind.
    type Command: Clone + Serialize + DeserializeOwned + Send + Sync;

    /// The gravity, scale and tick rate. The match gives the seed.
    fn world() -> WorldDef {
        WorldDef::new()
    }

    /// See [`Game::inputs`](isostep::net::Game::inputs).
    fn inputs() -> Option<InputDef> {
        None
    }

    /// See [`Game::check_input`](isostep::net::Game::check_input).
    fn check_input(_input: &Self::Input, _player: &str) -> bool {
        true
    }

    /// See [`Game::check_command`](isostep::net::Game::check_command).
    fn check_command(_command: &Self::Command, _player: &str) -> bool {
        true
    }

    /// See [`Game::bot`](isostep::net::Game::bot).
    ///
    /// # Panics
    /// By default, if the declared inputs do not fit [`Input`](Self::Input).
    fn bot(
        _game: &Simulation<Self>,
        _player: &str,
        random: &mut BotRandom,
    ) -> Option<(Self::Input, Vec<Self::Command>)> {
        let input = Self::inputs()?.random(random).to();
        Some((input.expect("the declared inputs must fit the game's `Input`"), Vec::new()))
    }
}

/// What the players do in this tick.
#[derive(Resource)]
pub struct MatchInputs<G: MatchGame> {
    /// Everyone who is playing, in order of joining.
    pub players: Vec<Player<G::Input>>,
    /// The commands of this tick, in order.
    pub commands: Vec<PlayerCommand<G::Command>>,
}

impl<G: MatchGame> MatchInputs<G> {
    /// A player's input, unless they have left.
    pub fn get(&self, player: &str) -> Option<&G::Input> {
        self.players.iter().find(|other| other.name == player).map(|player| &player.input)
    }
}

impl<G: MatchGame> Default for MatchInputs<G> {
    fn default() -> Self {
        Self { players: Vec::new(), commands: Vec::new() }
    }
}
