//! The main job: run scenes on every platform, compare, and judge.
//!
//! One platform, the reference, records a run of each scene. Then every platform, the reference
//! too, is examined against it, as many at once as there are cores. If they all agree on a game that
//! is a match, they then play one together, and its view is searched for leaks.

pub mod baseline;
pub mod bundle;
mod checks;
mod crossing;
pub mod drift;
mod explain;
mod extremes;
mod leaks;
mod matches;
pub mod merge;
mod points;
mod probe;
mod reference;
pub mod run_file;
pub mod verdict;
mod warnings;

use std::collections::BTreeSet;
use std::env::consts::{ARCH, OS};
use std::sync::{Mutex, PoisonError};
use std::thread;

use indicatif::ProgressBar;

use self::checks::Examination;
use self::explain::{Explanation, explain, rank};
use self::extremes::is_approximate;
use self::leaks::Search;
use self::matches::{Cast, Match, hostable};
use self::probe::{GRACE, Probe, UNKNOWN_STEP};
use self::reference::ReferenceRun;
use crate::engine::peer::Seat;
use crate::engine::schedule::{DEFAULT_PLAYERS, Stay, schedule};
use crate::engine::trials::TrialRequest;
use crate::engine::{Coverage, Engine, Plan, Trace};
use crate::output::printable;
use crate::platform::{Failure, Platform, Selection};
use crate::report::{
    Check, CheckKind, DriftSummary, Evidence, LeakSummary, NotReached, PlatformResult, Report, SceneReport,
    Status,
};
use crate::scene_file::SceneFile;
use crate::{Result, files, progress};

/// How many ticks drift is followed for after each restore.
pub const DRIFT_TICKS: u32 = 150;
/// About how many frames playback gets.
const FRAMES: u32 = 200;
/// The turn that counts as tumbling, in radians.
const TUMBLE: f64 = 0.5;

/// How to verify.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub ticks: u32,
    /// Gather frames for playback.
    pub playback: bool,
    /// Gather the hashes that a baseline stores.
    pub digests: bool,
    /// A platform and the tick on which to flip one bit there.
    pub fault: Option<(String, u32)>,
    /// The patterns of the fields of a view that may follow hidden things.
    pub reveals: Vec<String>,
}

impl Settings {
    fn frames_every(&self) -> Option<u32> {
        self.playback.then(|| self.ticks.div_ceil(FRAMES).max(1))
    }

    fn fault_on(&self, platform: &Platform) -> Option<u32> {
        self.fault.as_ref().filter(|(name, _)| name == platform.name()).map(|&(_, tick)| tick)
    }
}

/// What one platform showed of one scene.
struct Finding {
    result: PlatformResult,
    trace: Option<Trace>,
    explanation: Option<Explanation>,
    follows: BTreeSet<String>,
}

/// What one platform showed of all the scenes.
struct Column {
    findings: Vec<Finding>,
    /// Why it stopped early, and whether it had started at all.
    failure: Option<(Failure, bool)>,
}

impl Column {
    fn failed(failure: Failure, started: bool) -> Self {
        Self { findings: Vec::new(), failure: Some((failure, started)) }
    }
}

struct Run<'a> {
    engine: &'a dyn Engine,
    scenes: &'a [SceneFile],
    selection: &'a Selection,
    settings: &'a Settings,
    bar: ProgressBar,
}

