//! What every packet begins and ends with: a kind, the id of its handshake or session, and a seal.

use alloc::vec::Vec;

use super::MAX_PACKET_BYTES;
use super::wire::{Cursor, put_number};
use crate::{FileKind, RULES_VERSION};

/// Raised with any change to packets or messages. [`HELLO`] and [`CLOSE`] must begin the same in all versions.
const PROTOCOL_VERSION: u64 = 1;

/// Guest to host, under a nonce: the three versions.
pub(super) const HELLO: u8 = 0xa1;
/// Host to guest, under the guest's nonce: the id of a session, which begins with the guest's first [`DATA`].
pub(super) const OFFER: u8 = 0xa2;
/// Either way, under a session: times for the clock, then the channel's acknowledgements and chunks.
pub(super) const DATA: u8 = 0xa3;
/// Host to guest: it knows no such session, so the guest starts again.
pub(super) const RESET: u8 = 0xa4;
/// Either way: a [`CloseReason`].
pub(super) const CLOSE: u8 = 0xa5;

pub(super) const SEAL_BYTES: usize = 4;

/// Why a guest is out of a match for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseReason {
    /// The guest left.
    Left,
    /// The two builds of isostep speak different protocols.
    Protocol,
    /// They have different [`RULES_VERSION`]s.
    Rules,
    /// The game's versions differ.
    Version,
    /// One side sent a malformed packet, or the guest an input that the game refused.
    BadPacket,
    /// The guest's game could not read the host's state.
    BadState,
}

impl CloseReason {
    /// A code of a later protocol reads as [`Protocol`](Self::Protocol).
    pub(super) fn from_code(code: u8) -> Self {
        let all = [Self::Left, Self::Protocol, Self::Rules, Self::Version, Self::BadPacket, Self::BadState];
        all.get(usize::from(code)).copied().unwrap_or(Self::Protocol)
    }
}

#[inline(never)]
pub(super) fn begin(kind: u8, id: u32) -> Vec<u8> {
    let [a, b, c, d] = id.to_le_bytes();
    [kind, a, b, c, d].to_vec()
}

/// The seal catches damage and strangers' traffic. Anyone can forge it.
#[inline(never)]
pub(super) fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend_from_slice(&digest(&bytes).to_le_bytes());
    bytes
}

/// What [`seal`] was given.
pub(super) fn unseal(bytes: &[u8]) -> Option<&[u8]> {
    let (body, seal) = bytes.split_last_chunk()?;
    (digest(body) == u32::from_le_bytes(*seal)).then_some(body)
}

/// A packet's kind, id and body.
pub(super) fn open(bytes: &[u8]) -> Option<(u8, u32, Cursor<'_>)> {
    if bytes.len() > MAX_PACKET_BYTES {
        return None;
    }
    let (&[kind, a, b, c, d], body) = unseal(bytes)?.split_first_chunk()?;
    Some((kind, u32::from_le_bytes([a, b, c, d]), Cursor(body)))
}

/// A packet whose body is one number.
#[inline(never)]
pub(super) fn short(kind: u8, id: u32, number: u32) -> Vec<u8> {
    let mut packet = begin(kind, id);
    put_number(&mut packet, number.into());
    seal(packet)
}

#[inline(never)]
pub(super) fn digest(bytes: &[u8]) -> u32 {
    FileKind::seal_of(bytes) as u32
}

/// An id that is unlikely to have been used before. It is no secret.
pub(super) fn next_id(last: u32, salt: i64) -> u32 {
    let mut bytes = begin(0, last);
    put_number(&mut bytes, salt.cast_unsigned());
    digest(&bytes)
}

/// `version` is the digest of the game's.
pub(super) fn put_versions(out: &mut Vec<u8>, version: u32) {
    for number in [PROTOCOL_VERSION, RULES_VERSION.into(), version.into()] {
        put_number(out, number);
    }
}

/// Reads what [`put_versions`] wrote, and names the first that is not as given.
pub(super) fn check_versions(cursor: &mut Cursor<'_>, rules: u32, version: u32) -> Result<(), CloseReason> {
    let mut check = |ours: u64, reason| match cursor.number(u64::MAX) {
        Some(theirs) if theirs == ours => Ok(()),
        Some(_) => Err(reason),
        None => Err(CloseReason::BadPacket),
    };
    check(PROTOCOL_VERSION, CloseReason::Protocol)?;
    check(rules.into(), CloseReason::Rules)?;
    check(version.into(), CloseReason::Version)
}
