//! The file in a report's folder that `merge` reads.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::report::{Evidence, Report};
use crate::{Error, Result, files};

pub const NAME: &str = "run.json";
/// Lies beside an old run from when a new one starts until that has been written.
const SUPERSEDED: &str = "run.superseded";
/// `merge` reads only runs of its own release, which can tell whether they are comparable.
const FORMAT: u32 = 2;
const SIZE_LIMIT: u64 = 1 << 30;

/// A report with the evidence that its JSON form leaves out.
#[derive(Serialize, Deserialize)]
struct RunFile<R, E> {
    format: u32,
    ids: Vec<String>,
    report: R,
    evidence: Vec<E>,
}

/// What is read first, since another format may have other keys.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

/// The file that a folder or a path names.
pub fn locate(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(NAME) } else { path.into() }
}

/// Keeps an old run in `folder` from passing for the one that starts now, however that one ends.
pub fn supersede(folder: &Path) {
    let note = "A later run into this folder did not finish, so run.json is out of date.\n";
    let marker = folder.join(SUPERSEDED);
    // A full disk may leave the marker empty, which will do.
    if folder.join(NAME).is_file() && fs::write(&marker, note).is_err() && !marker.exists() {
        let _ = fs::remove_file(folder.join(NAME));
    }
}

/// Writes the run into a report's folder. It comes after the reports.
pub fn write(report: &Report, folder: &Path) -> Result<()> {
    let evidence = report.scenes.iter().map(|scene| &scene.evidence).collect();
    let mut ids = report.run_ids.clone();
    if ids.is_empty() {
        ids.push(format!("{:016x}", RandomState::new().hash_one(0)));
    }
    let path = folder.join(NAME);
    let json = serde_json::to_vec(&RunFile { format: FORMAT, ids, report, evidence });
    files::write(&path, files::Kind::Run, json.map_err(|error| Error::input(&path, error))?)?;
    let marker = folder.join(SUPERSEDED);
    if marker.exists() { fs::remove_file(&marker).map_err(Error::io("remove", &marker)) } else { Ok(()) }
}

pub fn read(path: &Path) -> Result<Report> {
    let not_a_run =
        |cause: String| Error::input(path, format!("not a run that `verify --out` wrote: {cause}"));
    let bytes = files::read(path, SIZE_LIMIT)?;
    let Header { format } = serde_json::from_slice(&bytes).map_err(|error| not_a_run(error.to_string()))?;
    if format != FORMAT {
        let cause = format!("it has format {format}, and this isostep reads {FORMAT}; make the run again");
        return Err(Error::input(path, cause));
    }
    let RunFile::<Report, Evidence> { ids, mut report, evidence, .. } =
        serde_json::from_slice(&bytes).map_err(|error| not_a_run(error.to_string()))?;
    if path.ends_with(NAME) && is_superseded(path, &report) {
        let cause = "is left from an earlier run: a later one into its folder did not finish. Run it again";
        return Err(Error::Inconclusive(format!("{} {cause}", path.display())));
    }
    if evidence.len() != report.scenes.len() || evidence.is_empty() {
        return Err(not_a_run("it lacks the hashes of a scene".into()));
    }
    for (scene, evidence) in report.scenes.iter_mut().zip(evidence) {
        if scene.reference.is_some() && evidence.hashes.len() as u64 != u64::from(scene.ticks) + 1 {
            return Err(not_a_run(format!("the hashes of {} are incomplete", scene.name)));
        }
        scene.evidence = evidence;
    }
    report.run_ids = ids;
    Ok(report)
}

/// Whether a later run has marked this one, or got as far as a report of other findings.
fn is_superseded(path: &Path, run: &Report) -> bool {
    let beside = files::read(&path.with_file_name("report.json"), SIZE_LIMIT).ok();
    let beside = beside.and_then(|bytes| serde_json::from_slice::<Report>(&bytes).ok());
    let differs = |other: Report| (other.verdict, &other.command) != (run.verdict, &run.command);
    path.with_file_name(SUPERSEDED).exists() || beside.is_some_and(differs)
}
