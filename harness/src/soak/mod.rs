//! Puts random worlds through edits and rollbacks on several platforms, until two runs disagree.

mod shrink;
pub mod summary;

use std::time::Duration;

use isostep::Snapshot;
use isostep_job::{Detour, Job, Output, Source};
use isostep_trial::Trial;

use crate::desync::Contrast;
use crate::engine::builtin::JobSession;
use crate::platform::{Failure, Platform};

/// Carries out jobs. Tests put faults in one.
pub trait Subject {
    /// As [`JobSession::run_job`].
    fn run_job(&mut self, job: &Job, limit: Duration) -> Result<Output, Failure>;
}

impl Subject for JobSession {
    fn run_job(&mut self, job: &Job, limit: Duration) -> Result<Output, Failure> {
        Self::run_job(self, job, limit)
    }
}

/// A started platform.
pub struct Contender {
    pub platform: Platform,
    pub subject: Box<dyn Subject>,
    /// As [`Job::flip_bit_at`], for every job.
    pub flip_bit_at: Option<u64>,
}

/// The platforms of a soak. The straight run on the first is what every run with rollbacks must equal, its
/// own included, in hashes and events. It simulates every island, and they reuse all that they can.
pub struct Panel {
    pub contenders: Vec<Contender>,
    /// For one job.
    pub limit: Duration,
    /// How many times the runs with rollbacks have copied a body from an abandoned timeline.
    pub reused_bodies: u64,
}

/// A platform gave no answer.
#[derive(Debug)]
pub struct Breakdown {
    /// Its place in the panel.
    pub contender: usize,
    pub failure: Failure,
}

/// A run that left the straight one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The platform's place in the panel.
    pub contender: usize,
    /// The first tick that differs.
    pub tick: u64,
}

/// The straight run, and the one with rollbacks.
fn jobs(trial: &Trial) -> Result<[Job; 2], Breakdown> {
    let text = trial
        .to_scene()
        .map_err(|error| Breakdown { contender: 0, failure: Failure::Refused(error.to_string()) })?;
    let straight = Job { source: Source::Scene(text.into()), until: trial.ticks, ..Job::default() };
    let detours = trial.rollbacks.iter().map(|own| Detour {
        at: own.at,
        ticks: own.ticks,
        commands_from: own.inputs_from,
    });
    let rough = Job { detours: detours.collect(), round_trip: trial.through_bytes, ..straight.clone() };
    Ok([straight, rough])
}

impl Panel {
    /// Runs a trial on every platform, and returns the first that differs.
    pub fn judge(&mut self, trial: &Trial) -> Result<Option<Mismatch>, Breakdown> {
        self.judge_among(trial, 0..self.contenders.len())
    }

    fn judge_among(
        &mut self,
        trial: &Trial,
        contenders: impl IntoIterator<Item = usize>,
    ) -> Result<Option<Mismatch>, Breakdown> {
        let [mut straight, mut rough] = jobs(trial)?;
        let expected = self.run(0, &mut straight)?;
        for contender in contenders {
            let actual = self.run(contender, &mut rough)?;
            self.reused_bodies += actual.reused_bodies;
            let differs = |&tick: &usize| {
                (expected.hashes[tick], expected.events[tick]) != (actual.hashes[tick], actual.events[tick])
            };
            if let Some(tick) = (0..expected.hashes.len()).find(differs) {
                return Ok(Some(Mismatch { contender, tick: tick as u64 }));
            }
        }
        Ok(None)
    }

    /// The smallest trial found on which the same platform still differs, and where. If a platform breaks
    /// down on the way, the smallest until then.
    pub fn shrink(&mut self, trial: Trial, mismatch: Mismatch) -> (Trial, Mismatch) {
        let (contender, mut broken) = (mismatch.contender, false);
        let (trial, tick) = shrink::shrink(trial, mismatch.tick, |candidate| {
            let verdict = if broken { Ok(None) } else { self.judge_among(candidate, [contender]) };
            broken |= verdict.as_ref().is_err_and(|own| !matches!(own.failure, Failure::BadInput(_)));
            Some(verdict.ok()??.tick)
        });
        (trial, Mismatch { contender, tick })
    }

    /// The straight run as `a`, and the one that left it as `b`. Without states if either cannot be had.
    pub fn contrast(&mut self, trial: &Trial, Mismatch { contender, tick }: Mismatch) -> Contrast {
        let mut state = |contender, job| {
            let output = self.run(contender, &mut Job { until: tick, save_at: vec![tick], ..job }).ok()?;
            Snapshot::from_bytes(output.saves.first()?).ok()
        };
        let states =
            jobs(trial).ok().and_then(|[straight, rough]| state(0, straight).zip(state(contender, rough)));
        states.map(|(a, b)| Contrast::of_states(&a, &b)).unwrap_or_default()
    }

    fn run(&mut self, contender: usize, job: &mut Job) -> Result<Output, Breakdown> {
        let own = &mut self.contenders[contender];
        job.flip_bit_at = own.flip_bit_at;
        let output = own.subject.run_job(job, self.limit).and_then(|output| {
            let whole = output.first_tick == 0
                && [output.hashes.len(), output.events.len()] == [job.until as usize + 1; 2];
            if whole { Ok(output) } else { Err(Failure::BadAnswer("it lacks some ticks".into())) }
        });
        output.map_err(|failure| Breakdown { contender, failure })
    }
}
