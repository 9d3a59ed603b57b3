//! One walk over the state, and what it feeds: bytes, deltas, hashes and diffs.
//!
//! [`fields`] turns any record into numbers, and [`tables`] lists the records of a state. Both destructure
//! exhaustively, so a field that is added and forgotten does not compile. `docs/internals/formats.md` has the bytes.

mod decode;
mod derived;
mod describe;
mod diff;
mod digest;
mod encode;
mod envelope;
mod fields;
mod pairing;
mod selection;
mod tables;
#[cfg(test)]
mod tests;

#[cfg(feature = "net")]
pub(crate) use decode::read_changes;
pub(crate) use decode::{apply_delta, from_bytes};
pub(crate) use describe::{Value, body_name, describe, summarize};
pub use diff::{Difference, Scope};
pub(crate) use diff::{counterparts, diff};
pub use digest::StateHash;
pub(crate) use digest::{checksum, hash, hash_in_format};
#[cfg(feature = "net")]
pub(crate) use encode::write_changes;
pub(crate) use encode::{delta, to_bytes, to_bytes_of};
pub use envelope::RULES_VERSION;
pub(crate) use envelope::Versions;
