//! The settings of a host, a guest and a replay.

use alloc::string::String;
use core::time::Duration;

use sha2::{Digest, Sha256};

use crate::net::time::{Micros, SECOND, micros};

/// What someone is in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A guest who plays.
    Player,
    /// A guest who watches. The game and the other guests do not hear of it.
    Spectator,
    /// A player or a bot on the host's own machine, whose inputs come from [`set_input`](super::Host::set_input).
    Local,
}

/// The settings of a [`Host`](super::Host).
#[derive(Clone, Debug)]
pub struct HostOptions {
    pub(super) version: String,
    pub(super) checksum_interval: u32,
    pub(super) record: bool,
    pub(super) max_lag: Option<Micros>,
    pub(super) grace: Micros,
    pub(super) secret: Option<[u8; 32]>,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self::new("")
    }
}

impl HostOptions {
    /// The defaults. Guests with another `version` of the game are refused.
    pub fn new(version: &str) -> Self {
        let version = version.into();
        Self {
            version,
            checksum_interval: 10,
            record: false,
            max_lag: None,
            grace: 30 * SECOND,
            secret: None,
        }
    }

    /// Sets every how many ticks the guests compare checksums (10). One finds the very tick of a desync.
    #[must_use]
    pub fn checksum_interval(self, ticks: u32) -> Self {
        Self { checksum_interval: ticks.max(1), ..self }
    }

    /// Sets whether the match is kept for [`replay`](super::Host::replay) (no). It grows with every tick.
    #[must_use]
    pub fn record(self, record: bool) -> Self {
        Self { record, ..self }
    }

    /// Makes the match wait for a player who has fallen this far behind. By default it waits for nobody.
    #[must_use]
    pub fn max_lag(self, time: Duration) -> Self {
        Self { max_lag: Some(micros(time)), ..self }
    }

    /// Sets how long a restored host holds each seat for its guest to return (30 s).
    #[must_use]
    pub fn grace(self, time: Duration) -> Self {
        Self { grace: micros(time), ..self }
    }

    /// Sets the bytes from which session ids are made, and any fresh seed. The same bytes make a test's packets the same on every run.
    ///
    /// By default they come from the system. Without `std`, and on wasm, there is no such source: give 16 random
    /// bytes there.
    #[must_use]
    pub fn secret(self, bytes: &[u8]) -> Self {
        Self { secret: Some(Sha256::digest(bytes).into()), ..self }
    }
}

/// The settings of a [`Guest`](super::Guest).
#[derive(Clone, Debug)]
pub struct GuestOptions {
    pub(super) version: String,
    pub(super) lockstep: bool,
    pub(super) input_delay: u8,
    pub(super) max_prediction: Option<Micros>,
    pub(super) max_state_bytes: usize,
}

impl Default for GuestOptions {
    fn default() -> Self {
        Self::new("")
    }
}

impl GuestOptions {
    /// The defaults. A host with another `version` of the game refuses the guest.
    pub fn new(version: &str) -> Self {
        let version = version.into();
        Self { version, lockstep: false, input_delay: 0, max_prediction: None, max_state_bytes: 64 << 20 }
    }

    /// Sets whether the guest plays only confirmed ticks (no). It then never rolls back, and chooses its own input
    /// delay to suit the link.
    #[must_use]
    pub fn lockstep(self, lockstep: bool) -> Self {
        Self { lockstep, ..self }
    }

    /// Sets how many ticks an input waits before it acts (0). Each saves a tick of prediction.
    #[must_use]
    pub fn input_delay(self, ticks: u8) -> Self {
        Self { input_delay: ticks, ..self }
    }

    /// Sets how far the guest may run ahead of the confirmed tick before it waits, up to 5 s. The default is 1 s, or
    /// about three round trips if that is longer.
    #[must_use]
    pub fn max_prediction(self, time: Duration) -> Self {
        Self { max_prediction: Some(micros(time).min(5 * SECOND)), ..self }
    }

    /// Sets the largest state that the guest takes from a host (64 MiB). A repair holds two.
    #[must_use]
    pub fn max_state_bytes(self, bytes: usize) -> Self {
        Self { max_state_bytes: bytes, ..self }
    }
}

/// The settings of a [`MatchReplay`](super::MatchReplay). A `version` alone converts into them.
#[derive(Clone, Debug, Default)]
pub struct ReplayOptions {
    pub(super) version: String,
    pub(super) allow_mismatch: bool,
}

impl ReplayOptions {
    /// The defaults. A replay of another `version` of the game is refused.
    pub fn new(version: &str) -> Self {
        Self { version: version.into(), allow_mismatch: false }
    }

    /// Sets whether it plays on past a tick whose checksum is not the host's (no).
    #[must_use]
    pub fn allow_mismatch(self, allow_mismatch: bool) -> Self {
        Self { allow_mismatch, ..self }
    }
}

impl From<&str> for ReplayOptions {
    fn from(version: &str) -> Self {
        Self::new(version)
    }
}
