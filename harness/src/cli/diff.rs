//! `isostep diff`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::match_args::PlayerArgs;
use crate::desync::compare::{Found, compare_all};
use crate::desync::matches::compare::{compare, contrast};
use crate::desync::matches::{MatchFile, MatchPlayer, Run};
use crate::desync::{Contrast, ROWS_SHOWN, Recording, SIZE_LIMIT};
use crate::output::printable;
use crate::{Error, Outcome, Result, output};

/// Find the first tick, the bodies and the fields in which replays or snapshots differ
#[derive(clap::Args)]
#[command(after_help = "\
Each later file is compared with the first. Replays are compared on the ticks that both have, and a
snapshot with a replay on the snapshot's tick. Match replays and desync reports need their game. A
report holds two states, so it may be the only file.

Examples:
  isostep diff server.replay client.replay
  isostep diff host.replay peer1.replay peer2.replay
  isostep diff before.snapshot after.snapshot --json
  isostep diff desync.report --room build/game.js")]
pub struct Args {
    /// A replay or a snapshot
    a: PathBuf,
    /// Those to compare it with
    b: Vec<PathBuf>,
    #[command(flatten)]
    player: PlayerArgs,
    /// Print every difference, as JSON
    #[arg(long)]
    json: bool,
}

const ALONE: &str = "name a second file to compare it with";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Comparison {
    a: String,
    b: String,
    /// The first and last tick that were compared; `None` if the files have none in common.
    ticks: Option<[u64; 2]>,
    identical: bool,
    first_different_tick: Option<u64>,
    /// Where the hashes agree although the commands came in another order.
    reordered_ticks: Vec<u64>,
    #[serde(flatten)]
    contrast: Contrast,
}

pub fn run(args: Args) -> Result<Outcome> {
    let paths: Vec<&Path> = [&args.a].into_iter().chain(&args.b).map(PathBuf::as_path).collect();
    let comparisons =
        if args.player.game.is_given() { of_matches(&paths, &args.player)? } else { of_worlds(&paths)? };
    let verdict = if comparisons.iter().any(|own| own.first_different_tick.is_some()) {
        Outcome::Different
    } else if comparisons.iter().all(|own| own.identical) {
        Outcome::Success
    } else {
        Outcome::Inconclusive
    };
    if args.json {
        output::json(&serde_json::json!({"verdict": verdict, "comparisons": comparisons}))?;
    } else {
        output::line(comparisons.iter().map(Comparison::text).collect::<Vec<_>>().join("\n\n"))?;
    }
    Ok(verdict)
}

fn of_worlds(paths: &[&Path]) -> Result<Vec<Comparison>> {
    let recordings = paths.iter().map(|path| Recording::load(path)).collect::<Result<Vec<_>>>()?;
    if recordings.len() == 1 {
        return Err(Error::Usage(ALONE.into()));
    }
    let mut comparisons = Vec::new();
    for (pair, found) in compare_all(&Vec::from_iter(&recordings)) {
        let paths = pair.map(|index| paths[index]);
        let found = found.map_err(|error| blame(paths, error))?;
        let reordered_ticks = match pair.map(|index| &recordings[index]) {
            [Recording::Replay(a), Recording::Replay(b)] => a.reordered_ticks(b).collect(),
            _ => Vec::new(),
        };
        let names = paths.map(|path| path.display().to_string());
        comparisons.push(Comparison { reordered_ticks, ..Comparison::new(names, found) });
    }
    Ok(comparisons)
}

