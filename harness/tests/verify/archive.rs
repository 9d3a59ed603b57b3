//! Replays that releases wrote are checked and explained under their own rules, whatever this build's are.

use std::fs;
use std::path::{Path, PathBuf};

use isostep::RULES_VERSION;
use isostep::replay::Replay;

use crate::{Finished, Folder};

fn released_replays() -> Vec<PathBuf> {
    let list = |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/tests/corpus");
    let files = list(&corpus).flat_map(|folder| list(&folder));
    files.filter(|path| path.extension().is_some_and(|extension| extension == "replay")).collect()
}

/// Three runs that the first release recorded. In `kicked` the ball gets an impulse at tick 20, and in `moved` it
/// is moved before tick 20 behind the recorder's back. Only tick 30 has a keyframe.
pub fn folder_of_rules_1() -> Folder {
    let folder = Folder::new();
    folder.write("plain.replay", include_bytes!("rules1/plain.replay"));
    folder.write("kicked.replay", include_bytes!("rules1/kicked.replay"));
    folder.write("moved.replay", include_bytes!("rules1/moved.replay"));
    folder
}

fn run(folder: &Folder, arguments: &str) -> Finished {
    Finished::of(&mut folder.without_runtimes(arguments))
}

#[test]
fn every_released_replay_verifies() {
    let (folder, replays) = (Folder::new(), released_replays());
    assert!(replays.len() >= 12);
    for path in replays {
        let bytes = fs::read(&path).unwrap();
        let replay = Replay::from_bytes(&bytes).unwrap();
        // It must survive being read and written by this build.
        folder.write("old.replay", replay.to_bytes());
        let result = run(&folder, "replay old.replay --platforms native --json").exits(0).json();
        let platform = if replay.rules_version() == RULES_VERSION { "native" } else { "wasmi" };
        assert_eq!(result["platforms"][0]["name"], platform, "{}", path.display());
        assert_eq!(result["rulesVersion"], replay.rules_version());
    }
}

#[test]
fn an_old_replay_that_does_not_follow_from_its_commands_is_explained() {
    let result = run(&folder_of_rules_1(), "replay moved.replay --platforms native --json").exits(1).json();
    let platform = &result["platforms"][0];
    assert_eq!(
        (&platform["firstDifferentTick"], &platform["contrast"]["statesAt"]),
        (&20.into(), &30.into())
    );
    assert_eq!(platform["contrast"]["fields"][0]["name"], "ball");
}

#[test]
fn two_old_replays_are_compared_on_the_tick_where_they_part() {
    let result = run(&folder_of_rules_1(), "diff plain.replay kicked.replay --json").exits(1).json();
    let found = &result["comparisons"][0];
    assert_eq!((&found["firstDifferentTick"], &found["statesAt"]), (&20.into(), &20.into()));
    assert_eq!(found["commands"][0]["bodies"][0], "ball");
    assert!(
        found["fields"].as_array().unwrap().iter().any(|field| field["field"] == "velocity.x"),
        "{found}"
    );
}
