use alloc::string::String;
use alloc::vec::Vec;

use super::ShapeDef;
use crate::limits::{MAX_CENTER_OFFSET, MAX_DAMPING, MAX_GRAVITY_SCALE};
use crate::math::{Fx, Vec2};
use crate::schema::Record;
use crate::schema::macros::{choice, definition};

choice! {
    /// What moves a body.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum BodyKind {
        /// Forces, contacts and joints.
        Dynamic = 0;
        /// Only the velocity that it is given. It pushes dynamic bodies and nothing pushes it.
        Kinematic = 1;
        /// Nothing. It costs nothing per step, save or hash.
        Static = 2;
    }
}

impl Default for BodyKind {
    fn default() -> Self {
        BodyDef::DEFAULT.kind
    }
}

definition! {
    /// A body to spawn.
    ///
    /// ```
    /// # use isostep::{BodyDef, ShapeDef};
    /// let ball = BodyDef::dynamic().position((0, 4)).shape(ShapeDef::circle(1));
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct BodyDef {
        /// What moves the body. Default dynamic.
        kind: BodyKind = BodyKind::Dynamic, key("type");
        /// Of the body's origin, from which its shapes are placed.
        position: Vec2 = Vec2::ZERO;
        /// Radians, from the x axis toward the y axis.
        angle: Fx = Fx::ZERO;
        /// Of the centre of mass, in units per second.
        velocity: Vec2 = Vec2::ZERO;
        /// Radians per second.
        angular_velocity: Fx = Fx::ZERO;
    }

    /// The settings of a body. See [`World::edit_body`](crate::World::edit_body).
    with pub struct BodySettings {
        /// Speed decays as `exp(-damping * seconds)`.
        linear_damping: Fx = Fx::ZERO, range(0, MAX_DAMPING);
        /// Spin decays as `exp(-damping * seconds)`.
        angular_damping: Fx = Fx::ZERO, range(0, MAX_DAMPING);
        /// Multiplies gravity. Default 1.
        gravity_scale: Fx = Fx::ONE, range(-MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE);
        /// The body does not turn.
        fixed_rotation: bool = false;
        /// When fast, the body is swept against moving bodies as well as static ones.
        bullet: bool = false;
        /// Replaces the mass of its shapes, and scales the inertia with it. Above zero.
        mass: Option<Fx> = None, since(2), between(Fx::from_bits(1), Fx::MAX);
        /// Its centre of mass does not move along the world's x axis.
        lock_x: bool = false, since(2);
        /// Its centre of mass does not move along the world's y axis.
        lock_y: bool = false, since(2);
        /// Whether it may fall asleep. One that may not keeps its island awake. Default true.
        can_sleep: bool = true, since(2);
        /// Replaces the centre of mass that a dynamic body's shapes give. It is in the body's frame. The mass and the
        /// inertia stay as they are.
        center_of_mass: Option<Vec2> = None, since(3), meters(-MAX_CENTER_OFFSET, MAX_CENTER_OFFSET);
    }

    and {
        /// The game's own 64-bit number, which rolls back with the body.
        user_data: u64 = 0;
        /// Chooses the id, so that the order of creation does not matter. Below 2^31.
        ///
        /// See [`BodyId::from_key`](crate::BodyId::from_key).
        key: Option<u32> = None, range(0, i32::MAX);
        /// Unique among the world's bodies. It finds the body on any peer, and reports and diffs show it.
        name: Option<String> = None, scene_key("id");
        /// They give the body its outline and its mass.
        shapes: Vec<ShapeDef> = Vec::new();
    }
}

impl BodyDef {
    /// A body at rest at the origin, without shapes.
    pub const fn new(kind: BodyKind) -> Self {
        let mut def = Self::DEFAULT;
        def.kind = kind;
        def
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
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::dynamic()
    }
}
