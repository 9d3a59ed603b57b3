//! Simulates a replay again on a platform, against its recorded hashes.

use std::time::Duration;

use isostep::replay::Replay;
use serde::Serialize;

use super::Contrast;
use super::simulator::{Simulator, recorded_state};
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

/// Without a `limit`, each simulation gets one that even the interpreter keeps.
pub fn recheck(replay: &Replay, platform: &Platform, limit: Option<Duration>) -> Recheck {
    let mut result = Recheck {
        name: platform.name().into(),
        version: None,
        status: Status::Unavailable,
        first_different_tick: None,
        failure: None,
        broke_off: false,
        contrast: None,
    };
    if let Err(failure) = simulate(replay, platform, limit, &mut result) {
        result.broke_off = result.version.is_some() || failure.is_the_engines();
        result.failure = Some(failure.to_string());
    }
    result
}

fn simulate(
    replay: &Replay,
    platform: &Platform,
    limit: Option<Duration>,
    result: &mut Recheck,
) -> Result<(), Failure> {
    let mut simulator = Simulator::open(replay.rules_version(), platform, limit)?;
    result.version = Some(simulator.version());
    result.first_different_tick = simulator.run(replay, replay.last_tick())?.first_mismatch;
    let Some(tick) = result.first_different_tick else {
        result.status = Status::Identical;
        return Ok(());
    };
    (result.status, result.contrast) = (Status::Diverged, Some(Contrast::default()));
    let mut known = [tick].into_iter().chain(replay.keyframe_ticks().filter(|&later| later > tick));
    if let Some(expected) = known.find_map(|tick| recorded_state(replay, tick).ok().flatten()) {
        let actual = simulator.run(replay, expected.tick())?.state;
        result.contrast = Some(Contrast::of_states(&expected, &actual));
    }
    Ok(())
}
