//! Packs records into the bytes that are hashed.
//!
//! The fields are those of format 1, for good. What later formats add goes to a second stream, and only where it is
//! not at its default. If that stream is not empty, its digest follows the first. So a new field changes no digest of a
//! state that does not use it, and no two states give the same bytes, since a reader of the first stream could tell
//! where it ends.

use sha2::{Digest, Sha256};
use xxhash_rust::xxh3::Xxh3Default;

use super::Method;
use crate::schema::walk::{Coding, Kind, Sink, Walk};

/// Chosen at run time, once for each buffer, so that the code that packs exists once.
#[allow(clippy::large_enum_variant, reason = "it lives on the stack, since a digest must not allocate")]
enum Function {
    Hash(Sha256),
    Checksum(Xxh3Default),
}

impl Function {
    fn new(is_hash: bool) -> Self {
        if is_hash { Self::Hash(Sha256::new()) } else { Self::Checksum(Xxh3Default::new()) }
    }

    fn absorb(&mut self, bytes: &[u8]) {
        match self {
            Self::Hash(function) => function.update(bytes),
            Self::Checksum(function) => function.update(bytes),
        }
    }

    /// A checksum fills the first 8 bytes.
    fn finish(&mut self) -> [u8; 32] {
        match self {
            Self::Hash(function) => core::mem::take(function).finalize().into(),
            Self::Checksum(function) => padded(function.digest()),
        }
    }

    fn is_hash(&self) -> bool {
        matches!(self, Self::Hash(_))
    }

    /// How many bytes of a digest count.
    fn width(&self) -> usize {
        if self.is_hash() { 32 } else { 8 }
    }
}

fn padded(checksum: u64) -> [u8; 32] {
    let mut digest = [0; 32];
    digest[..8].copy_from_slice(&checksum.to_le_bytes());
    digest
}

/// Large enough to spread the cost of a call to the function, and small enough for the stack and the cache.
const BUFFER_BYTES: usize = 8192;
/// Holds any record that owns no list or name.
const WINDOW_BYTES: usize = 192;

/// Holds all the later fields of such a record, each with its offset and key.
const LATER_WINDOW_BYTES: usize = 512;

/// The second stream.
struct Later {
    /// Made when there is something for it.
    function: Option<Function>,
    /// Between records it has room for a window.
    buffer: [u8; 4 * LATER_WINDOW_BYTES],
    used: usize,
}

/// Packs records into a buffer, and empties that into the function.
pub(super) struct Packer {
    pub method: Method,
    function: Function,
    buffer: [u8; BUFFER_BYTES],
    used: usize,
    /// How many bytes have left the buffer.
    flushed: u64,
    later: Later,
    /// What comes now belongs to the second stream.
    pub is_later: bool,
}

impl Packer {
    pub fn digest(method: Method, contents: &mut dyn FnMut(&mut Self)) -> [u8; 32] {
        let mut packer = Self {
            method,
            function: Function::new(method.is_hash),
            buffer: [0; BUFFER_BYTES],
            used: 0,
            flushed: 0,
            later: Later { function: None, buffer: [0; _], used: 0 },
            is_later: false,
        };
        contents(&mut packer);
        packer.flush();
        packer.flush_later();
        if let Some(later) = &mut packer.later.function {
            packer.function.absorb(&later.finish()[..later.width()]);
        }
        packer.function.finish()
    }

    fn flush(&mut self) {
        self.function.absorb(&self.buffer[..self.used]);
        self.flushed += self.used as u64;
        self.used = 0;
    }

    fn flush_later(&mut self) {
        let Later { function, buffer, used } = &mut self.later;
        if *used > 0 {
            function.get_or_insert_with(|| Function::new(self.function.is_hash())).absorb(&buffer[..*used]);
            *used = 0;
        }
    }

    #[inline(always)]
    fn keep_room_for_later(&mut self) {
        if self.later.used > self.later.buffer.len() - LATER_WINDOW_BYTES {
            self.flush_later();
        }
    }

