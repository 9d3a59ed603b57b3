//! `isostep run`.

use std::path::{Path, PathBuf};

use isostep::replay::RecordingOptions;
use isostep::{Snapshot, World};

use super::options::MAX_TICKS;
use crate::desync::SIZE_LIMIT;
use crate::drawing::Picture;
use crate::files::Kind;
use crate::scene_file::SceneFile;
use crate::tick_printer::TickPrinter;
use crate::{Error, Outcome, Result, files, output, progress};

const DEFAULT_TICKS: u64 = 600;
/// Nineteen days at 60 Hz.
const MAX_STEPS: u64 = 100_000_000;

/// Simulate a scene, and print or save where it ends up
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isostep run level.json --ticks 120 --svg level.svg
  isostep run level.json --every 1 --json > trace.jsonl
  isostep run level.json --ticks 300 --save half.snapshot
  isostep run level.json --from half.snapshot --ticks 600 --record rest.replay")]
pub struct Args {
    /// The scene file
    scene: PathBuf,
    /// The tick to stop at [default: 600 after the first]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Also print the first tick, and each multiple of K
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Start from a snapshot, with the scene's remaining inputs
    #[arg(long, value_name = "SNAPSHOT")]
    from: Option<PathBuf>,
    /// Write a snapshot of the last tick
    #[arg(long, value_name = "SNAPSHOT")]
    save: Option<PathBuf>,
    /// Write a replay of the run
    #[arg(long, value_name = "REPLAY")]
    record: Option<PathBuf>,
    /// Draw the last tick; with --every, the earlier ones too, as outlines
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Which way y points in the drawing [default: such that gravity points down]
    #[arg(long, value_name = "WAY", requires = "svg", value_parser = ["up", "down"])]
    svg_y: Option<String>,
    /// Print each tick as a line of JSON, with every body and event
    #[arg(long)]
    json: bool,
}

impl Args {
    fn outputs(&self) -> Vec<(&PathBuf, Kind)> {
        let all = [(&self.save, Kind::Snapshot), (&self.record, Kind::Replay), (&self.svg, Kind::Svg)];
        all.into_iter().filter_map(|(path, kind)| Some((path.as_ref()?, kind))).collect()
    }

    /// Only a snapshot may replace an input, and only the one that the run started from.
    fn check_outputs(&self) -> Result<()> {
        let mut taken = vec![&self.scene];
        for (output, kind) in self.outputs() {
            let start = self.from.as_ref().filter(|_| Some(output) != self.save.as_ref());
            if taken.iter().chain(&start).any(|other| files::same_file(other, output)) {
                return Err(Error::input(output, "writing here would replace another file of this command"));
            }
            files::check_writable(output, kind)?;
            taken.push(output);
        }
        Ok(())
    }
}

fn restore(path: &Path) -> Result<World> {
    let bytes = files::read(path, SIZE_LIMIT)?;
    let snapshot = match Kind::of(&bytes) {
        Kind::Snapshot | Kind::Other => Snapshot::from_bytes(&bytes),
        kind => return Err(Error::input(path, kind.mistaken_for("a snapshot"))),
    };
    Ok(World::from_snapshot(&snapshot.map_err(|error| Error::input(path, error))?))
}

pub fn run(args: Args) -> Result<Outcome> {
    args.check_outputs()?;
    let (file, scene) = SceneFile::load_and_parse(&args.scene)?;
    let mut world = args.from.as_deref().map_or_else(|| Ok(scene.world()), restore)?;
    let first = world.tick();
    let last = args.ticks.unwrap_or(first.saturating_add(DEFAULT_TICKS));
    if last < first {
        return Err(Error::Usage(format!("--ticks {last} is before the snapshot's tick, {first}")));
    }
    // A replay grows in memory with every step.
    let (limit, run) =
        if args.record.is_some() { (MAX_TICKS.into(), "a recording") } else { (MAX_STEPS, "a run") };
    if last - first > limit {
        return Err(Error::Usage(format!(
            "--ticks {last} is over the limit: {run} takes at most {limit} steps"
        )));
    }

    if args.record.is_some() {
        world.start_recording_with(RecordingOptions::new().recent_states(0));
    }
    let mut picture = args.svg.as_ref().map(|_| Picture::new(&world));
    let mut printer = TickPrinter::new(args.json, &world);
    // Lines that scroll past are progress enough, and a bar would tear them.
    let bar = args.every.is_none().then(|| progress::bar(last - first));
    for tick in first..last {
        if args.every.is_some_and(|every| tick == first || tick.is_multiple_of(every)) {
            printer.print(&world)?;
            picture.iter_mut().for_each(|picture| picture.add_tick(&world));
            if output::reader_left() && args.outputs().is_empty() {
                return Ok(Outcome::Success);
            }
        }
        scene.step(&mut world).map_err(|error| file.error(error))?;
        if scene.commands_at(tick + 1).next().is_some() {
            printer.learn_names(&world);
        }
        bar.iter().for_each(|bar| bar.inc(1));
    }
    drop(bar);

    if let Some(path) = &args.save {
        files::write(path, Kind::Snapshot, world.snapshot().to_bytes())?;
    }
    if let (Some(path), Some(replay)) = (&args.record, world.recording()) {
        files::write(path, Kind::Replay, replay.to_bytes())?;
    }
    if let (Some(path), Some(picture)) = (&args.svg, picture) {
        files::write(
            path,
            Kind::Svg,
            picture.finish(&world, &file.name, args.svg_y.as_ref().map(|way| way == "down")),
        )?;
    }
    printer.print(&world)?;
    Ok(Outcome::Success)
}
