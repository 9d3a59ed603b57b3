//! Finds what touches: bounds, the broad phase, manifolds, distances and times of impact.

mod aabb;
mod broad;
mod colliders;
mod crowding;
mod distance;
mod entry;
mod hull;
mod impact;
mod layout;
mod lazy;
mod manifold;
mod narrow;
mod neighbours;
mod packed;
mod pairs;
mod resting;
mod seams;
mod slots;
mod tangles;
#[cfg(test)]
mod tests;
mod tolerances;
mod touch;
mod tree;

pub(crate) use aabb::{Aabb, GRID_BITS};
pub(crate) use broad::BroadPhase;
pub(crate) use colliders::{ColliderRef, Colliders};
pub(crate) use distance::separating_axis;
pub(crate) use hull::{Hull, OwnedHull};
pub(crate) use impact::{Impact, Sweep, first_impact};
pub(crate) use layout::{Collider, FRICTION_BITS};
pub(crate) use lazy::LazyBroadPhase;
pub(crate) use manifold::{Manifold, Source, manifold};
pub(crate) use narrow::{NarrowPhase, ONE_WAY_COSINE};
pub(crate) use neighbours::{Fit, Neighbours};
pub(crate) use packed::PackedManifold;
pub(crate) use resting::for_each_changed_shape;
pub(crate) use tolerances::Tolerances;
pub(crate) use touch::{Side, Touch};
pub(crate) use tree::{Disc, Tree};
