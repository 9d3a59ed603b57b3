//! Reads an enum, and all that it holds, by its table. Commands are many and seldom read, so they have no code of
//! their own.

use super::reader::Reader;
use super::writer::has_part;
use crate::schema::{Type, Value};

/// `value` is blank. If the reader fails it is left half read.
pub(crate) fn read(reader: &mut Reader<'_>, ty: &Type, value: &mut dyn Value) {
    let within = |reader: &mut Reader<'_>, low: i64, high: i64| {
        let number = reader.number();
        reader.require((low..=high).contains(&number), "a number is too large for its field");
        number.max(low).min(high)
    };
    match *ty {
        Type::Number => value.set_number(reader.fx().to_bits()),
        Type::Text => value.set_text(reader.text()),
        Type::Wide => value.set_number(reader.number()),
        Type::Whole { low, high } => value.set_number(within(reader, low, high)),
        Type::Flag | Type::Optional(_) => value.set_number(within(reader, 0, 1)),
        Type::Choice(_, variants) => {
            let tag = reader.number();
            match usize::try_from(tag).ok().and_then(|index| variants.get(index)) {
                Some(variant) if variant.since <= reader.format() => value.set_number(tag),
                _ => return reader.fail("it holds something of an unknown kind"),
            }
        }
        // It grows with what is really there, whatever length is claimed.
        Type::List(item) => {
            let length = within(reader, 0, u32::MAX.into());
            while value.number() < length && reader.is_sound() {
                let index = value.number();
                value.set_number(index + 1);
                read(reader, item, value.part_mut(index as usize));
            }
            return;
        }
        Type::Vector | Type::Pair(_) | Type::Record(..) | Type::Changes(_) => {}
    }
    let mut index = 0;
    while let Some(part) = ty.part(value, index) {
        if has_part(ty, value, index, reader.format()) {
            read(reader, part, value.part_mut(index));
        }
        index += 1;
    }
    if let Type::Changes(record) = ty {
        let keys = value.part(0);
        let known = (0..keys.number() as usize).all(|index| record.find(keys.part(index).text()).is_some());
        reader.require(known, "it edits a field of an unknown name");
    }
}
