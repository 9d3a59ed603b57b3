//! The data of a report. Its JSON form is what `verify --json` prints.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{BaselineResult, Change, Check, CheckKind, Crossing, LeakSummary, Uses, Verdict};
pub use crate::engine::{Coverage, EngineInfo, FieldDifference, Hazard, Scope};
use crate::engine::{Frame, Saved, Stray};
pub use crate::platform::NotReached;
use crate::platform::Platform;
use crate::scene_file::SceneFile;

const RESERVATIONS_SHOWN: usize = 10;

/// Everything that one `verify`, or several merged ones, found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub verdict: Verdict,
    pub uses: Uses,
    /// Sentences that justify the verdict.
    pub reasons: Vec<String>,
    /// Sentences on what can cause a desync or a leak, and could not be tested. A verdict of `safe` is shown with their count.
    pub reservations: Vec<String>,
    /// Sentences on what else limits the result without changing the verdict.
    pub warnings: Vec<String>,
    /// The platforms that ran every scene to its end.
    pub covered: Vec<String>,
    /// The platforms that the verdict says nothing about.
    pub not_reached: Vec<NotReached>,
    /// The scenes of the embedded suite that the engine cannot express, each as its name and the reason.
    pub left_out: Vec<String>,
    /// The JavaScript engines inside the platforms covered.
    pub javascript_engines: Vec<String>,
    /// In a merge: the saves that were not shown to be portable by the runs themselves.
    pub crossings: Vec<Crossing>,
    /// What the user's source has that can cause a desync.
    pub hazards: Vec<Hazard>,
    /// `None` if none of the code is the user's source, or a difference ended the work early.
    pub coverage: Option<Coverage>,
    /// `None` unless the game has a view, or if a difference ended the work early.
    pub leaks: Option<LeakSummary>,
    /// `None` unless `--baseline` was given.
    pub baseline: Option<BaselineResult>,
    pub engine: EngineInfo,
    /// The version of the `isostep` command.
    pub harness_version: String,
    /// The operating system and processor, such as `linux-x86_64`.
    pub machine: String,
    /// A shell command that makes this report again.
    pub command: String,
    pub scenes: Vec<SceneReport>,
    /// A random id for each run that went into it, by which a copy is known.
    #[serde(skip)]
    pub run_ids: Vec<String>,
}

impl Report {
    /// The verdict for a reader. It is never a bare `safe` if there are reservations.
    pub fn headline(&self) -> String {
        match (self.verdict, self.reservations.len()) {
            (Verdict::Safe, 1) => "safe, with 1 reservation".into(),
            (Verdict::Safe, count @ 2..) => format!("safe, with {count} reservations"),
            (verdict, _) => verdict.word().into(),
        }
    }

    /// The reservations that a reader is shown beside the verdict.
    pub fn shown_reservations(&self) -> Vec<String> {
        let shown = self.reservations.iter().take(RESERVATIONS_SHOWN).cloned();
        let more = self.reservations.len().saturating_sub(RESERVATIONS_SHOWN);
        shown.chain((more > 0).then(|| format!("The JSON report lists {more} more."))).collect()
    }

    /// How one of its scenes differs from the baseline, if it does.
    pub fn change_in(&self, scene: &SceneReport) -> Option<&Change> {
        let mut changes = self.baseline.iter().flat_map(|baseline| &baseline.changes);
        changes.find(|change| change.scene == scene.name && change.digest == scene.digest)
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
    /// The length of a metre in the scene's units, which every distance here is in. `None` for a game.
    pub units_per_meter: Option<f64>,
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
    /// Why no restore was measured.
    pub cannot_save: Option<String>,
    /// Whether a compiled game's calls of the functions below were watched on any platform.
    pub watched: bool,
    /// The calls that read chance, a clock or the locale.
    pub impure_calls: BTreeSet<String>,
    /// The calls of functions whose last bits differ between platforms.
    pub approximate_calls: BTreeSet<String>,
    /// The functions of either kind whose results the state follows.
    pub follows: BTreeSet<String>,
    /// The real match, if this is the seed that one was played on. A merge has each machine's.
    pub matches: Vec<MatchSummary>,
    /// The last tick on which one of the scene's inputs starts.
    pub last_input_tick: Option<u64>,
    #[serde(skip)]
    pub evidence: Evidence,
}

/// A match between a real host and its guests.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchSummary {
    pub ticks: u32,
    /// The platforms of the host, before and after it was saved.
    pub host: String,
    pub restored_host: Option<String>,
    /// Where its replay was played, if the game has a view.
    pub replayed_on: Option<String>,
    /// A player who left and came back is listed twice.
    pub guests: Vec<GuestSummary>,
    /// Why it ended early, if not for a desync.
    pub incomplete: Option<String>,
}

