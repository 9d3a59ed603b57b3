//! A deterministic fixed-point 2D physics engine.

#![no_std]
#![deny(missing_docs)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic, clippy::disallowed_types))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod codec;
mod collide;
mod def;
mod error;
mod geometry;
#[cfg(feature = "job")]
#[doc(hidden)]
pub mod job;
pub mod limits;
mod math;
pub mod net;
pub mod replay;
#[cfg(feature = "scene")]
pub mod scene;
mod solver;
mod sort;
mod state;
mod step;
#[cfg(any(feature = "trial", test))]
#[doc(hidden)]
pub mod trial;
mod world;

pub use codec::{Difference, FORMAT_VERSION, FileKind, RULES_VERSION, Scope, StateHash};
pub use def::{
    BodyDef, BodyId, BodyKind, Filter, Geometry, JointDef, JointId, JointKind, Motor, ShapeDef, ShapeId,
    Spring, WorldDef,
};
pub use error::Error;
pub use math::{Fx, ParseFxError, Rot, Vec2};
pub use replay::{BodyEdit, BodyRef, Command, JointEdit, JointRef};
pub use solver::Lanes;
pub use step::{Event, EventKind, Hit};
pub use world::{Body, CastHit, ContactPoint, Joint, Movement, Mover, QueryFilter, Snapshot, Surface, World};
