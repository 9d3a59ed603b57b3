//! What every packet and file begins and ends with: its kind, its versions or its session, and a seal.

use alloc::vec::Vec;

use super::bytes::{Cursor, put_bytes, put_id, put_number};
use crate::net::{CloseReason, InputDef, MAX_PACKET_BYTES, Value};
use crate::{Error, FileKind, RULES_VERSION};

/// Raised with any change to packets or messages. [`HELLO`] and [`CLOSE`] must begin the same in all versions.
const PROTOCOL_VERSION: u64 = 2;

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

pub(super) fn begin(kind: u8, id: u32) -> Vec<u8> {
    let mut packet = [kind].to_vec();
    put_id(&mut packet, id);
    packet
}

/// The seal catches damage and strangers' traffic. Anyone can forge it.
pub(super) fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    let seal = digest(&bytes);
    put_id(&mut bytes, seal);
    bytes
}

/// What [`seal`] was given.
fn unseal(bytes: &[u8]) -> Option<&[u8]> {
    let (body, seal) = bytes.split_last_chunk()?;
    (digest(body) == u32::from_le_bytes(*seal)).then_some(body)
}

/// A packet's kind, id and body.
pub(super) fn open(bytes: &[u8]) -> Option<(u8, u32, Cursor<'_>)> {
    if bytes.len() > MAX_PACKET_BYTES {
        return None;
    }
    let mut cursor = Cursor(unseal(bytes)?);
    Some((cursor.byte()?, cursor.id()?, cursor))
}

pub(super) fn offer(nonce: u32, session: u32) -> Vec<u8> {
    let mut packet = begin(OFFER, nonce);
    put_id(&mut packet, session);
    seal(packet)
}

pub(super) fn close(id: u32, reason: CloseReason) -> Vec<u8> {
    let mut packet = begin(CLOSE, id);
    packet.push(reason as u8);
    seal(packet)
}

/// `game` is the [`game_version`].
pub(super) fn hello(nonce: u32, game: u32) -> Vec<u8> {
    let mut packet = begin(HELLO, nonce);
    for number in [PROTOCOL_VERSION, RULES_VERSION.into(), game.into()] {
        put_number(&mut packet, number);
    }
    seal(packet)
}

/// Reads the body of a hello, and names the first version that is not ours.
pub(super) fn check_hello(cursor: &mut Cursor<'_>, game: u32) -> Result<(), CloseReason> {
    let mut check = |ours: u64, reason| match cursor.number(u64::MAX) {
        Some(theirs) if theirs == ours => Ok(()),
        Some(_) => Err(reason),
        None => Err(CloseReason::BadPacket),
    };
    check(PROTOCOL_VERSION, CloseReason::Protocol)?;
    check(RULES_VERSION.into(), CloseReason::Rules)?;
    check(game.into(), CloseReason::Version)
}

pub(super) fn digest(bytes: &[u8]) -> u32 {
    FileKind::seal_of(bytes) as u32
}

/// A digest of the game's `version` and of its declared inputs, on which the meaning of an input's bytes depends.
pub(super) fn game_version(version: &str, inputs: Option<&InputDef>) -> u32 {
    let mut bytes = version.as_bytes().to_vec();
    inputs.inspect(|inputs| put_inputs(&mut bytes, inputs));
    digest(&bytes)
}

fn put_inputs(out: &mut Vec<u8>, inputs: &InputDef) {
    match inputs {
        InputDef::Button => out.push(0),
        InputDef::Axis { min, max, step } => {
            out.push(1);
            [min, max, step].iter().for_each(|number| put_number(out, number.to_bits()));
        }
        InputDef::Choice(options) => {
            out.push(2);
            out.extend(Value::List(options.clone()).to_bytes());
        }
        InputDef::Group(fields) => {
            out.push(3);
            put_number(out, fields.len() as u64);
            for (name, field) in fields {
                put_bytes(out, name.as_bytes());
                put_inputs(out, field);
            }
        }
    }
}

/// Why a match's replay, a saved host or a desync report did not open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    Damaged,
    Newer,
    OtherVersion,
    BadState,
}

impl FileError {
    /// `what` is the kind of file, such as "the match replay".
    pub fn about(self, what: &'static str) -> Error {
        let why = match self {
            Self::Damaged => "is cut short, damaged or of something else",
            Self::Newer => "was recorded by a newer version of isostep",
            Self::OtherVersion => "was recorded by another version of the game",
            Self::BadState => "has a state that the game cannot read",
        };
        Error::Invalid { what, why }
    }
}

/// A kind of file: its first four bytes, and its newest format.
#[derive(Clone, Copy)]
pub(super) struct FileFormat(pub &'static [u8; 4], pub u8);

impl FileFormat {
    pub fn begin(self) -> Vec<u8> {
        [&self.0[..], &[self.1]].concat()
    }

    /// The file's format and body.
    pub fn open(self, bytes: &[u8]) -> Result<(u8, Cursor<'_>), FileError> {
        match unseal(bytes).and_then(|bytes| bytes.strip_prefix(self.0)) {
            Some([format, ..]) if *format > self.1 => Err(FileError::Newer),
            Some([format, body @ ..]) if *format > 0 => Ok((*format, Cursor(body))),
            _ => Err(FileError::Damaged),
        }
    }
}
