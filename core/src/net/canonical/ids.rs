//! A [`Value`] in which the ids of bodies and joints can be found again, and changed.

use alloc::vec;

use serde::Serialize;

use super::value::{Node, Parts};
use super::{Collection, Output, Scalar, build};
use crate::net::{Value, ValueError};

/// An id is a map with this one key. No field or variant has such a name.
const MARK: &str = "\0id";

struct Marked(Node);

impl Output for Marked {
    const IS_READABLE: bool = Node::IS_READABLE;
    type Parts = Parts;

    fn scalar(scalar: Scalar<'_>) -> Self {
        Self(Node::scalar(scalar))
    }

    fn some(contents: Self) -> Self {
        Self(Node::some(contents.0))
    }

    fn variant(index: u32, name: &'static str, contents: Option<Self>) -> Self {
        Self(Node::variant(index, name, contents.map(|contents| contents.0)))
    }

    fn add(parts: &mut Parts, collection: Collection, key: Option<Self>, value: Self) {
        Node::add(parts, collection, key.map(|key| key.0), value.0);
    }

    fn finish(parts: Parts, collection: Collection) -> Self {
        Self(Node::finish(parts, collection))
    }

    fn newtype(name: &str, contents: Self) -> Self {
        match (name, contents.0.value) {
            ("BodyId" | "JointId", id @ Value::Int(_)) => Self(Value::Map(vec![(MARK.into(), id)]).into()),
            (_, value) => Self(value.into()),
        }
    }
}

/// What [`Value::of`] gives, once it has been through [`map_ids`].
pub fn with_marked_ids(value: &impl Serialize) -> Result<Value, ValueError> {
    build::<Marked>(value).map(|marked| marked.0.value)
}

/// The bits of an id that is marked.
pub fn marked_id(value: &Value) -> Option<u32> {
    let Value::Map(entries) = value else { return None };
    match &entries[..] {
        [(Value::Text(key), Value::Int(bits))] if key == MARK => u32::try_from(*bits).ok(),
        _ => None,
    }
}

/// Replaces each marked id with the plain number that `map` gives for it.
pub fn map_ids(value: &mut Value, map: &mut dyn FnMut(u32) -> u32) {
    match (marked_id(value), value) {
        (Some(id), value) => *value = Value::Int(map(id).into()),
        (_, Value::List(items)) => items.iter_mut().for_each(|item| map_ids(item, map)),
        (_, Value::Map(entries)) => {
            entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|part| map_ids(part, map));
        }
        _ => {}
    }
}
