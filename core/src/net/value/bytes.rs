//! The encoding of a value. Replays and saves hold it, so it never changes.
//!
//! Each value begins with a byte: its kind in the top three bits, and a number in the other five. From 31 up, the
//! rest of the number follows as LEB128. A short key is spelt out once, and after that given by its index.

use alloc::format;
use alloc::vec::Vec;

use super::scaled::{self, SCALES};
use super::{Value, ValueError, ValueLimits};

// The kinds. The number of the last five is a length, a count or an index.
const SIMPLE: u8 = 0;
const INT: u8 = 1;
const TEXT: u8 = 2;
const BYTES: u8 = 3;
const LIST: u8 = 4;
const MAP: u8 = 5;
const KNOWN_KEY: u8 = 6;

// The numbers of the kind `SIMPLE`.
const NULL: u128 = 0;
const FALSE: u128 = 1;
const TRUE: u128 = 2;
const DOUBLE: u128 = 3;
const FIRST_SCALE: u128 = 4;

const LONG: u8 = 31;
/// Longer keys are always spelt out, so that a few bytes cannot stand for a huge value.
const MAX_KNOWN_KEY_BYTES: usize = 32;
/// So are keys beyond this many different ones, which keeps the search for a key short.
const MAX_KNOWN_KEYS: usize = 256;

fn remember<'a>(keys: &mut Vec<&'a str>, name: &'a str) {
    if name.len() <= MAX_KNOWN_KEY_BYTES && keys.len() < MAX_KNOWN_KEYS {
        keys.push(name);
    }
}

impl Value {
    /// Its bytes. Equal values have equal bytes, on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.value(self);
        writer.bytes
    }

    /// Reads untrusted bytes that [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// If they are damaged, or the value breaks a limit.
    pub fn from_bytes(bytes: &[u8], limits: ValueLimits) -> Result<Self, ValueError> {
        limits.check_length(bytes.len())?;
        let mut reader = Reader { rest: bytes, keys: Vec::new(), limits, counted: 0 };
        let value = reader.value(0)?;
        limits.check_contents(&value)?;
        // Refuses bytes left over, and any second spelling of a value.
        if value.to_bytes() == bytes { Ok(value) } else { Err(reader.damaged()) }
    }
}

#[derive(Default)]
struct Writer<'a> {
    bytes: Vec<u8>,
    keys: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    fn head(&mut self, kind: u8, number: u128) {
        self.bytes.push(kind << 5 | number.min(LONG.into()) as u8);
        if let Some(rest) = number.checked_sub(LONG.into()) {
            self.varint(rest);
        }
    }

    fn varint(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn blob(&mut self, kind: u8, bytes: &[u8]) {
        self.head(kind, bytes.len() as u128);
        self.bytes.extend_from_slice(bytes);
    }

    fn value(&mut self, value: &'a Value) {
        match value {
            Value::Null => self.head(SIMPLE, NULL),
            Value::Bool(flag) => self.head(SIMPLE, if *flag { TRUE } else { FALSE }),
            Value::Int(whole) => self.head(INT, scaled::zigzag(*whole)),
            Value::Float(number) => self.float(*number),
            Value::Text(text) => self.blob(TEXT, text.as_bytes()),
            Value::Bytes(bytes) => self.blob(BYTES, bytes),
            Value::List(items) => {
                self.head(LIST, items.len() as u128);
                items.iter().for_each(|item| self.value(item));
            }
            Value::Map(entries) => {
                self.head(MAP, entries.len() as u128);
                for (key, value) in entries {
                    self.key(key);
                    self.value(value);
                }
            }
        }
    }

    fn float(&mut self, number: f64) {
        let number = match Value::number(number) {
            Value::Int(whole) => return self.head(INT, scaled::zigzag(whole)),
            other => other.as_f64().unwrap_or(number),
        };
        for (code, scale) in (FIRST_SCALE..).zip(SCALES) {
            if let Some(packed) = scaled::pack(number, scale) {
                self.head(SIMPLE, code);
                return self.varint(packed.into());
            }
        }
        self.head(SIMPLE, DOUBLE);
        self.bytes.extend(number.to_le_bytes());
    }

    fn key(&mut self, key: &'a Value) {
        if let Value::Text(name) = key {
            if let Some(index) = self.keys.iter().position(|known| known == name) {
                return self.head(KNOWN_KEY, index as u128);
            }
            remember(&mut self.keys, name);
        }
        self.value(key);
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    keys: Vec<&'a str>,
    limits: ValueLimits,
    counted: usize,
}

impl<'a> Reader<'a> {
    fn damaged(&self) -> ValueError {
        ValueError(format!("the bytes of {} are damaged", self.limits.what))
    }

    fn take(&mut self, length: u128) -> Result<&'a [u8], ValueError> {
        let length = usize::try_from(length).map_err(|_| self.damaged())?;
        self.rest.split_off(..length).ok_or_else(|| self.damaged())
    }

    fn text(&mut self, length: u128) -> Result<&'a str, ValueError> {
        str::from_utf8(self.take(length)?).map_err(|_| self.damaged())
    }

    fn varint(&mut self) -> Result<u128, ValueError> {
        let mut number = 0;
        for shift in (0..u128::BITS).step_by(7) {
            let byte = self.take(1)?[0];
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(self.damaged())
    }

    fn head(&mut self) -> Result<(u8, u128), ValueError> {
        let byte = self.take(1)?[0];
        let rest = if byte & LONG == LONG { self.varint()? } else { 0 };
        Ok((byte >> 5, rest.saturating_add((byte & LONG).into())))
    }

    fn value(&mut self, depth: usize) -> Result<Value, ValueError> {
        let head = self.head()?;
        self.contents(head, depth)
    }

    fn contents(&mut self, head: (u8, u128), depth: usize) -> Result<Value, ValueError> {
        self.limits.count(&mut self.counted, depth)?;
        Ok(match head {
            (SIMPLE, NULL) => Value::Null,
            (SIMPLE, flag @ (FALSE | TRUE)) => Value::Bool(flag == TRUE),
            (SIMPLE, DOUBLE) => {
                Value::number(f64::from_le_bytes(self.take(8)?.try_into().map_err(|_| self.damaged())?))
            }
            (SIMPLE, code) if code - FIRST_SCALE < SCALES.len() as u128 => {
                Value::number(scaled::unpack(self.varint()? as u64, SCALES[(code - FIRST_SCALE) as usize]))
            }
            (INT, packed) => Value::Int(scaled::unzigzag(packed)),
            (TEXT, length) => self.text(length)?.into(),
            (BYTES, length) => Value::Bytes(self.take(length)?.into()),
            (LIST, count) => {
                let mut items = Vec::new();
                for _ in 0..count {
                    items.push(self.value(depth + 1)?);
                }
                Value::List(items)
            }
            (MAP, count) => {
                let mut entries = Vec::new();
                for _ in 0..count {
                    entries.push((self.key(depth + 1)?, self.value(depth + 1)?));
                }
                Value::Map(entries)
            }
            _ => return Err(self.damaged()),
        })
    }

    fn key(&mut self, depth: usize) -> Result<Value, ValueError> {
        match self.head()? {
            (KNOWN_KEY, index) if index < self.keys.len() as u128 => Ok(self.keys[index as usize].into()),
            (TEXT, length) => {
                let name = self.text(length)?;
                remember(&mut self.keys, name);
                Ok(name.into())
            }
            head => self.contents(head, depth),
        }
    }
}
