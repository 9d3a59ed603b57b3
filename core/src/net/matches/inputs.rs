//! Inputs on their way to a tick.

use alloc::vec::Vec;

/// The most inputs of one guest that the host holds for coming ticks.
const CAPACITY: usize = 64;

/// An input, and the first tick that it is for.
#[derive(Debug)]
pub(super) struct Timed {
    pub tick: u64,
    pub input: Vec<u8>,
}

/// Holds the newest input until a tick takes it. A press that is released before then still gets one tick.
#[derive(Debug, Default)]
pub(super) struct Latch {
    newest: Option<Vec<u8>>,
    /// The newest that differed from the last tick's.
    changed: Option<Vec<u8>>,
}

impl Latch {
    /// `current` is the input of the last tick.
    pub fn set(&mut self, input: &[u8], current: &[u8]) {
        if input != current {
            self.changed = Some(input.to_vec());
        }
        self.newest = Some(input.to_vec());
    }

    pub fn take(&mut self, current: &[u8]) -> Option<Vec<u8>> {
        match self.changed.take() {
            Some(press) if self.newest.as_deref() == Some(current) => Some(press),
            _ => self.newest.take(),
        }
    }
}

/// The inputs that the host has from one guest, in order.
#[derive(Debug, Default)]
pub(super) struct Pending(Vec<Timed>);

impl Pending {
    pub fn has_room(&self) -> bool {
        self.0.len() < CAPACITY
    }

    pub fn push(&mut self, input: Timed) {
        self.0.push(input);
    }

    /// The input for `tick`, if there is a new one.
    ///
    /// Late inputs get a tick each, so that a short press is not lost. They are skipped if they are more than
    /// `patience` ticks late, or if the input changes on every tick and so would never catch up.
    pub fn take(&mut self, tick: u64, patience: u64) -> Option<Timed> {
        while let [first, second, rest @ ..] = &self.0[..]
            && second.tick <= tick
            && (first.tick + patience < tick
                || rest.first().is_some_and(|third| third.tick <= first.tick + 2))
        {
            self.0.remove(0);
        }
        (self.0.first()?.tick <= tick).then(|| self.0.remove(0))
    }
}
