//! The colliders and the trees over them, kept in step with the state at a cost that follows what has changed.
//!
//! This is scratch: it is checked against the state by content, so it may come from any timeline.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::layout::{Layout, Proxy};
use super::pairs::{Candidate, Pairs};
use super::resting::{LevelIndex, RestingIndex};
use super::tree::Tree;
use super::{Aabb, ColliderRef, Colliders};
use crate::def::{BodyId, BodyKind};
use crate::geometry::Units;
use crate::math::Vec2;
use crate::math::local::Local;
use crate::state::{IdList, Index, Motion, Resting, RigidBody, Shared, State, Table};

/// The tree of the awake colliders is built again when its girth has grown by a quarter.
const LOOSE_QUARTERS: i64 = 1;

/// The records that all the rest was made from.
#[derive(Clone, Default)]
struct Source {
    units: Option<Units>,
    level: Table<Resting>,
    sleepers: Table<Resting>,
    jointed: Index,
    /// Held only from a step to the next edit, or else each spawn between two queries would copy the list.
    moving: Option<Shared<IdList<RigidBody>>>,
}

#[derive(Clone, Default)]
pub(crate) struct BroadPhase {
    source: Source,
    /// The colliders of the dynamic and kinematic bodies. The sleepers' have a tree of their own, which others'
    /// moves do not loosen.
    layout: Layout,
    awake_tree: Tree,
    sleepers: RestingIndex,
    level: Arc<LevelIndex>,
    pairs: Pairs,
    /// Tests every collider against every other, to prove that the trees and the pair cache change nothing.
    pub exhaustive: bool,
}

impl BroadPhase {
    /// Says how many ticks each rollback goes back, which is worth planning the pair cache for.
    pub fn expect_rollbacks(&mut self, ticks: usize) {
        self.pairs.repeated_ticks = ticks;
    }

    /// Lays out what has come, and places each moving body whose pose is not the one last seen.
    pub fn sync(&mut self, state: &State) {
        self.sync_tables(state);
        if !self.source.moving.as_ref().is_some_and(|moving| moving.is(&state.moving)) {
            self.relist(state, 0);
            self.source.moving = Some(state.moving.clone());
        }
        self.follow(state, 0..state.motions.len());
        self.awake_tree.settle(LOOSE_QUARTERS);
    }

    /// As [`sync`](Self::sync), when the moving bodies before position `relisted` are those of last time, and only
    /// those in `moved` have other poses. It is `usize::MAX` if all are.
    pub fn sync_only(&mut self, state: &State, moved: &[usize], relisted: usize) {
        self.sync_tables(state);
        if relisted != usize::MAX {
            self.source.moving = None;
            self.relist(state, relisted);
        }
        moved.iter().filter(|&&body| body < relisted).for_each(|&body| self.follow(state, body..body + 1));
        self.follow(state, relisted..state.motions.len());
        self.awake_tree.settle(LOOSE_QUARTERS);
    }

    /// Catches up with what rests, and with the joints.
    fn sync_tables(&mut self, state: &State) {
        let units = state.settings.units;
        if self.source.units != Some(units) {
            self.start_again(units);
        }
        let Self { source, layout, sleepers, level, pairs, .. } = self;
        if !source.level.is(&state.level) {
            if source.level.is_empty() {
                *level = LevelIndex::of(&state.level, units);
                pairs.forget_all(layout);
            } else if source.level != state.level {
                let LevelIndex { layout, index } = Arc::make_mut(level);
                let changed = &mut |slot| pairs.forget(ColliderRef::level(slot));
                index.patch(layout, [&source.level, &state.level], units, changed);
            }
            source.level = state.level.clone();
        }
        if !source.sleepers.is(&state.sleepers) {
            let changed = &mut |slot| pairs.forget(ColliderRef::moving(slot));
            sleepers.patch(layout, [&source.sleepers, &state.sleepers], units, changed);
            source.sleepers = state.sleepers.clone();
        }
        // Joints decide only pairs in which a body is awake. One that is not yet laid out has none.
        source.jointed.changes(&state.lookups.jointed, &mut |low, high| {
            for body in [low as u32, high].into_iter().filter_map(|id| layout.find(BodyId(id))) {
                layout.range(body).for_each(|slot| pairs.forget(ColliderRef::moving(slot)));
            }
        });
        source.jointed.clone_from(&state.lookups.jointed);
    }

    #[cold]
    fn start_again(&mut self, units: Units) {
        let exhaustive = mem::take(self).exhaustive;
        (self.exhaustive, self.source.units) = (exhaustive, Some(units));
    }

