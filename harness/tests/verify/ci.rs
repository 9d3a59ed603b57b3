//! What a CI system relies on.

use crate::{Folder, SCENE};

const QUICKLY: &str = "--ticks 6 --platforms native,wasmi";

#[test]
fn a_pattern_matches_at_every_depth_or_is_an_error() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.0.path().join("levels/ice/deep")).unwrap();
    for name in ["a", "ice/b", "ice/deep/c", "[d]"] {
        folder.write(&format!("levels/{name}.json"), SCENE);
    }
    folder.write("levels/isostep.schema.json", "{}");
    let names = |patterns: &str| {
        let report = folder.run(&format!("drift {patterns} --restore-at 1 --ticks 1 --json")).exits(0).json();
        let scenes = report["scenes"].as_array().unwrap().iter();
        scenes.map(|scene| scene["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names("levels/**/*.json"), ["[d]", "a", "b", "c"]);
    assert_eq!(names("levels/[d].json levels/*/?.json"), ["[d]", "b"]);
    folder.run("verify scene.json gone/**/*.json").exits(2).says("matches no file");
}

#[test]
fn a_run_that_fails_leaves_no_passing_report() {
    let folder = Folder::new();
    folder.run(&format!("verify scene.json {QUICKLY} --out out")).exits(0);
    folder.write("scene.json", "{");
    folder.run(&format!("verify scene.json {QUICKLY} --out out")).exits(2);
    let xml = String::from_utf8(folder.read("out/report.xml")).unwrap();
    assert!(xml.contains(r#"errors="1""#) && xml.contains("did not finish"), "{xml}");
    assert!(
        ["json", "md", "html"].iter().all(|kind| !folder
            .0
            .path()
            .join(format!("out/report.{kind}"))
            .exists())
    );
}

#[test]
fn a_name_is_no_command_to_a_runner() {
    let folder = Folder::new();
    folder.write("scene.json", SCENE.replacen('{', r#"{"name": "::error::no ##[group]", "#, 1));
    for command in
        [format!("verify scene.json {QUICKLY} --plant-fault wasmi:2"), "drift scene.json --ticks 2".into()]
    {
        let said = folder.run(&command).says("error::no").stdout;
        assert!(
            said.lines().all(|line| !line.trim_start().starts_with("::") && !line.contains("##[")),
            "{said}"
        );
    }
}

#[test]
fn a_windows_path_reaches_the_system_whole() {
    let folder = Folder::new();
    folder
        .run(r"verify --seed 1 --program 'C:\games\new.exe' --runner 'other=D:\old.exe'")
        .exits(3)
        .says(r"C:\games\new.exe")
        .says(r"D:\old.exe");
}
