//! The JSON Schema of a scene.

use isostep::limits::{MAX_CHAIN_POINTS, MAX_POLYGON_POINTS};
use isostep::schema::{Declared, Field, Type};
use isostep::{BodyDef, Fx, JointDef, WorldDef};
use serde_json::{Map, Value, json};

use crate::{fields, keyed_fields, summary};

pub fn generate() -> Value {
    let mut builder = Builder::default();
    let mut schema = builder.object(WorldDef::TYPE, false);
    let named = |item: Value| {
        let items = json!({"allOf": [item, {"type": "object", "required": ["id"]}]});
        json!({"description": "Made in order of id.", "type": "array", "items": items})
    };
    let (body, joint, input) = (builder.of(BodyDef::TYPE), builder.of(JointDef::TYPE), builder.input());
    let inputs = "Edits, each applied just before the step that produces its tick.";
    merge(
        &mut schema["properties"],
        json!({
            "$schema": {"description": "Ignored.", "type": "string"},
            "version": {"description": "The version of the scene format.", "const": 1},
            "name": {"description": "Shown in reports. By default, the file's stem.", "type": "string"},
            "bodies": named(body),
            "joints": named(joint),
            "inputs": {"description": inputs, "type": "array", "items": {"$ref": "#/definitions/Input"}},
        }),
    );
    builder.definitions.insert("Input".into(), input);
    builder.add_what_is_read_by_hand();
    merge(
        &mut schema,
        json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "isostep scene",
            "allowComments": true,
            "allowTrailingCommas": true,
            "definitions": builder.definitions,
        }),
    );
    schema
}

/// A line for each property, so that a new field is a line in a diff.
pub fn print(schema: &Value) -> String {
    fn object(value: &Value, indent: &str, expand: &dyn Fn(&str) -> bool) -> String {
        let mut members: Vec<_> = value.as_object().unwrap().iter().collect();
        members.sort_by_key(|(key, _)| *key);
        let inner = format!("{indent}  ");
        let lines = members.into_iter().map(|(key, value)| {
            let text = match key.as_str() {
                _ if !expand(key) => value.to_string(),
                "properties" => object(value, &inner, &|_| false),
                "definitions" => object(value, &inner, &|_| true),
                _ => object(value, &inner, &|key| key == "properties"),
            };
            format!("{inner}\"{key}\": {text}")
        });
        format!("{{\n{}\n{indent}}}", lines.collect::<Vec<_>>().join(",\n"))
    }
    object(schema, "", &|key| ["properties", "definitions"].contains(&key)) + "\n"
}

fn merge(target: &mut Value, more: Value) {
    let Value::Object(more) = more else { panic!("{more} is no object") };
    target.as_object_mut().unwrap().extend(more);
}

fn number(value: Fx) -> Value {
    serde_json::from_str(&value.to_string()).unwrap()
}

fn pair(item: Value) -> Value {
    json!({"type": "array", "items": item, "minItems": 2, "maxItems": 2})
}

fn described(schema: Value, doc: &str) -> Value {
    // Draft 7 ignores whatever stands beside a reference.
    let mut schema = if schema.get("$ref").is_some() { json!({"allOf": [schema]}) } else { schema };
    if !doc.is_empty() {
        schema["description"] = summary(doc).into();
    }
    schema
}

#[derive(Default)]
struct Builder {
    definitions: Map<String, Value>,
}

impl Builder {
    fn of(&mut self, ty: &Type) -> Value {
        match *ty {
            Type::Flag => json!({"type": "boolean"}),
            Type::Whole { low, high } => json!({"type": "integer", "minimum": low, "maximum": high}),
            Type::Wide => {
                json!({"anyOf": [{"type": "integer", "minimum": 0}, {"type": "string", "pattern": "^[0-9]{1,20}$"}]})
            }
            Type::Number => json!({"type": "number"}),
            Type::Text => json!({"type": "string"}),
            Type::Vector => self.define("Vector", pair(json!({"type": "number"}))),
            Type::Pair(item) => pair(self.of(item)),
            Type::List(item) => json!({"type": "array", "items": self.of(item)}),
            Type::Optional(item) => json!({"anyOf": [self.of(item), {"type": "null"}]}),
            Type::Choice(_, variants) => {
                json!({"enum": Value::from_iter(variants.iter().map(|variant| variant.key))})
            }
            Type::Record(name, _) => {
                let object = self.object(ty, false);
                self.define(name, object)
            }
            Type::Changes(record) => self.object(record, true),
        }
    }

    fn define(&mut self, name: &str, schema: Value) -> Value {
        self.definitions.insert(name.into(), schema);
        json!({"$ref": format!("#/definitions/{name}")})
    }

    fn field(&mut self, field: &Field, doc: &str) -> Value {
        let mut schema = self.of(field.ty);
        let inner = if let Type::Optional(_) = field.ty { &mut schema["anyOf"][0] } else { &mut schema };
        if let Some(range) = field.range.filter(|_| inner["type"] == "number" || inner["type"] == "integer") {
            // Of a range in metres, only an end at zero holds in every world.
            for (key, end) in ["minimum", "maximum"].into_iter().zip(range.ends) {
                if end != Fx::MAX && (!range.in_meters || end == Fx::ZERO) {
                    inner[key] = number(end);
                }
            }
        }
        match (field.ty, field.default.map(|default| default.number())) {
            (Type::Flag, Some(bits)) => schema["default"] = (bits != 0).into(),
            (Type::Whole { .. }, Some(bits)) => schema["default"] = bits.into(),
            (Type::Number, Some(bits)) => schema["default"] = number(Fx::from_bits(bits)),
            _ => {}
        }
        described(schema, doc)
    }

