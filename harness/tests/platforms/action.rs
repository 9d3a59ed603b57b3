//! The script of action.yml, with the variables that GitHub gives it.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use crate::support::{ROOT, command};

#[test]
#[ignore = "needs bash, Node and Bun"]
fn the_action_fails_on_a_change_and_writes_the_summary() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::copy(format!("{ROOT}/harness/examples/my-game.mjs"), path("game.mjs")).unwrap();
    let store = "verify 'my levels/$(a) b.json' --ticks 20 --engine ./game.mjs --platforms node,bun --baseline stored.json --update-baseline";
    for arguments in ["new 'my levels/$(a) b.json'", store] {
        assert!(command(&folder, arguments).output().unwrap().status.success());
    }
    let run = |scenes: &str| {
        let output = (Command::new("bash").arg(format!("{ROOT}/.ci/action")).current_dir(&folder))
            .env("ISOSTEP", env!("CARGO_BIN_EXE_isostep"))
            .envs([
                ("RUNNER_TEMP", path("")),
                ("GITHUB_OUTPUT", path("output")),
                ("GITHUB_STEP_SUMMARY", path("summary")),
            ])
            .envs([
                ("INPUT_SCENES", scenes),
                ("INPUT_BASELINE", "stored.json"),
                ("INPUT_PLATFORMS", "node, bun\n"),
            ])
            .envs([
                ("INPUT_GAME", ""),
                ("INPUT_ENGINE", "./game.mjs"),
                ("INPUT_ARGS", "--ticks=20\n--machine my machine\n"),
            ])
            .output()
            .unwrap();
        let written = ["output", "summary"].map(|name| fs::read_to_string(path(name)).unwrap()).concat();
        ["output", "summary"].iter().for_each(|name| fs::remove_file(path(name)).unwrap());
        (output.status.code().unwrap(), written)
    };
    let (status, written) = run("**/*b.json\n");
    assert!(status == 0 && written.contains("verdict=safe") && written.contains("my machine"), "{written}");

    let scene = path("my levels/$(a) b.json");
    fs::write(&scene, fs::read_to_string(&scene).unwrap().replace("[0, -10]", "[0, -9.8]")).unwrap();
    let (status, written) = run("my levels/$(a) b.json");
    assert!(status == 1 && written.contains("from tick 1: the scene changed"), "{written}");

    let (status, written) = run("gone/*.json");
    assert!(status == 2 && written.contains("verdict=\n") && written.contains("no verdict"), "{written}");
}
