use alloc::string::String;
use alloc::vec::Vec;

use super::ShapeDef;
use crate::math::{Fx, Vec2};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BodyKind {
    /// Forces, contacts and joints.
    #[default]
    Dynamic,
    /// Only the velocity that it is given. It pushes dynamic bodies and nothing pushes it.
    Kinematic,
    /// Nothing. It costs nothing per step, save or hash.
    Static,
}

/// A body to spawn.
///
/// ```
/// # use isostep::{BodyDef, ShapeDef};
/// let ball = BodyDef::dynamic().position((0, 4)).shape(ShapeDef::circle(1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyDef {
    /// Chooses the id, as [`BodyId::from_key`](crate::BodyId::from_key), so that the order of creation
    /// does not matter. Below 2^31.
    pub key: Option<u32>,
    /// Unique among the world's bodies. Reports and diffs show it.
    pub name: Option<String>,
    /// What moves the body.
    pub kind: BodyKind,
    /// Of the body's origin, from which its shapes are placed.
    pub position: Vec2,
    /// From the x axis toward the y axis.
    pub angle: Fx,
    /// Of the centre of mass.
    pub velocity: Vec2,
    /// Radians per second.
    pub angular_velocity: Fx,
    /// Speed decays as `exp(-damping * seconds)`.
    pub linear_damping: Fx,
    /// Spin decays as `exp(-damping * seconds)`.
    pub angular_damping: Fx,
    /// Multiplies gravity. Default 1.
    pub gravity_scale: Fx,
    /// The body does not turn.
    pub fixed_rotation: bool,
    /// When fast, the body is swept against moving bodies as well as static ones.
    pub bullet: bool,
    /// The game's own number, which rolls back with the body.
    pub user_data: u64,
    /// They give the body its outline and its mass.
    pub shapes: Vec<ShapeDef>,
}

impl BodyDef {
    /// A body at rest at the origin, without shapes.
    pub const fn new(kind: BodyKind) -> Self {
        Self {
            key: None,
            name: None,
            kind,
            position: Vec2::ZERO,
            angle: Fx::ZERO,
            velocity: Vec2::ZERO,
            angular_velocity: Fx::ZERO,
            linear_damping: Fx::ZERO,
            angular_damping: Fx::ZERO,
            gravity_scale: Fx::ONE,
            fixed_rotation: false,
            bullet: false,
            user_data: 0,
            shapes: Vec::new(),
        }
    }

    /// A [dynamic](BodyKind::Dynamic) body.
    pub const fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// A [kinematic](BodyKind::Kinematic) body.
    pub const fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A [static](BodyKind::Static) body.
    pub const fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// Adds a shape.
    #[must_use]
    pub fn shape(mut self, shape: ShapeDef) -> Self {
        self.shapes.push(shape);
        self
    }

    setters! {
        key: u32 => Some(key),
        name: impl Into<String> => Some(name.into()),
        position: impl Into<Vec2> => position.into(),
        angle: impl Into<Fx> => angle.into(),
        velocity: impl Into<Vec2> => velocity.into(),
        angular_velocity: impl Into<Fx> => angular_velocity.into(),
        linear_damping: impl Into<Fx> => linear_damping.into(),
        angular_damping: impl Into<Fx> => angular_damping.into(),
        gravity_scale: impl Into<Fx> => gravity_scale.into(),
        fixed_rotation: bool => fixed_rotation,
        bullet: bool => bullet,
        user_data: u64 => user_data,
    }
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::dynamic()
    }
}
