//! The JSON scene: files as people save them, errors that name their cause, and the writer.

mod errors;
mod files;
mod meaning;
mod writer;

use isostep::Snapshot;
use isostep::scene::Scene;

/// The state after a second of play.
fn outcome(bytes: impl AsRef<[u8]>) -> Snapshot {
    let scene = Scene::parse(bytes).unwrap_or_else(|error| panic!("{error}"));
    let mut world = scene.world();
    for _ in 0..60 {
        scene.step(&mut world).unwrap();
    }
    world.snapshot()
}
