//! `verify` and `drift` from the command line. The real wasm module runs in wasmi.

use serde_json::json;

use crate::{Finished, Folder};

const VERIFY: &str = "verify scene.json --ticks 40 --platforms native,wasmi";

#[test]
fn native_and_wasm_agree() {
    let folder = Folder::new();
    let report = folder.run(&format!("{VERIFY} --json --out out")).exits(0).json();
    assert_eq!((&report["verdict"], &report["covered"]), (&json!("safe"), &json!(["native", "wasmi"])));
    let scene = &report["scenes"][0];
    let last = folder.run("run scene.json --ticks 40 --json").json();
    for platform in scene["platforms"].as_array().unwrap() {
        assert_eq!((&platform["status"], &platform["finalHash"]), (&json!("identical"), &last["hash"]));
    }
    assert_eq!((&scene["drift"]["restorePoints"], &scene["drift"]["restored"]), (&json!(16), &json!(0.0)));
    assert!(scene["drift"]["poseOnly"].as_f64().unwrap() > 0.0);
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&folder.read("out/report.json")).unwrap(), report);
}

#[test]
fn a_flipped_bit_is_traced_to_its_tick_body_and_field_and_its_bundle_reproduces_it() {
    let folder = Folder::new();
    let report =
        folder.run(&format!("{VERIFY} --plant-fault wasmi:17 --json --out 'an out'")).exits(1).json();
    let scene = &report["scenes"][0];
    assert_eq!(report["verdict"], "unsafe");
    assert_eq!(scene["platforms"][1]["status"], "diverged");
    assert_eq!(scene["platforms"][1]["firstDifferentTick"], 17);
    let field = &scene["divergence"]["fields"][0];
    assert_eq!((&field["scope"], &field["name"]), (&json!("body"), &json!("ball")));
    assert!(field["field"].as_str().unwrap().ends_with(".x") && field["expected"] != field["actual"]);

    std::fs::remove_file(folder.0.path().join("scene.json")).unwrap();
    let notes = String::from_utf8(folder.read("an out/bundles/1-scene/README.txt")).unwrap();
    let command = |name: &str| {
        notes.lines().find_map(|line| line.strip_prefix("  isostep ").filter(|c| c.starts_with(name)))
    };
    folder.run(command("verify").unwrap()).exits(1).says("wasmi differs from native from tick 17");
    folder.run(command("run").unwrap()).exits(0).says("tick 17");
}

#[test]
fn native_alone_proves_nothing() {
    let folder = Folder::new();
    folder
        .run("verify scene.json --ticks 2 --platforms native,native-scalar")
        .exits(3)
        .says("a wasm runtime");
    folder.run("verify scene.json --ticks 2 --platforms wasmi").exits(3).says("a native platform");
}

#[test]
fn a_missing_runtime_matters_only_if_it_was_asked_for() {
    let folder = Folder::new();
    let without_runtimes = |arguments| Finished::of(&mut folder.without_runtimes(arguments));
    without_runtimes("verify scene.json --ticks 2")
        .exits(0)
        .says("Covered: native, native-scalar, native-threads, wasmi")
        .says("firefox");
    without_runtimes("verify scene.json --ticks 2 --platforms native,wasmi,node")
        .exits(3)
        .says("ISOSTEP_NODE");
    without_runtimes("drift scene.json --platforms node").exits(3).says("ISOSTEP_NODE");
}

#[test]
fn a_module_of_another_version_is_inconclusive_not_a_desync() {
    let folder = Folder::new();
    folder.write("other.wasm", include_bytes!("../../archive/rules1.wasm"));
    folder.run("run scene.json --ticks 2 --record r").exits(0);
    for arguments in [VERIFY, "verify scene.json --ticks 2", "replay r", "soak --worlds 1"] {
        let mut command = folder.without_runtimes(arguments);
        Finished::of(command.env("ISOSTEP_WASM", "other.wasm")).exits(3).says("cargo xtask wasm");
    }
}

#[test]
fn drift_is_zero_at_every_tick_while_the_control_strays() {
    let report =
        Folder::new().run("drift scene.json --restore-at all --span 35 --ticks 30 --json").exits(0).json();
    let points = report["scenes"][0]["points"].as_array().unwrap();
    assert!(points.iter().map(|point| point["tick"].as_u64().unwrap()).eq(0..=35));
    let exact = json!({"identical": true, "firstDifferentTick": null, "position": 0.0, "angle": 0.0, "velocity": 0.0});
    assert!(points.iter().all(|point| point["restored"] == exact));
    // At tick 0 there is nothing to forget, so the control is fair.
    assert_eq!(points[0]["poseOnly"], exact);
    assert!(points[20]["poseOnly"]["position"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_scene_without_contacts_is_safe_with_warnings() {
    let folder = Folder::new();
    let body = |id: &str| json!({"id": id, "position": [9 * id.len(), 0], "shapes": [{"circle": 1}]});
    let inputs = [
        json!({"tick": 1, "until": 9, "body": "a", "force": [3, 0]}),
        json!({"tick": 2, "spawn": body("bb")}),
    ];
    let scene =
        json!({"name": "red\u{1b}[31m", "gravity": [0, -10], "bodies": [body("a")], "inputs": inputs});
    folder.write("scene.json", scene.to_string());
    let finished = folder.run("verify scene.json --ticks 4 --platforms native,wasmi").exits(0);
    assert!(!finished.says("Nothing tumbles").says("The control's drift is 0").stdout.contains('\u{1b}'));
}

#[test]
fn inputs_that_were_not_reached_are_noted() {
    let finished = Folder::new().run("verify scene.json --ticks 29 --platforms native,wasmi");
    finished.exits(0).says("inputs up to tick 30");
}

#[test]
fn bad_usage_and_input_exit_2_with_the_cause() {
    let folder = Folder::new();
    folder.write("typo.json", "{\n  \"gravty\": [0, -10]\n}");
    folder.write("report.json", crate::SCENE);
    for (arguments, cause) in [
        ("verify typo.json", "typo.json:2:3"),
        ("drift typo.json", "gravity"),
        ("run nothing.json", "nothing.json"),
        ("verify --ticks 0", "--ticks"),
        ("verify --platforms nod", "node"),
        ("verify --platforms native,native", "twice"),
        ("verify --runner node=x", "built-in"),
        ("verify --platforms native --plant-fault node:3", "--plant-fault"),
        ("verify scene.json --out scene.json", "scene.json"),
        ("verify report.json --out .", "would replace"),
        ("drift --restore-at 1,,2", "--restore-at"),
    ] {
        assert_eq!(folder.run(arguments).exits(2).says(cause).stdout, "", "{arguments}");
    }
}

#[test]
fn completions_name_the_commands_and_options() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        folder.run(&format!("completions {shell}")).exits(0).says("soak").says("restore-at");
    }
    folder.run("completions bash").says("native-scalar");
}
