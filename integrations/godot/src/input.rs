//! Players' inputs, between dictionaries and the engine's declared inputs.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use isostep::net::{InputCodec, InputDef, Value, ValueLimits};
use serde_json::{Value as Json, json};

use crate::Result;

/// Reads a world's `inputs`.
pub fn declaration(world: &Gd<Node>) -> Result<InputDef> {
    fn expand(field: &mut Json) {
        match field {
            Json::String(kind) if kind == "vector" => *field = json!({ "x": "axis", "y": "axis" }),
            Json::Object(fields) => fields.values_mut().for_each(expand),
            _ => {}
        }
    }
    let mut declared = from_variant(&world.get("inputs"), 0)?;
    expand(&mut declared);
    Ok(InputDef::from_value(&Value::of(&declared)?)?)
}

/// An input as the rules get it: checked, rounded and complete.
pub fn read(def: &InputDef, input: &Variant) -> Result<Json> {
    let mut codec = InputCodec::new(Some(def.clone()));
    let bytes = codec.encode(&Value::of(&from_variant(input, 0)?)?)?;
    Ok(codec.decode(&bytes)?.to()?)
}

fn from_variant(value: &Variant, depth: usize) -> Result<Json> {
    let inner = |item| from_variant(&item, depth + 1);
    Ok(match value.get_type() {
        _ if depth > ValueLimits::INPUT.depth => return Err("an input is nested too deeply".into()),
        VariantType::NIL => Json::Null,
        VariantType::BOOL => value.to::<bool>().into(),
        VariantType::INT => value.to::<i64>().into(),
        VariantType::FLOAT => value.to::<f64>().into(),
        VariantType::STRING | VariantType::STRING_NAME => value.stringify().to_string().into(),
        VariantType::VECTOR2 => json!({ "x": value.to::<Vector2>().x, "y": value.to::<Vector2>().y }),
        VariantType::ARRAY => {
            Json::Array(value.to::<AnyArray>().iter_shared().map(inner).collect::<Result<_>>()?)
        }
        VariantType::DICTIONARY => {
            let entries: AnyDictionary = value.to();
            let entry = |(key, item): (Variant, Variant)| Ok((key.stringify().to_string(), inner(item)?));
            Json::Object(entries.iter_shared().map(entry).collect::<Result<_>>()?)
        }
        _ => return Err(format!("an input cannot hold {value}").into()),
    })
}

/// An input for a script. What it lacks is at rest.
pub fn to_variant(def: &InputDef, input: &Json) -> Variant {
    match def {
        InputDef::Axis { min, max, .. } => input.as_f64().unwrap_or(0f64.clamp(*min, *max)).to_variant(),
        InputDef::Choice(options) => match Value::of(input).ok().filter(|_| !input.is_null()).as_ref() {
            Some(option) => option_to_variant(option),
            None => option_to_variant(&options[0]),
        },
        InputDef::Group(fields) => {
            let field = |(name, def): &(String, InputDef)| to_variant(def, &input[name]);
            match &fields[..] {
                [x @ (_, InputDef::Axis { .. }), y @ (_, InputDef::Axis { .. })]
                    if x.0 == "x" && y.0 == "y" =>
                {
                    Vector2::new(field(x).to(), field(y).to()).to_variant()
                }
                _ => {
                    let mut group = VarDictionary::new();
                    fields.iter().for_each(|entry| group.set(&entry.0.to_variant(), &field(entry)));
                    group.to_variant()
                }
            }
        }
        _ => (*input == true).to_variant(),
    }
}

fn option_to_variant(option: &Value) -> Variant {
    match option {
        Value::Bool(flag) => flag.to_variant(),
        Value::Int(whole) => (*whole as i64).to_variant(),
        Value::Float(number) => number.to_variant(),
        Value::Text(text) => text.to_variant(),
        _ => Variant::nil(),
    }
}
