//! Makes flush tiles, the links of a chain and the parts of one body act as one surface.
//!
//! Each convex piece is collided alone, so a body that crosses a seam also meets the corner or the hidden side
//! of the next piece. Two rules deal with such ghost contacts:
//!
//! - A body that rests on a face cannot be hitting anything behind that face's plane. Such a contact is dropped.
//! - Where a neighbour covers the touched place, the contact moves to the exposed face next to it, as with the
//!   ghost vertices of Box2D's chains. This is the rule that holds inside a curve.

use alloc::vec::Vec;

use super::manifold::Source;
use super::touch::{Side, Touch};
use super::{ColliderRef, Colliders, PackedManifold, Tolerances};
use crate::geometry::Units;
use crate::math::local::{UNIT, UNIT_BITS, Unit};

/// Faces within two degrees of each other are one surface, and neither hides the other.
const SAME_FACE_COSINE: i64 = UNIT - UNIT / 1640;
/// The feature of a contact that is about to be removed.
const DROPPED: u8 = 254;

#[derive(Clone, Default)]
pub(super) struct Seams {
    /// Contacts by surface: what they share in the high half, and their position in the low half.
    members: Vec<u64>,
    /// Set when the neighbours of a static or kinematic piece are looked for.
    pub searched: bool,
}

impl Seams {
    /// Corrects contacts for the seams on one side. They share a piece A if that side is B, and a body A if it is A.
    /// Ghosts are only marked, until [`remove_ghosts`](Self::remove_ghosts).
    #[inline]
    pub fn smooth(
        &mut self,
        manifolds: &mut [PackedManifold],
        side: Side,
        colliders: &Colliders,
        units: Units,
    ) {
        if may_share_surface(manifolds, side) {
            self.smooth_surfaces(manifolds, side, colliders, units);
        }
    }

    fn smooth_surfaces(
        &mut self,
        manifolds: &mut [PackedManifold],
        side: Side,
        colliders: &Colliders,
        units: Units,
    ) {
        self.members.clear();
        for (index, packed) in manifolds.iter().enumerate().filter(|(_, packed)| !packed.is_tangled()) {
            let shared = match side {
                Side::A => packed.b.0,
                Side::B if packed.dynamic => colliders.get(packed.b).key.body().0,
                // No body has this id.
                Side::B => 0,
            };
            self.members.push((u64::from(shared) << 32) | index as u64);
        }
        if !self.members.is_sorted() {
            self.members.sort_unstable();
        }
        for members in self.members.chunk_by(|a, b| a >> 32 == b >> 32).filter(|members| members.len() > 1) {
            let (slop, searched) = (Tolerances::new(units).slop, &mut self.searched);
            Surface { manifolds, members, side, colliders, units, slop, searched }.smooth();
        }
    }

    /// Removes what has been marked in `manifolds[first..]`.
    #[inline]
    pub fn remove_ghosts(manifolds: &mut Vec<PackedManifold>, first: usize) {
        let first_ghost =
            first + manifolds[first..].iter().take_while(|packed| packed.feature != DROPPED).count();
        let mut kept = first_ghost;
        for index in first_ghost..manifolds.len() {
            if manifolds[index].feature != DROPPED {
                manifolds[kept] = manifolds[index];
                kept += 1;
            }
        }
        manifolds.truncate(kept);
    }
}

/// False only if no two contacts have a surface in common. That is usual, and quicker to see than to sort them.
#[inline(always)]
fn may_share_surface(manifolds: &[PackedManifold], side: Side) -> bool {
    let (mut seen, mut twice) = (0u64, 0);
    for packed in manifolds {
        let surface = if side == Side::A { packed.b.0 } else { packed.bodies[1] * u32::from(packed.dynamic) };
        let bit = 1 << (surface % 64);
        (seen, twice) = (seen | bit, twice | (seen & bit));
    }
    twice != 0
}

/// The short way for a piece on a flat floor. It marks the contacts with static and kinematic pieces that lie wholly
/// behind the deepest face touched, and returns whether that leaves only contacts with that face's plane.
#[inline]
pub(super) fn drop_beneath_floor(
    manifolds: &mut [PackedManifold],
    colliders: &Colliders,
    units: Units,
) -> bool {
    let faces = manifolds.iter().filter(|packed| !packed.dynamic && packed.source != Source::Corners);
    let Some(support) = faces.min_by_key(|packed| packed.min_separation()) else { return false };
    let (floor, up, slop) = (support.b, -support.normal(), Tolerances::new(units).slop);
    let (origin, deepest) = (colliders.get(support.a).origin, support.min_separation() - slop);
    let top = |piece| {
        units.between(origin, colliders.get(piece).origin).along(up) + colliders.hull(piece).reach(up)
    };
    let plane = top(floor) + slop;
    for packed in manifolds.iter_mut().filter(|packed| !packed.dynamic && packed.b != floor) {
        if packed.source == Source::Corners || -packed.normal().dot(up) <= SAME_FACE_COSINE {
            if packed.min_separation() < deepest || top(packed.b) > plane {
                return false;
            }
            packed.feature = DROPPED;
        }
    }
    true
}

