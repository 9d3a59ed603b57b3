//! `isostep replay`.

use std::path::PathBuf;

use isostep::RULES_VERSION;
use serde_json::json;

use super::match_args::MatchArgs;
use super::options::PlatformArgs;
use crate::desync::matches::recheck::Findings;
use crate::desync::matches::{self, MatchFile};
use crate::desync::recheck::{Recheck, recheck};
use crate::desync::{ROWS_SHOWN, Recording, SIZE_LIMIT};
use crate::engine::builtin::Isostep;
use crate::platform::{Platform, Selection};
use crate::report::Status;
use crate::{Error, Outcome, Result, output, progress, terminal};

/// Simulate a replay again, and check every recorded hash
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isostep run level.json --record level.replay
  isostep replay level.replay
  isostep replay level.replay --platforms native,firefox --json
  isostep replay match.replay --room build/game.js
  isostep replay desync.report --game my-game")]
pub struct Args {
    /// A file from `run --record`, or from a world's recorder. With its game, a match replay or a desync report
    replay: PathBuf,
    #[command(flatten)]
    game: MatchArgs,
    #[command(flatten)]
    platforms: PlatformArgs,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

const NO_STATES: &str = "The replay holds only the host's checksums, so a field can be named only where two platforms \
    part. If none agrees with the host, the game has changed since, or it keeps state outside the match.";

pub fn run(args: Args) -> Result<Outcome> {
    if args.game.is_given() {
        return run_match(&args);
    }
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

    let verdict = judge(&selection, &results);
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

fn run_match(args: &Args) -> Result<Outcome> {
    let file = MatchFile::load(&args.replay, SIZE_LIMIT)?;
    let (game, selection) = args.game.open(&args.platforms, usize::MAX)?;
    let Findings { results, truest, desync } = matches::recheck::recheck(&game, &file, &selection.platforms)?;
    let is_older = truest.as_ref().is_some_and(|run| run.is_older && run.first_mismatch.is_some());
    let has_fields = results.iter().any(|result| result.contrast.is_some());
    let verdict = match judge(&selection, &results) {
        _ if desync.is_some() => Outcome::Different,
        Outcome::Different if is_older && !has_fields => Outcome::Inconclusive,
        _ if truest.as_ref().is_some_and(|run| run.ticks.len() == 1) => {
            return Err(Error::Inconclusive("the replay has no steps to check".into()));
        }
        verdict => verdict,
    };
    let [first, last] =
        [truest.as_ref().map(|run| run.first_tick), truest.as_ref().map(|run| run.last_tick())];
    if args.json {
        let rules = truest.map(|run| run.rules_version);
        output::json(&json!({
            "verdict": verdict, "firstTick": first, "lastTick": last, "rulesVersion": rules, "platforms": results,
            "desync": desync,
        }))?;
        return Ok(verdict);
    }
    let mut parts = Vec::from_iter(
        desync
            .iter()
            .map(|found| format!("The guest desynced.\n\n{}", found.text(["host", "guest"], ROWS_SHOWN))),
    );
    parts.push(text(&results));
    if is_older {
        parts.push(
            "The replay has older rules than the game, so the match was bound to go another way.".into(),
        );
    } else if verdict == Outcome::Different && desync.is_none() && !has_fields {
        parts.push(NO_STATES.into());
    }
    let span = first.zip(last).map_or("Verdict".into(), |(first, last)| format!("Ticks {first} to {last}"));
    output::line(format!("{}\n\n{span}: {}", parts.join("\n\n"), <&str>::from(verdict)))?;
    Ok(verdict)
}

fn judge(selection: &Selection, results: &[Recheck]) -> Outcome {
    // One that was merely found and would not start is noted. One that broke off is no pass.
    let spoils = |(platform, result): (&Platform, &Recheck)| {
        result.status == Status::Unavailable && (result.broke_off || selection.required.contains(platform))
    };
    let any = |status| results.iter().any(|result| result.status == status);
    if any(Status::Diverged) {
        Outcome::Different
    } else if selection.platforms.iter().zip(results).any(spoils) || !any(Status::Identical) {
        Outcome::Inconclusive
    } else {
        Outcome::Success
    }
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
        let status = match (result.first_different_tick, result.agrees_with) {
            (_, Some(peer)) => format!("agrees with the {peer}"),
            (Some(tick), _) => format!("differs from tick {tick}"),
            _ if result.status == Status::Identical => "identical".into(),
            _ => "unavailable".into(),
        };
        vec![
            result.name.clone(),
            status,
            result.failure.clone().or(result.version.clone()).unwrap_or_default(),
        ]
    };
    let table = terminal::table(&results.iter().map(row).collect::<Vec<_>>());
    // One that agrees with a report's guest has the fields that were shown for that.
    let mut unlike = results.iter().filter(|result| result.agrees_with.is_none());
    let first = unlike.find_map(|result| {
        Some(result.contrast.as_ref()?.text([&result.compared_with, &result.name], ROWS_SHOWN))
    });
    [table].into_iter().chain(first).collect::<Vec<_>>().join("\n\n")
}
