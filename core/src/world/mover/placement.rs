use alloc::vec::Vec;

use crate::def::BodyId;
use crate::math::Vec2;
use crate::math::local::Local;
use crate::state::Pair;

/// Where a move leaves one character. Offsets are from where it was.
pub(super) struct Placement {
    pub body: BodyId,
    pub at: Local,
    /// `at` in the world.
    pub position: Vec2,
    /// The speed of the move, without the shift out of overlaps.
    pub walked: Vec2,
    /// How far the next step is to move it.
    pub carry: Local,
    /// The velocity that does so.
    pub velocity: Vec2,
    pub ground: Option<BodyId>,
    pub crossed: Vec<Pair>,
}
