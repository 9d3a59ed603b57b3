//! What the gallery says of the embedded scenes.

use super::showpieces;
use crate::scene_file::SceneFile;
use crate::suite;

/// In the order of the gallery.
const CAPTIONS: &[(&str, &str)] = &[
    ("pyramid", "A wrecking ball meets 210 boxes"),
    ("tumbler", "400 bodies in a turning box"),
    ("bridge", "Hinged planks carry a load until one is removed"),
    ("ragdoll", "Hinges with limits, down a flight of steps"),
    ("car", "Sprung wheels with motors"),
    ("billiards", "Exact bounces, in a world without gravity"),
    ("platformer", "Seamless tiles, one-way ledges and a lift"),
    ("machines", "Rods, springs, sliders, welds and motors"),
    ("pile", "Mixed shapes tumble into a heap"),
    ("drum", "A kinematic drum, at 30 ticks a second"),
    ("stack", "A tower stands still until it is pushed"),
    ("surfaces", "Conveyors, rolling resistance and rounded corners"),
    ("characters", "The character mover rides, pushes and is crushed"),
    ("pixel-arena", "A top-down game, measured in pixels"),
    ("bullets", "Fast bodies do not pass through thin walls"),
    ("outlines", "Concave polygons, chains and compound bodies"),
    ("sensors", "Sensors and collision filters"),
    ("sleep", "Bodies sleep until they are disturbed"),
    ("linkages", "Joints are added, changed and removed in play"),
    ("tabletop", "Friction joints, a weighted mallet and a hitbox, seen from above"),
    ("spawns", "Bodies come and go"),
    ("inputs", "Forces, torques, impulses and teleports"),
];

/// The body that the camera follows in a scene that is too wide to show whole.
pub fn followed(scene: &str) -> Option<&'static str> {
    match scene {
        "car" => Some("car"),
        "ragdoll" => Some("chest"),
        _ => None,
    }
}

/// Each scene with its caption.
pub fn scenes() -> impl Iterator<Item = (SceneFile, &'static str)> {
    let mut scenes = suite::scenes();
    scenes.extend([showpieces::pyramid(), showpieces::tumbler()]);
    let place = |scene: &SceneFile| CAPTIONS.iter().position(|&(name, _)| name == scene.name);
    scenes.sort_by_key(|scene| place(scene).unwrap_or(usize::MAX));
    scenes.into_iter().map(move |scene| {
        let caption = place(&scene).map_or("", |index| CAPTIONS[index].1);
        (scene, caption)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_embedded_scene_has_a_caption() {
        for (scene, caption) in super::scenes() {
            assert!(!caption.is_empty(), "{}", scene.name);
        }
    }
}
