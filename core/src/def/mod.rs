//! Definitions: plain descriptions of worlds, bodies, shapes and joints, with good defaults.
//!
//! Lengths are in the world's own units, rates are per second and angles are in radians. Nothing is
//! checked until a definition is handed to a [`World`](crate::World).
//!
//! Each field is declared here and nowhere else. CONTRIBUTING.md shows how to add one.

/// Writes a builder method for each field.
macro_rules! setters {
    ($($field:ident: $argument:ty => $convert:expr),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $argument) -> Self {
            self.$field = $convert;
            self
        }
    )*};
}

pub(crate) use setters;

mod body;
mod character;
mod explosion;
mod joint;
mod joint_model;
mod shape;
mod world;

pub(crate) use crate::id::KEYED;
pub use crate::id::{BodyId, JointId, ShapeId};
pub use body::{BodyDef, BodyKind, BodySettings};
pub use character::MoveDef;
pub use explosion::Explosion;
pub use joint::{JointDef, JointKind, JointSettings, Motor, Spring};
pub(crate) use joint_model::{Drives, Holds, JointModel};
pub use shape::{Filter, Geometry, ShapeDef};
pub use world::{WorldDef, WorldSettings};
