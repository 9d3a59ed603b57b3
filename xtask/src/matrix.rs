//! `cargo xtask matrix`: the suite on every runtime, on other processors, on Windows under Wine and in a debug build.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools::{self, Toolchain};

pub const PLATFORMS: &str = "native,native-scalar,native-threads,wasmi,node,bun,jsc,chromium,firefox";
const RUNNER: &str = "isostep-runner";
/// Where Debian puts it.
const WINE: &str = "/usr/lib/wine/wine64";
const MINGW: &str = "x86_64-w64-mingw32-gcc";
/// Rust's standard library imports this function from a library that Wine 8 lacks.
const PROCESS_PRNG: &str = "#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
";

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

/// Run `isostep verify` on every runtime, on aarch64 and PowerPC under qemu, on Windows under Wine, and in a debug build
#[derive(clap::Args)]
pub struct Args {
    /// The built-in platforms to run beside those four. Each must be installed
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
    runners.push(("windows", windows_runner().context("cannot build for Windows")?));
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

/// Builds the runner for another target, and returns its folder.
fn cross_build(target: &str, linker: &str) -> Result<PathBuf> {
    let target_dir = tools::target_dir()?.join("cross");
    let mut cargo = match Toolchain::with_target(target) {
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
    cargo.env(format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_")), linker);
    tools::run(cargo.args(["--release", "--package", RUNNER, "--target", target]))?;
    Ok(target_dir.join(target).join("release"))
}

impl Processor {
    /// Builds the runner, and returns the command that starts it.
    fn runner(&self) -> Result<Vec<String>> {
        let Self { name, emulator } = self;
        let folder = cross_build(&format!("{name}-unknown-linux-gnu"), &format!("{name}-linux-gnu-gcc"))?;
        Ok(vec![
            (*emulator).into(),
            "-L".into(),
            format!("/usr/{name}-linux-gnu"),
            from_root(folder.join(RUNNER))?,
        ])
    }
}

/// Builds the runner for Windows, and returns the command that starts it under Wine.
fn windows_runner() -> Result<Vec<String>> {
    let folder = cross_build("x86_64-pc-windows-gnu", MINGW)?;
    fs::write(folder.join("prng.c"), PROCESS_PRNG)?;
    tools::run(Command::new(MINGW).current_dir(&folder).args([
        "-shared",
        "-o",
        "bcryptprimitives.dll",
        "prng.c",
    ]))?;

    // Wine wants an absolute prefix. The overrides keep it from offering to install .NET and a browser.
    let prefix = from_root(tools::target_dir()?.join("wine"))?;
    let script = format!(
        r#"WINEPREFIX=$(realpath "$0") WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= exec {WINE} "$@""#
    );
    let wine = ["sh".into(), "-c".into(), script, prefix];
    // Making the prefix can take longer than a platform has to start.
    tools::run(
        Command::new(&wine[0]).args(&wine[1..]).args(["cmd", "/c", "exit"]).current_dir(tools::root()?),
    )?;
    Ok(wine.into_iter().chain([from_root(folder.join(RUNNER).with_extension("exe"))?]).collect())
}
