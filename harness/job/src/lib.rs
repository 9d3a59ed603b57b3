//! The one job that the harness runs on every platform: bytes in, bytes out.
//!
//! It is the protocol that games are measured by (`isostep_game::protocol`), with more questions, and with
//! plain bytes in place of JSON to keep the wasm module small.
//!
//! This serves `isostep-harness` alone and may change in any release. Both ends must be built from the
//! same sources, so each message starts with [`SOURCE_DIGEST`]; only that prefix is fixed, and
//! [`replay_check`].

mod drift;
mod message;
mod poses;
pub mod replay_check;
mod run;
mod script;
mod wire;

pub use message::{Detour, Drift, Frame, Job, Output, Pose, Source, Stray};

use isostep::Lanes;
use wire::{Reader, Wire};

/// A digest of the sources of this crate and the engine, in hex.
pub const SOURCE_DIGEST: &str = env!("ISOSTEP_SOURCE_DIGEST");

/// Why a reply holds no output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The platform was built from other sources.
    OtherSources,
    /// A request or reply was cut short or garbled.
    Malformed,
    /// The scene or replay cannot be run.
    Script(String),
    /// A snapshot could not be read back.
    Snapshot(String),
}

/// Carries out an encoded job, and encodes the result.
pub fn answer(request: &[u8], lanes: Lanes) -> Vec<u8> {
    replay_check::answer(request, lanes)
        .unwrap_or_else(|| encode(&decode::<Job>(request).and_then(|job| run::run(&job, lanes))))
}

impl Job {
    /// The request for [`answer`].
    pub fn to_request(&self) -> Vec<u8> {
        encode(self)
    }
}

impl Output {
    /// Reads what [`answer`] returned.
    pub fn from_reply(reply: &[u8]) -> Result<Self, Refusal> {
        decode(reply)?
    }
}

/// Whether a reply, to any request at all, came from a build of these sources.
pub fn same_sources(reply: &[u8]) -> bool {
    reply.starts_with(SOURCE_DIGEST.as_bytes())
}

fn encode(message: &impl Wire) -> Vec<u8> {
    let mut bytes = Vec::from(SOURCE_DIGEST);
    message.put(&mut bytes);
    bytes
}

fn decode<T: Wire>(message: &[u8]) -> Result<T, Refusal> {
    let (_, body) = message.split_at_checked(SOURCE_DIGEST.len()).ok_or(Refusal::Malformed)?;
    if !same_sources(message) {
        return Err(Refusal::OtherSources);
    }
    Reader::read(body)
}

fn load(bytes: &[u8]) -> Result<isostep::Snapshot, Refusal> {
    isostep::Snapshot::from_bytes(bytes).map_err(|error| Refusal::Snapshot(error.to_string()))
}
