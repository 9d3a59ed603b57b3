//! Reads what [`Writer`] wrote.

use super::model::Model;
use super::writer::{Row, Writer};
use crate::error::Error;
use crate::format::FileKind;
use crate::math::Fx;

/// The first failure sticks, and whatever is read after it means nothing. Every loop asks
/// [`is_sound`](Self::is_sound) and every number takes at least a bit, so work is bounded by the input.
pub(crate) struct Reader<'a> {
    kind: FileKind,
    rest: &'a [u8],
    /// The unread bits of the last byte of bits, under a leading one.
    bits: u32,
    model: Model,
    failure: Option<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn new(kind: FileKind, bytes: &'a [u8]) -> Self {
        Self { kind, rest: bytes, bits: 1, model: Model::new(1), failure: None }
    }

    /// Of the file, which decides the fields and tables that it has.
    pub fn format(&self) -> u32 {
        self.model.format
    }

    pub fn set_format(&mut self, format: u32) {
        self.model.format = format;
    }

    #[cold]
    pub fn fail(&mut self, why: &'static str) {
        self.failure.get_or_insert(why);
    }

    #[inline]
    pub fn require(&mut self, condition: bool, why: &'static str) {
        if !condition {
            self.fail(why);
        }
    }

    pub fn is_sound(&self) -> bool {
        self.failure.is_none()
    }

    pub fn check(&self) -> Result<(), Error> {
        self.failure.map_or(Ok(()), |why| Err(Error::Unreadable { kind: self.kind, why }))
    }

    /// Checks, and that nothing is left over.
    pub fn finish(self) -> Result<(), Error> {
        let kind = self.kind;
        self.end().map_err(|why| Error::Unreadable { kind, why })
    }

    /// The same, with only the cause of a failure.
    pub(super) fn end(mut self) -> Result<(), &'static str> {
        self.require(self.rest.is_empty() && self.bits.is_power_of_two(), "it goes on after its end");
        self.failure.map_or(Ok(()), Err)
    }

    /// Empty on failure.
    #[inline]
    pub fn raw(&mut self, length: usize) -> &'a [u8] {
        let split = self.rest.split_at_checked(length);
        self.require(split.is_some(), "it ends too soon");
        let (taken, rest) = split.unwrap_or_default();
        self.rest = rest;
        taken
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        self.raw(N).try_into().unwrap_or([0; N])
    }

    pub fn blob(&mut self) -> &'a [u8] {
        let length = usize::try_from(self.varint()).unwrap_or(usize::MAX);
        self.raw(length)
    }

    pub fn varint(&mut self) -> u64 {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array();
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 && (shift < 63 || byte <= 1) {
                return value;
            }
        }
        self.fail("a number is too long");
        0
    }

    #[inline]
    pub fn bit(&mut self) -> bool {
        if self.bits == 1 {
            self.bits = 0x100 | u32::from(self.array::<1>()[0]);
        }
        let set = self.bits & 1 == 1;
        self.bits >>= 1;
        set
    }

    pub fn begin_table(&mut self) {
        self.model.clear();
    }

    /// Begins a row that is stored against `old`, or else against the row before.
    pub fn expect(&mut self, old: Option<&dyn Row>) {
        match old {
            Some(old) => Writer::imitate_in(&mut self.model, old),
            None => self.model.follow(),
        }
    }

    // Out of line, or it would be copied for each field of each record.
    #[inline(never)]
    pub fn number(&mut self) -> i64 {
        let difference = if self.bit() { self.signed() } else { 0 };
        self.expected_plus(difference)
    }

    // Out of line, or it would be copied for each field of each record.
    #[inline(never)]
    pub fn fx(&mut self) -> Fx {
        let mut difference = 0;
        if self.bit() {
            let nibbles: u32 = (0..3).map(|place| u32::from(self.bit()) << place).sum();
            difference = self.signed() << (4 * nibbles);
        }
        Fx::from_bits(self.expected_plus(difference))
    }

    pub fn text(&mut self) -> &str {
        let length = u32::try_from(self.number());
        self.require(length.is_ok(), "a number is too large for its field");
        let length = length.unwrap_or(0) as usize;
        let shared = usize::from(self.array::<1>()[0]);
        self.require(shared <= length.min(self.model.text.len()), "a name repeats more than there is");
        let rest = self.raw(length.saturating_sub(shared));
        self.model.text.truncate(shared);
        self.model.text.extend_from_slice(rest);
        core::str::from_utf8(&self.model.text).unwrap_or_else(|_| {
            self.failure.get_or_insert("a name is not UTF-8");
            ""
        })
    }

    #[inline]
    fn signed(&mut self) -> i64 {
        let folded = self.varint();
        (folded >> 1) as i64 ^ -((folded & 1) as i64)
    }

    #[inline]
    fn expected_plus(&mut self, difference: i64) -> i64 {
        let value = self.model.advance();
        *value = value.wrapping_add(difference);
        *value
    }
}
