//! The types that a declaration may use.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Field, Type, Value, no_such_part};
use crate::error::Error;
use crate::id::{BodyId, JointId};
use crate::math::{Fx, Vec2};

/// A type that a declaration may use.
pub trait Declared: Value + Sized {
    /// Its table.
    const TYPE: &'static Type;

    /// A value to read into. Fields have their defaults.
    fn blank() -> Self;

    /// Refuses a field outside its declared range. `meter` is a metre in the world's units.
    fn check_ranges(&self, meter: Fx) -> Result<(), Error> {
        Self::TYPE.check(self, meter)
    }
}

/// A declared struct.
pub trait Record: Declared {
    /// In the order of the declaration, which is that of the bytes.
    const FIELDS: &'static [Field];
    /// Every field as declared.
    const DEFAULT: Self;
}

/// Each type is one number: its table, and how it is got from and made of an `i64`.
macro_rules! numbers {
    ($($name:ty: $table:expr, $get:expr, $make:expr;)*) => {$(
        impl Value for $name {
            fn number(&self) -> i64 {
                $get(*self)
            }

            fn set_number(&mut self, number: i64) {
                *self = $make(number);
            }
        }

        impl Declared for $name {
            const TYPE: &'static Type = &$table;

            fn blank() -> Self {
                $make(0i64)
            }
        }
    )*};
}

const U32: Type = Type::Whole { low: 0, high: u32::MAX as i64 };

numbers! {
    bool: Type::Flag, i64::from, |number| number != 0;
    u16: Type::Whole { low: 0, high: u16::MAX as i64 }, i64::from, |number| number as u16;
    u32: U32, i64::from, |number| number as u32;
    i32: Type::Whole { low: i32::MIN as i64, high: i32::MAX as i64 }, i64::from, |number| number as i32;
    u64: Type::Wide, u64::cast_signed, i64::cast_unsigned;
    Fx: Type::Number, Fx::to_bits, Fx::from_bits;
    BodyId: U32, |id: BodyId| i64::from(id.0), |number| BodyId(number as u32);
    JointId: U32, |id: JointId| i64::from(id.0), |number| JointId(number as u32);
}

impl Value for String {
    fn text(&self) -> &str {
        self
    }

    fn set_text(&mut self, text: &str) {
        *self = text.into();
    }
}

impl Declared for String {
    const TYPE: &'static Type = &Type::Text;

    fn blank() -> Self {
        Self::new()
    }
}

impl Value for Vec2 {
    fn part(&self, index: usize) -> &dyn Value {
        if index == 0 { &self.x } else { &self.y }
    }

    fn part_mut(&mut self, index: usize) -> &mut dyn Value {
        if index == 0 { &mut self.x } else { &mut self.y }
    }
}

impl Declared for Vec2 {
    const TYPE: &'static Type = &Type::Vector;

    fn blank() -> Self {
        Self::ZERO
    }
}

impl<T: Declared> Value for [T; 2] {
    fn part(&self, index: usize) -> &dyn Value {
        &self[index]
    }

    fn part_mut(&mut self, index: usize) -> &mut dyn Value {
        &mut self[index]
    }
}

impl<T: Declared> Declared for [T; 2] {
    const TYPE: &'static Type = &Type::Pair(T::TYPE);

    fn blank() -> Self {
        [T::blank(), T::blank()]
    }
}

impl<T: Declared> Value for Vec<T> {
    fn number(&self) -> i64 {
        self.len() as i64
    }

    fn set_number(&mut self, length: i64) {
        self.resize_with(length as usize, T::blank);
    }

    fn part(&self, index: usize) -> &dyn Value {
        &self[index]
    }

    fn part_mut(&mut self, index: usize) -> &mut dyn Value {
        &mut self[index]
    }
}

impl<T: Declared> Declared for Vec<T> {
    const TYPE: &'static Type = &Type::List(T::TYPE);

    fn blank() -> Self {
        Self::new()
    }
}

impl<T: Declared> Value for Option<T> {
    fn number(&self) -> i64 {
        self.is_some().into()
    }

    fn set_number(&mut self, number: i64) {
        *self = (number != 0).then(T::blank);
    }

    fn part(&self, _: usize) -> &dyn Value {
        self.as_ref().unwrap_or_else(|| no_such_part())
    }

    fn part_mut(&mut self, _: usize) -> &mut dyn Value {
        self.as_mut().unwrap_or_else(|| no_such_part())
    }
}

impl<T: Declared> Declared for Option<T> {
    const TYPE: &'static Type = &Type::Optional(T::TYPE);

    fn blank() -> Self {
        None
    }
}

/// Only records are boxed, and they have nothing but parts.
impl<T: Record> Value for Box<T> {
    fn part(&self, index: usize) -> &dyn Value {
        T::part(self, index)
    }

    fn part_mut(&mut self, index: usize) -> &mut dyn Value {
        T::part_mut(self, index)
    }
}

impl<T: Record> Declared for Box<T> {
    const TYPE: &'static Type = T::TYPE;

    fn blank() -> Self {
        Self::new(T::blank())
    }
}