/// Each replay is compared with the first. A report's guest is compared with its host, and with that replay.
fn of_matches(paths: &[&Path], args: &PlayerArgs) -> Result<Vec<Comparison>> {
    let files = paths.iter().map(|path| MatchFile::load(path, SIZE_LIMIT)).collect::<Result<Vec<_>>>()?;
    if matches!(&files[..], [only] if only.desync.is_none()) {
        return Err(Error::Usage(ALONE.into()));
    }
    let (game, platform) = args.open()?;
    let player = &mut game.start_only(&platform)?;
    let name = |file: &MatchFile| file.path.display().to_string();
    let mut replays = files.iter().filter(|file| file.desync.is_none());
    let first = replays.next().map(|file| true_run(player, file).map(|run| (file, run))).transpose()?;
    let mut comparisons = Vec::new();
    for (file, desync) in files.iter().filter_map(|file| Some((file, file.desync.as_ref()?))) {
        let (tick, guest_name) = (desync.tick, format!("the guest of {}", name(file)));
        let [host, guest] = player.read(desync).map_err(|failure| player.blame(file, failure))?;
        let found = Some(([tick; 2], Some((tick, contrast(tick, [&host, &guest])))));
        comparisons.push(Comparison::new(["the host".into(), guest_name.clone()], found));
        let Some((replay, run)) = &first else { continue };
        let recorded = run.span().contains(&tick).then(|| player.state_at(replay, tick)).transpose();
        let found = recorded.map_err(|failure| player.blame(replay, failure))?.map(|recorded| {
            let found = contrast(tick, [&recorded, &guest]);
            ([tick; 2], (!found.fields.is_empty()).then_some((tick, found)))
        });
        comparisons.push(Comparison::new([name(replay), guest_name], found));
    }
    let Some((first, first_run)) = &first else { return Ok(comparisons) };
    for file in replays {
        let run = true_run(player, file)?;
        let found = compare(player, [(first, first_run), (file, &run)])?;
        comparisons.push(Comparison::new([name(first), name(file)], found));
    }
    Ok(comparisons)
}

/// The states are simulated here, so they are those of the match only as long as its checksums hold.
fn true_run(player: &mut MatchPlayer, file: &MatchFile) -> Result<Run> {
    let run = player.run(file).map_err(|failure| player.blame(file, failure))?;
    let Some(tick) = run.first_mismatch else { return Ok(run) };
    Err(Error::Inconclusive(format!(
        "on {}, {} does not follow from its inputs from tick {tick}, so its states cannot be compared. \
         `isostep replay` shows whether it does on another platform, which --platform then names",
        player.platform,
        file.path.display()
    )))
}

fn blame(paths: [&Path; 2], error: isostep::Error) -> Error {
    Error::Usage(format!("{} and {}: {error}", paths[0].display(), paths[1].display()))
}

impl Comparison {
    fn new([a, b]: [String; 2], found: Found) -> Self {
        let (ticks, difference) = found.unzip();
        let (first_different_tick, contrast) = difference.flatten().unzip();
        let identical = ticks.is_some() && contrast.is_none();
        let contrast = contrast.unwrap_or_default();
        Self { a, b, ticks, identical, first_different_tick, reordered_ticks: Vec::new(), contrast }
    }

    fn text(&self) -> String {
        let ticks = match &self.reordered_ticks[..] {
            [] => return self.finding(),
            [only] => format!("tick {only}"),
            all @ [first, ..] => format!("{} ticks, from tick {first},", all.len()),
        };
        format!(
            "{}\n\nWarning: on {ticks} the commands came in another order, although the hashes agree.\n\
             The game may be going through a hash map, and will desync once the order matters.",
            self.finding()
        )
    }

    fn finding(&self) -> String {
        let both = printable(&format!("{} and {}", self.a, self.b));
        let Some([first, last]) = self.ticks else { return format!("{both} have no tick in common.") };
        let Some(tick) = self.first_different_tick else {
            let span =
                if first == last { format!("tick {first}") } else { format!("ticks {first} to {last}") };
            return format!("{both} are identical on {span}.");
        };
        let headline = match (first == last, tick == first) {
            (true, _) => format!("{both} differ."),
            (false, true) => format!("{both} differ already at tick {tick}, the first that both have."),
            (false, false) => format!("{both} first differ at tick {tick}."),
        };
        let Contrast { moves, commands, attachments, .. } = &self.contrast;
        let hint = if tick > first && moves.is_empty() && commands.is_empty() && attachments.is_empty() {
            "\n\nThe commands of that tick are the same. `isostep replay` shows which recording does not follow from them."
        } else {
            ""
        };
        format!("{headline}\n\n{}{hint}", self.contrast.text([&self.a, &self.b], ROWS_SHOWN))
    }
}