    /// Makes the proxies from a position on those of the state's moving bodies. Those whose records are the same
    /// keep their colliders and pairs.
    fn relist(&mut self, state: &State, first: usize) {
        let Layout { colliders, kinematic, proxies, .. } = &mut self.layout;
        kinematic
            .truncate(kinematic.partition_point(|&slot| (colliders[slot as usize].body as usize) < first));
        let mut old = proxies.split_off(first).into_iter().peekable();
        for (body, rigid_body) in state.moving.iter().enumerate().skip(first) {
            let mut kept = None;
            while let Some(proxy) = old.next_if(|proxy| proxy.id <= state.moving.ids()[body]) {
                if proxy.rigid_body == *rigid_body { kept = Some(proxy) } else { self.remove(&proxy) }
            }
            match kept {
                Some(mut proxy) => {
                    // An equal record that is another allocation would be compared in full each time.
                    if !Arc::ptr_eq(&proxy.rigid_body, rigid_body) {
                        proxy.rigid_body = rigid_body.clone();
                    }
                    self.layout.proxies.push(proxy);
                }
                None => self.add(state, body),
            }
            for slot in self.layout.range(body) {
                let collider = &mut self.layout.colliders[slot];
                collider.body = body as u32;
                if !collider.dynamic && !collider.sensor {
                    self.layout.kinematic.push(slot as u32);
                }
            }
        }
        old.for_each(|proxy| self.remove(&proxy));
    }

    /// Appends the proxy of a moving body.
    fn add(&mut self, state: &State, body: usize) {
        let (rigid_body, motion) = (&state.moving[body], &state.motions[body]);
        debug_assert!(rigid_body.def.kind != BodyKind::Static && motion.island.is_none());
        let shapes: Vec<_> = rigid_body.data.shapes.iter().map(|shape| &**shape).collect();
        let slots = self.layout.add(rigid_body, &shapes);
        self.pairs.make_room(slots.clone());
        self.layout.proxies.push(Proxy {
            id: rigid_body.def.id,
            rigid_body: rigid_body.clone(),
            slots: slots.start as u32..slots.end as u32,
            local_center: rigid_body.data.center.into(),
            is_round: rigid_body.data.is_round,
            position: motion.position,
            angle: motion.angle,
            center: Vec2::ZERO,
        });
        self.place(body, motion, state, Tree::insert);
    }

    fn remove(&mut self, proxy: &Proxy) {
        for slot in proxy.slots.clone() {
            self.awake_tree.remove(slot);
            self.pairs.forget(ColliderRef(slot));
        }
        self.layout.remove(proxy.slots.start as usize..proxy.slots.end as usize);
    }

    /// Places those of some moving bodies whose poses have changed.
    fn follow(&mut self, state: &State, bodies: Range<usize>) {
        for body in bodies {
            let (proxy, motion) = (&self.layout.proxies[body], &state.motions[body]);
            if proxy.position != motion.position || proxy.angle != motion.angle {
                self.place(body, motion, state, Tree::update);
            }
        }
    }

    fn place(&mut self, body: usize, motion: &Motion, state: &State, refit: fn(&mut Tree, u32, Aabb)) {
        self.layout.place_moving(body, &state.moving[body], motion, state.settings.units);
        for slot in self.layout.range(body) {
            let bounds = self.layout.colliders[slot].bounds;
            if let Some(fat) = self.pairs.refatten(slot, bounds, motion, &state.settings) {
                refit(&mut self.awake_tree, slot as u32, fat);
            }
        }
    }

    /// Valid after [`sync`](Self::sync) with this state.
    pub fn colliders<'a>(&'a self, state: &'a State) -> Colliders<'a> {
        debug_assert!(self.is_of(state), "the broad phase was not told of an edit");
        Colliders {
            moving: &self.layout,
            level: &self.level,
            awake_tree: &self.awake_tree,
            sleepers: &self.sleepers,
            jointed: &state.lookups.jointed,
            exhaustive: self.exhaustive,
        }
    }

    fn is_of(&self, state: &State) -> bool {
        let Source { level, sleepers, .. } = &self.source;
        level.is(&state.level)
            && sleepers.is(&state.sleepers)
            && self.layout.proxies.len() == state.moving.len()
    }

    pub fn has_kinematic_solid(&self) -> bool {
        !self.layout.kinematic.is_empty()
    }

    /// A moving body's centre of mass.
    #[inline]
    pub fn center(&self, body: usize) -> Vec2 {
        self.layout.proxies[body].center
    }

    /// The same from the body's origin, when it is not turned.
    #[inline]
    pub fn local_center(&self, body: usize) -> Local {
        self.layout.proxies[body].local_center.into()
    }

    /// Visits pairs of colliders, as [`Pairs::for_each_list`] does. They include every pair that may meet and whose
    /// bounds overlap, unless it is at rest and has no sensor.
    pub(super) fn for_each_list(&mut self, state: &State, visit: &mut dyn FnMut(&Colliders, &[Candidate])) {
        debug_assert!(self.is_of(state), "the broad phase was not told of an edit");
        // The pairs stay in place. Moved to the stack, they would leak if wasm ran out of memory here.
        let Self { layout, level, awake_tree, sleepers, exhaustive, pairs, .. } = self;
        let (jointed, exhaustive) = (&state.lookups.jointed, *exhaustive);
        pairs.for_each_list(
            &Colliders { moving: layout, level, awake_tree, sleepers, jointed, exhaustive },
            visit,
        );
    }
}
