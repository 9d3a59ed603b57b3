//! What the harness asks of a game that plays a match replay, and what it gets back.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// Bytes are in hex.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", tag = "action")]
pub enum ReplayRequest {
    /// Opens a replay, which stays open for the requests that follow.
    Open { bytes: String, version: Option<String> },
    /// Goes through these ticks, even past a checksum that is not the host's.
    Play { from: u64, until: u64, state_at: Vec<u64>, views: bool },
    /// Gives the fields of a state in a desync report.
    Read { bytes: String },
}

/// Each request fills in its own part. States are in the form that [`Engine::diff`](super::Engine::diff) reads.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ReplayReply {
    /// Why the game cannot open or read the bytes.
    pub unreadable: Option<String>,
    pub first_tick: u64,
    pub last_tick: u64,
    pub rules_version: u32,
    /// Whether the game has newer rules than that.
    pub is_older: bool,
    pub ticks: Vec<PlayedTick>,
    /// The first tick so far whose checksum was not the host's.
    pub first_mismatch: Option<u64>,
    pub state: Option<Box<RawValue>>,
}

#[derive(Debug, Deserialize)]
pub struct PlayedTick {
    pub hash: String,
    /// In order of joining.
    pub players: Vec<PlayerMove>,
    /// Only on the ticks of `state_at`.
    pub state: Option<Box<RawValue>>,
    /// With `views`, on those ticks: the name of each player, and the state that they may see.
    pub views: Vec<(String, Box<RawValue>)>,
}

/// What a player did on one tick, as JSON text.
#[derive(Debug, Deserialize)]
pub struct PlayerMove {
    pub name: String,
    pub input: String,
    pub commands: Vec<String>,
}
