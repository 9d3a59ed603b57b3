//! A bad network between the host and one guest. Its seed decides everything.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::engine::peer::Packet;

/// The least time that a packet takes, in milliseconds. So peers can run for this long without hearing of each other.
pub const LATENCY: u32 = 50;
/// The most that is added to that, which reorders packets.
const JITTER: u32 = 60;
const LOSS_PERCENT: u32 = 10;
const DUPLICATE_PERCENT: u32 = 2;
/// Once in each period nothing gets through for a while, which makes a deep rollback.
const OUTAGE: u32 = 400;
const OUTAGE_PERIOD: u32 = 8000;

/// One direction of it.
pub struct Link {
    seed: u64,
    draws: u64,
    /// When in each period the outage starts.
    outage_at: u32,
    /// Each with its time of arrival, the earliest first.
    in_flight: Vec<(u32, Packet)>,
}

impl Link {
    pub fn new(seed: u64) -> Self {
        let mut link = Self { seed, draws: 0, outage_at: 0, in_flight: Vec::new() };
        link.outage_at = link.below(OUTAGE_PERIOD);
        link
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.draws += 1;
        (xxh3_64_with_seed(&self.draws.to_le_bytes(), self.seed) % u64::from(bound)) as u32
    }

    pub fn send(&mut self, now: u32, packet: &Packet) {
        let is_out = (self.outage_at..self.outage_at + OUTAGE).contains(&(now % OUTAGE_PERIOD));
        if is_out || self.below(100) < LOSS_PERCENT {
            return;
        }
        for _ in 0..1 + u32::from(self.below(100) < DUPLICATE_PERCENT) {
            let arrival = now + LATENCY + self.below(JITTER);
            let place = self.in_flight.partition_point(|&(at, _)| at <= arrival);
            self.in_flight.insert(place, (arrival, packet.clone()));
        }
    }

    /// The packets that have arrived by `now`.
    pub fn receive(&mut self, now: u32) -> impl Iterator<Item = Packet> {
        let due = self.in_flight.partition_point(|&(at, _)| at <= now);
        self.in_flight.drain(..due).map(|(_, packet)| packet)
    }
}
