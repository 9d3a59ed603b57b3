//! `isostep verify`.

use std::env;
use std::path::{Path, PathBuf};

use super::options::{PlatformArgs, fault, naming, tick_count};
use super::subject::{SubjectArgs, default_ticks};
use crate::platform::Platform;
use crate::report::{self, Report};
use crate::verify::baseline::Baseline;
use crate::verify::bundle::{self, shell_command};
use crate::verify::verdict::judge;
use crate::verify::{Settings, run_file, verify};
use crate::{Error, Outcome, Result, files, output, terminal};

/// Check that scenes or your game step identically on every platform, and after a restore
#[derive(clap::Args)]
#[command(after_help = "\
Without --platforms it runs on the native platforms and every runtime found on this machine, or
on the embedded wasmi if there is none.

Examples:
  isostep verify
  isostep verify level.json --platforms native,node,chromium --out report
  isostep verify level.json --engine matter --platforms node,firefox
  isostep verify --room build/game.js
  isostep verify --game my-game --features ggrs --seed 4,5
  isostep verify level.json --baseline level.baseline.json --update-baseline
  isostep verify --platforms native,wasmi --plant-fault wasmi:120")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// How many ticks to compare [default: 600 of a scene, 3600 of your own game, room or adapter]
    #[arg(long, value_name = "N", value_parser = tick_count())]
    ticks: Option<u32>,
    #[command(flatten)]
    platforms: PlatformArgs,
    /// Also compare every tick with the run stored in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Store this run in the baseline's file instead
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
    /// Fields of a view that are meant to follow hidden things, such as state.compass or 'collections.ships.*.radar'
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "GameArgs")]
    reveals: Vec<String>,
    /// Flip one bit on one platform, to see how a desync is reported
    #[arg(long, value_name = "PLATFORM:TICK", value_parser = fault, conflicts_with_all = ["game", "program", "room"])]
    plant_fault: Option<(String, u32)>,
    /// The name of this machine in a merged report [default: its system and processor]
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
    #[command(flatten)]
    report: ReportArgs,
}

/// Where a report goes.
#[derive(clap::Args)]
pub struct ReportArgs {
    /// Write the report into this folder as JSON, Markdown, JUnit XML and HTML
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl ReportArgs {
    /// Keeps an old run in the folder from passing for this one, if this one fails. `inputs` are spared.
    pub fn supersede(&self, inputs: &[PathBuf]) {
        let is_input = |out: &Path| {
            inputs.iter().any(|input| files::same_file(&run_file::locate(input), &out.join(run_file::NAME)))
        };
        for out in self.out.iter().filter(|out| !is_input(out)) {
            run_file::supersede(out);
            report::withdraw(out);
        }
    }

    /// Prints and writes a report.
    pub fn publish(&self, mut report: Report) -> Result<Outcome> {
        let arguments: Vec<_> =
            env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        report.command = shell_command(["isostep"].into_iter().chain(arguments.iter().map(String::as_str)));
        // The files are written even if standard output cannot be.
        let printed =
            if self.json { output::json(&report) } else { output::line(terminal::verdict(&report)) };
        if let Some(out) = &self.out {
            let written = report::write_all(&report, out).and_then(|()| run_file::write(&report, out));
            written.inspect_err(|_| report::withdraw(out))?;
        }
        printed.map(|()| report.verdict.outcome())
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    args.report.supersede(&args.subject.scenes);
    let mut engine = args.subject.engine.open()?;
    let (scenes, left_out) = args.subject.scenes(&*engine)?;
    let selection = args.platforms.select(&*engine)?;
    let ticks = args.ticks.unwrap_or(default_ticks(&*engine));
    if let Some((name, tick)) = &args.plant_fault
        && !(selection.platforms.iter().any(|platform| platform.name() == name) && (1..=ticks).contains(tick))
    {
        return Err(Error::Usage("--plant-fault must name a platform and a tick that are run".into()));
    }
    let out = args.report.out.as_deref();
    let inputs: Vec<_> = scenes.iter().flat_map(|scene| &scene.path).chain(&args.baseline).collect();
    out.map_or(Ok(()), |out| prepare(out, &inputs))?;
    let baseline = args.stored_baseline()?;
    engine.build(&selection.platforms)?;

    let settings = Settings {
        ticks,
        digests: args.baseline.is_some(),
        playback: out.is_some() && !engine.kind().is_game(),
        fault: args.plant_fault.clone(),
        reveals: args.reveals.iter().map(|pattern| pattern.trim().into()).collect(),
    };
    let mut report = verify(&*engine, &scenes, &selection, &settings)?;
    report.left_out = left_out;
    report.machine = args.machine.clone().unwrap_or(report.machine);
    if let Some(baseline) = baseline {
        report.baseline = Some(baseline.compare(&report));
        judge(&mut report);
    }
    // The verdict matters more than its bundle.
    if let Err(error) = bundle::write_all(&mut report, out, &args.options(ticks, &selection.platforms)) {
        output::note(format_args!("warning: {error}"));
    }
    let updated = args
        .baseline
        .as_deref()
        .filter(|_| args.update_baseline)
        .map(|path| (path, Baseline::update(&report, path)));
    let outcome = args.report.publish(report)?;
    match updated {
        Some((path, Ok(()))) => output::note(format_args!("Wrote the baseline {}.", path.display())),
        // The verdict's own status says as much.
        Some((_, Err(Error::Inconclusive(why)))) => output::note(why),
        Some((_, Err(error))) => return Err(error),
        None => {}
    }
    Ok(outcome)
}

/// Fails before the long part if the reports have nowhere to go, or would replace a scene.
fn prepare(out: &Path, inputs: &[&PathBuf]) -> Result<()> {
    let written = Vec::from_iter(report::FILES.iter().chain([&run_file::NAME]).map(|name| out.join(name)));
    let kind =
        |path: &Path| if path.ends_with(run_file::NAME) { files::Kind::Run } else { files::Kind::Report };
    match inputs.iter().find(|input| written.iter().any(|path| files::same_file(path, input))) {
        Some(input) => {
            Err(Error::input(input, "the report would replace this scene or baseline; choose another --out"))
        }
        None => written.iter().try_for_each(|path| files::check_writable(path, kind(path))),
    }
}

impl Args {
    /// The baseline to compare with. One that is to be updated is only checked for being writable.
    fn stored_baseline(&self) -> Result<Option<Baseline>> {
        match &self.baseline {
            None => Ok(None),
            Some(path) if self.update_baseline => Baseline::check_replaceable(path).map(|()| None),
            Some(path) if !path.exists() => {
                Err(Error::input(path, "there is no such baseline; add --update-baseline to write it"))
            }
            Some(path) => Baseline::read(path).map(Some),
        }
    }

    /// The options that repeat this run on any machine that has these platforms.
    fn options(&self, ticks: u32, platforms: &[Platform]) -> Vec<String> {
        let mut options = vec![format!("--ticks={ticks}")];
        options.extend(naming(platforms));
        options.extend(self.subject.engine.options());
        options.extend(self.reveals.iter().map(|pattern| format!("--reveals={pattern}")));
        options.extend(self.plant_fault.iter().map(|(name, tick)| format!("--plant-fault={name}:{tick}")));
        options
    }
}
