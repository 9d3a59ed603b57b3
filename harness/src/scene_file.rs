//! A scene as the user gave it.

use std::path::{Path, PathBuf};

use isostep::scene::{self, Scene};
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::{Error, Result, files, output, suite};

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

impl SceneFile {
    /// Reads a scene, and refuses one that is not valid.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_and_parse(path).map(|(file, _)| file)
    }

    /// Reads a scene, for use in this process too.
    pub fn load_and_parse(path: &Path) -> Result<(Self, Scene)> {
        let bytes = files::read(path, scene::MAX_BYTES as u64)?;
        let mut file = Self { name: String::new(), path: Some(path.into()), bytes };
        let scene = file.parse()?;
        file.name = scene
            .name()
            .map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into(), String::from);
        Ok((file, scene))
    }

    /// The scene that the text describes.
    pub fn parse(&self) -> Result<Scene> {
        Scene::parse(&self.bytes).map_err(|error| self.error(error))
    }

    /// Reads the scenes named, or if none is, those of the embedded suite that the engine can express.
    pub fn load_or_suite(paths: &[PathBuf], engine: &dyn Engine) -> Result<Vec<Self>> {
        if paths.is_empty() {
            let left_out = |error| output::note(format_args!("left out {error}"));
            Ok(suite::scenes()
                .into_iter()
                .filter(|scene| engine.accept(scene).map_err(left_out).is_ok())
                .collect())
        } else {
            paths.iter().map(|path| Self::load(path)).collect()
        }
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