impl MatchSummary {
    pub fn rollbacks(&self) -> u32 {
        self.guests.iter().map(|guest| guest.rollbacks).sum()
    }
}

/// What one guest did in a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GuestSummary {
    pub name: String,
    pub platform: String,
    pub joined_at: u32,
    /// How many of the host's checksums it compared with its own.
    pub checksums: u32,
    /// How many frames of its view it played. It gets those or checksums.
    #[serde(default)]
    pub frames: u32,
    pub rollbacks: u32,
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

    /// Records a comparison. Several of one kind make one check, which keeps the earliest difference.
    pub fn note(&mut self, check: Check) {
        let rank = |check: &Check| (check.identical, check.first_different_tick);
        match self.checks.iter_mut().find(|earlier| earlier.kind == check.kind) {
            Some(earlier) if rank(&check) < rank(earlier) => *earlier = check,
            Some(_) => {}
            None => self.checks.push(check),
        }
    }

    /// Whether it ran every check to its end.
    pub fn finished(&self) -> bool {
        self.status != Status::Unavailable && self.failure.is_none()
    }

    /// The name without the machine that a merge puts before it.
    pub fn runtime(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The checks that found a difference.
    pub fn failed_checks(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| !check.identical)
    }

    /// Whether its run is not the reference's. The reference can differ only from its own first run, which a check
    /// reports.
    pub fn differs_from_reference(&self) -> bool {
        let is_repeat = |check: &Check| matches!(check.kind, CheckKind::Repeat | CheckKind::Alone);
        self.status == Status::Diverged && !self.failed_checks().any(is_repeat)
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
    /// Empty for a game, which has no control.
    pub pose_only_curve: Vec<f64>,
}

impl DriftSummary {
    /// The control's error, if there is a control.
    pub fn control(&self) -> Option<f64> {
        (!self.pose_only_curve.is_empty()).then_some(self.pose_only)
    }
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
    /// The tick that `fields` are of. It is later than `tick` if the runs agreed there when they were made again.
    pub fields_tick: Option<u32>,
    /// The folder that reproduces it.
    pub bundle: Option<String>,
}

impl Divergence {
    /// The field to name if there is room for only one: a body's, if any differs.
    pub fn first_field(&self) -> Option<&FieldDifference> {
        self.fields.iter().min_by_key(|field| field.scope != Scope::Body)
    }

    /// Says why the fields are of a later tick.
    pub fn fields_note(&self, later: u32) -> String {
        match self.check {
            CheckKind::Replay => format!("The fields are of the last tick, {later}."),
            _ => format!("It differs from run to run, and the fields are of tick {later}."),
        }
    }

    /// Whether this is its tick, or the last on which the runs agreed.
    pub fn is_at(&self, tick: u32) -> bool {
        (self.tick.saturating_sub(1)..=self.tick).contains(&tick)
    }
}

/// What the page and `merge` need beyond the JSON report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub scene: SceneFile,
    /// The reference's hash of every tick.
    pub hashes: Vec<String>,
    /// See [`Trace::digests`](crate::engine::Trace::digests). Gathered only for a baseline.
    #[serde(skip)]
    pub digests: Vec<String>,
    /// The reference's saves, for `merge` to cross between machines.
    pub saves: Vec<Saved>,
    /// The reference's run, for playback. Gathered only when reports are written.
    pub frames: Vec<Frame>,
    /// The diverging run at the same ticks; empty if there is none.
    pub ghost: Vec<Frame>,
    /// The states at the divergence, for its bundle.
    #[serde(skip)]
    pub states: Option<States>,
}

impl Evidence {
    /// A hash of every tick that is the same in every release.
    pub fn stable_hashes(&self) -> &[String] {
        if self.digests.is_empty() { &self.hashes } else { &self.digests }
    }
}

/// The engine's own bytes around a divergence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct States {
    /// A snapshot of the tick before, unless the runs differ from tick 0.
    pub before: Option<Vec<u8>>,
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}
