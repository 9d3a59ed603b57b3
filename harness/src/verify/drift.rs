//! Restore drift on its own, for `isostep drift`.

use std::iter::repeat;

use serde::Serialize;

use super::points::restore_points;
use super::probe::Probe;
use crate::engine::{Engine, Kind, Plan, Stray, Trace};
use crate::output::printable;
use crate::platform::{Failure, Selection};
use crate::report::{CheckKind, DriftPoint, DriftSummary, NotReached};
use crate::scene_file::SceneFile;
use crate::{Outcome, Result, progress};

/// Restore points go to a platform this many at a time, which bounds its memory and moves the bar.
const POINTS_PER_JOB: usize = 32;
/// At most this many of the points are also restored in a fresh process.
const LATE_JOINS: usize = 16;

/// Where to restore, and for how long to follow.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Ascending ticks. If there are none, they are chosen from the first `span` ticks as `verify` does.
    pub restore_at: Vec<u32>,
    pub span: u32,
    pub ticks: u32,
}

/// What `drift --json` prints.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DriftReport {
    pub verdict: Outcome,
    /// The platforms that finished. Each figure is the largest over all that ran.
    pub platforms: Vec<String>,
    pub not_reached: Vec<NotReached>,
    pub scenes: Vec<SceneDrift>,
}

/// The drift of one scene.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SceneDrift {
    pub name: String,
    pub ticks: u32,
    pub points: Vec<DriftPoint>,
    pub summary: DriftSummary,
    /// Why identical restores of this scene prove nothing.
    pub flaw: Option<String>,
}

impl DriftReport {
    /// Success only if every platform ran and every later hash was equal.
    fn judge(&self) -> Outcome {
        let proves_something = |scene: &SceneDrift| scene.flaw.is_none() && !scene.points.is_empty();
        if self.scenes.iter().flat_map(|scene| &scene.points).any(|point| point.restored.strayed()) {
            Outcome::Different
        } else if self.not_reached.is_empty()
            && !self.scenes.is_empty()
            && self.scenes.iter().all(proves_something)
        {
            Outcome::Success
        } else {
            Outcome::Inconclusive
        }
    }
}

/// Measures drift on each platform in turn. Only bad input is an error.
pub fn measure(
    engine: &dyn Engine,
    scenes: &[SceneFile],
    selection: &Selection,
    settings: &Settings,
) -> Result<DriftReport> {
    scenes.iter().try_for_each(|scene| engine.accept(scene))?;
    let jobs = settings.restore_at.len().div_ceil(POINTS_PER_JOB).max(1);
    let bar = progress::logged_bar((jobs * scenes.len() * selection.platforms.len()) as u64);
    let blank = |scene: &SceneFile| SceneDrift {
        name: scene.name.clone(),
        ticks: settings.ticks,
        ..Default::default()
    };
    let mut report = DriftReport { scenes: scenes.iter().map(blank).collect(), ..DriftReport::default() };

    for platform in &selection.platforms {
        let mut outcome = Probe::open(engine, platform, selection.time_limit);
        for (scene, drift) in scenes.iter().zip(&mut report.scenes) {
            let Ok(probe) = &outcome else { break };
            bar.set_message(format!("{} on {platform}", printable(&scene.name)));
            match measure_scene(probe, scene, settings, drift, || bar.inc(1)) {
                Ok(()) => {}
                Err(Failure::BadInput(cause)) => return Err(scene.error(cause)),
                Err(failure) => outcome = Err(failure),
            }
        }
        let name = platform.name().into();
        match outcome {
            Ok(_) => report.platforms.push(name),
            Err(failure) => {
                report.not_reached.push(NotReached { name, reason: failure.to_string(), required: true })
            }
        }
    }
    report.verdict = report.judge();
    Ok(report)
}

