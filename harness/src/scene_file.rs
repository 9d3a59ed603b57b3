//! A scene as the user gave it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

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
