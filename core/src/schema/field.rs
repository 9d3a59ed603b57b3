//! The rows of the tables, and the rules that a declaration can give them.

use super::{Type, Value};
use crate::math::Fx;

/// A field of a record or of a variant. Its `const` methods are the rules that may follow it in a declaration.
#[derive(Clone, Copy)]
pub struct Field {
    /// Its name in TypeScript and serde: that in Rust, in camel case.
    pub key: &'static str,
    /// Its name in a scene.
    pub scene_key: &'static str,
    /// Its name in an error.
    pub words: &'static str,
    /// Its documentation. Empty in wasm.
    pub doc: &'static str,
    /// What it holds.
    pub ty: &'static Type,
    /// What it holds unless it is given. `None` if it must be.
    pub default: Option<&'static dyn Value>,
    /// The first byte format that has it.
    pub since: u32,
    /// What every number in it must be within.
    pub range: Option<Range>,
    /// See [`flat`](Self::flat).
    pub is_flat: bool,
    /// See [`fixed`](Self::fixed).
    pub is_fixed: bool,
    /// See [`bits`](Self::bits).
    pub is_bits: bool,
    /// See [`by_hand`](Self::by_hand).
    pub is_by_hand: bool,
}

/// The least and the most that a number may be.
#[derive(Clone, Copy)]
pub struct Range {
    /// Both ends.
    pub ends: [Fx; 2],
    /// The ends are in metres, and scale with the world's units.
    pub in_meters: bool,
}

impl Range {
    /// Its ends in a world whose metre is `meter`.
    pub fn scaled(self, meter: Fx) -> [Fx; 2] {
        if self.in_meters { [self.ends[0] * meter, self.ends[1] * meter] } else { self.ends }
    }
}

