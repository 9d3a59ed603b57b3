//! Seeded stand-ins for players.

/// The random source that a tick's inputs are drawn from.
///
/// It depends only on the seed and the tick, so a restored game gets the inputs that the original did. The
/// numbers will be the same in every release, because baselines depend on them.
#[derive(Clone, Debug)]
pub struct Inputs {
    seed: u64,
    tick: u64,
    draws: u64,
}

/// Folds words into one with the mixing function of SplitMix64.
fn mix(words: [u64; 4]) -> u64 {
    words.into_iter().fold(0, |mixed: u64, word| {
        let mixed = (mixed ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    })
}

fn scale(bits: u64, bound: u32) -> u32 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u32
}

impl Inputs {
    /// The inputs of the step that produces `tick`. Use it to play a run again in a test or a debugger.
    pub fn new(seed: u64, tick: u64) -> Self {
        Self { seed, tick, draws: 0 }
    }

    /// The tick that this step produces. The first is 1.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.draws += 1;
        mix([self.seed, 0, self.tick, self.draws])
    }

    /// A number from 0 to `bound - 1`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        scale(self.bits(), bound)
    }

    /// True once in `odds` draws, on average.
    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// A number below `bound` that changes only every `ticks` ticks, like a key that is held down. Each
    /// `channel`, such as a player's number, has its own.
    pub fn held(&self, channel: u32, ticks: u32, bound: u32) -> u32 {
        scale(mix([self.seed, 1, self.tick / u64::from(ticks.max(1)), channel.into()]), bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_never_change() {
        let mut inputs = Inputs::new(1, 2);
        assert_eq!(
            (inputs.bits(), inputs.below(1000), inputs.held(3, 20, 1000)),
            (2_581_691_576_645_471_971, 606, 899)
        );
    }

    #[test]
    fn a_held_input_changes_only_between_its_periods() {
        let held = |tick| Inputs::new(1, tick).held(0, 10, u32::MAX);
        assert!((10..20).all(|tick| held(tick) == held(10)) && held(20) != held(10));
    }
}
