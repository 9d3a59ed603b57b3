//! `isostep view`: what it puts in the page, and its server. The page itself is tried in
//! `wasm-harness/test/system/viewer.test.js`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use isostep::Snapshot;
use isostep::replay::Replay;
use serde_json::{Value, json};

use crate::archive::folder_of_rules_1;
use crate::{Finished, Folder, SCENE};

fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn page(folder: &Folder, files: &str) -> String {
    Finished::of(&mut folder.without_runtimes(&format!("view {files} --out page.html"))).exits(0);
    String::from_utf8(folder.read("page.html")).unwrap()
}

#[test]
fn with_no_file_the_page_holds_every_embedded_scene_and_names_nothing_outside() {
    let page = page(&Folder::new(), "");
    let data = data_of(&page);
    let is_shown = |name: &str| data["items"].as_array().unwrap().iter().any(|item| item["name"] == name);
    assert!(isostep_harness::suite::scenes().iter().all(|scene| is_shown(&scene.name)));
    assert_eq!((&data["isGallery"], &data["revision"]), (&json!(true), &Value::Null));
    assert!(page.contains("default-src 'none'") && page.contains("<noscript>"));
    assert!(["src=", "url(", "://", "@import", "connect-src"].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn two_replays_open_on_the_tick_and_the_body_where_they_part() {
    let folder = Folder::new();
    folder.write("other.json", SCENE.replace("[-3, 0]", "[-4, 0]"));
    folder.run("run scene.json --ticks 40 --record a").exits(0);
    folder.run("run other.json --ticks 50 --record b").exits(0);
    let data = data_of(&page(&folder, "scene.json a b"));
    let overlay = &data["items"][0];
    assert_eq!((&overlay["name"], &overlay["sources"]), (&json!("a and b"), &json!([1, 2])));
    assert_eq!(
        (&overlay["parting"]["tick"], &overlay["parting"]["body"]["body"]),
        (&json!(30), &json!("ball"))
    );
    assert_eq!(overlay["parting"]["tables"][0]["title"], "Commands that differ");
    assert_eq!(data["items"].as_array().unwrap().len(), 4);

    let same = &data_of(&page(&folder, "a ./a"))["items"][0];
    assert_eq!(
        (&same["about"], &same["parting"]),
        (&json!("They are identical on ticks 0 to 40"), &Value::Null)
    );
}

#[test]
fn files_that_cannot_be_compared_are_shown_apart_with_the_reason() {
    let folder = folder_of_rules_1();
    folder.run("run scene.json --ticks 5 --record new --save early").exits(0);
    folder.run("run scene.json --ticks 9 --save late").exits(0);
    for (files, why) in [("new plain.replay", "different rules"), ("early late", "no tick in common")] {
        let items = data_of(&page(&folder, files))["items"].take();
        assert_eq!(items.as_array().unwrap().len(), 2);
        assert!(items[1]["notes"][0].as_str().unwrap().contains(why), "{items}");
    }
}

#[test]
fn a_replay_of_older_rules_comes_as_the_states_that_were_recorded() {
    let folder = folder_of_rules_1();
    let data = data_of(&page(&folder, "kicked.replay moved.replay"));
    let bytes = |text: &Value| BASE64_STANDARD.decode(text.as_str().unwrap()).unwrap();
    for (source, name) in data["sources"].as_array().unwrap().iter().zip(["kicked.replay", "moved.replay"]) {
        let replay = Replay::from_bytes(&folder.read(name)).unwrap();
        let start = Snapshot::from_bytes(&bytes(&source["bytes"])).unwrap();
        let states = source["deltas"]
            .as_array()
            .unwrap()
            .iter()
            .map(|delta| start.apply_delta(&bytes(delta)).unwrap());
        let states: Vec<_> = states.collect();
        assert!(states.iter().all(|state| replay.hash_at(state.tick()) == Some(state.hash_under(1))));
        // After the edit that went unrecorded, only a keyframe is known.
        let known: Vec<u64> = match name {
            "moved.replay" => (1..20).chain([30]).collect(),
            _ => (1..=replay.last_tick()).collect(),
        };
        assert_eq!(states.iter().map(Snapshot::tick).collect::<Vec<_>>(), known);
        assert_eq!((&source["kind"], &source["keyframes"]), (&json!("stored"), &json!(known)));
    }
    assert!(data["items"][0]["notes"][0].as_str().unwrap().contains("older rules 1"));
}

#[test]
fn names_cannot_end_the_script_that_holds_them() {
    let folder = Folder::new();
    let name = "</script><!--<script>";
    for (file, impulse) in [("a", "[-3, 0]"), ("b", "[-4, 0]")] {
        folder.write("named.json", SCENE.replace("ball", name).replace("[-3, 0]", impulse));
        folder.run(&format!("run named.json --ticks 30 --record {file}")).exits(0);
    }
    let page = page(&folder, "a b");
    assert_eq!(
        (page.matches("<script").count(), page.matches("</script").count(), page.contains("<!--")),
        (4, 4, false)
    );
    assert_eq!(data_of(&page)["items"][0]["parting"]["tables"][0]["rows"][0][1], name);
}

#[test]
fn bad_input_is_refused_and_nothing_is_replaced() {
    let folder = Folder::new();
    folder.write("typo.json", "{\n  \"gravty\": [0, 1]}");
    folder.run("run scene.json --ticks 5 --record whole").exits(0);
    folder.write("cut", &folder.read("whole")[..60]);
    folder.write("page.html", "old");
    folder.run("view typo.json --out page.html").exits(2).says("typo.json:2:").says("gravity");
    folder.run("view scene.json cut --out page.html").exits(2).says("cut: ");
    folder.run("view missing").exits(2).says("cannot read missing");
    folder.run("view scene.json --out ./scene.json").exits(2).says("would replace");
    assert_eq!((folder.read("page.html"), folder.read("scene.json")), ("old".into(), SCENE.into()));
}

/// A running `isostep view scene.json`.
struct Served {
    child: Child,
    address: String,
    root: String,
}

impl Served {
    fn start(folder: &Folder) -> Self {
        let mut command = folder.command("view scene.json");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut served = Self { child, address: String::new(), root: String::new() };
        let url = BufReader::new(served.child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (address, root) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
        (served.address, served.root) = (address.into(), format!("/{root}"));
        served
    }

    /// The status and the body.
    fn ask(&self, method: &str, path: &str, host: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.address).unwrap(), String::new());
        write!(stream, "{method} {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.ask("GET", &format!("{}{path}", self.root), &self.address)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn the_server_gives_only_the_page_and_only_to_this_machine() {
    let folder = Folder::new();
    folder.write("private.txt", "private");
    let served = Served::start(&folder);
    let port = served.address.strip_prefix("127.0.0.1:").unwrap();
    assert_eq!(data_of(&served.get("").1)["items"][0]["name"], "scene.json");
    assert_eq!(served.ask("GET", &served.root, "localhost:9").0, 200);
    for host in ["example.com", &format!("example.com:{port}"), "localhost.example.com", ""] {
        assert_eq!(served.ask("GET", &served.root, host).0, 403, "{host}");
    }
    assert_eq!(served.ask("POST", &served.root, &served.address).0, 405);
    assert_eq!(served.ask("GET", "/", &served.address).0, 404);
    for path in ["private.txt", "../private.txt", "scene.json"] {
        assert_eq!(served.get(path).0, 404, "{path}");
    }
    folder.run(&format!("view scene.json --port {port}")).exits(2).says("cannot listen on port");
}

#[test]
fn a_saved_scene_is_sent_again_and_a_broken_one_keeps_the_last_that_was_good() {
    let folder = Folder::new();
    let served = Served::start(&folder);
    let changes =
        |since: u32| serde_json::from_str::<Value>(&served.get(&format!("changes?since={since}")).1).unwrap();
    assert_eq!(served.get("changes?since=0").0, 204);

    let saved = SCENE.replace("guest", "visitor");
    folder.write("scene.json", &saved);
    let good = changes(0);
    assert_eq!(
        (&good["sources"][0]["bytes"], &good["errors"]),
        (&json!(BASE64_STANDARD.encode(saved)), &json!([]))
    );

    folder.write("scene.json", "{");
    let broken = changes(1);
    assert_eq!(broken["sources"], good["sources"]);
    assert!(broken["errors"][0].as_str().unwrap().starts_with("scene.json:1:"), "{}", broken["errors"]);
    assert_eq!(served.get("changes?since=2").0, 204);
    folder.write("scene.json", SCENE);
    assert_eq!(changes(2)["errors"], json!([]));
}

/// Records 40 ticks of each scene, under its name.
fn recorded(scenes: &[(&str, String)]) -> Folder {
    let folder = Folder::new();
    for (name, scene) in scenes {
        folder.write("recorded.json", scene);
        folder.run(&format!("run recorded.json --ticks 40 --record {name}")).exits(0);
    }
    folder
}

#[test]
fn an_extra_body_or_spawn_is_reported_as_such_and_the_others_are_paired_by_name() {
    let bomb = r#"{"id": "bomb", "position": [9, 9], "shapes": [{"circle": 2}]}"#;
    let folder = recorded(&[
        ("plain", SCENE.into()),
        ("body", SCENE.replace(r#""bodies": ["#, &format!(r#""bodies": [{bomb},"#))),
        ("spawn", SCENE.replace(r#""inputs": ["#, &format!(r#""inputs": [{{"tick": 5, "spawn": {bomb}}},"#))),
    ]);
    for (files, side) in [("plain body", 1), ("plain spawn", 1), ("spawn plain", 0)] {
        let report = folder.run(&format!("diff {files} --json")).exits(1).json();
        let fields = report["comparisons"][0]["fields"].as_array().unwrap();
        let (ids, others): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field["field"] == "id");
        let others: Vec<_> = others.iter().map(|own| json!([own["name"], own["field"]])).collect();
        assert_eq!(others, [json!(["world", "nextId"]), json!(["bomb", "body"])], "{files}");
        assert_eq!(fields[1][["a", "b"][side]], "present");
        assert!(!ids.is_empty());
        let opened = &data_of(&page(&folder, files))["items"][0]["parting"]["body"];
        assert_eq!(opened, &json!({ "side": side, "body": "bomb" }), "{files}");
    }
}

#[test]
fn replays_that_differ_by_a_joints_input_open_on_the_body_that_parts() {
    for [a, b] in [["ground", "wheel"], ["wheel", "ground"]] {
        let scene = |speed: u32| {
            let scene = json!({
                "bodies": [
                    { "id": "ground", "type": "static", "shapes": [{ "box": [4, 1] }] },
                    { "id": "wheel", "position": [0, 3], "shapes": [{ "circle": 1 }] },
                ],
                "joints": [{ "id": "axle", "type": "revolute", "bodyA": a, "bodyB": b, "anchor": [0, 3] }],
                "inputs": [{ "tick": 9, "joint": "axle", "motor": { "speed": speed, "max": 1000 } }],
            });
            scene.to_string()
        };
        let data = data_of(&page(&recorded(&[("a", scene(1)), ("b", scene(2))]), "a b"));
        assert_eq!(data["items"][0]["parting"]["body"]["body"], "wheel");
    }
}

#[test]
fn of_several_replays_the_earliest_difference_comes_first_even_if_the_first_file_lacks_its_tick() {
    let folder = recorded(&[
        ("a", SCENE.into()),
        ("b", SCENE.into()),
        ("late", SCENE.replace("[-3, 0]", "[-4, 0]")),
        ("early", SCENE.replace("[-4, 0.5]", "[-5, 0.5]")),
    ]);
    folder.run("run scene.json --ticks 10 --record short").exits(0);
    for (files, first) in
        [("a b late", "a and late"), ("a late early", "a and early"), ("short a late", "a and late")]
    {
        assert_eq!(data_of(&page(&folder, files))["items"][0]["name"], first);
        folder.run(&format!("diff {files}")).exits(1).says(&format!("{first} first differ"));
    }
}

#[test]
fn a_page_does_not_show_the_folders_above_its_files() {
    let folder = recorded(&[("host/a", SCENE.into()), ("guest/a", SCENE.into())]);
    let root = folder.0.path();
    let paths = ["host/a", "guest/a", "scene.json"].map(|name| root.join(name).display().to_string());
    let page = page(&folder, &shlex::try_join(paths.iter().map(String::as_str)).unwrap());
    assert!(!page.contains(root.file_name().unwrap().to_str().unwrap()));
    assert_eq!(data_of(&page)["items"][3]["name"], "scene.json");
    assert_eq!(data_of(&page)["items"][0]["name"].as_str().unwrap().replace('\\', "/"), "host/a and guest/a");
}
