//! Match replays and desync reports. They hold inputs and the game's own bytes, so only their game can play them.

pub mod compare;
mod player;
pub mod recheck;

use std::path::{Path, PathBuf};

use isostep::net::protocol::DesyncReport;

pub use self::player::{MatchGame, MatchPlayer, Run};
use crate::files::{self, Kind};
use crate::{Error, Result};

/// A file of either kind.
pub struct MatchFile {
    pub path: PathBuf,
    /// A report's is of the ticks that led to its desync. It is empty if the guest had none.
    pub replay: Vec<u8>,
    pub desync: Option<Desync>,
}

/// The states of a report, as the game saved them.
pub struct Desync {
    pub tick: u64,
    host: Vec<u8>,
    guest: Vec<u8>,
}

impl MatchFile {
    /// Tells the kind by the contents, not the name.
    pub fn load(path: &Path, size_limit: u64) -> Result<Self> {
        let bytes = files::read(path, size_limit)?;
        let (replay, desync) = match Kind::of(&bytes) {
            Kind::MatchReplay => (bytes, None),
            Kind::DesyncReport => {
                let DesyncReport { tick, local, host, replay } = DesyncReport::from_bytes(&bytes)
                    .map_err(|error| Error::input(path, error.about("the desync report")))?;
                (replay.into(), Some(Desync { tick, host: host.into(), guest: local.into() }))
            }
            kind @ (Kind::Scene | Kind::Snapshot | Kind::Replay) => {
                let cause = format!("this is {kind}, which needs no game; leave out --room and --game");
                return Err(Error::input(path, cause));
            }
            kind => return Err(Error::input(path, kind.mistaken_for("a match replay or a desync report"))),
        };
        Ok(Self { path: path.into(), replay, desync })
    }
}
