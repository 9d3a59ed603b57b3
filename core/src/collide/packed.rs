//! A contact as the step keeps it: one cache line.

use super::manifold::{Manifold, Source};
use super::{Collider, ColliderRef, FRICTION_BITS};
use crate::math::local::{Local, Short, Unit};
use crate::math::round::{bound, narrow};

/// Two pieces in contact. A is dynamic. The geometry is that of [`Manifold`].
#[derive(Clone, Copy)]
pub(crate) struct PackedManifold {
    pub a: ColliderRef,
    pub b: ColliderRef,
    /// The [`body`](field@Collider::body) of each.
    pub bodies: [u32; 2],
    /// The geometric mean of theirs: Q24.
    pub friction: i32,
    /// The larger of theirs: Q24.
    pub restitution: i32,
    pub normal: Short,
    pub sideways: [i32; 2],
    pub separations: [i32; 2],
    pub forward: i32,
    /// B's centre from A's, sideways and forward. Zero for a static B, which needs no lever arms.
    pub center_b: [i32; 2],
    /// Whether B is dynamic too.
    pub dynamic: bool,
    pub two_points: bool,
    pub feature: u8,
    pub source: Source,
}

impl PackedManifold {
    pub fn new(
        a: (ColliderRef, &Collider),
        b: (ColliderRef, &Collider),
        offset: Local,
        manifold: &Manifold,
    ) -> Self {
        Self::inlined_new(a, b, offset, manifold)
    }

    /// As [`new`](Self::new), for the narrow phase's inner loop.
    #[inline(always)]
    pub(super) fn inlined_new(
        (a, first): (ColliderRef, &Collider),
        (b, second): (ColliderRef, &Collider),
        offset: Local,
        manifold: &Manifold,
    ) -> Self {
        // Only the far end of a very long face saturates.
        let short = |length: i64| narrow(bound(length, i32::MAX.into()));
        let normal = manifold.normal;
        Self {
            a,
            b,
            bodies: [first.body, second.body],
            friction: narrow(
                (i64::from(first.friction_root) * i64::from(second.friction_root)) >> FRICTION_BITS,
            ),
            restitution: first.restitution.max(second.restitution),
            normal: normal.into(),
            sideways: [narrow(manifold.sideways[0]), narrow(manifold.sideways[1])],
            separations: [short(manifold.separations[0]), short(manifold.separations[1])],
            forward: short(manifold.forward),
            center_b: if b.is_level() {
                [0; 2]
            } else {
                [narrow(offset.along(normal.right())), narrow(offset.along(normal))]
            },
            dynamic: second.dynamic,
            two_points: manifold.two_points,
            feature: manifold.feature,
            source: manifold.source,
        }
    }

    #[inline(always)]
    pub fn normal(&self) -> Unit {
        self.normal.into()
    }

    /// Whether point 0 or 1 exists.
    #[inline(always)]
    pub fn has_point(&self, point: usize) -> bool {
        point == 0 || self.two_points
    }

    #[inline(always)]
    pub fn min_separation(&self) -> i64 {
        self.separations[0].min(self.separations[1]).into()
    }

    pub fn manifold(&self) -> Manifold {
        let Self { two_points, feature, source, .. } = *self;
        let (sideways, separations) = (self.sideways.map(i64::from), self.separations.map(i64::from));
        Manifold {
            normal: self.normal(),
            sideways,
            separations,
            forward: self.forward.into(),
            two_points,
            feature,
            source,
        }
    }
}
