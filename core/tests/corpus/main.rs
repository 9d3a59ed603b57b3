//! Files that releases wrote. Every later build must open them whole, and under the same rules reproduce them.
//!
//! A folder here never changes once it is committed: `.ci/run corpus` checks that. docs/internals/releasing.md says how
//! to add one.

extern crate alloc;

mod commands;
mod matches;
mod observe;
#[allow(dead_code)]
#[path = "../../../harness/trial/src/lib.rs"]
mod trial;
mod write;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use isostep::replay::Replay;
use isostep::scene::Scene;
use isostep::{Error, FORMAT_VERSION, RULES_VERSION, Snapshot, World};

/// The line of a folder's manifest that is about no file.
const MATHS: &str = "maths";

/// What a build makes of a file, as digests.
#[derive(Debug, PartialEq)]
struct Findings {
    /// What it holds, which no version may change.
    contents: String,
    /// What follows from it, which only a new rules version may change.
    results: String,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus")
}

fn current_folder() -> PathBuf {
    root().join(format!("format{FORMAT_VERSION}-rules{RULES_VERSION}"))
}

/// The released folders, each with its format and rules.
fn released() -> Vec<(PathBuf, u32, u32)> {
    let folders =
        fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let versions = |folder: PathBuf| {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let (format, rules) = name.strip_prefix("format").and_then(|rest| rest.split_once("-rules")).unwrap();
        let (format, rules) = (format.parse().unwrap(), rules.parse().unwrap());
        (folder, format, rules)
    };
    folders.map(versions).collect()
}

/// The digests of the commands in a folder's replays, a line for each.
fn commands_manifest(folder: &Path) -> String {
    let line = |name: String| {
        let replay = Replay::from_bytes(&fs::read(folder.join(&name)).unwrap()).unwrap();
        format!("{name} {}\n", commands::digest(&replay))
    };
    manifest(folder).into_keys().filter(|name| name.ends_with(".replay")).map(line).collect()
}

fn examine(path: &Path) -> Findings {
    let read = |path: &Path| fs::read(path).unwrap();
    let snapshot = |path: &Path| Snapshot::from_bytes(&read(path)).unwrap();
    let going_on = |snapshot: Snapshot| {
        let world = World::from_snapshot(&snapshot);
        Findings { contents: observe::contents(&world), results: observe::play(world, World::step) }
    };
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("json") => {
            let scene = Scene::parse(read(path)).unwrap();
            let results = observe::play(scene.world(), |world| scene.step(world).unwrap());
            Findings { contents: observe::contents(&scene.world()), results }
        }
        Some("snapshot") => going_on(snapshot(path)),
        Some("delta") => {
            going_on(snapshot(&path.with_extension("snapshot")).apply_delta(&read(path)).unwrap())
        }
        Some("replay") => {
            let replay = Replay::from_bytes(&read(path)).unwrap();
            let results = match replay.verify() {
                Ok(None) => "verified".into(),
                Ok(Some(tick)) => format!("differs-at-{tick}"),
                Err(error) => error.to_string(),
            };
            Findings { contents: observe::recording(&replay), results }
        }
        Some(extension @ ("match" | "host" | "packets")) if path.file_stem() == Some("spy".as_ref()) => {
            matches::examine::<matches::Spy>(extension, &read(path))
        }
        Some(extension @ ("match" | "host" | "packets")) => {
            matches::examine::<matches::Tag>(extension, &read(path))
        }
        _ if path.ends_with(MATHS) => Findings { contents: "-".into(), results: observe::maths() },
        _ => panic!("{} is of no known kind", path.display()),
    }
}

fn manifest(folder: &Path) -> BTreeMap<String, Findings> {
    let entry = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [name, contents, results] => {
            (name.into(), Findings { contents: contents.into(), results: results.into() })
        }
        _ => panic!("not a name and two digests: {line}"),
    };
    fs::read_to_string(folder.join("manifest.txt")).unwrap().lines().map(entry).collect()
}

