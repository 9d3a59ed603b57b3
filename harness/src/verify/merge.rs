//! One report from runs made on separate machines.
//!
//! Each machine compared its platforms with its own reference, so comparing the references, tick by
//! tick, compares them all.

use std::path::{Path, PathBuf};

use super::crossing::Crosser;
use super::explain::Explanation;
use super::{run_file, verdict};
use crate::engine::{Engine, Frame, first_difference};
use crate::report::{CheckKind, LeakSummary, Report, SceneReport, Status};
use crate::{Error, Result, files};

/// Merges the runs in these folders or files, and judges the whole. With the engine that they measured,
/// it can also restore the saves of one on the runtime of another.
pub fn merge(paths: &[PathBuf], engine: Option<&mut dyn Engine>) -> Result<Report> {
    let mut merged: Option<Report> = None;
    let mut crosser = Crosser::new(engine);
    let mut labels: Vec<String> = Vec::new();
    let mut read: Vec<PathBuf> = Vec::new();
    for path in paths {
        let path = run_file::locate(path);
        if read.iter().any(|earlier| files::same_file(earlier, &path)) {
            return Err(Error::input(&path, "it is named twice"));
        }
        let mut run = run_file::read(&path)?;
        let twins = labels.iter().filter(|&label| *label == run.machine).count();
        labels.push(run.machine.clone());
        if twins > 0 {
            run.machine += &format!("#{}", twins + 1);
        }
        qualify(&mut run);
        match &mut merged {
            None => merged = Some(run),
            Some(merged) => add(merged, run, &path, &mut crosser)?,
        }
        read.push(path);
    }
    let mut merged = merged.ok_or_else(|| Error::Usage("name the runs to merge".into()))?;
    verdict::judge(&mut merged);
    Ok(merged)
}

/// Puts the machine before the name of each platform.
fn qualify(run: &mut Report) {
    let qualify = |name: &mut String| *name = format!("{}/{name}", run.machine);
    run.not_reached.iter_mut().for_each(|platform| qualify(&mut platform.name));
    for crossing in &mut run.crossings {
        qualify(&mut crossing.saved_on);
        qualify(&mut crossing.restored_on);
    }
    for scene in &mut run.scenes {
        scene.reference.iter_mut().for_each(qualify);
        scene.platforms.iter_mut().for_each(|result| qualify(&mut result.name));
        for played in &mut scene.matches {
            let guests = played.guests.iter_mut().map(|guest| &mut guest.platform);
            guests
                .chain([&mut played.host])
                .chain(&mut played.restored_host)
                .chain(&mut played.replayed_on)
                .for_each(qualify);
        }
        if let Some(divergence) = &mut scene.divergence {
            qualify(&mut divergence.reference);
            qualify(&mut divergence.platform);
        }
    }
}

fn add(merged: &mut Report, mut run: Report, path: &Path, crosser: &mut Crosser) -> Result<()> {
    if run.run_ids.iter().any(|id| merged.run_ids.contains(id)) {
        return Err(Error::input(path, "it is a copy of an earlier run, and would count twice"));
    }
    // A game's rules are known only once it has run.
    merged.engine.rules_version = merged.engine.rules_version.or(run.engine.rules_version);
    run.engine.rules_version = run.engine.rules_version.or(merged.engine.rules_version);
    if run.engine != merged.engine {
        let cause = "was made with another build of the engine than the first run, so a difference would mean nothing";
        return Err(Error::Inconclusive(format!("{} {cause}", path.display())));
    }
    let same = |(a, b): (&SceneReport, &SceneReport)| a.digest == b.digest && a.ticks == b.ticks;
    if run.scenes.len() != merged.scenes.len() || !run.scenes.iter().zip(&merged.scenes).all(same) {
        return Err(Error::input(path, "its scenes or ticks are not those of the first run"));
    }
    crosser.cross(merged, &mut run)?;
    merged.run_ids.extend(run.run_ids);
    merged.crossings.extend(run.crossings);
    if let Some(own) = run.baseline {
        let baseline = merged.baseline.get_or_insert_default();
        baseline.changes.extend(
            own.changes.into_iter().filter(|change| !baseline.changes.contains(change)).collect::<Vec<_>>(),
        );
        baseline.gaps.extend(own.gaps);
    }
    // The runs are the same, so any that measured its coverage speaks for all.
    if merged.coverage.as_ref().is_none_or(|own| own.unmeasured.is_some()) {
        merged.coverage = run.coverage;
    }
    // They made the same trials too, but may have been allowed different fields.
    let gravity = |leaks: &LeakSummary| (leaks.found.len(), leaks.incomplete.is_some(), leaks.doubts.len());
    merged.leaks = run.leaks.into_iter().chain(merged.leaks.take()).max_by_key(gravity);
    merged.machine += &format!(", {}", run.machine);
    merged.not_reached.extend(run.not_reached);
    merged.scenes.iter_mut().zip(run.scenes).for_each(|(merged, scene)| add_scene(merged, scene));
    Ok(())
}

fn add_scene(merged: &mut SceneReport, mut scene: SceneReport) {
    if merged.reference.is_none() {
        (merged.reference, merged.tumbles) = (scene.reference.clone(), scene.tumbles);
        merged.evidence = scene.evidence.clone();
    }
    merged.flaw = merged.flaw.take().or(scene.flaw);
    merged.cannot_save = merged.cannot_save.take().or(scene.cannot_save);
    merged.impure_calls.extend(scene.impure_calls);
    merged.approximate_calls.extend(scene.approximate_calls);
    merged.watched |= scene.watched;
    merged.follows.extend(scene.follows);
    merged.matches.extend(scene.matches);
    let is_parting = |frame: &&Frame| scene.divergence.as_ref().is_some_and(|own| own.is_at(frame.tick));
    let frames = scene.evidence.frames.iter().filter(is_parting).cloned().collect();
    if let Some(tick) = first_difference(&merged.evidence.hashes, &scene.evidence.hashes, 0) {
        for result in scene.platforms.iter_mut().filter(|result| result.status != Status::Unavailable) {
            result.status = Status::Diverged;
            result.first_different_tick = Some(result.first_different_tick.map_or(tick, |own| own.min(tick)));
        }
        let [reference, platform] =
            [merged.reference.clone(), scene.reference].map(Option::unwrap_or_default);
        let bare = Explanation::bare(tick, CheckKind::Platforms, reference, platform);
        Explanation { ghost: scene.evidence.frames, ..bare }.offer_to(merged);
    }
    if let Some(mut divergence) = scene.divergence {
        // It is shown only if the two references still agree on its tick, and then beside the first one's run.
        if divergence.check == CheckKind::Platforms {
            divergence.reference = merged.reference.clone().unwrap_or_default();
        }
        Explanation { divergence, states: None, frames, ghost: scene.evidence.ghost }.offer_to(merged);
    }
    if let Some(drift) = &scene.drift {
        merged.drift.get_or_insert_default().absorb(drift);
    }
    merged.platforms.extend(scene.platforms);
}
