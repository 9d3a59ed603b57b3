//! The server's side of prediction: one client's inputs, waiting for their ticks.

use alloc::collections::VecDeque;

use serde::Serialize;

use super::InputBuffer;
use crate::net::Value;

/// Inputs this far beyond the acknowledged one make the oldest due at once.
const CAPACITY: u32 = 64;
/// The queue is trimmed by the least depth that it had over this many ticks.
const TRIM_PERIOD: u32 = 120;
/// Inputs kept in hand after a trim, against a packet later than any seen.
const SPARE: usize = 1;

/// Hands out a client's numbered inputs in order, one for each tick, however they arrive.
///
/// When the next input is late the tick goes without, and the queue is one deeper from then on: it grows to
/// cover the jitter. Depth that goes unused for two seconds at 60 Hz is dropped again, through an [`InputBuffer`],
/// so no press goes with it.
#[derive(Clone, Debug)]
pub struct InputQueue<I> {
    /// The first slot is for input `released + 1`. The last is never empty.
    waiting: VecDeque<Option<I>>,
    /// The inputs up to number `released` that no tick has taken or skipped, with their numbers.
    due: InputBuffer<(u32, I)>,
    released: u32,
    acknowledged: u32,
    least_depth: usize,
    ticks_since_trim: u32,
    value_of: fn(&I) -> Value,
}

impl<I: Serialize> Default for InputQueue<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: Serialize> InputQueue<I> {
    /// An empty queue that expects input 1. It finds the presses in an input through serde.
    pub fn new() -> Self {
        Self::with_values(|input| Value::of(input).unwrap_or_default())
    }
}

impl<I> InputQueue<I> {
    /// The same for inputs without serde: `value_of` gives the fields in which to look for presses.
    pub fn with_values(value_of: fn(&I) -> Value) -> Self {
        Self {
            waiting: VecDeque::new(),
            due: InputBuffer::new(None),
            released: 0,
            acknowledged: 0,
            least_depth: usize::MAX,
            ticks_since_trim: 0,
            value_of,
        }
    }

    /// Takes an input under the number that the client's predictor gave it. Repeats are ignored, so a client
    /// may send all its unacknowledged inputs in every packet. Memory is bounded, whatever the numbers.
    pub fn receive(&mut self, number: u32, input: I) {
        if number <= self.released {
            return;
        }
        self.release((number - self.released).saturating_sub(CAPACITY));
        let index = (number - self.released - 1) as usize;
        if self.waiting.len() <= index {
            self.waiting.resize_with(index + 1, || None);
        }
        self.waiting[index].get_or_insert(input);
    }

    /// The input for this tick, or `None` if it is late or lost. Games then repeat the last one.
    pub fn take(&mut self) -> Option<I> {
        let surplus = self.surplus();
        self.release(self.waiting.len().min(1 + surplus) as u32);
        let taken = self.due.take();
        self.acknowledged = taken.as_ref().map_or(self.released, |(number, _)| *number);
        taken.map(|(_, input)| input)
    }

    /// The number of the last input taken or skipped. Send it with the state, for the client's predictor.
    pub fn acknowledged(&self) -> u32 {
        self.acknowledged
    }

    /// How many inputs to drop from the depth at this tick.
    fn surplus(&mut self) -> usize {
        self.least_depth = self.least_depth.min(self.waiting.len());
        self.ticks_since_trim += 1;
        if self.ticks_since_trim < TRIM_PERIOD {
            return 0;
        }
        self.ticks_since_trim = 0;
        core::mem::replace(&mut self.least_depth, usize::MAX).saturating_sub(1 + SPARE)
    }

    /// Makes the next `count` numbers due.
    fn release(&mut self, count: u32) {
        for offset in 1..=count.min(self.waiting.len() as u32) {
            if let Some(input) = self.waiting.pop_front().flatten() {
                let number = self.released + offset;
                self.due.push(number.into(), &(self.value_of)(&input), (number, input));
            }
        }
        self.released += count;
    }
}