fn measure_scene(
    probe: &Probe,
    scene: &SceneFile,
    settings: &Settings,
    drift: &mut SceneDrift,
    advance: impl Fn(),
) -> Result<(), Failure> {
    let points = if !settings.restore_at.is_empty() {
        settings.restore_at.clone()
    } else if drift.points.is_empty() {
        let trace = probe.run(scene, &Plan { until: settings.span, ..Plan::default() }, None)?;
        restore_points(settings.span, &trace.contact_changes)
    } else {
        drift.points.iter().map(|point| point.tick).collect()
    };
    // isostep has nowhere to keep state outside a snapshot.
    let joins = points.iter().copied().step_by(points.len().div_ceil(LATE_JOINS).max(1));
    let joins: Vec<_> = joins.filter(|_| probe.kind != Kind::Isostep).collect();
    for chunk in points.chunks(POINTS_PER_JOB) {
        let until = chunk.last().copied().unwrap_or(0) + if joins.is_empty() { 0 } else { settings.ticks };
        let plan = Plan {
            until,
            restore_at: chunk.into(),
            drift_ticks: settings.ticks,
            control: !probe.kind.is_game(),
            save_at: chunk.iter().copied().filter(|tick| joins.contains(tick)).collect(),
            ..Plan::default()
        };
        let mut trace = probe.run(scene, &plan, None)?;
        drift.flaw = trace.cannot_save.clone().or(trace.flaw.clone());
        join_late(probe, scene, &plan, &mut trace)?;
        drift.summary.absorb(&DriftSummary::of(&trace, settings.ticks));
        for (&tick, (restored, pose_only)) in chunk
            .iter()
            .zip(trace.restored.into_iter().zip(trace.pose_only.into_iter().chain(repeat(Stray::default()))))
        {
            match drift.points.binary_search_by_key(&tick, |point| point.tick) {
                Ok(index) => {
                    drift.points[index].restored.absorb(&restored);
                    drift.points[index].pose_only.absorb(&pose_only);
                }
                Err(index) => drift.points.insert(index, DriftPoint { tick, restored, pose_only }),
            }
        }
        drift.summary.restore_points = drift.points.len() as u32;
        advance();
    }
    Ok(())
}

/// Restores each of the trace's saves where nothing has run, and adds how far that strays to its point.
fn join_late(probe: &Probe, scene: &SceneFile, plan: &Plan, trace: &mut Trace) -> Result<(), Failure> {
    for saved in &trace.saves {
        let index = plan.restore_at.partition_point(|&point| point < saved.tick);
        if trace.restored[index].strayed() {
            continue;
        }
        let late =
            Plan { from: Some(saved.clone()), until: saved.tick + plan.drift_ticks, ..Plan::default() };
        let check = probe.join_late(scene, &late, None, CheckKind::LateJoin, &trace.hashes)?;
        trace.restored[index] = Stray::at(check.first_different_tick);
        if !check.identical && check.error.is_none() {
            let frames_every = Some(plan.drift_ticks.div_ceil(Stray::SAMPLES));
            let late = Plan { frames_every, frames_from: saved.tick, ..late };
            probe.restart()?;
            let actual = probe.run(scene, &late, None)?.frames;
            let expected = probe.run(scene, &Plan { from: None, ..late }, None)?.frames;
            trace.restored[index].compare_frames(saved.tick, &expected, &actual, &mut trace.restored_curve);
        }
    }
    Ok(())
}

impl Stray {
    /// Keeps the worse of each figure.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.identical &= other.identical;
        self.first_different_tick =
            self.first_different_tick.into_iter().chain(other.first_different_tick).min();
        self.position = self.position.max(other.position);
        self.angle = self.angle.max(other.angle);
        self.velocity = self.velocity.max(other.velocity);
    }
}

impl DriftSummary {
    pub(super) fn of(trace: &Trace, ticks: u32) -> Self {
        let largest = |strays: &[Stray]| strays.iter().map(|stray| stray.position).fold(0.0, f64::max);
        Self {
            ticks,
            restore_points: trace.restored.len() as u32,
            restored: largest(&trace.restored),
            pose_only: largest(&trace.pose_only),
            restored_curve: trace.restored_curve.clone(),
            pose_only_curve: trace.pose_only_curve.clone(),
        }
    }

    /// Keeps the worse of each figure.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.ticks = other.ticks;
        self.restore_points = self.restore_points.max(other.restore_points);
        self.restored = self.restored.max(other.restored);
        self.pose_only = self.pose_only.max(other.pose_only);
        for (curve, other) in [
            (&mut self.restored_curve, &other.restored_curve),
            (&mut self.pose_only_curve, &other.pose_only_curve),
        ] {
            curve.resize(curve.len().max(other.len()), 0.0);
            curve.iter_mut().zip(other).for_each(|(error, other)| *error = error.max(*other));
        }
    }
}
