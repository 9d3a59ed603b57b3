//! One report from runs made on separate machines.
//!
//! Each machine compared its platforms with its own reference, so comparing the references, tick by
//! tick, compares them all.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::checks::first_difference;
use super::explain::Explanation;
use super::verdict;
use crate::report::{CheckKind, Divergence, Evidence, Report, SceneReport, Status};
use crate::{Error, Result, files};

/// The file in a report's folder that `merge` reads.
pub const RUN_FILE: &str = "run.json";
const FORMAT: u32 = 1;
const SIZE_LIMIT: u64 = 1 << 30;

/// A report with the evidence that its JSON form leaves out.
#[derive(Serialize, Deserialize)]
struct RunFile<R, E> {
    format: u32,
    report: R,
    evidence: Vec<E>,
}

/// Writes what `merge` needs into a report's folder.
pub fn write_run(report: &Report, folder: &Path) -> Result<()> {
    let evidence = report.scenes.iter().map(|scene| &scene.evidence).collect();
    let path = folder.join(RUN_FILE);
    let json = serde_json::to_vec(&RunFile { format: FORMAT, report, evidence });
    files::write(&path, json.map_err(|error| Error::input(&path, error))?)
}

fn read_run(path: &Path) -> Result<Report> {
    let not_a_run =
        |cause: String| Error::input(path, format!("not a run that `verify --out` wrote: {cause}"));
    let RunFile::<Report, Evidence> { format, mut report, evidence } =
        serde_json::from_slice(&files::read(path, SIZE_LIMIT)?)
            .map_err(|error| not_a_run(error.to_string()))?;
    if format != FORMAT {
        return Err(Error::input(path, format!("it has format {format}, and this isostep reads {FORMAT}")));
    }
    if evidence.len() != report.scenes.len() {
        return Err(not_a_run("it lacks the hashes of a scene".into()));
    }
    for (scene, evidence) in report.scenes.iter_mut().zip(evidence) {
        if scene.reference.is_some() && evidence.hashes.len() as u64 != u64::from(scene.ticks) + 1 {
            return Err(not_a_run(format!("the hashes of {} are incomplete", scene.name)));
        }
        scene.evidence = evidence;
    }
    Ok(report)
}

/// Merges the runs in these folders or files, and judges the whole.
pub fn merge(paths: &[PathBuf]) -> Result<Report> {
    let mut merged: Option<Report> = None;
    let mut labels: Vec<String> = Vec::new();
    let mut read: Vec<PathBuf> = Vec::new();
    for path in paths {
        let path = if path.is_dir() { path.join(RUN_FILE) } else { path.clone() };
        if read.iter().any(|earlier| files::same_file(earlier, &path)) {
            return Err(Error::input(&path, "it is named twice"));
        }
        let mut run = read_run(&path)?;
        let twins = labels.iter().filter(|&label| *label == run.machine).count();
        labels.push(run.machine.clone());
        if twins > 0 {
            run.machine += &format!("#{}", twins + 1);
        }
        qualify(&mut run);
        match &mut merged {
            None => merged = Some(run),
            Some(merged) => add(merged, run, &path)?,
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
    for scene in &mut run.scenes {
        scene.reference.iter_mut().for_each(qualify);
        scene.platforms.iter_mut().for_each(|result| qualify(&mut result.name));
        if let Some(divergence) = &mut scene.divergence {
            qualify(&mut divergence.reference);
            qualify(&mut divergence.platform);
        }
    }
}

fn add(merged: &mut Report, run: Report, path: &Path) -> Result<()> {
    if run.engine != merged.engine {
        let cause = "was made with another build of the engine than the first run, so a difference would mean nothing";
        return Err(Error::Inconclusive(format!("{} {cause}", path.display())));
    }
    let same = |(a, b): (&SceneReport, &SceneReport)| a.digest == b.digest && a.ticks == b.ticks;
    if run.scenes.len() != merged.scenes.len() || !run.scenes.iter().zip(&merged.scenes).all(same) {
        return Err(Error::input(path, "its scenes or ticks are not those of the first run"));
    }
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
    if let Some(tick) = first_difference(&merged.evidence.hashes, &scene.evidence.hashes, 0) {
        for result in scene.platforms.iter_mut().filter(|result| result.status != Status::Unavailable) {
            result.status = Status::Diverged;
            result.first_different_tick = Some(result.first_different_tick.map_or(tick, |own| own.min(tick)));
        }
        let divergence = Divergence {
            tick,
            check: CheckKind::Platforms,
            reference: merged.reference.clone().unwrap_or_default(),
            platform: scene.reference.unwrap_or_default(),
            fields: Vec::new(),
            field_count: 0,
            bundle: None,
        };
        Explanation { divergence, states: None, ghost: scene.evidence.frames }.offer_to(merged);
    }
    if let Some(divergence) = scene.divergence {
        Explanation { divergence, states: None, ghost: scene.evidence.ghost }.offer_to(merged);
    }
    if let Some(drift) = &scene.drift {
        merged.drift.get_or_insert_default().absorb(drift);
    }
    merged.platforms.extend(scene.platforms);
}
