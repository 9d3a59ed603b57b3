//! `isostep new`.

use crate::Folder;

#[test]
fn the_starter_scene_runs_and_points_at_its_schema() {
    let folder = Folder::new();
    folder.run("new 'my levels/é.json'").exits(0);
    let end = folder.run("run 'my levels/é.json' --ticks 240 --json").exits(0).json();
    assert!(end["bodies"]["rock"].is_object());

    let scene = folder.run("new -").exits(0).json();
    let schema = folder.read(&format!("my levels/{}", scene["$schema"].as_str().unwrap()));
    assert_eq!(folder.run("new --schema").exits(0).stdout.as_bytes(), schema);
}

#[test]
fn it_replaces_nothing_unless_forced() {
    let folder = Folder::new();
    let own = folder.read("scene.json");
    folder.write("isostep.schema.json", "mine");
    folder.run("new").exits(2).says("--force");
    folder.run("new other.json").exits(0);
    assert_eq!((folder.read("scene.json"), folder.read("isostep.schema.json")), (own, b"mine".to_vec()));
    folder.run("new --force").exits(0);
    assert_eq!(folder.read("scene.json"), folder.read("other.json"));
}
