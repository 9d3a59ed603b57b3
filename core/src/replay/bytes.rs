//! The file format of a replay.

use alloc::string::String;
use alloc::vec::Vec;

use super::recording::Frame;
use super::{BodyEdit, BodyRef, Command, JointEdit, JointRef, Replay};
use crate::codec::record::{Kind, Label, Read, Sink, Walk, variants};
use crate::codec::{FileKind, Reader, StateHash, Writer};
use crate::error::Error;
use crate::limits::MAX_TICK;
use crate::world::Snapshot;

variants! {
    Command else (Self::SeedRandom { seed: 0 }) {
        0 => Spawn { def },
        1 => Body { body, edit },
        2 => AddJoint { body_a, body_b, def },
        3 => Joint { joint, edit },
        4 => SetGravity { gravity },
        5 => SetSleep { sleep },
        6 => SeedRandom { seed },
    }
    BodyRef else (Self::from("")) { 0 => Id { id }, 1 => Name { name } }
    JointRef else (Self::from("")) { 0 => Id { id }, 1 => Name { name } }
    BodyEdit else (Self::Wake) {
        0 => Remove {},
        1 => Wake {},
        2 => Position { position },
        3 => Angle { angle },
        4 => Velocity { velocity },
        5 => AngularVelocity { angular_velocity },
        6 => Impulse { impulse, point },
        7 => AngularImpulse { impulse },
        8 => Force { force, point },
        9 => Torque { torque },
        10 => Kind { kind },
        11 => Damping { linear, angular },
        12 => GravityScale { scale },
        13 => FixedRotation { fixed },
        14 => Bullet { bullet },
        15 => UserData { user_data },
        16 => AddShape { def },
        17 => RemoveShape { shape },
        18 => SetShape { shape, def },
        19 => Friction { shape, friction },
        20 => Restitution { shape, restitution },
        21 => Density { shape, density },
        22 => Filter { shape, filter },
    }
    JointEdit else (Self::Remove) {
        0 => Remove {},
        1 => Motor { motor },
        2 => Limits { limits },
        3 => Spring { spring },
        4 => Rest { rest },
        5 => Target { target },
    }
}

impl Replay {
    /// The replay, to save or send. Equal replays give equal bytes on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        FileKind::Replay.seal(self.rules, |writer| {
            writer.blob(&self.start.to_bytes());
            writer.varint(self.frames.len() as u64);
            self.frames.iter().for_each(|frame| write_frame(writer, frame));
        })
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this version or an older one.
    ///
    /// # Errors
    ///
    /// As [`Snapshot::from_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (rules, mut reader) = FileKind::Replay.open(bytes)?;
        let start = reader.blob();
        reader.check()?;
        let start = Snapshot::from_bytes(start)?;
        let count = reader.varint();
        reader.require(count <= MAX_TICK - start.state.tick + 1, "it has too many ticks");
        let frames = list(&mut reader, count, read_frame);
        let first = frames.first().filter(|first| first.commands.is_empty() && first.keyframe.is_none());
        reader.require(
            first.is_some_and(|first| first.hash == start.hash()),
            "its first tick is not its start",
        );
        reader.finish()?;
        Ok(Self { rules, start, frames })
    }
}

fn write_frame(writer: &mut Writer, frame: &Frame) {
    let Frame { commands, hash, attachments, keyframe } = frame;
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

fn read_frame(reader: &mut Reader<'_>) -> Frame {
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
    Frame { commands, hash, attachments, keyframe }
}

/// Grows with what is really there, whatever count is claimed.
fn list<'a, T>(reader: &mut Reader<'a>, count: u64, read: impl Fn(&mut Reader<'a>) -> T) -> Vec<T> {
    let mut items = Vec::with_capacity(count.min(4) as usize);
    while (items.len() as u64) < count && reader.is_sound() {
        items.push(read(reader));
    }
    items
}
