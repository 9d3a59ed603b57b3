//! The part of the JSON scene format that the benchmark's scenes use, as data that every engine can load.

use serde::{Deserialize, Serialize};

use crate::script::Script;

pub type Point = [f64; 2];

#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    pub name: String,
    pub gravity: Point,
    pub sleep: bool,
    pub bodies: Vec<Body>,
    #[serde(default)]
    pub joints: Vec<Hinge>,
    #[serde(skip)]
    pub script: Script,
    /// The tick from which it is timed, if it is not left to settle for as long as the others.
    #[serde(skip)]
    pub timed_from: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Dynamic,
    Static,
    Kinematic,
}

/// Every body starts at angle 0.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Body {
    pub id: String,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub kind: Kind,
    pub position: Point,
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: Point,
    #[serde(skip_serializing_if = "is_default")]
    pub angular_velocity: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub fixed_rotation: bool,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shape {
    #[serde(flatten)]
    pub form: Form,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: Point,
    #[serde(default = "usual_friction")]
    pub friction: f64,
    #[serde(default = "usual_density", skip_serializing_if = "is_usual_density")]
    pub density: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Form {
    Circle { circle: f64 },
    Box { r#box: Point },
    Capsule { capsule: [Point; 2], radius: f64 },
}

/// A revolute joint. The anchor is in world space.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "revolute", rename_all = "camelCase")]
pub struct Hinge {
    pub id: String,
    pub body_a: String,
    pub body_b: String,
    pub anchor: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<[f64; 2]>,
}

fn usual_friction() -> f64 {
    0.6
}

fn usual_density() -> f64 {
    1.0
}

fn is_usual_density(density: &f64) -> bool {
    *density == usual_density()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<Form> for Shape {
    fn from(form: Form) -> Self {
        Self { form, offset: [0.0; 2], friction: usual_friction(), density: usual_density() }
    }
}

impl Scene {
    pub fn new(name: &str, bodies: Vec<Body>) -> Self {
        let (joints, script) = Default::default();
        Self {
            name: name.into(),
            gravity: [0.0, -10.0],
            sleep: false,
            bodies,
            joints,
            script,
            timed_from: None,
        }
    }

    /// Whether nothing edits it as it runs.
    pub fn is_sealed(&self) -> bool {
        self.script.ticks.is_empty()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a scene is plain data")
    }

    /// The same world with the static shapes on one body, which makes the peers' saves cheaper. Bodies that a
    /// hinge or a script may name stay as they are.
    pub fn with_one_static_body(&self) -> Self {
        let is_hinged = |id| self.joints.iter().any(|hinge| hinge.body_a == id || hinge.body_b == id);
        let (fixed, mut bodies): (Vec<_>, Vec<_>) = (self.bodies.iter().cloned())
            .partition(|body| body.kind == Kind::Static && self.is_sealed() && !is_hinged(body.id.clone()));
        let shapes: Vec<_> = (fixed.iter())
            .flat_map(|body| body.shapes.iter().map(|shape| (body.position, *shape)))
            .map(|([x, y], shape)| Shape { offset: [x + shape.offset[0], y + shape.offset[1]], ..shape })
            .collect();
        if !shapes.is_empty() {
            bodies.insert(0, Body { id: "level".into(), kind: Kind::Static, shapes, ..Body::default() });
        }
        Self { bodies, ..self.clone() }
    }

    /// For each end of a hinge, the index of its body and the anchor in that body's frame.
    pub fn ends(&self, hinge: &Hinge) -> [(usize, Point); 2] {
        [&hinge.body_a, &hinge.body_b].map(|id| {
            let index =
                self.bodies.iter().position(|body| body.id == *id).expect("a hinge joins known bodies");
            let [x, y] = self.bodies[index].position;
            (index, [hinge.anchor[0] - x, hinge.anchor[1] - y])
        })
    }
}
