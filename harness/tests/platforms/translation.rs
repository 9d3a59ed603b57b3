//! The built-in adapters must simulate the scene that was written: units, origins, inputs and joints.
//! Each body here shows one feature, and must end up where it does in isostep.

use std::time::Duration;

use isostep_harness::engine::{self, Plan, Pose};
use isostep_harness::platform::Platform;
use isostep_harness::scene_file::SceneFile;
use serde_json::{Value, json};

const TICKS: u32 = 60;

/// In metres and radians. The engines integrate differently, which shows in a fall.
const TOLERANCE: f64 = 0.08;

/// A scene in which a metre is `m` units long.
fn scene(m: f64, tick_rate: u32, only_rapier: bool) -> SceneFile {
    let mut count = 0.0;
    let mut body = |id: &str, extra: Value| {
        count += 1.0;
        let mut body =
            json!({ "id": id, "position": [20.0 * count * m, 0], "shapes": [{ "box": [2.0 * m, m] }] });
        body.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        body
    };
    let floating = json!({ "gravityScale": 0 });
    let spinning =
        |shapes: Value| json!({ "gravityScale": 0, "angle": 0.5, "angularVelocity": 2, "shapes": shapes });
    let at = |x: f64, y: f64| json!([x * m, y * m]);
    let mut bodies = vec![
        body("falls", json!({ "velocity": at(1.0, 2.0) })),
        body(
            "damped",
            json!({ "gravityScale": 0, "velocity": at(3.0, 0.0), "linearDamping": 2, "angularVelocity": 3, "angularDamping": 1 }),
        ),
        body("kinematic", json!({ "type": "kinematic", "velocity": at(1.0, 1.0), "angularVelocity": 1 })),
        body("kicked", floating.clone()),
        body("pushed", floating.clone()),
        body("steered", floating.clone()),
        body("removed", floating),
        body("wedge", spinning(json!([{ "polygon": [at(0.0, 0.0), at(0.0, 3.0), at(3.0, 0.0)] }]))),
        body(
            "dumbbell",
            spinning(json!([{ "circle": m, "offset": at(2.0, 0.0) }, { "box": at(1.0, 1.0), "density": 3 }])),
        ),
        body(
            "floor",
            json!({ "type": "static", "position": at(-20.0, -1.0), "shapes": [{ "box": at(16.0, 1.0) }] }),
        ),
        body(
            "lands",
            json!({ "position": at(-20.0, 0.0), "shapes": [{ "capsule": [at(-1.0, 0.0), at(1.0, 0.0)], "radius": 0.25 * m }] }),
        ),
        body(
            "ring",
            json!({ "position": at(-15.0, 0.0), "shapes": [{ "polygon": [at(0.0, -0.4), at(1.0, -0.4), at(1.0, -0.4), at(1.0, 0.6), at(0.0, 0.6), at(0.0, -0.4)] }] }),
        ),
        body(
            "filtered",
            json!({ "position": at(-25.0, 0.0), "shapes": [{ "circle": 0.25 * m, "mask": 2 }] }),
        ),
        body("post", json!({ "type": "static", "position": at(-60.0, 0.0) })),
        body("bob", json!({ "position": at(-57.0, 0.0), "shapes": [{ "circle": 0.5 * m }] })),
        body("hinged", json!({ "position": at(-60.0, -0.5), "shapes": [{ "circle": 0.5 * m }] })),
    ];
    let joint = |kind, id: &str, extra: Value| {
        let mut joint = json!({ "id": id, "type": kind, "bodyA": "post", "bodyB": id });
        joint.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        joint
    };
    let mut rod = json!({ "anchorA": at(-60.0, 0.0), "anchorB": at(-57.0, 0.0) });
    let mut joints = vec![joint("revolute", "hinged", json!({ "anchor": at(-60.0, 0.0) }))];
    if only_rapier {
        rod["limits"] = at(0.0, 3.0);
        for (id, y) in [("driven", 10.0), ("limited", 20.0), ("slides", 30.0), ("welded", 40.0)] {
            bodies.push(body(
                id,
                json!({ "position": at(-60.0, y), "angle": if id == "slides" { 0.0 } else { 0.4 } }),
            ));
        }
        joints.extend([
            joint(
                "revolute",
                "driven",
                json!({ "anchor": at(-60.0, 10.0), "motor": { "speed": 1, "max": 500.0 * m.powi(4) } }),
            ),
            joint("revolute", "limited", json!({ "anchor": at(-61.0, 20.0), "limits": [-0.3, 0.3] })),
            joint(
                "prismatic",
                "slides",
                json!({ "anchor": at(-60.0, 30.0), "axis": [1, 1], "limits": at(-0.3, 1.0) }),
            ),
            joint("weld", "welded", json!({ "anchor": at(-60.5, 40.0) })),
        ]);
    }
    joints.push(joint("distance", "bob", rod));
    // The mass of a body grows with the square of the unit.
    let inputs = json!([
        { "tick": 5, "body": "kicked", "impulse": [4.0 * m.powi(3), 0] },
        { "tick": 5, "until": 20, "body": "pushed", "force": [0, 12.0 * m.powi(3)] },
        { "tick": 5, "until": 20, "body": "pushed", "torque": 5.0 * m.powi(4) },
        { "tick": 5, "body": "steered", "position": at(0.0, 50.0) },
        { "tick": 9, "body": "steered", "velocity": at(2.0, 0.0) },
        { "tick": 9, "remove": "removed" },
        { "tick": 9, "spawn": body("spawned", json!({})) },
    ]);
    let scene = json!({
        "unitsPerMeter": m, "tickRate": tick_rate, "gravity": at(0.0, -3.0), "bodies": bodies, "joints": joints, "inputs": inputs,
    });
    SceneFile { name: "features".into(), path: None, bytes: scene.to_string().into() }
}

