//! The one serializer for a game's state. What it builds never depends on the order of a hash table.
//!
//! It builds a checksum, a [`Value`](super::Value) or JSON, each an [`Output`].

#![allow(clippy::disallowed_types, reason = "a game's floats are only read")]

mod checksum;
mod ids;
mod json;
mod value;

use alloc::string::ToString;
use core::any::type_name;
use core::fmt::Display;
use core::marker::PhantomData;

pub use checksum::checksum;
pub(super) use checksum::mix;
pub use ids::{map_ids, marked_id, with_marked_ids};
pub use json::to_json;
use serde::ser::{self, Serialize, Serializer};
pub(super) use value::Node;

use super::ValueError;
use crate::Fx;

/// A value with nothing inside it.
#[derive(Clone, Copy)]
pub(super) enum Scalar<'a> {
    Null,
    Bool(bool),
    Byte(u8),
    Signed(i128),
    Unsigned(u128),
    Single(f32),
    Double(f64),
    Text(&'a str),
    /// The digits of an [`Fx`], for an output that is readable.
    Decimal(&'a str),
    Bytes(&'a [u8]),
}

/// A value with others inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Collection {
    List,
    HashSet,
    Struct,
    Map,
    HashMap,
}

/// What the serializer builds, from the leaves up.
pub(super) trait Output: Sized {
    /// Whether types should give their form for people, such as digits, and not their bits.
    const IS_READABLE: bool;
    /// The contents of a collection so far.
    type Parts: Default;

    fn scalar(scalar: Scalar<'_>) -> Self;
    fn some(contents: Self) -> Self;
    fn variant(index: u32, name: &'static str, contents: Option<Self>) -> Self;
    /// Adds an item, or with a key a field or an entry.
    fn add(parts: &mut Self::Parts, collection: Collection, key: Option<Self>, value: Self);
    fn finish(parts: Self::Parts, collection: Collection) -> Self;

    /// A struct that only wraps its contents.
    fn newtype(_name: &str, contents: Self) -> Self {
        contents
    }

    /// The key of a struct's field.
    fn field_name(name: &'static str) -> Self {
        Self::scalar(Scalar::Text(name))
    }

    /// Notes a field that `skip_serializing_if` has left out.
    fn skip_field(_parts: &mut Self::Parts) {}
}

type Built<O> = Result<O, ValueError>;

pub(super) fn build<O: Output>(value: &(impl Serialize + ?Sized)) -> Built<O> {
    value.serialize(Builder(PhantomData))
}

/// Whether `T` is, or refers to, a type of this name from any crate.
///
/// Serde presents a `HashSet` as it does a `Vec`, so only the type's name shows that its order means nothing.
fn is_named<T>(name: &str) -> bool {
    let path = type_name::<T>();
    path.bytes().position(|byte| byte == b'<').is_some_and(|end| path[..end].ends_with(name))
}

struct Builder<O>(PhantomData<O>);

/// A collection in progress.
struct Open<O: Output> {
    collection: Collection,
    variant: Option<(u32, &'static str)>,
    parts: O::Parts,
    /// Of the map entry whose value comes next.
    key: Option<O>,
}

impl<O: Output> Open<O> {
    fn new(collection: Collection, variant: Option<(u32, &'static str)>) -> Built<Self> {
        Ok(Self { collection, variant, parts: O::Parts::default(), key: None })
    }

    fn add(&mut self, key: Option<O>, value: &(impl Serialize + ?Sized)) -> Built<()> {
        O::add(&mut self.parts, self.collection, key, build(value)?);
        Ok(())
    }

    fn close(self) -> Built<O> {
        let contents = O::finish(self.parts, self.collection);
        Ok(match self.variant {
            Some((index, name)) => O::variant(index, name, Some(contents)),
            None => contents,
        })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $scalar:ident),* $(,)?) => {$(
        fn $method(self, value: $type) -> Built<O> {
            Ok(O::scalar(Scalar::$scalar(value.into())))
        }
    )*};
}

impl<O: Output> Serializer for Builder<O> {
    type Ok = O;
    type Error = ValueError;
    type SerializeSeq = Open<O>;
    type SerializeTuple = Open<O>;
    type SerializeTupleStruct = Open<O>;
    type SerializeTupleVariant = Open<O>;
    type SerializeMap = Open<O>;
    type SerializeStruct = Open<O>;
    type SerializeStructVariant = Open<O>;

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Signed,
        serialize_i16(i16) => Signed,
        serialize_i32(i32) => Signed,
        serialize_i64(i64) => Signed,
        serialize_i128(i128) => Signed,
        serialize_u8(u8) => Byte,
        serialize_u16(u16) => Unsigned,
        serialize_u32(u32) => Unsigned,
        serialize_u64(u64) => Unsigned,
        serialize_u128(u128) => Unsigned,
        serialize_f32(f32) => Single,
        serialize_f64(f64) => Double,
        serialize_str(&str) => Text,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn is_human_readable(&self) -> bool {
        O::IS_READABLE
    }

    fn serialize_char(self, value: char) -> Built<O> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Built<O> {
        let text = value.to_string();
        Ok(O::scalar(if type_name::<T>() == type_name::<Fx>() {
            Scalar::Decimal(&text)
        } else {
            Scalar::Text(&text)
        }))
    }

    fn serialize_none(self) -> Built<O> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built<O> {
        build(value).map(O::some)
    }

    fn serialize_unit(self) -> Built<O> {
        Ok(O::scalar(Scalar::Null))
    }

    fn serialize_unit_struct(self, _: &str) -> Built<O> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, index: u32, name: &'static str) -> Built<O> {
        Ok(O::variant(index, name, None))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Built<O> {
        build(value).map(|contents| O::newtype(name, contents))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        index: u32,
        name: &'static str,
        value: &T,
    ) -> Built<O> {
        Ok(O::variant(index, name, Some(build(value)?)))
    }

    fn serialize_seq(self, _: Option<usize>) -> Built<Open<O>> {
        Open::new(Collection::List, None)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Built<O> {
        let mut open =
            Open::new(if is_named::<I>("HashSet") { Collection::HashSet } else { Collection::List }, None)?;
        items.into_iter().try_for_each(|item| open.add(None, &item))?;
        open.close()
    }

    fn serialize_tuple(self, _: usize) -> Built<Open<O>> {
        Open::new(Collection::List, None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Built<Open<O>> {
        Open::new(Collection::List, None)
    }

    fn serialize_tuple_variant(self, _: &str, index: u32, name: &'static str, _: usize) -> Built<Open<O>> {
        Open::new(Collection::List, Some((index, name)))
    }

    fn serialize_map(self, _: Option<usize>) -> Built<Open<O>> {
        Open::new(Collection::Map, None)
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(self, entries: I) -> Built<O> {
        let mut open =
            Open::new(if is_named::<I>("HashMap") { Collection::HashMap } else { Collection::Map }, None)?;
        entries.into_iter().try_for_each(|(key, value)| open.add(Some(build(&key)?), &value))?;
        open.close()
    }

    fn serialize_struct(self, _: &str, _: usize) -> Built<Open<O>> {
        Open::new(Collection::Struct, None)
    }

    fn serialize_struct_variant(self, _: &str, index: u32, name: &'static str, _: usize) -> Built<Open<O>> {
        Open::new(Collection::Struct, Some((index, name)))
    }
}

macro_rules! lists {
    ($($kind:ident::$method:ident),*) => {$(
        impl<O: Output> ser::$kind for Open<O> {
            type Ok = O;
            type Error = ValueError;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Built<()> {
                self.add(None, value)
            }

            fn end(self) -> Built<O> {
                self.close()
            }
        }
    )*};
}

lists!(SerializeSeq::serialize_element, SerializeTuple::serialize_element);
lists!(SerializeTupleStruct::serialize_field, SerializeTupleVariant::serialize_field);

macro_rules! structs {
    ($($kind:ident),*) => {$(
        impl<O: Output> ser::$kind for Open<O> {
            type Ok = O;
            type Error = ValueError;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Built<()> {
                self.add(Some(O::field_name(name)), value)
            }

            fn skip_field(&mut self, _: &'static str) -> Built<()> {
                O::skip_field(&mut self.parts);
                Ok(())
            }

            fn end(self) -> Built<O> {
                self.close()
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl<O: Output> ser::SerializeMap for Open<O> {
    type Ok = O;
    type Error = ValueError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Built<()> {
        self.key = Some(build(key)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Built<()> {
        let key = self.key.take();
        self.add(key, value)
    }

    fn end(self) -> Built<O> {
        self.close()
    }
}
