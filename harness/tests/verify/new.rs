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

#[test]
fn a_starter_game_replaces_nothing_and_gets_a_name_that_cargo_takes() {
    let folder = Folder::new();
    folder.run("new --game '2 Fast'").exits(0).says("isostep verify --game '2 Fast'");
    assert!(String::from_utf8(folder.read("2 Fast/Cargo.toml")).unwrap().contains(r#"name = "game-2-fast""#));
    folder.write("2 Fast/src/lib.rs", "mine");
    std::fs::remove_file(folder.0.path().join("2 Fast/Cargo.toml")).unwrap();
    folder.run("new --game '2 Fast'").exits(2).says("--force");
    assert_eq!(folder.read("2 Fast/src/lib.rs"), b"mine");
    folder.run("new --game other --isostep-path .").exits(2).says("no checkout of isostep");
}

#[test]
fn a_starter_web_game_replaces_nothing_and_carries_its_tarball() {
    let folder = Folder::new();
    folder.write("isostep.tgz", "the package");
    folder.run("new --web 'My Game' --isostep-path isostep.tgz").exits(0).says("cd 'My Game'");
    let manifest: serde_json::Value = serde_json::from_slice(&folder.read("My Game/package.json")).unwrap();
    assert_eq!([&manifest["name"], &manifest["dependencies"]["isostep"]], ["my-game", "file:isostep.tgz"]);
    assert_eq!(folder.read("My Game/isostep.tgz"), b"the package");
    folder.write("My Game/src/game.ts", "mine");
    folder.run("new --web 'My Game'").exits(2).says("--force");
    assert_eq!(folder.read("My Game/src/game.ts"), b"mine");
    folder.run("new --web other --isostep-path .").exits(2).says("no checkout of isostep");
}

#[test]
fn a_folder_that_holds_no_game_is_told_what_it_lacks() {
    let folder = Folder::new();
    folder.run("verify --game .").exits(2).says("no Cargo.toml");
    folder.write(
        "Cargo.toml",
        "[package]\nname = 'plain'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]",
    );
    folder.write("lib.rs", "");
    folder.run("drift --game .").exits(2).says("isostep_game::main!");
    folder.run("verify --game . scene.json").exits(2);
    folder.run("verify scene.json --seed 1").exits(2).says("--game");
}
