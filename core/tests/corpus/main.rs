//! Files that releases wrote. Every later build must open them whole, and under the same rules reproduce them.
//!
//! A folder here never changes once it is committed: `.ci/run corpus` checks that. docs/versions.md says how
//! to add one.

extern crate alloc;

mod observe;
#[allow(dead_code)]
#[path = "../../../harness/trial/src/lib.rs"]
mod trial;
mod write;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use isostep::replay::Replay;
use isostep::scene::Scene;
use isostep::{FORMAT_VERSION, RULES_VERSION, Snapshot, World};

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
            let results =
                replay.first_mismatch().map_or("verified".into(), |tick| format!("differs-at-{tick}"));
            Findings { contents: observe::recording(&replay), results }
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
    assert!(current_folder().is_dir(), "these versions have no corpus: see docs/versions.md");
    let folders = fs::read_dir(root()).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|path| path.is_dir()) {
        let same_rules = folder.to_string_lossy().ends_with(&format!("-rules{RULES_VERSION}"));
        let manifest = manifest(&folder);
        // The line for the maths stands in for the manifest itself.
        assert_eq!(manifest.len(), fs::read_dir(&folder).unwrap().count(), "in {}", folder.display());
        for (name, expected) in manifest {
            let path = folder.join(name);
            let found = examine(&path);
            assert_eq!(found.contents, expected.contents, "{} opens as something else", path.display());
            assert!(
                !same_rules || found.results == expected.results,
                "{} gives other results, which needs a new RULES_VERSION",
                path.display()
            );
        }
    }
}

#[test]
fn this_format_is_written_as_it_was_released() {
    for name in manifest(&current_folder()).keys() {
        let path = current_folder().join(name);
        let snapshot = || Snapshot::from_bytes(&fs::read(path.with_extension("snapshot")).unwrap()).unwrap();
        let Ok(bytes) = fs::read(&path) else { continue };
        let again = match name.rsplit('.').next() {
            Some("snapshot") => snapshot().to_bytes(),
            Some("delta") => snapshot().apply_delta(&bytes).unwrap().delta_from(&snapshot()),
            Some("replay") => Replay::from_bytes(&bytes).unwrap().to_bytes(),
            _ => continue,
        };
        assert!(again == bytes, "{name} is written differently");
    }
}
