//! The comparisons made for one scene on one platform.

use std::collections::BTreeSet;

use super::DRIFT_TICKS;
use super::extremes::{Dependence, find_dependence, is_approximate};
use super::probe::Probe;
use super::reference::ReferenceRun;
use crate::engine::{Kind, Plan, Saved, Trace, first_difference};
use crate::platform::{Failure, Platform};
use crate::report::{Check, CheckKind, PlatformResult, Status};

/// A run that can be made again.
pub struct Side<'a> {
    pub probe: &'a Probe,
    pub plan: Plan,
    /// Whether it needs a process in which nothing has run.
    pub fresh: bool,
}

impl Side<'_> {
    /// Carries out a variant of the plan in the same circumstances.
    pub fn run(&self, original: &ReferenceRun, plan: &Plan) -> Result<Trace, Failure> {
        if self.fresh {
            self.probe.restart()?;
        }
        self.probe.run(original.scene, plan, original.pace)
    }
}

/// Two runs that should have been the same.
pub struct Mismatch<'a> {
    pub kind: CheckKind,
    pub tick: u32,
    pub expected: Side<'a>,
    pub actual: Side<'a>,
    /// The tick of a restore that `actual` must start from, whose snapshot has yet to be taken.
    pub restored_at: Option<u32>,
}

/// One scene on one platform. What it found stays here even if the platform then fails.
pub struct Examination<'a> {
    original: &'a ReferenceRun<'a>,
    /// A session on the reference's platform that may be restarted. It is not the one that made `original`.
    reference: &'a Probe,
    probe: &'a Probe,
    /// The run to `until` and nothing else, with any planted fault.
    straight: Plan,
    /// Whether the code is the user's own.
    is_users: bool,
    pub result: PlatformResult,
    pub mismatches: Vec<Mismatch<'a>>,
    /// The platform's own trace, with its drift.
    pub trace: Option<Trace>,
    /// The functions that differ between machines, and whose results its state follows.
    pub follows: BTreeSet<String>,
}

impl<'a> Examination<'a> {
    pub fn new(
        original: &'a ReferenceRun<'a>,
        reference: &'a Probe,
        probe: &'a Probe,
        fault: Option<u32>,
        is_users: bool,
    ) -> Self {
        let result = PlatformResult { version: probe.version.clone(), ..PlatformResult::of(&probe.platform) };
        let straight = Plan { until: original.plan.until, flip_bit_at: fault, ..Plan::default() };
        Self {
            original,
            reference,
            probe,
            straight,
            is_users,
            result,
            mismatches: Vec::new(),
            trace: None,
            follows: BTreeSet::new(),
        }
    }

    fn is_reference(&self) -> bool {
        self.probe.platform == self.reference.platform
    }

