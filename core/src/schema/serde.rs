//! Serde for any declared value, by its table.
//!
//! In a format for people, such as JSON, a struct is a map of its keys, in which defaults may be left out, and an
//! enum is its variant's key, or a map of that one key to the variant's fields. In a binary format a value is the
//! engine's own bytes, which carry their format version: such formats could not tell that a field has been added.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Error as _, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bytes::{Bytes, Read, row_from_bytes, row_to_bytes};
use super::walk::Walk;
use super::{Declared, Field, Type, Value, Variant, set_keys};
use crate::math::{Fx, Vec2};

pub(crate) fn serialize<T: Declared + Walk, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() {
        true => Typed(T::TYPE, value).serialize(serializer),
        false => Bytes(row_to_bytes(value)).serialize(serializer),
    }
}

pub(crate) fn deserialize<'de, T: Declared + Read, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    if !deserializer.is_human_readable() {
        return row_from_bytes(&Bytes::deserialize(deserializer)?.0).map_err(D::Error::custom);
    }
    let mut value = T::blank();
    Slot(T::TYPE, &mut value).deserialize(deserializer).map(|()| value)
}

struct Typed<'a>(&'a Type, &'a dyn Value);

/// The fields of a struct or a variant.
struct Fields<'a>(&'a [Field], &'a dyn Value);

impl Serialize for Typed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (ty, value, number) = (self.0, self.1, self.1.number());
        match *ty {
            Type::Flag => serializer.serialize_bool(number != 0),
            Type::Whole { .. } => serializer.serialize_i64(number),
            Type::Wide => serializer.serialize_u64(number.cast_unsigned()),
            Type::Number => Fx::from_bits(number).serialize(serializer),
            Type::Text => serializer.serialize_str(value.text()),
            Type::Vector => {
                Vec2::from([0, 1].map(|axis| Fx::from_bits(value.part(axis).number()))).serialize(serializer)
            }
            Type::Pair(_) | Type::List(_) => {
                serializer.collect_seq(ty.parts(value).map(|(index, ty)| Typed(ty, value.part(index))))
            }
            Type::Optional(_) if number == 0 => serializer.serialize_none(),
            Type::Optional(item) => serializer.serialize_some(&Typed(item, value.part(0))),
            Type::Record(_, fields) => Fields(fields, value).serialize(serializer),
            Type::Choice(_, variants) => match variants[number as usize] {
                Variant { key, fields: [], .. } => serializer.serialize_str(key),
                Variant { key, fields, .. } => serializer.collect_map([(key, Fields(fields, value))]),
            },
            Type::Changes(record) => {
                let (keys, values) = (value.part(0), value.part(1));
                let given =
                    (0..keys.number() as usize).filter_map(|index| record.find(keys.part(index).text()));
                serializer
                    .collect_map(given.map(|(field, path)| (field.key, Typed(field.ty, path.get(values)))))
            }
        }
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields =
            self.0.iter().enumerate().filter(|(index, field)| !field.is_default(self.1.part(*index)));
        serializer.collect_map(fields.map(|(index, field)| (field.key, Typed(field.ty, self.1.part(index)))))
    }
}

/// A value to read into.
struct Slot<'a>(&'a Type, &'a mut dyn Value);

impl<'de> DeserializeSeed<'de> for Slot<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let number = match *self.0 {
            Type::Flag => bool::deserialize(deserializer)?.into(),
            Type::Whole { low, high } => Some(i64::deserialize(deserializer)?)
                .filter(|number| (low..=high).contains(number))
                .ok_or_else(|| {
                    D::Error::custom(format_args!("expected a whole number from {low} to {high}"))
                })?,
            Type::Wide => u64::deserialize(deserializer)?.cast_signed(),
            Type::Number => Fx::deserialize(deserializer)?.to_bits(),
            Type::Text => return String::deserialize(deserializer).map(|text| self.1.set_text(&text)),
            Type::Vector => {
                return Vec2::deserialize(deserializer).map(|vector| self.0.copy(&vector, self.1));
            }
            Type::Optional(_) => return deserializer.deserialize_option(self),
            Type::Pair(_) | Type::List(_) => return deserializer.deserialize_seq(self),
            Type::Record(..) | Type::Changes(_) => return deserializer.deserialize_map(self),
            Type::Choice(..) => return deserializer.deserialize_any(self),
        };
        self.1.set_number(number);
        Ok(())
    }
}

