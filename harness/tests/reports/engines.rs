//! What `--engine` refuses before any runtime starts. The packages here are empty stand-ins.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

fn install(folder: &Path, name: &str, version: &str) {
    let package = folder.join("node_modules").join(name);
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("package.json"), json!({ "version": version, "main": "main.js" }).to_string())
        .unwrap();
    fs::write(package.join("main.js"), "").unwrap();
}

/// The message with which `verify` refuses.
fn refusal(folder: &Path, engine: &str, scene: &Value) -> String {
    fs::write(folder.join("level.json"), scene.to_string()).unwrap();
    let mut isostep = Command::new(env!("CARGO_BIN_EXE_isostep"));
    let output =
        isostep.current_dir(folder).args(["verify", "level.json", "--engine", engine]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    message
}

fn with_shape(shape: Value) -> Value {
    json!({ "bodies": [{ "id": "wall", "type": "static", "shapes": [shape] }] })
}

fn with_joint(joint: Value) -> Value {
    let ball = |id, x| json!({ "id": id, "position": [x, 0], "shapes": [{ "circle": 0.5 }] });
    let mut whole = json!({ "id": "link", "bodyA": "a", "bodyB": "b" });
    whole.as_object_mut().unwrap().extend(joint.as_object().unwrap().clone());
    json!({ "bodies": [ball("a", 0), ball("b", 2)], "joints": [whole] })
}

#[test]
fn a_missing_or_old_package_gets_the_command_that_installs_it() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |engine| refusal(folder.path(), engine, &with_shape(json!({ "circle": 1 })));
    assert!(refusal("matter").contains("npm install matter-js"));
    assert!(refusal("rapier").contains("npm install @dimforge/rapier2d-deterministic-compat"));
    install(folder.path(), "matter-js", "0.18.0");
    assert!(refusal("matter").contains("matter-js 0.18.0 is too old"));
}

#[test]
fn an_unknown_engine_or_missing_adapter_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |engine| refusal(folder.path(), engine, &with_shape(json!({ "circle": 1 })));
    assert!(refusal("planck").contains("use isostep, matter, rapier"));
    assert!(refusal("./gone.mjs").contains("cannot read the adapter ./gone.mjs"));
    assert!(refusal("level.json").contains("must be a JavaScript module"));
}

#[test]
fn a_feature_that_the_engine_lacks_is_named_with_its_body_or_joint() {
    let root = tempfile::tempdir().unwrap();
    install(root.path(), "matter-js", "0.20.0");
    install(root.path(), "@dimforge/rapier2d-compat", "0.20.0");
    // Packages are found from a folder below theirs too.
    let folder = root.path().join("levels");
    fs::create_dir(&folder).unwrap();

    let bullet = json!({ "id": "shot", "bullet": true, "shapes": [{ "circle": 1 }] });
    let notched = json!([[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]]);
    let repeated = json!([[0, 0], [4, 0], [4, 4], [2, 1], [2, 1], [0, 4]]);
    let closed_at_the_notch = json!([[2, 1], [0, 4], [0, 0], [4, 0], [4, 4], [2, 1]]);
    let cases = [
        (
            "rapier",
            with_shape(json!({ "circle": 1, "rollingResistance": 0.1 })),
            r#"`rollingResistance` (body "wall")"#,
        ),
        ("rapier", with_shape(json!({ "polygon": repeated })), "a concave polygon"),
        ("rapier", with_shape(json!({ "polygon": closed_at_the_notch })), "a concave polygon"),
        ("matter", with_shape(json!({ "segment": [[0, 0], [1, 0]] })), r#"a segment (body "wall")"#),
        ("matter", with_shape(json!({ "polygon": notched })), "a concave polygon"),
        (
            "matter",
            json!({ "bodies": [], "inputs": [{ "tick": 5, "spawn": bullet }] }),
            r#"a bullet (body "shot")"#,
        ),
        ("matter", with_joint(json!({ "type": "weld", "anchor": [1, 0] })), r#"a weld joint (joint "link")"#),
        (
            "matter",
            with_joint(json!({ "type": "revolute", "anchor": [1, 0], "limits": [-1, 1] })),
            "a joint's limits",
        ),
        ("rapier", with_shape(json!({ "box": [2, 1], "oneWay": [0, 1] })), "a one-way platform"),
        ("rapier", with_shape(json!({ "chain": [[0, 0], [1, 0], [2, 1]] })), "a one-sided chain"),
        ("rapier", with_shape(json!({ "circle": 1, "category": 65536 })), "a category of more than 16 bits"),
        ("rapier", with_joint(json!({ "type": "wheel", "anchor": [2, 0], "axis": [0, 1] })), "a wheel joint"),
    ];
    for (engine, scene, feature) in cases {
        let message = refusal(&folder, engine, &scene);
        assert!(
            message.contains("level.json") && message.contains(&format!("cannot express {feature}")),
            "{message}"
        );
    }
}
