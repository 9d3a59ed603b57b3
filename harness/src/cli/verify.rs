//! `isostep verify`.

use std::env;
use std::path::{Path, PathBuf};

use super::options::{PlatformArgs, fault, naming, tick_count};
use crate::platform::Platform;
use crate::report::{self, Report};
use crate::scene_file::SceneFile;
use crate::verify::bundle::{self, shell_command};
use crate::verify::{Settings, merge, verify};
use crate::{Error, Outcome, Result, engine, files, output, terminal};

/// Check that scenes step identically on every platform, and after a restore
#[derive(clap::Args)]
#[command(after_help = "\
Without --platforms it runs on native, native-scalar and every runtime found on this machine, or
on the embedded wasmi if there is none.

Examples:
  isostep verify
  isostep verify level.json --platforms native,node,chromium --out report
  isostep verify level.json --engine matter --platforms node,chromium
  isostep verify --platforms native,wasmi --plant-fault wasmi:120")]
pub struct Args {
    /// Scene files [default: the embedded suite]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// How many ticks to compare
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = tick_count())]
    ticks: u32,
    #[command(flatten)]
    platforms: PlatformArgs,
    /// isostep, matter, rapier, or the path of an adapter module
    #[arg(long, default_value = engine::DEFAULT)]
    engine: String,
    /// Flip one bit on one platform, to see how a desync is reported
    #[arg(long, value_name = "PLATFORM:TICK", value_parser = fault)]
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
    /// Prints and writes a report.
    pub fn publish(&self, mut report: Report) -> Result<Outcome> {
        let arguments: Vec<_> =
            env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        report.command = shell_command(["isostep"].into_iter().chain(arguments.iter().map(String::as_str)));
        // The files are written even if standard output cannot be.
        let printed =
            if self.json { output::json(&report) } else { output::line(terminal::verdict(&report)) };
        if let Some(out) = &self.out {
            report::write_all(&report, out)?;
            merge::write_run(&report, out)?;
        }
        printed.map(|()| report.verdict.outcome())
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let engine = engine::select(&args.engine)?;
    let scenes = SceneFile::load_or_suite(&args.scenes, &*engine)?;
    let selection = args.platforms.select(&*engine)?;
    if let Some((name, tick)) = &args.plant_fault
        && !(selection.platforms.iter().any(|platform| platform.name() == name)
            && (1..=args.ticks).contains(tick))
    {
        return Err(Error::Usage("--plant-fault must name a platform and a tick that are run".into()));
    }
    let out = args.report.out.as_deref();
    out.map_or(Ok(()), |out| prepare(out, &args.scenes))?;

    let settings = Settings { ticks: args.ticks, playback: out.is_some(), fault: args.plant_fault.clone() };
    let mut report = verify(&*engine, &scenes, &selection, &settings)?;
    report.machine = args.machine.clone().unwrap_or(report.machine);
    // The verdict matters more than its bundle.
    if let Err(error) = bundle::write_all(&mut report, out, &args.options(&selection.platforms)) {
        output::note(format_args!("warning: {error}"));
    }
    args.report.publish(report)
}

/// Fails before the long part if the reports have nowhere to go, or would replace a scene.
fn prepare(out: &Path, scenes: &[PathBuf]) -> Result<()> {
    let written = Vec::from_iter(report::FILES.iter().chain([&merge::RUN_FILE]).map(|name| out.join(name)));
    match scenes.iter().find(|scene| written.iter().any(|path| files::same_file(path, scene))) {
        Some(scene) => Err(Error::input(scene, "the report would replace this scene; choose another --out")),
        None => written.iter().try_for_each(|path| files::check_writable(path)),
    }
}

impl Args {
    /// The options that repeat this run on any machine that has these platforms.
    fn options(&self, platforms: &[Platform]) -> Vec<String> {
        let mut options = vec![format!("--ticks={}", self.ticks)];
        options.extend(naming(platforms));
        options.extend((self.engine != engine::DEFAULT).then(|| format!("--engine={}", self.engine)));
        options.extend(self.plant_fault.iter().map(|(name, tick)| format!("--plant-fault={name}:{tick}")));
        options
    }
}
