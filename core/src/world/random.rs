//! Random numbers that roll back with the world.

use sha2::{Digest, Sha256};

use super::World;
use crate::math::Fx;

impl World {
    /// The next 64 bits of the world's generator, SplitMix64. Drawing changes the state, so every peer must
    /// draw alike. A few draws give all the others away, unless the world has
    /// [`secret_random`](field@crate::WorldDef::secret_random).
    pub fn random_u64(&mut self) -> u64 {
        self.state.random = self.state.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        if self.state.settings.secret_random {
            let digest: [u8; 32] = Sha256::digest(self.state.random.to_le_bytes()).into();
            return u64::from_le_bytes(digest.as_chunks().0[0]);
        }
        let mix = |value: u64, shift: u32, factor: u64| (value ^ (value >> shift)).wrapping_mul(factor);
        mix(mix(mix(self.state.random, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
    }

    /// A whole number in `0..bound`, from one draw; 0 if `bound` is. The bias is below 2^-32.
    pub fn random_below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.random_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A number from 0 up to, but not including, 1.
    pub fn random_fraction(&mut self) -> Fx {
        Fx::from_bits((self.random_u64() >> 32) as i64)
    }
}