    /// As changes, it needs no key and has no defaults.
    fn object(&mut self, record: &Type, as_changes: bool) -> Value {
        let mut object = json!({"type": "object", "additionalProperties": false, "properties": {}});
        let (mut required, mut needs) = (Vec::new(), Map::new());
        for field in
            fields(record).into_iter().filter(|field| !(field.is_by_hand || as_changes && field.is_fixed))
        {
            if !field.is_flat {
                object["properties"][field.scene_key] = self.field(field, field.doc);
                required.extend(Some(field.scene_key).filter(|_| field.default.is_none()));
                continue;
            }
            let mut choices = Vec::new();
            for variant in field.ty.variants() {
                for (key, field) in keyed_fields(variant) {
                    let doc =
                        if key == variant.key { [variant.doc, field.doc].concat() } else { field.doc.into() };
                    object["properties"][key] = self.field(field, &doc);
                    if key != variant.key && record.find(key).is_none() {
                        needs.insert(key.into(), json!([variant.key]));
                    }
                    if key != variant.key && field.default.is_none() {
                        needs.insert(variant.key.into(), json!([key]));
                    }
                }
                choices.push(json!({"required": [variant.key]}));
            }
            if !as_changes {
                object["oneOf"] = choices.into();
            }
        }
        if !needs.is_empty() {
            object["dependencies"] = needs.into();
        }
        if as_changes {
            object["properties"].as_object_mut().unwrap().values_mut().for_each(without_default);
        } else if !required.is_empty() {
            object["required"] = required.into();
        }
        object
    }

    fn input(&mut self) -> Value {
        let tick =
            |doc: &str| json!({"description": doc, "type": "integer", "minimum": 1, "maximum": u32::MAX});
        let mut properties = json!({
            "tick": tick("The tick that the next step produces."),
            "until": tick("Repeats the input through this tick."),
            "body": {"description": "The id of the body to edit.", "type": "string"},
            "joint": {"description": "The id of the joint to edit.", "type": "string"},
        });
        let mut choices = Vec::new();
        for action in isostep::scene::actions() {
            let (key, variant, mut subject) = (action.key, action.variant, action.subject);
            let main = variant.main().map(|main| &variant.fields[main]);
            properties[key] = match (key, main) {
                ("remove" | "removeJoint", _) => {
                    subject = None;
                    described(json!({"type": "string"}), &format!("{} Give its id.", summary(variant.doc)))
                }
                ("damping", _) => described(self.of(&Type::Vector), variant.doc),
                ("addJoint", _) => described(self.of(JointDef::TYPE), "Adds a joint."),
                (_, None) => described(json!({"const": true}), variant.doc),
                (_, Some(Field { ty: Type::Changes(record), .. })) if key != variant.key => {
                    let field = record.find(key).unwrap().0;
                    self.field(field, field.doc)
                }
                (_, Some(main)) => self.field(main, variant.doc),
            };
            without_default(&mut properties[key]);
            for (key, field) in keyed_fields(variant).into_iter().skip(1).filter(|_| !variant.is_by_hand) {
                let doc = if key == "shape" { "The index of the shape to edit." } else { field.doc };
                properties[key] = self.field(field, doc);
            }
            choices.push(json!({"required": Value::from_iter(subject.into_iter().chain([key]))}));
        }
        let (required, one_of) = (["tick"], choices);
        json!({"type": "object", "additionalProperties": false, "required": required, "oneOf": one_of, "properties": properties})
    }

    /// A joint's irregular keys, and the limits that cutting a shape into pieces checks.
    fn add_what_is_read_by_hand(&mut self) {
        let vector = self.of(&Type::Vector);
        let point = |doc| described(vector.clone(), doc);
        let joint = &mut self.definitions["JointDef"];
        joint["required"] = json!(["type", "bodyA", "bodyB"]);
        merge(
            &mut joint["properties"],
            json!({
                "bodyA": {"description": "The id of the body that carries the axis.", "type": "string"},
                "bodyB": {"description": "The id of the other body.", "type": "string"},
                "anchor": point("On both bodies, in the world."),
                "anchorA": point("On body A, in the world."),
                "anchorB": point("On body B, in the world."),
                "axis": point("The direction of travel, in the world."),
                "length": {"description": "Of a distance joint. By default, that between its anchors.", "type": "number", "minimum": 0},
                "rest": {"description": "The angle or travel at which the spring settles.", "type": "number"},
            }),
        );
        let shape = &mut self.definitions["ShapeDef"]["properties"];
        merge(&mut shape["circle"], json!({"exclusiveMinimum": 0}));
        merge(&mut shape["polygon"], json!({"minItems": 3, "maxItems": MAX_POLYGON_POINTS}));
        merge(&mut shape["chain"], json!({"minItems": 2, "maxItems": MAX_CHAIN_POINTS}));
    }
}

fn without_default(schema: &mut Value) {
    schema.as_object_mut().unwrap().remove("default");
}
