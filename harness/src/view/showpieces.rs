//! Scenes for the gallery that are larger than those of the suite, which must be quick to verify.

use serde_json::{Value, json};

use crate::scene_file::SceneFile;

fn scene(name: &str, bodies: impl Iterator<Item = Value>, joints: &Value) -> SceneFile {
    let scene = json!({ "gravity": [0, -10], "bodies": bodies.collect::<Vec<_>>(), "joints": joints });
    SceneFile { name: name.into(), path: None, bytes: scene.to_string().into() }
}

/// 210 boxes, and a wrecking ball.
pub fn pyramid() -> SceneFile {
    let wall =
        |id, x: i32| json!({ "id": id, "type": "static", "position": [x, 4], "shapes": [{ "box": [1, 8] }] });
    let others = [
        json!({ "id": "ground", "type": "static", "position": [0, -0.5], "shapes": [{ "box": [31, 1] }] }),
        wall("west", -15),
        wall("east", 15),
        json!({ "id": "ball", "position": [-13, 17], "shapes": [{ "circle": 1.1, "density": 20 }] }),
    ];
    let places = (0..20).flat_map(|row| (0..20 - row).map(move |column| (row, column)));
    let boxes = places.map(|(row, column)| {
        let position = [0.3 * f64::from(2 * column + row - 12), 0.3 * f64::from(2 * row + 1)];
        json!({ "id": format!("box-{row}-{column}"), "position": position, "shapes": [{ "box": [0.6, 0.6] }] })
    });
    let rod = json!({ "id": "rod", "type": "distance", "bodyA": "ground", "bodyB": "ball", "anchorA": [-1, 15], "anchorB": [-13, 17] });
    scene("pyramid", others.into_iter().chain(boxes), &json!([rod]))
}

/// 400 small bodies in a turning box with paddles.
pub fn tumbler() -> SceneFile {
    let slab = |size: [f64; 2], offset: [f64; 2]| json!({ "box": size, "offset": offset });
    let sides = [-1.0, 1.0].into_iter().flat_map(|way| {
        [
            slab([12.4, 0.4], [0.0, 6.0 * way]),
            slab([0.4, 12.4], [6.0 * way, 0.0]),
            slab([1.6, 0.3], [5.0 * way, 0.0]),
        ]
    });
    let drum = json!({ "id": "drum", "type": "kinematic", "angularVelocity": 0.6, "shapes": sides.collect::<Vec<_>>() });
    let shapes = [
        json!({ "box": [0.34, 0.34] }),
        json!({ "circle": 0.18 }),
        json!({ "capsule": [[-0.08, 0], [0.08, 0]], "radius": 0.11 }),
    ];
    let grains = (0..400).zip(shapes.iter().cycle()).map(|(index, shape)| {
        let position = [index % 20, index / 20].map(|place| 0.4 * f64::from(place) - 3.8);
        json!({ "id": format!("grain-{index}"), "position": position, "shapes": [shape] })
    });
    scene("tumbler", [drum].into_iter().chain(grains), &json!([]))
}
