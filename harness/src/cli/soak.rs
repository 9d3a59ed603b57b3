//! `isostep soak`.

use std::path::PathBuf;
use std::time::Duration;

use isostep_trial::Trial;

use super::options::{PlatformArgs, fault, naming};
use crate::engine::builtin::{Isostep, JobSession};
use crate::platform::Selection;
use crate::report::NotReached;
use crate::soak::summary::{Culprit, Summary, account};
use crate::soak::{Breakdown, Contender, Mismatch, Panel};
use crate::verify::bundle::shell_command;
use crate::{Error, Outcome, Result, files, output, progress};

/// A world takes milliseconds, and a second or two in the interpreter.
const JOB_LIMIT: Duration = Duration::from_secs(120);

/// Compare platforms on random worlds, with random edits and rollbacks
#[derive(clap::Args)]
#[command(after_help = "\
The first platform runs each world straight through. Then every platform runs it with rollbacks, and must
give the same hash and events on every tick. The first world that differs is shrunk, and written as a scene.

Examples:
  isostep soak
  isostep soak --worlds 10000 --platforms native,node
  isostep soak --seed 7 --worlds 1000000 --shard 3/8 --out failures
  isostep soak --platforms native,native-scalar --plant-fault native-scalar:20")]
pub struct Args {
    /// Chooses the worlds
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many worlds, over all shards
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1 << 32))]
    worlds: u64,
    /// Run only part I of N, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: Shard,
    /// Run only this world, counting from 0
    #[arg(long, value_name = "K", conflicts_with_all = ["worlds", "shard"])]
    only: Option<u32>,
    #[command(flatten)]
    platforms: PlatformArgs,
    /// Flip one bit on one platform, to see how a desync is reported
    #[arg(long, value_name = "PLATFORM:TICK", value_parser = fault)]
    plant_fault: Option<(String, u32)>,
    /// Where to write a failing scene [default: a new temporary folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
struct Shard {
    part: u32,
    parts: u32,
}

