//! A match in which only inputs and commands travel. The host owns the clock and relays them; guests simulate.
//! If the game has a view, each guest is sent that instead.
//!
//! `protocol` does the work, for a game in any language. `host`, `guest` and `replay` offer it for a
//! [`Game`](super::Game), which `simulation` connects to it.

mod guest;
mod host;
mod options;
pub mod protocol;
mod replay;
mod simulation;
mod status;

pub use guest::{Desync, Guest};
pub use host::Host;
pub use options::{GuestOptions, HostOptions, ReplayOptions, Role};
pub use replay::MatchReplay;
pub use status::{CloseReason, GuestStats, GuestStatus, HostEvent, HostEventKind, SeatStats};

/// The longest packet of a match. It fits in one datagram on any route, with room for a transport's own header.
pub const MAX_PACKET_BYTES: usize = 1024;
/// The longest input of a player.
pub const MAX_INPUT_BYTES: usize = super::ValueLimits::INPUT.bytes;
/// The most players in a match.
pub const MAX_PLAYERS: usize = 256;
/// The most players and spectators together.
pub const MAX_SEATS: usize = 1024;
