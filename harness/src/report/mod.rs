//! What `verify` found, and the formats it is written in.

pub mod model;

use std::path::Path;

pub use model::*;

use crate::{Error, Result, files};

/// Writes the report into `folder` in every format.
pub fn write_all(report: &Report, folder: &Path) -> Result<()> {
    let path = folder.join("report.json");
    let json = serde_json::to_string_pretty(report).map_err(|error| Error::input(&path, error))?;
    files::write(&path, json + "\n")
}
