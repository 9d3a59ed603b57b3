//! Writes the classes' properties as GDScript, with their help.

use isostep::Fx;
use isostep::schema::{Declared, Type, Value};

use crate::{Class, Property, Record, Role, Setting};

/// The line of a class's script that its properties replace.
const MARKER: &str = "# The build puts the engine's properties here.";

/// A class's script, from the part that is written by hand.
pub fn script(class: &Class, template: &str) -> String {
    assert!(template.contains(MARKER), "{} has no place for its properties", class.file());
    let (mut text, mut group) = (String::new(), "");
    for property in &class.properties {
        let name = match property.record {
            Record::Shape if property.name.starts_with("collision_") => "Collision",
            Record::Shape if class.role != Role::Area => "Material",
            _ => "",
        };
        if name != std::mem::replace(&mut group, name) {
            text += &format!("@export_group(\"{name}\")\n");
        }
        text += &declaration(class, property);
    }
    template.replace(MARKER, &(text + "@export_group(\"\")"))
}

/// The whole script of a joint's class. `None` for other classes.
pub fn joint_script(class: &Class) -> Option<String> {
    let Role::Joint(kind) = class.role else { return None };
    let help = help(isostep::JointKind::TYPE.variants()[kind.number() as usize].doc);
    Some(script(
        class,
        &format!("class_name {}\nextends IsostepJoint2D\n## {help}\n\n{MARKER}\n", class.name),
    ))
}

fn declaration(class: &Class, property: &Property) -> String {
    let name = &property.name;
    let (ty, initial) = match property.initial(&class.defaults) {
        Setting::Flag(flag) => ("bool", flag.to_string()),
        Setting::Whole(whole) => ("int", whole.to_string()),
        Setting::Number(number) => ("float", number.to_string()),
        Setting::Vector(vector) => ("Vector2", format!("Vector2({}, {})", vector.x, vector.y)),
    };
    let export = match (property.ty, property.leaf.range) {
        _ if property.leaf.is_bits => "@export_flags_2d_physics".into(),
        (Type::Whole { .. }, Some(range)) => format!("@export_range({}, {})", range.ends[0], range.ends[1]),
        // The inspector's steps count from the low end, which must therefore be round.
        (Type::Number, Some(range)) if !range.in_meters && range.ends[0].fract() == Fx::ZERO => {
            let top = range.ends[1].min(range.ends[0].max(Fx::ONE) * 10);
            let beyond = if top < range.ends[1] { ", \"or_greater\"" } else { "" };
            format!("@export_range({}, {top}, 0.001{beyond})", range.ends[0])
        }
        _ => "@export".into(),
    };
    let head = format!("## {}\n{export} var {name}: {ty} = {initial}", describe(class, property));
    // The engine keeps nothing of a move, so a character's settings are plain variables.
    if property.record == Record::Move {
        return head + "\n";
    }
    format!(
        "{head}:\n\tget:\n\t\treturn IsostepNative.read(self, \"{name}\", {name})\n\
         \tset(value):\n\t\tif not IsostepNative.write(self, \"{name}\", value):\n\t\t\t{name} = value\n"
    )
}

fn describe(class: &Class, property: &Property) -> String {
    if property.is_switch() {
        let parts = class.properties.iter().filter(|part| part.shares_field(property) && !part.is_switch());
        let links: Vec<_> = parts.map(|part| format!("[member {}]", part.name)).collect();
        return format!("Turns on {}. {}", links.join(" and "), help(property.field.doc));
    }
    // These few speak of the engine's own frames, and not of a node's.
    match property.name.as_str() {
        "anchor_b" => {
            "The point on body B, relative to this node. The point on body A is the node's own.".into()
        }
        "axis" => "The direction of travel, relative to this node.".into(),
        "surface_speed" => "Makes a conveyor. A positive speed carries what lies on top to the left.".into(),
        "velocity" => "In pixels a second, relative to the floor. Add gravity to it yourself.".into(),
        _ => help(property.leaf.doc),
    }
}

/// The first paragraph of a declaration's documentation, on one line. Godot shows the default by itself.
fn help(doc: &str) -> String {
    let words: Vec<_> = doc.split("\n\n").next().unwrap_or_default().split_whitespace().collect();
    let text = words.join(" ");
    let is_default = |sentence: &&str| sentence.starts_with("Default ");
    let text: String = text.split_inclusive(". ").filter(|sentence| !is_default(sentence)).collect();
    let spans = text.trim_end().split('`').enumerate();
    spans
        .map(|(index, span)| if index % 2 == 1 { format!("[code]{span}[/code]") } else { span.into() })
        .collect()
}
