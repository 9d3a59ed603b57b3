//! `replay` and `diff`.

use isostep::scene::Scene;
use isostep::{BodyDef, BodyEdit, Command, World};
use serde_json::json;

use crate::{Folder, SCENE};

const NATIVE: &str = "--platforms native,native-scalar";

/// A folder with `a.replay` of the scene, and `b.replay` of one whose ball is kicked harder.
fn two_replays() -> Folder {
    let folder = Folder::new();
    folder.write("other.json", SCENE.replace("[-3, 0]", "[-3.5, 0]"));
    folder.run("run scene.json --ticks 60 --record a.replay --save a.snapshot").exits(0);
    folder.run("run other.json --ticks 60 --record b.replay --save b.snapshot").exits(0);
    folder
}

/// Twenty ticks of the scene's world, in which `meddle` is called before the step to tick 10.
fn recording(meddle: impl Fn(&mut World)) -> Vec<u8> {
    let mut world = Scene::parse(SCENE).unwrap().world();
    world.start_recording();
    for tick in 1..=20 {
        if tick == 10 {
            meddle(&mut world);
        }
        world.step();
    }
    world.recording().unwrap().to_bytes()
}

#[test]
fn a_recorded_run_replays_identically() {
    let report = two_replays().run(&format!("replay a.replay {NATIVE} --json")).exits(0).json();
    assert_eq!((&report["verdict"], &report["lastTick"]), (&json!("identical"), &json!(60)));
    assert_eq!(report["platforms"][1]["status"], "identical");
}

#[test]
fn replay_finds_an_edit_that_was_not_recorded() {
    let folder = Folder::new();
    folder.write(
        "game.replay",
        recording(|world| {
            world.unrecorded(|world| world.set_user_data(world.find_body("top").unwrap(), 7)).unwrap()
        }),
    );
    let report = folder.run(&format!("replay game.replay {NATIVE} --json")).exits(1).json();
    assert_eq!(report["platforms"][0]["firstDifferentTick"], 10);
    let field = json!({"scope": "body", "name": "top", "field": "userData", "a": "7", "b": "0"});
    assert_eq!(report["platforms"][0]["contrast"]["fields"], json!([field]));
    folder
        .run(&format!("replay game.replay {NATIVE}"))
        .exits(1)
        .says("differs from tick 10")
        .says("userData");
}

#[test]
fn a_command_on_a_body_whose_spawn_was_not_recorded_is_a_difference() {
    let folder = Folder::new();
    let bytes = recording(|world| {
        world.unrecorded(|world| world.spawn(&BodyDef::dynamic().name("stowaway"))).unwrap();
        world.apply(&Command::body("stowaway", BodyEdit::Wake)).unwrap();
    });
    folder.write("game.replay", bytes);
    folder
        .run("replay game.replay --platforms native")
        .exits(1)
        .says("differs from tick 10")
        .says("stowaway");
}

#[test]
fn a_platform_that_did_not_run_the_replay_is_no_pass() {
    two_replays()
        .run("replay a.replay --platforms native --runner gone=./missing")
        .exits(3)
        .says("unavailable");
}

#[test]
fn diff_names_the_tick_the_command_the_body_and_the_field() {
    let folder = two_replays();
    let report = folder.run("diff a.replay a.replay b.replay --json").exits(1).json();
    let [same, other] = [0, 1].map(|index| &report["comparisons"][index]);
    assert_eq!((&same["identical"], &same["ticks"]), (&json!(true), &json!([0, 60])));
    assert_eq!(other["firstDifferentTick"], 30);
    let command = json!({"side": "b", "bodies": ["ball"], "command": "impulse impulse.x=-3.5 impulse.y=0"});
    assert_eq!(other["commands"][1], command);
    let field = json!({"scope": "body", "name": "ball", "field": "impulse.x", "a": "-3", "b": "-3.5"});
    assert_eq!(other["commandFields"], json!([field]));
    assert!(
        other["fields"]
            .as_array()
            .unwrap()
            .iter()
            .any(|own| own["name"] == "ball" && own["field"] == "velocity.x")
    );
    folder
        .run("diff a.replay b.replay")
        .exits(1)
        .says("first differ at tick 30")
        .says("body ball  impulse.x");
}

