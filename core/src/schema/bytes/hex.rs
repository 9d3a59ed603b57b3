//! The engine's bytes inside serde's formats.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Bytes in a binary format, and hex digits in one for people.
pub(crate) struct Bytes(pub Vec<u8>);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_bytes(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return deserializer.deserialize_byte_buf(BytesVisitor);
        }
        let text = String::deserialize(deserializer)?;
        let digit = |pair: &[u8], index: usize| char::from(*pair.get(index)?).to_digit(16);
        let bytes =
            text.as_bytes().chunks(2).map(|pair| Some((digit(pair, 0)? * 16 + digit(pair, 1)?) as u8));
        bytes
            .collect::<Option<_>>()
            .map(Self)
            .ok_or_else(|| de::Error::custom("expected pairs of hex digits"))
    }
}

struct BytesVisitor;

impl de::Visitor<'_> for BytesVisitor {
    type Value = Bytes;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Bytes, E> {
        Ok(Bytes(bytes.into()))
    }
}

/// Implements serde's traits for what has a file format.
macro_rules! serde_as_file {
    ($name:ident) => {
        /// As the bytes of its file, or their hex digits in a format for people.
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::schema::bytes::Bytes(self.to_bytes()).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let bytes = $crate::schema::bytes::Bytes::deserialize(deserializer)?;
                Self::from_bytes(&bytes.0).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use serde_as_file;
