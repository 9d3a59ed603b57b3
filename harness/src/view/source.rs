//! One file, as the page needs it.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use isostep::replay::Replay;
use isostep::scene::Scene;
use isostep::{RULES_VERSION, Snapshot, World};
use serde_json::{Value, json};

use crate::description::point;
use crate::desync::Recording;
use crate::desync::simulator::{archived_states, most_states};
use crate::drawing::{Picture, points_down};
use crate::output::printable;
use crate::scene_file::SceneFile;
use crate::{Error, Result, files};

/// A browser must hold the file as one string, and then in the module's memory.
pub const SIZE_LIMIT: u64 = 128 << 20;
/// The slider of a scene or snapshot is at least this many ticks long at first, which is what `verify` runs.
const TICKS: u64 = 600;
/// To choose the view, a world is simulated for at most this many ticks times bodies, and looked at so many times.
const FRAMING_WORK: u64 = 200_000;
const FRAMING_LOOKS: u64 = 20;
/// About how many bytes of states stand in for a replay of older rules.
const STORED_BYTES: u64 = 32 << 20;

pub enum Contents {
    Scene(Scene),
    Recording(Recording),
}

pub struct File {
    pub name: String,
    pub about: String,
    pub contents: Contents,
    bytes: Vec<u8>,
}

impl File {
    pub fn scene((file, about): (SceneFile, &str)) -> Result<Self> {
        let contents = Contents::Scene(file.parse()?);
        Ok(Self { name: file.name, about: about.into(), contents, bytes: file.bytes })
    }

    /// Tells the kind by the contents, not the name.
    pub fn read(path: &Path, name: &str) -> Result<Self> {
        let (name, bytes) = (printable(name), files::read(path, SIZE_LIMIT)?);
        if files::Kind::of_binary(&bytes).is_none() {
            let file = SceneFile { name, path: Some(path.into()), bytes };
            return Self::scene((file, "A scene"));
        }
        let recording = Recording::parse(&bytes, path)?;
        let about = match &recording {
            Recording::Snapshot(snapshot) => format!("A snapshot of tick {}", snapshot.tick()),
            Recording::Replay(replay) => {
                for tick in replay.keyframe_ticks() {
                    replay.state_at(tick).map_err(|error| Error::input(path, error))?;
                }
                format!("A replay of ticks {} to {}", replay.first_tick(), replay.last_tick())
            }
        };
        Ok(Self { name, about, contents: Contents::Recording(recording), bytes })
    }

    /// Its data for the page, and what the user must know of it. `partings` are ticks that must be there to see.
    pub fn source(&self, partings: &[u64]) -> (Value, Option<String>) {
        let (mut bytes, mut keyframes, mut deltas, mut note) = (None, Vec::new(), Vec::new(), None);
        let (kind, mut world, last) = match &self.contents {
            Contents::Scene(scene) => {
                let last_input = scene.inputs().map(|(ticks, _)| *ticks.start()).max().unwrap_or(0);
                ("scene", scene.world(), TICKS.max(last_input))
            }
            Contents::Recording(Recording::Snapshot(snapshot)) => {
                ("snapshot", World::from_snapshot(snapshot), snapshot.tick().saturating_add(TICKS))
            }
            Contents::Recording(Recording::Replay(replay)) => {
                let kind = if replay.rules_version() == RULES_VERSION { "replay" } else { "stored" };
                (kind, World::from_snapshot(replay.start()), replay.last_tick())
            }
        };
        let (first, meter) = (world.tick(), world.units_per_meter().to_f64());
        let y_down = points_down(point(world.gravity()), meter);
        let mut picture = Picture::new(&world);
        picture.add_tick(&world);
        match &self.contents {
            Contents::Scene(scene) => simulate(&mut picture, &mut world, last, |world| _ = scene.step(world)),
            Contents::Recording(Recording::Snapshot(_)) => {
                simulate(&mut picture, &mut world, last, World::step)
            }
            Contents::Recording(Recording::Replay(replay)) if kind == "replay" => {
                simulate(&mut picture, &mut world, last, |world| _ = replay.step(world));
                keyframes = replay.keyframe_ticks().collect();
                let later = spread(&keyframes).filter_map(|&tick| replay.state_at(tick).ok()?);
                later.for_each(|state| picture.add_tick(&World::from_snapshot(&state)));
            }
            Contents::Recording(Recording::Replay(replay)) => {
                let states = stored_states(replay, partings);
                spread(&states).for_each(|state| picture.add_tick(&World::from_snapshot(state)));
                keyframes = states.iter().map(Snapshot::tick).collect();
                deltas = states
                    .iter()
                    .map(|state| BASE64_STANDARD.encode(state.delta_from(replay.start())))
                    .collect();
                bytes = Some(replay.start().to_bytes());
                note = Some(self.stored_note(replay, states.len() as u64));
            }
        }
        let view = picture.view(&world);
        let source = json!({
            "name": self.name,
            "kind": kind,
            "bytes": BASE64_STANDARD.encode(bytes.as_ref().unwrap_or(&self.bytes)),
            "first": first,
            "last": last,
            "keyframes": keyframes,
            "deltas": deltas,
            "fields": [],
            "view": { "center": view.center(), "size": view.size() },
            "yDown": y_down,
        });
        (source, note)
    }

