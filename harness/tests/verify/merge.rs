//! Runs from separate machines.

use serde_json::{Value, json};

use crate::Folder;

/// Neither run proves anything alone.
fn two_machines() -> Folder {
    let folder = Folder::new();
    folder.run("verify scene.json --ticks 6 --platforms native --machine server --out a").exits(3);
    folder.run("verify scene.json --ticks 6 --platforms wasmi --machine phone --out b").exits(3);
    folder
}

/// Writes a copy of the second run with one value changed.
fn edit(folder: &Folder, pointer: &str, value: Value) {
    let mut run: Value = serde_json::from_slice(&folder.read("b/run.json")).unwrap();
    *run.pointer_mut(pointer).unwrap() = value;
    folder.write("edited.json", run.to_string());
}

#[test]
fn machines_that_agree_are_safe_together() {
    let report = two_machines().run("merge a b --json --out both").exits(0).json();
    assert_eq!(report["covered"], json!(["server/native", "phone/wasmi"]));
}

#[test]
fn a_checkout_with_other_line_endings_has_the_same_scene() {
    let folder = two_machines();
    folder.write("scene.json", crate::SCENE.replace('\n', "\r\n"));
    folder.run("verify scene.json --ticks 6 --platforms native --machine windows --out c").exits(3);
    folder.run("merge a b c").exits(0).says("windows/native");
}

#[test]
fn a_difference_between_machines_is_found_at_its_tick() {
    let folder = two_machines();
    edit(&folder, "/evidence/0/hashes/4", json!("00"));
    folder.run("merge a edited.json").exits(1).says("phone/wasmi differs from server/native from tick 4");
}

#[test]
fn a_leak_on_one_machine_is_not_forgotten_and_older_runs_have_none() {
    let folder = two_machines();
    let leak = json!({
        "field": "state.compass", "follows": "the position of hidden bodies", "throughRules": false,
        "scene": "seed 1", "tick": 15, "player": "ann",
    });
    let leaks = json!({ "trials": 9, "found": [leak], "revealed": [], "doubts": [], "notes": [] });
    edit(&folder, "/report/leaks", leaks);
    folder.run("merge a edited.json").exits(1).says("ann is sent `state.compass`");

    let mut older: Value = serde_json::from_slice(&folder.read("b/run.json")).unwrap();
    older["report"].as_object_mut().unwrap().remove("leaks").unwrap();
    let guest = json!({ "name": "ann", "platform": "wasmi", "joinedAt": 0, "checksums": 99, "rollbacks": 9 });
    older["report"]["scenes"][0]["matches"] = json!([{ "ticks": 600, "host": "wasmi", "guests": [guest] }]);
    folder.write("older.json", older.to_string());
    folder.run("merge a older.json").exits(0).says("with 9 rollbacks");
}

#[test]
fn a_failure_on_one_machine_is_not_forgotten() {
    let folder = two_machines();
    folder.run("verify scene.json --ticks 6 --platforms native --runner gone=./missing --out c").exits(3);
    folder.run("merge a b c").exits(3).says("gone did not finish");
    folder.run("verify scene.json --ticks 6 --platforms native --plant-fault native:2 --out c").exits(1);
    folder.run("merge a b c").exits(1).says("tick 2");
}

#[test]
fn runs_that_cannot_be_compared_are_refused() {
    let folder = two_machines();
    for (pointer, value, code, cause) in [
        ("/report/engine/moduleDigest", json!("00"), 3, "another build"),
        ("/report/scenes/0/digest", json!("00"), 2, "scenes or ticks"),
        ("/evidence/0/hashes", json!([]), 2, "incomplete"),
        ("/format", json!(1), 2, "format 1"),
    ] {
        edit(&folder, pointer, value);
        folder.run("merge a edited.json").exits(code).says(cause);
    }
    folder.run("merge a a/run.json").exits(2).says("twice");
    folder.run("merge a/report.json").exits(2).says("not a run");
}

#[test]
fn a_copy_of_a_run_does_not_count_twice() {
    let folder = two_machines();
    folder.write("copy.json", folder.read("a/run.json"));
    folder.run("merge a b copy.json").exits(2).says("copy");
    folder.run("merge a b --out both").exits(0);
    folder.run("merge both b").exits(2).says("copy");
}

#[test]
fn a_run_that_a_later_one_failed_to_replace_is_refused() {
    let folder = two_machines();
    let again = "verify scene.json --ticks 6 --platforms wasmi --machine phone --out b";
    folder.write("scene.json", "{");
    folder.run(again).exits(2);
    folder.run("merge a b").exits(3).says("earlier run");
    folder.write("scene.json", crate::SCENE);
    folder.run(again).exits(3);
    folder.run("merge a b").exits(0);

    let page = folder.0.path().join("b/report.html");
    std::fs::remove_file(&page).unwrap();
    std::fs::create_dir(&page).unwrap();
    folder.run(again).exits(2);
    folder.run("merge a b/run.json").exits(3).says("earlier run");
}
