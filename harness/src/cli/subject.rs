//! What `verify`, `drift` and `merge` measure: an engine on scenes, or a game on seeds.

use std::path::{Path, PathBuf};

use super::command_line;
use super::new::SCHEMA_FILE;
use crate::engine::game::{Game, seeded};
use crate::engine::schedule::DEFAULT_PLAYERS;
use crate::engine::{self, Engine, Room};
use crate::scene_file::SceneFile;
use crate::{Error, Result, output, suite};

/// Several, since what one match leaves behind in a process shows only in the next.
const DEFAULT_SEEDS: [u32; 3] = [1, 2, 3];
/// A minute at 60 Hz for the user's own code, whose rare events take time to happen, and ten seconds for a scene.
const GAME_TICKS: u32 = 3600;
const SCENE_TICKS: u32 = 600;

/// How many ticks are run unless the user says.
pub fn default_ticks(engine: &dyn Engine) -> u32 {
    if engine.is_users() { GAME_TICKS } else { SCENE_TICKS }
}

/// A room, or a Rust game.
#[derive(clap::Args)]
pub struct GameArgs {
    /// Your own room: a JavaScript module whose default export is its definition
    #[arg(long, value_name = "MODULE", conflicts_with = "game")]
    room: Option<PathBuf>,
    /// Your own game: the folder of a Rust crate to build, or a wasm module that speaks the protocol
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// Features of that crate to build it with
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "game")]
    features: Vec<String>,
    /// Build it without its default features
    #[arg(long, requires = "game")]
    no_default_features: bool,
}

impl GameArgs {
    pub fn is_given(&self) -> bool {
        self.room.is_some() || self.game.is_some()
    }

    /// `program` is a command to run as the platform `native`.
    pub fn open(&self, program: Option<Vec<String>>, players: u32) -> Result<Box<dyn Engine>> {
        Ok(match &self.room {
            Some(module) => Box::new(Room::open(module, players)?),
            None => Box::new(Game::open(self.game.as_deref(), program, self.feature_options(), players)?),
        })
    }

    /// cargo spells them as we do.
    fn feature_options(&self) -> Vec<String> {
        let features = (!self.features.is_empty()).then(|| format!("--features={}", self.features.join(",")));
        features.into_iter().chain(self.no_default_features.then(|| "--no-default-features".into())).collect()
    }
}

/// The engine or the game.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// isostep, matter, matter-clone, rapier, or the path of an adapter module [default: isostep]
    #[arg(long, conflicts_with_all = ["game", "program", "room", "players"])]
    engine: Option<String>,
    #[command(flatten)]
    own: GameArgs,
    /// Your own game in any language: a command that speaks the protocol, as the platform `native`
    #[arg(long, value_name = "COMMAND", conflicts_with = "room")]
    program: Option<String>,
    /// How many bots play a room or a game that is a match [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=32))]
    players: Option<u32>,
}

impl EngineArgs {
    pub fn is_game(&self) -> bool {
        self.own.is_given() || self.program.is_some()
    }

    pub fn is_given(&self) -> bool {
        self.is_game() || self.engine.is_some()
    }

    pub fn open(&self) -> Result<Box<dyn Engine>> {
        if self.players.is_some() && !self.is_game() {
            return Err(Error::Usage("--players is for --room and --game".into()));
        } else if !self.is_game() {
            return engine::select(self.engine.as_deref().unwrap_or(engine::DEFAULT));
        }
        let split = |command| {
            command_line::split(command)
                .ok_or_else(|| Error::Usage("--program is empty or badly quoted".into()))
        };
        let program = self.program.as_deref().map(split).transpose()?;
        self.own.open(program, self.players.unwrap_or(DEFAULT_PLAYERS))
    }

    /// The options that select it again.
    pub fn options(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let values = [
            ("engine", self.engine.clone().filter(|name| name != engine::DEFAULT)),
            ("room", path(&self.own.room)),
            ("game", path(&self.own.game)),
            ("program", self.program.clone()),
            ("players", self.players.map(|count| count.to_string())),
        ];
        let given = values.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?)));
        given.chain(self.own.feature_options()).collect()
    }
}

/// The engine with its scenes, or the game with its seeds.
#[derive(clap::Args)]
pub struct SubjectArgs {
    /// Scene files, or patterns such as 'levels/**/*.json' [default: the embedded suite]
    #[arg(value_name = "SCENE", conflicts_with_all = ["game", "program", "room"])]
    pub scenes: Vec<PathBuf>,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// The seeds of a game and its inputs. Each is a run [default: 1,2,3]
    #[arg(long, value_name = "N,M", value_delimiter = ',')]
    seed: Vec<u32>,
}

impl SubjectArgs {
    /// The seeds, the scenes named, or else those of the embedded suite that the engine can express. With them
    /// comes the reason for each scene of the suite that is left out.
    pub fn scenes(&self, engine: &dyn Engine) -> Result<(Vec<SceneFile>, Vec<String>)> {
        let mut left_out = Vec::new();
        let scenes = if self.engine.is_game() {
            if self.seed.is_empty() { &DEFAULT_SEEDS[..] } else { &self.seed }
                .iter()
                .copied()
                .map(seeded)
                .collect()
        } else if !self.seed.is_empty() {
            return Err(Error::Usage(
                "--seed is for --room, --game and --program; a scene has its own inputs".into(),
            ));
        } else if self.scenes.is_empty() {
            let mut scenes = suite::scenes();
            scenes.retain(|scene| engine.accept(scene).map_err(|why| left_out.push(why.to_string())).is_ok());
            scenes
        } else {
            let paths = self.scenes.iter().map(|pattern| expand(pattern)).collect::<Result<Vec<_>>>()?;
            paths.iter().flatten().map(|path| SceneFile::load(path)).collect::<Result<_>>()?
        };
        left_out.iter().for_each(|why| output::note(format_args!("left out {why}")));
        Ok((scenes, left_out))
    }
}

/// The files that a pattern matches, in order. Shells disagree on `**`, and those of Windows expand nothing.
fn expand(path: &Path) -> Result<Vec<PathBuf>> {
    let Some(pattern) = path.to_str().filter(|text| text.contains(['*', '?', '[']) && !path.exists()) else {
        return Ok(vec![path.into()]);
    };
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let matches = glob::glob_with(pattern, options).map_err(|error| Error::input(path, error))?;
    let mut files = matches.collect::<Result<Vec<_>, _>>().map_err(|error| Error::input(path, error))?;
    // `isostep new` puts the schema beside the scenes.
    files.retain(|file| !file.is_dir() && !file.ends_with(SCHEMA_FILE));
    if files.is_empty() { Err(Error::input(path, "this pattern matches no file")) } else { Ok(files) }
}
