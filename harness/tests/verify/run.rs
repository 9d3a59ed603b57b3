//! `isostep run`.

use isostep::Fx;
use isostep::replay::Replay;
use isostep::scene::Scene;
use serde_json::json;

use crate::Folder;

#[test]
fn it_prints_the_first_tick_each_multiple_and_the_last() {
    let folder = Folder::new();
    let ticks = |arguments: &str| -> Vec<_> {
        folder
            .run(arguments)
            .exits(0)
            .json_lines()
            .iter()
            .map(|line| line["tick"].as_u64().unwrap())
            .collect()
    };
    assert_eq!(ticks("run scene.json --json --ticks 7 --save s"), [7]);
    assert_eq!(ticks("run scene.json --json --ticks 0 --every 3"), [0]);
    assert_eq!(ticks("run scene.json --json --ticks 6 --every 3"), [0, 3, 6]);
    assert_eq!(ticks("run scene.json --json --ticks 13 --every 3 --from s"), [7, 9, 12, 13]);
}

#[test]
fn a_run_resumed_in_a_fresh_process_prints_the_same() {
    let folder = Folder::new();
    let straight = folder.run("run scene.json --json --ticks 60 --every 1").exits(0).json_lines();
    folder.run("run scene.json --ticks 20 --save s").exits(0);
    let resumed =
        folder.run("run scene.json --json --ticks 60 --every 1 --from s --save s").exits(0).json_lines();
    assert_eq!(resumed[0]["hash"], straight[20]["hash"]);
    assert_eq!(resumed[1..], straight[21..]);
}

#[test]
fn the_end_of_a_contact_names_a_body_that_is_gone() {
    let line = Folder::new().run("run scene.json --json --ticks 25").exits(0).json();
    assert!(line["bodies"].get("guest").is_none());
    let ends = line["events"].as_array().unwrap().iter().filter(|event| event["type"] == "contactEnd");
    assert_eq!(ends.filter(|event| [&event["a"], &event["b"]].contains(&&json!("guest"))).count(), 1);
}

#[test]
fn numbers_keep_every_bit() {
    let folder = Folder::new();
    let x = Fx::from_bits((900_000 << 32) + 12_345_679);
    folder.write(
        "far.json",
        format!(r#"{{"bodies": [{{"id": "a\"b", "position": [{x}, 0], "shapes": [{{"circle": 1}}]}}]}}"#),
    );
    let finished = folder.run("run far.json --json --ticks 1").exits(0);
    assert!(finished.json()["bodies"].get("a\"b").is_some());
    let printed = finished.stdout.split_once("\"position\":[").unwrap().1.split_once(',').unwrap().0;
    assert_eq!(printed.parse(), Ok(x));
}

#[test]
fn it_records_and_draws() {
    let folder = Folder::new();
    folder.run("run scene.json --ticks 40 --record new/r --svg w.svg").exits(0);
    let scene = Scene::parse(crate::SCENE.as_bytes()).unwrap();
    let mut world = scene.world();
    (0..40).for_each(|_| scene.step(&mut world).unwrap());
    assert_eq!(Replay::from_bytes(&folder.read("new/r")).unwrap().hash_at(40), Some(world.hash()));
    assert!(String::from_utf8(folder.read("w.svg")).unwrap().contains("<svg"));
}

#[test]
fn a_refused_run_changes_no_file() {
    let folder = Folder::new();
    folder.run("run scene.json --ticks 9 --save s").exits(0);
    let saved = folder.read("s");
    folder.write("cut", &saved[..saved.len() / 2]);
    for (arguments, cause) in [
        ("--save ./scene.json", "would replace"),
        ("--from s --record s", "would replace"),
        ("--save s --svg s", "would replace"),
        ("--save t --svg ./t", "would replace"),
        ("--ticks 100000001 --save s", "at most 100000000 steps"),
        ("--ticks 1000001 --record r", "at most 1000000 steps"),
        // These would take hours to find out at the end.
        ("--ticks 100000000 --save .", "directory"),
        ("--ticks 100000000 --save scene.json/s", "scene.json/s"),
        ("--from cut --save s", "cut"),
        ("--from scene.json --save s", "scene.json"),
        ("--from s --ticks 8 --save s", "before the snapshot's tick"),
    ] {
        folder.run(&format!("run scene.json {arguments}")).exits(2).says(cause);
    }
    assert_eq!((folder.read("s"), folder.read("scene.json")), (saved, crate::SCENE.into()));
}
