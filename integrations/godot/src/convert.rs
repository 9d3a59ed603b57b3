//! Between Godot's floats and the engine's numbers. Both ways give the same bits on every machine.

use std::fmt::Display;

use godot::prelude::*;
use isostep::net::Motion;
use isostep::{Body, Fx, Rot, Vec2};

use crate::Result;

/// The editor leaves a scale this far from 1 after it has turned a node.
const SCALE_TOLERANCE: f32 = 1e-4;

pub fn fx(number: f64) -> Result<Fx> {
    Ok(Fx::from_f64(number).ok_or_else(|| format!("{number} is not a number within 2 billion of zero"))?)
}

pub fn vec2(vector: Vector2) -> Result<Vec2> {
    Ok(Vec2::new(fx(vector.x.into())?, fx(vector.y.into())?))
}

pub fn vector2(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x.to_f64() as f32, vector.y.to_f64() as f32)
}

/// Reads a property of one of Godot's classes that the bindings leave out.
pub fn get<T: FromGodot>(object: &Object, property: &str) -> Result<T> {
    object.get(property).try_to_relaxed().map_err(|_| format!("its `{property}` has the wrong type").into())
}

pub fn report(subject: impl Display, error: impl Display) {
    godot::global::push_error(&[format!("isostep: {subject}: {error}").to_variant()]);
}

/// A position and a rotation, composed in fixed point.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    pub position: Vec2,
    pub angle: Fx,
}

impl From<Body<'_>> for Pose {
    fn from(body: Body<'_>) -> Self {
        Self { position: body.position(), angle: body.angle() }
    }
}

impl From<Motion> for Pose {
    fn from(Motion { position, angle, .. }: Motion) -> Self {
        Self { position, angle }
    }
}

impl Pose {
    pub fn new(position: Vector2, rotation: f64) -> Result<Self> {
        Ok(Self { position: vec2(position)?, angle: fx(rotation)? })
    }

    /// A node's stored `position` and `rotation`. Its `transform` has been through the platform's sine.
    pub fn of(node: &Gd<Node>) -> Result<Self> {
        let Ok(node) = node.clone().try_cast::<Node2D>() else { return Ok(Self::default()) };
        let (scale, name) = (node.get_scale(), node.get_name());
        if [scale.x - 1.0, scale.y - 1.0, node.get_skew()].iter().any(|off| off.abs() > SCALE_TOLERANCE) {
            return Err(
                format!("{name} is scaled or skewed. Resize its shapes, or scale the whole world").into()
            );
        } else if node.is_set_as_top_level() {
            return Err(format!("{name} is `top_level`, so it is not in its world's coordinates").into());
        }
        Self::new(node.get_position(), node.get_rotation().into())
    }

    /// A node's pose in the coordinates of one of its ancestors, or of itself.
    pub fn within(ancestor: &Gd<Node>, node: &Gd<Node>) -> Result<Self> {
        match node.get_parent().filter(|_| node != ancestor) {
            Some(parent) => Ok(Self::within(ancestor, &parent)?.then(Self::of(node)?)),
            None => Ok(Self::default()),
        }
    }

    pub fn direction(self, local: Vec2) -> Vec2 {
        if self.angle == Fx::ZERO { local } else { Rot::from_angle(self.angle).rotate(local) }
    }

    pub fn point(self, local: Vec2) -> Vec2 {
        self.position + self.direction(local)
    }

    /// A pose that is relative to this one, in this one's own coordinates.
    pub fn then(self, local: Self) -> Self {
        Self { position: self.point(local.position), angle: self.angle + local.angle }
    }

    pub fn inverse(self) -> Self {
        let back = Self { position: Vec2::ZERO, angle: -self.angle };
        Self { position: -back.direction(self.position), ..back }
    }
}
