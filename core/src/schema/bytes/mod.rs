//! Records as bytes. Each number is stored as its difference from the row before.

pub(crate) mod by_table;
mod hex;
mod model;
mod read;
mod reader;
mod writer;

use alloc::vec::Vec;

pub(crate) use hex::{Bytes, serde_as_file};
pub(crate) use read::{Read, read_field};
pub(crate) use reader::Reader;
pub(crate) use writer::{Row, Writer};

use super::walk::Walk;
use crate::format::{FORMAT_VERSION, FileKind};

/// The format version, and one row.
pub(crate) fn row_to_bytes(row: &impl Walk) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.varint(FORMAT_VERSION.into());
    writer.row(row);
    writer.finish()
}

pub(crate) fn row_from_bytes<T: Read>(bytes: &[u8]) -> Result<T, &'static str> {
    // The kind of file is only for errors, and these leave it out.
    let mut reader = Reader::new(FileKind::Replay, bytes);
    let format = reader.varint();
    reader.require((1..=FORMAT_VERSION.into()).contains(&format), "it is damaged, or of a newer isostep");
    reader.set_format(format as u32);
    let row = reader.row();
    reader.end().map(|()| row)
}
