//! The add-on's node classes. Their properties are the engine's declared fields, so a new field needs no change here.

mod gdscript;
mod property;

use std::sync::LazyLock;

pub use gdscript::{joint_script, script};
use isostep::schema::{Declared, Value};
use isostep::{BodyDef, BodyKind, JointDef, JointKind, MoveDef, Mover, ShapeDef, Vec2, World, WorldDef};
pub use property::{Defs, Property, Record, Setting};

/// What the nodes of a class are to the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    World,
    Body(BodyKind),
    Character,
    Area,
    Joint(JointKind),
}

pub struct Class {
    /// Its `class_name`.
    pub name: String,
    pub role: Role,
    pub defaults: Defs,
    pub properties: Vec<Property>,
}

pub static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let mut classes = vec![
        Class::new("World", Role::World),
        Class::new("RigidBody", Role::Body(BodyKind::Dynamic)),
        Class::new("KinematicBody", Role::Body(BodyKind::Kinematic)),
        Class::new("StaticBody", Role::Body(BodyKind::Static)),
        Class::new("CharacterBody", Role::Character),
        Class::new("Area", Role::Area),
    ];
    for (tag, variant) in JointKind::TYPE.variants().iter().enumerate() {
        let mut kind = JointKind::blank();
        kind.set_number(tag as i64);
        let (first, rest) = variant.key.split_at(1);
        classes.push(Class::new(&format!("{}{rest}Joint", first.to_uppercase()), Role::Joint(kind)));
    }
    classes
});

/// Fields that come from a node's place in the tree or from its shape nodes, or that a script's variables replace.
const FROM_THE_TREE: &[&str] = &[
    "type", "position", "angle", "offset", "geometry", "radius", "oneWay", "sensor", "shapes", "bodyA",
    "bodyB", "anchorA", "key", "name", "userData",
];

impl Class {
    fn new(name: &str, role: Role) -> Self {
        let defaults = defaults(role);
        let records: &[Record] = match role {
            Role::World => &[Record::World],
            Role::Body(_) => &[Record::Body, Record::Shape],
            Role::Character => &[Record::Move, Record::Shape],
            Role::Area => &[Record::Shape],
            Role::Joint(_) => &[Record::Joint],
        };
        let mut properties: Vec<_> =
            records.iter().flat_map(|&record| Property::all_of(record, &defaults)).collect();
        properties.retain(|property| !FROM_THE_TREE.contains(&property.field.key) && applies(role, property));
        Self { name: format!("Isostep{name}2D"), role, defaults, properties }
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// The name of its script, such as `rigid_body_2d.gd`.
    pub fn file(&self) -> String {
        let words = self.name.trim_start_matches("Isostep").trim_end_matches("2D");
        format!("{}_2d.gd", property::snake_case(words))
    }
}

/// The engine's defaults, but for what Godot's users expect: pixels with y down, and a mass of 1.
fn defaults(role: Role) -> Defs {
    let world = WorldDef::new().gravity((0, 980)).units_per_meter(50);
    let mover = Mover::new(&World::new(&world).expect("these settings are within the limits"));
    let mut defs = Defs {
        world,
        body: BodyDef::fixed(),
        shape: ShapeDef::circle(1),
        mover: MoveDef::new(Vec2::ZERO)
            .max_slope(mover.max_slope)
            .step_height(mover.step_height)
            .snap_distance(mover.snap_distance),
        joint: JointDef::blank(),
    };
    match role {
        Role::World => {}
        Role::Body(BodyKind::Dynamic) => defs.body = BodyDef::dynamic().mass(1),
        Role::Body(kind) => defs.body.kind = kind,
        Role::Character => defs.body.kind = BodyKind::Kinematic,
        Role::Area => defs.shape = defs.shape.sensor(true).sees_sensors(true).density(0),
        Role::Joint(kind) => {
            defs.joint.kind = kind;
            match kind {
                JointKind::Distance => defs.joint.anchor_b = (0, 50).into(),
                JointKind::Wheel => defs.joint.axis = Vec2::Y,
                _ => {}
            }
        }
    }
    defs
}

/// Whether a property does anything for this kind of node.
fn applies(role: Role, property: &Property) -> bool {
    let key = property.field.key;
    match (role, property.record) {
        (Role::Area, _) => matches!(key, "category" | "mask" | "group" | "seesSensors"),
        (Role::Joint(kind), _) => match key {
            "anchorB" => kind == JointKind::Distance,
            "axis" => matches!(kind, JointKind::Prismatic | JointKind::Wheel),
            _ => is_accepted(kind, property),
        },
        // The add-on has no lag compensation.
        _ if matches!(key, "seesSensors" | "rewindTicks") => false,
        (Role::Body(BodyKind::Dynamic) | Role::World, _) => true,
        (Role::Body(kind), Record::Body) => {
            kind == BodyKind::Kinematic && matches!(key, "velocity" | "angularVelocity")
        }
        _ => key != "density",
    }
}

/// Asks the engine whether this kind of joint takes a setting.
fn is_accepted(kind: JointKind, property: &Property) -> bool {
    let attempt = || {
        let (mut world, mut defs) = (World::new(&WorldDef::new())?, defaults(Role::Joint(kind)));
        defs.joint.body_a = world.spawn(&BodyDef::dynamic())?;
        defs.joint.body_b = world.spawn(&BodyDef::dynamic())?;
        let (index, ty) = (property.field_index(), property.field.ty);
        let field = defs.joint.part_mut(index);
        field.set_number(1);
        if matches!(ty, isostep::schema::Type::Optional(isostep::schema::Type::Number)) {
            field.part_mut(0).set_number(1);
        }
        world.add_joint(&defs.joint)
    };
    attempt().is_ok()
}
