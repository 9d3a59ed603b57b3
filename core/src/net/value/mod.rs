//! Plain values: what inputs, commands and a game's state are made of, in any language.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "IEEE arithmetic on a game's numbers")]

mod bytes;
mod deserialize;
mod diff;
mod limits;
pub(super) mod scaled;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

pub use diff::diff;
pub use limits::ValueLimits;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

/// What JSON can hold, and also bytes, wide integers and keys of any kind.
///
/// Inputs and commands travel as these, so Rust and JavaScript agree on their bytes and their limits.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Nothing: `null`, `None` or `()`.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i128),
    /// Any other number. Make it with [`Value::number`], so that each number has one form.
    Float(f64),
    /// A string, or a variant of an enum that holds nothing.
    Text(String),
    /// A list of bytes, such as a `Vec<u8>`.
    Bytes(Vec<u8>),
    /// An array, a tuple or a set.
    List(Vec<Value>),
    /// An object, a struct or a map, in its own order. A variant with contents is a map of one entry.
    Map(Vec<(Value, Value)>),
}

/// Why a value was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(String);

impl ValueError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl From<ValueError> for crate::Error {
    fn from(error: ValueError) -> Self {
        Self::BadValue(error.0)
    }
}

impl serde::ser::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

impl serde::de::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

impl Value {
    /// The value of anything that serde can serialize. A `HashMap` or a `HashSet` comes out sorted.
    ///
    /// # Errors
    /// If its `Serialize` fails.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Result<Self, ValueError> {
        super::canonical::build::<super::canonical::Node>(value).map(|node| node.value)
    }

    /// Reads it as one of your own types.
    ///
    /// # Errors
    /// If it does not fit that type.
    pub fn to<T: DeserializeOwned>(&self) -> Result<T, ValueError> {
        T::deserialize(self)
    }

    /// An `Int` if the number is whole and exact, and otherwise a `Float`.
    pub fn number(number: f64) -> Self {
        let whole = number as i64;
        if whole.unsigned_abs() <= 1 << 53 && (whole as f64).to_bits() == number.to_bits() {
            Self::Int(whole.into())
        } else {
            // Processors give a NaN different bits.
            Self::Float(if number.is_nan() { f64::NAN } else { number })
        }
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The field of this name, if it is a map that has one.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(key, _)| matches!(key, Self::Text(key) if key == name)).map(|(_, value)| value)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<i32> for Value {
    fn from(whole: i32) -> Self {
        Self::Int(whole.into())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Int(whole) => serializer.serialize_i128(*whole),
            Self::Float(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.serialize_bytes(bytes),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}

/// Much as JSON, for messages.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(whole) => write!(f, "{whole}"),
            Self::Float(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Bytes(bytes) => write!(f, "{bytes:?}"),
            Self::List(items) => {
                f.write_str("[")?;
                items.iter().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", comma(index)))?;
                f.write_str("]")
            }
            Self::Map(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{key}: {value}", comma(index))?;
                }
                f.write_str("}")
            }
        }
    }
}
