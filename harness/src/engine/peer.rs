//! What the harness asks of one peer of a match, and what it gets back.
//!
//! A peer is a real `Host` or `Guest` with its bot. It has no clock and no network: the harness gives it both.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// A few frames of a peer's life. The fields are carried out in order.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Turn {
    /// What to become, in a peer's first turn.
    pub start: Option<Start>,
    /// For a host: whom to let in, and whom to remove.
    pub join: Vec<Seat>,
    pub leave: Vec<String>,
    pub frames: Vec<PeerFrame>,
    /// For a host: return [`PeerReply::saved`], [`PeerReply::state`] and [`PeerReply::replay`].
    pub save: bool,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase", tag = "role")]
pub enum Start {
    /// A new match, or the one that another host saved, in hex.
    Host {
        saved: Option<String>,
    },
    Guest {
        seat: Seat,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Seat {
    pub name: String,
    pub spectator: bool,
}

/// The peer receives the packets, and then updates.
#[derive(Clone, Debug, Serialize)]
pub struct PeerFrame {
    /// In milliseconds.
    pub now: u32,
    pub packets: Vec<Packet>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Packet {
    /// The name of the guest that sends or receives it.
    pub guest: String,
    /// In hex.
    pub bytes: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct PeerReply {
    /// What was sent on each frame.
    pub sent: Vec<Vec<Packet>>,
    /// The host's tick, or a guest's confirmed one.
    pub tick: u32,
    /// Why a guest is out of the match.
    pub closed: Option<String>,
    /// A guest's counts since it started.
    pub checksums: u32,
    pub frames: u32,
    pub rollbacks: u32,
    pub desyncs: u32,
    /// The first desync of which a guest got both states in this turn. From a host: its state, and a copy of it
    /// that is not the same.
    pub desync: Option<Desync>,
    /// In hex.
    pub saved: Option<String>,
    pub state: Option<Box<RawValue>>,
    /// The match so far, in hex. Only a game with a view is recorded.
    pub replay: Option<String>,
}

/// The states are in the form that [`Engine::diff`](super::Engine::diff) reads.
#[derive(Debug, Deserialize)]
pub struct Desync {
    pub tick: u32,
    pub host: Box<RawValue>,
    pub guest: Box<RawValue>,
}
