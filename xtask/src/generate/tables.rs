//! The tables by which the npm package writes and reads values. `js/internal/wire.ts` explains them.

use isostep::scene::Scene;
use isostep::schema::{Declared, Field, Type};
use isostep::{BodyEdit, BodyKind, Command, JointDef, JointEdit, JointKind, ShapeDef, WorldDef};

use crate::typescript::crosses;

pub fn generate() -> String {
    let mut out = Printer::default();
    for ty in [WorldDef::TYPE, Command::TYPE, BodyEdit::TYPE, JointEdit::TYPE, BodyKind::TYPE, JointDef::TYPE]
    {
        out.table(ty);
    }
    let imports = "import type { Reader } from '../internal/reader.js';\nimport type { Table } from '../internal/table.js';";
    format!("\n{imports}\n{}{}{}", out.text, joint_kinds(), shape_reader())
}

/// Shapes are read in thousands, and code of their own reads them several times faster than a table does.
fn shape_reader() -> String {
    let mut lines = vec!["const shape: Record<string, unknown> = {};".to_owned()];
    // A key of the variant is not the record's too.
    let mut follows_variant = false;
    for field in crate::fields(ShapeDef::TYPE) {
        match *field.ty {
            Type::Choice(_, variants) if field.is_flat => {
                lines.push("const tag = reader.number();".into());
                for (tag, variant) in variants.iter().enumerate() {
                    let fields = variant.fields.iter().enumerate();
                    let reads = fields
                        .map(|(at, field)| format!("shape.{} = {}; ", variant.key_of(at), read(field.ty)));
                    lines.push(format!("if (tag === {tag}) {{ {}}}", reads.collect::<String>()));
                }
                follows_variant = true;
            }
            Type::Optional(item) => {
                lines.push(format!("if (reader.flag()) shape.{} = {};", field.key, read(item)))
            }
            // `JSON.stringify` throws on a bigint, so it sees one only in a shape that uses it.
            Type::Wide => lines.push(format!(
                "const {0} = reader.wide();\n  \
                 Object.defineProperty(shape, '{0}', {{ value: {0}, enumerable: {0} !== 0n, writable: true }});",
                field.key
            )),
            _ if !follows_variant => lines.push(format!("shape.{} = {};", field.key, read(field.ty))),
            _ => lines.push(format!("const {0} = {1};\n  shape.{0} ??= {0};", field.key, read(field.ty))),
        }
    }
    format!(
        "\nexport function readShape(reader: Reader): unknown {{\n  {}\n  return shape;\n}}\n",
        lines.join("\n  ")
    )
}

/// An expression that reads a value of a shape.
fn read(ty: &Type) -> String {
    match *ty {
        Type::Flag => "reader.flag()".into(),
        Type::Number | Type::Whole { .. } => "reader.number()".into(),
        Type::Vector => "reader.vector()".into(),
        Type::Pair(item) => format!("[{0}, {0}]", read(item)),
        Type::List(item) => format!("Array.from({{ length: reader.number() }}, () => {})", read(item)),
        _ => panic!("`readShape` has no way to read a new field's type"),
    }
}

/// What each kind of joint takes, found by asking the scene reader, so that `addJoint` takes the same.
fn joint_kinds() -> String {
    let lines = JointKind::TYPE.variants().iter().map(|kind| {
        let (kind, needs_anchors) = (kind.key, kind.key != "filter");
        let read = |keys: &str| {
            let joint = format!(r#"{{"id": "j", "type": "{kind}", "bodyA": "a", "bodyB": "b"{keys}}}"#);
            let bodies = r#"{"id": "a"}, {"id": "b", "position": [1, 0]}"#;
            Scene::parse(format!(r#"{{"bodies": [{bodies}], "joints": [{joint}]}}"#))
        };
        let world = read("").expect("every kind has defaults").world();
        let axis = world.joints().next().expect("the scene has a joint").axis();
        let rest = if read(r#", "length": 1"#).is_ok() { "length" } else { "rest" };
        format!(
            "  {kind}: {{ needsAnchors: {needs_anchors}, axis: [{}, {}], restKey: '{rest}' }},\n",
            axis.x, axis.y
        )
    });
    format!("\nexport const JOINT_KINDS = {{\n{}}} as const;\n", lines.collect::<String>())
}

#[derive(Default)]
struct Printer {
    text: String,
}

/// `ShapeDef` becomes `SHAPE_DEF`.
fn constant(name: &str) -> String {
    let letters =
        name.char_indices().flat_map(|(at, c)| [(at > 0 && c.is_uppercase()).then_some('_'), Some(c)]);
    letters.flatten().collect::<String>().to_uppercase()
}

impl Printer {
    /// An expression for a type. Records and enums become constants.
    fn table(&mut self, ty: &Type) -> String {
        let (name, kind, members, lines): (_, _, _, Vec<_>) = match *ty {
            Type::Flag => return "{ is: 'flag' }".into(),
            Type::Whole { low, high } => return format!("{{ is: 'whole', low: {low}, high: {high} }}"),
            Type::Wide => return "{ is: 'wide' }".into(),
            Type::Number => return "{ is: 'number' }".into(),
            Type::Text => return "{ is: 'text' }".into(),
            Type::Vector => return "{ is: 'vector' }".into(),
            Type::Pair(item) => return format!("{{ is: 'pair', of: {} }}", self.table(item)),
            Type::List(item) => return format!("{{ is: 'list', of: {} }}", self.table(item)),
            Type::Optional(item) => return format!("{{ is: 'optional', of: {} }}", self.table(item)),
            Type::Changes(record) => return format!("{{ is: 'changes', of: {} }}", self.table(record)),
            Type::Record(name, fields) => {
                (name, "record", "fields", fields.iter().map(|field| self.field(field.key, field)).collect())
            }
            Type::Choice(name, variants) if variants.iter().all(|variant| variant.fields.is_empty()) => {
                (name, "word", "words", variants.iter().map(|variant| format!("'{}'", variant.key)).collect())
            }
            Type::Choice(name, variants) => {
                let lines = variants.iter().enumerate().filter(|(_, variant)| crosses(variant)).map(
                    |(tag, variant)| {
                        let fields = variant
                            .fields
                            .iter()
                            .enumerate()
                            .map(|(at, field)| self.field(variant.key_of(at), field));
                        format!(
                            "{{ key: '{}', tag: {tag}, fields: [{}] }}",
                            variant.key,
                            fields.collect::<Vec<_>>().join(", ")
                        )
                    },
                );
                (name, "choice", "variants", lines.collect())
            }
        };
        let name = constant(name);
        if !self.text.contains(&format!("const {name}:")) {
            let lines = lines.join(",\n    ");
            self.text += &format!(
                "\nexport const {name}: Table = {{\n  is: '{kind}',\n  {members}: [\n    {lines},\n  ],\n}};\n"
            );
        }
        name
    }

    fn field(&mut self, key: &str, field: &Field) -> String {
        let table = if field.is_bits { "{ is: 'bits' }".into() } else { self.table(field.ty) };
        let rules = [(field.default.is_none(), ", required: true"), (field.is_flat, ", flat: true")];
        let rules: String = rules.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
        format!("{{ key: '{key}', of: {table}{rules} }}")
    }
}
