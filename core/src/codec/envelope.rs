//! What every snapshot, delta and replay begins and ends with.

use alloc::vec::Vec;

use crate::error::Error;
use crate::format::{FORMAT_VERSION, FileKind};
use crate::schema::bytes::{Reader, Writer};

/// The version of all that decides a result: maths, mass, defaults, the step and queries. Peers agree only
/// if theirs are equal.
pub const RULES_VERSION: u32 = 3;

/// The versions that a file carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Versions {
    pub format: u32,
    pub rules: u32,
}

impl Versions {
    pub const CURRENT: Self = Self { format: FORMAT_VERSION, rules: RULES_VERSION };
}

impl FileKind {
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
