//! isostep itself: the portable job, carried to any platform.

use std::borrow::Cow;
use std::env::consts::{ARCH, OS};
use std::time::Duration;

use isostep::{Difference, Fx, Lanes, Scope, Snapshot};
use isostep_job::{self as job, Job, Output, Refusal, Source};
use sha2::{Digest, Sha256};

use super::{Engine, EngineInfo, FieldDifference, Frame, Kind, Plan, Pose, Saved, Session, Stray, Trace};
use crate::platform::{self, Encoding, Failure, Platform, Runner, Worker};
use crate::scene_file::SceneFile;
use crate::{Result, files};

/// The very module that the npm package ships.
pub(crate) const MODULE: &[u8] = include_bytes!("../../wasm/isostep_bg.wasm");
const MODULE_SIZE_LIMIT: u64 = 64 << 20;
/// How long a platform may take to say its version.
const GREETING_LIMIT: Duration = Duration::from_secs(60);

/// The embedded module, or the file that `ISOSTEP_WASM` names.
fn module() -> Result<Cow<'static, [u8]>, Failure> {
    let Some(path) = std::env::var_os("ISOSTEP_WASM").filter(|path| !path.is_empty()) else {
        return Ok(MODULE.into());
    };
    files::read(path.as_ref(), MODULE_SIZE_LIMIT)
        .map(Cow::from)
        .map_err(|error| Failure::Refused(error.to_string()))
}

/// The engine `isostep`.
pub struct Isostep;

impl Engine for Isostep {
    fn info(&self) -> EngineInfo {
        EngineInfo {
            name: super::DEFAULT.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            rules_version: Some(isostep::RULES_VERSION),
            module_digest: module().ok().map(|module| hex::encode(Sha256::digest(module))),
            kind: Kind::Isostep,
            ..EngineInfo::default()
        }
    }

    /// Spares the digest of the module.
    fn kind(&self) -> Kind {
        Kind::Isostep
    }

    fn supports(&self, platform: &Platform) -> bool {
        *platform != Platform::Debug
    }

    fn accept(&self, scene: &SceneFile) -> Result<()> {
        scene.parse().map(drop)
    }

    fn open(&self, platform: &Platform) -> Result<Box<dyn Session>, Failure> {
        Ok(Box::new(JobSession::open(platform)?))
    }

    fn diff(&self, expected: &[u8], actual: &[u8]) -> Vec<FieldDifference> {
        match (Snapshot::from_bytes(expected), Snapshot::from_bytes(actual)) {
            (Ok(expected), Ok(actual)) => diff_snapshots(&expected, &actual),
            _ => Vec::new(),
        }
    }
}

/// The fields in which two snapshots differ, those of bodies first.
pub(super) fn diff_snapshots(expected: &Snapshot, actual: &Snapshot) -> Vec<FieldDifference> {
    let mut differences = expected.diff(actual);
    differences.sort_by_key(|difference| difference.scope != Scope::Body);
    let convert = |Difference { scope, name, field, a, b, .. }| FieldDifference {
        scope: scope.into(),
        name,
        field,
        expected: a,
        actual: b,
    };
    differences.into_iter().map(convert).collect()
}

/// Among how many threads [`Platform::NativeThreads`] divides each step.
const THREADS: usize = 3;

/// A platform that is ready for jobs.
pub struct JobSession(Box<dyn Runner>);

impl JobSession {
    /// Starts a platform.
    pub fn open(platform: &Platform) -> Result<Self, Failure> {
        let native = |setup: job::Setup, version: String| -> Box<dyn Runner> {
            Box::new(Worker::start(version, move |request| Ok(job::answer(request, setup))))
        };
        let runner = match platform {
            Platform::Native => {
                native(|world| world.set_max_threads(1), format!("{OS}-{ARCH}, {}", Lanes::default().name()))
            }
            Platform::NativeScalar => {
                let setup: job::Setup = |world| {
                    world.set_lanes(Lanes::Scalar);
                    world.set_max_threads(1);
                };
                native(setup, format!("{OS}-{ARCH}, scalar"))
            }
            // Most scenes are too small to be divided unless they are made to.
            Platform::NativeThreads => {
                native(|world| world.force_threads(THREADS), format!("{OS}-{ARCH}, {THREADS} threads"))
            }
            Platform::External { command, .. } => {
                platform::open_command(platform::command(command), Encoding::Hex)?
            }
            wasm => platform::open_module(wasm, module()?)?,
        };
        Self::greet(runner, platform)
    }

    /// Makes sure that a runner holds the same version of isostep as this program.
    pub fn greet(mut runner: Box<dyn Runner>, platform: &Platform) -> Result<Self, Failure> {
        if job::same_version(&runner.call(b"?", GREETING_LIMIT)?) {
            return Ok(Self(runner));
        }
        Err(Failure::Stale(if platform.is_wasm() {
            "the wasm module is of another version of isostep; rebuild it with `cargo xtask wasm`".into()
        } else {
            "the runner is of another version of isostep; rebuild it".into()
        }))
    }

