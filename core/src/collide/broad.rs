//! The moving bodies' colliders and the tree over them, kept in step with the state.
//!
//! This is scratch: it is checked against the state by content, so it may come from any timeline.

use alloc::vec::Vec;
use core::mem;

use super::layout::{Layout, LevelIndex};
use super::pairs::Pairs;
use super::tree::Tree;
use super::{Aabb, Collider, Hull};
use crate::def::BodyId;
use crate::geometry::Units;
use crate::math::Vec2;
use crate::math::turn::Turn;
use crate::sort::Sort;
use crate::state::{Level, Motion, PieceKey, RigidBody, Roster, Shared, State, StoredJointDef};

/// A collider of a moving body or of the level. They sort as their keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ColliderRef(pub(super) u32);

impl ColliderRef {
    const LEVEL: u32 = 1 << 31;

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

/// Every collider of a world, at the poses of the last [`BroadPhase::sync`].
#[derive(Clone, Copy)]
pub(crate) struct Colliders<'a> {
    pub moving: &'a Layout,
    pub level: &'a LevelIndex,
    /// Over fattened bounds, so what it finds must be tested again.
    pub moving_tree: &'a Tree,
    /// The bodies that a joint keeps from colliding, lower id first, sorted.
    jointed: &'a [(BodyId, BodyId)],
    pub(super) exhaustive: bool,
}

impl<'a> Colliders<'a> {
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

    /// Visits, in no fixed order, the moving bodies' colliders whose own bounds overlap these.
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
        let side = if key.is_static() { ColliderRef::LEVEL } else { 0 };
        let index =
            self.layout(ColliderRef(side)).colliders.binary_search_by_key(&key, |collider| collider.key);
        index.ok().map(|index| ColliderRef(index as u32 | side))
    }

    /// Visits, in no fixed order, every collider whose own bounds pass a test. The test must pass any box
    /// that holds one that passes, and fail [`Aabb::EMPTY`].
    pub fn search(&self, test: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(ColliderRef)) {
        let sides =
            [(&self.level.tree, &self.level.layout, ColliderRef::LEVEL), (self.moving_tree, self.moving, 0)];
        for (tree, layout, side) in sides {
            let mut check = |item: u32| {
                if test(&layout.colliders[item as usize].bounds) {
                    visit(ColliderRef(item | side));
                }
            };
            if self.exhaustive {
                (0..layout.colliders.len() as u32).for_each(check);
            } else {
                tree.search(&test, &mut check);
            }
        }
    }

    /// Not generic, so that the wasm module holds it once.
    #[inline(never)]
    fn side_within(&self, side: u32, bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)) {
        let layout = self.layout(ColliderRef(side));
        let mut check = |item: u32| {
            if layout.colliders[item as usize].bounds.overlaps(bounds) {
                visit(ColliderRef(item | side));
            }
        };
        if self.exhaustive {
            (0..layout.colliders.len() as u32).for_each(check);
        } else {
            if side == 0 { self.moving_tree } else { &self.level.tree }.query(bounds, &mut check);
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
            return a.sensor != b.sensor;
        }
        (a.dynamic || b.dynamic) && !self.are_jointed(first, second)
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub fn are_jointed(&self, a: BodyId, b: BodyId) -> bool {
        self.jointed.binary_search(&(a.min(b), a.max(b))).is_ok()
    }
}

/// What a moving body's colliders were last placed for.
#[derive(Clone, Copy)]
struct Placement {
    position: Vec2,
    angle: Turn,
    center: Vec2,
    asleep: bool,
}

#[derive(Clone, Default)]
pub(crate) struct BroadPhase {
    /// The records that all the rest was made from.
    units: Option<Units>,
    moving: Shared<Roster<RigidBody>>,
    level: Shared<Level>,
    joints: Shared<Roster<StoredJointDef>>,

    layout: Layout,
    placements: Vec<Placement>,
    tree: Tree,
    jointed: Vec<(BodyId, BodyId)>,
    pairs: Pairs,
    /// Tests every collider against every other, to prove that the tree and the pair cache change nothing.
    pub exhaustive: bool,
}

impl BroadPhase {
    /// Places the colliders of every moving body whose pose is not the one last seen.
    pub fn sync(&mut self, state: &State) {
        let units = state.settings.units;
        if self.units.replace(units) != Some(units) {
            *self = Self { units: self.units, exhaustive: self.exhaustive, ..Self::default() };
        }
        let relisted = !self.moving.is(&state.moving);
        if relisted {
            self.relist(state);
        }
        if !self.level.is(&state.level) {
            self.level = state.level.clone();
            self.pairs.forget_all();
        }
        if !self.joints.is(&state.joints) {
            self.rejoin(state);
        }
        for (body, motion) in state.motions.iter().enumerate() {
            let placement = &mut self.placements[body];
            if mem::replace(&mut placement.asleep, motion.island.is_some()) != motion.island.is_some() {
                self.layout.range(body).for_each(|collider| self.pairs.forget(collider));
            }
            if relisted || placement.position != motion.position || placement.angle != motion.angle {
                self.place(body, motion, state, !relisted);
            }
        }
        if relisted || self.tree.is_loose() {
            self.tree.build(&self.pairs.fat_bounds);
        }
    }

