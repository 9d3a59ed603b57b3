//! A state as JSON. Baselines hold hashes of it, so it never changes.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::Serialize;

use super::{Collection, Output, Scalar, build};
use crate::net::ValueError;

/// JSON that depends only on a value's content, and tells any two different values apart.
///
/// serde_json would write NaN and both infinities as `null`, refuse a map whose keys are tuples, and keep the order
/// of a `HashMap` or a `HashSet`.
///
/// # Errors
/// If the value's `Serialize` fails.
pub fn to_json(value: &(impl Serialize + ?Sized)) -> Result<String, ValueError> {
    build(value).map(|Json(text)| text)
}

struct Json(String);

fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\u{8}' => quoted.push_str("\\b"),
            '\u{c}' => quoted.push_str("\\f"),
            '\t' | '\n' | '\r' => quoted.extend(character.escape_default()),
            ..' ' => quoted.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

impl Output for Json {
    const IS_READABLE: bool = true;
    type Parts = Vec<String>;

    fn scalar(scalar: Scalar<'_>) -> Self {
        Self(match scalar {
            Scalar::Null => "null".into(),
            Scalar::Bool(flag) => flag.to_string(),
            Scalar::Byte(byte) => byte.to_string(),
            Scalar::Signed(whole) => whole.to_string(),
            Scalar::Unsigned(whole) => whole.to_string(),
            // The shortest digits that give the same bits back. Every NaN is alike: wasm leaves their bits open.
            Scalar::Single(number) if number.is_finite() => format!("{number:?}"),
            Scalar::Double(number) if number.is_finite() => format!("{number:?}"),
            Scalar::Single(number) => format!("\"{number}\""),
            Scalar::Double(number) => format!("\"{number}\""),
            Scalar::Text(text) | Scalar::Decimal(text) => quote(text),
            Scalar::Bytes(bytes) => {
                quote(&bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat())
            }
        })
    }

    fn some(contents: Self) -> Self {
        // `Some(None)` and `Some(())` are not `None`.
        let is_ambiguous = contents.0 == "null" || contents.0.starts_with(r#"{"Some":"#);
        if is_ambiguous { Self::variant(1, "Some", Some(contents)) } else { contents }
    }

    fn variant(_: u32, name: &'static str, contents: Option<Self>) -> Self {
        Self(contents.map_or_else(|| quote(name), |Self(json)| format!("{{{}:{json}}}", quote(name))))
    }

    fn add(parts: &mut Vec<String>, _: Collection, key: Option<Self>, Self(value): Self) {
        parts.push(match key {
            None => value,
            Some(Self(key)) if key.starts_with('"') => format!("{key}:{value}"),
            Some(Self(key)) => format!("{}:{value}", quote(&key)),
        });
    }

    fn finish(mut parts: Vec<String>, collection: Collection) -> Self {
        if !matches!(collection, Collection::List | Collection::Struct) {
            parts.sort_unstable();
        }
        Self(match collection {
            Collection::List | Collection::HashSet => format!("[{}]", parts.join(",")),
            _ => format!("{{{}}}", parts.join(",")),
        })
    }
}