    pub fn run(&mut self) -> Result<(), Failure> {
        let (is_reference, kind) = (self.is_reference(), self.probe.kind);
        let thorough = match self.probe.platform {
            // The interpreter is too slow for more than the per-tick comparison and a few restores.
            Platform::Wasmi => false,
            _ if is_reference => true,
            // It has the same code as native, which restores for both.
            Platform::Debug => false,
            // A game's further seeds add inputs, which the reference restores under, and no code.
            _ => self.original.is_first || !kind.is_game(),
        };
        let restore_at = if thorough { self.original.restore_points.clone() } else { Vec::new() };
        // State outside the save may matter on a few ticks only. isostep has nowhere to keep any.
        let mut save_at = self.original.plan.save_at.clone();
        if is_reference && kind != Kind::Isostep {
            save_at.extend(&restore_at);
            save_at.sort_unstable();
            save_at.dedup();
        }
        let control = is_reference && !kind.is_game();
        let drift_ticks = self.original.drift_ticks;
        let plan = Plan { save_at, restore_at, drift_ticks, control, ..self.straight.clone() };
        // A later run is repeated where no other has been, to find what an earlier one left behind.
        let alone = is_reference && self.is_users && !self.original.is_first;
        let first_run = Side { probe: if alone { self.reference } else { self.probe }, plan, fresh: alone };
        let trace = first_run.run(self.original, &first_run.plan)?;
        self.compare_with_reference(&trace, alone);
        let can_save = trace.cannot_save.is_none();
        if thorough && can_save {
            self.note_drift(&first_run.plan, &trace);
        }
        let Trace { hashes, saves, calls, .. } = self.trace.insert(trace).clone();

        // A world's save is isostep's own code, and most of the cost. One run of it says all that more would.
        let keep_world = !(is_reference && self.original.is_first);
        let round_trip = Plan { round_trip: true, keep_world, ..self.straight.clone() };
        if thorough && can_save {
            let side = Side { probe: first_run.probe, plan: round_trip.clone(), fresh: false };
            self.follow(CheckKind::RoundTrip, side, &hashes)?;
        }
        if thorough || is_reference {
            for (index, saved) in saves.iter().enumerate() {
                let mut plan = self.resume(saved);
                if is_reference && self.is_users {
                    // In relay, so that every later tick is run in a process in which `create` never was.
                    plan.until =
                        plan.until.max(saves.get(index + 1).map_or(self.straight.until, |next| next.tick));
                }
                self.join_late(CheckKind::LateJoin, self.restartable(), plan, &hashes)?;
            }
        }
        // Once two platforms part, a snapshot from one cannot go on as the other did.
        if !is_reference && can_save && self.result.status == Status::Identical {
            for saved in self.original.trace.saves.iter().take(if thorough { usize::MAX } else { 1 }) {
                self.join_late(CheckKind::RestoreFromReference, self.probe, self.resume(saved), &hashes)?;
            }
            for saved in &saves {
                self.join_late(CheckKind::RestoreOnReference, self.reference, self.resume(saved), &hashes)?;
            }
        }
        if self.result.status == Status::Identical {
            self.try_extremes(&calls, &round_trip, &hashes)?;
        }
        Ok(())
    }

    fn resume(&self, saved: &Saved) -> Plan {
        resume(saved, self.straight.until.min(saved.tick.saturating_add(self.original.drift_ticks)))
    }

