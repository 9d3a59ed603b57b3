//! Writes numbers as differences from a [`Model`].

use alloc::vec::Vec;

use super::model::Model;
use crate::format::FORMAT_VERSION;
use crate::schema::walk::{Coding, Kind, Sink, Walk};
use crate::schema::{Type, Value};

/// Bytes and bits share one stream: a byte is set aside whenever a bit finds the last one full.
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// Where the last byte of bits is.
    bits_at: usize,
    /// The next bit of that byte, or zero if it is full.
    next_bit: u8,
    model: Model,
    /// Values pass into the model and are not written.
    is_imitating: bool,
}

impl Default for Writer {
    fn default() -> Self {
        Self::new(FORMAT_VERSION)
    }
}

impl Writer {
    /// Writes the fields that this format has.
    pub fn new(format: u32) -> Self {
        Self { bytes: Vec::new(), bits_at: 0, next_bit: 0, model: Model::new(format), is_imitating: false }
    }

    pub fn format(&self) -> u32 {
        self.model.format
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Bytes, after their length.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.varint(bytes.len() as u64);
        self.raw(bytes);
    }

    /// Unsigned LEB128.
    #[inline]
    pub fn varint(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }

    #[inline]
    pub fn bit(&mut self, set: bool) {
        if self.next_bit == 0 {
            (self.bits_at, self.next_bit) = (self.bytes.len(), 1);
            self.bytes.push(0);
        }
        self.bytes[self.bits_at] |= self.next_bit * u8::from(set);
        self.next_bit <<= 1;
    }

    /// Makes the next row independent of those before.
    pub fn begin_table(&mut self) {
        self.model.clear();
    }

    /// A row, as its difference from the row before.
    pub fn row(&mut self, row: &impl Walk) {
        self.added_row(row);
    }

    pub fn added_row(&mut self, row: &dyn Row) {
        self.model.follow();
        row.write(self);
    }

    /// Expects the next row to resemble `old`, which the reader has too.
    pub(super) fn imitate(&mut self, old: &dyn Row) {
        self.model.clear();
        self.is_imitating = true;
        old.write(self);
        self.is_imitating = false;
        self.model.rewind();
    }

    /// The same for a reader's model.
    pub(super) fn imitate_in(model: &mut Model, old: &dyn Row) {
        let mut writer = Self::new(model.format);
        core::mem::swap(&mut writer.model, model);
        writer.imitate(old);
        core::mem::swap(&mut writer.model, model);
    }

    /// A row, as its difference from one that the reader has.
    pub fn changed_row(&mut self, row: &dyn Row, old: &dyn Row) {
        self.imitate(old);
        row.write(self);
    }
}

/// A row of any table, so that the code for tables exists once.
pub(crate) trait Row {
    fn write(&self, writer: &mut Writer);
}

impl<T: Walk> Row for T {
    fn write(&self, writer: &mut Writer) {
        self.walk(writer);
    }
}

impl Sink for Writer {
    // Out of line, or it would be copied for each field of each record.
    #[inline(never)]
    fn number(&mut self, kind: Kind, value: i64) {
        let mut difference = value.wrapping_sub(core::mem::replace(self.model.advance(), value));
        if self.is_imitating {
            return;
        }
        self.bit(difference != 0);
        if difference == 0 {
            return;
        }
        if kind == Kind::Fx {
            // Round numbers end in many zeros.
            let nibbles = (difference.trailing_zeros() / 4).min(7);
            (0..3).for_each(|place| self.bit((nibbles >> place) & 1 == 1));
            difference >>= 4 * nibbles;
        }
        self.varint(((difference << 1) ^ (difference >> 63)) as u64);
    }

    #[inline(always)]
    fn later(&mut self, coding: Coding, value: &impl Walk, _: bool) {
        if coding.since <= self.format() {
            value.walk(self);
        }
    }

    fn choice(&mut self, ty: &Type, value: &dyn Value, _: impl FnOnce(&mut Self)) {
        write_by_table(self, ty, value);
    }

    fn derived(&mut self, since: u32, walk: impl FnOnce(&mut Self)) {
        if since <= self.format() {
            walk(self);
        }
    }

    fn text(&mut self, text: &str) {
        let alike = self.model.text.iter().zip(text.as_bytes()).take_while(|(old, new)| old == new);
        let shared = alike.take(u8::MAX.into()).count();
        self.number(Kind::U32, text.len() as i64);
        if !self.is_imitating {
            self.bytes.push(shared as u8);
            self.raw(&text.as_bytes()[shared..]);
        }
        self.model.text.truncate(shared);
        self.model.text.extend_from_slice(&text.as_bytes()[shared..]);
    }
}

/// Whether this format has the part at `index`.
pub(super) fn has_part(ty: &Type, value: &dyn Value, index: usize, format: u32) -> bool {
    ty.fields(value).get(index).is_none_or(|field| field.since <= format)
}

/// Writes the bytes that a [`Walk`] of the value would give.
fn write_by_table(writer: &mut Writer, ty: &Type, value: &dyn Value) {
    match ty {
        Type::Number => writer.number(Kind::Fx, value.number()),
        Type::Text => writer.text(value.text()),
        Type::Vector | Type::Pair(_) | Type::Record(..) | Type::Changes(_) => {}
        Type::Flag
        | Type::Whole { .. }
        | Type::Wide
        | Type::List(_)
        | Type::Optional(_)
        | Type::Choice(..) => {
            writer.number(Kind::I64, value.number());
        }
    }
    for (index, part) in ty.parts(value) {
        if has_part(ty, value, index, writer.format()) {
            write_by_table(writer, part, value.part(index));
        }
    }
}