impl Slot<'_> {
    fn choose<E: de::Error>(&mut self, key: &str) -> Result<&'static [Field], E> {
        let variants = self.0.variants();
        let tag = variants.iter().position(|variant| variant.key == key);
        let tag = tag.ok_or_else(|| E::invalid_value(de::Unexpected::Str(key), self))?;
        self.1.set_number(tag as i64);
        Ok(variants[tag].fields)
    }
}

impl<'de> de::Visitor<'de> for Slot<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Type::Record(name, _) => write!(f, "a {name}"),
            Type::Choice(name, _) => write!(f, "one kind of {name}"),
            Type::Changes(_) => f.write_str("a map of fields to change"),
            Type::Pair(_) => f.write_str("a list of two"),
            Type::List(_) => f.write_str("a list"),
            _ => f.write_str("a value or none"),
        }
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.1.set_number(0);
        Ok(())
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        match self.0 {
            Type::Optional(_) => self.visit_none(),
            _ => Err(E::invalid_type(de::Unexpected::Unit, &self)),
        }
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Type::Optional(item) = self.0 else {
            return Err(D::Error::invalid_type(de::Unexpected::Option, &self));
        };
        self.1.set_number(1);
        Slot(item, self.1.part_mut(0)).deserialize(deserializer)
    }

    fn visit_str<E: de::Error>(mut self, key: &str) -> Result<(), E> {
        self.choose(key)?.first().map_or(Ok(()), |field| Err(E::missing_field(field.key)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut length = 0;
        match *self.0 {
            Type::List(item) => loop {
                self.1.set_number(length as i64 + 1);
                if items.next_element_seed(Slot(item, self.1.part_mut(length)))?.is_none() {
                    self.1.set_number(length as i64);
                    return Ok(());
                }
                length += 1;
            },
            Type::Pair(item) => {
                while length < 2 && items.next_element_seed(Slot(item, self.1.part_mut(length)))?.is_some() {
                    length += 1;
                }
                length += usize::from(length == 2 && items.next_element::<de::IgnoredAny>()?.is_some());
                if length == 2 { Ok(()) } else { Err(A::Error::invalid_length(length, &self)) }
            }
            _ => Err(A::Error::invalid_type(de::Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        match *self.0 {
            Type::Record(_, fields) => read_fields(fields, self.1, map),
            Type::Changes(record) => read_changes(record, self.1, map),
            Type::Choice(name, _) => {
                let key: String = map.next_key()?.ok_or_else(|| A::Error::invalid_length(0, &self))?;
                let fields = self.choose(&key)?;
                map.next_value_seed(Slot(&Type::Record(name, fields), self.1))?;
                map.next_key::<de::IgnoredAny>()?.map_or(Ok(()), |_| Err(A::Error::invalid_length(2, &self)))
            }
            _ => Err(A::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }
}

fn unknown<E: de::Error>(key: &str) -> E {
    E::custom(format_args!("unknown field {key:?}"))
}

fn note<E: de::Error>(given: &mut Vec<&'static str>, key: &'static str) -> Result<(), E> {
    if given.contains(&key) {
        return Err(E::duplicate_field(key));
    }
    given.push(key);
    Ok(())
}

fn read_fields<'de, A: MapAccess<'de>>(
    fields: &[Field],
    value: &mut dyn Value,
    mut map: A,
) -> Result<(), A::Error> {
    let mut given = Vec::new();
    while let Some(key) = map.next_key::<String>()? {
        let index = fields.iter().position(|field| field.key == key).ok_or_else(|| unknown(&key))?;
        note(&mut given, fields[index].key)?;
        map.next_value_seed(Slot(fields[index].ty, value.part_mut(index)))?;
    }
    let missing = fields.iter().find(|field| field.default.is_none() && !given.contains(&field.key));
    missing.map_or(Ok(()), |field| Err(A::Error::missing_field(field.key)))
}

fn read_changes<'de, A: MapAccess<'de>>(
    record: &Type,
    changes: &mut dyn Value,
    mut map: A,
) -> Result<(), A::Error> {
    let (mut given, mut in_order) = (Vec::new(), Vec::new());
    while let Some(key) = map.next_key::<String>()? {
        let (field, path) = record.find(&key).ok_or_else(|| unknown(&key))?;
        note(&mut given, field.key)?;
        map.next_value_seed(Slot(field.ty, path.get_mut(changes.part_mut(1))))?;
    }
    record.each_field(&mut |field| in_order.extend(given.contains(&field.key).then_some(field.key)));
    set_keys(changes, &in_order);
    Ok(())
}