    /// A session on this platform. The one that made `original` must live on, to repeat the other scenes.
    fn restartable(&self) -> &'a Probe {
        if self.is_reference() { self.reference } else { self.probe }
    }

    fn own_run(&self) -> Side<'a> {
        Side { probe: self.restartable(), plan: self.straight.clone(), fresh: true }
    }

    fn compare_with_reference(&mut self, trace: &Trace, alone: bool) {
        let first = first_difference(&self.original.trace.hashes, &trace.hashes, 0);
        self.result.status = if first.is_some() { Status::Diverged } else { Status::Identical };
        self.result.first_different_tick = first;
        self.result.final_hash = trace.hashes.last().cloned();
        let kind = match (self.is_reference(), alone) {
            (false, _) => CheckKind::Platforms,
            (true, false) => CheckKind::Repeat,
            (true, true) => CheckKind::Alone,
        };
        if self.is_reference() {
            self.result.note(Check::of(kind, first));
        }
        let fresh = Side {
            probe: self.reference,
            plan: Plan { flip_bit_at: None, ..self.straight.clone() },
            fresh: true,
        };
        let used = Side { probe: self.probe, plan: self.straight.clone(), fresh: false };
        let (expected, actual) = if alone { (used, fresh) } else { (fresh, used) };
        self.mismatches.extend(first.map(|tick| Mismatch {
            kind,
            tick,
            expected,
            actual,
            restored_at: None,
        }));
    }

    fn note_drift(&mut self, plan: &Plan, trace: &Trace) {
        let strayed = plan.restore_at.iter().zip(&trace.restored).filter(|(_, stray)| stray.strayed());
        let first = strayed.map(|(&point, stray)| (stray.first_different_tick.unwrap_or(point), point)).min();
        self.result.note(Check::of(CheckKind::Drift, first.map(|(tick, _)| tick)));
        if let Some((tick, point)) = first {
            let actual = Side { probe: self.probe, plan: self.straight.clone(), fresh: false };
            let expected = self.own_run();
            self.mismatches.push(Mismatch {
                kind: CheckKind::Drift,
                tick,
                expected,
                actual,
                restored_at: Some(point),
            });
        }
    }

    /// Finds which of these calls the state follows.
    fn try_extremes(
        &mut self,
        calls: &[String],
        round_trip: &Plan,
        hashes: &[String],
    ) -> Result<(), Failure> {
        let (mut approximate, impure): (Vec<_>, Vec<_>) = calls.iter().partition(|call| is_approximate(call));
        let (probe, original) = (self.restartable(), self.original);
        let in_saves = |calls: &[&String]| {
            calls.iter().any(|call| call.starts_with("save") || call.starts_with("restore"))
        };
        let mut runs = vec![(CheckKind::Extremes, self.straight.clone())];
        runs.extend(
            (in_saves(&impure) && !self.result.differs()).then(|| (CheckKind::RoundTrip, round_trip.clone())),
        );
        for (kind, plan) in runs.into_iter().filter(|_| !impure.is_empty()) {
            let Some(Dependence { plan, tick, sources }) =
                find_dependence(probe, original, &plan, &impure, hashes)?
            else {
                self.result.note(Check::of(kind, None));
                continue;
            };
            self.follows.extend(sources);
            let error = tick.is_none().then(|| "it throws or panics".into());
            self.record(
                Check { error, ..Check::of(kind, tick.or(Some(0))) },
                Side { probe, plan, fresh: true },
            );
            break;
        }

        // The reference answers for its own. A link-time optimised build may hide calls that `debug` shows.
        approximate.retain(|call| self.is_reference() || !original.trace.calls.contains(call));
        let plan = if in_saves(&approximate) && !self.result.differs() { round_trip } else { &self.straight };
        let dependence = find_dependence(probe, original, plan, &approximate, hashes)?;
        self.follows.extend(dependence.into_iter().flat_map(|dependence| dependence.sources));
        Ok(())
    }

    /// Restores a save where nothing has run, and notes how that went.
    fn join_late(
        &mut self,
        kind: CheckKind,
        on: &'a Probe,
        plan: Plan,
        hashes: &[String],
    ) -> Result<(), Failure> {
        let check = on.join_late(self.original.scene, &plan, self.original.pace, kind, hashes)?;
        // A flaw, such as a position that is no number, explains a throw better than the save does.
        if let (Some(error), Some(_)) = (&check.error, &self.original.trace.flaw) {
            return Err(Failure::Refused(error.clone()));
        }
        self.record(check, Side { probe: on, plan, fresh: true });
        Ok(())
    }

    /// Checks that a run reproduces this platform's straight one, whose hashes are given from tick 0.
    fn follow(&mut self, kind: CheckKind, actual: Side<'a>, hashes: &[String]) -> Result<(), Failure> {
        let first = first_difference(hashes, &actual.run(self.original, &actual.plan)?.hashes, 0);
        self.record(Check::of(kind, first), actual);
        Ok(())
    }

    fn record(&mut self, check: Check, actual: Side<'a>) {
        if let Some(tick) = check.first_different_tick {
            let expected = self.own_run();
            self.mismatches.push(Mismatch { kind: check.kind, tick, expected, actual, restored_at: None });
        }
        self.result.note(check);
    }
}

/// The run that follows a restore, as far as `last_tick` allows.
pub fn resume(saved: &Saved, last_tick: u32) -> Plan {
    Plan {
        from: Some(saved.clone()),
        until: last_tick.min(saved.tick.saturating_add(DRIFT_TICKS)),
        ..Plan::default()
    }
}
