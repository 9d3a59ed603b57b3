//! The bytes of jobs and their results: every number is eight bytes, and a list follows its length.
//!
//! serde and postcard would do, but they add kilobytes to the wasm module that every game ships.

use super::{Detour, Drift, Frame, Job, Output, Pose, Refusal, Source, Stray};

/// What is left of a message. A read past its end gives zeros and spoils it, so no read returns an error.
pub struct Reader<'a>(Option<&'a [u8]>);

impl<'a> Reader<'a> {
    /// Reads a whole message, which must have no bytes over.
    pub fn read<T: Wire>(bytes: &'a [u8]) -> Result<T, Refusal> {
        let mut reader = Self(Some(bytes));
        let value = T::take(&mut reader);
        if reader.0.is_some_and(<[u8]>::is_empty) { Ok(value) } else { Err(Refusal::Malformed) }
    }

    #[inline(never)]
    fn bytes(&mut self, length: u64) -> &'a [u8] {
        let split = self.0.and_then(|rest| rest.split_at_checked(length.try_into().ok()?));
        self.0 = split.map(|(_, rest)| rest);
        split.map_or(&[], |(bytes, _)| bytes)
    }
}

pub trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(reader: &mut Reader) -> Self;
}

#[inline(never)]
fn put_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    (bytes.len() as u64).put(out);
    out.extend_from_slice(bytes);
}

impl Wire for u64 {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_le_bytes());
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        reader.bytes(8).try_into().map_or(0, Self::from_le_bytes)
    }
}

macro_rules! numbers {
    ($($type:ty: $from:expr),*) => {$(
        impl Wire for $type {
            fn put(&self, out: &mut Vec<u8>) {
                (*self as u64).put(out);
            }

            fn take(reader: &mut Reader) -> Self {
                $from(u64::take(reader))
            }
        }
    )*};
}

numbers!(u32: |word| word as u32, i64: u64::cast_signed, bool: |word| word != 0);

impl Wire for Vec<u8> {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self, out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let length = u64::take(reader);
        reader.bytes(length).into()
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), out);
    }

    fn take(reader: &mut Reader) -> Self {
        Self::from_utf8_lossy(&Vec::take(reader)).into()
    }
}

impl Wire for [u8; 32] {
    fn put(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }

    fn take(reader: &mut Reader) -> Self {
        reader.bytes(32).try_into().unwrap_or_default()
    }
}

impl Wire for [i64; 2] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|number| number.put(out));
    }

    fn take(reader: &mut Reader) -> Self {
        [i64::take(reader), i64::take(reader)]
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u64).put(out);
        self.iter().for_each(|item| item.put(out));
    }

    fn take(reader: &mut Reader) -> Self {
        let (mut items, length) = (Self::new(), u64::take(reader));
        // A false length runs out of bytes before it runs out of memory.
        while (items.len() as u64) < length && reader.0.is_some() {
            items.push(T::take(reader));
        }
        items
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(reader: &mut Reader) -> Self {
        bool::take(reader).then(|| T::take(reader))
    }
}

impl Wire for Source {
    fn put(&self, out: &mut Vec<u8>) {
        let (Self::Scene(bytes) | Self::Replay(bytes)) = self;
        matches!(self, Self::Replay(_)).put(out);
        bytes.put(out);
    }

    fn take(reader: &mut Reader) -> Self {
        let (is_replay, bytes) = (bool::take(reader), Vec::take(reader));
        if is_replay { Self::Replay(bytes) } else { Self::Scene(bytes) }
    }
}

impl Wire for Result<Output, Refusal> {
    fn put(&self, out: &mut Vec<u8>) {
        let (tag, cause): (u64, &str) = match self {
            Ok(_) => (0, ""),
            Err(Refusal::OtherSources) => (1, ""),
            Err(Refusal::Script(cause)) => (2, cause),
            Err(Refusal::Snapshot(cause)) => (3, cause),
            Err(Refusal::Malformed) => (4, ""),
        };
        tag.put(out);
        put_bytes(cause.as_bytes(), out);
        self.iter().for_each(|output| output.put(out));
    }

    fn take(reader: &mut Reader) -> Self {
        match (u64::take(reader), String::take(reader)) {
            (0, _) => Ok(Output::take(reader)),
            (1, _) => Err(Refusal::OtherSources),
            (2, cause) => Err(Refusal::Script(cause)),
            (3, cause) => Err(Refusal::Snapshot(cause)),
            _ => Err(Refusal::Malformed),
        }
    }
}

/// A field that is left out of a list here fails to compile.
macro_rules! records {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Wire for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }

            fn take(reader: &mut Reader) -> Self {
                Self { $($field: Wire::take(reader)),* }
            }
        }
    )*};
}

records! {
    Job {
        source, from, until, round_trip, save_at, frames_every, frames_at, restore_at, drift_ticks, control,
        detours, flip_bit_at
    }
    Detour { at, ticks, commands_from }
    Output {
        first_tick, hashes, contact_changes, events, reused_bodies, largest_turn, moved, saves, frames, restored,
        pose_only
    }
    Drift { strays, curve }
    Stray { first_different_tick, position, turn, velocity }
    Frame { tick, bodies }
    Pose { name, position, heading }
}

#[cfg(test)]
mod tests {
    use isostep::Lanes;

    use crate::*;

    #[test]
    fn a_job_and_its_result_come_back_whole_or_not_at_all() {
        let scene = br#"{"gravity": [0, -10], "bodies": [{"id": "ball", "shapes": [{"circle": 1}]}]}"#;
        let job = Job {
            source: Source::Scene(scene.into()),
            until: 3,
            save_at: vec![1],
            frames_every: Some(2),
            frames_at: vec![2, 3],
            restore_at: vec![1, 2],
            drift_ticks: 2,
            control: true,
            detours: vec![Detour { at: 1, ticks: 2, commands_from: 3 }],
            flip_bit_at: Some(2),
            ..Job::default()
        };
        let request = job.to_request();
        assert_eq!(decode(&request), Ok(job.clone()));
        assert!((0..request.len()).all(|length| decode::<Job>(&request[..length]).is_err()));

        let reply = answer(&request, Lanes::Scalar);
        let output = Output::from_reply(&reply).unwrap();
        assert_eq!((output.hashes.len(), output.restored.strays.len(), output.moved), (4, 2, true));
        assert_eq!(output.frames.iter().map(|frame| frame.tick).collect::<Vec<_>>(), [0, 2, 3]);
        assert!(output.frames[1].bodies[0].position[1] < 0);
        assert_eq!(Ok(output), run::run(&job, Lanes::Scalar));
        assert!((0..reply.len()).all(|length| Output::from_reply(&reply[..length]).is_err()));

        let unreadable = Job { from: Some(vec![1]), ..job }.to_request();
        assert!(matches!(Output::from_reply(&answer(&unreadable, Lanes::Scalar)), Err(Refusal::Snapshot(_))));
    }
}
