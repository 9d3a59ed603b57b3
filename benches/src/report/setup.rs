//! What was measured, on what: hardware, versions and the wasm module's size.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::engines::{Engine, node};
use crate::race::Effort;
use crate::{REPOSITORY, Result};

pub struct ModuleSize {
    pub raw: usize,
    /// `None` where there is no gzip.
    pub gzipped: Option<usize>,
}

/// By `gzip -9`, as CI measures it. Other encoders differ by a few hundred bytes.
pub fn module_size(path: &Path) -> Result<ModuleSize> {
    let module = File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let raw = module.metadata()?.len() as usize;
    let gzip =
        Command::new("gzip").arg("-9").stdin(module).output().ok().filter(|gzip| gzip.status.success());
    Ok(ModuleSize { raw, gzipped: gzip.map(|gzip| gzip.stdout.len()) })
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
    let after_name = include_str!("../../Cargo.lock").split_once(&format!("name = \"{name}\"\n"));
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
    let built = if cfg!(target_feature = "avx2") {
        "compiled for AVX2"
    } else {
        "compiled for the default processor"
    };
    match engine {
        Engine::Isostep => format!("{}, {built}, default settings", crate_version("isostep")),
        Engine::Rapier => format!(
            "{} with `enhanced-determinism`, which allows 4 SIMD lanes and not 8, {built}, default settings; saves by `Clone`, sizes by bincode",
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
        "## Method\n\nEvery engine settles each scene for {} ticks at 60 Hz. They then take turns for {} \
         rounds on one thread, timed by CPU time. \
         [docs/internals/benchmark.md](../docs/internals/benchmark.md) has the scenes and each engine's set-up.\n\n\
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