/// Measures the scenes and gives the verdict. Only bad input is an error.
pub fn verify(
    engine: &dyn Engine,
    scenes: &[SceneFile],
    selection: &Selection,
    settings: &Settings,
) -> Result<Report> {
    scenes.iter().try_for_each(|scene| engine.accept(scene))?;
    let bar = progress::logged_bar((scenes.len() * (selection.platforms.len() + 1)) as u64);
    let run = Run { engine, scenes, selection, settings, bar };

    let mut columns: Vec<Option<Column>> = selection.platforms.iter().map(|_| None).collect();
    let reference = run.find_reference(&mut columns)?;
    if let Some((reference, originals)) = &reference {
        // Browsers are last in the list and slowest to start, so they go first.
        let waiting =
            selection.platforms.iter().zip(&mut columns).filter(|(_, column)| column.is_none()).rev();
        in_parallel(waiting, |(platform, column)| {
            *column = Some(run.examine(platform, reference, originals))
        });
    }
    let reference = reference.map(|(probe, originals)| (probe.platform, originals));
    let traces = || reference.iter().flat_map(|(_, originals)| originals).map(|original| &original.trace);
    let (is_match, has_view) = (traces().any(|trace| trace.is_match), traces().any(|trace| trace.has_view));
    let host = reference.as_ref().filter(|_| is_match).map(|(platform, _)| platform.clone());
    let mut report = run.report(reference, columns.into_iter().flatten().collect());
    // After a difference a match could only repeat it, and the verdict is not one that coverage limits.
    if !report.scenes.iter().flat_map(|scene| &scene.platforms).any(PlatformResult::differs) {
        if let Some(host) = &host {
            run.play_match(host, has_view, &mut report.scenes[0]);
            report.leaks = has_view.then(|| run.find_leaks(host));
        }
        report.coverage = run.coverage();
    }
    verdict::judge(&mut report);
    Ok(report)
}

fn in_parallel<T>(items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let items = Mutex::new(items);
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(Platform::BUILT_IN.len()) {
            scope.spawn(|| std::iter::from_fn(next).for_each(&work));
        }
    });
}

impl<'a> Run<'a> {
    fn announce(&self, scene: &SceneFile, platform: &Platform) {
        self.bar.set_message(format!("{} on {platform}", printable(&scene.name)));
    }

