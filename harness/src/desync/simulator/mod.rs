//! Simulates a replay under its own rules: on this build if they are the current ones, and otherwise on the
//! archived wasm module of the last release that had them.

mod rules1;

use std::time::Duration;

use isostep::replay::Replay;
use isostep::{RULES_VERSION, Snapshot, World};
use isostep_job::replay_check;

use crate::engine::builtin::JobSession;
use crate::platform::{self, Failure, Platform, Runner};

/// The module of each rules version, from 1. See docs/internals/releasing.md.
const ARCHIVE: &[&[u8]] = &[
    include_bytes!("../../../archive/rules1.wasm"),
    include_bytes!("../../../archive/rules2.wasm"),
    // The next one goes here.
];
const _: () = assert!(ARCHIVE.len() + 1 >= RULES_VERSION as usize, "archive the module of the last rules");

/// The first tick whose hash is not the recorded one and the snapshots asked for, or why the file was refused.
type Reply = Result<(Option<u64>, Vec<Vec<u8>>), String>;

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
        let (first_mismatch, mut states) = self.ask(replay, &[], until)?;
        Ok(Simulated { first_mismatch, state: states.remove(0) })
    }

    /// The recorded states of these ascending ticks, as far as the replay follows from its commands.
    fn states(&mut self, replay: &Replay, ticks: &[u64]) -> Result<Vec<Snapshot>, Failure> {
        let mut recorded = Vec::new();
        for batch in ticks.chunks(if self.speaks_rules1_jobs { usize::MAX } else { 1 }) {
            let (&until, earlier) = batch.split_last().unwrap_or((&0, &[]));
            let (mismatch, states) = self.ask(replay, earlier, until)?;
            recorded
                .extend(states.into_iter().filter(|state| mismatch.is_none_or(|tick| state.tick() < tick)));
        }
        Ok(recorded)
    }

    /// The first mismatch, and the states of `earlier` and `until`. Only the rules 1 module can give earlier ones.
    fn ask(
        &mut self,
        replay: &Replay,
        earlier: &[u64],
        until: u64,
    ) -> Result<(Option<u64>, Vec<Snapshot>), Failure> {
        let (file, limit) = (replay.to_bytes(), self.time_limit.unwrap_or_else(|| generous_limit(replay)));
        let ticks = [earlier, &[until]].concat();
        let reply = if self.speaks_rules1_jobs {
            rules1::read_reply(
                &self.runner.call(&rules1::request(&file, &ticks, until), limit)?,
                replay,
                until,
            )
        } else {
            let reply =
                replay_check::read_reply(&self.runner.call(&replay_check::request(&file, until), limit)?);
            reply.map(|reply| reply.map(|own| (own.first_mismatch, vec![own.snapshot])))
        };
        let garbled = || Failure::BadAnswer("it was cut short or garbled".into());
        let (first_mismatch, snapshots) = reply.ok_or_else(garbled)?.map_err(Failure::Refused)?;
        let states: Vec<_> = snapshots.iter().filter_map(|bytes| Snapshot::from_bytes(bytes).ok()).collect();
        if states.iter().map(Snapshot::tick).eq(ticks) {
            Ok((first_mismatch, states))
        } else {
            Err(garbled())
        }
    }
}

/// How many states of a replay can be had in reasonable time. Later modules simulate from the start for each.
pub fn most_states(rules: u32) -> u64 {
    if rules == 1 { 3600 } else { 60 }
}

/// The recorded states of these ascending ticks of a replay of older rules. From the first tick that does not follow
/// from its commands there are none.
pub fn archived_states(replay: &Replay, ticks: &[u64]) -> Result<Vec<Snapshot>, Failure> {
    let simulate = |platform| Simulator::open(replay.rules_version(), platform, None)?.states(replay, ticks);
    // The interpreter is always there, but about 40 times slower.
    simulate(&Platform::Node).or_else(|_| simulate(&Platform::Wasmi))
}

/// As [`Replay::state_at`], for a replay of any rules.
pub fn recorded_state(replay: &Replay, tick: u64) -> Result<Option<Snapshot>, isostep::Error> {
    let rules = replay.rules_version();
    let is_stored = tick == replay.first_tick() || replay.keyframe_ticks().any(|stored| stored == tick);
    if rules == RULES_VERSION || is_stored || replay.hash_at(tick).is_none() {
        return replay.state_at(tick);
    }
    Ok(archived_states(replay, &[tick]).ok().and_then(|mut states| states.pop()))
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
