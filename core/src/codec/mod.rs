//! One walk over the state, and what it feeds: bytes, deltas, hashes and diffs.
//!
//! [`record`] turns any record into numbers, and [`tables`] lists the records of a state. Both destructure
//! exhaustively, so a field that is added and forgotten does not compile. `docs/internals/formats.md` has the bytes.

pub(crate) mod by_table;
mod bytes;
mod decode;
mod derived;
mod describe;
mod diff;
mod digest;
mod encode;
mod envelope;
mod fields;
mod model;
mod reader;
pub(crate) mod record;
mod selection;
mod tables;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use bytes::{Bytes, row_from_bytes, row_to_bytes, serde_as_file};
pub(crate) use decode::{apply_delta, from_bytes};
pub(crate) use describe::{Value, body_name, describe, summarize};
pub(crate) use diff::diff;
pub use diff::{Difference, Scope};
pub use digest::StateHash;
pub(crate) use digest::{checksum, hash, hash_in_format};
pub(crate) use encode::{delta, to_bytes, to_bytes_of};
pub(crate) use envelope::Versions;
pub use envelope::{FORMAT_VERSION, FileKind, RULES_VERSION};
pub(crate) use reader::Reader;
pub(crate) use writer::Writer;