fn shard(text: &str) -> Result<Shard, String> {
    match text.split_once('/').map(|(part, parts)| (part.parse(), parts.parse())) {
        Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => Ok(Shard { part, parts }),
        _ => Err("expected I/N with I from 1 to N, such as 3/8".into()),
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let (first, end) = args
        .only
        .map_or((u64::from(args.shard.part - 1), args.worlds), |only| (only.into(), u64::from(only) + 1));
    if first >= end {
        return Err(Error::Usage(
            "this shard has no worlds: ask for at least as many worlds as shards".into(),
        ));
    }
    let (mut panel, not_reached) = args.open(args.platforms.select(&Isostep)?)?;
    let platforms = panel.contenders.iter().map(|own| own.platform.to_string()).collect();
    let mut summary = Summary {
        verdict: Outcome::Inconclusive,
        seed: args.seed,
        worlds: 0,
        ticks: 0,
        rollbacks: 0,
        reused_bodies: 0,
        platforms,
        not_reached,
        culprit: None,
    };

    let bar = progress::bar((end - first).div_ceil(args.shard.parts.into()));
    let indices = (first..end).step_by(args.shard.parts as usize);
    for index in bar.wrap_iter(indices).take_while(|_| !summary.platforms.is_empty()) {
        let trial = Trial::generate(args.seed, index);
        if let Some(problem) = panel.judge(&trial).transpose() {
            bar.set_message(format!("shrinking world {index}"));
            summary.culprit = Some(args.examine(&mut panel, index, trial, problem));
            break;
        }
        summary.worlds += 1;
        summary.ticks += trial.ticks;
        summary.rollbacks += trial.rollbacks.len();
        summary.reused_bodies = panel.reused_bodies;
    }
    drop(bar);

    let complete = summary.worlds > 0 && !summary.not_reached.iter().any(|own| own.required);
    summary.verdict = match &summary.culprit {
        Some(Culprit { first_different_tick: Some(_), .. }) => Outcome::Different,
        None if complete => Outcome::Success,
        _ => Outcome::Inconclusive,
    };
    if args.json { output::json(&summary) } else { output::line(summary.text()) }?;
    Ok(summary.verdict)
}

impl Args {
    fn open(&self, selection: Selection) -> Result<(Panel, Vec<NotReached>)> {
        let fault = |name: &str| {
            self.plant_fault.as_ref().filter(|fault| fault.0 == name).map(|fault| u64::from(fault.1))
        };
        let (last, reached) = (Trial::MIN_TICKS, |tick| (1..=Trial::MIN_TICKS.into()).contains(&tick));
        let planted = selection.platforms.iter().any(|platform| fault(platform.name()).is_some_and(reached));
        if self.plant_fault.is_some() && (!planted || selection.platforms.len() < 2) {
            let rule =
                format!("--plant-fault must name one of two or more platforms, and a tick from 1 to {last}");
            return Err(Error::Usage(rule));
        }
        let mut panel = Panel {
            contenders: Vec::new(),
            limit: selection.time_limit.unwrap_or(JOB_LIMIT),
            reused_bodies: 0,
        };
        let mut not_reached = selection.left_out;
        for platform in &selection.platforms {
            let (name, flip_bit_at) = (platform.name().to_owned(), fault(platform.name()));
            match JobSession::open(platform) {
                Ok(session) => panel.contenders.push(Contender {
                    platform: platform.clone(),
                    subject: Box::new(session),
                    flip_bit_at,
                }),
                Err(failure) => {
                    let required = selection.required.contains(platform) || failure.is_the_engines();
                    not_reached.push(NotReached { name, reason: failure.to_string(), required });
                }
            }
        }
        Ok((panel, not_reached))
    }

    fn examine(
        &self,
        panel: &mut Panel,
        index: u64,
        trial: Trial,
        problem: Result<Mismatch, Breakdown>,
    ) -> Culprit {
        let (trial, contender, tick, account, contrast) = match problem {
            Ok(mismatch) => {
                let (trial, mismatch) = panel.shrink(trial, mismatch);
                let account = account(&trial, panel.contenders[0].platform.name());
                let contrast = panel.contrast(&trial, mismatch);
                (trial, mismatch.contender, Some(mismatch.tick), account, Some(contrast))
            }
            Err(Breakdown { contender, failure }) => (trial, contender, None, failure.to_string(), None),
        };
        // The verdict matters more than the file.
        let scene =
            self.write(index, &trial).map_err(|error| output::note(format_args!("warning: {error}"))).ok();
        let mut platforms = vec![&panel.contenders[0].platform, &panel.contenders[contender].platform];
        platforms.dedup();
        let mut words =
            vec!["isostep".into(), "soak".into(), format!("--seed={}", self.seed), format!("--only={index}")];
        words.extend(naming(platforms));
        words.extend(self.plant_fault.iter().map(|(name, tick)| format!("--plant-fault={name}:{tick}")));
        Culprit {
            world: index,
            platform: panel.contenders[contender].platform.to_string(),
            account,
            first_different_tick: tick,
            bodies: trial.body_count(),
            scene,
            command: shell_command(words.iter().map(String::as_str)),
            contrast,
        }
    }

    fn write(&self, index: u64, trial: &Trial) -> Result<String> {
        let folder = match &self.out {
            Some(out) => out.clone(),
            None => {
                let folder = tempfile::Builder::new().prefix("isostep-soak-").tempdir();
                folder.map_err(Error::io("write in", std::env::temp_dir()))?.keep()
            }
        };
        let path = folder.join(format!("soak-{}-{index}.json", self.seed));
        files::write(
            &path,
            files::Kind::Scene,
            trial.to_scene().map_err(|error| Error::input(&path, error))?,
        )?;
        Ok(path.display().to_string())
    }
}
