//! Other engines in real runtimes. These also need `npm ci` at the root of the repository.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{ROOT, command, failed_checks, isostep};

const EVERYWHERE: &str = "node,bun,chromium,firefox";

/// Verifies the example adapter with some of its functions replaced. It is in scope as `game`.
fn altered_game(replacements: &str, platforms: &str) -> (i32, Value) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(Path::new(ROOT).join("harness/examples/my-game.mjs"), folder.path().join("game.mjs")).unwrap();
    let adapter =
        format!("import * as game from './game.mjs';\nexport default {{ ...game, {replacements} }};");
    fs::write(folder.path().join("my#éadapter.mjs"), adapter).unwrap();
    let scene = json!({ "gravity": [0, -10], "bodies": [{ "id": "ball", "position": [0, 3], "shapes": [{ "circle": 0.5 }] }] });
    fs::write(folder.path().join("drop.json"), scene.to_string()).unwrap();
    isostep(
        &folder,
        &format!("verify drop.json --ticks 40 --engine ./my#éadapter.mjs --platforms {platforms}"),
    )
}

#[test]
#[ignore = "needs runtimes"]
fn rapier_is_safe_everywhere_and_its_control_drifts() {
    let (status, report) = isostep(
        ROOT,
        &format!("verify scenes/arena50.json --ticks 120 --engine rapier --platforms {EVERYWHERE}"),
    );
    assert_eq!((status, report["covered"].as_array().unwrap().len()), (0, 4), "{report}");
    let drift = &report["scenes"][0]["drift"];
    assert!(drift["restored"] == 0.0 && drift["poseOnly"].as_f64() > Some(0.0), "{drift}");
}

