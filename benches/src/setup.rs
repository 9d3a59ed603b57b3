//! What was measured, on what: hardware, versions and the wasm module's size.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::engines::{Engine, node};
use crate::race::Effort;
use crate::{REPOSITORY, Result};

pub struct ModuleSize {
    pub raw: usize,
    pub gzipped: usize,
}

pub fn module_size(path: &Path) -> Result<ModuleSize> {
    let module = fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&module)?;
    Ok(ModuleSize { raw: module.len(), gzipped: encoder.finish()?.len() })
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output =
        Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).lines().next()?.trim().to_owned())
}

pub fn hardware() -> String {
    let from_linux = || {
        let info = fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.trim().to_owned())
    };
    let processor = from_linux()
        .or_else(|| output("sysctl", &["-n", "machdep.cpu.brand_string"]))
        .or_else(|| env::var("PROCESSOR_IDENTIFIER").ok())
        .unwrap_or("an unknown processor".into());
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{processor}, {cores} cores, {} {}", env::consts::OS, env::consts::ARCH)
}

fn crate_version(name: &str) -> String {
    let after_name = include_str!("../Cargo.lock").split_once(&format!("name = \"{name}\"\n"));
    format!(
        "{name} {}",
        after_name.and_then(|(_, rest)| rest.split('"').nth(1)).unwrap_or("(unknown version)")
    )
}

fn npm_version(name: &str) -> String {
    let manifest = fs::read(Path::new(REPOSITORY).join("node_modules").join(name).join("package.json"));
    let manifest: serde_json::Value =
        serde_json::from_slice(&manifest.unwrap_or_default()).unwrap_or_default();
    format!("{name} {}", manifest["version"].as_str().unwrap_or("(unknown version)"))
}

fn describe(engine: Engine) -> String {
    let lanes = if cfg!(feature = "avx2") { "AVX2" } else { "its default lanes" };
    match engine {
        Engine::Isostep => format!("{}, default settings", crate_version("isostep")),
        Engine::Rapier => format!(
            "{} with `enhanced-determinism`, default settings; saves by `Clone`, sizes by bincode",
            crate_version("rapier2d")
        ),
        Engine::Box2d => format!("the C API from {}, {lanes}, 4 substeps", crate_version("boxdd-sys")),
        Engine::IsostepWasm => format!("the npm package {}", npm_version("isostep")),
        Engine::RapierWasm => {
            format!("{}, default settings", npm_version("@dimforge/rapier2d-deterministic-compat"))
        }
        Engine::Box2dWasm => {
            format!("{}, SIMD build, 4 substeps; it has no snapshots", npm_version("box2d3-wasm"))
        }
        Engine::Matter => {
            format!("{} at 40 px/m, default iterations; it has no snapshots", npm_version("matter-js"))
        }
    }
}

/// The section of the report that says how to repeat it.
pub fn method(engines: &[Engine], effort: Effort) -> String {
    let version = |program| output(program, &["--version"]).unwrap_or("unknown".into());
    let mut text = format!(
        "## Method\n\nEvery engine steps each scene {} ticks at 60 Hz with sleep off. They then take turns for {} \
         rounds on one thread, timed by CPU time. \
         [docs/benchmark.md](../docs/benchmark.md) has the scenes and each engine's set-up.\n\n\
         - Hardware: {}\n- Compilers: {}; {}\n",
        effort.settle_ticks,
        effort.rounds,
        hardware(),
        version("rustc"),
        version("cc"),
    );
    if engines.iter().any(|engine| !engine.is_native()) {
        text += &format!("- Node: {} with `{}`\n", version("node"), node::FLAGS.join(" "));
    }
    text.extend(engines.iter().map(|&engine| format!("- {}: {}\n", engine.label(), describe(engine))));
    text
}