    fn stored_note(&self, replay: &Replay, count: u64) -> String {
        let (name, rules, steps) =
            (&self.name, replay.rules_version(), replay.last_tick() - replay.first_tick());
        let share = if count < steps {
            format!("{} of its {} ticks", count + 1, steps + 1)
        } else {
            "its ticks".into()
        };
        format!(
            "{name} has the older rules {rules}. The page holds {share} as those rules made them, so it cannot be edited."
        )
    }
}

/// A few of the items, evenly spaced.
pub fn spread<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().rev().step_by(items.len().div_ceil(FRAMING_LOOKS as usize).max(1))
}

/// Shows the picture where the bodies go.
fn simulate(picture: &mut Picture, world: &mut World, last: u64, step: impl Fn(&mut World)) {
    let ticks = (last - world.tick()).min(TICKS).min(FRAMING_WORK / (world.body_count() as u64 + 1));
    for count in 1..=ticks {
        step(world);
        if count.is_multiple_of(ticks.div_ceil(FRAMING_LOOKS)) {
            picture.add_tick(world);
        }
    }
}

/// The states after the first of a replay of older rules, in order: as many as fit. Where it no longer
/// follows from its commands, only its keyframes are known.
fn stored_states(replay: &Replay, partings: &[u64]) -> Vec<Snapshot> {
    let (first, last) = (replay.first_tick(), replay.last_tick());
    let keyframe = |tick| replay.state_at(tick).ok().flatten();
    let latest = replay.keyframe_ticks().next_back().and_then(keyframe);
    let size =
        latest.iter().chain([replay.start()]).map(|state| state.to_bytes().len() as u64).max().unwrap_or(1);
    let count = (STORED_BYTES / size).clamp(1, most_states(replay.rules_version()));
    let stride = (last - first).div_ceil(count).max(1);
    let is_wanted = |&tick: &u64| {
        (tick - first).is_multiple_of(stride)
            || tick == last
            || partings.iter().any(|at| at.abs_diff(tick) <= 1)
    };
    let ticks: Vec<_> = (first + 1..=last).filter(is_wanted).collect();
    // If the archived module fails, the keyframes are still true, and the note says how few they are.
    let mut states = archived_states(replay, &ticks).unwrap_or_default();
    let reached = states.last().map_or(first, Snapshot::tick);
    let later: Vec<_> = replay.keyframe_ticks().filter(|&tick| tick > reached).collect();
    let later = later.iter().step_by(later.len().div_ceil(count as usize).max(1));
    states.extend(later.filter_map(|&tick| keyframe(tick)));
    states
}
