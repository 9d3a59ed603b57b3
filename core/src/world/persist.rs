//! Bytes, hashes, deltas and diffs of worlds and snapshots.

use alloc::vec::Vec;

use super::{Snapshot, World};
use crate::codec::{self, Difference, StateHash};
use crate::error::Error;
use crate::schema::bytes::serde_as_file;

impl World {
    /// The SHA-256 of everything that can affect the future. Use it in logs and reports.
    pub fn hash(&self) -> StateHash {
        codec::hash(&self.state.tidied())
    }

    /// A 64-bit XXH3 of the same records as [`hash`](Self::hash), cheap enough for every frame. It catches
    /// accidents, but a cheat could forge it.
    pub fn checksum(&self) -> u64 {
        codec::checksum(&self.state.tidied())
    }

    /// Checks what [`Snapshot::from_bytes`] would. A failure is a fault in the engine.
    #[cfg(test)]
    pub(crate) fn check_invariants(&self) -> Result<(), Error> {
        let copy = Snapshot::from_bytes(&self.snapshot().to_bytes())?;
        assert!(copy.state == *self.state.tidied(), "the lookups are not those of the records");
        Ok(())
    }
}

serde_as_file!(Snapshot);

impl Snapshot {
    /// As [`World::hash`].
    pub fn hash(&self) -> StateHash {
        codec::hash(&self.state)
    }

    /// The hash that a build of these [rules](crate::RULES_VERSION) gave this state, to compare with one that it
    /// stored, as in an old [`Replay`](crate::replay::Replay).
    pub fn hash_under(&self, rules: u32) -> StateHash {
        if rules >= 3 {
            return self.hash();
        }
        // Those rules had formats of the same numbers, which kept less of each step. What sleeps has none of this.
        let mut state = self.state.clone();
        state.contacts.iter_mut().for_each(|contact| contact.surplus = 0);
        state.joint_states.iter_mut().for_each(|joint| joint.impulses.surplus = [0; 3]);
        for character in &mut state.characters {
            (character.up, character.up_turns) = Default::default();
        }
        codec::hash_in_format(&state, rules.max(1))
    }

    /// As [`World::checksum`].
    pub fn checksum(&self) -> u64 {
        codec::checksum(&self.state)
    }

    /// The whole state, to save or send. Equal states give equal bytes on every platform.
    ///
    /// ```
    /// # use isostep::{Snapshot, World, WorldDef};
    /// let world = World::new(&WorldDef::new())?;
    /// let bytes = world.snapshot().to_bytes();
    /// let copy = World::from_snapshot(&Snapshot::from_bytes(&bytes)?);
    /// assert_eq!(copy.hash(), world.hash());
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::to_bytes(&self.state)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this version or an older one.
    ///
    /// # Errors
    ///
    /// Refuses bytes that are cut short, damaged or from a newer version, and any state that a world could
    /// not be in. Time and memory are in proportion to the length of `bytes`, so limit that for a stranger's.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        codec::from_bytes(bytes).map(Self::from_state)
    }

    /// What turns `base` into this snapshot, exactly. Any base will do; the nearer, the fewer bytes.
    ///
    /// ```
    /// # use isostep::{World, WorldDef};
    /// # let mut server = World::new(&WorldDef::new())?;
    /// let acknowledged = server.snapshot();
    /// server.step();
    /// let packet = server.snapshot().delta_from(&acknowledged);
    /// assert_eq!(acknowledged.apply_delta(&packet)?, server.snapshot());
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn delta_from(&self, base: &Self) -> Vec<u8> {
        codec::delta(&self.state, &base.state)
    }

    /// The snapshot that a [delta](Self::delta_from) from this one leads to.
    ///
    /// # Errors
    ///
    /// [`Error::WrongBase`] if it was made from another snapshot. Otherwise as [`from_bytes`](Self::from_bytes).
    pub fn apply_delta(&self, delta: &[u8]) -> Result<Self, Error> {
        codec::apply_delta(&self.state, delta).map(Self::from_state)
    }

    /// Every field that differs: the world's own, then bodies, joints and contacts, each in order of id.
    /// Empty only if the snapshots are equal.
    ///
    /// Bodies and joints are paired by name or key before id, so an extra one is reported as such. The ids that it has
    /// shifted come last.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        codec::diff(&self.state, &other.state)
    }

    /// Each body that [`diff`](Self::diff) pairs with one of `other`, as the bits of its id in both. For the viewer.
    #[doc(hidden)]
    pub fn counterparts(&self, other: &Self) -> Vec<[u32; 2]> {
        codec::counterparts(&self.state, &other.state)
    }
}
