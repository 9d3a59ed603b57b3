//! A match in which only inputs travel. The host owns the clock and relays inputs; guests predict and roll back.
//!
//! From the bottom up: `wire`, `packet`, `channel` and `message` are the bytes. The `core` files, with `seat`,
//! `session` and `timeline`, are the protocol, for any [`Application`]. `host`, `guest` and `replay` offer it for a
//! [`Game`].

mod application;
mod channel;
mod clock;
mod game;
mod guest;
mod guest_core;
mod host;
mod host_core;
mod inputs;
mod message;
mod options;
mod packet;
mod replay;
mod replay_core;
mod seat;
mod session;
mod status;
mod timeline;
mod wire;

use application::{Application, Cue};
pub use game::{Desync, Game, MatchState};
pub use guest::Guest;
pub use host::Host;
pub use message::Player;
pub use options::{GuestOptions, HostOptions, Role};
pub use packet::CloseReason;
pub use replay::MatchReplay;
pub use status::{GuestStats, GuestStatus, HostEvent, HostEventKind, SeatStats};

use super::time::{Micros, SECOND};
use crate::Error;
use crate::error::check_count;

/// The protocol without the [`Game`] trait, for the wasm module. No part of the stable interface.
pub mod raw {
    pub use super::application::{Application, Cue};
    pub use super::guest_core::GuestCore;
    pub use super::host_core::HostCore;
    pub use super::replay_core::ReplayCore;
}

/// The longest packet of a match. It fits in one datagram on any route.
pub const MAX_PACKET_BYTES: usize = 1200;
/// The longest input of a player.
pub const MAX_INPUT_BYTES: usize = 8192;
/// The most players in a match.
pub const MAX_PLAYERS: usize = 256;
/// The most players and spectators together.
pub const MAX_SEATS: usize = 1024;

/// After this long without a packet, the application is told.
const SILENT_AFTER: Micros = 2 * SECOND;
/// After this long the session is given up. The next begins with a new state, which is quicker than catching up.
const TIMEOUT: Micros = 5 * SECOND;

fn check_input(input: &[u8]) -> Result<(), Error> {
    check_count("bytes in an input", input.len(), MAX_INPUT_BYTES)
}
