//! The replay of a match: the versions, the host's messages from the first state on, and a seal.

use alloc::vec::Vec;

use super::timeline::Timeline;
use super::wire::Cursor;
use super::{Application, CloseReason, Player, message, packet};
use crate::{Error, RULES_VERSION};

const MAGIC: &[u8] = b"\x89isM";

pub(super) fn header(version: u32) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    packet::put_versions(&mut bytes, version);
    bytes
}

fn refusal(reason: CloseReason) -> Error {
    let why = match reason {
        CloseReason::Protocol | CloseReason::Rules => "was recorded by a newer version of isostep",
        CloseReason::Version => "was recorded by another version of the game",
        CloseReason::BadState => "has a state that the game cannot read",
        _ => "is cut short, damaged or of something else",
    };
    Error::Invalid { what: "the match replay", why }
}

/// A [`MatchReplay`](super::MatchReplay) of any [`Application`].
#[derive(Debug)]
pub struct ReplayCore {
    messages: Vec<u8>,
    read: usize,
    rules: u32,
    timeline: Timeline,
}

#[allow(missing_docs, clippy::missing_errors_doc, reason = "see `MatchReplay`")]
impl ReplayCore {
    pub fn open(bytes: &[u8], version: &str, app: &mut dyn Application) -> Result<Self, Error> {
        let body = packet::unseal(bytes).and_then(|body| body.strip_prefix(MAGIC));
        let mut cursor = Cursor(body.unwrap_or_default());
        // Older rules are accepted. Their version follows the protocol's.
        let mut ahead = Cursor(cursor.0);
        let rules = ahead.number(u64::MAX).and_then(|_| ahead.number(RULES_VERSION.into()));
        let rules = rules.map_or(RULES_VERSION, |rules| rules as u32);
        packet::check_versions(&mut cursor, rules, packet::digest(version.as_bytes())).map_err(refusal)?;
        let mut timeline = Timeline::default();
        timeline.read(cursor.bytes(usize::MAX).unwrap_or_default(), app).map_err(refusal)?;
        Ok(Self { messages: cursor.0.to_vec(), read: 0, rules, timeline })
    }

    pub fn step(&mut self, app: &mut dyn Application) -> Result<bool, Error> {
        let (mut cursor, start) = (Cursor(&self.messages[self.read..]), self.timeline.confirmed);
        while !cursor.0.is_empty() {
            let next = cursor.bytes(usize::MAX).unwrap_or_default();
            if self.timeline.confirmed > start && next.first() != Some(&message::CHECKSUM) {
                break;
            }
            // After an error the replay is at its end.
            self.read = self.messages.len();
            self.timeline.read(next, app).map_err(refusal)?;
            self.read -= cursor.0.len();
        }
        Ok(self.timeline.confirmed > start)
    }

    pub fn players(&self) -> &[Player] {
        &self.timeline.players
    }

    pub fn rules_version(&self) -> u32 {
        self.rules
    }

    pub fn first_mismatch(&self) -> Option<u64> {
        self.timeline.desync.as_ref().map(|(tick, _)| *tick)
    }
}
