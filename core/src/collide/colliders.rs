//! Finds colliders: by place, by key, and by what they may meet.

use core::ops::Range;

use super::layout::Layout;
use super::resting::{LevelIndex, RestingIndex};
use super::tree::{Disc, Tree};
use super::{Aabb, Collider, Hull};
use crate::def::BodyId;
use crate::state::{IdList, Index, PieceKey, RigidBody};

/// The slot of a collider, of the level or of any other body. It depends on history, so it has no order: keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColliderRef(pub(super) u32);

impl ColliderRef {
    pub(super) const LEVEL: u32 = 1 << 31;

    #[inline(always)]
    pub fn moving(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub fn level(index: usize) -> Self {
        Self(index as u32 | Self::LEVEL)
    }

    #[inline(always)]
    pub fn is_level(self) -> bool {
        self.0 & Self::LEVEL != 0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::LEVEL) as usize
    }
}

/// Every collider of a world, at the poses of the last [`sync`](super::BroadPhase::sync).
#[derive(Clone, Copy)]
pub(crate) struct Colliders<'a> {
    /// Those of dynamic and kinematic bodies, awake or not.
    pub moving: &'a Layout,
    pub level: &'a LevelIndex,
    /// Over fattened bounds, so what it finds must be tested again.
    pub(super) awake_tree: &'a Tree,
    pub(super) sleepers: &'a RestingIndex,
    pub(super) bodies: &'a IdList<RigidBody>,
    pub(super) jointed: &'a Index,
    pub(super) exhaustive: bool,
    /// If there are any, searches may leave out the colliders that have none of these filter categories.
    pub(super) categories: Option<u32>,
}

impl<'a> Colliders<'a> {
    /// The same, for searches that want only what has one of these filter categories. They may still find others.
    pub fn with_categories(self, categories: Option<u32>) -> Self {
        Self { categories, ..self }
    }

    #[inline(always)]
    pub fn get(&self, which: ColliderRef) -> &'a Collider {
        &self.layout(which).colliders[which.index()]
    }

    #[inline(always)]
    pub fn hull(&self, which: ColliderRef) -> Hull<'a> {
        self.layout(which).hull(self.get(which))
    }

    #[inline(always)]
    fn layout(&self, which: ColliderRef) -> &'a Layout {
        if which.is_level() { &self.level.layout } else { self.moving }
    }

    /// Visits, in no fixed order, the colliders of dynamic and kinematic bodies whose own bounds overlap these.
    pub fn movers_within(&self, bounds: &Aabb, mut visit: impl FnMut(ColliderRef)) {
        self.side_within(0, bounds, &mut visit);
    }

    /// Visits, in no fixed order, the level's colliders whose bounds overlap these.
    pub fn level_within(&self, bounds: &Aabb, mut visit: impl FnMut(ColliderRef)) {
        self.side_within(ColliderRef::LEVEL, bounds, &mut visit);
    }

    /// Visits, in no fixed order, every collider whose own bounds overlap these.
    pub fn within(&self, bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)) {
        self.side_within(ColliderRef::LEVEL, bounds, visit);
        self.side_within(0, bounds, visit);
    }

    /// The collider of a piece, if it still exists.
    pub fn find(&self, key: PieceKey) -> Option<ColliderRef> {
        self.parts(key).nth(key.part().into())
    }

    /// The colliders of the shape that a piece belongs to, if it still exists.
    pub fn parts(&self, key: PieceKey) -> impl Iterator<Item = ColliderRef> + use<> {
        let side = if key.is_static() { ColliderRef::LEVEL } else { 0 };
        self.slots(key.whole()).unwrap_or_default().map(move |slot| ColliderRef(slot as u32 | side))
    }

    fn slots(&self, shape: PieceKey) -> Option<Range<usize>> {
        if shape.is_static() {
            return self.level.index.slots(shape, &self.level.layout);
        }
        let Some(body) = self.bodies.find(shape.body()) else {
            return self.sleepers.slots(shape, self.moving);
        };
        let slots = self.moving.range(body);
        let within =
            self.moving.colliders[slots.clone()].binary_search_by_key(&shape, |collider| collider.key);
        Some(self.moving.parts_from(slots.start + within.ok()?))
    }

    /// Each tree, with what marks its items as of the level or not. The level's is first.
    #[inline(always)]
    pub(super) fn trees(&self) -> [(&'a Tree, u32); 3] {
        [(&self.level.index.tree, ColliderRef::LEVEL), (self.awake_tree, 0), (&self.sleepers.tree, 0)]
    }

    /// Visits, in no fixed order, every collider whose own bounds overlap these. It may leave out those within a box
    /// that fails `test`.
    pub fn search(&self, bounds: &Aabb, test: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(ColliderRef)) {
        // Where every slot is tested, the sleepers' are among those of the awake.
        for (tree, side) in self.trees().into_iter().take(if self.exhaustive { 2 } else { 3 }) {
            let colliders = &self.layout(ColliderRef(side)).colliders;
            let mut check = |item: u32| {
                if colliders[item as usize].bounds.overlaps(bounds) {
                    visit(ColliderRef(item | side));
                }
            };
            if self.exhaustive {
                (0..colliders.len() as u32).for_each(check);
            } else {
                tree.search(bounds, self.categories, &test, &mut check);
            }
        }
    }

    /// Visits, in no fixed order, at least the colliders that meet a disc, which `visit` may shrink.
    #[inline]
    pub fn search_outward(&self, mut disc: Disc, mut visit: impl FnMut(&'a Collider, &'a Layout, &mut Disc)) {
        if self.exhaustive {
            let bounds = disc.bounds;
            return self.within(&bounds, &mut |which| visit(self.get(which), self.layout(which), &mut disc));
        }
        for (tree, side) in self.trees().into_iter().rev() {
            let layout = self.layout(ColliderRef(side));
            let visit =
                &mut |item: u32, disc: &mut Disc| visit(&layout.colliders[item as usize], layout, disc);
            tree.search_outward(&mut disc, self.categories, visit);
        }
    }

    /// Not generic, so that the wasm module holds it once.
    fn side_within(&self, side: u32, bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)) {
        let colliders = &self.layout(ColliderRef(side)).colliders;
        let mut check = |item: u32| {
            if colliders[item as usize].bounds.overlaps(bounds) {
                visit(ColliderRef(item | side));
            }
        };
        if self.exhaustive {
            return (0..colliders.len() as u32).for_each(check);
        }
        for (tree, _) in self.trees().into_iter().filter(|&(_, own)| own == side) {
            tree.search(bounds, self.categories, |_| true, &mut check);
        }
    }

    /// Whether kinds, filters and joints let two colliders touch or sense each other.
    #[inline]
    pub fn may_meet(&self, a: &Collider, b: &Collider) -> bool {
        let (first, second) = (a.key.body(), b.key.body());
        if first == second || !a.filter.meets(b.filter) {
            return false;
        }
        if a.sensor || b.sensor {
            return a.senses(b) || b.senses(a);
        }
        (a.dynamic || b.dynamic) && !self.are_jointed(first, second)
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub fn are_jointed(&self, a: BodyId, b: BodyId) -> bool {
        self.jointed.contains(a.min(b).0.into(), a.max(b).0)
    }
}
