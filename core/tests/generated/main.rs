//! The files that follow from the declarations. A test fails if one is stale; with `UPDATE=1` it writes it.

mod json_schema;
mod tables;
mod typescript;

use std::path::{Path, PathBuf};
use std::{env, fs};

use isostep::schema::{Declared, Field, Type, Variant};
use isostep::{BodyDef, JointDef, Motor, ShapeDef, Spring, WorldDef};

fn path(from_root: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(from_root)
}

fn keep_fresh(file: &str, wanted: &str, is_fresh: impl Fn(&str) -> bool) {
    if fs::read_to_string(path(file)).is_ok_and(|found| is_fresh(&found.replace('\r', ""))) {
        return;
    }
    assert!(
        env::var_os("UPDATE").is_some(),
        "{file} is stale: UPDATE=1 cargo test -p isostep --test generated"
    );
    fs::write(path(file), wanted).unwrap();
}

/// The first paragraph of some documentation, on one line and without Rust's links.
fn summary(doc: &str) -> String {
    let lines: Vec<_> = doc.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    let mut text = lines.join(" ");
    while let Some(middle) = text.find("](") {
        text.replace_range(middle..=middle + text[middle..].find(')').unwrap(), "");
        text.remove(text[..middle].rfind('[').unwrap());
    }
    text
}

/// The fields of a record, with those of its flat records.
fn fields(record: &Type) -> Vec<&'static Field> {
    let mut fields = Vec::new();
    record.each_field(&mut |field| fields.push(field));
    fields
}

/// The fields of a variant with their keys, the main one first.
fn keyed_fields(variant: &'static Variant) -> Vec<(&'static str, &'static Field)> {
    let mut fields: Vec<_> =
        variant.fields.iter().enumerate().map(|(at, field)| (variant.key_of(at), field)).collect();
    fields.sort_by_key(|(key, _)| *key != variant.key);
    fields
}

#[test]
fn the_json_schema_is_fresh() {
    let schema = json_schema::generate();
    // The order of keys depends on serde_json's features, so compare values.
    let is_fresh =
        |found: &str| serde_json::from_str::<serde_json::Value>(found).is_ok_and(|found| found == schema);
    keep_fresh("core/src/scene/scene.schema.json", &json_schema::print(&schema), is_fresh);
}

#[test]
fn the_typescript_is_fresh() {
    let [types, edits] = typescript::generate();
    for (name, text) in [("types", types), ("edits", edits), ("tables", tables::generate())] {
        let text = format!(
            "// Generated from the declarations in core/src by core/tests/generated. Do not edit.\n{text}"
        );
        keep_fresh(&format!("wasm-harness/js/generated/{name}.ts"), &text, |found| found == text);
    }
}

#[test]
fn the_manual_has_every_key_of_a_scene() {
    let manual = fs::read_to_string(path("docs/scenes.md")).unwrap();
    let records = [WorldDef::TYPE, BodyDef::TYPE, ShapeDef::TYPE, JointDef::TYPE, Motor::TYPE, Spring::TYPE];
    let mut keys: Vec<_> = isostep::scene::actions().iter().map(|action| action.key).collect();
    for field in records.into_iter().flat_map(fields) {
        match field.is_flat {
            true => keys.extend(field.ty.variants().iter().flat_map(keyed_fields).map(|(key, _)| key)),
            false => keys.push(field.scene_key),
        }
    }
    keys.retain(|key| !manual.contains(&format!("`{key}`")));
    assert!(keys.is_empty(), "docs/scenes.md lacks {keys:?}");
}
