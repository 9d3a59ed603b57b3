//! Deterministic 2D physics and rollback netcode for Bevy. `docs/bevy.md` is the guide.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_isostep::prelude::*;
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn((RigidBody::Static, Collider::rectangle(40, 2)));
//!     commands.spawn((RigidBody::Dynamic, Collider::circle(1), Position::new(0, 9)));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, PhysicsPlugin::new(WorldDef::new().gravity((0, -10)))))
//!     .add_systems(Startup, setup)
//!     .update();
//! ```
//!
//! An app adds one of three plugins:
//!
//! | To play | Add | The rules are systems in |
//! |---|---|---|
//! | On one machine | [`PhysicsPlugin`] | `FixedUpdate` |
//! | A match with a host and guests | [`MatchPlugin`] | `FixedUpdate` of a [`MatchGame`] |
//! | With bevy_ggrs | `GgrsPhysicsPlugin`, of the feature `ggrs` | `GgrsSchedule` |
//!
//! The feature `gizmos` adds `PhysicsGizmos`.

#![deny(missing_docs)]
#![allow(clippy::type_complexity, reason = "queries spell out what they fetch")]

mod collision;
mod components;
mod drawing;
#[cfg(feature = "ggrs")]
mod ggrs;
#[cfg(feature = "gizmos")]
mod gizmos;
mod links;
mod local;
mod matches;
mod physics;
mod sync;

pub use collision::{Collision, CollisionCancelled};
pub use components::{
    AngularVelocity, BodyConfig, BodyHandle, Collider, Joint, JointHandle, LinearVelocity, Position,
    RigidBody, Rotation, ShapeHandle,
};
pub use drawing::PhysicsDrawSystems;
#[cfg(feature = "ggrs")]
pub use ggrs::GgrsPhysicsPlugin;
#[cfg(feature = "gizmos")]
pub use gizmos::PhysicsGizmos;
pub use isostep;
/// The engine's fixed-point vector, under a name that Bevy's `Vec2` leaves free.
pub use isostep::Vec2 as FxVec2;
pub use local::{PhysicsPlugin, PhysicsStepSystems};
pub use matches::{
    MatchApp, MatchGame, MatchGuest, MatchHost, MatchInputs, MatchPlugin, Mirrored, Simulation,
};
pub use physics::Physics;
pub use sync::PhysicsStep;

/// What most games need. None of its names is in Bevy's prelude, or in that of bevy_ggrs.
pub mod prelude {
    pub use isostep::net::{GuestOptions, HostOptions, InputDef, Role};
    pub use isostep::{BodySettings, EventKind, Fx, ShapeDef, WorldDef, fx};

    #[cfg(feature = "ggrs")]
    pub use crate::GgrsPhysicsPlugin;
    #[cfg(feature = "gizmos")]
    pub use crate::PhysicsGizmos;
    pub use crate::{
        AngularVelocity, BodyConfig, BodyHandle, Collider, Collision, CollisionCancelled, FxVec2, Joint,
        JointHandle, LinearVelocity, MatchApp, MatchGame, MatchGuest, MatchHost, MatchInputs, MatchPlugin,
        Mirrored, Physics, PhysicsPlugin, Position, RigidBody, Rotation, ShapeHandle, Simulation,
    };
}

/// Runs the code of the guide.
#[cfg(all(doctest, feature = "ggrs"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Guide;
