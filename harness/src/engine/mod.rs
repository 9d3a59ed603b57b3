//! The seam between the verdict and the simulation that it judges.

pub mod builtin;
mod difference;
mod foreign;
mod plan;

use std::time::Duration;

pub use difference::{FieldDifference, Scope};
pub use plan::{Frame, Plan, Pose, Saved, Stray, Trace};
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
    /// The digest of the sources that isostep was built from.
    pub source_digest: Option<String>,
}

/// A simulation that `verify` and `drift` can measure.
pub trait Engine: Sync {
    /// Its name and versions.
    fn info(&self) -> EngineInfo;

    /// Whether it can run on a platform at all.
    fn supports(&self, platform: &Platform) -> bool;

    /// Refuses a scene that it cannot express, before any platform starts.
    fn accept(&self, scene: &SceneFile) -> Result<()>;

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
}