    /// The version of the platform.
    pub fn version(&self) -> String {
        self.0.version()
    }

    /// The platform, for other messages than jobs.
    pub fn into_runner(self) -> Box<dyn Runner> {
        self.0
    }

    /// Carries out a job. An output that lacks a hash or a snapshot is a failure.
    pub fn run_job(&mut self, job: &Job, limit: Duration) -> Result<Output, Failure> {
        let output =
            Output::from_reply(&self.0.call(&job.to_request(), limit)?).map_err(|refusal| match refusal {
                Refusal::Script(cause) => Failure::BadInput(cause),
                Refusal::Snapshot(cause) => Failure::Refused(format!("cannot read a snapshot: {cause}")),
                Refusal::OtherVersion | Refusal::Malformed => {
                    Failure::BadAnswer("it was cut short or garbled".into())
                }
            })?;
        let due = job.until.saturating_add(1).saturating_sub(output.first_tick);
        if output.hashes.len() as u64 != due {
            return Err(Failure::BadAnswer(format!("{} hashes where {due} were due", output.hashes.len())));
        }
        if output.saves.len() != job.save_at.len() {
            return Err(Failure::BadAnswer("it lacks a snapshot that was asked for".into()));
        }
        Ok(output)
    }
}

impl Session for JobSession {
    fn version(&self) -> String {
        self.version()
    }

    fn run(&mut self, scene: &SceneFile, plan: &Plan, limit: Duration) -> Result<Trace, Failure> {
        // A snapshot is also the form in which a state is inspected.
        let mut save_at: Vec<_> = plan.save_at.iter().copied().chain(plan.inspect_at).collect();
        save_at.sort_unstable();
        save_at.dedup();
        let widen = |ticks: &[u32]| ticks.iter().map(|&tick| tick.into()).collect();
        let job = Job {
            source: Source::Scene(scene.bytes.clone()),
            from: plan.from.as_ref().map(|saved| saved.bytes.clone()),
            until: plan.until.into(),
            round_trip: plan.round_trip,
            save_at: widen(&save_at),
            frames_every: plan.frames_every.map(u64::from),
            frames_at: widen(&plan.frames_at),
            restore_at: widen(&plan.restore_at),
            drift_ticks: plan.drift_ticks,
            control: plan.control,
            detours: Vec::new(),
            flip_bit_at: plan.flip_bit_at.map(u64::from),
        };
        Ok(to_trace(self.run_job(&job, limit)?, plan, &save_at))
    }

    fn restart(&mut self) -> Result<(), Failure> {
        self.0.restart()
    }
}

fn number(bits: i64) -> f64 {
    Fx::from_bits(bits).to_f64()
}

fn angle_of_chord(bits: i64) -> f64 {
    2.0 * (number(bits) / 2.0).min(1.0).asin()
}

fn to_trace(output: Output, plan: &Plan, save_at: &[u32]) -> Trace {
    let mut saves: Vec<_> =
        save_at.iter().zip(output.saves).map(|(&tick, bytes)| Saved { tick, bytes }).collect();
    let inspected = saves.iter().find(|saved| Some(saved.tick) == plan.inspect_at);
    let state = inspected.map(|saved| saved.bytes.clone()).unwrap_or_default();
    saves.retain(|saved| plan.save_at.contains(&saved.tick));

    let stray = |stray: &job::Stray| Stray {
        identical: stray.first_different_tick.is_none(),
        first_different_tick: stray.first_different_tick.map(|tick| tick as u32),
        position: number(stray.position),
        angle: angle_of_chord(stray.turn),
        velocity: number(stray.velocity),
    };
    let pose = |job::Pose { name, position: [x, y], heading: [cos, sin] }| Pose {
        id: name,
        x: number(x),
        y: number(y),
        angle: number(sin).atan2(number(cos)),
    };
    let frame = |frame: job::Frame| Frame {
        tick: frame.tick as u32,
        bodies: frame.bodies.into_iter().map(pose).collect(),
    };
    Trace {
        hashes: output.hashes.iter().map(hex::encode).collect(),
        contact_changes: output.contact_changes,
        largest_turn: angle_of_chord(output.largest_turn),
        flaw: (!output.moved).then(|| "no body ever moved".into()),
        saves,
        state,
        frames: output.frames.into_iter().map(frame).collect(),
        restored: output.restored.strays.iter().map(stray).collect(),
        pose_only: output.pose_only.strays.iter().map(stray).collect(),
        restored_curve: output.restored.curve.into_iter().map(number).collect(),
        pose_only_curve: output.pose_only.curve.into_iter().map(number).collect(),
        ..Trace::default()
    }
}
