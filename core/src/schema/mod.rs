//! What the declarations in `def` and `command` say, as data.
//!
//! `record!` and `choice!` turn a declaration into a Rust type, a table that
//! describes it ([`Type`]), and access to its parts by number ([`Value`]). The scene reader and writer, serde,
//! range checks, edits in play and the wasm bindings walk those tables, and the JSON Schema and the TypeScript
//! types are generated from them. So none of these names a field.

pub(crate) mod bytes;
mod changes;
mod declared;
mod field;
pub(crate) mod macros;
pub(crate) mod serde;
mod value;
pub(crate) mod walk;

pub(crate) use changes::check_editable;
pub use changes::{Changes, set_keys};
pub use declared::{Declared, Record};
pub use field::{Field, Range, Variant};
pub(crate) use field::{camel_case, camel_length, spaced};
pub use value::Value;
pub(crate) use value::no_such_part;

use crate::error::{Error, check_range};
use crate::math::Fx;

/// What a [`Value`] is, and so what its number and its parts mean.
#[derive(Clone, Copy)]
pub enum Type {
    /// The number is 0 or 1.
    Flag,
    /// The number is from `low` to `high`.
    Whole {
        /// The least.
        low: i64,
        /// The most.
        high: i64,
    },
    /// The number holds 64 unsigned bits.
    Wide,
    /// The number holds the bits of an [`Fx`].
    Number,
    /// It has [text](Value::text).
    Text,
    /// The parts are x and y, each a [`Number`](Self::Number).
    Vector,
    /// It has two parts.
    Pair(&'static Type),
    /// The number counts the parts.
    List(&'static Type),
    /// The number is 1 if it has its part, and else 0.
    Optional(&'static Type),
    /// A named struct. The parts are its fields.
    Record(&'static str, &'static [Field]),
    /// A named enum. The number is the place of its variant, and the parts are that variant's fields.
    Choice(&'static str, &'static [Variant]),
    /// Named [`Changes`] to a record of this type. The parts are the list of keys and the record.
    Changes(&'static Type),
}

impl Type {
    /// The fields of a record, or of the variant that `value` is.
    pub fn fields(&self, value: &dyn Value) -> &'static [Field] {
        match *self {
            Self::Record(_, fields) => fields,
            Self::Choice(_, variants) => variants[value.number() as usize].fields,
            _ => &[],
        }
    }

    /// The variants of an enum.
    pub fn variants(&self) -> &'static [Variant] {
        if let Self::Choice(_, variants) = *self { variants } else { &[] }
    }

    /// The type of the part of `value` at `index`, or `None` past the last.
    pub fn part(&self, value: &dyn Value, index: usize) -> Option<&'static Self> {
        match *self {
            Self::Vector => (index < 2).then_some(&Self::Number),
            Self::Pair(item) => (index < 2).then_some(item),
            Self::List(item) | Self::Optional(item) => (index < value.number() as usize).then_some(item),
            Self::Changes(record) => [&Self::List(&Self::Text), record].get(index).copied(),
            _ => self.fields(value).get(index).map(|field| field.ty),
        }
    }

    /// The index and type of each part of `value`.
    pub fn parts(&self, value: &dyn Value) -> impl Iterator<Item = (usize, &'static Self)> {
        (0..).map_while(move |index| Some((index, self.part(value, index)?)))
    }

    /// Whether two values of this type are equal.
    pub fn equal(&self, a: &dyn Value, b: &dyn Value) -> bool {
        a.number() == b.number()
            && a.text() == b.text()
            && self.parts(a).all(|(index, ty)| ty.equal(a.part(index), b.part(index)))
    }

    /// Makes `target` equal to `source`.
    pub fn copy(&self, source: &dyn Value, target: &mut dyn Value) {
        target.set_number(source.number());
        target.set_text(source.text());
        for (index, ty) in self.parts(source) {
            ty.copy(source.part(index), target.part_mut(index));
        }
    }

    /// Refuses a record or variant with a field outside its range. `meter` is a metre in the world's units.
    /// Lists are left to the caller, who can say which item is at fault.
    pub fn check(&self, value: &dyn Value, meter: Fx) -> Result<(), Error> {
        for (index, field) in self.fields(value).iter().enumerate() {
            match (field.range, field.ty) {
                (Some(range), ty) => ty.check_numbers(value.part(index), field.words, range.scaled(meter))?,
                (None, Self::Record(..)) => field.ty.check(value.part(index), meter)?,
                (None, Self::Optional(inner @ Self::Record(..))) if value.part(index).number() == 1 => {
                    inner.check(value.part(index).part(0), meter)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn check_numbers(&self, value: &dyn Value, name: &'static str, range: [Fx; 2]) -> Result<(), Error> {
        let number = match self {
            Self::Number => Fx::from_bits(value.number()),
            Self::Whole { .. } => Fx::from_int(i32::try_from(value.number()).unwrap_or(i32::MAX)),
            _ => {
                let mut parts = self.parts(value);
                return parts.try_for_each(|(index, ty)| ty.check_numbers(value.part(index), name, range));
            }
        };
        check_range(name, number, range[0], range[1])
    }

    /// Calls `visit` with each field of a record, and with those of its [flat](Field::flat) records in their
    /// place.
    pub fn each_field(&self, visit: &mut dyn FnMut(&'static Field)) {
        let Self::Record(_, fields) = *self else { return };
        for field in fields {
            if field.is_flat_record() { field.ty.each_field(visit) } else { visit(field) }
        }
    }

    /// The field with this key among [those of a record](Self::each_field), and the way to it.
    pub fn find(&self, key: &str) -> Option<(&'static Field, Path)> {
        let Self::Record(_, fields) = *self else { return None };
        fields.iter().enumerate().find_map(|(index, field)| match field.is_flat_record() {
            true => field.ty.find(key).map(|(field, inner)| (field, Path(index, Some(inner.0)))),
            false => (field.key == key).then_some((field, Path(index, None))),
        })
    }
}

/// Leads from a record to one of its fields, or to a field of a flat record in it.
#[derive(Clone, Copy)]
pub struct Path(usize, Option<usize>);

impl Path {
    /// The field's value in `record`.
    pub fn get(self, record: &dyn Value) -> &dyn Value {
        let outer = record.part(self.0);
        self.1.map_or(outer, |index| outer.part(index))
    }

    /// The same, to change.
    pub fn get_mut(self, record: &mut dyn Value) -> &mut dyn Value {
        let outer = record.part_mut(self.0);
        match self.1 {
            Some(index) => outer.part_mut(index),
            None => outer,
        }
    }
}
