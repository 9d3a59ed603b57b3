//! `isostep run --svg`.

use std::fs;
use std::process::Command;

use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::sample::HOSTILE;

fn draw(scene: &Value, options: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scene.json"), scene.to_string()).unwrap();
    let mut isostep = Command::new(env!("CARGO_BIN_EXE_isostep"));
    isostep.current_dir(&folder).args(["run", "scene.json", "--svg", "out.svg"]).args(options.split(' '));
    let output = isostep.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(folder.path().join("out.svg")).unwrap()
}

/// A ball that falls 3 m onto a floor, with gravity towards this sign of y.
fn drop_scene(down: i32, id: &str) -> Value {
    json!({ "gravity": [0, 10 * down], "bodies": [
        { "id": "floor", "type": "static", "shapes": [{ "box": [8, 1] }] },
        { "id": id, "position": [0, -4 * down], "shapes": [{ "circle": 0.5 }] },
    ] })
}

fn body<'a>(picture: &'a Document, id: &str) -> Node<'a, 'a> {
    let title = picture.descendants().find(|node| node.has_tag_name("title") && node.text() == Some(id));
    title.unwrap_or_else(|| panic!("no body {id}")).parent().unwrap()
}

/// Pixels from the top of the picture.
fn depth(picture: &Document, id: &str) -> f64 {
    let transform = body(picture, id).attribute("transform").unwrap();
    transform.split([' ', ')']).nth(1).unwrap().parse().unwrap()
}

#[test]
fn the_floor_is_drawn_below_whichever_way_y_points() {
    for (down, options, upright) in
        [(-1, "--ticks 1", true), (1, "--ticks 1", true), (1, "--ticks 1 --svg-y up", false)]
    {
        let svg = draw(&drop_scene(down, "ball"), options);
        let picture = Document::parse(&svg).unwrap();
        assert_eq!(depth(&picture, "ball") < depth(&picture, "floor"), upright, "{down} {options}");
    }
}

#[test]
fn static_awake_and_sleeping_bodies_have_different_colours() {
    let fill = |options, id| {
        let svg = draw(&drop_scene(-1, "ball"), options);
        body(&Document::parse(&svg).unwrap(), id).attribute("fill").unwrap().to_owned()
    };
    let [floor, awake, asleep] =
        [fill("--ticks 1", "floor"), fill("--ticks 1", "ball"), fill("--ticks 300", "ball")];
    assert!(floor != awake && awake != asleep && asleep != floor);
}

#[test]
fn every_adds_earlier_ticks_up_to_a_limit() {
    let drifter = json!({ "bodies": [{ "id": "a", "velocity": [1, 0], "shapes": [{ "box": [1, 1] }] }] });
    let drawn = |options| draw(&drifter, options).matches("<use ").count();
    assert_eq!(drawn("--ticks 40"), 1);
    assert_eq!(drawn("--ticks 40 --every 10"), 5);
    assert!((24..=49).contains(&drawn("--ticks 1000 --every 1")));
}

#[test]
fn sensors_and_joints_are_drawn() {
    let scene = json!({
        "bodies": [
            { "id": "a", "type": "static", "shapes": [{ "box": [1, 1], "sensor": true }] },
            { "id": "b", "position": [2, 0], "shapes": [{ "circle": 0.5 }] },
        ],
        "joints": [{ "id": "rod", "type": "distance", "bodyA": "a", "bodyB": "b", "anchorA": [0, 0], "anchorB": [2, 0] }],
    });
    let (svg, bare) = (draw(&scene, "--ticks 1"), draw(&drop_scene(-1, "ball"), "--ticks 1"));
    for mark in ["stroke-dasharray", "<line "] {
        assert!(svg.contains(mark) && !bare.contains(mark), "{mark}");
    }
}

#[test]
fn hostile_ids_stay_text() {
    for id in HOSTILE {
        let svg = draw(&drop_scene(-1, id), "--ticks 1");
        assert_eq!(body(&Document::parse(&svg).unwrap(), id).children().count(), 1);
    }
}
