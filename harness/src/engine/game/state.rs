//! A game's state, which is any JSON, as a list of named values.

use std::collections::{BTreeMap, HashMap};

use isostep::{FileKind, Snapshot, World};
use serde_json::value::RawValue;

use crate::engine::builtin::diff_snapshots;
use crate::engine::{FieldDifference, Pose, Scope};

/// What is nested deeper counts as one value.
const DEPTH_LIMIT: usize = 64;
/// How many characters of a value are shown.
const SHOWN: usize = 100;
/// The format's version lies between the four bytes of a snapshot's magic and its rules' version.
const RULES_BYTE: usize = 5;

/// Numbers stay text, since a parser would round the very bits that differ.
#[derive(Default)]
pub struct State<'a> {
    /// Each with its path, such as `players.0.score`.
    pub values: Vec<(String, &'a str)>,
    /// Snapshots of the isostep engine, each with its path.
    worlds: Vec<(String, Snapshot)>,
    /// Of the first snapshot, even one that is too new to be read.
    pub rules_version: Option<u32>,
}

/// The bytes of a snapshot, if the JSON is one in hex or as an array.
fn snapshot_bytes(json: &str) -> Option<Vec<u8>> {
    let bytes = match json.strip_prefix("\"89") {
        Some(_) => hex::decode(json.trim_matches('"')).ok()?,
        None if json.strip_prefix('[')?.trim_start().starts_with("137") => serde_json::from_str(json).ok()?,
        None => return None,
    };
    (FileKind::of(&bytes) == Some(FileKind::Snapshot)).then_some(bytes)
}

/// A number, or a string that holds one, as an `Fx` is written.
fn number(json: &str) -> Option<f64> {
    json.trim_matches('"').parse().ok()
}

impl<'a> State<'a> {
    pub fn parse(json: &'a str) -> Self {
        let mut state = Self::default();
        state.add(String::new(), json, 0);
        state
    }

    fn add(&mut self, path: String, json: &'a str, depth: usize) {
        if let Some(bytes) = snapshot_bytes(json) {
            self.rules_version = self.rules_version.or(bytes.get(RULES_BYTE).map(|&rules| rules.into()));
            return match Snapshot::from_bytes(&bytes) {
                Ok(snapshot) => self.worlds.push((path, snapshot)),
                Err(_) => self.values.push((path, json)),
            };
        }
        let children: Vec<(String, &RawValue)> = match json.as_bytes().first() {
            _ if depth == DEPTH_LIMIT => Vec::new(),
            Some(b'{') => Vec::from_iter(serde_json::from_str::<BTreeMap<_, _>>(json).unwrap_or_default()),
            Some(b'[') => {
                let items = serde_json::from_str::<Vec<_>>(json).unwrap_or_default();
                items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
            }
            _ => Vec::new(),
        };
        if children.is_empty() {
            return self.values.push((path, json));
        }
        for (key, child) in children {
            self.add(if path.is_empty() { key } else { format!("{path}.{key}") }, child.get(), depth + 1);
        }
    }

    /// The world of a match's state.
    pub fn world(&self) -> Option<&Snapshot> {
        self.worlds.iter().find(|(path, _)| path == "world").map(|(_, world)| world)
    }

    /// The game's own fields come first: they are more often the cause than the effect.
    pub fn diff(&self, actual: &Self) -> Vec<FieldDifference> {
        let [before, after]: [HashMap<_, _>; 2] =
            [self, actual].map(|state| state.values.iter().map(|(path, json)| (path, *json)).collect());
        let added = actual.values.iter().filter(|(path, _)| !before.contains_key(path));
        let paths = self.values.iter().chain(added).map(|(path, _)| path);
        let mut fields: Vec<_> = (paths.filter(|path| before.get(path) != after.get(path)))
            .map(|path| {
                let [expected, actual] = show([before.get(path).copied(), after.get(path).copied()]);
                let field = if path.is_empty() { "state".into() } else { path.clone() };
                FieldDifference { scope: Scope::World, name: "game".into(), field, expected, actual }
            })
            .collect();
        for (path, world) in &self.worlds {
            if let Some((_, other)) = actual.worlds.iter().find(|(own, _)| own == path) {
                fields.extend(diff_snapshots(world, other));
            }
        }
        fields
    }

