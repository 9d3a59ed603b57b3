//! A user's game behind the protocol of docs/games.md: a Rust crate, a wasm module, or any program.

mod build;
mod cargo;
mod coverage;
mod session;
mod state;

use std::path::Path;
use std::process::Command;

use sha2::{Digest, Sha256};

use self::build::Executable;
use self::cargo::Crate;
use self::coverage::Profiler;
pub(crate) use self::coverage::wrap_rustc;
pub(super) use self::session::GameSession;
pub(crate) use self::state::State;
use super::schedule::{DEFAULT_PLAYERS, schedule};
use super::{Coverage, Engine, EngineInfo, FieldDifference, Function, Hazard, Kind, Playthrough, Session};
use crate::platform::{self, Encoding, Failure, Platform, Runner};
use crate::scene_file::SceneFile;
use crate::{Error, Result, files};

const MODULE_SIZE_LIMIT: u64 = 256 << 20;

/// A game, and the builds of it that exist so far.
#[derive(Default)]
pub struct Game {
    info: EngineInfo,
    source: Option<Crate>,
    /// The user's command for the platform `native`, in place of a build.
    program: Option<Vec<String>>,
    native: Option<Executable>,
    debug: Option<Executable>,
    profiler: Option<Profiler>,
    /// The module, or why it could not be built.
    wasm: Option<Result<Vec<u8>, String>>,
}

/// What stands in for a scene: the seed of a game's inputs.
pub fn seeded(seed: u32) -> SceneFile {
    SceneFile { name: format!("seed {seed}"), path: None, bytes: seed.to_string().into() }
}

impl Game {
    /// `path` is a crate or a wasm module. `program` is a command to run as the platform `native`, and `features`
    /// are options of `cargo build`.
    pub fn open(
        path: Option<&Path>,
        program: Option<Vec<String>>,
        features: Vec<String>,
        players: u32,
    ) -> Result<Self> {
        let info = EngineInfo { name: "game".into(), kind: Kind::Program, ..EngineInfo::default() };
        let mut game = Self { info, program, ..Self::default() };
        match path {
            Some(path) if path.extension().is_some_and(|extension| extension == "wasm") => {
                let module = files::read(path, MODULE_SIZE_LIMIT)?;
                if !module.starts_with(b"\0asm") {
                    return Err(Error::input(path, "this is no wasm module"));
                }
                game.info.module_digest = Some(hex::encode(Sha256::digest(&module)));
                game.wasm = Some(Ok(module));
            }
            Some(path) => {
                let mut source = Crate::find(path)?;
                source.features = features.clone();
                (game.info, game.source) = (source.info()?, Some(source));
            }
            None => {}
        }
        if game.source.is_none() && !features.is_empty() {
            return Err(Error::Usage("features are for a game that is built from a crate".into()));
        }
        game.info.players = Some(players);
        Ok(game)
    }

    /// A crate runs in its own folder, where it may keep its levels.
    fn command(&self, executable: &Executable) -> Command {
        let mut command = Command::new(&executable.path);
        self.source.iter().for_each(|source| _ = command.current_dir(source.folder()));
        self.profiler.iter().for_each(|profiler| profiler.discard_counts(&mut command));
        command
    }

    fn session(&self, runner: Box<dyn Runner>) -> GameSession {
        GameSession { runner, schedule: schedule(self.info.players.unwrap_or(DEFAULT_PLAYERS)) }
    }

    fn never_ran(&self, source: &Crate, play: Playthrough) -> Result<Vec<Function>, String> {
        let debug = self.debug.as_ref().ok_or("it needs the platform debug")?;
        let profiler = self.profiler.as_ref().ok_or("it needs `rustup component add llvm-tools`")?;
        let mut command = self.command(debug);
        profiler.keep_counts(&mut command);
        let played = platform::open_command(command, Encoding::Text).and_then(|runner| {
            let mut session = self.session(runner);
            play(&mut session)?;
            session.runner.finish()
        });
        played.map_err(|failure| format!("debug {failure}"))?;
        profiler.never_ran(&debug.path, source.folder())
    }
}

impl Engine for Game {
    fn info(&self) -> EngineInfo {
        self.info.clone()
    }

    fn supports(&self, platform: &Platform) -> bool {
        match platform {
            Platform::Native => self.source.is_some() || self.program.is_some(),
            Platform::Debug => self.source.is_some(),
            Platform::NativeScalar | Platform::NativeThreads => false,
            Platform::External { .. } => true,
            _ => self.source.is_some() || self.wasm.is_some(),
        }
    }

    fn accept(&self, _: &SceneFile) -> Result<()> {
        Ok(())
    }

    fn build(&mut self, platforms: &[Platform]) -> Result<()> {
        let Some(source) = &self.source else { return Ok(()) };
        // Before the native build, so that what cargo leaves in target/release is the real one.
        if platforms.contains(&Platform::Debug) && self.debug.is_none() {
            self.profiler = source.libraries(None).and_then(|folder| Profiler::find(&folder));
            let mut built = source.build_debug(self.profiler.as_ref(), &mut self.info.packages);
            // Some targets have no runtime for coverage, and the verdict does not need it.
            if built.is_err() && self.profiler.take().is_some() {
                built = source.build_debug(None, &mut self.info.packages);
            }
            self.debug = Some(built?);
        }
        if platforms.contains(&Platform::Native) && self.program.is_none() && self.native.is_none() {
            self.native = Some(source.build_native(&mut self.info.packages)?);
        }
        if platforms.iter().any(Platform::is_wasm) {
            let built = source.build_wasm(&mut self.info.packages);
            let module = built.and_then(|path| files::read(&path, MODULE_SIZE_LIMIT));
            self.wasm = Some(module.map_err(|error| error.to_string()));
        }
        Ok(())
    }

    fn open(&self, platform: &Platform) -> Result<Box<dyn Session>, Failure> {
        let unbuilt = || Failure::Refused(format!("the game was not built for {platform}"));
        let command = match (platform, &self.program) {
            (Platform::External { command, .. }, _) | (Platform::Native, Some(command)) => {
                platform::command(command)
            }
            (Platform::Native, None) => self.command(self.native.as_ref().ok_or_else(unbuilt)?),
            (Platform::Debug, _) => self.command(self.debug.as_ref().ok_or_else(unbuilt)?),
            _ => {
                let module = self.wasm.clone().ok_or_else(unbuilt)?.map_err(Failure::Refused)?;
                return Ok(Box::new(self.session(platform::open_module(platform, module.into())?)));
            }
        };
        Ok(Box::new(self.session(platform::open_command(command, Encoding::Text)?)))
    }

    fn diff(&self, expected: &[u8], actual: &[u8]) -> Vec<FieldDifference> {
        diff_states(expected, actual)
    }

    fn hazards(&self) -> Vec<Hazard> {
        self.source.iter().flat_map(Crate::hazards).collect()
    }

    fn coverage(&self, _: &[Platform], play: Playthrough) -> Option<Coverage> {
        Some(self.never_ran(self.source.as_ref()?, play).into())
    }
}

/// The fields in which two states of the protocol differ.
pub(super) fn diff_states(expected: &[u8], actual: &[u8]) -> Vec<FieldDifference> {
    let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
    State::parse(&expected).diff(&State::parse(&actual))
}
