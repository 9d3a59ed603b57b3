//! Changes between commits.

use serde_json::{Value, json};

use crate::{Folder, SCENE};

const VERIFY: &str = "verify scene.json --platforms native,wasmi --baseline stored.json";

fn stored(ticks: u32) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("{VERIFY} --ticks {ticks} --update-baseline")).exits(0).says("Wrote the baseline");
    folder
}

fn change(folder: &Folder, ticks: u32) -> (Value, Value) {
    let report = folder.run(&format!("{VERIFY} --ticks {ticks} --json")).exits(1).json();
    assert_eq!((&report["verdict"], &report["uses"]["prediction"]), (&json!("unsafe"), &json!("safe")));
    let change = &report["baseline"]["changes"][0];
    (change["tick"].clone(), change["causes"].clone())
}

fn edit(folder: &Folder, edit: impl FnOnce(&mut Value)) {
    let mut baseline: Value = serde_json::from_slice(&folder.read("stored.json")).unwrap();
    edit(&mut baseline);
    folder.write("stored.json", baseline.to_string());
}

#[test]
fn a_changed_scene_is_named_with_its_first_changed_tick() {
    let folder = stored(32);
    folder.write("scene.json", format!("// A comment changes no tick.\n{SCENE}"));
    folder.run(&format!("{VERIFY} --ticks 32")).exits(0).says("baseline is unchanged");
    folder.write("scene.json", SCENE.replace("[0, -10]", "[0, -9.8]"));
    assert_eq!(change(&folder, 32), (json!(0), json!(["scene"])));
    folder.write("scene.json", SCENE.replace("[-3, 0]", "[-3.001, 0]"));
    assert_eq!(change(&folder, 32), (json!(30), json!(["scene"])));
    assert_eq!(change(&folder, 30).0, 30);
    folder.run(&format!("{VERIFY} --ticks 32 --update-baseline")).exits(0);
    folder.run(&format!("{VERIFY} --ticks 32")).exits(0);
}

#[test]
fn other_rules_are_blamed_and_the_digest_of_all_ticks_has_the_last_word() {
    let folder = stored(3);
    edit(&folder, |baseline| baseline["rulesVersion"] = json!(0));
    folder.run(&format!("{VERIFY} --ticks 3")).exits(0);
    edit(&folder, |baseline| baseline["scenes"][0]["runDigest"] = json!("00"));
    assert_eq!(change(&folder, 3), (Value::Null, json!(["rules"])));
    folder.run(&format!("{VERIFY} --ticks 5 --out a")).exits(1).says("rules changed from version 0");
    folder.run("verify scene.json --platforms native --ticks 5 --out b").exits(3);
    folder.run("merge b a").exits(1).says("differs from the baseline");
}

#[test]
fn a_run_that_covers_less_is_never_a_pass() {
    let folder = stored(6);
    folder.write("other.json", SCENE);
    folder.run(&format!("{VERIFY} --ticks 5")).exits(3).says("only 5 were run");
    folder
        .run(&format!("{VERIFY} --ticks 7 other.json"))
        .exits(0)
        .says("first 6 ticks")
        .says("other is not in the");
    folder
        .run(&format!("{} --ticks 6", VERIFY.replace("scene.json", "other.json")))
        .exits(3)
        .says("scene is in the baseline");
    edit(&folder, |baseline| baseline["platforms"] = json!(["native", "wasmi", "firefox"]));
    folder.run(&format!("{VERIFY} --ticks 6")).exits(3).says("also run on firefox");
}

#[test]
fn an_update_replaces_only_a_baseline_and_only_with_a_sound_run() {
    let folder = stored(3);
    let before = folder.read("stored.json");
    for (option, code) in [("--plant-fault wasmi:2", 1), ("--runner gone=./missing", 3)] {
        folder
            .run(&format!("{VERIFY} --ticks 4 --update-baseline {option}"))
            .exits(code)
            .says("was not updated");
    }
    folder.run("verify scene.json --baseline scene.json --update-baseline").exits(2).says("would replace it");
    folder.run("verify scene.json --baseline out/run.json --update-baseline --out out").exits(2);
    assert_eq!((folder.read("stored.json"), folder.read("scene.json")), (before, SCENE.into()));
}

#[test]
fn a_missing_or_damaged_baseline_is_refused() {
    let folder = stored(3);
    folder.run("verify scene.json --baseline gone.json").exits(2).says("--update-baseline");
    folder.run("verify scene.json --baseline scene.json").exits(2).says("not a baseline");
    edit(&folder, |baseline| baseline["scenes"][0]["marks"] = json!([]));
    folder.run(VERIFY).exits(2).says("incomplete");
    edit(&folder, |baseline| baseline["scenes"] = json!([]));
    folder.run(VERIFY).exits(2).says("no scenes");
    edit(&folder, |baseline| baseline["isostepBaseline"] = json!(2));
    folder.run(VERIFY).exits(2).says("format 2");
}

#[test]
fn the_row_of_a_changed_scene_shows_the_change() {
    let folder = Folder::new();
    let verify = "verify scene.json --ticks 31 --platforms native,wasmi --baseline stored";
    folder.run(&format!("{verify} --update-baseline")).exits(0);
    folder.write("scene.json", SCENE.replace("[-3, 0]", "[-4, 0]"));
    folder.run(&format!("{verify} --out out")).exits(1).says("CHANGED");
    let text = |name: &str| String::from_utf8(folder.read(&format!("out/report.{name}"))).unwrap();
    assert!(text("html").contains(r#"class="mark bad">differs from the baseline at tick 30"#));
    assert!(!text("html").contains(r#"class="mark good""#));
    assert!(text("md").contains("| scene **differs from the baseline at tick 30** |"));
    assert!(text("xml").contains("name=\"the baseline\">\n      <failure"));
}
