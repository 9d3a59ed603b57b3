//! What every snapshot, delta and replay begins and ends with.

use alloc::vec::Vec;
use core::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::{Reader, Writer};
use crate::error::Error;

/// The version of the byte formats that this build writes. It reads this one and all before it.
pub const FORMAT_VERSION: u32 = 2;

/// The version of all that decides a result: maths, mass, defaults, the step and queries. Peers agree only
/// if theirs are equal.
pub const RULES_VERSION: u32 = 2;

/// The versions that a file carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Versions {
    pub format: u32,
    pub rules: u32,
}

impl Versions {
    pub const CURRENT: Self = Self { format: FORMAT_VERSION, rules: RULES_VERSION };
}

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
    const fn magic(self) -> &'static [u8; 4] {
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

    /// Writes the header, the contents and the seal.
    pub(crate) fn seal(
        self,
        Versions { format, rules }: Versions,
        contents: impl FnOnce(&mut Writer),
    ) -> Vec<u8> {
        let mut writer = Writer::new(format);
        writer.raw(self.magic());
        writer.varint(format.into());
        writer.varint(rules.into());
        contents(&mut writer);
        let mut bytes = writer.finish();
        bytes.extend(Self::seal_of(&bytes).to_le_bytes());
        bytes
    }

    /// Checks the header and the seal. Returns the rules version, and a reader that knows the format.
    pub(crate) fn open(self, bytes: &[u8]) -> Result<(u32, Reader<'_>), Error> {
        let refuse = |why| Err(Error::Unreadable { kind: self, why });
        match Self::of(bytes) {
            Some(kind) if kind == self => {}
            Some(Self::Snapshot) => return refuse("it is a snapshot"),
            Some(Self::Delta) => return refuse("it is a delta"),
            Some(Self::Replay) => return refuse("it is a replay"),
            None if bytes.is_empty() => return refuse("it is empty"),
            None => return refuse("it does not begin as one does"),
        }
        let sealed =
            bytes.split_last_chunk().filter(|(body, seal)| Self::seal_of(body).to_le_bytes() == **seal);
        let Some((body, _)) = sealed else { return refuse("it is cut short or damaged") };
        let mut reader = Reader::new(self, body);
        reader.raw(self.magic().len());
        let [format, rules] = [(); 2].map(|()| u32::try_from(reader.varint()).unwrap_or(u32::MAX));
        reader.require(format > 0 && rules > 0, "its version is zero");
        reader.check()?;
        for (what, found, known) in [("format", format, FORMAT_VERSION), ("rules", rules, RULES_VERSION)] {
            if found > known {
                return Err(Error::Newer { kind: self, what, found, known });
            }
        }
        reader.set_format(format);
        Ok((rules, reader))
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
