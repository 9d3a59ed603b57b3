//! Chance for computer players.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::net::canonical::mix;

/// The random source of one bot at one tick. It is apart from the world's, so bots do not disturb the game.
///
/// The numbers will be the same in every release, because baselines depend on them.
#[derive(Clone, Debug)]
pub struct BotRandom {
    /// Of the seed and the player's name.
    key: u64,
    tick: u64,
    draws: u64,
}

fn scale(bits: u64, bound: u32) -> u32 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u32
}

impl BotRandom {
    /// The source for this player at this tick. It depends on nothing else.
    pub fn new(seed: u64, player: &str, tick: u64) -> Self {
        Self { key: xxh3_64_with_seed(player.as_bytes(), seed), tick, draws: 0 }
    }

    /// The tick that it was made for.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.draws += 1;
        mix(mix(self.key, self.tick), self.draws)
    }

    /// A number from 0 to `bound - 1`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        scale(self.bits(), bound)
    }

    /// True once in `odds` draws, on average.
    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// A number below `bound` that changes only every `ticks` ticks, like a key that is held down. Each `channel`
    /// has its own number, and changes at its own moments.
    pub fn held(&self, channel: u32, ticks: u32, bound: u32) -> u32 {
        let key = mix(!self.key, channel.into());
        let period = self.tick.wrapping_add(key >> 32) / u64::from(ticks.max(1));
        scale(mix(key, period), bound)
    }
}