/// The last poses of a run that is saved and restored on the way, after the spawn and the removal.
fn last_poses(engine: &str, platform: Platform, scene: &SceneFile) -> Vec<Pose> {
    let engine = engine::select(engine).unwrap();
    engine.accept(scene).unwrap();
    let mut session = engine.open(&platform).unwrap();
    let mut run = |plan| session.run(scene, &plan, Duration::from_secs(120)).unwrap();
    let from = run(Plan { until: 12, save_at: vec![12], ..Plan::default() }).saves.pop();
    run(Plan { from, until: TICKS, frames_every: Some(TICKS), ..Plan::default() })
        .frames
        .pop()
        .unwrap()
        .bodies
}

fn moves_as_isostep_does(engine: &str) {
    for (meter, tick_rate) in [(1.0, 60), (16.0, 120)] {
        let scene = scene(meter, tick_rate, engine == "rapier");
        let theirs = last_poses(engine, Platform::Node, &scene);
        assert!(theirs.iter().all(|pose| pose.id != "removed"));
        let ours = last_poses("isostep", Platform::Native, &scene);
        assert!(ours.len() >= 13);
        let strays = ours.iter().filter_map(|ours| {
            let theirs = theirs.iter().find(|pose| pose.id == ours.id).unwrap();
            let apart = (ours.x - theirs.x).hypot(ours.y - theirs.y) / meter;
            (apart > TOLERANCE || (ours.angle - theirs.angle).cos() < TOLERANCE.cos())
                .then_some((ours, theirs))
        });
        assert_eq!(strays.collect::<Vec<_>>(), [], "at {meter} units to the metre");
    }
}

#[test]
#[ignore = "needs Node and npm ci"]
fn matter_moves_as_isostep_does() {
    moves_as_isostep_does("matter");
}

#[test]
#[ignore = "needs Node and npm ci"]
fn rapier_moves_as_isostep_does() {
    moves_as_isostep_does("rapier");
}
