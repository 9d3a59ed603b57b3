//! The scenes built into the command. Together they use every feature that a scene can express.

use crate::scene_file::SceneFile;

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../suite/", $name, ".json")))),*]
    };
}

const SCENES: &[(&str, &str)] = embed!(
    "pile",
    "drum",
    "stack",
    "inputs",
    "spawns",
    "pixel-arena",
    "ragdoll",
    "bridge",
    "car",
    "characters",
    "machines",
    "linkages",
    "platformer",
    "bullets",
    "sleep",
    "sensors",
    "outlines",
    "surfaces",
    "billiards",
    "tabletop"
);

/// Every scene of the suite.
pub fn scenes() -> Vec<SceneFile> {
    SCENES
        .iter()
        .map(|&(name, text)| SceneFile { name: name.into(), path: None, bytes: text.into() })
        .collect()
}
