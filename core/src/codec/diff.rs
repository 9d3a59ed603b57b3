//! What differs between two states, field by field.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::describe::{Described, Value, body_name, describe, joint_name, piece_name};
use super::tables::{Aligned, Head, Key, Table, Visitor, visit};
use crate::schema::walk::Walk;
use crate::sort::sorted_indices;
use crate::state::{Digests, Flat, State};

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

pub(crate) fn diff(a: &State, b: &State) -> Vec<Difference> {
    let mut differ = Differ { states: [a, b], found: Vec::new() };
    visit(Flat::of(a, None).lists(), Flat::of(b, None).lists(), &mut differ);
    differ.found
}

struct Differ<'a> {
    states: [&'a State; 2],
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

    /// Two rows that differ.
    fn compare(&mut self, key: Option<Key>, [a, b]: [&dyn Described; 2]) {
        let body = if let Some(Key::Body(id)) = key { Some(id) } else { None };
        self.compare_values(key, &describe(a, self.states[0], body), &describe(b, self.states[1], body));
    }

    /// `differing` gives two rows, by their places, unless they are equal.
    fn compare_tables<'a>(
        &mut self,
        noun: Option<&str>,
        aligned: Aligned<'_>,
        differing: &dyn Fn(usize, usize) -> Option<[&'a dyn Described; 2]>,
    ) {
        let key = aligned.key;
        for rows in aligned {
            match (rows, noun) {
                ([Some(a), Some(b)], _) => {
                    if let Some(rows) = differing(a, b) {
                        self.compare(Some(key(0, a)), rows);
                    }
                }
                ([Some(a), None], Some(noun)) => self.note(Some(key(0, a)), 0, noun, [PRESENT, ABSENT]),
                ([None, Some(b)], Some(noun)) => self.note(Some(key(1, b)), 1, noun, [ABSENT, PRESENT]),
                _ => {}
            }
        }
    }

    fn compare_values(&mut self, key: Option<Key>, a: &[Value], b: &[Value]) {
        let by_path = sorted_indices(b.len(), &|first, second| b[first].path.cmp(&b[second].path));
        let mut unmatched: Vec<Option<&Value>> = b.iter().map(Some).collect();
        for Value { path, text, raw } in a {
            let found = by_path.binary_search_by_key(&path, |&index| &b[index].path).ok();
            match found.and_then(|at| unmatched[by_path[at]].take()) {
                None => self.note(key, 0, path, [text, ABSENT]),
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
