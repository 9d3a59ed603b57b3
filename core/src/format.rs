//! The kinds of file, and the version of their bytes.

use core::fmt;

use xxhash_rust::xxh3::xxh3_64;

/// The version of the byte formats that this build writes. It reads this one and all before it.
pub const FORMAT_VERSION: u32 = 3;

/// What some bytes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// From [`Snapshot::to_bytes`](crate::Snapshot::to_bytes).
    Snapshot,
    /// From [`Snapshot::delta_from`](crate::Snapshot::delta_from).
    Delta,
    /// From [`Replay::to_bytes`](crate::replay::Replay::to_bytes).
    Replay,
}

impl FileKind {
    /// What the first four bytes say, if they are one of ours.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        [Self::Snapshot, Self::Delta, Self::Replay].into_iter().find(|kind| bytes.starts_with(kind.magic()))
    }

    /// The first byte is no text in any encoding that scenes come in.
    pub(crate) const fn magic(self) -> &'static [u8; 4] {
        match self {
            Self::Snapshot => b"\x89isS",
            Self::Delta => b"\x89isD",
            Self::Replay => b"\x89isR",
        }
    }

    /// The hash that seals files and packets. Inlined, each use would add a kilobyte to the wasm module.
    #[inline(never)]
    pub(crate) fn seal_of(bytes: &[u8]) -> u64 {
        xxh3_64(bytes)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Snapshot => "snapshot",
            Self::Delta => "delta",
            Self::Replay => "replay",
        })
    }
}
