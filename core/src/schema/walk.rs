//! A record as a sequence of numbers and names.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Field, Type, Value};
use crate::math::Fx;

/// What a number means. That fixes its width in a hash, its coding in bytes and its unit in a diff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Flag,
    /// Whether an optional value follows.
    Presence,
    /// Which variant of an enum this is, with its name.
    Variant(&'static str),
    U8,
    U16,
    U32,
    U64,
    I32,
    I64,
    Fx,
    Body,
    Joint,
    Turn,
}

/// The solver's format of a field, which a diff turns into the user's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Q18 solver units a second.
    Speed,
    /// Q32 solver units a second.
    FineSpeed,
    /// The speed of the body's rim.
    Spin,
    /// Q30.
    Direction,
}

/// One step of the path to a value.
#[derive(Clone, Copy)]
pub(crate) enum Label {
    Field(&'static str, Option<Measure>),
    Index(usize),
}

/// Takes the values of a record in order.
pub(crate) trait Sink: Sized {
    fn number(&mut self, kind: Kind, value: i64);

    fn text(&mut self, text: &str);

    /// The key of a convex piece, as its bits. `split` gives it as smaller numbers, to a sink that stores differences.
    fn piece(&mut self, _bits: u64, split: impl FnOnce(&mut Self)) {
        split(self);
    }

    #[inline(always)]
    fn labelled(&mut self, _: Label, value: &impl Walk) {
        value.walk(self);
    }

    /// An enum. `walk` gives its tag and fields, to a sink that does not go by the table.
    #[inline(always)]
    fn choice(&mut self, _: &Type, _: &dyn Value, walk: impl FnOnce(&mut Self)) {
        walk(self);
    }

    /// Values that follow from the rest of the record. Only files hold them, from format `since` on.
    #[inline(always)]
    fn derived(&mut self, _since: u32, _walk: impl FnOnce(&mut Self)) {}

    /// A field that format 1 lacks.
    fn later(&mut self, coding: Coding, value: &impl Walk, is_default: bool);
}

/// What the codec needs to know of a field.
#[derive(Clone, Copy)]
pub(crate) struct Coding {
    /// Empty if the field's own parts are to be named in its place.
    pub key: &'static str,
    pub measure: Option<Measure>,
    /// The first format that has it.
    pub since: u32,
}

impl Coding {
    pub const fn of(field: &Field) -> Self {
        Self { key: if field.is_flat_record() { "" } else { field.key }, measure: None, since: field.since }
    }

    pub const fn label(self) -> Label {
        Label::Field(self.key, self.measure)
    }
}

#[inline(always)]
pub(crate) fn walk_field<T: Walk + PartialEq>(
    sink: &mut impl Sink,
    coding: Coding,
    value: &T,
    default: impl FnOnce() -> T,
) {
    if coding.since == 1 {
        sink.labelled(coding.label(), value);
    } else {
        sink.later(coding, value, *value == default());
    }
}

/// Gives its values to a sink. Different values give different sequences, none a prefix of another.
pub(crate) trait Walk {
    fn walk(&self, sink: &mut impl Sink);
}

macro_rules! integers {
    ($($integer:ident => $kind:ident),*) => {$(
        impl Walk for $integer {
            #[inline(always)]
            fn walk(&self, sink: &mut impl Sink) {
                sink.number(Kind::$kind, *self as i64);
            }
        }
    )*};
}

integers!(u8 => U8, u16 => U16, u32 => U32, u64 => U64, i32 => I32, i64 => I64);

impl Walk for bool {
    #[inline(always)]
    fn walk(&self, sink: &mut impl Sink) {
        sink.number(Kind::Flag, (*self).into());
    }
}

impl Walk for Fx {
    #[inline(always)]
    fn walk(&self, sink: &mut impl Sink) {
        sink.number(Kind::Fx, self.to_bits());
    }
}

macro_rules! texts {
    ($($text:ty),*) => {$(
        impl Walk for $text {
            fn walk(&self, sink: &mut impl Sink) {
                sink.text(self);
            }
        }
    )*};
}

texts!(String, Arc<str>);

impl<T: Walk> Walk for Option<T> {
    #[inline(always)]
    fn walk(&self, sink: &mut impl Sink) {
        sink.number(Kind::Presence, self.is_some().into());
        if let Some(value) = self {
            value.walk(sink);
        }
    }
}

impl<T: Walk> Walk for Box<T> {
    fn walk(&self, sink: &mut impl Sink) {
        T::walk(self, sink);
    }
}

impl<T: Walk, const N: usize> Walk for [T; N] {
    #[inline(always)]
    fn walk(&self, sink: &mut impl Sink) {
        for (index, item) in self.iter().enumerate() {
            sink.labelled(Label::Index(index), item);
        }
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn walk(&self, sink: &mut impl Sink) {
        sink.labelled(Label::Field("length", None), &(self.len() as u32));
        for (index, item) in self.iter().enumerate() {
            sink.labelled(Label::Index(index), item);
        }
    }
}
