//! Reads a node's declared properties into the engine's definitions.

use godot::prelude::*;
use isostep::schema::Type;
use isostep_godot_classes::{CLASSES, Class, Defs, Property, Setting};

use crate::Result;
use crate::convert::{fx, vec2, vector2};

/// The add-on's class that a node's script is or extends.
pub fn class_of(node: &Gd<Node>) -> Option<&'static Class> {
    std::iter::successors(node.get_script(), |script| script.get_base_script()).find_map(|script| {
        let name = script.get_global_name().to_string();
        CLASSES.iter().find(|class| class.name == name)
    })
}

pub fn to_variant(setting: Setting) -> Variant {
    match setting {
        Setting::Flag(flag) => flag.to_variant(),
        Setting::Whole(whole) => whole.to_variant(),
        Setting::Number(number) => number.to_f64().to_variant(),
        Setting::Vector(vector) => vector2(vector).to_variant(),
    }
}

pub fn to_setting(property: &Property, value: &Variant) -> Result<Setting> {
    let convert = || -> Result<Setting> {
        let wrong = |_| format!("cannot be {value}");
        Ok(match *property.ty {
            Type::Flag | Type::Optional(_) => Setting::Flag(value.booleanize()),
            Type::Number => Setting::Number(fx(value.try_to_relaxed().map_err(wrong)?)?),
            Type::Vector => Setting::Vector(vec2(value.try_to_relaxed().map_err(wrong)?)?),
            ty => match (ty, value.try_to_relaxed::<i64>().map_err(wrong)?) {
                // A mask such as `~2` is negative in GDScript.
                (_, whole) if property.leaf.is_bits => Setting::Whole((whole as u32).into()),
                (Type::Whole { low, high }, whole) if !(low..=high).contains(&whole) => {
                    return Err(format!("must be from {low} to {high}").into());
                }
                (_, whole) => Setting::Whole(whole),
            },
        })
    };
    convert().map_err(|error| format!("`{}`: {error}", property.name).into())
}

/// Copies one property from a node.
pub fn copy(node: &Gd<Node>, property: &Property, defs: &mut Defs) -> Result {
    to_setting(property, &node.get(&property.name)).map(|setting| property.set(defs, setting))
}

pub fn read(node: &Gd<Node>, class: &Class) -> Result<Defs> {
    let mut defs = class.defaults.clone();
    for property in &class.properties {
        // A switch comes before its parts.
        if property.get(&defs).is_some() {
            copy(node, property, &mut defs)?;
        }
    }
    Ok(defs)
}
