//! How large a value may be.

use alloc::format;

use super::{Value, ValueError};

/// Bounds the work that one value costs everyone who reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueLimits {
    /// What to call the value in an error, such as "an input".
    pub what: &'static str,
    /// The most lists and maps inside one another.
    pub depth: usize,
    /// The most values in all, lists and maps included. The name of a field does not count.
    pub values: usize,
    /// The most bytes of its encoding.
    pub bytes: usize,
    /// Whether to refuse what a room cannot save: NaN, the infinities, and a field named `__proto__`.
    pub plain: bool,
}

impl ValueLimits {
    /// For inputs, which every machine reads on every tick.
    pub const INPUT: Self = Self { what: "an input", depth: 16, values: 256, bytes: 8192, plain: true };
    /// For commands and messages, which are read once.
    pub const COMMAND: Self = Self { what: "a command", depth: 16, values: 4096, bytes: 16_384, plain: true };
    /// For a game's whole state.
    pub const STATE: Self =
        Self { what: "a state", depth: 256, values: 1 << 24, bytes: usize::MAX, plain: false };

    /// Counts one more value, which is inside `depth` lists and maps. Whoever builds a value from untrusted data
    /// calls this as it goes.
    ///
    /// # Errors
    /// If that is one too many, or too deep.
    pub fn count(&self, counted: &mut usize, depth: usize) -> Result<(), ValueError> {
        *counted += 1;
        if depth > self.depth {
            Err(ValueError(format!("{} nests deeper than {}", self.what, self.depth)))
        } else if *counted > self.values {
            Err(ValueError(format!("{} holds more than {} values", self.what, self.values)))
        } else {
            Ok(())
        }
    }

    pub(in crate::net) fn check_length(&self, length: usize) -> Result<(), ValueError> {
        if length <= self.bytes {
            return Ok(());
        }
        Err(ValueError(format!("{} is at most {} bytes, not {length}", self.what, self.bytes)))
    }

    /// Checks all but the length of the encoding.
    pub(in crate::net) fn check_contents(&self, value: &Value) -> Result<(), ValueError> {
        self.visit(value, &mut 0, 0)
    }

    fn visit(&self, value: &Value, counted: &mut usize, depth: usize) -> Result<(), ValueError> {
        self.count(counted, depth)?;
        let refuse = |what| Err(ValueError(format!("{} holds {what}, which cannot be saved", self.what)));
        match value {
            Value::Float(number) if self.plain && !number.is_finite() => {
                refuse("a number that is not finite")
            }
            Value::List(items) => items.iter().try_for_each(|item| self.visit(item, counted, depth + 1)),
            Value::Map(entries) => entries.iter().try_for_each(|(key, value)| {
                match key {
                    Value::Text(name) if self.plain && name == "__proto__" => {
                        refuse("a field named __proto__")?
                    }
                    Value::Text(_) => {}
                    key => self.visit(key, counted, depth + 1)?,
                }
                self.visit(value, counted, depth + 1)
            }),
            _ => Ok(()),
        }
    }
}

impl Value {
    /// Checks that [`from_bytes`](Self::from_bytes) would take it under these limits.
    ///
    /// # Errors
    /// The first limit that it breaks.
    pub fn check(&self, limits: ValueLimits) -> Result<(), ValueError> {
        limits.check_contents(self)?;
        limits.check_length(self.to_bytes().len())
    }
}
