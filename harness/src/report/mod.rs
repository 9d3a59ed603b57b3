//! What `verify` found, and the formats it is written in.

mod check;
mod junit;
mod markdown;
pub mod model;
mod outcome;
mod page;
mod wording;

use std::path::Path;

pub use check::{Check, CheckKind};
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
