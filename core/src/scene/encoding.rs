//! From a file's bytes to its text.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

use super::MAX_BYTES;
use super::error::{Fault, SceneError};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Other encodings cannot be told apart,
/// so they are refused.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, SceneError> {
    let refuse = |message: &str| Err(Fault::new(0, message).locate(""));
    match bytes {
        _ if bytes.len() > MAX_BYTES => refuse(&format!("a scene is at most {} MiB", MAX_BYTES >> 20)),
        [0xff, 0xfe, 0, 0, ..]
        | [0, 0, 0xfe, 0xff, ..]
        | [1..=0xff, 0, 0, 0, ..]
        | [0, 0, 0, 1..=0xff, ..] => refuse("this is UTF-32 or not text; save the scene as UTF-8"),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => refuse("this file is compressed; unpack it first"),
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // A scene starts with an ASCII character, so a zero byte gives the order away.
        [1..=0xff, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0xff, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, SceneError> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let at = error.valid_up_to();
        let message = format!("byte {:#04x} is not UTF-8; save the scene as UTF-8", bytes[at]);
        Fault::new(at, message).locate(&String::from_utf8_lossy(bytes))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, SceneError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let broken = |text: &str| Fault::new(text.len(), "the UTF-16 text is cut short or damaged").locate(text);
    let mut text = String::new();
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| broken(&text))?);
    }
    if odd_byte.is_empty() { Ok(Cow::Owned(text)) } else { Err(broken(&text)) }
}
