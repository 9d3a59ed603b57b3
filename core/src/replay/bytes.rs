//! The file format of a replay.

use alloc::string::String;
use alloc::vec::Vec;

use crate::codec::{StateHash, Versions, hash_in_format, to_bytes_of};
use crate::error::Error;
use crate::format::FileKind;
use crate::limits::MAX_TICK;
use crate::schema::bytes::{Reader, Writer, serde_as_file};
use crate::world::{RecordedTick, Replay, Snapshot};

serde_as_file!(Replay);

impl Replay {
    /// The replay, to save or send. Equal replays give equal bytes on every platform.
    ///
    /// One that was read from an older file keeps its versions, so that the module of its rules can still read it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let versions = Versions { format: self.format, rules: self.rules };
        FileKind::Replay.seal(versions, |writer| {
            writer.blob(&to_bytes_of(&self.start.state, versions));
            writer.varint(self.records.len() as u64);
            self.records.iter().for_each(|record| write_record(writer, record));
        })
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this version or an older one.
    ///
    /// # Errors
    ///
    /// As [`Snapshot::from_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (rules, mut reader) = FileKind::Replay.open(bytes)?;
        let (format, start) = (reader.format(), reader.blob());
        reader.check()?;
        let start = Snapshot::from_bytes(start)?;
        let count = reader.varint();
        reader.require(count <= MAX_TICK - start.state.tick + 1, "it has too many ticks");
        let records = list(&mut reader, count, read_record);
        let first = records.first().filter(|first| first.commands.is_empty() && first.keyframe.is_none());
        reader.require(
            first.is_some_and(|first| first.hash == hash_in_format(&start.state, format)),
            "its first tick is not its start",
        );
        reader.finish()?;
        Ok(Self { format, rules, start, records })
    }
}

fn write_record(writer: &mut Writer, record: &RecordedTick) {
    let RecordedTick { commands, hash, attachments, keyframe } = record;
    writer.raw(&hash.to_bytes());
    writer.varint(commands.len() as u64);
    commands.iter().for_each(|command| writer.row(command));
    writer.varint(attachments.len() as u64);
    for (name, bytes) in attachments {
        writer.blob(name.as_bytes());
        writer.blob(bytes);
    }
    writer.blob(keyframe.as_deref().unwrap_or_default());
}

fn read_record(reader: &mut Reader<'_>) -> RecordedTick {
    let hash = StateHash::from_bytes(reader.array());
    let count = reader.varint();
    let commands = list(reader, count, Reader::row);
    let count = reader.varint();
    let attachments: Vec<(String, Vec<u8>)> = list(reader, count, |reader| {
        let name = core::str::from_utf8(reader.blob());
        reader.require(name.is_ok(), "a name is not UTF-8");
        (name.unwrap_or_default().into(), reader.blob().into())
    });
    reader.require(attachments.is_sorted_by(|a, b| a.0 < b.0), "its attachments repeat or are out of order");
    let keyframe = Some(reader.blob()).filter(|delta| !delta.is_empty()).map(Into::into);
    RecordedTick { commands, hash, attachments, keyframe }
}

/// Grows with what is really there, whatever count is claimed.
fn list<'a, T>(reader: &mut Reader<'a>, count: u64, read: impl Fn(&mut Reader<'a>) -> T) -> Vec<T> {
    let mut items = Vec::with_capacity(count.min(4) as usize);
    while (items.len() as u64) < count && reader.is_sound() {
        items.push(read(reader));
    }
    items
}
