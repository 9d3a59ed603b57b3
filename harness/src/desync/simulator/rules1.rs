//! The messages of the rules 1 module, which is older than [`isostep_job::replay_check`]. They are postcard's
//! coding of that release's job and its output, after the digest of its sources.

use isostep::replay::Replay;
use serde::{Deserialize, Serialize};

use super::Reply;

const SOURCE_DIGEST: &[u8] = b"22a2a520230aba5465f2ea98ee10eef2";
/// The variant of the job's source that is a replay.
const REPLAY: u32 = 1;

#[derive(Serialize)]
struct Job<'a> {
    source: (u32, &'a [u8]),
    from: Option<()>,
    until: u64,
    round_trip: bool,
    save_at: &'a [u64],
    /// Six more options, for drift and planted faults. A zero turns each off.
    unused: [u8; 6],
}

/// The fields that an output begins with.
#[derive(Deserialize)]
struct Output {
    first_tick: u64,
    hashes: Vec<[u8; 32]>,
    _contact_changes: Vec<u32>,
    _largest_turn: i64,
    saves: Vec<Vec<u8>>,
}

#[derive(Deserialize)]
enum Refusal {
    OtherSources,
    Malformed,
    Script(String),
}

/// Asks for the states of these ticks, of which `until` is the last.
pub fn request(file: &[u8], ticks: &[u64], until: u64) -> Vec<u8> {
    let job =
        Job { source: (REPLAY, file), from: None, until, round_trip: false, save_at: ticks, unused: [0; 6] };
    // Plain data always encodes. If it did not, the module would find the message malformed.
    postcard::to_extend(&job, SOURCE_DIGEST.to_vec()).unwrap_or_default()
}

/// The result, or why the file was refused. `None` if the reply is garbled or lacks a tick.
pub fn read_reply(reply: &[u8], replay: &Replay, until: u64) -> Option<Reply> {
    let output = match postcard::from_bytes::<Result<Output, _>>(reply.strip_prefix(SOURCE_DIGEST)?).ok()? {
        Ok(output) => output,
        Err(Refusal::Script(cause)) => return Some(Err(cause)),
        Err(Refusal::OtherSources | Refusal::Malformed) => return None,
    };
    let ticks = replay.first_tick()..=until;
    if output.first_tick != replay.first_tick() || output.hashes.len() != ticks.clone().count() {
        return None;
    }
    let recorded = |tick| replay.hash_at(tick).map(|hash| hash.to_bytes());
    let mismatch = ticks.zip(output.hashes).find(|&(tick, hash)| recorded(tick) != Some(hash));
    Some(Ok((mismatch.map(|(tick, _)| tick), output.saves)))
}
