//! `isostep diff`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::desync::compare::compare_all;
use crate::desync::{Contrast, ROWS_SHOWN, Recording};
use crate::output::printable;
use crate::{Error, Outcome, Result, output};

/// Find the first tick, the bodies and the fields in which replays or snapshots differ
#[derive(clap::Args)]
#[command(after_help = "\
Each later file is compared with the first. Replays are compared on the ticks that both have, and a
snapshot with a replay on the snapshot's tick.

Examples:
  isostep diff server.replay client.replay
  isostep diff host.replay peer1.replay peer2.replay
  isostep diff before.snapshot after.snapshot --json")]
pub struct Args {
    /// A replay or a snapshot
    a: PathBuf,
    /// Those to compare it with
    #[arg(required = true)]
    b: Vec<PathBuf>,
    /// Print every difference, as JSON
    #[arg(long)]
    json: bool,
}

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
    let recordings = paths.iter().map(|path| Recording::load(path)).collect::<Result<Vec<_>>>()?;
    let mut comparisons = Vec::new();
    for (pair, found) in compare_all(&Vec::from_iter(&recordings)) {
        let paths = pair.map(|index| paths[index]);
        let found = found.map_err(|error| blame(paths, error))?;
        let reordered_ticks = match pair.map(|index| &recordings[index]) {
            [Recording::Replay(a), Recording::Replay(b)] => a.reordered_ticks(b).collect(),
            _ => Vec::new(),
        };
        let (ticks, difference) = found.unzip();
        let (first_different_tick, contrast) = difference.flatten().unzip();
        let [a, b] = paths.map(|path| path.display().to_string());
        let identical = ticks.is_some() && contrast.is_none();
        comparisons.push(Comparison {
            a,
            b,
            ticks,
            identical,
            first_different_tick,
            reordered_ticks,
            contrast: contrast.unwrap_or_default(),
        });
    }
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

fn blame(paths: [&Path; 2], error: isostep::Error) -> Error {
    Error::Usage(format!("{} and {}: {error}", paths[0].display(), paths[1].display()))
}

impl Comparison {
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
        let Contrast { commands, attachments, .. } = &self.contrast;
        let hint = if tick > first && commands.is_empty() && attachments.is_empty() {
            "\n\nThe commands of that tick are the same. `isostep replay` shows which recording does not follow from them."
        } else {
            ""
        };
        format!("{headline}\n\n{}{hint}", self.contrast.text([&self.a, &self.b], ROWS_SHOWN))
    }
}
