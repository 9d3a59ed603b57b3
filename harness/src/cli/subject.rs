//! What `verify`, `drift` and `merge` measure: an engine on scenes, or a game on seeds.

use std::path::PathBuf;

use crate::engine::game::{Game, seeded};
use crate::engine::{self, Engine};
use crate::scene_file::SceneFile;
use crate::{Error, Result, output, suite};

/// The engine or the game.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// isostep, matter, matter-clone, rapier, or the path of an adapter module [default: isostep]
    #[arg(long, conflicts_with_all = ["game", "program"])]
    engine: Option<String>,
    /// Your own game: the folder of a Rust crate to build, or a wasm module that speaks the protocol
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// Your own game in any language: a command that speaks the protocol, as the platform `native`
    #[arg(long, value_name = "COMMAND")]
    program: Option<String>,
}

impl EngineArgs {
    pub fn is_game(&self) -> bool {
        self.game.is_some() || self.program.is_some()
    }

    pub fn is_given(&self) -> bool {
        self.is_game() || self.engine.is_some()
    }

    pub fn open(&self) -> Result<Box<dyn Engine>> {
        if !self.is_game() {
            return engine::select(self.engine.as_deref().unwrap_or(engine::DEFAULT));
        }
        let split = |command| {
            let words = shlex::split(command).filter(|words| !words.is_empty());
            words.ok_or_else(|| Error::Usage("--program is empty or badly quoted".into()))
        };
        Ok(Box::new(Game::open(self.game.as_deref(), self.program.as_deref().map(split).transpose()?)?))
    }

    /// The options that select it again.
    pub fn options(&self) -> Vec<String> {
        let engine =
            self.engine.iter().filter(|name| *name != engine::DEFAULT).map(|name| format!("--engine={name}"));
        let game = self.game.iter().map(|path| format!("--game={}", path.display()));
        engine.chain(game).chain(self.program.iter().map(|command| format!("--program={command}"))).collect()
    }
}

/// The engine with its scenes, or the game with its seeds.
#[derive(clap::Args)]
pub struct SubjectArgs {
    /// Scene files [default: the embedded suite]
    #[arg(value_name = "SCENE", conflicts_with_all = ["game", "program"])]
    pub scenes: Vec<PathBuf>,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// The seeds of a game's inputs. Each is a run [default: 1]
    #[arg(long, value_name = "N,M", value_delimiter = ',')]
    seed: Vec<u32>,
}

impl SubjectArgs {
    /// The seeds, the scenes named, or else those of the embedded suite that the engine can express. With them
    /// comes the reason for each scene of the suite that is left out.
    pub fn scenes(&self, engine: &dyn Engine) -> Result<(Vec<SceneFile>, Vec<String>)> {
        let mut left_out = Vec::new();
        let scenes = if self.engine.is_game() {
            if self.seed.is_empty() { &[1][..] } else { &self.seed }.iter().copied().map(seeded).collect()
        } else if !self.seed.is_empty() {
            return Err(Error::Usage(
                "--seed is for --game and --program; a scene has its own inputs".into(),
            ));
        } else if self.scenes.is_empty() {
            let mut scenes = suite::scenes();
            scenes.retain(|scene| engine.accept(scene).map_err(|why| left_out.push(why.to_string())).is_ok());
            scenes
        } else {
            self.scenes.iter().map(|path| SceneFile::load(path)).collect::<Result<_>>()?
        };
        left_out.iter().for_each(|why| output::note(format_args!("left out {why}")));
        Ok((scenes, left_out))
    }
}
