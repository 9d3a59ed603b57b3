//! Fits inputs to ticks when there are more inputs than ticks.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::InputDef;
use super::presses::{ChangeKind, PressDetector};
use crate::net::{Value, ValueLimits};

/// The most inputs that wait. Beyond it presses are skipped.
const CAPACITY: usize = 64;

/// Holds one player's inputs until ticks take them, and drops those that no press depends on.
///
/// Inputs pile up on a display that is faster than the tick rate, and after a stall of the network. A tick takes the
/// newest that it can without a field being both pressed and released unseen. So each press and each release gets a
/// tick, while a stick is as fresh as it can be, and the buffer catches up. What it gives is always a whole input
/// that the player made.
///
/// `T` is the input in the form that the caller wants back.
#[derive(Clone, Debug)]
pub struct InputBuffer<T> {
    def: Option<InputDef>,
    detector: PressDetector,
    last_pushed: Value,
    waiting: VecDeque<T>,
    /// The fields that changed on the way to the last of `waiting` from the input before it. Sorted.
    changed: Vec<u64>,
    skipped: u64,
}

impl<T> Default for InputBuffer<T> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<T> InputBuffer<T> {
    /// An empty buffer, for inputs of this declaration if there is one.
    pub fn new(def: Option<&InputDef>) -> Self {
        Self {
            def: def.cloned(),
            detector: PressDetector::default(),
            last_pushed: Value::Null,
            waiting: VecDeque::new(),
            changed: Vec::new(),
            skipped: 0,
        }
    }

    /// Adds the player's next input. `tick` is the tick that they made it for, however late it is now.
    pub fn push(&mut self, tick: u64, input: &Value, payload: T) {
        let changes = self.detector.changes(tick, self.def.as_ref(), &self.last_pushed, input);
        let changes_again = |kind| {
            changes
                .iter()
                .any(|change| change.kind == kind && self.changed.binary_search(&change.field).is_ok())
        };
        let (hides_press, hides_flood) = (changes_again(ChangeKind::Press), changes_again(ChangeKind::Flood));
        if self.waiting.is_empty() || (hides_press && self.waiting.len() < CAPACITY) {
            self.changed.clear();
        } else {
            self.waiting.pop_back();
            self.skipped += u64::from(hides_press || hides_flood);
        }
        // Only a sender that keeps inventing fields fills this.
        self.changed.truncate(4 * ValueLimits::INPUT.values);
        for change in changes {
            if let Err(index) = self.changed.binary_search(&change.field) {
                self.changed.insert(index, change.field);
            }
        }
        self.waiting.push_back(payload);
        if !changes.is_empty() {
            self.last_pushed.clone_from(input);
        }
    }

    /// The input for this tick. With `None`, the last one goes on.
    pub fn take(&mut self) -> Option<T> {
        self.waiting.pop_front()
    }

    /// How many ticks it takes to empty the buffer.
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Whether no input waits.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// How many presses and releases got no tick, because they kept coming faster than the ticks.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// Forgets the inputs that wait, as for a player who has gone silent.
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.last_pushed = Value::Null;
    }
}
