//! Simulates a replay under its own rules: on this build if they are the current ones, and otherwise on the
//! archived wasm module of the last release that had them.

mod rules1;

use std::time::Duration;

use isostep::replay::Replay;
use isostep::{RULES_VERSION, Snapshot, World};
use isostep_job::replay_check;

use crate::engine::builtin::JobSession;
use crate::platform::{self, Failure, Platform, Runner};

/// The module of each rules version, from 1. See docs/versions.md.
const ARCHIVE: &[&[u8]] = &[
    include_bytes!("../../../archive/rules1.wasm"),
    // The next one goes here.
];
const _: () = assert!(ARCHIVE.len() + 1 >= RULES_VERSION as usize, "archive the module of the last rules");

/// A platform that is ready for replays of one rules version.
pub struct Simulator {
    runner: Box<dyn Runner>,
    speaks_rules1_jobs: bool,
    /// The user's limit on one simulation.
    time_limit: Option<Duration>,
}

/// What simulating a replay from its start led to.
pub struct Simulated {
    /// The first tick whose hash is not the recorded one.
    pub first_mismatch: Option<u64>,
    /// The state on the last tick.
    pub state: Snapshot,
}

impl Simulator {
    /// For older rules, the platform is one that runs wasm.
    pub fn open(rules: u32, platform: &Platform, time_limit: Option<Duration>) -> Result<Self, Failure> {
        let archived = rules < RULES_VERSION;
        let runner = if archived {
            platform::open_module(platform, ARCHIVE[rules as usize - 1].into())?
        } else {
            JobSession::open(platform)?.into_runner()
        };
        Ok(Self { runner, speaks_rules1_jobs: archived && rules == 1, time_limit })
    }

    /// The version of the platform.
    pub fn version(&self) -> String {
        self.runner.version()
    }

    /// Simulates up to the tick `until`, which is in the replay.
    pub fn run(&mut self, replay: &Replay, until: u64) -> Result<Simulated, Failure> {
        let (file, limit) = (replay.to_bytes(), self.time_limit.unwrap_or_else(|| generous_limit(replay)));
        let reply = if self.speaks_rules1_jobs {
            rules1::read_reply(&self.runner.call(&rules1::request(&file, until), limit)?, replay, until)
        } else {
            replay_check::read_reply(&self.runner.call(&replay_check::request(&file, until), limit)?)
        };
        let garbled = || Failure::BadAnswer("it was cut short or garbled".into());
        let replay_check::Simulated { first_mismatch, snapshot } =
            reply.ok_or_else(garbled)?.map_err(Failure::Refused)?;
        let state = Snapshot::from_bytes(&snapshot).ok().filter(|state| state.tick() == until);
        Ok(Simulated { first_mismatch, state: state.ok_or_else(garbled)? })
    }
}

/// As [`Replay::state_at`], for a replay of any rules.
pub fn recorded_state(replay: &Replay, tick: u64) -> Result<Option<Snapshot>, isostep::Error> {
    let rules = replay.rules_version();
    let is_stored = tick == replay.first_tick() || replay.keyframe_ticks().any(|stored| stored == tick);
    if rules == RULES_VERSION || is_stored || replay.hash_at(tick).is_none() {
        return replay.state_at(tick);
    }
    // The interpreter is always there, but about 40 times slower.
    let simulate = |platform| Simulator::open(rules, platform, None)?.run(replay, tick);
    let simulated = [Platform::Node, Platform::Wasmi].iter().find_map(|platform| simulate(platform).ok());
    Ok(simulated.filter(|simulated| simulated.first_mismatch.is_none()).map(|simulated| simulated.state))
}

/// A millisecond for each body and tick, which even the interpreter keeps.
fn generous_limit(replay: &Replay) -> Duration {
    let ticks = replay.first_tick()..=replay.last_tick();
    let commands: usize = ticks.clone().map(|tick| replay.commands_at(tick).len()).sum();
    let bodies = (World::from_snapshot(replay.start()).body_count() + commands + 1) as u64;
    Duration::from_millis(
        (ticks.count() as u64).saturating_mul(bodies).saturating_add(60_000).min(86_400_000),
    )
}
