//! The seam between the verdict and the simulation that it judges.

pub mod builtin;
mod difference;
mod foreign;
pub mod game;
mod plan;

use std::collections::BTreeMap;
use std::time::Duration;

pub use difference::{FieldDifference, Scope};
pub use plan::{Extreme, Frame, Plan, Pose, Saved, Stray, Trace, first_difference};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::platform::{Failure, Platform};
use crate::scene_file::SceneFile;

/// The name of the engine that is measured unless `--engine` says otherwise.
pub const DEFAULT: &str = "isostep";

/// The engine that `--engine` names.
pub fn select(name: &str) -> Result<Box<dyn Engine>> {
    match name {
        DEFAULT => Ok(Box::new(builtin::Isostep)),
        _ => {
            let folder =
                std::env::current_dir().map_err(crate::Error::io("find", "the working directory"))?;
            Ok(Box::new(foreign::Foreign::select(name, &folder)?))
        }
    }
}

/// The simulation that was measured.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EngineInfo {
    pub name: String,
    pub version: String,
    /// The version of isostep's simulation rules.
    pub rules_version: Option<u32>,
    /// The SHA-256 of the wasm module, or of another engine's code.
    pub module_digest: Option<String>,
    /// The digest of the sources of isostep, of a game's crate, or of an adapter and the files it imports.
    pub source_digest: Option<String>,
    #[serde(default)]
    pub kind: Kind,
    /// The version of each package that an adapter or a game depends on directly.
    #[serde(default)]
    pub packages: BTreeMap<String, String>,
}

/// What sort of simulation it is. That decides which platforms must agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Isostep,
    /// matter.js, Rapier or an adapter module.
    #[default]
    Javascript,
    /// A game that is built from a Rust crate.
    Crate,
    /// A game that is a ready program or wasm module.
    Program,
}

impl Kind {
    /// Whether it plays seeds, and not scenes.
    pub fn is_game(self) -> bool {
        matches!(self, Self::Crate | Self::Program)
    }
}

/// A simulation that `verify` and `drift` can measure.
pub trait Engine: Sync {
    /// Its name and versions.
    fn info(&self) -> EngineInfo;

    /// What sort of simulation it is.
    fn kind(&self) -> Kind {
        self.info().kind
    }

    /// Whether it can run on a platform at all.
    fn supports(&self, platform: &Platform) -> bool;

    /// Refuses a scene that it cannot express, before any platform starts.
    fn accept(&self, scene: &SceneFile) -> Result<()>;

    /// Compiles whatever these platforms need.
    fn build(&mut self, _: &[Platform]) -> Result<()> {
        Ok(())
    }

    /// Starts it on a platform.
    fn open(&self, platform: &Platform) -> Result<Box<dyn Session>, Failure>;

    /// The fields in which two [`Trace::state`]s differ, the most telling first.
    fn diff(&self, expected: &[u8], actual: &[u8]) -> Vec<FieldDifference>;
}

/// An engine running on one platform. Dropping it ends whatever it started.
pub trait Session: Send {
    /// The version of the platform.
    fn version(&self) -> String;

    /// Carries out a plan. The caller checks that the trace is complete.
    fn run(&mut self, scene: &SceneFile, plan: &Plan, limit: Duration) -> Result<Trace, Failure>;

    /// Goes on in a process, page or wasm instance in which nothing has run.
    fn restart(&mut self) -> Result<(), Failure>;
}
