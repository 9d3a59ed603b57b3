//! Writes the folder of the current versions, if it is not there.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use isostep::replay::RecordingOptions;
use isostep::scene::Scene;

use crate::trial::Trial;
use crate::{MATHS, commands_manifest, current_folder, examine, matches};

/// Of the harness's suite.
const GAMES: [&str; 10] = [
    "bullets",
    "car",
    "characters",
    "linkages",
    "machines",
    "pixel-arena",
    "platformer",
    "sensors",
    "sleep",
    "surfaces",
];

#[test]
#[ignore = "writes a new folder: see docs/internals/releasing.md"]
fn write_the_corpus_of_these_versions() {
    let folder = current_folder();
    fs::create_dir(&folder).expect("a folder that exists is never rewritten");
    for name in GAMES {
        let text = fs::read_to_string(format!("{}/../harness/suite/{name}.json", env!("CARGO_MANIFEST_DIR")));
        write_files(&folder.join(name), &text.unwrap(), 120);
    }
    // Random worlds, each with a key, or a kind of command, shape or joint, that those before it lack.
    let mut kinds = BTreeSet::new();
    let mut trials: Vec<_> = (0..300).map(|index| (index, Trial::generate(7, index))).collect();
    trials.retain(|(_, trial)| trial.body_count() < 16);
    trials.sort_by_key(|(_, trial)| std::cmp::Reverse(trial.inputs.len()));
    for (index, trial) in trials {
        let (text, known) = (format!("{:?}", (&trial.bodies, &trial.joints, &trial.inputs)), kinds.len());
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
        kinds.extend(words.filter(|word| word.starts_with(char::is_uppercase)).map(String::from));
        let scene = trial.to_scene().unwrap();
        let before_colons = scene.split("\":").filter_map(|part| Some(part.rsplit_once('"')?.1));
        kinds.extend(before_colons.filter(|key| key.chars().all(char::is_alphabetic)).map(String::from));
        if kinds.len() > known {
            write_files(&folder.join(format!("random{index}")), &scene, trial.ticks);
        }
    }
    matches::write_files::<matches::Tag>(&folder.join("tag"));
    matches::write_files::<matches::Spy>(&folder.join("spy"));

    let mut names: BTreeSet<_> =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.insert(MATHS.into());
    let line = |name| {
        let found = examine(&folder.join(&name));
        format!("{} {} {}\n", Path::new(&name).display(), found.contents, found.results)
    };
    fs::write(folder.join("manifest.txt"), names.into_iter().map(line).collect::<String>()).unwrap();
    fs::write(folder.with_extension("commands"), commands_manifest(&folder)).unwrap();
}

/// The scene, its replay, a snapshot from the middle, and a delta from that to the end.
fn write_files(stem: &Path, text: &str, ticks: u64) {
    let write = |extension, bytes: &[u8]| fs::write(stem.with_extension(extension), bytes).unwrap();
    let scene = Scene::parse(text).unwrap();
    let mut world = scene.world();
    world.start_recording_with(RecordingOptions::new().keyframe_interval(50).recent_states(0));
    let mut middle = world.snapshot();
    for tick in 1..=ticks {
        scene.commands_at(tick).for_each(|command| world.apply(command).unwrap());
        // After a tick's inputs, so that forces and wake-ups are pending.
        if tick == ticks / 4 || (tick <= ticks * 2 / 3 && scene.commands_at(tick).next().is_some()) {
            middle = world.snapshot();
        }
        world.step();
        world.attach("score", &[tick as u8]);
    }
    write("json", text.as_bytes());
    write("replay", &world.recording().unwrap().to_bytes());
    write("snapshot", &middle.to_bytes());
    write("delta", &world.snapshot().delta_from(&middle));
}
