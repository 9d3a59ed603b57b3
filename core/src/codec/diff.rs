//! What differs between two states, field by field.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::describe::{Described, Value, body_name, describe, joint_name, piece_name};
use super::pairing::Pairing;
use super::tables::{Aligned, Head, Key, OVERLAP, Table, Visitor, visit};
use crate::def::BodyId;
use crate::schema::walk::Walk;
use crate::sort::sorted_indices;
use crate::state::{Digests, Flat, Pair, State};

/// What a [`Difference`] is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// The tick, a setting, the id counter or the random generator.
    World,
    /// A body or one of its shapes.
    Body,
    /// A joint.
    Joint,
    /// A contact or a sensor overlap.
    Contact,
}

/// One field that differs between two snapshots.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What it is in.
    pub scope: Scope,
    /// The name of the body or joint, or its id if it has none. For a contact, both bodies. Else `world`.
    pub name: String,
    /// Such as `velocity.x` or `shapes[0].friction`. For a whole record that one side lacks, what that is.
    pub field: String,
    /// The value in the first snapshot, in the world's units. It never reads the same as `b`.
    pub a: String,
    /// The value in the second.
    pub b: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scope, name, field, a, b } = self;
        let noun = match scope {
            Scope::World => "",
            Scope::Body => "body ",
            Scope::Joint => "joint ",
            Scope::Contact => "between ",
        };
        write!(f, "{noun}{name}: {field} is {a} against {b}")
    }
}

const PRESENT: &str = "present";
const ABSENT: &str = "absent";
const ID: &str = "id";

pub(crate) fn diff(a: &State, b: &State) -> Vec<Difference> {
    let flats = [a, b].map(|state| Flat::of(state, None));
    let lists = flats.each_ref().map(Flat::lists);
    let mut differ = Differ { states: [a, b], pairing: Pairing::new(lists), found: Vec::new() };
    visit(lists[0], lists[1], &mut differ);
    // One extra body changes every later id, and those must not bury it.
    let (ids, mut found): (Vec<_>, Vec<_>) = differ.found.into_iter().partition(|own| own.field == ID);
    found.extend(ids);
    found
}

/// Each body of `from` that `to` has too, as its id in both.
pub(crate) fn counterparts(from: &State, to: &State) -> Vec<[u32; 2]> {
    Pairing::new([Flat::of(to, None).lists(), Flat::of(from, None).lists()]).bodies
}

struct Differ<'a> {
    states: [&'a State; 2],
    pairing: Pairing,
    found: Vec<Difference>,
}

impl Differ<'_> {
    /// `key` is of a row on `side`, or `None` for the head.
    fn note(&mut self, key: Option<Key>, side: usize, field: &str, [a, b]: [&str; 2]) {
        let state = self.states[side];
        let (scope, name) = match key {
            None => (Scope::World, "world".into()),
            Some(Key::Body(id)) => (Scope::Body, body_name(state, id)),
            Some(Key::Shape(key)) => (Scope::Body, piece_name(state, key)),
            Some(Key::Joint(id)) => (Scope::Joint, joint_name(state, id)),
            Some(Key::Pair(pair)) => {
                (Scope::Contact, format!("{} and {}", piece_name(state, pair.a), piece_name(state, pair.b)))
            }
        };
        self.found.push(Difference { scope, name, field: field.into(), a: a.into(), b: b.into() });
    }

    /// Two rows that differ. `keys` are theirs, or `None` for the head.
    fn compare(&mut self, keys: Option<[Key; 2]>, rows: [&dyn Described; 2]) {
        let [a, b] = [0, 1].map(|side| {
            let body = if let Some(Key::Body(id)) = keys.map(|keys| keys[side]) { Some(id) } else { None };
            describe(rows[side], self.states[side], body)
        });
        self.compare_values(keys.map(|[key, _]| key), &a, &b);
    }

    /// `differing` gives two rows, by their places, unless they are equal.
    fn compare_tables<'a>(
        &mut self,
        noun: Option<&str>,
        aligned: Aligned<'_>,
        differing: &dyn Fn(usize, usize) -> Option<[&'a dyn Described; 2]>,
    ) {
        let key = aligned.key;
        let keys: Vec<Key> = (0..aligned.lengths[0]).map(|row| key(0, row)).collect();
        // For each row of either side, the row of the other that is about the same thing.
        let mut partners = aligned.lengths.map(|length| vec![None; length]);
        for b in 0..aligned.lengths[1] {
            let find = |key| keys.binary_search(&key).ok();
            partners[1][b] = self.pairing.translate(key(1, b)).and_then(|key| match key {
                // The body with the lower id comes first in a contact.
                Key::Pair(Pair { a, b }) if noun != Some(OVERLAP) => {
                    find(key).or(find(Key::Pair(Pair { a: b, b: a })))
                }
                _ => find(key),
            });
            if let Some(a) = partners[1][b] {
                partners[0][a] = Some(b);
            }
        }
        for rows in aligned {
            for (side, row) in rows.into_iter().enumerate() {
                let Some(row) = row else { continue };
                match (partners[side][row], noun) {
                    (Some(b), _) if side == 0 => {
                        if let Some(rows) = differing(row, b) {
                            self.compare(Some([key(0, row), key(1, b)]), rows);
                        }
                    }
                    (None, Some(noun)) => {
                        self.note(
                            Some(key(side, row)),
                            side,
                            noun,
                            [[PRESENT, ABSENT], [ABSENT, PRESENT]][side],
                        );
                    }
                    _ => {}
                }
            }
        }
    }

    fn compare_values(&mut self, key: Option<Key>, a: &[Value], b: &[Value]) {
        let by_path = sorted_indices(b.len(), &|first, second| b[first].path.cmp(&b[second].path));
        let mut unmatched: Vec<Option<&Value>> = b.iter().map(Some).collect();
        for Value { path, text, raw, names } in a {
            let found = by_path.binary_search_by_key(&path, |&index| &b[index].path).ok();
            match found.and_then(|at| unmatched[by_path[at]].take()) {
                None => self.note(key, 0, path, [text, ABSENT]),
                Some(other) if path == ID && other.raw != *raw => {
                    let [a, b] = [raw, &other.raw].map(|&id| BodyId(id as u32).to_string());
                    self.note(key, 0, path, [&a, &b]);
                }
                // It names the same thing, whose own row says that its id differs.
                Some(Value { names: Some(other), .. })
                    if names.is_some() && self.pairing.translate(*other) == *names => {}
                Some(other) if other.text != *text => self.note(key, 0, path, [text, &other.text]),
                Some(other) if other.raw != *raw => {
                    let [a, b] = [raw, &other.raw].map(|raw| format!("{text} (stored as {raw})"));
                    self.note(key, 0, path, [&a, &b]);
                }
                Some(_) => {}
            }
        }
        for value in unmatched.into_iter().flatten() {
            self.note(key, 0, &value.path, [ABSENT, &value.text]);
        }
    }
}

impl Visitor for Differ<'_> {
    fn head(&mut self, [a, b]: [Head; 2]) {
        self.compare(None, [&a, &b]);
    }

    fn table<T: Walk + Eq>(&mut self, table: Table<'_, T>) {
        let [a, b] = table.rows;
        self.compare_tables(table.noun, table.aligned(), &|in_a, in_b| {
            (a[in_a] != b[in_b]).then_some([&a[in_a], &b[in_b]])
        });
    }

    fn section(&mut self, is_same: &dyn Fn() -> bool, _: Option<&Digests>, tables: &dyn Fn(&mut Self)) {
        if !is_same() {
            tables(self);
        }
    }
}
