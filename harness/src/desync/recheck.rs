//! Simulates a replay again on a platform, against its recorded hashes.

use std::time::Duration;

use isostep::replay::Replay;
use isostep::{Snapshot, World};
use isostep_job::{Job, Source};
use serde::Serialize;

use super::Contrast;
use crate::engine::builtin::JobSession;
use crate::platform::{Failure, Platform};
use crate::report::Status;

/// What one platform made of a replay.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recheck {
    pub name: String,
    pub version: Option<String>,
    pub status: Status,
    pub first_different_tick: Option<u64>,
    /// Why it is unavailable, or could not go on.
    pub failure: Option<String>,
    /// Whether that failure counts even if the platform was not asked for.
    #[serde(skip)]
    pub broke_off: bool,
    /// The recording as `a`, and the platform as `b`.
    pub contrast: Option<Contrast>,
}

/// `file` is the replay as it was recorded, which the platform reads for itself. Without a `limit`, each job
/// gets one that even the interpreter keeps.
pub fn recheck(replay: &Replay, file: &[u8], platform: &Platform, limit: Option<Duration>) -> Recheck {
    let mut result = Recheck {
        name: platform.name().into(),
        version: None,
        status: Status::Unavailable,
        first_different_tick: None,
        failure: None,
        broke_off: false,
        contrast: None,
    };
    let limit = limit.unwrap_or_else(|| generous_limit(replay));
    if let Err(failure) = simulate(replay, file, platform, limit, &mut result) {
        result.broke_off = result.version.is_some() || failure.is_the_engines();
        result.failure = Some(failure.to_string());
    }
    result
}

fn generous_limit(replay: &Replay) -> Duration {
    let ticks = replay.first_tick()..=replay.last_tick();
    let commands: usize = ticks.clone().map(|tick| replay.commands_at(tick).len()).sum();
    let bodies = (World::from_snapshot(replay.start()).body_count() + commands + 1) as u64;
    Duration::from_millis(
        (ticks.count() as u64).saturating_mul(bodies).saturating_add(60_000).min(86_400_000),
    )
}

fn simulate(
    replay: &Replay,
    file: &[u8],
    platform: &Platform,
    limit: Duration,
    result: &mut Recheck,
) -> Result<(), Failure> {
    let mut session = JobSession::open(platform)?;
    result.version = Some(session.version());
    let mut job = Job { source: Source::Replay(file.into()), until: replay.last_tick(), ..Job::default() };
    let (output, refusal) = match session.run_job(&job, limit) {
        // A world that has diverged may refuse a later command. What comes before that still counts.
        Err(Failure::BadInput(cause)) => {
            let tick = first_refusal(replay).ok_or_else(|| Failure::Refused(cause.clone()))?;
            job.until = tick - 1;
            (session.run_job(&job, limit)?, Some((tick, cause)))
        }
        output => (output?, None),
    };
    if output.first_tick != replay.first_tick() {
        return Err(Failure::BadAnswer("it began at another tick".into()));
    }
    let recorded = |tick| replay.hash_at(tick).map(|hash| hash.to_bytes());
    let mismatch =
        (output.first_tick..).zip(output.hashes).find(|&(tick, hash)| recorded(tick) != Some(hash));
    (result.first_different_tick, result.failure) = match (mismatch, refusal) {
        (Some((tick, _)), _) => (Some(tick), None),
        (None, Some((tick, cause))) => (Some(tick), Some(format!("it refused a recorded command: {cause}"))),
        (None, None) => (None, None),
    };
    result.status = if result.first_different_tick.is_some() { Status::Diverged } else { Status::Identical };

    let Some((tick, _)) = mismatch else { return Ok(()) };
    let mut known =
        [tick].into_iter().chain(replay.keyframe_ticks().filter(|&later| later > tick && later <= job.until));
    result.contrast = Some(Contrast::default());
    if let Some(expected) = known.find_map(|tick| replay.state_at(tick).ok().flatten()) {
        let job = Job { until: expected.tick(), save_at: vec![expected.tick()], ..job.clone() };
        let actual = Snapshot::from_bytes(&session.run_job(&job, limit)?.saves[0]);
        let actual = actual.map_err(|error| Failure::BadAnswer(error.to_string()))?;
        result.contrast = Some(Contrast::of_states(&expected, &actual));
    }
    Ok(())
}

/// The first tick with a command that this build refuses.
fn first_refusal(replay: &Replay) -> Option<u64> {
    let mut world = World::from_snapshot(replay.start());
    (replay.first_tick() + 1..=replay.last_tick()).find(|_| replay.step(&mut world).is_err())
}
