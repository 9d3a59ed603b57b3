//! The one message that never changes, so that the module of any rules can check its replays for every later
//! command. Numbers are 8 bytes, little-endian.
//!
//! ```text
//! request  "isostep replay\n", the tick to simulate to, the replay's file
//! reply    1, the first tick whose hash is not the recorded one or else 0, a snapshot of the last tick
//!          or 0, and why the file was refused, as UTF-8
//! ```

use isostep::replay::Replay;

use crate::Setup;
use isostep::{Error, RULES_VERSION, World};

const PREFIX: &[u8] = b"isostep replay\n";

/// What simulating a replay from its start led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Simulated {
    /// The first tick whose hash is not the recorded one.
    pub first_mismatch: Option<u64>,
    /// The state on the last tick.
    pub snapshot: Vec<u8>,
}

/// Asks for `file` to be simulated up to the tick `until`.
pub fn request(file: &[u8], until: u64) -> Vec<u8> {
    [PREFIX, &until.to_le_bytes(), file].concat()
}

/// The result, or why the file was refused. `None` if the reply is garbled.
pub fn read_reply(reply: &[u8]) -> Option<Result<Simulated, String>> {
    match reply.split_first()? {
        (0, cause) => Some(Err(String::from_utf8_lossy(cause).into())),
        (1, rest) => {
            let (tick, snapshot) = rest.split_first_chunk()?;
            let first_mismatch = Some(u64::from_le_bytes(*tick)).filter(|&tick| tick > 0);
            Some(Ok(Simulated { first_mismatch, snapshot: snapshot.into() }))
        }
        _ => None,
    }
}

/// `None` if the request is of another kind.
pub(crate) fn answer(request: &[u8], setup: Setup) -> Option<Vec<u8>> {
    let (until, file) = request.strip_prefix(PREFIX)?.split_first_chunk()?;
    let reply = simulate(file, u64::from_le_bytes(*until), setup);
    Some(reply.unwrap_or_else(|error| [&[0], error.to_string().as_bytes()].concat()))
}

fn simulate(file: &[u8], until: u64, setup: Setup) -> Result<Vec<u8>, Error> {
    let replay = Replay::from_bytes(file)?;
    if replay.rules_version() != RULES_VERSION {
        return Err(Error::OlderRules { found: replay.rules_version(), current: RULES_VERSION });
    }
    let (mut world, mut first_mismatch) = (World::from_snapshot(replay.start()), 0);
    setup(&mut world);
    for tick in replay.first_tick() + 1..=until.min(replay.last_tick()) {
        // A recorded command fails only in a world that has diverged, which its hash will show.
        replay.commands_at(tick).iter().for_each(|command| _ = world.apply(command));
        world.step();
        if first_mismatch == 0 && Some(world.hash()) != replay.hash_at(tick) {
            first_mismatch = tick;
        }
    }
    Ok([&[1], &first_mismatch.to_le_bytes()[..], &world.snapshot().to_bytes()].concat())
}