    /// Whatever has a `position` with an x and a y, and the moving bodies of each world.
    pub fn poses(&self) -> Vec<Pose> {
        let numbers: HashMap<_, _> =
            self.values.iter().filter_map(|(path, json)| Some((&**path, number(json)?))).collect();
        let own = numbers.iter().filter_map(|(path, &x)| {
            let (id, y) = [("position.0", "position.1"), ("position.x", "position.y")]
                .into_iter()
                .find_map(|(x, y)| Some((path.strip_suffix(x)?, y)))?;
            Some(Pose { id: id.into(), x, y: *numbers.get(&*format!("{id}{y}"))?, angle: 0.0 })
        });
        let mut poses: Vec<_> = own.collect();
        for (path, snapshot) in &self.worlds {
            poses.extend(World::from_snapshot(snapshot).moving_bodies().map(|body| Pose {
                id: format!("{path}.{}", body.id()),
                x: body.position().x.to_f64(),
                y: body.position().y.to_f64(),
                angle: body.angle().to_f64(),
            }));
        }
        poses
    }
}

/// Two values for a reader. Long ones are cut down to where they part.
fn show(sides: [Option<&str>; 2]) -> [String; 2] {
    let [a, b] = sides.map(Option::unwrap_or_default);
    let alike = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let from = if alike < SHOWN { 0 } else { alike - SHOWN / 4 };
    sides.map(|side| match side {
        None => "(absent)".into(),
        Some(json) if json.len() > SHOWN => {
            format!("{} (from character {from})", String::from_iter(json.chars().skip(from).take(SHOWN)))
        }
        Some(json) if number(json).is_some() => json.trim_matches('"').into(),
        Some(json) => json.into(),
    })
}

#[cfg(test)]
mod tests {
    use isostep::{BodyDef, ShapeDef, WorldDef};

    use super::*;

    fn diff(a: &str, b: &str) -> Vec<String> {
        let fields = State::parse(a).diff(&State::parse(b)).into_iter();
        fields
            .map(|field| format!("{} {}: {} {}", field.name, field.field, field.expected, field.actual))
            .collect()
    }

    #[test]
    fn the_last_digit_of_any_number_is_seen() {
        let a = r#"{"a": [0.10000000000000002, 18446744073709551617], "b": {}}"#;
        let b = r#"{"a": [0.10000000000000003, 18446744073709551618, "2.5"], "b": {}}"#;
        let expected = [
            "game a.0: 0.10000000000000002 0.10000000000000003",
            "game a.1: 18446744073709551617 18446744073709551618",
            "game a.2: (absent) 2.5",
        ];
        assert_eq!(diff(a, b), expected);
    }

    #[test]
    fn a_snapshot_in_the_state_is_compared_by_body() {
        let bytes = |x: i32| {
            let mut world = World::new(&WorldDef::new()).unwrap();
            world
                .spawn(&BodyDef::dynamic().name("ball").position((x, 0)).shape(ShapeDef::circle(1)))
                .unwrap();
            world.snapshot().to_bytes()
        };
        let [a, b] =
            [format!(r#"{{"w": "{}"}}"#, hex::encode(bytes(1))), format!(r#"{{"w": {:?}}}"#, bytes(2))];
        assert!(diff(&a, &b)[0].starts_with("ball position"), "{:?}", diff(&a, &b));
        assert_eq!(State::parse(&a).rules_version, Some(isostep::RULES_VERSION));
        assert_eq!(State::parse(&b).poses()[0].x, 2.0);
    }
}
