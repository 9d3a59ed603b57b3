//! Times isostep beside other engines. Run it with `cargo xtask bench`; docs/internals/benchmark.md has the method.

mod calls;
mod catalog;
mod crowds;
mod edits;
mod engines;
mod growth;
mod heap;
mod lockstep;
mod matches;
mod quality;
mod race;
mod report;
mod reuse;
mod scene;
mod script;
mod searches;
mod threads;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};

use crate::engines::Engine;
use crate::race::{Effort, Race};
use crate::report::{chart, setup};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The copy that the npm package loads.
const MODULE: &str = "wasm/isostep_bg.wasm";

/// Measurements that are chosen like scenes.
const STIRRING: &str = "stirring";
const CALLS: &str = "calls";
const SCALING: &str = "scaling";
const SLEEP: &str = "sleep";
const MATCH: &str = "match";
const LOCKSTEP: &str = "lockstep";
const SEARCHES: &str = "searches";
const CROWDS: &str = "crowds";
const THREADS: &str = "threads";

fn scene_names() -> impl Iterator<Item = &'static str> {
    let edited = edits::WORKLOADS.map(|workload| workload.name);
    catalog::NAMES
        .into_iter()
        .chain(edited)
        .chain([STIRRING, CALLS, SCALING, SLEEP, MATCH, LOCKSTEP, SEARCHES, CROWDS, THREADS])
}

/// Times isostep beside other engines. A run without filters writes reports/benchmark.md and .svg.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Only these scenes
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(scene_names()))]
    scenes: Vec<String>,
    /// Only these engines
    #[arg(long, value_delimiter = ',')]
    engines: Vec<Engine>,
    /// Only the engines that need no Node
    #[arg(long, conflicts_with = "engines")]
    native: bool,
    /// Settle for fewer ticks and time fewer rounds
    #[arg(long)]
    quick: bool,
    /// Write the report here, also for a filtered run
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the scenes as JSON files, without their edits, and measure nothing
    #[arg(long, value_name = "DIR")]
    write_scenes: Option<PathBuf>,
    /// Print the timings on two threads as JSON, for the program that started this one
    #[cfg(feature = "threads")]
    #[arg(long, hide = true)]
    time_threads: bool,
}

impl Options {
    fn effort(&self) -> Effort {
        if self.quick { Effort::QUICK } else { Effort::FULL }
    }

    fn wants(&self, scene: &str) -> bool {
        self.scenes.is_empty() || self.scenes.iter().any(|name| name == scene)
    }

    fn scenes(&self) -> impl Iterator<Item = scene::Scene> {
        let raced = catalog::NAMES.into_iter().filter(|name| self.wants(name)).map(catalog::scene);
        let edited = edits::WORKLOADS.into_iter().filter(|workload| self.wants(workload.name));
        (raced.chain(edited.map(|workload| (workload.scene)(edits::SCALES[1]))))
            .chain(self.wants(STIRRING).then(catalog::edited::stirring))
    }

    fn engines(&self) -> Vec<Engine> {
        let all = Engine::value_variants().iter().copied();
        all.filter(|engine| self.engines.is_empty() || self.engines.contains(engine))
            .filter(|engine| engine.is_native() || !self.native)
            .collect()
    }

    /// A partial run never replaces the published report.
    fn report_directory(&self) -> Option<PathBuf> {
        let whole = self.scenes.is_empty() && self.engines.is_empty() && !self.native && !self.quick;
        self.out.clone().or_else(|| whole.then(|| Path::new(REPOSITORY).join("reports")))
    }
}

#[derive(Default)]
struct Results {
    effort: Effort,
    engines: Vec<Engine>,
    races: Vec<Race>,
    edits: Vec<edits::Costs>,
    stirred: Vec<reuse::Stirred>,
    overhead: Option<reuse::Overhead>,
    calls: Vec<calls::Call>,
    sizes: Vec<growth::Size>,
    sleep: Option<growth::Sleep>,
    matches: Vec<matches::Played>,
    lockstep: Option<lockstep::Lockstep>,
    /// With the teams apart, and mixed.
    searches: Vec<Vec<race::Timing>>,
    mass_edits: Vec<crowds::MassEdit>,
    fast_body: Vec<race::Timing>,
    threads: Vec<threads::Steps>,
    module: Option<setup::ModuleSize>,
}

