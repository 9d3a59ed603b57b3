//! Finds a game's crate and builds it with cargo, under its own lock file, profile and settings.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde::Deserialize;

use crate::engine::{EngineInfo, Kind};
use crate::interrupt::{ProcessGroup, Scratch};
use crate::{Error, Result, files};

/// The binary or example in which a crate calls `isostep_game::main!`.
const TARGET_NAME: &str = "determinism";
const WASM: &str = "wasm32-unknown-unknown";
/// Names a second toolchain, by the folder above its `bin`, for when the default lacks the wasm target.
const TOOLCHAIN: &str = "ISOSTEP_TOOLCHAIN";
const SOURCE_SIZE_LIMIT: u64 = 1 << 30;

/// The version of each package, by name.
type Packages = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

/// A package, as `cargo metadata` describes it.
#[derive(Deserialize)]
pub struct Crate {
    name: String,
    version: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    required_features: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// Set if only some platforms have it.
    target: Option<String>,
}

/// Cargo's message about something that it has built.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    executable: Option<PathBuf>,
}

/// A private copy of a build, which another build cannot replace between two restarts.
pub struct Executable {
    pub path: PathBuf,
    _folder: Scratch,
}

fn cannot_start(error: std::io::Error) -> Error {
    Error::Usage(format!("cannot start cargo, which builds a game: {error}"))
}

impl Crate {
    /// `path` is the folder or manifest of the crate, or of a workspace with one such crate.
    pub fn find(path: &Path) -> Result<Self> {
        let manifest = if path.ends_with("Cargo.toml") { path.into() } else { path.join("Cargo.toml") };
        let missing = "there is no Cargo.toml here; `isostep new --game DIR` writes a starter";
        manifest.is_file().then_some(()).ok_or_else(|| Error::input(path, missing))?;
        let folder = std::path::absolute(manifest).map_err(Error::io("read", path))?.with_file_name("");
        let output = (Command::new("cargo").current_dir(&folder))
            .args(["metadata", "--no-deps", "--format-version=1"])
            .output()
            .map_err(cannot_start)?;
        let Ok(Metadata { packages }) = serde_json::from_slice(&output.stdout) else {
            return Err(Error::input(path, String::from_utf8_lossy(&output.stderr).trim()));
        };
        let inside = |own: &Self| own.folder().ancestors().any(|above| files::same_file(above, &folder));
        let mut games: Vec<_> =
            packages.into_iter().filter(|own| own.target().is_some() && inside(own)).collect();
        games.sort_by_key(|game| !files::same_file(game.folder(), &folder));
        let cause = match &games[..] {
            [] => format!(
                "it has no binary or example named `{TARGET_NAME}`. Add src/bin/{TARGET_NAME}.rs with the line\n  \
                 isostep_game::main!(your_crate::YourGame);"
            ),
            [first, second, ..] if !files::same_file(first.folder(), &folder) => {
                format!("it holds the games {} and {}; name the folder of one", first.name, second.name)
            }
            _ => return Ok(games.swap_remove(0)),
        };
        Err(Error::input(path, cause))
    }

    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(Path::new("."))
    }

    /// The target to build, and its kind.
    fn target(&self) -> Option<(&Target, &str)> {
        self.targets.iter().filter(|target| target.name == TARGET_NAME).find_map(|target| {
            Some((target, &**target.kind.iter().find(|kind| ["bin", "example"].contains(&kind.as_str()))?))
        })
    }

    /// Builds differ from machine to machine, so the sources say whether two runs are of one game.
    pub fn info(&self) -> Result<EngineInfo> {
        let mut digests = vec![files::text_digest(&files::read(&self.manifest_path, SOURCE_SIZE_LIMIT)?)];
        let mut pending = vec![self.folder().join("src"), self.folder().join("examples")];
        while let Some(path) = pending.pop() {
            if path.is_dir() && !path.is_symlink() {
                pending.extend(
                    fs::read_dir(&path)
                        .map_err(Error::io("read", &path))?
                        .flatten()
                        .map(|entry| entry.path()),
                );
            } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
                digests.push(files::text_digest(&files::read(&path, SOURCE_SIZE_LIMIT)?));
            }
        }
        digests.sort();
        Ok(EngineInfo {
            name: self.name.clone(),
            version: self.version.clone(),
            kind: Kind::Crate,
            source_digest: Some(files::text_digest(digests.concat().as_bytes())),
            ..EngineInfo::default()
        })
    }

    pub fn build_native(&self, packages: &mut Packages) -> Result<Executable> {
        let mut built = self.build(Command::new("cargo"), None, packages)?;
        // The crate's settings may make wasm its default target.
        if built.extension().is_some_and(|extension| extension == "wasm") {
            built = self.build(Command::new("cargo"), Some("host-tuple"), packages)?;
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

    fn cargo_for_wasm(&self) -> Result<Command> {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let printed =
            rustc.current_dir(self.folder()).args(["--print=target-libdir", "--target", WASM]).output();
        if printed.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir()) {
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
        cargo.current_dir(self.folder()).args([
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
        ]);
        cargo
            .arg("--manifest-path")
            .arg(&self.manifest_path)
            .args(triple.map(|triple| format!("--target={triple}")));
        if let Some((target, kind)) = self.target() {
            cargo.arg(format!("--{kind}={TARGET_NAME}"));
            cargo.args(target.required_features.iter().map(|feature| format!("--features={feature}")));
        }
        let mut process =
            ProcessGroup::spawn(cargo.stdin(Stdio::null()).stdout(Stdio::piped())).map_err(cannot_start)?;
        let mut executable = None;
        let lines = process
            .0
            .stdout
            .take()
            .into_iter()
            .flat_map(|stdout| BufReader::new(stdout).lines().map_while(Result::ok));
        for artifact in lines.filter_map(|line| serde_json::from_str::<Artifact>(&line).ok()) {
            let is_direct =
                |name: &str| self.dependencies.iter().any(|own| own.name == name && own.target.is_none());
            if let Some((name, version)) =
                name_and_version(&artifact.package_id).filter(|(name, _)| is_direct(name))
            {
                // Where two versions are built, their order must not decide.
                let known = packages.entry(name.into()).or_default();
                *known = version.max(known).into();
            }
            if artifact.target.name == TARGET_NAME {
                executable = artifact.executable.or(executable);
            }
        }
        let succeeded = process.0.wait().is_ok_and(|status| status.success());
        executable.filter(|_| succeeded).ok_or_else(|| {
            Error::Usage(format!(
                "{} does not build for {}; cargo's errors are above",
                self.name,
                triple.unwrap_or("this machine")
            ))
        })
    }
}

/// From an id such as `registry+URL#serde@1.0.0`, or `path+URL/name#1.0.0`.
fn name_and_version(package_id: &str) -> Option<(&str, &str)> {
    let (source, fragment) = package_id.rsplit_once('#')?;
    fragment.split_once('@').or_else(|| Some((source.split('?').next()?.rsplit('/').next()?, fragment)))
}
