//! What differs between two states, by field.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::Serialize;

use super::Value;

/// A value is cut to this many characters in a line.
const SHOWN_CHARACTERS: usize = 80;

/// A line for each field that differs, such as `game.units[3].health is 40 against 41`. `name` begins each path.
pub fn diff<T: Serialize + ?Sized>(name: &str, one: &T, other: &T) -> Vec<String> {
    let mut lines = Vec::new();
    match (Value::of(one), Value::of(other)) {
        (Ok(one), Ok(other)) => compare(name, [Some(&one), Some(&other)], &mut lines),
        (Err(error), _) | (_, Err(error)) => lines.push(format!("{name} cannot be serialized: {error}")),
    }
    lines
}

fn compare(path: &str, sides: [Option<&Value>; 2], lines: &mut Vec<String>) {
    match sides {
        [one, other] if one.map(Value::to_bytes) == other.map(Value::to_bytes) => {}
        [Some(Value::List(one)), Some(Value::List(other))] => {
            // Without their common end, an item that one list lacks is one line, and shifts no others.
            let pairs = one.iter().rev().zip(other.iter().rev());
            let common = pairs.take_while(|(one, other)| one == other).count();
            let [one, other] = [one, other].map(|items| &items[..items.len() - common]);
            for index in 0..one.len().max(other.len()) {
                compare(&format!("{path}[{index}]"), [one.get(index), other.get(index)], lines);
            }
        }
        [Some(Value::Bytes(one)), Some(Value::Bytes(other))] => {
            let [one, other] = [one, other]
                .map(|bytes| Value::List(bytes.iter().map(|&byte| Value::Int(byte.into())).collect()));
            compare(path, [Some(&one), Some(&other)], lines);
        }
        [Some(Value::Map(one)), Some(Value::Map(other))] => {
            let mut fields = BTreeMap::<String, [Option<&Value>; 2]>::new();
            for (side, entries) in [one, other].into_iter().enumerate() {
                for (key, value) in entries {
                    fields.entry(step(key)).or_default()[side] = Some(value);
                }
            }
            fields.into_iter().for_each(|(step, sides)| compare(&format!("{path}{step}"), sides, lines));
        }
        [one, other] => lines.push(format!("{path} is {} against {}", shown(one), shown(other))),
    }
}

/// The part of a path that picks this key.
fn step(key: &Value) -> String {
    match key {
        Value::Text(name)
            if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') =>
        {
            format!(".{name}")
        }
        _ => format!("[{key}]"),
    }
}

fn shown(value: Option<&Value>) -> String {
    let text = value.map_or_else(|| "absent".into(), ToString::to_string);
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