    /// The first platform that records every scene. Native is preferred, and the interpreter least.
    fn find_reference(
        &self,
        columns: &mut [Option<Column>],
    ) -> Result<Option<(Probe, Vec<ReferenceRun<'a>>)>> {
        let mut candidates: Vec<_> = self.selection.platforms.iter().zip(columns).collect();
        candidates
            .sort_by_key(|&(platform, _)| (*platform != Platform::Native, *platform == Platform::Wasmi));
        'candidates: for (platform, column) in candidates {
            let probe = match Probe::open(self.engine, platform, self.selection.time_limit) {
                Ok(probe) => probe,
                Err(failure) => {
                    *column = Some(Column::failed(failure, false));
                    continue;
                }
            };
            let mut originals = Vec::new();
            for scene in self.scenes {
                self.announce(scene, platform);
                match ReferenceRun::record(self.engine, &probe, scene, self.settings, originals.is_empty()) {
                    Ok(original) => originals.push(original),
                    Err(Failure::BadInput(cause)) => return Err(scene.error(cause)),
                    Err(failure) => {
                        *column = Some(Column::failed(failure, true));
                        continue 'candidates;
                    }
                }
                self.bar.inc(1);
            }
            return Ok(Some((probe, originals)));
        }
        Ok(None)
    }

    fn examine(&self, platform: &Platform, reference: &Probe, originals: &[ReferenceRun]) -> Column {
        let opened = (*platform != reference.platform)
            .then(|| Probe::open(self.engine, platform, self.selection.time_limit))
            .transpose();
        let probe = match &opened {
            Ok(opened) => opened.as_ref().unwrap_or(reference),
            Err(failure) => return Column::failed(failure.clone(), false),
        };
        let joiner = match Probe::open(self.engine, &reference.platform, self.selection.time_limit) {
            Ok(joiner) => joiner,
            Err(failure) => return Column::failed(failure, true),
        };
        let mut findings = Vec::new();
        for original in originals {
            self.announce(original.scene, platform);
            let mut examination = Examination::new(
                original,
                &joiner,
                probe,
                self.settings.fault_on(platform),
                self.engine.is_users(),
            );
            let failure = examination.run().err();
            let Examination { mut result, mismatches, trace, follows, .. } = examination;
            let telling = mismatches.iter().min_by_key(|mismatch| rank(mismatch.kind, mismatch.tick));
            let explanation =
                telling.map(|mismatch| explain(self.engine, original, mismatch, platform.name()));
            // A difference stands whatever happened next. Agreement needs every check to have run.
            if failure.is_some() && result.status == Status::Identical {
                result.status = Status::Unavailable;
            }
            result.failure = failure.as_ref().map(Failure::to_string);
            if *platform == Platform::Debug && *platform != reference.platform {
                note_failed_assertion(&mut result);
            }
            findings.push(Finding { result, trace, explanation, follows });
            if let Some(failure) = failure {
                return Column { findings, failure: Some((failure, true)) };
            }
            self.bar.inc(1);
        }
        Column { findings, failure: None }
    }

    fn schedule(&self) -> Vec<Stay> {
        schedule(self.engine.info().players.unwrap_or(DEFAULT_PLAYERS))
    }

    fn find_leaks(&self, platform: &Platform) -> LeakSummary {
        let Self { engine, settings: Settings { reveals, ticks, .. }, bar, .. } = self;
        let time_limit = self.selection.time_limit;
        Search { engine: *engine, platform, schedule: &self.schedule(), reveals, time_limit, bar }
            .run(self.scenes, *ticks)
    }

    /// Plays the first seed as a match between the platforms that finished it.
    fn play_match(&self, host: &Platform, has_view: bool, scene: &mut SceneReport) {
        let finished =
            self.selection.platforms.iter().zip(&scene.platforms).filter(|(_, result)| result.finished());
        let platforms: Vec<_> = finished.map(|(platform, _)| platform).collect();
        let cast = Cast::new(host, &platforms, &self.schedule());
        let first = &self.scenes[0];
        let Self { engine, bar, .. } = self;
        let game = Match {
            engine: *engine,
            scene: &if has_view { hostable(first) } else { first.clone() },
            cast: &cast,
            time_limit: self.selection.time_limit,
            bar,
        };
        let (summary, disagreement) = game.play(self.settings.ticks);
        for result in &mut scene.platforms {
            let took_part = summary.host == result.name
                || summary.guests.iter().any(|guest| guest.platform == result.name);
            match &disagreement {
                Some(found) if found.platform == result.name => {
                    result.note(Check::of(found.kind, Some(found.tick)))
                }
                None if took_part && summary.incomplete.is_none() => {
                    result.note(Check::of(CheckKind::Match, None))
                }
                _ => {}
            }
            if disagreement.is_none() && summary.replayed_on.as_ref() == Some(&result.name) {
                result.note(Check::of(CheckKind::Replay, None));
            }
        }
        scene.matches.push(summary);
        if let Some(disagreement) = disagreement {
            Explanation::of_match(self.engine, disagreement).offer_to(scene);
        }
    }

    /// What the straight runs, and a restore and a view of each, reach of the user's code.
    fn coverage(&self) -> Option<Coverage> {
        let ticks = self.settings.ticks;
        let limit = self.selection.time_limit.unwrap_or(GRACE + UNKNOWN_STEP * ticks);
        self.bar.set_message("coverage");
        self.engine.coverage(&self.selection.platforms, &|session| {
            self.scenes.iter().try_for_each(|scene| {
                let last = ticks - 1;
                let plan =
                    Plan { until: ticks, save_at: vec![last], inspect_at: Some(last), ..Plan::default() };
                let mut trace = session.run(scene, &plan, limit)?;
                let Some(saved) = trace.saves.pop() else { return Ok(()) };
                if trace.has_view {
                    let viewer = Seat { name: self.schedule().remove(0).name, spectator: false };
                    session.try_changes(scene, &TrialRequest { from: &saved, viewer, round: 0 }, limit)?;
                }
                session
                    .run(scene, &Plan { from: Some(saved), until: ticks, ..Plan::default() }, limit)
                    .map(drop)
            })
        })
    }

    fn report(&self, reference: Option<(Platform, Vec<ReferenceRun>)>, columns: Vec<Column>) -> Report {
        let mut scenes: Vec<_> = self.scenes.iter().map(|scene| blank(scene, self.settings.ticks)).collect();
        let mut engine = self.engine.info();
        let (reference, originals) = reference.unzip();
        for (scene, original) in scenes.iter_mut().zip(originals.unwrap_or_default()) {
            scene.reference = reference.as_ref().map(|platform| platform.name().into());
            scene.tumbles = original.trace.largest_turn >= TUMBLE;
            (scene.flaw, scene.cannot_save) = (original.trace.flaw, original.trace.cannot_save);
            (scene.evidence.saves, scene.evidence.digests) = (original.trace.saves, original.trace.digests);
            engine.rules_version = engine.rules_version.or(original.trace.rules_version);
            (scene.evidence.hashes, scene.evidence.frames) = (original.trace.hashes, original.trace.frames);
        }

        let mut not_reached = Vec::new();
        for (platform, Column { findings, failure }) in self.selection.platforms.iter().zip(columns) {
            let reason = failure.as_ref().map(|(failure, _)| failure.to_string());
            let mut findings = findings.into_iter();
            for scene in &mut scenes {
                match findings.next() {
                    Some(finding) => add_finding(scene, finding),
                    None => scene
                        .platforms
                        .push(PlatformResult { failure: reason.clone(), ..PlatformResult::of(platform) }),
                }
            }
            not_reached.extend(failure.map(|(failure, started)| NotReached {
                name: platform.name().into(),
                reason: failure.to_string(),
                required: started || failure.is_the_engines() || self.selection.required.contains(platform),
            }));
        }
        not_reached.extend(self.selection.left_out.iter().cloned());
        Report {
            not_reached,
            engine,
            hazards: self.engine.hazards(),
            harness_version: env!("CARGO_PKG_VERSION").into(),
            machine: format!("{OS}-{ARCH}"),
            scenes,
            ..Report::default()
        }
    }
}

