//! The components that describe bodies, shapes and joints.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use isostep::{BodyId, BodyKind, BodySettings, Fx, JointDef, JointId, ShapeDef, ShapeId};
use serde::{Deserialize, Serialize};

use crate::FxVec2;

/// Makes an entity a body, from the next step on. Give it a [`Collider`], or children that have one.
///
/// Place it with [`Position`] and [`Rotation`]. Its `Transform` is only written, and is smoothed for drawing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(Position, Rotation, LinearVelocity, AngularVelocity, BodyConfig, Transform, SpawnOrder)]
#[component(on_add = crate::drawing::place_new_body)]
pub enum RigidBody {
    /// Moved by forces, contacts and joints.
    #[default]
    Dynamic,
    /// Moved only by the velocity that it is given.
    Kinematic,
    /// Never moved, except by a new [`Position`] or [`Rotation`].
    Static,
}

impl From<RigidBody> for BodyKind {
    fn from(body: RigidBody) -> Self {
        match body {
            RigidBody::Dynamic => Self::Dynamic,
            RigidBody::Kinematic => Self::Kinematic,
            RigidBody::Static => Self::Static,
        }
    }
}

/// Declares components that wrap one of the engine's values.
macro_rules! wrappers {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut, Serialize, Deserialize)]
        pub struct $name(pub $inner);
    )*};
}

wrappers! {
    /// Where a body is in the world, whatever its parent. Changing it teleports the body.
    Position(FxVec2);
    /// A body's angle in radians, anticlockwise.
    Rotation(Fx);
    /// The velocity of a body's centre of mass, in units a second.
    LinearVelocity(FxVec2);
    /// A body's spin, in radians a second.
    AngularVelocity(Fx);
    /// A body's damping, gravity scale, locks, mass and other settings.
    BodyConfig(BodySettings);
}

impl Position {
    /// From whole numbers or [`Fx`].
    pub fn new(x: impl Into<Fx>, y: impl Into<Fx>) -> Self {
        Self((x, y).into())
    }
}

impl LinearVelocity {
    /// From whole numbers or [`Fx`].
    pub fn new(x: impl Into<Fx>, y: impl Into<Fx>) -> Self {
        Self((x, y).into())
    }
}

/// A shape and its material, on this entity's [`RigidBody`] or else on that of its nearest ancestor.
///
/// The shape's own `offset` and `angle` place it on the body. No `Transform` moves or scales it.
///
/// ```
/// # use bevy_isostep::prelude::*;
/// let plain = Collider::circle(1);
/// let bouncy = Collider(ShapeDef::circle(1).restitution(fx!(0.8)));
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, DerefMut, Serialize, Deserialize)]
#[require(SpawnOrder)]
pub struct Collider(pub ShapeDef);

impl Collider {
    /// A circle of the default material.
    pub fn circle(radius: impl Into<Fx>) -> Self {
        Self(ShapeDef::circle(radius))
    }

    /// A rectangle of the default material, by its whole width and height.
    pub fn rectangle(width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        Self(ShapeDef::rectangle(width, height))
    }
}

/// Joins two bodies. It may be on any entity, and is removed from it when either body goes.
///
/// Anchors and axes are in world space, at the step that makes the joint. Its limits, motor, springs, `rest` and
/// maximum force and torque can be changed in play. Any other change makes the joint again.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_isostep::prelude::*;
/// # let (frame, door) = (Entity::PLACEHOLDER, Entity::PLACEHOLDER);
/// let hinge = Joint::revolute(frame, door, (0, 2)).with(|def| def.limits(-1, 1));
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, DerefMut, Serialize, Deserialize)]
#[require(SpawnOrder)]
pub struct Joint {
    /// The entities of body A and body B.
    #[entities]
    pub bodies: [Entity; 2],
    /// The rest of the joint. Its own two body ids are ignored.
    #[deref]
    pub def: JointDef,
}

/// Gives [`Joint`] each constructor of [`JointDef`], with entities in place of ids.
macro_rules! joints {
    ($($name:ident($($vector:ident),*)),*) => {
        impl Joint {$(
            #[doc = concat!("See [`JointDef::", stringify!($name), "`].")]
            pub fn $name(a: Entity, b: Entity $(, $vector: impl Into<FxVec2>)*) -> Self {
                let ignored = BodyId::from_bits(0);
                Self { bodies: [a, b], def: JointDef::$name(ignored, ignored $(, $vector)*) }
            }
        )*}
    };
}

joints! {
    revolute(anchor), distance(anchor_a, anchor_b), prismatic(anchor, axis), weld(anchor), wheel(anchor, axis),
    drag(anchor), filter(), friction(anchor)
}

impl Joint {
    /// Applies the builder methods of [`JointDef`].
    #[must_use]
    pub fn with(self, build: impl FnOnce(JointDef) -> JointDef) -> Self {
        Self { def: build(self.def), ..self }
    }
}

macro_rules! handles {
    ($($name:ident($id:ty) of $component:ident;)*) => {$(
        #[doc = concat!("The engine's id for this entity's [`", stringify!($component), "`], added by its first step.")]
        ///
        /// It is the same on every peer, so sort a query by it wherever order matters. A rollback may change it.
        #[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub(crate) $id);

        impl $name {
            /// The id, for the methods of [`Physics`](crate::Physics).
            pub fn id(self) -> $id {
                self.0
            }
        }
    )*};
}

handles! {
    BodyHandle(BodyId) of RigidBody;
    ShapeHandle(ShapeId) of Collider;
    JointHandle(JointId) of Joint;
}

/// Orders things that are alike in all else. Only its order means anything, and never its value.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SpawnOrder(u64);

impl Default for SpawnOrder {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