    /// One check for room serves a whole record, which then compiles to plain stores.
    #[inline(always)]
    pub fn pack_row(&mut self, fill: impl FnOnce(&mut Window<'_>)) {
        if self.used > BUFFER_BYTES - WINDOW_BYTES {
            self.flush();
        }
        let (start, later) = (self.flushed + self.used as u64, Some(&mut self.later));
        let bytes = &mut self.buffer[self.used..][..WINDOW_BYTES];
        let mut window = Window { bytes, used: 0, start, later, has_later: false };
        fill(&mut window);
        self.used += window.used;
        if window.has_later {
            self.keep_room_for_later();
        }
    }

    /// Adds one value to the stream whose turn it is.
    #[inline(always)]
    fn pack(&mut self, fill: impl FnOnce(&mut Window<'_>)) {
        let before = self.flushed + self.used as u64;
        self.pack_row(fill);
        if self.is_later {
            self.divert((before - self.flushed) as usize);
        }
    }

    /// Moves the end of the buffer to the second stream.
    #[cold]
    fn divert(&mut self, start: usize) {
        let moved = &self.buffer[start..self.used];
        self.later.buffer[self.later.used..][..moved.len()].copy_from_slice(moved);
        self.later.used += moved.len();
        self.keep_room_for_later();
        self.used = start;
    }

    /// Turns to the second stream, and says there what follows and where in the first it belongs. Returns the
    /// value to put back in `is_later` afterwards.
    pub fn begin_later(&mut self, key: &str) -> bool {
        let was_later = core::mem::replace(&mut self.is_later, true);
        self.number(Kind::U64, (self.flushed + self.used as u64) as i64);
        self.text(key);
        was_later
    }

    /// Adds a digest that was made by the same method.
    pub fn put_digest(&mut self, digest: &[u8; 32]) {
        self.bytes(&digest[..self.function.width()]);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        bytes.chunks(WINDOW_BYTES).for_each(|chunk| self.pack(|window| window.put(chunk)));
    }
}

impl Sink for Packer {
    // Out of line, or it would be copied for each field of each record.
    #[inline(never)]
    fn number(&mut self, kind: Kind, value: i64) {
        self.pack(|window| window.number(kind, value));
    }

    fn text(&mut self, text: &str) {
        self.number(Kind::U32, text.len() as i64);
        self.bytes(text.as_bytes());
    }

    #[inline(always)]
    fn later(&mut self, coding: Coding, value: &impl Walk, is_default: bool) {
        if !is_default {
            let was_later = self.begin_later(coding.key);
            value.walk(self);
            self.is_later = was_later;
        }
    }

    fn piece(&mut self, bits: u64, _: impl FnOnce(&mut Self)) {
        self.pack(|window| window.put(&bits.to_le_bytes()));
    }
}

pub(super) struct Window<'a> {
    bytes: &'a mut [u8],
    used: usize,
    /// Where `bytes` begin in the first stream.
    start: u64,
    /// `None` if `bytes` are of the second stream already.
    later: Option<&'a mut Later>,
    /// The record has a later field that is not at its default.
    has_later: bool,
}

impl Window<'_> {
    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        self.bytes[self.used..][..bytes.len()].copy_from_slice(bytes);
        self.used += bytes.len();
    }
}

impl Sink for Window<'_> {
    #[inline(always)]
    fn number(&mut self, kind: Kind, value: i64) {
        match kind {
            Kind::Flag | Kind::Presence | Kind::Variant(_) | Kind::U8 => self.put(&[value as u8]),
            Kind::U16 => self.put(&(value as u16).to_le_bytes()),
            Kind::U32 | Kind::I32 | Kind::Body | Kind::Joint | Kind::Turn => {
                self.put(&(value as u32).to_le_bytes())
            }
            Kind::U64 | Kind::I64 | Kind::Fx => self.put(&value.to_le_bytes()),
        }
    }

    #[inline(always)]
    fn later(&mut self, coding: Coding, value: &impl Walk, is_default: bool) {
        if is_default {
            return;
        }
        let offset = self.start + self.used as u64;
        let (bytes, used) = match &mut self.later {
            Some(later) => (&mut later.buffer[..], &mut later.used),
            None => (&mut *self.bytes, &mut self.used),
        };
        let mut window =
            Window { bytes: &mut bytes[*used..], used: 0, start: offset, later: None, has_later: false };
        window.number(Kind::U64, offset as i64);
        window.number(Kind::U32, coding.key.len() as i64);
        window.put(coding.key.as_bytes());
        value.walk(&mut window);
        *used += window.used;
        self.has_later = true;
    }

    fn text(&mut self, _: &str) {
        unreachable!("a record with a name needs dropping, and is not packed into one window");
    }

    #[inline(always)]
    fn piece(&mut self, bits: u64, _: impl FnOnce(&mut Self)) {
        self.put(&bits.to_le_bytes());
    }
}
