//! A deterministic fixed-point 2D physics engine. A world steps to the same bits on every platform, native or
//! wasm, and a restored world goes on exactly as the original did.
//!
//! ```
//! use isostep::{BodyDef, ShapeDef, World, WorldDef};
//!
//! let mut world = World::new(&WorldDef::new().gravity((0, -10)))?;
//! world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(40, 2)))?;
//! let ball = world.spawn(&BodyDef::dynamic().position((0, 9)).shape(ShapeDef::circle(1)))?;
//!
//! let saved = world.snapshot();
//! let play = |world: &mut World| {
//!     world.apply_impulse(ball, (3, 0))?;
//!     (0..120).for_each(|_| world.step());
//!     Ok::<_, isostep::Error>(world.hash())
//! };
//! let first = play(&mut world)?;
//! world.restore(&saved);
//! assert_eq!(play(&mut world)?, first);
//! # Ok::<(), isostep::Error>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Bodies, shapes and joints | [`World`], [`BodyDef`], [`ShapeDef`], [`JointDef`] |
//! | Numbers for game logic | [`Fx`], [`fx!`], [`Vec2`], [`Rot`], [`World::random_below`] |
//! | What touches what | [`Event`], [`World::contacts`], [`World::cast_ray`], [`World::overlap_shape`] |
//! | Characters | [`World::move_character`] |
//! | Saves, deltas and hashes | [`Snapshot`] |
//! | Prediction, interpolation and rollback | [`net`] |
//! | Finding a desync | [`replay`] |
//! | Ranges | [`limits`] |
//!
//! The features `std` (AVX2 chosen at run time), `scene` (JSON scenes) and `net` (netcode) are on by default. `ggrs`
//! adds rollback through that crate, and `glam` and `mint` add conversions between [`Vec2`] and their vectors.
//! `parallel` steps large worlds on several threads.
//! Without features, or with only `net`, the crate needs only `alloc`.

#![no_std]
#![deny(missing_docs)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic, clippy::disallowed_types, clippy::disallowed_methods))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod codec;
mod collide;
mod command;
mod def;
mod error;
mod format;
mod geometry;
mod id;
pub mod limits;
mod math;
#[cfg(feature = "net")]
pub mod net;
pub mod replay;
#[cfg(feature = "scene")]
pub mod scene;
#[doc(hidden)]
pub mod schema;
mod solver;
mod sort;
mod state;
mod step;
#[cfg(feature = "parallel")]
mod threads;
mod work;
mod world;

// Unit tests compile the random worlds into this crate: as a dependency they would use a second copy of its types.
#[cfg(test)]
extern crate self as isostep;
#[cfg(test)]
mod properties;
#[cfg(test)]
#[allow(dead_code)]
#[path = "../../harness/trial/src/lib.rs"]
mod trial;

pub use codec::{Difference, RULES_VERSION, Scope, StateHash};
pub use command::{BodyEdit, BodyRef, Command, JointEdit, JointRef};
pub use def::{
    BodyDef, BodyId, BodyKind, BodySettings, Explosion, Filter, Geometry, JointDef, JointId, JointKind,
    JointSettings, Motor, MoveDef, ShapeDef, ShapeId, Spring, WorldDef, WorldSettings,
};
pub use error::Error;
pub use format::{FORMAT_VERSION, FileKind};
#[cfg(any(feature = "glam", feature = "mint"))]
pub use math::FromFloatError;
pub use math::{Fx, ParseFxError, Rot, Vec2};
pub use schema::Changes;
pub use solver::Lanes;
#[doc(hidden)]
pub use step::IslandReuse;
pub use step::{Event, EventKind, Hit};
#[doc(hidden)]
pub use world::Figure;
pub use world::{
    Body, CastHit, ContactPoint, DebugLine, DebugOptions, Joint, LineKind, Movement, Mover, NearHit,
    QueryFilter, Rewound, Snapshot, Surface, World,
};
#[doc(hidden)]
pub use world::{MotionTracker, Placement};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/desyncs.md")]
#[doc = include_str!("../../docs/determinism.md")]
#[doc = include_str!("../../docs/drawing.md")]
#[doc = include_str!("../../docs/engine.md")]
#[doc = include_str!("../../docs/mover.md")]
#[doc = include_str!("../../docs/queries.md")]
#[doc = include_str!("../../docs/recipes.md")]
struct Manual;
