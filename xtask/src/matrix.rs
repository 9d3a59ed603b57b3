//! `cargo xtask matrix`: the suite on every runtime, on other processors and in a debug build.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools::{self, Toolchain};

pub const PLATFORMS: &str = "native,native-scalar,wasmi,node,bun,jsc,chromium,firefox";
const RUNNER: &str = "isostep-runner";

/// A processor that runs under qemu, with Debian's cross compiler and libraries.
struct Processor {
    name: &'static str,
    emulator: &'static str,
}

/// Between them: another instruction set, 32-bit pointers and big-endian memory.
const PROCESSORS: [Processor; 2] = [
    Processor { name: "aarch64", emulator: "qemu-aarch64" },
    Processor { name: "powerpc", emulator: "qemu-ppc" },
];

/// Run `isostep verify` on every runtime, on aarch64 and PowerPC under qemu, and in a debug build
#[derive(clap::Args)]
pub struct Args {
    /// The built-in platforms to run beside those three. Each must be installed
    #[arg(long, default_value = PLATFORMS)]
    platforms: String,
    /// Then soak this many random worlds on them all. Those have the edits and extremes that the suite lacks
    #[arg(long, value_name = "WORLDS")]
    soak: Option<u32>,
    /// Further arguments of `isostep verify`, such as scenes or `--out DIR`, relative to the workspace
    #[arg(last = true)]
    verify: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let everywhere = options(&args.platforms)?;
    tools::run(tools::isostep()?.arg("verify").args(&everywhere).args(&args.verify))?;
    let Some(worlds) = args.soak else { return Ok(()) };
    tools::run(tools::isostep()?.args(["soak", "--worlds", &worlds.to_string()]).args(&everywhere))
}

/// Builds the runners, and returns the options of `isostep` that select them and these built-in platforms.
pub fn options(platforms: &str) -> Result<Vec<String>> {
    let mut runners = vec![("debug", vec![debug_runner()?])];
    for processor in &PROCESSORS {
        let command = processor.runner().with_context(|| format!("cannot build for {}", processor.name))?;
        runners.push((processor.name, command));
    }
    let mut options = vec!["--platforms".into(), platforms.into()];
    for (name, command) in runners {
        let command = shlex::try_join(command.iter().map(String::as_str))?;
        options.extend(["--runner".into(), format!("{name}={command}")]);
    }
    Ok(options)
}

/// With overflow checks and debug assertions, which a release build lacks.
fn debug_runner() -> Result<String> {
    tools::run(Command::new("cargo").current_dir(tools::root()?).args(["build", "--package", RUNNER]))?;
    from_root(tools::target_dir()?.join("debug").join(RUNNER))
}

/// The report records its command, which should not name folders of this machine.
fn from_root(path: PathBuf) -> Result<String> {
    Ok(path.strip_prefix(tools::root()?).unwrap_or(&path).display().to_string())
}

impl Processor {
    /// Builds the runner, and returns the command that starts it.
    fn runner(&self) -> Result<Vec<String>> {
        let Self { name, emulator } = self;
        let target = format!("{name}-unknown-linux-gnu");
        let target_dir = tools::target_dir()?.join("cross");
        let mut cargo = match Toolchain::with_target(&target) {
            Ok(toolchain) => {
                let mut cargo = toolchain.cargo(&target_dir)?;
                cargo.arg("build");
                cargo
            }
            // Without a ready standard library, build one from its source.
            Err(missing) => {
                let toolchain = Toolchain::with("src/rust/library", "rustup component add rust-src");
                let mut cargo = toolchain.context(missing)?.cargo(&target_dir)?;
                cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_PROFILE_RELEASE_PANIC", "abort");
                cargo.args(["build", "-Zbuild-std=std,panic_abort"]);
                cargo
            }
        };
        let linker = format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_"));
        cargo.env(linker, format!("{name}-linux-gnu-gcc"));
        tools::run(cargo.args(["--release", "--package", RUNNER, "--target", &target]))?;

        let binary = from_root(target_dir.join(target).join("release").join(RUNNER))?;
        Ok(vec![(*emulator).into(), "-L".into(), format!("/usr/{name}-linux-gnu"), binary])
    }
}
