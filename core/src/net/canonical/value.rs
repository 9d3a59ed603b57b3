//! A state, an input or a command as a [`Value`].

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use super::{Collection, Output, Scalar};
use crate::Fx;
use crate::net::Value;

/// A value, and whether it was a `u8`. A list of those becomes [`Value::Bytes`].
pub(in crate::net) struct Node {
    pub value: Value,
    is_byte: bool,
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, is_byte: false }
    }
}

#[derive(Default)]
pub(in crate::net) struct Parts {
    items: Vec<Value>,
    /// The items that were a `u8`.
    bytes: Vec<u8>,
    entries: Vec<(Value, Value)>,
}

impl Output for Node {
    // Serde reads untagged and flattened types as readable, whatever the format says.
    const IS_READABLE: bool = true;
    type Parts = Parts;

    fn scalar(scalar: Scalar<'_>) -> Self {
        let value = match scalar {
            Scalar::Null => Value::Null,
            Scalar::Bool(flag) => Value::Bool(flag),
            Scalar::Byte(byte) => Value::Int(byte.into()),
            Scalar::Signed(whole) => Value::Int(whole),
            Scalar::Unsigned(whole) => {
                whole.try_into().map_or_else(|_| Value::Text(whole.to_string()), Value::Int)
            }
            Scalar::Single(number) => Value::number(number.into()),
            Scalar::Double(number) => Value::number(number),
            Scalar::Text(text) => text.into(),
            // A float holds an `Fx` exactly up to about a million.
            Scalar::Decimal(digits) => match digits.parse::<Fx>() {
                Ok(number) if number.to_bits().unsigned_abs() < 1 << 52 => Value::number(number.to_f64()),
                _ => digits.into(),
            },
            Scalar::Bytes(bytes) => Value::Bytes(bytes.into()),
        };
        Self { value, is_byte: matches!(scalar, Scalar::Byte(_)) }
    }

    fn some(contents: Self) -> Self {
        // `Some(None)` and `Some(())` are not `None`.
        let is_ambiguous = contents.value == Value::Null || contents.value.inside_some().is_some();
        if is_ambiguous { Self::variant(1, "Some", Some(contents)) } else { contents.value.into() }
    }

    /// A wrapped `u8` is no byte: it could not be read back from one.
    fn newtype(_: &str, contents: Self) -> Self {
        contents.value.into()
    }

    fn variant(_: u32, name: &'static str, contents: Option<Self>) -> Self {
        contents
            .map_or_else(|| name.into(), |contents| Value::Map(vec![(name.into(), contents.value)]))
            .into()
    }

    fn add(parts: &mut Parts, _: Collection, key: Option<Self>, Self { value, is_byte }: Self) {
        if let Some(key) = key {
            return parts.entries.push((key.value, value));
        }
        if let (true, Value::Int(byte)) = (is_byte, &value) {
            parts.bytes.push(*byte as u8);
        }
        parts.items.push(value);
    }

    fn finish(Parts { mut items, bytes, mut entries }: Parts, collection: Collection) -> Self {
        // Other maps keep their order: a game may depend on that of an `IndexMap`.
        match collection {
            Collection::HashSet => items.sort_by_cached_key(Value::to_bytes),
            Collection::HashMap => entries.sort_by_cached_key(|(key, _)| key.to_bytes()),
            _ => {}
        }
        Self::from(match collection {
            Collection::List if !items.is_empty() && bytes.len() == items.len() => Value::Bytes(bytes),
            Collection::List | Collection::HashSet => Value::List(items),
            _ => Value::Map(entries),
        })
    }
}
