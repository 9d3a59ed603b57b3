//! The server's side of prediction: one client's inputs, waiting for their ticks.

use alloc::collections::VecDeque;

/// Inputs this far beyond the acknowledged one displace the oldest.
const CAPACITY: u32 = 64;
/// The queue is trimmed by the least depth that it had over this many ticks.
const TRIM_PERIOD: u32 = 120;
/// Inputs kept in hand after a trim, against a packet later than any seen.
const SPARE: usize = 1;

/// Hands out a client's numbered inputs in order, one for each tick, however they arrive.
///
/// When the next input is late the tick goes without, and the queue is one deeper from then on: it grows to
/// cover the jitter. Depth that goes unused for two seconds at 60 Hz is dropped again.
#[derive(Clone, Debug)]
pub struct InputQueue<I> {
    /// The first slot is for input `acknowledged + 1`. The last is never empty.
    waiting: VecDeque<Option<I>>,
    acknowledged: u32,
    least_depth: usize,
    ticks_since_trim: u32,
}

impl<I> Default for InputQueue<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I> InputQueue<I> {
    /// An empty queue that expects input 1.
    pub fn new() -> Self {
        Self { waiting: VecDeque::new(), acknowledged: 0, least_depth: usize::MAX, ticks_since_trim: 0 }
    }

    /// Takes an input under the number that the client's predictor gave it. Repeats are ignored, so a client
    /// may send all its unacknowledged inputs in every packet. At most 64 wait, whatever their numbers.
    pub fn receive(&mut self, number: u32, input: I) {
        if number <= self.acknowledged {
            return;
        }
        self.skip((number - self.acknowledged).saturating_sub(CAPACITY));
        let index = (number - self.acknowledged - 1) as usize;
        while index >= self.waiting.len() {
            self.waiting.push_back(None);
        }
        self.waiting[index].get_or_insert(input);
    }

    /// The input for this tick, or `None` if it is late or lost. Games then repeat the last one.
    pub fn take(&mut self) -> Option<I> {
        self.trim();
        let input = self.waiting.pop_front()?;
        self.acknowledged += 1;
        input
    }

    /// The number of the last input taken or skipped. Send it with the state, for the client's predictor.
    pub fn acknowledged(&self) -> u32 {
        self.acknowledged
    }

    fn trim(&mut self) {
        self.least_depth = self.least_depth.min(self.waiting.len());
        self.ticks_since_trim += 1;
        if self.ticks_since_trim == TRIM_PERIOD {
            self.skip(self.least_depth.saturating_sub(1 + SPARE) as u32);
            (self.least_depth, self.ticks_since_trim) = (usize::MAX, 0);
        }
    }

    fn skip(&mut self, count: u32) {
        for _ in 0..self.waiting.len().min(count as usize) {
            self.waiting.pop_front();
        }
        self.acknowledged += count;
    }
}
