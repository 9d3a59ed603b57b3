//! A scene in plain numbers with every default filled in, for other engines and for drawing.
//!
//! Its JSON form is the `Scene` of `js/engines/adapter.ts`. It is worked out once, here, so that every
//! platform starts from the same bits.

mod convert;
mod undescribed;

use serde::Serialize;

pub use convert::point;

/// x and y, in scene units.
pub type Point = [f64; 2];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub name: String,
    pub tick_rate: u32,
    pub gravity: Point,
    pub units_per_meter: f64,
    pub sleep: bool,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    /// Adapters are given inputs tick by tick instead.
    #[serde(skip)]
    pub script: Vec<Scripted>,
    /// A setting that only isostep has.
    #[serde(skip)]
    pub undescribed: Option<String>,
}

impl Description {
    /// The bodies at the start, and those spawned later.
    pub fn every_body(&self) -> impl Iterator<Item = &Body> {
        let spawned = self.script.iter().filter_map(|entry| match &entry.input {
            Input::Spawn { spawn } => Some(spawn),
            _ => None,
        });
        self.bodies.iter().chain(spawned)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Dynamic,
    Kinematic,
    Static,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Body {
    pub id: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub position: Point,
    pub angle: f64,
    pub velocity: Point,
    pub angular_velocity: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    pub gravity_scale: f64,
    pub fixed_rotation: bool,
    pub bullet: bool,
    pub shapes: Vec<Shape>,
    /// A setting that only isostep has.
    #[serde(skip)]
    pub undescribed: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shape {
    #[serde(flatten)]
    pub form: Form,
    /// Of a box or a polygon. It is left out at 0, so that a capsule's is the only one on other shapes.
    #[serde(rename = "radius", skip_serializing_if = "Option::is_none")]
    pub rounding: Option<f64>,
    pub offset: Point,
    pub angle: f64,
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
    pub sensor: bool,
    pub category: u32,
    pub mask: u32,
    pub group: i32,
    pub one_way: Option<Point>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Form {
    Circle { circle: f64 },
    Box { r#box: Point },
    Polygon { polygon: Vec<Point> },
    Capsule { capsule: [Point; 2], radius: f64 },
    Segment { segment: [Point; 2] },
    Chain { chain: Vec<Point>, r#loop: bool },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Joint {
    pub id: String,
    /// As in the scene file.
    #[serde(rename = "type")]
    pub kind: String,
    pub body_a: String,
    pub body_b: String,
    pub local_anchor_a: Point,
    pub local_anchor_b: Point,
    pub local_axis: Point,
    pub reference_angle: f64,
    pub length: f64,
    pub limits: Option<[f64; 2]>,
    pub motor: Option<Motor>,
    pub spring: Option<Spring>,
    pub collide: bool,
    /// A setting that only isostep has.
    #[serde(skip)]
    pub undescribed: Option<String>,
}

#[derive(Serialize)]
pub struct Motor {
    pub speed: f64,
    pub max: f64,
}

#[derive(Serialize)]
pub struct Spring {
    pub hertz: f64,
    pub damping: f64,
}

/// An input that applies on every tick from `tick` through `until`.
#[derive(Serialize)]
pub struct Scripted {
    pub tick: u32,
    pub until: u32,
    pub input: Input,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Input {
    Impulse {
        body: String,
        impulse: Point,
    },
    Force {
        body: String,
        force: Point,
    },
    Torque {
        body: String,
        torque: f64,
    },
    Velocity {
        body: String,
        velocity: Point,
    },
    Position {
        body: String,
        position: Point,
    },
    Spawn {
        spawn: Body,
    },
    Remove {
        remove: String,
    },
    /// One that only isostep understands.
    Other,
}
