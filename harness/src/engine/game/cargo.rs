//! Finds a game's crate, and reads its sources.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::engine::source::{rust_hazards, shown_path};
use crate::engine::{EngineInfo, Hazard, Kind};
use crate::{Error, Result, files};

/// The binary or example in which a crate calls `isostep_game::main!`.
pub const TARGET_NAME: &str = "determinism";
const SOURCE_SIZE_LIMIT: u64 = 1 << 30;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

/// A package, as `cargo metadata` describes it.
#[derive(Clone, Deserialize)]
pub struct Crate {
    pub name: String,
    version: String,
    pub manifest_path: PathBuf,
    /// The options of `cargo build` that choose its features.
    #[serde(skip)]
    pub features: Vec<String>,
    /// The folders of the other crates of its workspace that it is built from.
    #[serde(skip)]
    libraries: Vec<PathBuf>,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    name: String,
    /// Set if only some platforms have it.
    target: Option<String>,
    /// Set for a dependency of tests or of a build script.
    kind: Option<String>,
}

/// The folders of the crates among `members` that `game` is built from, directly or not, less isostep's own.
fn libraries_of(game: &Crate, members: &[Crate]) -> Vec<PathBuf> {
    let (mut reached, mut next) = (vec![game], 0);
    while let Some(user) = reached.get(next).copied() {
        for dependency in &user.dependencies {
            let is_new = reached.iter().all(|own| own.name != dependency.name);
            if is_new
                && dependency.kind.is_none()
                && !["isostep", "isostep-game"].contains(&&*dependency.name)
            {
                reached.extend(members.iter().find(|member| member.name == dependency.name));
            }
        }
        next += 1;
    }
    reached[1..].iter().map(|library| library.folder().into()).collect()
}

pub fn cannot_start(error: std::io::Error) -> Error {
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
        let mut games: Vec<_> = packages.iter().filter(|own| own.target().is_some() && inside(own)).collect();
        games.sort_by_key(|game| !files::same_file(game.folder(), &folder));
        let cause = match &games[..] {
            [] => format!(
                "it has no binary or example named `{TARGET_NAME}`. Add src/bin/{TARGET_NAME}.rs with the line\n  \
                 isostep_game::main!(your_crate::YourGame);"
            ),
            [first, second, ..] if !files::same_file(first.folder(), &folder) => {
                format!("it holds the games {} and {}; name the folder of one", first.name, second.name)
            }
            [game, ..] => return Ok(Self { libraries: libraries_of(game, &packages), ..(*game).clone() }),
        };
        Err(Error::input(path, cause))
    }

    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(Path::new("."))
    }

    /// The target to build, and its kind.
    pub fn target(&self) -> Option<(&Target, &str)> {
        self.targets.iter().filter(|target| target.name == TARGET_NAME).find_map(|target| {
            Some((target, &**target.kind.iter().find(|kind| ["bin", "example"].contains(&kind.as_str()))?))
        })
    }

    /// Whether it names this package as a dependency on every platform.
    pub fn depends_on(&self, name: &str) -> bool {
        self.dependencies.iter().any(|own| own.name == name && own.target.is_none())
    }

    /// Each Rust file in its `src` and in that of its libraries, or under `more`, with its contents.
    fn sources(&self, more: Option<PathBuf>) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
        let mut sources = BTreeMap::new();
        let folders = self.libraries.iter().map(PathBuf::as_path).chain([self.folder()]);
        let mut pending = Vec::from_iter(folders.map(|folder| folder.join("src")).chain(more));
        while let Some(path) = pending.pop() {
            if path.is_dir() && !path.is_symlink() {
                let entries = fs::read_dir(&path).map_err(Error::io("read", &path))?;
                pending.extend(entries.flatten().map(|entry| entry.path()));
            } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
                let contents = files::read(&path, SOURCE_SIZE_LIMIT)?;
                sources.insert(path, contents);
            }
        }
        Ok(sources)
    }

    /// Builds differ from machine to machine, so the sources say whether two runs are of one game.
    pub fn info(&self) -> Result<EngineInfo> {
        let mut digests = vec![files::text_digest(&files::read(&self.manifest_path, SOURCE_SIZE_LIMIT)?)];
        digests.extend(
            self.sources(Some(self.folder().join("examples")))?
                .values()
                .map(|source| files::text_digest(source)),
        );
        digests.sort();
        Ok(EngineInfo {
            name: self.name.clone(),
            version: self.version.clone(),
            kind: Kind::Crate,
            source_digest: Some(files::text_digest(digests.concat().as_bytes())),
            features: self.features.clone(),
            ..EngineInfo::default()
        })
    }

    pub fn hazards(&self) -> Vec<Hazard> {
        let sources = self.sources(None).unwrap_or_default();
        let holds_all = |folder: &&Path| self.libraries.iter().all(|library| library.starts_with(folder));
        let root = self.folder().ancestors().find(holds_all).unwrap_or(self.folder());
        let of_file = |(path, source): (&PathBuf, &Vec<u8>)| {
            rust_hazards(&shown_path(path, root), &String::from_utf8_lossy(source))
        };
        sources.iter().flat_map(of_file).collect()
    }
}
