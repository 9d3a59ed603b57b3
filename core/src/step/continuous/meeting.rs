//! When a piece on its path meets another.

use super::Path;
use crate::collide::{
    Collider, ColliderRef, Colliders, Hull, Impact, ONE_WAY_COSINE, OwnedHull, Sweep, Tolerances,
    first_impact, separating_axis,
};
use crate::math::local::Local;
use crate::state::State;

/// A piece on its path, and an obstacle that it cannot pass. Arrays of two are for the piece and the obstacle.
pub(super) struct Meeting<'a> {
    colliders: [&'a Collider; 2],
    hulls: [Hull<'a>; 2],
    sweeps: [Sweep; 2],
    /// The obstacle's origin less the piece's.
    offset: Local,
    sunk: i64,
    slop: i64,
}

impl<'a> Meeting<'a> {
    /// `None` if either starts behind a chain's link or inside a one-way platform.
    pub fn new(
        colliders: &Colliders<'a>,
        state: &State,
        own: ColliderRef,
        path: &Path,
        other: ColliderRef,
        its_sweep: Sweep,
    ) -> Option<Self> {
        let (hulls, colliders) =
            ([colliders.hull(own), colliders.hull(other)], [colliders.get(own), colliders.get(other)]);
        let Tolerances { slop, speculative } = Tolerances::new(state.settings.units);
        let offset = state.settings.units.between(colliders[0].origin, colliders[1].origin);
        for (side, offset) in [(1, -offset), (0, offset)] {
            let (hull, visitor) = (hulls[side], hulls[1 - side]);
            let is_inside = || separating_axis(hull, visitor, offset).separation < -speculative - path.sunk;
            if hull.is_open_toward(offset + visitor.piece.middle())
                || (colliders[side].one_way().is_some() && is_inside())
            {
                return None;
            }
        }
        Some(Self { colliders, hulls, sweeps: [path.sweep, its_sweep], offset, sunk: path.sunk, slop })
    }

    /// How far a hull in the piece's place starts from the obstacle.
    fn separation(&self, hull: Hull) -> i64 {
        separating_axis(hull, self.hulls[1], self.offset).separation
    }

    /// When a hull in the piece's place comes within `target` of the obstacle.
    fn sweep(&self, hull: Hull, target: i64, tolerance: i64) -> Option<Impact> {
        first_impact((hull, self.sweeps[0]), (self.hulls[1], self.sweeps[1]), self.offset, target, tolerance)
    }

    fn is_from_solid_side(&self, impact: &Impact) -> bool {
        self.colliders[1].one_way().is_none_or(|solid| -impact.normal.dot(solid) >= ONE_WAY_COSINE)
            && self.colliders[0].one_way().is_none_or(|solid| impact.normal.dot(solid) >= ONE_WAY_COSINE)
    }
}

/// The time of impact. The piece may sink a little deeper than it starts, so that it slides over seams and is sure
/// to have a contact in the next step. One that is already too deep is stopped by its middle.
pub(super) fn impact(meeting: &Meeting) -> Option<Impact> {
    let hull = meeting.hulls[0];
    let inner = hull.piece.inner_radius();
    let give = (inner / 4).clamp(meeting.slop / 16, 2 * meeting.slop);
    let by_outline =
        meeting.sweep(hull, -give - meeting.sunk.min(inner / 2), give / 4).filter(|impact| impact.time > 0);
    // A thin piece that straddles a line may separate toward the far side, so its middle is swept too.
    let middle = OwnedHull::point(hull.piece.middle());
    let by_middle = meeting.sweep(middle.hull(), meeting.separation(middle.hull()).min(inner / 4), give / 4);
    let first = by_outline.into_iter().chain(by_middle).min_by_key(|impact| impact.time);
    first.filter(|impact| meeting.is_from_solid_side(impact))
}

/// When the piece has gone a quarter of the thinner one's thickness deeper into the other than it is now. No depth
/// is forbidden outright: both bodies yield, so a sweep that held them would freeze them with their speeds unspent.
pub(super) fn deeper_impact(meeting: &Meeting) -> Option<Impact> {
    let [hull, its_hull] = meeting.hulls;
    let give = (hull.piece.inner_radius().min(its_hull.piece.inner_radius()) / 2).max(meeting.slop);
    meeting
        .sweep(hull, meeting.separation(hull).min(0) - give, give / 4)
        .filter(|impact| meeting.is_from_solid_side(impact))
}
