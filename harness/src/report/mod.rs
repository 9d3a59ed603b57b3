//! What `verify` found, and the formats it is written in.

mod check;
mod junit;
mod leaks;
mod markdown;
pub mod model;
mod outcome;
mod page;
mod wording;

use std::fs;
use std::path::{Path, PathBuf};

pub use check::{Check, CheckKind};
pub use leaks::{Leak, LeakSummary};
pub use model::*;
pub use outcome::{BaselineResult, Cause, Change, Crossing, Uses, Verdict};

use crate::{Error, Result, files};

/// The files that [`write_all`] writes.
pub const FILES: [&str; 4] = ["report.json", "report.md", "report.xml", "report.html"];

/// Writes the report into `folder` in every format.
pub fn write_all(report: &Report, folder: &Path) -> Result<()> {
    let json = serde_json::to_string_pretty(report).map_err(|error| Error::input(folder, error))?;
    let html = page::render(report).map_err(|error| Error::input(folder, error))?;
    let texts = [json + "\n", markdown::render(report), junit::render(report), html + "\n"];
    let paths = FILES.map(|name| folder.join(name));
    paths.iter().try_for_each(|path| files::check_writable(path, files::Kind::Report))?;
    paths.iter().zip(texts).try_for_each(|(path, text)| files::write(path, files::Kind::Report, text))
}

/// Takes back the reports in `folder`, so that they cannot pass for those of a run that then fails. The JUnit file
/// becomes an error, since some CI systems take a missing one for a pass.
pub fn withdraw(folder: &Path) {
    let is_report = |path: &PathBuf| {
        path.is_file() && files::Kind::of_file(path).is_ok_and(|kind| kind == files::Kind::Report)
    };
    for path in FILES.iter().map(|name| folder.join(name)).filter(is_report) {
        // What cannot be changed will fail the run itself, with a better message.
        if !path.ends_with("report.xml")
            || files::write(&path, files::Kind::Report, junit::unfinished()).is_err()
        {
            let _ = fs::remove_file(path);
        }
    }
}
