//! JSON text for any declared value, by its table. Defaults are left out.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::Fx;
use crate::schema::{Declared, Field, Type, Value, Variant};

/// JavaScript reads larger numbers wrongly.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub(super) fn emit(ty: &Type, value: &dyn Value) -> String {
    let number = value.number();
    match *ty {
        Type::Flag => (number != 0).to_string(),
        Type::Wide if number.cast_unsigned() > MAX_SAFE_INTEGER => format!("\"{}\"", number.cast_unsigned()),
        Type::Whole { .. } | Type::Wide => number.to_string(),
        Type::Number => Fx::from_bits(number).to_string(),
        Type::Text => quoted(value.text()),
        Type::Optional(_) if number == 0 => "null".into(),
        Type::Optional(item) => emit(item, value.part(0)),
        Type::Vector | Type::Pair(_) | Type::List(_) => {
            let items = ty.parts(value).map(|(index, ty)| emit(ty, value.part(index)));
            format!("[{}]", items.collect::<Vec<_>>().join(", "))
        }
        Type::Choice(_, variants) => quoted(variants[number as usize].key),
        Type::Record(..) => Members::default().fields(ty, value).text(),
        Type::Changes(record) => {
            let (keys, values) = (value.part(0), value.part(1));
            let given = (0..keys.number() as usize).filter_map(|index| record.find(keys.part(index).text()));
            given
                .fold(Members::default(), |members, (field, path)| members.field(field, path.get(values)))
                .text()
        }
    }
}

fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The members of an object, each as text.
#[derive(Default)]
pub(super) struct Members(pub(super) Vec<String>);

impl Members {
    pub(super) fn with<T: Declared>(self, key: &str, value: &T) -> Self {
        self.with_text(key, &emit(T::TYPE, value))
    }

    pub(super) fn unless<T: Declared + PartialEq>(self, key: &str, value: &T, default: T) -> Self {
        if *value == default { self } else { self.with(key, value) }
    }

    pub(super) fn with_text(mut self, key: &str, json: &str) -> Self {
        self.0.push(format!("\"{key}\": {json}"));
        self
    }

    /// Adds the fields of a record, but for those written by hand. What says which thing it is comes first.
    pub(super) fn fields(mut self, record: &Type, value: &dyn Value) -> Self {
        let mut fields: Vec<&Field> = Vec::new();
        record.each_field(&mut |field| fields.push(field));
        fields.sort_by_key(|field| (field.scene_key != "id", field.key != "key", !field.is_flat));
        for (field, path) in fields.iter().filter_map(|field| record.find(field.key)) {
            if !field.is_by_hand && !field.is_default(path.get(value)) {
                self = self.field(field, path.get(value));
            }
        }
        self
    }

    fn has(&self, key: &str) -> bool {
        let start = format!("\"{key}\":");
        self.0.iter().any(|member| member.starts_with(&start))
    }

    fn field(self, field: &Field, value: &dyn Value) -> Self {
        match field.is_flat {
            true => self.variant(field.ty, value),
            // A variant has taken the key, as a capsule takes `radius`. The reader then gives the default.
            false if self.has(field.scene_key) => self,
            false => self.with_text(field.scene_key, &emit(field.ty, value)),
        }
    }

    /// Adds the key of an enum's variant, and its fields.
    pub(super) fn variant(mut self, choice: &Type, value: &dyn Value) -> Self {
        let variant @ Variant { key, fields, .. } = &choice.variants()[value.number() as usize];
        let main = variant.main();
        self =
            self.with_text(key, &main.map_or("true".into(), |main| emit(fields[main].ty, value.part(main))));
        for (index, field) in fields.iter().enumerate() {
            if main != Some(index) && !field.is_default(value.part(index)) {
                self = self.field(field, value.part(index));
            }
        }
        self
    }

    pub(super) fn text(&self) -> String {
        format!("{{{}}}", self.0.join(", "))
    }
}
