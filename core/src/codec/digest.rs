//! The hash and the checksum: two functions of the same packed records.

use core::fmt;

use sha2::{Digest, Sha256};
use xxhash_rust::xxh3::Xxh3Default;

use super::record::{Kind, Sink, Walk};
use super::tables::{Head, Table, Visitor, visit};
use crate::state::{PieceKey, Shared, State};

/// The SHA-256 of a world's whole state. It displays as 64 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateHash([u8; 32]);

impl StateHash {
    /// The hash that [`to_bytes`](Self::to_bytes) gave these bytes for.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The digest, to store or send.
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(crate) fn hash(state: &State) -> StateHash {
    StateHash(Packer::<Sha256>::digest(|packer| visit(state, state, packer)))
}

pub(crate) fn checksum(state: &State) -> u64 {
    u64::from_le_bytes(Packer::<Xxh3Default>::digest(|packer| visit(state, state, packer)))
}

trait Function: Default {
    type Output: AsRef<[u8]>;

    fn absorb(&mut self, bytes: &[u8]);

    fn finish(self) -> Self::Output;

    /// The section's digest, computed only if it has none yet.
    fn cached<T: Clone + Eq>(section: &Shared<T>, compute: impl FnOnce() -> Self::Output) -> Self::Output;
}

impl Function for Sha256 {
    type Output = [u8; 32];

    fn absorb(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }

    fn finish(self) -> [u8; 32] {
        self.finalize().into()
    }

    fn cached<T: Clone + Eq>(section: &Shared<T>, compute: impl FnOnce() -> [u8; 32]) -> [u8; 32] {
        section.hash(|_| compute())
    }
}

impl Function for Xxh3Default {
    type Output = [u8; 8];

    fn absorb(&mut self, bytes: &[u8]) {
        self.update(bytes);
    }

    fn finish(self) -> [u8; 8] {
        self.digest().to_le_bytes()
    }

    fn cached<T: Clone + Eq>(section: &Shared<T>, compute: impl FnOnce() -> [u8; 8]) -> [u8; 8] {
        section.checksum(|_| u64::from_le_bytes(compute())).to_le_bytes()
    }
}

/// Large enough to spread the cost of a call to the function, and small enough for the stack and the cache.
const BUFFER_BYTES: usize = 8192;
/// Holds any record that owns no list or name.
const WINDOW_BYTES: usize = 192;

/// Packs records into a buffer, and empties that into the function.
struct Packer<F> {
    function: F,
    buffer: [u8; BUFFER_BYTES],
    used: usize,
}

impl<F: Function> Packer<F> {
    fn digest(contents: impl FnOnce(&mut Self)) -> F::Output {
        let mut packer = Self { function: F::default(), buffer: [0; BUFFER_BYTES], used: 0 };
        contents(&mut packer);
        packer.flush();
        packer.function.finish()
    }

    #[inline(never)]
    fn flush(&mut self) {
        self.function.absorb(&self.buffer[..self.used]);
        self.used = 0;
    }

    /// One check for room serves a whole record, which then compiles to plain stores.
    #[inline(always)]
    fn pack(&mut self, fill: impl FnOnce(&mut Window<'_>)) {
        if self.used > BUFFER_BYTES - WINDOW_BYTES {
            self.flush();
        }
        let mut window = Window { bytes: &mut self.buffer[self.used..][..WINDOW_BYTES], used: 0 };
        fill(&mut window);
        self.used += window.used;
    }

    fn bytes(&mut self, bytes: &[u8]) {
        bytes.chunks(WINDOW_BYTES).for_each(|chunk| self.pack(|window| window.put(chunk)));
    }
}

impl<F: Function> Visitor for Packer<F> {
    fn head(&mut self, [head, _]: [Head; 2]) {
        head.walk(self);
    }

    fn table<T: Walk + Eq>(&mut self, Table { rows: [rows, _], .. }: Table<'_, T>) {
        self.number(Kind::U32, rows.len() as i64);
        for row in rows {
            if core::mem::needs_drop::<T>() {
                row.walk(self);
            } else {
                self.pack(|window| row.walk(window));
            }
        }
    }

    fn shared<T: Clone + Eq>(&mut self, [section, _]: [&Shared<T>; 2], tables: impl FnOnce(&mut Self)) {
        self.bytes(F::cached(section, || Self::digest(tables)).as_ref());
    }
}

impl<F: Function> Sink for Packer<F> {
    #[inline(never)]
    fn number(&mut self, kind: Kind, value: i64) {
        self.pack(|window| window.number(kind, value));
    }

    fn text(&mut self, text: &str) {
        self.number(Kind::U32, text.len() as i64);
        self.bytes(text.as_bytes());
    }

    fn piece(&mut self, key: PieceKey) {
        self.pack(|window| window.piece(key));
    }
}

struct Window<'a> {
    bytes: &'a mut [u8],
    used: usize,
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

    fn text(&mut self, _: &str) {
        unreachable!("a record with a name needs dropping, and is not packed into one window");
    }

    #[inline(always)]
    fn piece(&mut self, key: PieceKey) {
        self.put(&key.0.to_le_bytes());
    }
}
