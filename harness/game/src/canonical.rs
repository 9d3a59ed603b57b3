//! A state as JSON that depends only on its content, and tells any two different states apart.
//!
//! serde_json would write NaN and both infinities as `null`, refuse a map whose keys are tuples, and keep
//! the order of a `HashMap`.

use serde::Serialize;
use serde::ser::{self, Serializer};
use serde_json::{Error, Value};

type Json = Result<String, Error>;

pub fn to_json(value: &(impl Serialize + ?Sized)) -> Json {
    value.serialize(Canonical)
}

fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

/// An enum's variant with its contents, or without one the contents alone.
fn tagged(variant: Option<&str>, json: String) -> String {
    match variant {
        Some(variant) => format!("{{{}:{json}}}", quote(variant)),
        None => json,
    }
}

struct Canonical;

/// The elements or entries of a value so far.
#[derive(Default)]
struct Parts {
    variant: Option<&'static str>,
    parts: Vec<String>,
    /// Of the map entry whose value comes next.
    key: String,
}

impl Parts {
    fn of(variant: &'static str) -> Result<Self, Error> {
        Ok(Self { variant: Some(variant), ..Self::default() })
    }

    fn join(self, open: char, close: char) -> Json {
        Ok(tagged(self.variant, format!("{open}{}{close}", self.parts.join(","))))
    }
}

macro_rules! plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Json {
            Ok(value.to_string())
        }
    )*};
}

macro_rules! float {
    ($($method:ident: $type:ty),*) => {$(
        /// The shortest digits that give the same bits back. Every NaN is alike: wasm leaves their bits open.
        fn $method(self, value: $type) -> Json {
            Ok(if value.is_finite() { format!("{value:?}") } else { format!("\"{value}\"") })
        }
    )*};
}

impl Serializer for Canonical {
    type Ok = String;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    plain!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    plain!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);
    plain!(serialize_bool: bool);
    float!(serialize_f32: f32, serialize_f64: f64);

    fn serialize_char(self, value: char) -> Json {
        Ok(quote(&value.to_string()))
    }

    fn serialize_str(self, value: &str) -> Json {
        Ok(quote(value))
    }

    fn serialize_bytes(self, value: &[u8]) -> Json {
        Ok(format!("\"{}\"", hex::encode(value)))
    }

    fn serialize_none(self) -> Json {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Json {
        // `Some(None)` and `Some(())` are not `None`.
        let json = to_json(value)?;
        let ambiguous = json == "null" || json.starts_with(r#"{"Some":"#);
        Ok(tagged(ambiguous.then_some("Some"), json))
    }

    fn serialize_unit(self) -> Json {
        Ok("null".into())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Json {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Json {
        Ok(quote(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Json {
        to_json(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Json {
        Ok(tagged(Some(variant), to_json(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts, Error> {
        Ok(Parts::default())
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts, Error> {
        Ok(Parts::default())
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Parts, Error> {
        Ok(Parts::default())
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts, Error> {
        Parts::of(variant)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts, Error> {
        Ok(Parts::default())
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Parts, Error> {
        Ok(Parts::default())
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts, Error> {
        Parts::of(variant)
    }
}

macro_rules! array {
    ($($kind:ident::$method:ident),*) => {$(
        impl ser::$kind for Parts {
            type Ok = String;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
                to_json(value).map(|json| self.parts.push(json))
            }

            fn end(self) -> Json {
                self.join('[', ']')
            }
        }
    )*};
}

array!(SerializeSeq::serialize_element, SerializeTuple::serialize_element);
array!(SerializeTupleStruct::serialize_field, SerializeTupleVariant::serialize_field);

macro_rules! object {
    ($($kind:ident),*) => {$(
        impl ser::$kind for Parts {
            type Ok = String;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), Error> {
                to_json(value).map(|json| self.parts.push(format!("{}:{json}", quote(key))))
            }

            fn end(self) -> Json {
                self.join('{', '}')
            }
        }
    )*};
}

object!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Parts {
    type Ok = String;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        let json = to_json(key)?;
        self.key = if json.starts_with('"') { json } else { quote(&json) };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        to_json(value).map(|json| self.parts.push(format!("{}:{json}", self.key)))
    }

    fn end(mut self) -> Json {
        self.parts.sort_unstable();
        self.join('{', '}')
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn values_that_plain_json_would_confuse_stay_apart() {
        let floats = [0.0, -0.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e-45, 0.1f32.next_up()];
        assert_eq!(to_json(&floats).unwrap(), r#"[0.0,-0.0,"NaN","inf","-inf",1e-45,0.10000001]"#);
        assert_eq!(to_json(&[None, Some(None), Some(Some(1))]).unwrap(), r#"[null,{"Some":null},1]"#);
    }

    #[test]
    fn a_map_of_any_keys_is_written_in_one_order() {
        #[derive(Serialize)]
        enum Tile {
            Air,
            Door { open: bool },
        }
        let tiles =
            HashMap::from([((1, 0), Tile::Air), ((0, 2), Tile::Door { open: true }), ((0, 1), Tile::Air)]);
        assert_eq!(
            to_json(&tiles).unwrap(),
            r#"{"[0,1]":"Air","[0,2]":{"Door":{"open":true}},"[1,0]":"Air"}"#
        );
    }
}
