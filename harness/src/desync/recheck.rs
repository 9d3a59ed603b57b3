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
    /// What `compared_with` names as `a`, and the platform as `b`.
    pub contrast: Option<Contrast>,
    /// `recorded`, or for a match `host` or another platform.
    pub compared_with: String,
    /// For a desync report: `host` or `guest`, if it came to the state of either.
    pub agrees_with: Option<&'static str>,
}

impl Recheck {
    /// The result of a platform that has not run.
    pub fn of(platform: &Platform) -> Self {
        Self {
            name: platform.name().into(),
            version: None,
            status: Status::Unavailable,
            first_different_tick: None,
            failure: None,
            broke_off: false,
            contrast: None,
            compared_with: "recorded".into(),
            agrees_with: None,
        }
    }

    pub fn fail(&mut self, failure: &Failure) {
        self.broke_off = self.version.is_some() || failure.is_the_engines();
        self.failure = Some(failure.to_string());
    }

    /// Keeps the earliest such tick.
    pub fn differ_from(&mut self, tick: u64) {
        self.status = Status::Diverged;
        self.first_different_tick = Some(self.first_different_tick.map_or(tick, |own| own.min(tick)));
    }
}

/// Without a `limit`, each simulation gets one that even the interpreter keeps.
pub fn recheck(replay: &Replay, platform: &Platform, limit: Option<Duration>) -> Recheck {
    let mut result = Recheck::of(platform);
    if let Err(failure) = simulate(replay, platform, limit, &mut result) {
        result.fail(&failure);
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
