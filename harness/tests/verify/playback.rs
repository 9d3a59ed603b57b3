//! The playback in the page that `verify --out` and `merge --out` write.

use serde_json::{Value, json};

use crate::Folder;

fn playback(folder: &Folder, report: &str) -> Value {
    let page = String::from_utf8(folder.read(&format!("{report}/report.html"))).unwrap();
    let text = page.split_once("data-playback='").unwrap().1.split_once('\'').unwrap().0;
    serde_json::from_str(&text.replace("&quot;", "\"")).unwrap()
}

/// The run is long enough to have a frame on only every second tick, and both of these ticks are odd.
#[track_caller]
fn assert_opens_at_tick_199_and_reaches_203(data: &Value) {
    let (ticks, start) = (data["ticks"].as_array().unwrap(), data["start"].as_u64().unwrap() as usize);
    assert_eq!(json!(ticks[start - 2..]), json!([196, 198, 199, 200, 202, 203]));
    assert_eq!(data["gaps"][start - 1], "The runs are still identical.");
    assert_eq!(data["gaps"][start], "Up to 2.33e-10 m apart, at ball.");
    assert_eq!(data["focus"], json!({ "body": 0, "name": "ball" }));
}

#[test]
fn it_opens_on_the_tick_and_the_body_where_the_runs_part_and_ends_on_the_last_tick() {
    let folder = Folder::new();
    let verify = "verify scene.json --ticks 203 --platforms native,native-scalar";
    folder.run(&format!("{verify} --machine one --out one")).exits(3);
    folder.run(&format!("{verify} --machine two --plant-fault native-scalar:199 --out two")).exits(1);
    folder.run("merge one two --out both").exits(1);
    assert_eq!(playback(&folder, "one")["ticks"].as_array().unwrap().last(), Some(&json!(203)));
    assert_opens_at_tick_199_and_reaches_203(&playback(&folder, "two"));
    assert_opens_at_tick_199_and_reaches_203(&playback(&folder, "both"));
}
