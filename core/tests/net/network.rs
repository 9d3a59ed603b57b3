//! A seeded network in memory, on a clock that the test turns.

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) % bound
    }
}

/// One direction of a connection. Times are in milliseconds.
pub struct Link<T> {
    pub delay: u64,
    pub jitter: u64,
    pub loss_percent: u64,
    pub lost: u32,
    dice: Dice,
    in_flight: Vec<(u64, T)>,
}

impl<T> Link<T> {
    pub fn new(seed: u64, delay: u64, jitter: u64, loss_percent: u64) -> Self {
        Self { delay, jitter, loss_percent, lost: 0, dice: Dice(seed), in_flight: Vec::new() }
    }

    pub fn send(&mut self, now: u64, message: T) {
        if self.dice.below(100) < self.loss_percent {
            self.lost += 1;
        } else {
            self.in_flight.push((now + self.delay + self.dice.below(self.jitter + 1), message));
        }
    }

    pub fn receive(&mut self, now: u64) -> Vec<T> {
        self.in_flight.sort_by_key(|(due, _)| *due);
        let due = self.in_flight.partition_point(|(due, _)| *due <= now);
        self.in_flight.drain(..due).map(|(_, message)| message).collect()
    }
}
