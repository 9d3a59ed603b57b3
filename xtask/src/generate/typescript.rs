//! The npm package's types of options, and of what is read back.

use std::collections::BTreeSet;

use isostep::schema::{Declared, Field, Type, Variant};
use isostep::{
    BodyDef, BodyEdit, BodyKind, BodySettings, Command, Geometry, JointDef, JointEdit, JointKind,
    JointSettings, ShapeDef, WorldDef, WorldSettings,
};

use crate::{fields, keyed_fields, summary};

/// Which way a value crosses the boundary.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// What has a default may be left out.
    Given,
    /// Anything may be left out, and null removes what is optional.
    Changed,
    /// Every default is filled in.
    Read,
}

/// The keys of a joint that `scene::defs` reads by hand.
const JOINT_BY_HAND: &str =
    "  /** The point on both bodies. Or give `anchorA` and `anchorB`, as a distance joint needs. */
  anchor?: VectorLike;
  anchorA?: VectorLike;
  anchorB?: VectorLike;
  /** The direction of travel of a prismatic or wheel joint. */
  axis?: VectorLike;
  /** Of a distance joint. By default the distance between its anchors. */
  length?: number;
  /** The angle or travel at which another joint's spring settles. */
  rest?: number;
";

/// The public types, and those of the edits, which are private.
pub fn generate() -> [String; 2] {
    let mut out = Printer {
        text: "\nimport type { Vector, VectorLike } from '../options.js';\n".into(),
        ..Printer::default()
    };
    let all = |_: &Field| true;
    let is_placement = |field: &Field| ["offset", "angle"].contains(&field.key);
    for (name, choice) in [("BodyType", BodyKind::TYPE), ("JointType", JointKind::TYPE)] {
        let keys: Vec<_> = choice.variants().iter().map(|variant| format!("'{}'", variant.key)).collect();
        out.text += &format!("\nexport type {name} = {};\n", keys.join(" | "));
    }
    out.interface("WorldOptions", "A world to make.", WorldDef::TYPE, Way::Given, all, "");
    out.interface("BodyOptions", "A body to spawn.", BodyDef::TYPE, Way::Given, all, "");
    out.union("", "Geometry", Geometry::TYPE, Way::Given);
    out.interface("Placement", "Where a shape is on its body.", ShapeDef::TYPE, Way::Given, is_placement, "");
    let doc = "What a shape is made of, and what it meets.";
    out.interface("Material", doc, ShapeDef::TYPE, Way::Given, |field| !is_placement(field), "");
    out.text += "\nexport type ShapeOptions = Geometry & Placement & Material;\n";
    let doc =
        "A joint without its bodies. Anchors and the axis are in world space, at the moment that it is made.";
    out.interface("JointSettings", doc, JointDef::TYPE, Way::Given, all, JOINT_BY_HAND);
    out.union("", "Outline", Geometry::TYPE, Way::Read);
    out.interface("ShapeProperties", "A shape's fields, as read back.", ShapeDef::TYPE, Way::Read, all, "");
    for (noun, record) in
        [("World", WorldSettings::TYPE), ("Body", BodySettings::TYPE), ("Joint", JointSettings::TYPE)]
    {
        let doc = format!("A {}'s settings, as read back.", noun.to_lowercase());
        out.interface(&format!("{noun}Properties"), &doc, record, Way::Read, all, "");
        let doc =
            format!("New values for some of a {}'s settings. Null takes one away.", noun.to_lowercase());
        out.interface(&format!("{noun}Changes"), &doc, record, Way::Changed, |field| !field.is_fixed, "");
    }
    let doc = "New values for some fields of a shape. Null takes one away.";
    out.interface("ShapeChanges", doc, ShapeDef::TYPE, Way::Changed, all, "");
    let mut edits = Printer { named: out.named.clone(), ..Printer::default() };
    for (name, choice) in
        [("WorldEdit", Command::TYPE), ("BodyEdit", BodyEdit::TYPE), ("JointEdit", JointEdit::TYPE)]
    {
        edits.union("/** One edit, as an input of a scene has it. */\n", name, choice, Way::Changed);
    }
    // Of the records that only edits have, `World.explode` takes one. The others stay private.
    while let Some(record @ Type::Record(name, _)) = edits.pending.pop() {
        match *name {
            "Explosion" => out.pending.push(record),
            _ => edits.interface(name, "", record, Way::Given, all, ""),
        }
    }
    out.named = edits.named;
    while let Some(record @ Type::Record(name, _)) = out.pending.pop() {
        out.interface(name, "", record, Way::Given, all, "");
    }
    let is_used = |name: &&str| edits.text.contains(&format!(": {name}"));
    let exported = out.text.split("export ").filter_map(|rest| rest.split(' ').nth(1));
    let used: Vec<_> = exported.chain(["VectorLike"]).filter(is_used).collect();
    let edits = format!("\nimport type {{ {} }} from '../options.js';\n{}", used.join(", "), edits.text);
    [out.text, edits]
}