#[test]
fn every_released_file_opens_whole_and_is_reproduced_under_its_rules() {
    for (folder, _, rules) in released() {
        let same_rules = rules == RULES_VERSION;
        if !same_rules {
            // The test runner hides what a passing test prints, but not what it writes.
            let why = "only their contents are checked here; `isostep replay` runs older rules";
            writeln!(io::stderr(), "skipped: the results of the files of rules {rules} ({why})").unwrap();
        }
        let manifest = manifest(&folder);
        // The line for the maths stands in for the manifest itself.
        assert_eq!(manifest.len(), fs::read_dir(&folder).unwrap().count(), "in {}", folder.display());
        for (name, expected) in manifest {
            let path = folder.join(name);
            let found = examine(&path);
            assert_eq!(found.contents, expected.contents, "{} opens as something else", path.display());
            assert!(
                !same_rules || found.results == expected.results || found.results == matches::OLDER_PROTOCOL,
                "{} gives other results, which needs a new RULES_VERSION",
                path.display()
            );
        }
    }
}

/// A version is open, and free to change, until its corpus is written. The one before it must have been frozen.
#[test]
fn each_version_is_released_or_the_very_next() {
    assert!(
        released().iter().any(|(_, format, _)| format + 1 >= FORMAT_VERSION),
        "see docs/internals/releasing.md"
    );
    assert!(
        released().iter().any(|(_, _, rules)| rules + 1 >= RULES_VERSION),
        "see docs/internals/releasing.md"
    );
}

#[test]
fn every_released_command_is_read_with_its_arguments() {
    for (folder, ..) in released() {
        assert_eq!(
            commands_manifest(&folder),
            fs::read_to_string(folder.with_extension("commands")).unwrap()
        );
    }
}

#[test]
fn a_replay_of_older_rules_is_never_called_a_desync() {
    for (folder, _, rules) in released() {
        for name in manifest(&folder).keys().filter(|name| name.ends_with(".replay")) {
            let replay = Replay::from_bytes(&fs::read(folder.join(name)).unwrap()).unwrap();
            let cannot_tell = Err(Error::OlderRules { found: rules, current: RULES_VERSION });
            assert_eq!(
                replay.verify(),
                if rules == RULES_VERSION { Ok(None) } else { cannot_tell },
                "{name}"
            );
            assert_eq!(replay.rules_version(), rules, "{name}");
            assert_eq!(replay.diff(&replay), Ok(None), "{name}");
            assert_eq!(replay.hash_at(replay.first_tick()), Some(replay.start().hash_under(rules)), "{name}");
            for tick in replay.keyframe_ticks() {
                assert_eq!(replay.state_at(tick).unwrap().map(|state| state.tick()), Some(tick), "{name}");
            }
        }
    }
}

/// Under a file's own versions the bytes are the very same. Under later ones they hold the same.
#[test]
fn released_files_are_written_again_without_loss() {
    for (folder, ..) in released() {
        for name in manifest(&folder).keys() {
            let path = folder.join(name);
            let base = || Snapshot::from_bytes(&fs::read(path.with_extension("snapshot")).unwrap()).unwrap();
            let Ok(bytes) = fs::read(&path) else { continue };
            let again = match name.rsplit('.').next() {
                Some("snapshot") => {
                    let again = base().to_bytes();
                    assert!(Snapshot::from_bytes(&again) == Ok(base()), "{name}");
                    again
                }
                Some("delta") => {
                    let target = base().apply_delta(&bytes).unwrap();
                    let again = target.delta_from(&base());
                    assert!(base().apply_delta(&again) == Ok(target), "{name}");
                    again
                }
                Some("replay") => {
                    let replay = Replay::from_bytes(&bytes).unwrap();
                    let again = replay.to_bytes();
                    assert!(Replay::from_bytes(&again) == Ok(replay), "{name}");
                    again
                }
                _ => continue,
            };
            assert!(folder != current_folder() || again == bytes, "{name} is written differently");
        }
    }
}
