//! `isostep drift`.

use super::options::{MAX_TICKS, PlatformArgs, tick_count};
use super::subject::{SubjectArgs, default_ticks};
use crate::verify::DRIFT_TICKS;
use crate::verify::drift::{Settings, measure};
use crate::{Error, Outcome, Result, output, terminal};

/// The motion of every body is kept for each tick that a restore is followed.
const MAX_FOLLOWED: i64 = 10_000;

/// Measure how far a restored world strays from the original
#[derive(clap::Args)]
#[command(after_help = "\
Beside the engine's own restore runs a control, which restores only poses and velocities. Without
--platforms it runs on one platform: native, or the first runtime found for another engine.

Examples:
  isostep drift level.json
  isostep drift level.json --restore-at 60,600 --engine matter
  isostep drift --game my-game
  isostep drift --room build/game.js
  isostep drift level.json --restore-at all --span 200 --json")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// How many ticks to follow each restore for
    #[arg(long, value_name = "N", default_value_t = DRIFT_TICKS, value_parser = clap::value_parser!(u32).range(1..=MAX_FOLLOWED))]
    ticks: u32,
    /// The ticks to restore at, or all of the span [default: 16, the busiest among them]
    #[arg(long, value_name = "N,M|all", value_delimiter = ',', value_parser = restore_point)]
    restore_at: Vec<RestoreAt>,
    /// The last tick that `all` and the default choose from [default: as many as `verify` runs]
    #[arg(long, value_name = "N", value_parser = tick_count())]
    span: Option<u32>,
    #[command(flatten)]
    platforms: PlatformArgs,
    /// Print every restore point as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
enum RestoreAt {
    All,
    Tick(u32),
}

fn restore_point(text: &str) -> Result<RestoreAt, String> {
    match text.parse() {
        Ok(tick @ ..=MAX_TICKS) => Ok(RestoreAt::Tick(tick)),
        _ if text == "all" => Ok(RestoreAt::All),
        _ => Err(format!("expected `all` or a tick up to {MAX_TICKS}")),
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let mut engine = args.subject.engine.open()?;
    let (scenes, _) = args.subject.scenes(&*engine)?;
    let mut selection = args.platforms.select(&*engine)?;
    if args.platforms.is_given() {
        selection.platforms = selection.required.clone();
    } else {
        selection.platforms.truncate(1);
    }
    if selection.platforms.is_empty() {
        return Err(Error::Inconclusive("no runtime for this engine was found: install Node".into()));
    }
    let span = args.span.unwrap_or(default_ticks(&*engine));
    let ticks_of = |point: &RestoreAt| match *point {
        RestoreAt::All => 0..=span,
        RestoreAt::Tick(tick) => tick..=tick,
    };
    let mut restore_at: Vec<_> = args.restore_at.iter().flat_map(ticks_of).collect();
    restore_at.sort_unstable();
    restore_at.dedup();

    engine.build(&selection.platforms)?;
    let report = measure(&*engine, &scenes, &selection, &Settings { restore_at, span, ticks: args.ticks })?;
    if args.json { output::json(&report) } else { output::line(terminal::drift(&report)) }?;
    Ok(report.verdict)
}