#[derive(Default)]
struct Printer {
    text: String,
    /// Records that have been referred to by their Rust names, and those of them yet to be printed.
    named: BTreeSet<&'static str>,
    pending: Vec<&'static Type>,
}

fn comment(doc: &str, indent: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("{indent}/** {} */\n", summary(doc)) }
}

impl Printer {
    fn interface(
        &mut self,
        name: &str,
        doc: &str,
        record: &Type,
        way: Way,
        keep: impl Fn(&Field) -> bool,
        more: &str,
    ) {
        self.text += &format!("\n{}export interface {name} {{\n", comment(doc, ""));
        for field in
            fields(record).into_iter().filter(|field| keep(field) && !field.is_flat && !field.is_by_hand)
        {
            let is_optional = match way {
                Way::Given => field.default.is_some(),
                Way::Changed => true,
                Way::Read => matches!(field.ty, Type::Optional(_)),
            };
            let member = self.member(field.key, field, is_optional, way);
            self.text += &format!("{}  {member};\n", comment(field.doc, "  "));
        }
        self.text += &format!("{more}}}\n");
    }

    fn union(&mut self, doc: &str, name: &str, choice: &Type, way: Way) {
        self.text += &format!("\n{doc}export type {name} =");
        for variant in choice.variants().iter().filter(|variant| crosses(variant)) {
            let member = |(key, field): (_, &Field)| {
                self.member(key, field, way != Way::Read && field.default.is_some(), way)
            };
            let mut members: Vec<_> = keyed_fields(variant).into_iter().map(member).collect();
            if variant.main().is_none() {
                members.insert(0, format!("{}: true", variant.key));
            }
            self.text += &format!("\n{}  | {{ {} }}", comment(variant.doc, "  "), members.join("; "));
        }
        self.text += ";\n";
    }

    fn member(&mut self, key: &str, field: &Field, is_optional: bool, way: Way) -> String {
        format!("{key}{}: {}", if is_optional { "?" } else { "" }, self.name(field.ty, way))
    }

    fn name(&mut self, ty: &'static Type, way: Way) -> String {
        let is_read = way == Way::Read;
        match *ty {
            Type::Flag => "boolean".into(),
            Type::Whole { .. } | Type::Number => "number".into(),
            Type::Wide => if is_read { "bigint" } else { "number | bigint" }.into(),
            Type::Text => "string".into(),
            Type::Vector => if is_read { "Vector" } else { "VectorLike" }.into(),
            Type::Pair(Type::Number) if is_read => "[number, number]".into(),
            Type::Pair(item) | Type::List(item) => {
                format!("{}{}[]", if is_read { "" } else { "readonly " }, self.name(item, way))
            }
            Type::Optional(item) if way == Way::Changed => format!("{} | null", self.name(item, way)),
            Type::Optional(item) => self.name(item, way),
            Type::Choice(name, _) => name.replace("Kind", "Type"),
            Type::Record(name @ ("BodyDef" | "ShapeDef"), _) => name.replace("Def", "Options"),
            Type::Record(name, _) => {
                if self.named.insert(name) {
                    self.pending.push(ty);
                }
                if is_read { format!("Required<{name}>") } else { name.into() }
            }
            Type::Changes(Type::Record(name, _)) => {
                name.replace("Settings", "Changes").replace("Def", "Changes")
            }
            Type::Changes(_) => unreachable!("changes are of records"),
        }
    }
}

/// Whether the package sends it in its regular form. It has other ways to those that are read by hand.
pub fn crosses(variant: &Variant) -> bool {
    !variant.is_by_hand || variant.fields.is_empty()
}
