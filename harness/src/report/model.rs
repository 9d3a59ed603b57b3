//! The data of a report. Its JSON form is what `verify --json` prints.

use serde::{Deserialize, Serialize};

use crate::Outcome;
pub use crate::engine::{EngineInfo, FieldDifference, Scope};
use crate::engine::{Frame, Stray};
pub use crate::platform::NotReached;
use crate::platform::Platform;
use crate::scene_file::SceneFile;

/// Everything that one `verify`, or several merged ones, found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub verdict: Verdict,
    /// Sentences that justify the verdict.
    pub reasons: Vec<String>,
    /// Sentences on what limits the result without changing the verdict.
    pub warnings: Vec<String>,
    /// The platforms that ran every scene to its end.
    pub covered: Vec<String>,
    /// The platforms that the verdict says nothing about.
    pub not_reached: Vec<NotReached>,
    pub engine: EngineInfo,
    /// The version of the `isostep` command.
    pub harness_version: String,
    /// The operating system and processor, such as `linux-x86_64`.
    pub machine: String,
    /// A shell command that makes this report again.
    pub command: String,
    pub scenes: Vec<SceneReport>,
}

/// Whether client-side prediction would be safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Safe,
    Unsafe,
    #[default]
    Inconclusive,
}

impl Verdict {
    /// What it means for the exit status.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Safe => Outcome::Success,
            Self::Unsafe => Outcome::Different,
            Self::Inconclusive => Outcome::Inconclusive,
        }
    }
}

/// The findings for one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SceneReport {
    pub name: String,
    /// The SHA-256 of the scene's file, with CRLF read as LF.
    pub digest: String,
    pub ticks: u32,
    /// The platform that the others are compared with; `None` if none ran.
    pub reference: Option<String>,
    /// Every scene of a report lists the same platforms in the same order.
    pub platforms: Vec<PlatformResult>,
    /// `None` if no platform could measure it.
    pub drift: Option<DriftSummary>,
    /// The earliest difference between platforms, or else the earliest that any check showed.
    pub divergence: Option<Divergence>,
    /// Whether any body turned far enough to exercise trigonometry.
    pub tumbles: bool,
    /// Why agreement on this scene proves nothing, which rules out `safe`.
    pub flaw: Option<String>,
    /// The last tick on which one of the scene's inputs starts.
    pub last_input_tick: Option<u64>,
    #[serde(skip)]
    pub evidence: Evidence,
}

/// How one scene went on one platform.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlatformResult {
    pub name: String,
    pub version: String,
    /// Whether it is a wasm or JavaScript runtime, as opposed to a native build.
    pub wasm: bool,
    /// The per-tick comparison with the reference. Restores are under `checks`.
    pub status: Status,
    pub first_different_tick: Option<u32>,
    pub final_hash: Option<String>,
    /// Why the platform did not finish.
    pub failure: Option<String>,
    /// The further checks that ran here.
    pub checks: Vec<Check>,
}

impl PlatformResult {
    /// The result of a platform that has not run.
    pub fn of(platform: &Platform) -> Self {
        Self { name: platform.name().into(), wasm: platform.is_wasm(), ..Self::default() }
    }

    /// The checks that found a difference.
    pub fn failed_checks(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| !check.identical)
    }

    /// Whether the per-tick comparison or any check found a difference.
    pub fn differs(&self) -> bool {
        self.status == Status::Diverged || self.failed_checks().next().is_some()
    }
}

/// The result of comparing the hash of every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Identical,
    Diverged,
    #[default]
    Unavailable,
}

/// One comparison of two runs that should be the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    pub kind: CheckKind,
    pub identical: bool,
    pub first_different_tick: Option<u32>,
}

/// What was compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CheckKind {
    /// The platform's hashes with the reference's. Only a [`Divergence`] has this kind.
    Platforms,
    /// A second run in the same process with the first.
    Repeat,
    /// A run that goes through bytes into a fresh world on every tick with a straight one.
    RoundTrip,
    /// The reference's snapshot, restored on this platform, with the straight run.
    RestoreFromReference,
    /// This platform's snapshot, restored on the reference, with the straight run.
    RestoreOnReference,
    /// The run after each restore point with the straight run.
    Drift,
}

impl CheckKind {
    /// A noun phrase that names the check to a reader.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Platforms => "the run",
            Self::Repeat => "a second run in the same process",
            Self::RoundTrip => "a run saved and reloaded on every tick",
            Self::RestoreFromReference => "a run from the reference's snapshot",
            Self::RestoreOnReference => "the reference's run from this platform's snapshot",
            Self::Drift => "a restored run",
        }
    }
}

/// Position errors after a restore, in scene units: the largest over all points and platforms.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DriftSummary {
    /// How many ticks follow each restore.
    pub ticks: u32,
    pub restore_points: u32,
    /// For the engine's own restore.
    pub restored: f64,
    /// For the control, which rebuilds the world from poses and velocities.
    pub pose_only: f64,
    /// Element `k` is the error `k + 1` ticks after a restore.
    pub restored_curve: Vec<f64>,
    pub pose_only_curve: Vec<f64>,
}

/// A row of `drift --json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DriftPoint {
    pub tick: u32,
    pub restored: Stray,
    pub pose_only: Stray,
}

/// Where two runs first parted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Divergence {
    pub tick: u32,
    pub check: CheckKind,
    /// Where the `expected` values came from.
    pub reference: String,
    /// Where the `actual` values came from.
    pub platform: String,
    /// The first few differing fields; empty if the states could not be had.
    pub fields: Vec<FieldDifference>,
    /// How many fields differ in all.
    pub field_count: u32,
    /// The folder that reproduces it.
    pub bundle: Option<String>,
}

/// What the page and `merge` need beyond the JSON report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub scene: SceneFile,
    /// The reference's hash of every tick.
    pub hashes: Vec<String>,
    /// The reference's run, for playback. Gathered only when reports are written.
    pub frames: Vec<Frame>,
    /// The diverging run at the same ticks; empty if there is none.
    pub ghost: Vec<Frame>,
    /// The states at the divergence, for its bundle.
    #[serde(skip)]
    pub states: Option<States>,
}

/// The engine's own bytes around a divergence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct States {
    /// A snapshot of the tick before, unless the runs differ from tick 0.
    pub before: Option<Vec<u8>>,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}
