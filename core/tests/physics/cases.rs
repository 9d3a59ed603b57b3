//! The cases under cases/: each is a scene, and bounds on what it must do.
//!
//! A rule under `expect` bounds, over a range of ticks, the count of an `event` or a `field` of a `body`
//! (`of` each value, the `peak` or the `spread`). A `twin` scene must move the same to the last bit,
//! after a `shift` or a `mirror`.

use std::collections::BTreeMap;
use std::path::Path;

use isostep::scene::Scene;
use isostep::{Fx, StateHash, World};
use serde_json::Value;

use crate::support::event_type;

const FIELDS: [&str; 7] = ["x", "y", "vx", "vy", "spin", "angle", "asleep"];
const TWIN_FIELDS: usize = 5;

struct Frame {
    hash: Option<StateHash>,
    bodies: BTreeMap<String, [Fx; 7]>,
    events: Vec<&'static str>,
}

impl Frame {
    fn of(world: &World, hashed: bool) -> Self {
        let bodies = world.bodies().map(|body| {
            let (at, velocity, asleep) = (body.position(), body.velocity(), i32::from(body.is_asleep()));
            let fields =
                [at.x, at.y, velocity.x, velocity.y, body.angular_velocity(), body.angle(), asleep.into()];
            (body.name().unwrap().to_owned(), fields)
        });
        let events = world.events().iter().map(event_type).collect();
        Self { hash: hashed.then(|| world.hash()), bodies: bodies.collect(), events }
    }
}

fn simulate(scene: &Value, case: &Value) -> Vec<Frame> {
    let hashed = case["twin"]["sameHash"] == true;
    let scene = Scene::parse(scene.to_string().as_bytes()).unwrap();
    let mut world = scene.world();
    let mut frames = vec![Frame::of(&world, hashed)];
    for _ in 0..case["ticks"].as_u64().unwrap() {
        scene.step(&mut world).unwrap();
        frames.push(Frame::of(&world, hashed));
    }
    frames
}

fn check_rule(frames: &[Frame], rule: &Value) {
    let [first, last] = [0, 1].map(|end| rule["ticks"][end].as_u64().unwrap() as usize);
    let window = &frames[first..=last];
    let values: Vec<f64> = if let Some(event) = rule["event"].as_str() {
        vec![window.iter().flat_map(|frame| &frame.events).filter(|kind| **kind == event).count() as f64]
    } else {
        let field = FIELDS.iter().position(|field| rule["field"] == *field).unwrap();
        let each = window.iter().map(|frame| frame.bodies[rule["body"].as_str().unwrap()][field]);
        let (least, peak) = (each.clone().min().unwrap(), each.clone().max().unwrap());
        match rule["of"].as_str().unwrap_or("each") {
            "each" => each.map(Fx::to_f64).collect(),
            "peak" => vec![peak.to_f64()],
            "spread" => vec![(peak - least).to_f64()],
            other => panic!("no rule is of {other}"),
        }
    };
    let [low, high] = [0, 1].map(|end| rule["within"][end].as_f64().unwrap());
    for value in values {
        assert!((low..=high).contains(&value), "{value} breaks {rule}");
    }
}

fn check_twin(frames: &[Frame], twins: &[Frame], twin: &Value) {
    let shift = |field: usize| Fx::from_f64(twin["shift"][field].as_f64().unwrap_or(0.0)).unwrap();
    for (tick, (frame, other)) in frames.iter().zip(twins).enumerate() {
        assert_eq!(frame.hash, other.hash, "the twin's hash at tick {tick}");
        for (name, fields) in &frame.bodies {
            for (index, field) in FIELDS[..TWIN_FIELDS].iter().enumerate() {
                let flips = twin["mirror"] == true && ["x", "vx", "spin"].contains(field);
                let ours = if flips { -fields[index] } else { fields[index] } + shift(index);
                assert_eq!(ours, other.bodies[name][index], "the twin's {name}.{field} at tick {tick}");
            }
        }
    }
}

fn folder(group: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/physics/cases").join(group)
}

fn check(group: &str, name: &str) {
    let text = std::fs::read(folder(group).join(name.replace('_', "-") + ".json")).unwrap();
    let case: Value = serde_json::from_slice(&text).unwrap();
    let frames = simulate(&case["scene"], &case);
    for rule in case["expect"].as_array().unwrap() {
        check_rule(&frames, rule);
    }
    if let Some(twin) = case.get("twin") {
        check_twin(&frames, &simulate(&twin["scene"], &case), twin);
    }
}

macro_rules! cases {
    ($group:ident: $($name:ident)*) => {
        mod $group {
            $(#[test]
            fn $name() {
                super::check(stringify!($group), stringify!($name));
            })*

            #[test]
            fn every_file_has_a_test() {
                let files = super::folder(stringify!($group)).read_dir().unwrap();
                assert_eq!(files.count(), [$(stringify!($name)),*].len());
            }
        }
    };
}

cases! { rigid:
    any_mass bounce damping elastic free_fall long_floor mass_ratio no_creep overlap pixels platform pyramid
    roll shapes_rest slide spin stack twin_mirrored twin_shifted twin_shuffled
}

cases! { game:
    bullet car chain explode filter hinge_limit landing lift_wakes one_way pendulum rope seams_ball seams_box sensor
    slider spring support_removed thin_wall weld
}

cases! { dynamics:
    card_house conveyor cradle fast_paddle hammer_inertia light_damping lock_x mass rolling_resistance
    sensor_inertia slow_bounce substeps
}

cases! { collision: group loop_snag ramp_snag rounded }
