//! Reads any declared value, by its table. The engine checks what it holds.

use alloc::format;
use alloc::vec::Vec;

use super::error::{Fault, Parsed};
use super::fields::Object;
use super::json::{self, Node};
use crate::Fx;
use crate::schema::{Declared, Field, Range, Type, Value, Variant, set_keys};

pub(super) type Keys = Vec<&'static str>;

impl Node<'_> {
    pub(super) fn read<T: Declared>(&self) -> Parsed<T> {
        let mut value = T::blank();
        read(T::TYPE, None, self, &mut value).map(|()| value)
    }
}

/// `range` is that of the field, for the message about a number that is not whole.
pub(super) fn read(ty: &Type, range: Option<Range>, node: &Node<'_>, value: &mut dyn Value) -> Parsed<()> {
    let mut items = |item: &Type, nodes: &[Node<'_>]| {
        value.set_number(nodes.len() as i64);
        nodes.iter().enumerate().try_for_each(|(index, node)| read(item, range, node, value.part_mut(index)))
    };
    let number = match (*ty, &node.value) {
        (Type::Flag, json::Value::Bool(flag)) => i64::from(*flag),
        (Type::Flag, _) => return Err(node.expected("true or false")),
        (Type::Whole { low, high }, _) => {
            let [low, high] =
                range.map_or([low, high], |range| range.ends.map(|end| end.round_to_int().into()));
            node.integer(low, high)?
        }
        // Also from text, since JavaScript's numbers stop at 53 bits.
        (Type::Wide, _) => {
            let from_text = node.text().ok().and_then(|text| text.parse().ok());
            from_text.map_or_else(|| node.whole(0, u64::MAX), Ok)?.cast_signed()
        }
        (Type::Number, json::Value::Number(text)) => {
            let fault = |cause| Fault::new(node.at, format!("{text:.40} is {cause}"));
            text.parse::<Fx>().map_err(fault)?.to_bits()
        }
        (Type::Number, _) => return Err(node.expected("a number")),
        (Type::Text, _) => return node.text().map(|text| value.set_text(text)),
        (Type::Vector, json::Value::List(pair)) if pair.len() == 2 => return items(&Type::Number, pair),
        (Type::Pair(item), json::Value::List(pair)) if pair.len() == 2 => return items(item, pair),
        (Type::Vector | Type::Pair(_), _) => return Err(node.expected("a pair in [ ]")),
        (Type::List(item), _) => return items(item, node.list()?),
        // Null is allowed only where "none" has a meaning. Elsewhere it is likely to be a NaN in disguise.
        (Type::Optional(_), json::Value::Null) => 0,
        (Type::Optional(item), _) => return items(item, core::slice::from_ref(node)),
        (Type::Choice(_, variants), _) => node.choice(&variant_keys(variants))? as i64,
        (Type::Record(..), _) => return read_record(ty, node.object(&keys(ty, &[]))?, value),
        (Type::Changes(record), _) => return read_changes(record, node.object(&keys(record, &[]))?, value),
    };
    value.set_number(number);
    Ok(())
}

/// The keys of a record, and then `more`.
pub(super) fn keys(record: &Type, more: &[&'static str]) -> Keys {
    let mut keys = Vec::with_capacity(32);
    record.each_field(&mut |field| match field.ty {
        Type::Choice(_, variants) if field.is_flat => {
            keys.extend(variant_keys(variants));
            keys.extend(operand_keys(variants));
        }
        _ if field.is_by_hand => {}
        _ => keys.push(field.scene_key),
    });
    keys.extend(more);
    keys
}

pub(super) fn variant_keys(variants: &[Variant]) -> Keys {
    variants.iter().map(|variant| variant.key).collect()
}

/// The keys that stand beside those of these variants.
pub(super) fn operand_keys(variants: &[Variant]) -> Keys {
    let mut keys = Vec::new();
    for variant in variants.iter().filter(|variant| !variant.is_by_hand) {
        keys.extend(
            (0..variant.fields.len()).map(|index| variant.key_of(index)).filter(|&key| key != variant.key),
        );
    }
    keys
}

/// Leaves out the fields that are read [by hand](Field::by_hand).
pub(super) fn read_record(record: &Type, object: Object<'_>, value: &mut dyn Value) -> Parsed<()> {
    read_fields(record, object, value, None)
}

/// Takes whichever of the record's keys the object has.
pub(super) fn read_changes(record: &Type, object: Object<'_>, changes: &mut dyn Value) -> Parsed<()> {
    let mut given = Vec::new();
    read_fields(record, object, changes.part_mut(1), Some(&mut given))?;
    set_keys(changes, &given);
    Ok(())
}

/// With `given`, no field is required, and it gets the keys of those that are there.
fn read_fields(
    record: &Type,
    object: Object<'_>,
    value: &mut dyn Value,
    mut given: Option<&mut Keys>,
) -> Parsed<()> {
    // A key that a variant has is not the record's too: a capsule's `radius` does not round it.
    let mut taken = Vec::new();
    for (index, field) in record.fields(value).iter().enumerate().filter(|(_, field)| !field.is_by_hand) {
        let (part, is_partial) = (value.part_mut(index), given.is_some());
        let is_there = match field.ty {
            Type::Record(..) if field.is_flat => {
                read_fields(field.ty, object, part, given.as_deref_mut())?;
                false
            }
            Type::Choice(_, variants) if field.is_flat => {
                let (names, mut operands) = (variant_keys(variants), operand_keys(variants));
                operands.retain(|key| record.find(key).is_none());
                let is_there =
                    !is_partial || names.iter().chain(&operands).any(|key| object.node(key).is_some());
                if is_there {
                    let key = &*object.one_of(&names)?.key;
                    let tag = names.iter().position(|name| *name == key).unwrap_or_default();
                    part.set_number(tag as i64);
                    read_variant(&variants[tag], object, part)?;
                    taken = operand_keys(&variants[tag..=tag]);
                    object.only(&operands, &taken, key)?;
                }
                is_there
            }
            // It keeps its default, and changes set it to that: a rounded box may become a capsule.
            _ if taken.contains(&field.scene_key) => true,
            _ if is_partial && object.node(field.scene_key).is_none() => false,
            _ => read_field(field, field.scene_key, object, part).map(|()| true)?,
        };
        if let Some(given) = given.as_deref_mut().filter(|_| is_there) {
            given.push(field.key);
        }
    }
    Ok(())
}

/// `value` is that variant already, and the object has its key.
pub(super) fn read_variant(variant: &Variant, object: Object<'_>, value: &mut dyn Value) -> Parsed<()> {
    let own = object.required(variant.key)?;
    if variant.main().is_none() && !matches!(own.value, json::Value::Bool(true)) {
        return Err(own.expected("true"));
    }
    let mut fields = variant.fields.iter().enumerate();
    fields.try_for_each(|(index, field)| {
        read_field(field, variant.key_of(index), object, value.part_mut(index))
    })
}

fn read_field(field: &Field, key: &str, object: Object<'_>, value: &mut dyn Value) -> Parsed<()> {
    let node = if field.default.is_none() { Some(object.required(key)?) } else { object.node(key) };
    node.map_or(Ok(()), |node| read(field.ty, field.range, node, value))
}
