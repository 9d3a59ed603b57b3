//! Declared values as flat numbers. `js/internal/declared.ts` has the layout, and has checked what it sends.

use isostep::schema::{Declared, Field, Type, Value};

use super::{Numbers, fx};

pub(super) fn decode<T: Declared>(numbers: &[f64]) -> T {
    let mut value = T::blank();
    Decoder(numbers.iter()).value(T::TYPE, &mut value);
    value
}

struct Decoder<'a>(std::slice::Iter<'a, f64>);

impl Decoder<'_> {
    fn number(&mut self) -> f64 {
        self.0.next().copied().unwrap_or_default()
    }

    fn value(&mut self, ty: &Type, value: &mut dyn Value) {
        match *ty {
            Type::Number => return value.set_number(fx(self.number()).to_bits()),
            Type::Wide => return value.set_number(((self.number() as i64) << 32) | self.number() as i64),
            Type::Text => {
                let units: Vec<u16> = (0..self.number() as usize).map(|_| self.number() as u16).collect();
                return value.set_text(&String::from_utf16_lossy(&units));
            }
            Type::Changes(record) => {
                let mut keys = Vec::new();
                self.fields(record.fields(value.part(1)), value.part_mut(1), Some(&mut keys));
                return isostep::schema::set_keys(value, &keys);
            }
            Type::Vector | Type::Pair(_) | Type::Record(..) => {}
            Type::Flag | Type::Whole { .. } | Type::List(_) | Type::Optional(_) | Type::Choice(..) => {
                value.set_number(self.number() as i64);
            }
        }
        match ty {
            Type::Choice(_, variants) if variants.iter().all(|variant| variant.fields.is_empty()) => {}
            Type::Record(..) | Type::Choice(..) => self.fields(ty.fields(value), value, None),
            _ => {
                let mut index = 0;
                while let Some(part) = ty.part(value, index) {
                    self.value(part, value.part_mut(index));
                    index += 1;
                }
            }
        }
    }

    /// `given` gets the keys of the fields that are there.
    fn fields(&mut self, fields: &[Field], value: &mut dyn Value, mut given: Option<&mut Vec<&'static str>>) {
        while let Some(index) = (self.number() as usize).checked_sub(1) {
            let (field, part) = (&fields[index], value.part_mut(index));
            if field.is_flat_record() {
                self.fields(field.ty.fields(part), part, given.as_deref_mut());
                continue;
            }
            self.value(field.ty, part);
            if let Some(given) = &mut given {
                given.push(field.key);
            }
        }
    }
}

impl Numbers {
    /// Adds a declared value, with all of its fields.
    pub(super) fn value<T: Declared>(&mut self, value: &T) -> &mut Self {
        self.encode(T::TYPE, value);
        self
    }

    fn encode(&mut self, ty: &Type, value: &dyn Value) {
        let number = value.number();
        match ty {
            Type::Number => return self.0.push(isostep::Fx::from_bits(number).to_f64()),
            Type::Wide => _ = self.whole((number >> 32) as u32).whole(number as u32),
            Type::Text => {
                self.whole(value.text().encode_utf16().count() as u32);
                value.text().encode_utf16().for_each(|unit| _ = self.whole(unit.into()));
            }
            Type::Flag | Type::Whole { .. } => return self.0.push(number as f64),
            Type::Record(_, fields) => {
                let parts = fields.iter().enumerate();
                return parts.for_each(|(index, field)| self.encode(field.ty, value.part(index)));
            }
            Type::Vector | Type::Pair(_) | Type::Changes(_) => {}
            Type::List(_) | Type::Optional(_) | Type::Choice(..) => self.0.push(number as f64),
        }
        let mut index = 0;
        while let Some(part) = ty.part(value, index) {
            self.encode(part, value.part(index));
            index += 1;
        }
    }
}
