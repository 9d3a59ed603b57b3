//! `isostep merge`.

use std::path::PathBuf;

use super::verify::ReportArgs;
use crate::verify::merge::merge;
use crate::{Outcome, Result};

/// Compare runs of `verify --out` from separate machines, and make one report
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  isostep verify --out runs/linux      (on one machine)
  isostep verify --out runs/windows    (on another)
  isostep merge runs/* --out report")]
pub struct Args {
    /// Folders that `verify --out` wrote. The first holds the reference
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> Result<Outcome> {
    args.report.publish(merge(&args.runs)?)
}