#[test]
fn diff_compares_snapshots_with_each_other_and_with_replays() {
    let folder = two_replays();
    folder.run("diff a.snapshot a.snapshot a.replay").exits(0).says("identical on tick 60");
    for files in ["a.snapshot b.snapshot", "a.replay b.snapshot", "a.snapshot b.replay"] {
        folder.run(&format!("diff {files}")).exits(1).says("position.x");
    }
    folder.run("run scene.json --ticks 61 --save late.snapshot").exits(0);
    folder.run("diff a.replay late.snapshot").exits(3).says("no tick in common");
}

#[test]
fn json_in_an_attachment_is_compared_by_path() {
    let folder = Folder::new();
    for (file, game, rest) in [
        ("a.replay", r#"{"units": [{"hp": 9007199254740992}], "turn": "\u001b"}"#, "{}"),
        ("b.replay", r#" {"turn": 1, "units": [{"hp": 9007199254740993}, 4]}"#, "{"),
    ] {
        let attach = |world: &mut World| {
            world.attach("game", game.as_bytes());
            world.attach("rest", rest.as_bytes());
        };
        folder.write(file, recording(attach));
    }
    let report = folder.run("diff a.replay b.replay --json").exits(1).json();
    let fields = report["comparisons"][0]["attachmentFields"].as_array().unwrap();
    let hp = json!({"name": "game", "field": "units.0.hp", "a": "9007199254740992", "b": "9007199254740993"});
    assert!(fields.len() == 3 && fields.contains(&hp), "{fields:?}");
    let shown = folder.run("diff a.replay b.replay").exits(1).says("units.0.hp").says("7b7d");
    assert!(!shown.stdout.contains('\x1b') && !shown.stdout.contains("from byte"));
}

#[test]
fn commands_in_another_order_are_a_warning_until_they_matter() {
    let folder = Folder::new();
    let wakes = ["ball", "top"].map(|name| Command::body(name, BodyEdit::Wake));
    let spawns = ["one", "two"].map(|name| Command::spawn(BodyDef::dynamic().name(name)));
    for (name, commands) in [("wakes", wakes), ("spawns", spawns)] {
        for first in 0..2 {
            let both = |world: &mut World| {
                [first, 1 - first].into_iter().for_each(|index| world.apply(&commands[index]).unwrap());
            };
            folder.write(&format!("{name}{first}"), recording(both));
        }
    }
    folder.run("diff wakes0 wakes1").exits(0).says("identical").says("Warning: on tick 10 the commands");
    let report = folder.run("diff wakes0 wakes1 wakes0 --json").exits(0).json();
    assert_eq!(
        [0, 1].map(|index| &report["comparisons"][index]["reorderedTicks"]),
        [&json!([10]), &json!([])]
    );
    folder.run("diff spawns0 spawns1").exits(1).says("The same commands, in another order");
}

#[test]
fn the_games_own_bytes_are_shown_from_where_they_part_and_names_stay_text() {
    let folder = Folder::new();
    for (file, last) in [("a.replay", 1), ("b.replay", 2)] {
        folder.write(file, recording(|world| world.attach("map\x1b[2J", &[&[0; 40][..], &[last]].concat())));
    }
    let shown = folder.run("diff a.replay b.replay").exits(1).says("tick 9").says("02 (from byte 32 of 41)");
    assert!(!shown.stdout.contains('\x1b'));
}

#[test]
fn bad_files_are_refused_by_name() {
    let folder = two_replays();
    folder.write("short.replay", &folder.read("a.replay")[..200]);
    folder.run("replay short.replay").exits(2).says("short.replay: not a readable replay: it is cut short");
    folder.run("diff a.replay short.replay").exits(2).says("short.replay");
    folder.run("diff a.replay scene.json").exits(2).says("scene.json: this is a scene, not a snapshot");
    folder.run("replay a.snapshot").exits(2).says("this is a snapshot");
}
