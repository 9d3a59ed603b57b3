//! Times 1,000 bodies in Godot, and writes reports/godot.md: `cargo run --release --bin bench`.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use isostep::scene::Scene;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TICKS: u32 = 400;
const ROUNDS: usize = 3;
const TARGET: f64 = 1.5;
/// The modes of `bench/pile.gd`.
const MODES: [(&str, &str); 4] = [
    ("frame", "The add-on: a step, and every node drawn between ticks"),
    ("step", "The add-on, stepped by hand"),
    ("script", "The add-on, with a script's `_tick` in the world"),
    ("godot", "Godot's own physics"),
];

fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("cannot start {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Milliseconds for a tick, and the hash at the end.
fn bare(scene: &Scene) -> (f64, String) {
    let (mut world, start) = (scene.world(), Instant::now());
    (0..TICKS).for_each(|_| world.step());
    (start.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS), world.hash().to_string())
}

/// The least, the median and the greatest.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

fn main() -> Result<()> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (project, program) = (source.join("bench"), env::var_os("GODOT").unwrap_or("godot".into()));
    let godot = |arguments: &[&str]| {
        output(Command::new(&program).arg("--headless").arg("--path").arg(&project).args(arguments))
    };
    output(Command::new(env!("CARGO")).current_dir(source).args(["run", "--release", "--"]).arg(&project))?;
    godot(&["--import"])?;
    let run = |mode: &str| -> Result<String> {
        let text = godot(&["--fixed-fps", "60", "--script", "pile.gd", "--", mode, &TICKS.to_string()])?;
        Ok(text.split_once("result ").ok_or("pile.gd printed no result")?.1.trim().into())
    };
    let scene = Scene::parse(run("export")?)?;

    let (mut bare_times, mut times) = (Vec::new(), MODES.map(|_| Vec::new()));
    for _ in 0..ROUNDS {
        let (time, hash) = bare(&scene);
        bare_times.push(time);
        for ((mode, _), times) in MODES.iter().zip(&mut times) {
            let result = run(mode)?;
            let (time, end) = result.split_once(' ').ok_or("pile.gd printed no hash")?;
            if *mode != "godot" && end != hash {
                return Err(format!("the mode {mode} did not simulate what the bare step did").into());
            }
            times.push(time.parse::<f64>()?);
        }
    }

    let mut rows = format!("| The bare step, in Rust | {:.3} | 1 | |\n", spread(bare_times.clone())[1]);
    let mut ratios = Vec::new();
    for ((_, name), times) in MODES.iter().zip(times) {
        let [least, ratio, most] =
            spread(times.iter().zip(&bare_times).map(|(time, bare)| time / bare).collect());
        rows += &format!("| {name} | {:.3} | {ratio:.2} | {least:.2} to {most:.2} |\n", spread(times)[1]);
        ratios.push(ratio);
    }
    let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let cpu = cpus.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(": ")?.1));
    let report = include_str!("../../bench/report.md")
        .replace("{rows}", rows.trim_end())
        .replace(
            "{verdict}",
            &format!(
                "{TARGET} times the bare step, and is {}",
                if ratios[0] <= TARGET { "met" } else { "**missed**" }
            ),
        )
        .replace("{ticks}", &TICKS.to_string())
        .replace("{rounds}", &ROUNDS.to_string())
        .replace("{godot}", godot(&["--version"])?.trim())
        .replace("{cpu}", cpu.unwrap_or(env::consts::ARCH));
    print!("{report}");
    Ok(fs::write(source.join("../../reports/godot.md"), report)?)
}
