//! `isostep replay`.

use std::path::PathBuf;

use isostep::RULES_VERSION;
use serde_json::json;

use super::options::PlatformArgs;
use crate::desync::recheck::{Recheck, recheck};
use crate::desync::{ROWS_SHOWN, Recording};
use crate::engine::builtin::Isostep;
use crate::platform::Platform;
use crate::report::Status;
use crate::{Error, Outcome, Result, output, progress, terminal};

/// Simulate a replay again, and check every recorded hash
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isostep run level.json --record level.replay
  isostep replay level.replay
  isostep replay match.replay --platforms native,firefox --json")]
pub struct Args {
    /// A file from `run --record`, or from a game's recorder
    replay: PathBuf,
    #[command(flatten)]
    platforms: PlatformArgs,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let Recording::Replay(replay) = Recording::load(&args.replay)? else {
        return Err(Error::input(
            &args.replay,
            "this is a snapshot; `isostep run SCENE --from` goes on from one",
        ));
    };
    let (first, last, rules) = (replay.first_tick(), replay.last_tick(), replay.rules_version());
    if first == last {
        return Err(Error::Inconclusive("the replay has no steps to check".into()));
    }
    for tick in replay.keyframe_ticks() {
        replay.state_at(tick).map_err(|error| Error::input(&args.replay, error))?;
    }

    let mut selection = args.platforms.select(&Isostep)?;
    if rules != RULES_VERSION {
        interpret_in_place_of_native(&mut selection.platforms);
        interpret_in_place_of_native(&mut selection.required);
    }
    let bar = progress::bar(selection.platforms.len() as u64);
    let check = |platform: &Platform| {
        bar.set_message(platform.to_string());
        recheck(&replay, platform, selection.time_limit)
    };
    let results: Vec<_> = bar.wrap_iter(selection.platforms.iter()).map(check).collect();
    drop(bar);

    // One that was merely found and would not start is noted. One that broke off is no pass.
    let spoils = |(platform, result): (&Platform, &Recheck)| {
        result.status == Status::Unavailable && (result.broke_off || selection.required.contains(platform))
    };
    let any = |status| results.iter().any(|result| result.status == status);
    let verdict = if any(Status::Diverged) {
        Outcome::Different
    } else if selection.platforms.iter().zip(&results).any(spoils) || !any(Status::Identical) {
        Outcome::Inconclusive
    } else {
        Outcome::Success
    };
    if args.json {
        output::json(
            &json!({"verdict": verdict, "firstTick": first, "lastTick": last, "rulesVersion": rules, "platforms": results}),
        )?;
    } else {
        if rules != RULES_VERSION {
            output::line(format!(
                "The replay has the older rules {rules}, so it ran on their wasm module.\n"
            ))?;
        }
        output::line(format!("{}\n\nTicks {first} to {last}: {}", text(&results), <&str>::from(verdict)))?;
    }
    Ok(verdict)
}

/// Older rules are kept only as wasm, so the embedded interpreter stands in for every native build.
fn interpret_in_place_of_native(platforms: &mut Vec<Platform>) {
    let had_native = platforms.iter().any(|platform| !platform.is_wasm());
    platforms.retain(Platform::is_wasm);
    if had_native && !platforms.contains(&Platform::Wasmi) {
        platforms.insert(0, Platform::Wasmi);
    }
}

fn text(results: &[Recheck]) -> String {
    let row = |result: &Recheck| {
        let status = match result.first_different_tick {
            Some(tick) => format!("differs from tick {tick}"),
            None if result.status == Status::Identical => "identical".into(),
            None => "unavailable".into(),
        };
        vec![
            result.name.clone(),
            status,
            result.failure.clone().or(result.version.clone()).unwrap_or_default(),
        ]
    };
    let table = terminal::table(&results.iter().map(row).collect::<Vec<_>>());
    let first = results
        .iter()
        .find_map(|result| Some(result.contrast.as_ref()?.text(["recorded", &result.name], ROWS_SHOWN)));
    [table].into_iter().chain(first).collect::<Vec<_>>().join("\n\n")
}