fn measure(options: &Options) -> Result<Results> {
    let (effort, engines) = (options.effort(), options.engines());
    if !engines.iter().all(|engine| engine.is_native()) {
        engines::node::prepare()?;
    }
    let in_wasm = engines.contains(&Engine::IsostepWasm);
    let module = in_wasm.then(|| setup::module_size(&Path::new(REPOSITORY).join(MODULE))).transpose()?;
    let start = Instant::now();
    let starts = |name: &str, needed: &[Engine]| {
        let wanted = options.wants(name) && needed.iter().all(|engine| engines.contains(engine));
        let with = if let [engine] = needed { format!(" with {}", engine.label()) } else { String::new() };
        wanted.then(|| eprintln!("{:3} s: measuring {name}{with}", start.elapsed().as_secs())).is_some()
    };

    let mut results = Results { effort, engines: engines.clone(), module, ..Results::default() };
    for name in catalog::NAMES.into_iter().filter(|name| starts(name, &[])) {
        let race = race::run(&catalog::scene(name), &engines, effort);
        results.races.push(race.map_err(|error| format!("{name}: {error}"))?);
    }
    for workload in edits::WORKLOADS.into_iter().filter(|workload| starts(workload.name, &[])) {
        let costs = edits::run(workload, &engines, effort);
        results.edits.push(costs.map_err(|error| format!("{}: {error}", workload.name))?);
    }
    for engine in [Engine::Isostep, Engine::Box2d, Engine::IsostepWasm] {
        if starts(STIRRING, &[engine]) {
            results.stirred.push(reuse::stir(engine, effort)?);
            if engine == Engine::Isostep {
                results.overhead = Some(reuse::overhead(effort)?);
            }
        }
    }
    if starts(CALLS, &[Engine::IsostepWasm, Engine::RapierWasm]) {
        results.calls = calls::run(effort)?;
    }
    if starts(SCALING, &[Engine::Isostep]) {
        results.sizes = growth::scaling(effort)?;
    }
    if starts(SLEEP, &[Engine::Isostep]) {
        results.sleep = Some(growth::sleep(effort)?);
    }
    for (engine, is_native) in [(Engine::Isostep, true), (Engine::IsostepWasm, false)] {
        if starts(MATCH, &[engine]) {
            for case in matches::Case::all(effort.settle_ticks.into()) {
                let measured = if is_native { matches::play(case)? } else { engines::node::play(case)? };
                results.matches.push(matches::Played { is_native, case, measured });
            }
        }
    }
    if starts(LOCKSTEP, &[Engine::Isostep]) {
        results.lockstep = Some(lockstep::play(3 * u64::from(effort.settle_ticks))?);
    }
    if starts(SEARCHES, &[Engine::Isostep, Engine::Box2d]) {
        results.searches = vec![searches::run(false, effort)?, searches::run(true, effort)?];
    }
    if starts(CROWDS, &[Engine::Isostep, Engine::Box2d]) {
        (results.mass_edits, results.fast_body) = (crowds::mass_edits(effort)?, crowds::fast_body(effort)?);
    }
    if starts(THREADS, &[Engine::Isostep, Engine::Box2d, Engine::Rapier]) {
        results.threads = threads::run(options.quick)?;
    }
    Ok(results)
}

fn write(directory: &Path, name: &str, text: &str) -> Result<()> {
    let (path, draft) = (directory.join(name), directory.join(format!(".{name}.tmp")));
    (fs::create_dir_all(directory)
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, &path)))
    .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}

fn run(options: &Options) -> Result<()> {
    if let Some(directory) = &options.write_scenes {
        return options
            .scenes()
            .try_for_each(|scene| write(directory, &format!("{}.json", scene.name), &scene.to_json()));
    }
    heap::keep_freed_memory();
    #[cfg(feature = "threads")]
    if options.time_threads {
        let steps = threads::SCENES.iter().map(|name| threads::time(name, options.effort()));
        return Ok(serde_json::to_writer(std::io::stdout(), &steps.collect::<Result<Vec<_>>>()?)?);
    }
    let results = measure(options)?;
    let (targets, details) = (results.target_table(), results.detail_tables());
    print!("{details}{targets}");
    if let Some(directory) = options.report_directory() {
        let method = setup::method(&results.engines, results.effort);
        let page = format!(
            "# Benchmark\n\nWritten by `cargo xtask bench`.\n\n\
             ![Step and rollback times of isostep, Rapier and Box2D](benchmark.svg)\n\n{targets}{details}{method}"
        );
        let footer = format!("{}. Versions and method: benchmark.md", setup::hardware());
        write(&directory, "benchmark.svg", &chart::draw(&results, &footer))?;
        write(&directory, "benchmark.md", &page)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