const fn unless_wasm(doc: &'static str) -> &'static str {
    if cfg!(target_family = "wasm") { "" } else { doc }
}

impl Field {
    pub(crate) const fn new(
        [key, words, doc]: [&'static str; 3],
        ty: &'static Type,
        default: Option<&'static dyn Value>,
    ) -> Self {
        Self {
            key,
            scene_key: key,
            words,
            doc: unless_wasm(doc),
            ty,
            default,
            since: 1,
            range: None,
            is_flat: false,
            is_fixed: false,
            is_bits: false,
            is_by_hand: false,
        }
    }

    /// The byte format that adds it. Older files give it its default, at which it is in no digest. So the
    /// default must be what the engine did without the field, and can never change.
    pub const fn since(mut self, format: u32) -> Self {
        self.since = format;
        self
    }

    /// Every number in it is from `low` to `high`.
    pub const fn range(self, low: i32, high: i32) -> Self {
        self.between(Fx::from_int(low), Fx::from_int(high))
    }

    /// As [`range`](Self::range), without a top.
    pub const fn at_least(self, low: i32) -> Self {
        self.between(Fx::from_int(low), Fx::MAX)
    }

    /// As [`range`](Self::range), for ends that are not whole.
    pub const fn between(mut self, low: Fx, high: Fx) -> Self {
        self.range = Some(Range { ends: [low, high], in_meters: false });
        self
    }

    /// As [`range`](Self::range), in metres: it scales with the world's units.
    pub const fn meters(mut self, low: i32, high: i32) -> Self {
        self.range = Some(Range { ends: [Fx::from_int(low), Fx::from_int(high)], in_meters: true });
        self
    }

    /// Scenes and TypeScript must give it. The declared value only stands in while it is read.
    pub const fn required(mut self) -> Self {
        self.default = None;
        self
    }

    /// Its name outside Rust.
    pub const fn key(mut self, key: &'static str) -> Self {
        (self.key, self.scene_key) = (key, key);
        self
    }

    /// Its name in scenes alone.
    pub const fn scene_key(mut self, key: &'static str) -> Self {
        self.scene_key = key;
        self
    }

    /// Its name in errors.
    pub const fn words(mut self, words: &'static str) -> Self {
        self.words = words;
        self
    }

    /// Outside Rust its own keys stand among those of the record that holds it.
    pub const fn flat(mut self) -> Self {
        self.is_flat = true;
        self
    }

    /// It cannot be edited in play.
    pub const fn fixed(mut self) -> Self {
        self.is_fixed = true;
        self
    }

    /// A set of 32 bits, which JavaScript may give as a negative number.
    pub const fn bits(mut self) -> Self {
        self.is_bits = true;
        self
    }

    /// Its form in scenes and TypeScript is irregular, and is written by hand.
    pub const fn by_hand(mut self) -> Self {
        self.is_by_hand = true;
        self
    }

    /// Whether it is a [flat](Self::flat) struct, and not an enum.
    #[inline]
    pub const fn is_flat_record(&self) -> bool {
        self.is_flat && matches!(self.ty, Type::Record(..))
    }

    /// Whether `value` is its default.
    pub fn is_default(&self, value: &dyn Value) -> bool {
        self.default.is_some_and(|default| self.ty.equal(default, value))
    }
}

/// A variant of an enum. Its `const` methods are the rules that may follow it in a declaration.
///
/// Outside Rust, an enum without fields is the variant's key as text. Any other is an object in which that key
/// holds the [main field](Self::main), or `true` if there is none, and the other fields stand beside it.
#[derive(Clone, Copy)]
pub struct Variant {
    /// Its name outside Rust.
    pub key: &'static str,
    /// Its documentation. Empty in wasm.
    pub doc: &'static str,
    /// What it holds.
    pub fields: &'static [Field],
    /// The first byte format that has it.
    pub since: u32,
    /// See [`by_hand`](Self::by_hand).
    pub is_by_hand: bool,
}

impl Variant {
    pub(crate) const fn new(key: &'static str, doc: &'static str, fields: &'static [Field]) -> Self {
        Self { key, doc: unless_wasm(doc), fields, since: 1, is_by_hand: false }
    }

    /// The byte format that adds it.
    pub const fn since(mut self, format: u32) -> Self {
        self.since = format;
        self
    }

    /// Its name outside Rust.
    pub const fn key(mut self, key: &'static str) -> Self {
        self.key = key;
        self
    }

    /// Its form in scenes is irregular, and is written by hand.
    pub const fn by_hand(mut self) -> Self {
        self.is_by_hand = true;
        self
    }

    /// The place of its first field without a default.
    pub fn main(&self) -> Option<usize> {
        self.fields.iter().position(|field| field.default.is_none())
    }

    /// The key of its field at `index`.
    pub fn key_of(&self, index: usize) -> &'static str {
        if self.main() == Some(index) { self.key } else { self.fields[index].key }
    }
}

/// The length of a name in camel case.
pub(crate) const fn camel_length(name: &str) -> usize {
    let (mut index, mut length) = (0, 0);
    while index < name.len() {
        length += (name.as_bytes()[index] != b'_') as usize;
        index += 1;
    }
    length
}

/// `linear_damping` and `LinearDamping` become `linearDamping`.
pub(crate) const fn camel_case<const LENGTH: usize>(name: &str) -> [u8; LENGTH] {
    let (name, mut camel, mut from, mut to) = (name.as_bytes(), [0; LENGTH], 0, 0);
    while to < LENGTH {
        let starts_word = name[from] == b'_';
        from += starts_word as usize;
        camel[to] = if starts_word { name[from].to_ascii_uppercase() } else { name[from] };
        (from, to) = (from + 1, to + 1);
    }
    camel[0] = camel[0].to_ascii_lowercase();
    camel
}

/// `linear_damping` becomes `linear damping`.
pub(crate) const fn spaced<const LENGTH: usize>(name: &str) -> [u8; LENGTH] {
    let (name, mut words, mut index) = (name.as_bytes(), [b' '; LENGTH], 0);
    while index < LENGTH {
        if name[index] != b'_' {
            words[index] = name[index];
        }
        index += 1;
    }
    words
}
