//! The seam between the verdict and the simulation that it judges.

pub mod builtin;
mod difference;
mod foreign;
pub mod game;
pub mod peer;
mod plan;
pub mod replay;
pub mod schedule;
mod source;
pub mod trials;

use std::collections::BTreeMap;
use std::time::Duration;

pub use difference::{FieldDifference, Scope};
pub use foreign::Room;
pub use plan::{Extreme, Frame, Plan, Pose, Saved, Stray, Trace, first_difference};
use serde::{Deserialize, Serialize};
pub use source::Hazard;

use self::peer::{PeerReply, Turn};
use self::replay::{ReplayReply, ReplayRequest};
use self::trials::{TrialReply, TrialRequest};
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
    pub kind: Kind,
    /// The version of each package that an adapter or a game depends on directly.
    pub packages: BTreeMap<String, String>,
    /// The options that chose the features of a game's crate.
    pub features: Vec<String>,
    /// How many bots a game is offered. Only a match uses them.
    pub players: Option<u32>,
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
    /// A room's definition, in JavaScript.
    Room,
}

impl Kind {
    /// Whether it plays seeds, and not scenes.
    pub fn is_game(self) -> bool {
        matches!(self, Self::Crate | Self::Program | Self::Room)
    }

    /// Whether its arithmetic is that of a JavaScript engine.
    pub fn is_javascript(self) -> bool {
        matches!(self, Self::Javascript | Self::Room)
    }
}

/// Which of a game's functions the runs reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    pub never_ran: Vec<Function>,
    /// Why that is not known.
    pub unmeasured: Option<String>,
}

impl From<Result<Vec<Function>, String>> for Coverage {
    fn from(measured: Result<Vec<Function>, String>) -> Self {
        Self { unmeasured: measured.clone().err(), never_ran: measured.unwrap_or_default() }
    }
}

/// A function in a game's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub file: String,
    pub line: u32,
}

/// Plays every run in a session, so that their coverage can be measured.
pub type Playthrough<'a> = &'a dyn Fn(&mut dyn Session) -> Result<(), Failure>;

/// A simulation that `verify` and `drift` can measure.
pub trait Engine: Sync {
    /// Its name and versions.
    fn info(&self) -> EngineInfo;

    /// What sort of simulation it is.
    fn kind(&self) -> Kind {
        self.info().kind
    }

    /// Whether it is the user's own code: a game, a room or an adapter.
    fn is_users(&self) -> bool {
        self.kind().is_game()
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

    /// What in the user's source can cause a desync.
    fn hazards(&self) -> Vec<Hazard> {
        Vec::new()
    }

    /// What `play` reaches of the user's code, on one of these platforms. `None` if there is no such code to look at.
    fn coverage(&self, _: &[Platform], _play: Playthrough) -> Option<Coverage> {
        None
    }
}

/// An engine running on one platform. Dropping it ends whatever it started.
pub trait Session: Send {
    /// The version of the platform.
    fn version(&self) -> String;

    /// Carries out a plan. The caller checks that the trace is complete.
    fn run(&mut self, scene: &SceneFile, plan: &Plan, limit: Duration) -> Result<Trace, Failure>;

    /// Takes a turn as a peer of a match. Only a session whose traces have [`Trace::is_match`] is asked to.
    fn play(&mut self, _: &SceneFile, _: &Turn, _limit: Duration) -> Result<PeerReply, Failure> {
        Err(Failure::Refused("it is no match".into()))
    }

    /// Makes trials of a view. Only a session whose traces have [`Trace::has_view`] is asked to.
    fn try_changes(
        &mut self,
        _: &SceneFile,
        _: &TrialRequest,
        _limit: Duration,
    ) -> Result<TrialReply, Failure> {
        Err(Failure::Refused("it has no view".into()))
    }

    /// Opens or plays a match replay.
    fn replay(&mut self, _: &ReplayRequest, _limit: Duration) -> Result<ReplayReply, Failure> {
        Err(Failure::Refused("it is no match".into()))
    }

    /// Goes on in a process, page or wasm instance in which nothing has run.
    fn restart(&mut self) -> Result<(), Failure>;
}