/// Whether all the contacts are with one flat face, so that none is a ghost.
#[inline]
pub(super) fn are_flat<'a>(mut manifolds: impl Iterator<Item = &'a PackedManifold>) -> bool {
    let mut first = None;
    manifolds.all(|packed| {
        packed.source != Source::Corners
            && first.replace(packed.normal).is_none_or(|before| {
                before == packed.normal || packed.normal().dot(before.into()) > SAME_FACE_COSINE
            })
    })
}

/// The contacts of one piece with pieces that may be neighbours.
struct Surface<'a> {
    manifolds: &'a mut [PackedManifold],
    members: &'a [u64],
    side: Side,
    colliders: &'a Colliders<'a>,
    units: Units,
    slop: i64,
    searched: &'a mut bool,
}

impl<'a> Surface<'a> {
    fn smooth(&mut self) {
        if !are_flat(self.contacts()) {
            self.drop_hidden(true, i64::MAX);
            // Unless a contact has moved, the second look can differ only behind a face that has been sunk into.
            let any_moved = self.move_to_exposed_faces();
            self.drop_hidden(false, if any_moved { i64::MAX } else { -self.slop });
        }
    }

    fn indices(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.members.iter().map(|&member| member as u32 as usize)
    }

    fn contacts(&self) -> impl Iterator<Item = &PackedManifold> {
        self.indices().map(|index| &self.manifolds[index])
    }

    /// The surface's piece, the one that touches it, and the normal out of the surface.
    fn view(&self, packed: &PackedManifold) -> (ColliderRef, ColliderRef, Unit) {
        match self.side {
            Side::A => (packed.a, packed.b, packed.normal()),
            Side::B => (packed.b, packed.a, -packed.normal()),
        }
    }

    /// Drops the contacts that are [hidden](Self::hides) by a face whose separation is below `deeper_than`.
    fn drop_hidden(&mut self, spare_rising: bool, deeper_than: i64) {
        let is_support = |packed: &PackedManifold| {
            (packed.feature != DROPPED)
                & (packed.source != Source::Corners)
                & (packed.min_separation() < deeper_than)
        };
        if !self.contacts().any(is_support) {
            return;
        }
        for index in self.indices() {
            let suspect = &self.manifolds[index];
            let hides = |other: usize| {
                let support = &self.manifolds[other];
                ((other != index) & is_support(support)) && self.hides(support, suspect, spare_rising)
            };
            if suspect.feature != DROPPED && self.indices().any(hides) {
                self.manifolds[index].feature = DROPPED;
            }
        }
    }

    /// Whether all that `suspect` touches is behind the plane of `support`.
    ///
    /// A body that has sunk into a curve is outrunning its contacts. With `spare_rising`, it keeps those with pieces
    /// that rise from the plane, so that they can be moved to the faces that it is about to meet.
    fn hides(&self, support: &PackedManifold, suspect: &PackedManifold, spare_rising: bool) -> bool {
        if suspect.source != Source::Corners && support.normal().dot(suspect.normal()) > SAME_FACE_COSINE {
            return false;
        }
        let slop = self.slop;
        if suspect.min_separation() < support.min_separation() - slop {
            return false;
        }
        let ((floor, visitor, up), (own, _, outward)) = (self.view(support), self.view(suspect));
        let offset =
            |piece| self.units.between(self.colliders.get(visitor).origin, self.colliders.get(piece).origin);
        let plane = offset(floor).along(up) + self.colliders.hull(floor).reach(up);
        let hull = self.colliders.hull(own);
        if spare_rising && support.min_separation() < -slop {
            return offset(own).along(up) + hull.reach(up) <= plane + slop;
        }
        let foremost = hull.core_reach(outward) - ((slop / 4) << UNIT_BITS);
        let to_surface = offset(own) + outward.times(hull.piece.radius());
        let mut touched = hull.corners.iter().filter(|corner| corner.point().along_wide(outward) >= foremost);
        touched.all(|corner| (to_surface + corner.point()).along(up) <= plane + slop)
    }

    /// Returns whether any contact has moved.
    fn move_to_exposed_faces(&mut self) -> bool {
        let mut any_moved = false;
        for index in self.indices() {
            let packed = &self.manifolds[index];
            let (own, pair) = (self.view(packed).0, [packed.a, packed.b]);
            // A neighbour that covers the touched place is touched too, so most contacts need no search.
            if packed.feature != DROPPED
                && let Some(touch) =
                    Touch::new(self.colliders, self.units, pair, &packed.manifold(), self.side)
                && self
                    .contacts()
                    .map(|other| self.view(other).0)
                    .any(|other| other != own && touch.is_blocked_by(other))
            {
                *self.searched |= !self.colliders.get(own).dynamic;
                let Some(face) = touch.exposed_face() else { continue };
                let [a, b] = pair.map(|which| (which, self.colliders.get(which)));
                match touch.manifold_on(face) {
                    Some(manifold) => {
                        let offset = self.units.between(a.1.origin, b.1.origin);
                        self.manifolds[index] = PackedManifold::new(a, b, offset, &manifold);
                        any_moved = true;
                    }
                    None => self.manifolds[index].feature = DROPPED,
                }
            }
        }
        any_moved
    }
}
