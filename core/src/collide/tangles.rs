//! Parts two dynamic bodies whose outlines have crossed.
//!
//! Where a concave or compound body lies across another, its convex pieces are pushed out in opposite
//! directions, and the two would stay locked. Until they no longer overlap deeply, all their contacts push
//! along the line between their centres instead.

use super::manifold::{Manifold, Source};
use super::{Colliders, PackedManifold, Tolerances};
use crate::math::local::{UNIT, Unit};
use crate::state::{Pair, State};

/// The feature of a contact between tangled bodies. It is how the next step knows of the tangle.
const TANGLED: u8 = 255;
/// Normals more than 120 degrees apart work against each other.
const OPPOSED_COSINE: i64 = -UNIT / 2;

impl PackedManifold {
    /// Whether its two bodies have crossed, and are being parted.
    pub fn is_tangled(&self) -> bool {
        self.feature == TANGLED
    }
}

/// `manifolds` are all those of one body A.
pub(super) fn untangle(manifolds: &mut [PackedManifold], colliders: &Colliders, state: &State) {
    let units = state.settings.units;
    let Tolerances { slop, speculative } = Tolerances::new(units);
    let is_deep = |packed: &PackedManifold| {
        (packed.dynamic & (packed.min_separation() < -slop)) && {
            let (a, b) = (colliders.get(packed.a), colliders.get(packed.b));
            let thinner = a.piece.inner_radius().min(b.piece.inner_radius());
            (a.compound || b.compound) && packed.min_separation() < -(thinner / 2).min(speculative)
        }
    };
    for index in 0..manifolds.len() {
        let packed = &manifolds[index];
        if packed.is_tangled() || !is_deep(packed) {
            continue;
        }
        let (a, b) = (colliders.get(packed.a), colliders.get(packed.b));
        let same_bodies = |other: &PackedManifold| colliders.get(other.b).key.body() == b.key.body();
        let before =
            state.contacts.binary_search_by_key(&Pair { a: a.key, b: b.key }, |contact| contact.pair);
        let opposes = |other: &PackedManifold| {
            same_bodies(other)
                && other.normal().dot(packed.normal()) < OPPOSED_COSINE
                && other.min_separation() < -slop
        };
        if !before.is_ok_and(|at| state.contacts[at].feature == TANGLED) && !manifolds.iter().any(opposes) {
            continue;
        }
        let offset = units.between(a.origin, b.origin);
        let normal = offset.direction().unwrap_or(Unit::Y);
        let apart = Manifold {
            normal,
            sideways: [0; 2],
            // Deep enough to be pushed out at the full speed.
            separations: [-units.meter() / 2; 2],
            forward: offset.along(normal) / 2,
            two_points: false,
            feature: TANGLED,
            source: Source::Corners,
        };
        for other in manifolds.iter_mut().filter(|other| same_bodies(other)) {
            let (a, b) = ((other.a, colliders.get(other.a)), (other.b, colliders.get(other.b)));
            *other =
                PackedManifold { friction: 0, restitution: 0, ..PackedManifold::new(a, b, offset, &apart) };
        }
    }
}
