//! What a host and a guest tell the application about their connections.

use alloc::string::String;
use core::time::Duration;

/// Why a guest is out of a match for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseReason {
    /// The guest left.
    Left,
    /// The two builds of isostep speak different protocols.
    Protocol,
    /// They have different [`RULES_VERSION`](crate::RULES_VERSION)s.
    Rules,
    /// The game's versions differ, or its declared inputs.
    Version,
    /// One side sent a malformed packet, or the guest an input or a command that failed the game's check.
    BadPacket,
    /// The guest's game could not read the host's state.
    BadState,
    /// The host removed the guest.
    Removed,
    /// The guest did not return to a restored host in time.
    Timeout,
    /// The guest desynced again after five repairs within a minute, so its rules are not the host's.
    Desync,
}

impl CloseReason {
    /// A code of a later protocol reads as [`Protocol`](Self::Protocol).
    pub(super) fn from_code(code: u8) -> Self {
        use CloseReason::{BadPacket, BadState, Desync, Left, Protocol, Removed, Rules, Timeout, Version};
        let all = [Left, Protocol, Rules, Version, BadPacket, BadState, Removed, Timeout, Desync];
        all.get(usize::from(code)).copied().unwrap_or(Protocol)
    }
}

/// Something that happened to a guest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HostEvent {
    /// The name that it was joined as.
    pub player: String,
    /// What happened.
    pub kind: HostEventKind,
    /// With [`Refused`](HostEventKind::Refused), the error of the rules.
    pub error: Option<String>,
}

/// What a [`HostEvent`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HostEventKind {
    /// It has shaken hands, for the first time or again, and the state is on its way.
    Connected,
    /// It has not been heard for two seconds. It stays in the match, and its input is cleared.
    Silent,
    /// It is heard again.
    Resumed,
    /// It says that its checksum differed, and a repair is on its way.
    Desync {
        /// The tick of that checksum.
        tick: u64,
    },
    /// The rules failed on its input or command, so the host played the tick again without that.
    Refused,
    /// It is out of the match. Its name is kept, to tell it why, until it is left or joined again.
    Closed(CloseReason),
}

/// The host's figures for one guest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatStats {
    /// Whether it has a session, and has been sent the state.
    pub connected: bool,
    /// As the guest reports it.
    pub round_trip: Duration,
    /// Since it was last heard.
    pub silence: Duration,
    /// Inputs that arrived after their tick, and were used on a later one.
    pub late_inputs: u64,
    /// Presses and releases that got no tick, because they kept coming faster than the ticks.
    pub skipped_inputs: u64,
    /// Inputs and commands that were left out because the rules failed on them.
    pub refused: u64,
    /// The repairs that it has been sent.
    pub desyncs: u64,
    /// The bytes of its packets.
    pub bytes_received: u64,
    /// The bytes of the packets for it.
    pub bytes_sent: u64,
}

/// Where a guest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GuestStatus {
    /// It is shaking hands or receiving the state, for the first time or again.
    Connecting,
    /// It follows the match.
    Playing,
    /// The host has paused the match.
    Paused,
    /// The match waits for a slow player.
    Waiting,
    /// The host has not been heard for two seconds. The guest keeps trying.
    Silent,
    /// It has stopped for good.
    Closed(CloseReason),
}

/// A guest's figures. The counts are for its whole life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuestStats {
    /// The last tick simulated with the host's own inputs.
    pub confirmed_tick: u64,
    /// The tick that the game is at.
    pub predicted_tick: u64,
    /// How often it guessed wrong and went back. With a view it goes back for every frame, and this counts those that
    /// moved a predicted body.
    pub rollbacks: u64,
    /// The ticks simulated again for that.
    pub resimulated_ticks: u64,
    /// How many frames of its view it has played.
    pub frames: u64,
    /// How many of the host's checksums it has compared.
    pub checksums: u64,
    /// How many of those were not its own.
    pub desyncs: u64,
    /// How often it has joined: once, and once more for each reconnection.
    pub joins: u64,
    /// Presses and releases that got no tick, because they kept coming faster than the ticks.
    pub skipped_inputs: u64,
    /// Its inputs and commands that the host left out because the rules failed on them.
    pub refused: u64,
    /// How far the game is behind where it should be. It grows on a device that is too slow, and in an outage.
    pub lag: Duration,
    /// The median of the last second.
    pub round_trip: Duration,
    /// Since the host was last heard.
    pub silence: Duration,
    /// The bytes of the host's packets.
    pub bytes_received: u64,
    /// The bytes of its own.
    pub bytes_sent: u64,
    /// Damaged packets, which it has ignored.
    pub bad_packets: u64,
}
