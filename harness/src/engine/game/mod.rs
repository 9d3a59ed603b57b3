//! A user's game behind the protocol of docs/protocol.md: a Rust crate, a wasm module, or any program.

mod cargo;
mod session;
mod state;

use std::path::Path;

use sha2::{Digest, Sha256};

use self::cargo::{Crate, Executable};
use self::session::GameSession;
pub(crate) use self::state::State;
use super::{Engine, EngineInfo, FieldDifference, Kind, Session};
use crate::platform::{self, Encoding, Failure, Platform};
use crate::scene_file::SceneFile;
use crate::{Error, Result, files};

const MODULE_SIZE_LIMIT: u64 = 256 << 20;

/// A game, and the builds of it that exist so far.
#[derive(Default)]
pub struct Game {
    info: EngineInfo,
    source: Option<Crate>,
    /// The command of the platform `native`.
    native: Option<Vec<String>>,
    /// Holds the file that `native` names.
    executable: Option<Executable>,
    /// The module, or why it could not be built.
    wasm: Option<Result<Vec<u8>, String>>,
}

/// What stands in for a scene: the seed of a game's inputs.
pub fn seeded(seed: u32) -> SceneFile {
    SceneFile { name: format!("seed {seed}"), path: None, bytes: seed.to_string().into() }
}

impl Game {
    /// `path` is a crate or a wasm module. `program` is a command to run as the platform `native`.
    pub fn open(path: Option<&Path>, program: Option<Vec<String>>) -> Result<Self> {
        let info = EngineInfo { name: "game".into(), kind: Kind::Program, ..EngineInfo::default() };
        let mut game = Self { info, native: program, ..Self::default() };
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
                let source = Crate::find(path)?;
                (game.info, game.source) = (source.info()?, Some(source));
            }
            None => {}
        }
        Ok(game)
    }
}

impl Engine for Game {
    fn info(&self) -> EngineInfo {
        self.info.clone()
    }

    fn supports(&self, platform: &Platform) -> bool {
        match platform {
            Platform::Native => self.source.is_some() || self.native.is_some(),
            Platform::NativeScalar => false,
            Platform::External { .. } => true,
            _ => self.source.is_some() || self.wasm.is_some(),
        }
    }

    fn accept(&self, _: &SceneFile) -> Result<()> {
        Ok(())
    }

    fn build(&mut self, platforms: &[Platform]) -> Result<()> {
        let Some(source) = &self.source else { return Ok(()) };
        if platforms.contains(&Platform::Native) && self.native.is_none() {
            let executable = source.build_native(&mut self.info.packages)?;
            self.native = Some(vec![executable.path.display().to_string()]);
            self.executable = Some(executable);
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
        let runner = match platform {
            Platform::External { command, .. } => platform::open_command(command, None, Encoding::Text)?,
            Platform::Native => {
                // A crate runs in its own folder, where it may keep its levels.
                let folder = self.source.as_ref().filter(|_| self.executable.is_some()).map(Crate::folder);
                platform::open_command(self.native.as_ref().ok_or_else(unbuilt)?, folder, Encoding::Text)?
            }
            _ => {
                let module = self.wasm.clone().ok_or_else(unbuilt)?.map_err(Failure::Refused)?;
                platform::open_module(platform, module.into())?
            }
        };
        Ok(Box::new(GameSession(runner)))
    }

    fn diff(&self, expected: &[u8], actual: &[u8]) -> Vec<FieldDifference> {
        let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
        State::parse(&expected).diff(&State::parse(&actual))
    }
}
