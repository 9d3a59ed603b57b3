//! Reads definitions of worlds, bodies, shapes and joints. The engine checks their values.

use super::error::{Fault, Parsed};
use super::fields::{Object, Read};
use super::json::Node;
use super::keys::{self, BODY_TYPES, JOINT_TYPES};
use crate::limits::{MAX_TICK_RATE, MIN_TICK_RATE};
use crate::{
    BodyDef, BodyId, BodyKind, Fx, Geometry, JointDef, JointKind, Motor, ShapeDef, Spring, Vec2, WorldDef,
};

const DEFAULT_SPRING_DAMPING: Fx = Fx::from_ratio(7, 10);

pub(super) fn world(object: Object<'_>) -> Parsed<WorldDef> {
    let mut def = WorldDef::new();
    if let Some(rate) = object.node("tickRate") {
        def.tick_rate = rate.whole(MIN_TICK_RATE.into(), MAX_TICK_RATE.into())? as u32;
    }
    object.set("gravity", &mut def.gravity)?;
    object.set("unitsPerMeter", &mut def.units_per_meter)?;
    object.set("sleep", &mut def.sleep)?;
    object.set("seed", &mut def.seed)?;
    Ok(def)
}

/// Adds the item's id, if it has one, to a fault in it.
pub(super) fn naming(kind: &str, node: &Node<'_>, fault: Fault) -> Fault {
    match node.peek("id").map(Node::text) {
        Some(Ok(id)) => fault.within(kind, id),
        _ => fault,
    }
}

impl Read for BodyDef {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        body(node).map_err(|fault| naming("body", node, fault))
    }
}

fn body(node: &Node<'_>) -> Parsed<BodyDef> {
    let object = node.object(keys::BODY)?;
    let mut def = BodyDef::new(object.get("type")?.unwrap_or_default());
    def.name = object.get("id")?;
    def.key = object.get("key")?;
    object.set("position", &mut def.position)?;
    object.set("angle", &mut def.angle)?;
    object.set("velocity", &mut def.velocity)?;
    object.set("angularVelocity", &mut def.angular_velocity)?;
    object.set("linearDamping", &mut def.linear_damping)?;
    object.set("angularDamping", &mut def.angular_damping)?;
    object.set("gravityScale", &mut def.gravity_scale)?;
    object.set("fixedRotation", &mut def.fixed_rotation)?;
    object.set("bullet", &mut def.bullet)?;
    object.set("userData", &mut def.user_data)?;
    object.set("shapes", &mut def.shapes)?;
    Ok(def)
}

impl Read for BodyKind {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        Ok(BODY_TYPES[node.choice(&BODY_TYPES.map(|(name, _)| name))?].1)
    }
}

impl Read for ShapeDef {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let object = node.object(keys::SHAPE)?;
        let mut def = Self::new(geometry(object)?);
        object.set("offset", &mut def.offset)?;
        object.set("angle", &mut def.angle)?;
        object.set("density", &mut def.density)?;
        object.set("friction", &mut def.friction)?;
        object.set("restitution", &mut def.restitution)?;
        object.set("sensor", &mut def.sensor)?;
        object.set("category", &mut def.filter.category)?;
        object.set("mask", &mut def.filter.mask)?;
        object.set("oneWay", &mut def.one_way)?;
        Ok(def)
    }
}

fn geometry(object: Object<'_>) -> Parsed<Geometry> {
    let outline = object.one_of(keys::OUTLINES)?;
    let node = &outline.node;
    let (geometry, extra) = match &*outline.key {
        "circle" => (Geometry::Circle { radius: Read::read(node)? }, ""),
        "box" => (Geometry::Box { size: Read::read(node)? }, ""),
        "polygon" => (Geometry::Polygon { points: Read::read(node)? }, ""),
        "capsule" => {
            (Geometry::Capsule { centers: Read::read(node)?, radius: object.need("radius")? }, "radius")
        }
        "segment" => (Geometry::Segment { points: Read::read(node)? }, ""),
        _ => {
            (Geometry::Chain { points: Read::read(node)?, closed: object.get("loop")? == Some(true) }, "loop")
        }
    };
    object.only(&["radius", "loop"], &[extra], &outline.key)?;
    Ok(geometry)
}

/// Reads all of a joint but its bodies. `origins` are where they are, if that is known: the default anchors.
pub(super) fn joint(object: Object<'_>, [a, b]: [BodyId; 2], origins: Option<[Vec2; 2]>) -> Parsed<JointDef> {
    let (type_name, kind) =
        JOINT_TYPES[object.required("type")?.choice(&JOINT_TYPES.map(|(name, _)| name))?];
    let is_distance = kind == JointKind::Distance;
    let rest_key = if is_distance { "length" } else { "rest" };
    object.only(&["length", "rest"], &[rest_key], type_name)?;
    if object.node("anchor").is_some() {
        object.only(&["anchorA", "anchorB"], &[], "anchor")?;
    }

    let anchor = |key: &str, origin: usize| match (object.get(key)?, object.get("anchor")?, origins) {
        (Some(point), ..) | (_, Some(point), _) => Ok(point),
        (_, _, Some(origins)) => Ok(origins[origin]),
        _ => object.need(if is_distance { key } else { "anchor" }),
    };
    let mut def = JointDef::new(kind, a, b, anchor("anchorA", usize::from(!is_distance))?);
    def.anchor_b = anchor("anchorB", 1)?;
    def.name = object.get("id")?;
    def.key = object.get("key")?;
    def.rest = object.get(rest_key)?;
    if kind == JointKind::Wheel {
        def.axis = Vec2::Y;
    }
    object.set("axis", &mut def.axis)?;
    object.set("limits", &mut def.limits)?;
    object.set("motor", &mut def.motor)?;
    object.set("spring", &mut def.spring)?;
    object.set("maxTorque", &mut def.max_torque)?;
    object.set("collide", &mut def.collide)?;
    Ok(def)
}

impl Read for Motor {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let object = node.object(keys::MOTOR)?;
        Ok(Self { speed: object.get("speed")?.unwrap_or_default(), max: object.need("max")? })
    }
}

impl Read for Spring {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let object = node.object(keys::SPRING)?;
        let damping = object.get("damping")?.unwrap_or(DEFAULT_SPRING_DAMPING);
        Ok(Self { hertz: object.need("hertz")?, damping })
    }
}
