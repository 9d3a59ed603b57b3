//! A scene as the user gave it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Error, Result, files, suite};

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
    /// Reads a scene.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read(path, 32 << 20)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, path: Some(path.into()), bytes })
    }

    /// Reads the scenes named, or gives the embedded suite if none is.
    pub fn load_or_suite(paths: &[PathBuf]) -> Result<Vec<Self>> {
        if paths.is_empty() {
            Ok(suite::scenes())
        } else {
            paths.iter().map(|path| Self::load(path)).collect()
        }
    }

    /// An error in this scene.
    pub fn error(&self, cause: impl ToString) -> Error {
        Error::input(self.path.as_deref().unwrap_or(Path::new(&self.name)), cause)
    }
}
