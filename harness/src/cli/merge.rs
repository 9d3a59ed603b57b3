//! `isostep merge`.

use std::path::PathBuf;

use super::subject::EngineArgs;
use super::verify::ReportArgs;
use crate::verify::merge::merge;
use crate::{Outcome, Result};

/// Compare runs of `verify --out` from separate machines, and make one report
#[derive(clap::Args)]
#[command(after_help = "\
Where the runs of an adapter or a game saved different bytes, name it with --engine, --game or
--room, and each run's saves are restored here on the runtime of the other.

Example:
  isostep verify --out runs/linux      (on one machine)
  isostep verify --out runs/windows    (on another)
  isostep merge runs/* --out report")]
pub struct Args {
    /// Folders that `verify --out` wrote. The first holds the reference
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> Result<Outcome> {
    args.report.supersede(&args.runs);
    let mut engine = args.engine.is_given().then(|| args.engine.open()).transpose()?;
    args.report.publish(merge(&args.runs, engine.as_mut().map(|engine| &mut **engine as _))?)
}