    /// Enough of [`sync`](Self::sync) for a query, when only joints and these bodies' poses have changed since the last.
    pub fn sync_only(&mut self, state: &State, moved: &[usize]) {
        if self.tree.is_loose() {
            return self.sync(state);
        }
        if !self.joints.is(&state.joints) {
            self.rejoin(state);
        }
        moved.iter().for_each(|&body| self.place(body, &state.motions[body], state, true));
    }

    #[inline]
    fn place(&mut self, body: usize, motion: &Motion, state: &State, refit: bool) {
        let center = self.layout.place(body, &state.moving[body], motion, state.settings.units);
        let placement = &mut self.placements[body];
        (placement.position, placement.angle, placement.center) = (motion.position, motion.angle, center);
        for index in self.layout.range(body) {
            let bounds = self.layout.colliders[index].bounds;
            if let Some(fat) = self.pairs.refatten(index, bounds, motion, &state.settings)
                && refit
            {
                self.tree.update(index as u32, fat);
            }
        }
    }

    /// Lays the colliders out again after a spawn, a removal or an edit, keeping the pairs of the bodies
    /// whose records are the same.
    fn relist(&mut self, state: &State) {
        let before = mem::replace(&mut self.moving, state.moving.clone());
        let (mut old_body, mut old_collider) = (0, 0);
        let mut renumbered = Vec::with_capacity(self.layout.colliders.len());
        let mut placements = Vec::with_capacity(state.moving.len());
        self.layout.clear();
        for rigid_body in state.moving.iter() {
            while before.ids().get(old_body).is_some_and(|&id| id < rigid_body.def.id) {
                old_collider += before[old_body].data.outline.pieces.len();
                old_body += 1;
            }
            let first = self.layout.colliders.len() as u32;
            self.layout.push(rigid_body);
            let kept = before.get(old_body).is_some_and(|old| alloc::sync::Arc::ptr_eq(old, rigid_body));
            if kept {
                renumbered.resize(old_collider, None);
                renumbered.extend((first..self.layout.colliders.len() as u32).map(Some));
            }
            let asleep = kept && self.placements[old_body].asleep;
            placements.push(Placement { position: Vec2::ZERO, angle: Turn(0), center: Vec2::ZERO, asleep });
        }
        self.placements = placements;
        self.pairs.renumber(&renumbered, self.layout.colliders.len());
    }

    fn rejoin(&mut self, state: &State) {
        self.joints = state.joints.clone();
        let apart = state.joints.iter().filter(|joint_def| !joint_def.collide);
        let mut jointed: Vec<_> = apart
            .map(|joint_def| (joint_def.body_a.min(joint_def.body_b), joint_def.body_a.max(joint_def.body_b)))
            .collect();
        jointed.sort_values();
        for (these, those) in [(&jointed, &self.jointed), (&self.jointed, &jointed)] {
            let changed = these.iter().filter(|bodies| those.binary_search(bodies).is_err());
            for body in changed.flat_map(|&(a, b)| [a, b]).filter_map(|id| state.moving.find(id)) {
                self.layout.range(body).for_each(|collider| self.pairs.forget(collider));
            }
        }
        self.jointed = jointed;
    }

    /// Valid after [`sync`](Self::sync) with this state.
    pub fn colliders<'a>(&'a self, state: &'a State) -> Colliders<'a> {
        debug_assert!(self.moving.is(&state.moving), "the broad phase was not told of an edit");
        let level = LevelIndex::of(&state.level, state.settings.units);
        let exhaustive = self.exhaustive;
        Colliders { moving: &self.layout, level, moving_tree: &self.tree, jointed: &self.jointed, exhaustive }
    }

    pub fn has_kinematic_solid(&self) -> bool {
        !self.layout.kinematic.is_empty()
    }

    /// A moving body's centre of mass.
    #[inline]
    pub fn center(&self, body: usize) -> Vec2 {
        self.placements[body].center
    }

    /// Visits each moving body's collider in order, with its partners in order. They include every pair that may
    /// meet and whose bounds overlap, unless it is at rest and has no sensor.
    pub(super) fn for_each_group(
        &mut self,
        state: &State,
        visit: impl FnMut(&Colliders, ColliderRef, &[u64]),
    ) {
        let mut pairs = mem::take(&mut self.pairs);
        pairs.for_each_group(&self.colliders(state), &state.motions, visit);
        self.pairs = pairs;
    }
}
