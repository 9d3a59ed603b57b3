//! Guesses how well code will compress, from how often its short runs of bytes come up elsewhere.

use std::ops::Range;

/// The lengths of the runs that are counted, in bytes.
const RUN_BYTES: [usize; 4] = [3, 4, 6, 8];
/// Code within this many bytes of a function is near: gzip finds a repeat only within 32 kB.
const NEAR_BYTES: usize = 16_000;
/// Runs are counted by a hash of this many bits.
const HASH_BITS: u32 = 20;
/// How much it counts that a run is rare in all the code, against its being rare nearby.
const FAR_WEIGHT: f32 = 0.1;

/// How often a run occurs.
#[derive(Clone, Copy, Default)]
struct Count {
    all: i32,
    near: i32,
}

/// The counts of all runs in some code.
pub struct Repeats {
    counts: Vec<Count>,
    near: Range<usize>,
    /// How much chance has a say in a choice, and the state of its generator.
    temperature: f32,
    random: u64,
}

/// A run's start and length.
type Run = (usize, usize);

impl Repeats {
    pub fn new(code: &[u8], temperature: f32) -> Self {
        let mut counts = vec![Count::default(); 1 << HASH_BITS];
        runs_from(0..code.len()).for_each(|run| counts[hash(code, run)].all += 1);
        Self { counts, near: 0..0, temperature, random: temperature.to_bits().into() }
    }

    /// Moves the near part on, to surround a later function.
    pub fn approach(&mut self, code: &[u8], function: &Range<usize>) {
        let near = function.start.saturating_sub(NEAR_BYTES)..code.len().min(function.end + NEAR_BYTES);
        runs_from(self.near.end..near.end).for_each(|run| self.counts[hash(code, run)].near += 1);
        runs_from(self.near.start..near.start).for_each(|run| self.counts[hash(code, run)].near -= 1);
        self.near = near;
    }

    /// Sets the bytes at `sites`, which are near and in order, to the one of `choices` that repeats the most.
    pub fn choose(&mut self, code: &mut [u8], sites: &[usize], choices: &[u8]) {
        let mut runs = Vec::new();
        for length in RUN_BYTES {
            let mut next = 0;
            for &site in sites {
                runs.extend(
                    (next.max((site + 1).saturating_sub(length))..=site).map(|start| (start, length)),
                );
                next = site + 1;
            }
        }
        let mut best = (f32::MAX, code[sites[0]]);
        self.add(code, &runs, -1);
        for &choice in choices {
            sites.iter().for_each(|&site| code[site] = choice);
            let cost = self.add(code, &runs, 1) + self.noise();
            self.add(code, &runs, -1);
            if cost < best.0 {
                best = (cost, choice);
            }
        }
        sites.iter().for_each(|&site| code[site] = best.1);
        self.add(code, &runs, 1);
    }

    /// Gumbel noise, under which a choice is less likely by a factor of e for each `temperature` that it costs.
    fn noise(&mut self) -> f32 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let uniform = ((self.random >> 42) as f32 + 0.5) / (1 << 22) as f32;
        self.temperature * (-uniform.ln()).ln()
    }

    /// Changes the counts of near runs, and returns how rare they were.
    fn add(&mut self, code: &[u8], runs: &[Run], change: i32) -> f32 {
        let mut rarity = 0.0;
        for &run in runs {
            let count = &mut self.counts[hash(code, run)];
            let (all, near) = ((1 + count.all) as f32, (1 + count.near) as f32);
            rarity += 1.0 / (near * near) + FAR_WEIGHT / all.sqrt();
            *count = Count { all: count.all + change, near: count.near + change };
        }
        rarity
    }
}

fn runs_from(starts: Range<usize>) -> impl Iterator<Item = Run> {
    starts.flat_map(|start| RUN_BYTES.map(|length| (start, length)))
}

fn hash(code: &[u8], (start, length): Run) -> usize {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let word = code[start..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
    let run = (word << (64 - 8 * length)) ^ (length as u64).wrapping_mul(MIXER);
    ((run ^ run >> 32).wrapping_mul(MIXER) >> (64 - HASH_BITS)) as usize
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_byte_that_makes_a_repeat_is_chosen() {
        let mut code = *b"a rigid body, a rig?d body, and the end";
        let mut repeats = super::Repeats::new(&code, 0.0);
        repeats.approach(&code, &(0..code.len()));
        repeats.choose(&mut code, &[19], b"aeiou");
        assert_eq!(code[19], b'i');
    }
}
