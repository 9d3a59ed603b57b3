//! The words of the format. A test holds the JSON Schema to these lists.

use crate::{BodyKind, JointKind};

type Keys = &'static [&'static str];

#[rustfmt::skip]
pub(super) const SCENE: Keys = &[
    "tickRate", "gravity", "unitsPerMeter", "sleep", "seed",
    "version", "name", "$schema", "bodies", "joints", "inputs",
];
pub(super) const WORLD: Keys = SCENE.split_at(5).0;

#[rustfmt::skip]
pub(super) const BODY: Keys = &[
    "id", "key", "type", "position", "angle", "velocity", "angularVelocity", "linearDamping",
    "angularDamping", "gravityScale", "fixedRotation", "bullet", "userData", "shapes",
];

#[rustfmt::skip]
pub(super) const SHAPE: Keys = &[
    "circle", "box", "polygon", "capsule", "segment", "chain",
    "radius", "loop", "offset", "angle", "density", "friction", "restitution", "sensor", "category", "mask",
    "oneWay",
];
pub(super) const OUTLINES: Keys = SHAPE.split_at(6).0;

#[rustfmt::skip]
pub(super) const JOINT: Keys = &[
    "bodyA", "bodyB",
    "id", "key", "type", "anchor", "anchorA", "anchorB", "length", "rest", "axis", "limits", "motor",
    "spring", "maxTorque", "collide",
];
pub(super) const JOINT_WITHOUT_BODIES: Keys = JOINT.split_at(2).1;

#[rustfmt::skip]
pub(super) const INPUT: Keys = &[
    "tick", "until",
    "body", "joint", "point", "shape",
    "impulse", "force", "torque", "velocity", "position", "angle", "angularVelocity", "angularImpulse",
    "type", "damping", "gravityScale", "fixedRotation", "bullet", "userData", "wake", "addShape",
    "removeShape", "setShape", "friction", "restitution", "density", "filter",
    "motor", "limits", "spring", "rest", "target",
    "spawn", "remove", "addJoint", "removeJoint", "gravity", "sleep", "seed",
];
/// What an input's action is done to.
pub(super) const OPERANDS: Keys = INPUT.split_at(2).1.split_at(4).0;
/// An input has one of these.
pub(super) const ACTIONS: Keys = INPUT.split_at(6).1;

pub(super) const MOTOR: Keys = &["speed", "max"];
pub(super) const SPRING: Keys = &["hertz", "damping"];
pub(super) const FILTER: Keys = &["category", "mask"];

pub(super) const BODY_TYPES: [(&str, BodyKind); 3] =
    [("dynamic", BodyKind::Dynamic), ("static", BodyKind::Static), ("kinematic", BodyKind::Kinematic)];

pub(super) const JOINT_TYPES: [(&str, JointKind); 6] = [
    ("revolute", JointKind::Revolute),
    ("distance", JointKind::Distance),
    ("prismatic", JointKind::Prismatic),
    ("weld", JointKind::Weld),
    ("wheel", JointKind::Wheel),
    ("motor", JointKind::Motor),
];

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use serde_json::Value;

    use super::*;

    #[test]
    fn the_schema_and_the_manual_have_every_word_of_the_reader() {
        let schema: Value = serde_json::from_str(crate::scene::SCHEMA).unwrap();
        let manual =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/scenes.md")).unwrap();
        let part = |name: &str| &schema["definitions"][name];
        let objects = [
            (&schema, SCENE),
            (part("body"), BODY),
            (part("shape"), SHAPE),
            (part("joint"), JOINT),
            (part("input"), INPUT),
            (part("motor"), MOTOR),
            (part("spring"), SPRING),
            (part("filter"), FILTER),
        ];
        for (object, keys) in objects {
            let listed = object["properties"].as_object().unwrap().keys().map(|key| key.as_str());
            assert_eq!(listed.collect::<BTreeSet<_>>(), keys.iter().copied().collect());
            assert_eq!(object["additionalProperties"], false);
            for key in keys {
                assert!(manual.contains(&alloc::format!("`{key}`")), "docs/scenes.md lacks {key}");
            }
        }
        assert_eq!(part("bodyType")["enum"], Value::from(BODY_TYPES.map(|(name, _)| name)));
        assert_eq!(
            part("joint")["properties"]["type"]["enum"],
            Value::from(JOINT_TYPES.map(|(name, _)| name))
        );
    }
}
