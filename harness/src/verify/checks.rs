//! The comparisons made for one scene on one platform.

use std::time::{Duration, Instant};

use super::points::restore_points;
use super::probe::Probe;
use super::{DRIFT_TICKS, Settings};
use crate::engine::{Plan, Saved, Trace};
use crate::platform::{Failure, Platform};
use crate::report::{Check, CheckKind, PlatformResult, Status};
use crate::scene_file::SceneFile;

/// The reference's run of a scene, which everything else is compared with.
pub struct Baseline<'a> {
    pub scene: &'a SceneFile,
    pub plan: Plan,
    pub trace: Trace,
    pub restore_points: Vec<u32>,
    /// The time that a step took.
    pub pace: Option<Duration>,
}

impl<'a> Baseline<'a> {
    pub fn record(reference: &Probe, scene: &'a SceneFile, settings: &Settings) -> Result<Self, Failure> {
        let ticks = settings.ticks;
        // Snapshots that cross between platforms: one while things still fall, one later.
        let mut save_at = vec![ticks / 8, ticks / 2];
        save_at.dedup();
        let plan = Plan { until: ticks, save_at, frames_every: settings.frames_every(), ..Plan::default() };
        let start = Instant::now();
        let trace = reference.run(scene, &plan, None)?;
        let pace = Some(start.elapsed() / ticks.max(1));
        Ok(Self { scene, plan, restore_points: restore_points(ticks, &trace.contact_changes), trace, pace })
    }
}

/// Two runs that should have been the same, in enough detail to make both again.
pub struct Mismatch<'a> {
    pub kind: CheckKind,
    pub tick: u32,
    pub expected: (&'a Probe, Plan),
    pub actual: (&'a Probe, Plan),
    /// The tick of a restore that `actual` must start from, whose snapshot has yet to be taken.
    pub restored_at: Option<u32>,
}

/// One scene on one platform. What it found stays here even if the platform then fails.
pub struct Examination<'a> {
    baseline: &'a Baseline<'a>,
    reference: &'a Probe,
    probe: &'a Probe,
    /// The run to `until` and nothing else, with any planted fault.
    straight: Plan,
    pub result: PlatformResult,
    pub mismatches: Vec<Mismatch<'a>>,
    /// The platform's own trace, with its drift.
    pub trace: Option<Trace>,
}

impl<'a> Examination<'a> {
    pub fn new(
        baseline: &'a Baseline<'a>,
        reference: &'a Probe,
        probe: &'a Probe,
        fault: Option<u32>,
    ) -> Self {
        let result = PlatformResult { version: probe.version.clone(), ..PlatformResult::of(&probe.platform) };
        let straight = Plan { until: baseline.plan.until, flip_bit_at: fault, ..Plan::default() };
        Self { baseline, reference, probe, straight, result, mismatches: Vec::new(), trace: None }
    }

    pub fn run(&mut self) -> Result<(), Failure> {
        let is_reference = self.probe.platform == self.reference.platform;
        // The interpreter is too slow for more than the per-tick comparison and one restore.
        let thorough = self.probe.platform != Platform::Wasmi;
        let plan = Plan {
            save_at: self.baseline.plan.save_at.clone(),
            restore_at: if thorough { self.baseline.restore_points.clone() } else { Vec::new() },
            drift_ticks: DRIFT_TICKS,
            control: is_reference,
            ..self.straight.clone()
        };
        let trace = self.trace_on(self.probe, &plan)?;
        self.compare_with_reference(&trace, is_reference);
        if thorough {
            self.note_drift(&plan, &trace);
        }
        let (hashes, saves) = (trace.hashes.clone(), trace.saves.clone());
        self.trace = Some(trace);

        if thorough {
            let plan = Plan { round_trip: true, ..self.straight.clone() };
            self.follow(CheckKind::RoundTrip, self.probe, plan, &hashes)?;
        }
        // Once two platforms part, a snapshot from one cannot go on as the other did.
        if !is_reference && self.result.status == Status::Identical {
            for saved in self.baseline.trace.saves.iter().take(if thorough { usize::MAX } else { 1 }) {
                self.follow(CheckKind::RestoreFromReference, self.probe, self.resume(saved), &hashes)?;
            }
            for saved in &saves {
                self.follow(CheckKind::RestoreOnReference, self.reference, self.resume(saved), &hashes)?;
            }
        }
        Ok(())
    }

    fn trace_on(&self, probe: &Probe, plan: &Plan) -> Result<Trace, Failure> {
        probe.run(self.baseline.scene, plan, self.baseline.pace)
    }

    fn resume(&self, saved: &Saved) -> Plan {
        let until = self.straight.until.min(saved.tick + DRIFT_TICKS);
        Plan { from: Some(saved.clone()), until, ..Plan::default() }
    }

    fn compare_with_reference(&mut self, trace: &Trace, is_reference: bool) {
        let first = first_difference(&self.baseline.trace.hashes, &trace.hashes, 0);
        self.result.status = if first.is_some() { Status::Diverged } else { Status::Identical };
        self.result.first_different_tick = first;
        self.result.final_hash = trace.hashes.last().cloned();
        if is_reference {
            self.note(CheckKind::Repeat, first);
        }
        self.mismatches.extend(first.map(|tick| Mismatch {
            kind: if is_reference { CheckKind::Repeat } else { CheckKind::Platforms },
            tick,
            expected: (self.reference, Plan { flip_bit_at: None, ..self.straight.clone() }),
            actual: (self.probe, self.straight.clone()),
            restored_at: None,
        }));
    }

    fn note_drift(&mut self, plan: &Plan, trace: &Trace) {
        let strayed = plan.restore_at.iter().zip(&trace.restored).filter(|(_, stray)| stray.strayed());
        let first = strayed.map(|(&point, stray)| (stray.first_different_tick.unwrap_or(point), point)).min();
        self.note(CheckKind::Drift, first.map(|(tick, _)| tick));
        self.mismatches.extend(first.map(|(tick, point)| Mismatch {
            kind: CheckKind::Drift,
            tick,
            expected: (self.probe, self.straight.clone()),
            actual: (self.probe, self.straight.clone()),
            restored_at: Some(point),
        }));
    }

    /// Checks that a plan reproduces this platform's straight run, whose hashes are given from tick 0.
    fn follow(
        &mut self,
        kind: CheckKind,
        on: &'a Probe,
        plan: Plan,
        hashes: &[String],
    ) -> Result<(), Failure> {
        let first = first_difference(hashes, &self.trace_on(on, &plan)?.hashes, plan.first_tick());
        self.note(kind, first);
        self.mismatches.extend(first.map(|tick| Mismatch {
            kind,
            tick,
            expected: (self.probe, self.straight.clone()),
            actual: (on, plan),
            restored_at: None,
        }));
        Ok(())
    }

    /// Records a comparison. Several of one kind make one check, which keeps the first difference.
    fn note(&mut self, kind: CheckKind, first: Option<u32>) {
        let check = Check { kind, identical: first.is_none(), first_different_tick: first };
        match self.result.checks.iter_mut().find(|earlier| earlier.kind == kind) {
            Some(earlier) if earlier.identical => *earlier = check,
            Some(_) => {}
            None => self.result.checks.push(check),
        }
    }
}

/// The first tick on which `actual`, which starts at `first_tick`, is not `expected`, which starts at 0.
pub fn first_difference(expected: &[String], actual: &[String], first_tick: u32) -> Option<u32> {
    (first_tick..)
        .zip(actual)
        .find(|&(tick, hash)| expected.get(tick as usize) != Some(hash))
        .map(|(tick, _)| tick)
}
