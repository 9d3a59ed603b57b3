//! Tells presses, each of which deserves a tick, from the movement of a stick, of which only the latest matters.
//!
//! A boolean, a string, a declared choice and a field that comes and goes are presses. A number may be either, so it
//! is judged by its past: a key or a mask of keys keeps coming back to a few values, and a stick finds new ones.

use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;

use super::InputDef;
use crate::net::canonical::mix;
use crate::net::{Value, ValueLimits};

/// How many different values of a number are remembered.
const REMEMBERED: usize = 8;
/// A number is analogue once it has had this many more new values than old ones. One new fraction is enough.
const ANALOGUE: u8 = 4;
/// A new whole number counts only within this many ticks of the last change. Keys find new masks, but slowly.
const QUICK_TICKS: u64 = 2;
/// A stick that turns back passes through all its remembered values, and must still be analogue after them.
const MAX_NOVELTY: u8 = ANALOGUE + REMEMBERED as u8;

// A field that keeps changing on every tick would hold all the others back for ever. Each has a leaky bucket, and
// while that overflows, its changes get no ticks of their own. The units are eighths of a change.
const CHANGE: u64 = 8;
const LEAK_PER_TICK: u64 = 7;
const NUMBER_BURST: u64 = 5 * CHANGE;
const PRESS_BURST: u64 = 16 * CHANGE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChangeKind {
    Press,
    /// A press of a field that changes faster than ticks can carry.
    Flood,
    Analogue,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    /// A hash of the field's path.
    pub field: u64,
    pub kind: ChangeKind,
}

#[derive(Clone, Debug, Default)]
struct FieldHistory {
    field: u64,
    /// The newest comes last.
    numbers: Vec<f64>,
    novelty: u8,
    bucket: u64,
    last_change: u64,
}

impl FieldHistory {
    /// Counts a change, and says whether the bucket overflows.
    fn is_flooding(&mut self, tick: u64, burst: u64) -> bool {
        let leaked = tick.saturating_sub(self.last_change).saturating_mul(LEAK_PER_TICK);
        self.bucket = (self.bucket.saturating_sub(leaked) + CHANGE).min(2 * burst);
        self.last_change = tick;
        self.bucket > burst
    }

    /// Counts a change of a number, and says whether it moves like a stick.
    fn is_analogue(&mut self, old: f64, new: f64, is_quick: bool) -> bool {
        let is_known = self.numbers.contains(&new);
        self.numbers.retain(|&number| number != old && number != new);
        self.numbers.push(old);
        if self.numbers.len() > REMEMBERED {
            self.numbers.remove(0);
        }
        self.novelty = match (is_known, Value::number(new)) {
            (true, _) => self.novelty.saturating_sub(1),
            (false, Value::Int(_)) => (self.novelty + u8::from(is_quick)).min(MAX_NOVELTY),
            (false, _) => (self.novelty + 1).clamp(ANALOGUE, MAX_NOVELTY),
        };
        self.novelty >= ANALOGUE
    }
}

/// Follows one player's inputs.
#[derive(Clone, Debug, Default)]
pub(super) struct PressDetector {
    /// Sorted by field.
    histories: Vec<FieldHistory>,
    tick: u64,
    changes: Vec<Change>,
}

impl PressDetector {
    /// The fields that differ between two consecutive inputs, of which the later is for `tick`.
    pub fn changes(&mut self, tick: u64, def: Option<&InputDef>, old: &Value, new: &Value) -> &[Change] {
        // Only a sender that keeps inventing fields gets this far.
        if self.histories.len() > 4 * ValueLimits::INPUT.values {
            self.histories.clear();
        }
        self.tick = tick;
        self.changes.clear();
        self.compare(0, def, old, new);
        &self.changes
    }

    fn compare(&mut self, field: u64, def: Option<&InputDef>, old: &Value, new: &Value) {
        if old == new {
            return;
        }
        if let Some(InputDef::Choice(_)) = def {
            return self.note(field, None);
        }
        let is_collection = matches!(old, Value::Bytes(_) | Value::List(_) | Value::Map(_));
        if !is_collection || core::mem::discriminant(old) != core::mem::discriminant(new) {
            self.note(field, old.as_f64().zip(new.as_f64()));
        }
        let inner = |index: usize| mix(field, index as u64);
        let (old_items, new_items) = (items(old), items(new));
        for index in 0..old_items.len().max(new_items.len()) {
            let [old, new] = [old_items, new_items].map(|items| items.get(index).unwrap_or(&Value::Null));
            self.compare(inner(index), None, old, new);
        }
        if let (Value::Bytes(old), Value::Bytes(new)) = (old, new) {
            if old.len() != new.len() {
                self.note(field, None);
            }
            let pairs = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
            for (index, (&old, &new)) in pairs.take(ValueLimits::INPUT.values) {
                self.note(inner(index), Some((old.into(), new.into())));
            }
        }
        let kept = entries(new)
            .iter()
            .enumerate()
            .map(|(index, (key, new))| (key, entry(old, key, index), Some(new)));
        let gone =
            entries(old).iter().enumerate().filter(|(index, (key, _))| entry(new, key, *index).is_none());
        for (key, old, new) in kept.chain(gone.map(|(_, (key, old))| (key, Some(old), None))) {
            let [old, new] = [old, new].map(|value| value.unwrap_or(&Value::Null));
            if old != new {
                self.compare(mix(field, xxh3_64(&key.to_bytes())), declared_field(def, key), old, new);
            }
        }
    }

    /// Notes a change, with the old and the new value if both are numbers.
    fn note(&mut self, field: u64, numbers: Option<(f64, f64)>) {
        let index =
            self.histories.binary_search_by_key(&field, |history| history.field).unwrap_or_else(|index| {
                self.histories.insert(index, FieldHistory { field, ..FieldHistory::default() });
                index
            });
        let history = &mut self.histories[index];
        let is_quick = self.tick.abs_diff(history.last_change) <= QUICK_TICKS;
        let is_flooding =
            history.is_flooding(self.tick, if numbers.is_some() { NUMBER_BURST } else { PRESS_BURST });
        let kind = match numbers {
            Some((old, new)) if history.is_analogue(old, new, is_quick) || is_flooding => {
                ChangeKind::Analogue
            }
            None if is_flooding => ChangeKind::Flood,
            _ => ChangeKind::Press,
        };
        self.changes.push(Change { field, kind });
    }
}

fn items(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { &[] }
}

fn entries(value: &Value) -> &[(Value, Value)] {
    if let Value::Map(entries) = value { entries } else { &[] }
}

/// The value of a key, which is most likely at `index`.
fn entry<'a>(map: &'a Value, key: &Value, index: usize) -> Option<&'a Value> {
    let mut candidates = entries(map).get(index).into_iter().chain(entries(map));
    candidates.find(|(other, _)| other == key).map(|(_, value)| value)
}

fn declared_field<'a>(def: Option<&'a InputDef>, key: &Value) -> Option<&'a InputDef> {
    let (InputDef::Group(fields), Value::Text(key)) = (def?, key) else { return None };
    fields.iter().find(|(name, _)| name == key).map(|(_, field)| field)
}
