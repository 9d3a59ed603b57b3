//! Stands in for a bad network: a packet takes 60 to 120 ms, may overtake another, and one in ten is lost.

use std::time::Duration;

use isostep::net::BotRandom;

/// One direction of a connection.
pub struct Link {
    random: BotRandom,
    in_flight: Vec<(Duration, Vec<u8>)>,
}

impl Link {
    pub fn new(seed: u64, name: &str) -> Self {
        Self { random: BotRandom::new(seed, name, 0), in_flight: Vec::new() }
    }

    pub fn send(&mut self, now: Duration, packet: &[u8]) {
        if !self.random.one_in(10) {
            let delay = Duration::from_millis((60 + self.random.below(61)).into());
            self.in_flight.push((now + delay, packet.to_vec()));
        }
    }

    pub fn receive(&mut self, now: Duration) -> impl Iterator<Item = Vec<u8>> {
        self.in_flight.extract_if(.., move |(due, _)| *due <= now).map(|(_, packet)| packet)
    }
}
