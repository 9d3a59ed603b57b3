//! Reads what the tables leave to be read by hand: a joint's anchors, axis and rest.

use super::error::{Fault, Parsed};
use super::fields::Object;
use super::json::Node;
use super::read::{Keys, keys, read_record};
use crate::def::Holds;
use crate::schema::Declared;
use crate::{BodyDef, BodyId, JointDef, JointKind, Vec2, WorldDef};

pub(super) fn world(object: Object<'_>) -> Parsed<WorldDef> {
    let mut def = WorldDef::new();
    read_record(WorldDef::TYPE, object, &mut def).map(|()| def)
}

/// Adds the item's id, if it has one, to a fault in it.
pub(super) fn naming(kind: &str, node: &Node<'_>, fault: Fault) -> Fault {
    match node.peek("id").map(Node::text) {
        Some(Ok(id)) => fault.within(kind, id),
        _ => fault,
    }
}

pub(super) fn body(node: &Node<'_>) -> Parsed<BodyDef> {
    node.read().map_err(|fault| naming("body", node, fault))
}

pub(super) fn joint_keys() -> Keys {
    const BY_HAND: &[&str] = &["bodyA", "bodyB", "anchor", "anchorA", "anchorB", "axis", "length", "rest"];
    keys(JointDef::TYPE, BY_HAND)
}

pub(super) fn rest_key(kind: JointKind) -> &'static str {
    if kind.model().has_length() { "length" } else { "rest" }
}

pub(super) fn default_axis(kind: JointKind) -> Vec2 {
    // A wheel's suspension is upright.
    if kind.model().holds == Holds::Line { Vec2::Y } else { Vec2::X }
}

/// Reads all of a joint but its bodies. `origins` are where they are, if that is known: the default anchors.
pub(super) fn joint(object: Object<'_>, [a, b]: [BodyId; 2], origins: Option<[Vec2; 2]>) -> Parsed<JointDef> {
    let mut def = JointDef { body_a: a, body_b: b, ..JointDef::blank() };
    read_record(JointDef::TYPE, object, &mut def)?;
    object.only(&["length", "rest"], &[rest_key(def.kind)], object.required("type")?.text()?)?;
    if object.node("anchor").is_some() {
        object.only(&["anchorA", "anchorB"], &[], "anchor")?;
    }

    let is_distance = def.kind.model().has_length();
    let anchor = |key: &str, origin: usize| match (object.get(key)?, object.get("anchor")?, origins) {
        (Some(point), ..) | (_, Some(point), _) => Ok(point),
        (_, _, Some(origins)) => Ok(origins[origin]),
        _ if def.kind.model().holds == Holds::Nothing => Ok(Vec2::ZERO),
        _ => object.need(if is_distance { key } else { "anchor" }),
    };
    def.anchor_a = anchor("anchorA", usize::from(!is_distance))?;
    def.anchor_b = anchor("anchorB", 1)?;
    def.rest = object.get(rest_key(def.kind))?;
    def.axis = object.get("axis")?.unwrap_or(default_axis(def.kind));
    Ok(def)
}
