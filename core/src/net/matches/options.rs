//! The settings of a host and of a guest.

use core::time::Duration;

use super::packet::digest;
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
#[derive(Clone, Copy, Debug)]
pub struct HostOptions {
    pub(super) version: u32,
    pub(super) checksum_interval: u32,
    pub(super) record: bool,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self::new("")
    }
}

impl HostOptions {
    /// The defaults. Guests with another `version` of the game are refused.
    pub fn new(version: &str) -> Self {
        Self { version: digest(version.as_bytes()), checksum_interval: 10, record: false }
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
}

/// The settings of a [`Guest`](super::Guest).
#[derive(Clone, Copy, Debug)]
pub struct GuestOptions {
    pub(super) version: u32,
    pub(super) input_delay: u8,
    pub(super) max_prediction: Micros,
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
        let version = digest(version.as_bytes());
        Self { version, input_delay: 0, max_prediction: SECOND, max_state_bytes: 64 << 20 }
    }

    /// Sets how many ticks an input waits before it acts (0). Each saves a tick of prediction.
    #[must_use]
    pub fn input_delay(self, ticks: u8) -> Self {
        Self { input_delay: ticks, ..self }
    }

    /// Sets how far the guest may run ahead of the confirmed tick before it waits (1 s, and at most 5 s).
    #[must_use]
    pub fn max_prediction(self, time: Duration) -> Self {
        Self { max_prediction: micros(time).min(super::TIMEOUT), ..self }
    }

    /// Sets the largest state that the guest takes from a host (64 MiB). A repair holds two.
    #[must_use]
    pub fn max_state_bytes(self, bytes: usize) -> Self {
        Self { max_state_bytes: bytes, ..self }
    }
}