#[test]
#[ignore = "needs runtimes"]
fn matter_runs_everywhere_and_repeats_but_drifts_after_a_restore() {
    let (status, report) = isostep(
        ROOT,
        &format!("verify scenes/arena50.json --ticks 120 --engine matter --platforms {EVERYWHERE}"),
    );
    assert_eq!((status, report["covered"].as_array().unwrap().len()), (1, 4), "{report}");
    assert!(
        failed_checks(&report).contains("drift") && !failed_checks(&report).contains("repeat"),
        "{report}"
    );
    assert!(report["reasons"].to_string().contains("The state follows Math.cos and Math.sin"), "{report}");
    let (status, report) = isostep(ROOT, "drift scenes/arena50.json --restore-at 60 --engine matter");
    assert_eq!(status, 1);
    assert!(report["scenes"][0]["points"][0]["restored"]["position"].as_f64() > Some(0.001), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn the_report_lists_the_embedded_scenes_that_matter_cannot_run() {
    let (_, report) = isostep(ROOT, "verify --ticks 2 --engine matter --platforms node");
    let [run, left_out] = ["scenes", "leftOut"].map(|key| report[key].as_array().unwrap().len());
    assert!(left_out > 0 && run + left_out == isostep_harness::suite::scenes().len(), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn matter_restores_exactly_when_its_whole_engine_is_cloned() {
    let folder = tempfile::tempdir().unwrap();
    // The starter has a joint and a spawn, and every built-in engine takes it.
    let starter = folder.path().join("starter.json");
    assert!(command(ROOT, &format!("new {}", starter.display())).status().unwrap().success());
    for scene in ["scenes/arena50.json --ticks 40".into(), format!("{} --ticks 200", starter.display())] {
        let (_, report) = isostep(ROOT, &format!("verify {scene} --engine matter-clone --platforms node"));
        assert_eq!(report["uses"]["rollback"], "safe", "{report}");
        assert!(report["scenes"][0]["drift"]["poseOnly"].as_f64() > Some(0.0));
    }
    for (engine, status) in [("matter", 1), ("rapier", 0)] {
        assert_eq!(isostep(ROOT, &format!("drift {} --engine {engine}", starter.display())).0, status);
    }
}

#[test]
#[ignore = "needs runtimes"]
fn the_example_adapter_is_safe_everywhere() {
    let options = format!("--ticks 120 --engine harness/examples/my-game.mjs --platforms {EVERYWHERE}");
    let (status, report) = isostep(ROOT, &format!("verify scenes/arena50.json {options}"));
    assert_eq!((status, report["covered"].as_array().unwrap().len()), (0, 4), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn one_runtime_is_inconclusive_and_a_still_scene_gets_a_warning() {
    let (status, report) = altered_game("", "node");
    assert_eq!(status, 3, "{report}");
    assert!(report["warnings"][0].as_str().unwrap().contains("Nothing tumbles"), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn a_difference_in_a_browser_is_found_at_its_tick_and_named() {
    let alteration = "step(world, inputs, tick) { game.step(world, inputs); world.score = tick >= 17 && globalThis.document ? -0 : 0; },
        state: (world) => ({ ...game.state(world), players: new Map([['ann', { score: world.score }]]) })";
    let (status, report) = altered_game(alteration, "node,chromium");
    let divergence = &report["scenes"][0]["divergence"];
    assert_eq!((status, &divergence["tick"]), (1, &json!(17)), "{report}");
    assert_eq!(
        divergence["fields"],
        json!([{ "scope": "world", "name": "world", "field": "players.0.1.score", "expected": "0", "actual": "-0" }])
    );
}

#[test]
#[ignore = "needs runtimes"]
fn a_lossy_save_and_a_random_step_are_unsafe() {
    let lossy = "save: (world) => JSON.stringify(world, (_, value) => typeof value === 'number' ? Math.fround(value) : value)";
    let (status, report) = altered_game(lossy, "node");
    assert_eq!((status, failed_checks(&report)), (1, ["drift", "lateJoin", "roundTrip"].into()), "{report}");
    let (status, report) =
        altered_game("step(world) { world.balls[0].position[0] += Math.random(); }", "node");
    assert!(status == 1 && failed_checks(&report).contains("repeat"), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn motion_behind_getters_is_compared() {
    let alteration = "step(world) { world.balls[0].position[0] += Math.random(); },
        state: (world) => ({ bodies: { ball: new (class { id = 1; get position() { return world.balls[0].position; } })() } })";
    let (status, report) = altered_game(alteration, "node,bun");
    assert_eq!((status, &report["scenes"][0]["divergence"]["fields"][0]["field"]), (1, &json!("position.x")));
}

#[test]
#[ignore = "needs runtimes"]
fn one_runtime_is_not_two_under_another_name_or_on_another_machine() {
    let folder = tempfile::tempdir().unwrap();
    let verify = "verify scenes/arena50.json --ticks 5 --engine harness/examples/my-game.mjs --platforms";
    let mut disguised = Command::new(env!("CARGO_BIN_EXE_isostep"));
    disguised.current_dir(ROOT).args(verify.split(' ')).arg("node,bun");
    let output = disguised
        .env("ISOSTEP_NODE", std::env::var_os("ISOSTEP_BUN").unwrap_or("bun".into()))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stdout).contains("this node is really bun"));

    for (machine, runtime) in [("a", "node"), ("b", "node"), ("c", "bun")] {
        isostep(ROOT, &format!("{verify} {runtime} --out {}", folder.path().join(machine).display()));
    }
    assert_eq!((isostep(&folder, "merge a b").0, isostep(&folder, "merge a c").0), (3, 0));
}

#[test]
#[ignore = "needs runtimes"]
fn a_broken_adapter_is_never_safe_and_is_told_why() {
    let cases = [
        ("save: undefined", "does not export these functions: save"),
        ("save: (world) => world", "save() must return a string or a Uint8Array"),
        ("restore() {}", "restore() must return the world"),
        ("async step() {}", "step() must finish its work"),
        ("step() { throw new Error('out of fuel'); }", "out of fuel"),
        ("step() {}", "the state never changed"),
        ("step(world) { world.balls[0].position[0] = NaN; }", "not a finite number at tick 1"),
        ("state: () => ({ bodies: {} })", "never listed a body"),
        ("state: () => ({ bodies: { a: { position: { x: 0, y: 0 } } } })", "as [x, y]"),
        (
            "state: (world) => ({ ...game.state(world), rng: new (class { #seed = 1; })() })",
            "cannot be compared at rng",
        ),
        (
            "state(world) { const all = game.state(world); return Object.assign(all, { all }); }",
            "contains itself",
        ),
    ];
    for (alteration, message) in cases {
        let (status, report) = altered_game(alteration, "node,bun");
        assert!(status == 3 && report["reasons"].to_string().contains(message), "{alteration}: {report}");
    }
}

#[test]
#[ignore = "needs runtimes"]
fn an_adapter_imports_its_projects_files_and_packages_in_a_browser_too() {
    let folder = tempfile::tempdir().unwrap();
    let game = fs::read_to_string(Path::new(ROOT).join("harness/examples/my-game.mjs")).unwrap();
    let files = [
        (
            "package.json",
            r#"{ "dependencies": { "@studio/game": "1" }, "devDependencies": { "absent": "1" } }"#,
        ),
        ("tools/adapter.mjs", "export * from '../src/index.mjs';"),
        ("src/index.mjs", "export * from '@studio/game';"),
        (
            "node_modules/@studio/game/package.json",
            r#"{ "version": "1.2.3", "exports": { "import": "./a.mjs" }, "dependencies": { "old": "1" } }"#,
        ),
        ("node_modules/@studio/game/a.mjs", &format!("import old from 'old';\nold.check();\n{game}")),
        ("node_modules/old/package.json", r#"{ "main": "bundle" }"#),
        ("node_modules/old/bundle.js", "module.exports = { check() {} };"),
    ];
    for (path, text) in files {
        isostep_harness::files::write(&folder.path().join(path), isostep_harness::files::Kind::Other, text)
            .unwrap();
    }
    fs::copy(Path::new(ROOT).join("scenes/arena50.json"), folder.path().join("arena.json")).unwrap();
    let (status, report) =
        isostep(&folder, "verify arena.json --ticks 20 --engine tools/adapter.mjs --platforms bun,chromium");
    assert_eq!(status, 0, "{report}");
    assert_eq!(report["engine"]["packages"], json!({ "@studio/game": "1.2.3" }));
}

#[test]
#[ignore = "needs runtimes"]
fn planck_is_told_that_sine_and_cosine_are_the_cause() {
    let verify = "verify harness/suite/stack.json --engine ./harness/examples/planck.mjs --ticks 40 --platforms node,bun";
    let (status, report) = isostep(ROOT, verify);
    assert!(
        status != 0 && report["reasons"].to_string().contains("The state follows Math.cos and Math.sin"),
        "{report}"
    );
    assert_eq!(report["scenes"][0]["follows"], json!(["Math.cos", "Math.sin"]));
}
