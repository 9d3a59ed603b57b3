//! Builds a game's crate with cargo, under its own lock file, profile and settings.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde::Deserialize;

use super::cargo::{Crate, TARGET_NAME, Target, cannot_start};
use super::coverage::Profiler;
use crate::interrupt::{ProcessGroup, Scratch};
use crate::{Error, Result, output};

const WASM: &str = "wasm32-unknown-unknown";
/// Names a second toolchain, by the folder above its `bin`, for when the default lacks the wasm target.
const TOOLCHAIN: &str = "ISOSTEP_TOOLCHAIN";
/// What makes the `debug` build of the release profile. Build scripts and macros are shared with the other builds.
const DEBUG_SETTINGS: [&str; 5] = [
    "debug-assertions=true",
    "overflow-checks=true",
    "lto=false",
    "build-override.debug-assertions=false",
    "build-override.overflow-checks=false",
];

/// The version of each package, by name.
type Packages = BTreeMap<String, String>;

/// Cargo's message about something that it has built, or a diagnostic of the compiler.
#[derive(Deserialize)]
struct Message {
    package_id: String,
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

/// A private copy of a build, which another build cannot replace between two restarts.
pub struct Executable {
    pub path: PathBuf,
    _folder: Scratch,
}

impl Crate {
    pub fn build_native(&self, packages: &mut Packages) -> Result<Executable> {
        self.build_for_host(|| Command::new("cargo"), packages)
    }

    /// With overflow checks and debug assertions, and with coverage if there is a profiler.
    pub fn build_debug(&self, profiler: Option<&Profiler>, packages: &mut Packages) -> Result<Executable> {
        let cargo = || {
            let mut cargo = Command::new("cargo");
            cargo.args(DEBUG_SETTINGS.map(|setting| format!("--config=profile.release.{setting}")));
            profiler.inspect(|profiler| profiler.instrument(&mut cargo));
            cargo
        };
        self.build_for_host(cargo, packages)
    }

    fn build_for_host(&self, cargo: impl Fn() -> Command, packages: &mut Packages) -> Result<Executable> {
        let mut built = self.build(cargo(), None, packages)?;
        // The crate's settings may make wasm its default target.
        if built.extension().is_some_and(|extension| extension == "wasm") {
            built = self.build(cargo(), Some("host-tuple"), packages)?;
        }
        // Beside the build, because the temporary folder may not allow programs to run.
        let folder = Scratch::inside(&built.with_file_name("")).map_err(Error::io("copy", &built))?;
        let path = folder.path().join(built.file_name().unwrap_or_default());
        fs::copy(&built, &path).map_err(Error::io("copy", &built))?;
        Ok(Executable { path, _folder: folder })
    }

    /// Returns the module's path.
    pub fn build_wasm(&self, packages: &mut Packages) -> Result<PathBuf> {
        self.build(self.cargo_for_wasm()?, Some(WASM), packages)
    }

    /// The folder of the standard library that the game's compiler has for a target, or for this machine.
    pub fn libraries(&self, triple: Option<&str>) -> Option<PathBuf> {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(self.folder()).arg("--print=target-libdir");
        let printed = rustc.args(triple.map(|triple| format!("--target={triple}"))).output().ok()?;
        Some(PathBuf::from(String::from_utf8_lossy(&printed.stdout).trim())).filter(|path| path.is_dir())
    }

    fn cargo_for_wasm(&self) -> Result<Command> {
        if self.libraries(Some(WASM)).is_some() {
            return Ok(Command::new("cargo"));
        }
        // The second place is where `.ci/run install` puts one.
        let cache = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or(env::home_dir().map(|home| home.join(".cache")));
        let second =
            env::var_os(TOOLCHAIN).map(PathBuf::from).or(cache.map(|cache| cache.join("isostep/toolchain")));
        let second = second.and_then(|root| std::path::absolute(root).ok());
        let Some(root) = second.filter(|root| root.join("lib/rustlib").join(WASM).is_dir()) else {
            return Err(Error::Inconclusive(format!(
                "Rust's wasm target is not installed; run `rustup target add {WASM}`, or name a toolchain that \
                 has it in {TOOLCHAIN}"
            )));
        };
        let mut cargo = Command::new(root.join("bin/cargo"));
        cargo.env("RUSTC", root.join("bin/rustc"));
        // That toolchain's linker is looked for on PATH.
        let path = env::var_os("PATH").unwrap_or_default();
        cargo.env(
            "PATH",
            env::join_paths([root.join("bin")].into_iter().chain(env::split_paths(&path))).unwrap_or(path),
        );
        Ok(cargo)
    }

    /// Cargo's progress and errors go to standard error. Returns the path of the executable.
    fn build(&self, mut cargo: Command, triple: Option<&str>, packages: &mut Packages) -> Result<PathBuf> {
        cargo.current_dir(self.folder()).args(["build", "--release", "--message-format=json"]);
        cargo.arg("--manifest-path").arg(&self.manifest_path).args(&self.features);
        cargo.args(triple.map(|triple| format!("--target={triple}")));
        if let Some((target, kind)) = self.target() {
            cargo.arg(format!("--{kind}={TARGET_NAME}"));
            cargo.args(target.required_features.iter().map(|feature| format!("--features={feature}")));
        }
        let mut process =
            ProcessGroup::spawn(cargo.stdin(Stdio::null()).stdout(Stdio::piped())).map_err(cannot_start)?;
        let (mut executable, mut culprit) = (None, None);
        let stdout = process.child.stdout.take().into_iter();
        let lines = stdout.flat_map(|stdout| BufReader::new(stdout).lines().map_while(Result::ok));
        for message in lines.filter_map(|line| serde_json::from_str::<Message>(&line).ok()) {
            let Some((name, version)) = name_and_version(&message.package_id) else { continue };
            if let Some(Diagnostic { level, rendered }) = &message.message {
                rendered.iter().for_each(output::note);
                if level == "error" {
                    culprit.get_or_insert((name.to_owned(), version.to_owned()));
                }
            } else if message.target.name == TARGET_NAME {
                executable = message.executable.clone().or(executable);
            } else if self.depends_on(name) {
                // Where two versions are built, their order must not decide.
                let known = packages.entry(name.into()).or_default();
                *known = version.max(known).into();
            }
        }
        let succeeded = process.child.wait().is_ok_and(|status| status.success());
        executable.filter(|_| succeeded).ok_or_else(|| {
            let culprit = culprit.filter(|(name, _)| triple == Some(WASM) && *name != self.name);
            let advice = culprit.map(|(name, version)| wasm_advice(&name, &version)).unwrap_or_default();
            let target = triple.unwrap_or("this machine");
            Error::Usage(format!(
                "{} does not build for {target}; cargo's errors are above{advice}",
                self.name
            ))
        })
    }
}

/// What to change when a dependency does not compile for wasm.
fn wasm_advice(name: &str, version: &str) -> String {
    let change = if name == "getrandom" {
        "A seeded generator does not need it: depend on rand with `default-features = false, features = [\"std_rng\"]`"
    } else {
        "Make it optional, and leave its feature out with --no-default-features and --features"
    };
    format!(
        ". Its dependency {name} {version} is the cause, and `cargo tree -i {name}@{version}` shows what needs that. {change}"
    )
}

/// From an id such as `registry+URL#serde@1.0.0`, or `path+URL/name#1.0.0`.
fn name_and_version(package_id: &str) -> Option<(&str, &str)> {
    let (source, fragment) = package_id.rsplit_once('#')?;
    fragment.split_once('@').or_else(|| Some((source.split('?').next()?.rsplit('/').next()?, fragment)))
}
