//! Finds what a game's state holds about each body. All values here have their ids marked.
//!
//! A body's *record* is a struct or a tuple that holds its id, or the entry of a map whose key is its id.

use isostep::net::protocol::{marked_id, with_marked_ids};
use isostep::net::{Game, Value, View};
use isostep::{BodyId, World};

use crate::Result;

/// A value in a record, which is not itself a struct, a map or a list of records.
#[derive(Clone)]
pub struct Field {
    pub body: BodyId,
    /// Its path in the record.
    pub key: String,
    /// The indices that lead to it from the state.
    pub place: Vec<usize>,
    pub value: Value,
}

fn id_in(value: &Value) -> Option<BodyId> {
    Value::Int(marked_id(value)?.into()).to().ok()
}

/// What is directly inside a value, each with its key or index.
fn parts(value: &Value) -> Vec<(Value, &Value)> {
    match value {
        Value::Map(entries) if marked_id(value).is_none() => {
            entries.iter().map(|(key, part)| (key.clone(), part)).collect()
        }
        Value::List(items) => (0..).map(Value::Int).zip(items).collect(),
        _ => Vec::new(),
    }
}

fn join(path: &str, key: &Value) -> String {
    let key = match (marked_id(key), key) {
        (Some(id), _) => id.to_string(),
        (_, Value::Text(text)) => text.clone(),
        _ => key.to_string(),
    };
    if path.is_empty() { key } else { format!("{path}.{key}") }
}

/// The body whose record this is. Of several ids, that is the one named `body`, or else the first.
fn owner(key: &Value, value: &Value) -> Option<BodyId> {
    let first = || parts(value).into_iter().find_map(|(_, part)| id_in(part));
    id_in(key).or_else(|| id_in(value.get("body")?)).or_else(first)
}

/// Whether it is changed as one field. A view may show only a part of a struct, or of a list of records.
fn is_plain(value: &Value) -> bool {
    !matches!(value, Value::Map(_)) && parts(value).iter().all(|(key, part)| owner(key, part).is_none())
}

/// The fields of every record of a body in this world. The state itself is no record.
pub fn fields(state: &Value, world: &World) -> Vec<Field> {
    fn visit(value: &Value, place: &[usize], name: &str, record: Option<BodyId>, found: &mut Vec<Field>) {
        for (index, (key, part)) in parts(value).into_iter().enumerate() {
            let place = [place, &[index]].concat();
            let mut add =
                |body, key| found.push(Field { body, key, place: place.clone(), value: part.clone() });
            match (owner(&key, part), record) {
                _ if marked_id(part).is_some() => {}
                // As in a map from ids to numbers.
                (Some(body), _) if parts(part).is_empty() => add(body, name.into()),
                (Some(body), _) => visit(part, &place, "", Some(body), found),
                (_, Some(body)) if is_plain(part) => add(body, join(name, &key)),
                (_, Some(_)) => visit(part, &place, &join(name, &key), record, found),
                (None, None) => visit(part, &place, &join("", &key), None, found),
            }
        }
    }
    let mut found = Vec::new();
    visit(state, &[], "", None, &mut found);
    found.retain(|field| world.contains(field.body));
    found
}

pub fn set(value: &mut Value, place: &[usize], new: &Value) {
    match (place, value) {
        ([index, rest @ ..], Value::Map(entries)) => set(&mut entries[*index].1, rest, new),
        ([index, rest @ ..], Value::List(items)) => set(&mut items[*index], rest, new),
        (_, value) => value.clone_from(new),
    }
}

/// Takes out a body's id and its records.
pub fn remove(value: &mut Value, body: BodyId) {
    let keeps = |key: &Value, part: &mut Value| {
        // A list of ids is no record of the first.
        let is_record = id_in(key).is_some() || parts(part).iter().any(|(_, own)| marked_id(own).is_none());
        let is_own = id_in(part).or_else(|| owner(key, part).filter(|_| is_record)) == Some(body);
        remove(part, body);
        !is_own
    };
    match value {
        Value::Map(entries) => entries.retain_mut(|(key, part)| keeps(key, part)),
        Value::List(items) => items.retain_mut(|item| keeps(&Value::Null, item)),
        _ => {}
    }
}

/// The paths at which a view's game has the id of a body that the view hides.
pub fn hidden_ids<G: Game>(world: &World, view: &View<G>) -> Result<Vec<String>> {
    let is_hidden =
        |value: &Value| id_in(value).is_some_and(|id| world.contains(id) && !view.shows(world, id));
    let state = with_marked_ids(&view.game())?;
    let (mut open, mut paths) = (vec![(String::from("state"), &state)], Vec::new());
    while let Some((path, value)) = open.pop() {
        for (key, part) in parts(value) {
            let path = join(&path, &key);
            if is_hidden(&key) || is_hidden(part) {
                paths.push(path);
            } else {
                open.push((path, part));
            }
        }
    }
    Ok(paths)
}
