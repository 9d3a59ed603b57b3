//! The game that `replay`, `diff` and `view` need for a match replay or a desync report.

use super::options::{PlatformArgs, platform_names};
use super::subject::GameArgs;
use crate::desync::matches::MatchGame;
use crate::engine::schedule::DEFAULT_PLAYERS;
use crate::platform::{Platform, Selection};
use crate::{Error, Result};

/// The game of a match.
#[derive(clap::Args)]
pub struct MatchArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The `version` that the match's host was given [default: a room's export VERSION, or none]
    #[arg(long, value_name = "TEXT", requires = "GameArgs")]
    game_version: Option<String>,
}

impl MatchArgs {
    pub fn is_given(&self) -> bool {
        self.game.is_given()
    }

    /// The game, built for as many of the selected platforms as `most` allows.
    pub fn open(&self, platforms: &PlatformArgs, most: usize) -> Result<(MatchGame, Selection)> {
        let mut engine = self.game.open(None, DEFAULT_PLAYERS)?;
        let mut selection = platforms.select(&*engine)?;
        selection.platforms.truncate(most);
        if selection.platforms.is_empty() {
            return Err(Error::Inconclusive("no runtime for this game was found; install Node".into()));
        }
        engine.build(&selection.platforms)?;
        let version = self.game_version.clone();
        Ok((MatchGame { engine, version, time_limit: selection.time_limit }, selection))
    }
}

/// The game of a match, on one platform.
#[derive(clap::Args)]
pub struct PlayerArgs {
    #[command(flatten)]
    pub game: MatchArgs,
    /// Where that game plays the match [default: native, or the first runtime found]
    #[arg(long, value_name = "NAME", value_parser = platform_names(), requires = "GameArgs")]
    platform: Option<String>,
}

impl PlayerArgs {
    pub fn open(&self) -> Result<(MatchGame, Platform)> {
        let platforms =
            PlatformArgs { platforms: Vec::from_iter(self.platform.clone()), ..PlatformArgs::default() };
        let (game, mut selection) = self.game.open(&platforms, 1)?;
        Ok((game, selection.platforms.remove(0)))
    }
}
