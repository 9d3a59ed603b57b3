//! The workspace, and the programs that tasks run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

/// Names a second Rust toolchain, by the folder above its `bin`, for targets that the default lacks.
const TOOLCHAIN: &str = "ISOSTEP_TOOLCHAIN";

/// The root of the workspace that the task was started in.
pub fn root() -> Result<PathBuf> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("xtask/Cargo.toml").is_file());
    Ok(root.context("run this inside a checkout of isostep")?.into())
}

/// Where cargo puts what it builds.
pub fn target_dir() -> Result<PathBuf> {
    match env::var_os("CARGO_TARGET_DIR") {
        Some(folder) => Ok(std::path::absolute(folder)?),
        None => Ok(root()?.join("target")),
    }
}

/// Runs a command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}

/// What a command prints, trimmed.
pub fn read(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

/// A folder that `.ci/run install` fills.
fn installed(name: &str) -> Option<PathBuf> {
    let cache =
        env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or(env::home_dir().map(|h| h.join(".cache")));
    cache.map(|cache| cache.join("isostep").join(name))
}

fn default_toolchain() -> Result<PathBuf> {
    Ok(read(Command::new("rustc").args(["--print", "sysroot"]))?.into())
}

fn second_toolchain() -> Option<PathBuf> {
    env::var_os(TOOLCHAIN).map(PathBuf::from).or_else(|| installed("toolchain"))
}

/// A command for a program of the second toolchain if it has one by this name, or else on `PATH`.
pub fn tool(name: &str) -> Command {
    let bundled = second_toolchain().map(|folder| folder.join("bin").join(name));
    Command::new(bundled.filter(|path| path.is_file()).unwrap_or(name.into()))
}

/// A Rust toolchain.
pub struct Toolchain {
    pub sysroot: PathBuf,
}

impl Toolchain {
    /// The default toolchain if it has the standard library for `target`, or else the second.
    pub fn with_target(target: &str) -> Result<Self> {
        Self::with(target, &format!("rustup target add {target}"))
    }

    /// The second toolchain if it has the standard library for `target`, or else the default. `.ci/run` pins the
    /// second, so it builds the same bytes on every machine.
    pub fn pinned_with_target(target: &str) -> Result<Self> {
        match second_toolchain().filter(|sysroot| sysroot.join("lib/rustlib").join(target).is_dir()) {
            Some(sysroot) => Ok(Self { sysroot }),
            None => Self::with_target(target),
        }
    }

    /// The first toolchain that has `component` in its `lib/rustlib`.
    pub fn with(component: &str, install: &str) -> Result<Self> {
        let has_it = |sysroot: &PathBuf| sysroot.join("lib/rustlib").join(component).is_dir();
        match [Some(default_toolchain()?), second_toolchain()].into_iter().flatten().find(has_it) {
            Some(sysroot) => Ok(Self { sysroot }),
            None => bail!("no toolchain has {component}: run `{install}`, or name one in {TOOLCHAIN}"),
        }
    }

    /// Its compiler.
    pub fn rustc(&self) -> PathBuf {
        self.sysroot.join("bin/rustc")
    }

    /// Its cargo, cut off from the settings of the cargo that runs this task. `target_dir` must not be
    /// that cargo's own, or each waits for the other's lock.
    pub fn cargo(&self, target_dir: &Path) -> Result<Command> {
        let mut cargo = Command::new(self.sysroot.join("bin/cargo"));
        cargo.current_dir(root()?).env("RUSTC", self.rustc()).env("CARGO_TARGET_DIR", target_dir);
        for inherited in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"]
        {
            cargo.env_remove(inherited);
        }
        // The toolchain's own linker is looked for on PATH.
        let path = env::var_os("PATH").unwrap_or_default();
        cargo.env(
            "PATH",
            env::join_paths([self.sysroot.join("bin")].into_iter().chain(env::split_paths(&path)))?,
        );
        Ok(cargo)
    }
}

/// Builds the `isostep` command for release, and returns a command that runs it in the workspace's root.
pub fn isostep() -> Result<Command> {
    run(Command::new("cargo").current_dir(root()?).args([
        "build",
        "--quiet",
        "--release",
        "--package",
        "isostep-harness",
    ]))?;
    let mut isostep = Command::new(target_dir()?.join("release/isostep"));
    isostep.current_dir(root()?);
    // Bun may be only where `.ci/run install` put it.
    let path = env::var_os("PATH").unwrap_or_default();
    isostep.env("PATH", env::join_paths(env::split_paths(&path).chain(installed("tools/bin")))?);
    Ok(isostep)
}
