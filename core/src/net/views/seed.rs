//! Keeps a match with secrets off the default seed, from which anyone could work out every card and roll.

use sha2::{Digest, Sha256};

use crate::{Command, Error, World};

/// The inverse of the generator's increment, which turns its state on the default seed into the count of its draws.
const DRAWS_PER_STATE: u64 = 0xf1de_83e1_9937_733d;
/// One seed in 2^32 is mistaken for the default one after so many draws.
const MAX_DRAWS: u64 = 1 << 32;

pub const PREDICTABLE: Error = Error::Invalid {
    what: "a game with a view",
    why: "needs a secret seed, and this platform has no random source: give the host a `secret`",
};
const DRAWN: Error = Error::Invalid {
    what: "a game with a view",
    why: "has drawn random numbers from the default seed, which every player knows. Give its world a secret seed",
};
const WEAK_DRAWS: Error = Error::Invalid {
    what: "a game with a view",
    why: "draws random numbers in `setup`, and one that a player sees would give the others away. Give its world `secret_random`",
};

/// From the system's random source, where the standard library has one.
pub fn random_secret() -> Option<[u8; 32]> {
    #[cfg(all(feature = "std", not(target_family = "wasm")))]
    {
        use std::hash::{BuildHasher, RandomState};
        let parts = [(); 4].map(|()| RandomState::new().hash_one(()).to_le_bytes());
        parts.as_flattened().try_into().ok()
    }
    #[cfg(not(all(feature = "std", not(target_family = "wasm"))))]
    None
}

/// A seed, say. It tells nothing of the secret, nor of the session ids that come from the same one.
pub fn digest_of_secret(secret: &[u8]) -> u64 {
    let digest: [u8; 32] = Sha256::digest([b"seed", secret].concat()).into();
    u64::from_le_bytes(digest.as_chunks().0[0])
}

/// Makes a world fit to be hosted with a view: it gets a seed from `secret` in place of the default one, secret draws, and half a
/// second to rewind unless it has its own setting. What a new match has drawn from the default seed is an error. A
/// restored one must open all the same.
pub fn prepare(world: &mut World, secret: Option<&[u8]>, is_new: bool) -> Result<(), Error> {
    let draws = world.state.random.wrapping_mul(DRAWS_PER_STATE);
    if is_new && (1..MAX_DRAWS).contains(&draws) {
        return Err(DRAWN);
    } else if draws < MAX_DRAWS {
        world.apply(&Command::SeedRandom { seed: digest_of_secret(secret.ok_or(PREDICTABLE)?) })?;
    }
    world.edit_settings(|settings| {
        settings.secret_random = true;
        settings.rewind_ticks.get_or_insert(settings.tick_rate.div_ceil(2));
    })
}

/// Refuses a world that was set up from this seed with draws that give each other away.
pub fn check_draws(world: &World, seed: u64) -> Result<(), Error> {
    if world.state.random == seed || world.settings().secret_random { Ok(()) } else { Err(WEAK_DRAWS) }
}

/// A secret number that draws nothing, and tells nothing of any draw.
pub fn digest_of_generator(world: &World) -> u64 {
    digest_of_secret(&world.state.random.to_le_bytes())
}
