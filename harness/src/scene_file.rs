//! A scene as the user gave it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use isostep::scene::{self, Scene};
use serde::{Deserialize, Serialize};

use crate::files::Kind;
use crate::{Error, Result, files};

/// The unparsed text of a scene, which every platform loads for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneFile {
    /// The scene's `name`, or else the stem of its file.
    pub name: String,
    /// Where it was read from; `None` for a scene of the embedded suite.
    pub path: Option<PathBuf>,
    /// The file, in whichever encoding it came.
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
}

fn first_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Opening a pipe again would wait for another writer.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(8).read_to_end(&mut bytes));
    }
    bytes
}

impl SceneFile {
    /// Reads a scene, and refuses one that is not valid.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_and_parse(path).map(|(file, _)| file)
    }

    /// Reads a scene, for use in this process too.
    pub fn load_and_parse(path: &Path) -> Result<(Self, Scene)> {
        let bytes = files::read(path, scene::MAX_BYTES as u64);
        // A replay may be over the limit of a scene.
        let start = bytes
            .as_ref()
            .map_or_else(|_| first_bytes(path), |bytes| bytes.iter().copied().take(8).collect());
        if let Some(kind) = Kind::of_binary(&start) {
            return Err(Error::input(path, kind.mistaken_for("a scene")));
        }
        let bytes = bytes?;
        let mut file = Self { name: String::new(), path: Some(path.into()), bytes };
        let scene = file.parse()?;
        file.name = scene
            .name()
            .map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into(), String::from);
        Ok((file, scene))
    }

    /// The scene that the text describes.
    pub fn parse(&self) -> Result<Scene> {
        Scene::parse(&self.bytes).map_err(|error| match Kind::of(&self.bytes) {
            Kind::Other => self.error(error),
            kind => self.error(kind.mistaken_for("a scene")),
        })
    }

    /// The length of a metre in its units. `None` for the seed of a game, which is no scene.
    pub fn units_per_meter(&self) -> Option<f64> {
        Some(self.parse().ok()?.world().units_per_meter().to_f64())
    }

    /// An error in this scene. A cause that starts with its line and column gives `file:line:column`.
    pub fn error(&self, cause: impl ToString) -> Error {
        let (path, cause) = (self.path.as_deref().unwrap_or(Path::new(&self.name)), cause.to_string());
        match cause.split_once(':') {
            Some((line, _)) if line.parse::<usize>().is_ok() => {
                Error::Usage(format!("{}:{cause}", path.display()))
            }
            _ => Error::input(path, cause),
        }
    }
}