fn blank(scene: &SceneFile, ticks: u32) -> SceneReport {
    SceneReport {
        name: scene.name.clone(),
        digest: files::text_digest(&scene.bytes),
        ticks,
        units_per_meter: scene.units_per_meter(),
        last_input_tick: scene.parse().ok().and_then(|own| own.inputs().map(|(at, _)| *at.start()).max()),
        evidence: Evidence { scene: scene.clone(), ..Evidence::default() },
        ..SceneReport::default()
    }
}

/// A panic that only the `debug` build has is a finding: the other builds went on from an overflow, or from a state
/// that the game itself calls impossible.
fn note_failed_assertion(result: &mut PlatformResult) {
    let Some(failure) = result.failure.clone() else { return };
    let Some((before, _)) = failure.split_once(" panicked at ") else { return };
    let tick = before.rsplit(' ').next().and_then(|tick| tick.parse().ok()).unwrap_or(0);
    let error = Some(failure.trim_start_matches("failed: ").into());
    result.note(Check { error, ..Check::of(CheckKind::Assertions, Some(tick)) });
}

fn add_finding(scene: &mut SceneReport, finding: Finding) {
    scene.platforms.push(finding.result);
    scene.follows.extend(finding.follows);
    if let Some(trace) = &finding.trace {
        scene.watched |= trace.is_watched;
        for call in &trace.calls {
            let list =
                if is_approximate(call) { &mut scene.approximate_calls } else { &mut scene.impure_calls };
            list.insert(call.clone());
        }
        scene.cannot_save = scene.cannot_save.take().or(trace.cannot_save.clone());
    }
    if let Some(trace) = finding.trace.filter(|trace| !trace.restored.is_empty()) {
        scene
            .drift
            .get_or_insert_default()
            .absorb(&DriftSummary::of(&trace, trace.restored_curve.len() as u32));
    }
    if let Some(explanation) = finding.explanation {
        explanation.offer_to(scene);
    }
}
