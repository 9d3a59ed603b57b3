//! A checksum of any value that serde can serialize.

use alloc::string::{String, ToString};
use core::fmt::Display;

use serde::ser::{self, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A digest of any serializable value that is the same on every platform, for [`GameState::checksum`]. It
/// allocates nothing.
///
/// The order of a map's entries does not count, so a `HashMap` is fine. Serde shows a set as a sequence, whose
/// order does: use a `BTreeSet`. Fields that serde skips are not covered.
///
/// ```
/// use isostep::net::rollback::{GameState, checksum};
///
/// #[derive(Clone, serde::Serialize)]
/// struct Game {
///     scores: std::collections::HashMap<u8, u32>,
/// }
///
/// impl GameState for Game {
///     fn checksum(&self) -> u64 {
///         checksum(self)
///     }
/// }
/// ```
///
/// # Panics
///
/// If the value refuses to be serialized. A digest of the rest would hide a desync.
///
/// [`GameState::checksum`]: super::GameState::checksum
pub fn checksum(value: &(impl Serialize + ?Sized)) -> u64 {
    let mut digest = Digest(0);
    if let Err(Refusal(why)) = value.serialize(&mut digest) {
        panic!("the game's state cannot be serialized for its checksum: {why}");
    }
    digest.0
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Refusal(String);

impl ser::Error for Refusal {
    fn custom<T: Display>(why: T) -> Self {
        Self(why.to_string())
    }
}

type Done = Result<(), Refusal>;

/// Each piece is hashed with the digest so far as its seed, so pieces cannot run into each other.
struct Digest(u64);

impl Digest {
    fn add(&mut self, bytes: &[u8]) -> Done {
        self.0 = xxh3_64_with_seed(bytes, self.0);
        Ok(())
    }

    fn open(&mut self, variant: u32) -> Result<Compound<'_>, Refusal> {
        self.add(&variant.to_le_bytes())?;
        Ok(Compound { digest: self, entry: Self(0), entries: 0 })
    }
}

/// A sequence, record or map in progress.
struct Compound<'a> {
    digest: &'a mut Digest,
    /// Of a map: the digest of the present entry, and the sum of those before, which has no order.
    entry: Digest,
    entries: u64,
}

impl Compound<'_> {
    /// Nine bytes, which no number has, so that the end of a list is not taken for one more item.
    fn close(self) -> Done {
        let mut bytes = [0xff; 9];
        bytes[..8].copy_from_slice(&self.entries.to_le_bytes());
        self.digest.add(&bytes)
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Done {
            self.add(&value.to_le_bytes())
        }
    )*};
}

#[allow(clippy::disallowed_types, reason = "a game's floats are only read as bits")]
impl<'a> Serializer for &'a mut Digest {
    type Ok = ();
    type Error = Refusal;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_bool(self, value: bool) -> Done {
        self.serialize_u8(value.into())
    }

    fn serialize_f32(self, value: f32) -> Done {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Done {
        // Processors give a NaN different bits.
        self.serialize_u64(if value.is_nan() { u64::MAX } else { value.to_bits() })
    }

    fn serialize_char(self, value: char) -> Done {
        self.serialize_u32(value.into())
    }

    fn serialize_str(self, value: &str) -> Done {
        self.add(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.add(value)
    }

    fn serialize_none(self) -> Done {
        self.serialize_u32(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.serialize_newtype_variant("", 1, "", value)
    }

    fn serialize_unit(self) -> Done {
        self.add(&[])
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, variant: u32, _: &str) -> Done {
        self.serialize_u32(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        variant: u32,
        _: &str,
        value: &T,
    ) -> Done {
        self.serialize_u32(variant)?;
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>, Refusal> {
        self.open(0)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>, Refusal> {
        self.open(0)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Compound<'a>, Refusal> {
        self.open(0)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        variant: u32,
        _: &str,
        _: usize,
    ) -> Result<Compound<'a>, Refusal> {
        self.open(variant)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>, Refusal> {
        self.open(0)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Compound<'a>, Refusal> {
        self.open(0)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        variant: u32,
        _: &str,
        _: usize,
    ) -> Result<Compound<'a>, Refusal> {
        self.open(variant)
    }
}

/// A field's name counts, since serde may leave out the fields before it.
macro_rules! compounds {
    ($($kind:ident::$method:ident($($name:ident)?)),*) => {$(
        impl ser::$kind for Compound<'_> {
            type Ok = ();
            type Error = Refusal;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &str,)? value: &T) -> Done {
                $(self.digest.add($name.as_bytes())?;)?
                value.serialize(&mut *self.digest)
            }

            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
}

compounds!(
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name),
    SerializeStructVariant::serialize_field(name)
);

impl ser::SerializeMap for Compound<'_> {
    type Ok = ();
    type Error = Refusal;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.entry = Digest(0);
        key.serialize(&mut self.entry)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut self.entry)?;
        self.entries = self.entries.wrapping_add(self.entry.0);
        Ok(())
    }

    fn end(self) -> Done {
        self.close()
    }
}
