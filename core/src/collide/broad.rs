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
use super::{ColliderRef, Colliders};
use crate::def::{BodyId, BodyKind};
use crate::geometry::Units;
use crate::math::Vec2;
use crate::math::local::Local;
use crate::state::{IdList, Index, Resting, RigidBody, Shared, State, Table};
use crate::work;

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
            self.relist(state);
            self.source.moving = Some(state.moving.clone());
        }
        self.place(state, 0..state.motions.len(), false);
        self.sync_joints(state);
        self.awake_tree.settle(LOOSE_QUARTERS);
    }

    /// As [`sync`](Self::sync), when the moving bodies have kept their positions. Those in `changed` have been moved,
    /// replaced or removed, and others may have been added at the end.
    pub fn sync_only(&mut self, state: &State, changed: &[usize]) {
        self.sync_tables(state);
        self.source.moving.take_if(|moving| !moving.is(&state.moving));
        let known = self.layout.proxies.len();
        self.layout.proxies.extend(state.moving.ids()[known..].iter().map(|&id| Proxy::vacant(id)));
        for &body in changed {
            let wanted = (!state.moving.is_removed(body)).then(|| &state.moving[body]);
            if self.layout.proxies[body].rigid_body.as_ref().map(Arc::as_ptr) != wanted.map(Arc::as_ptr) {
                let old =
                    mem::replace(&mut self.layout.proxies[body], Proxy::vacant(state.moving.ids()[body]));
                self.unlist_kinematic(&old);
                self.remove(&old);
            }
        }
        for body in changed.iter().copied().chain(known..state.moving.len()) {
            if self.layout.proxies[body].rigid_body.is_none() && !state.moving.is_removed(body) {
                self.add(state, body);
                self.list_colliders(body);
            }
            self.place(state, body..body + 1, false);
        }
        self.sync_joints(state);
        self.awake_tree.settle(LOOSE_QUARTERS);
    }

    /// Catches up with what rests.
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
    }

    /// Forgets the pairs of the bodies between which a joint has come or gone. The moving bodies are laid out.
    fn sync_joints(&mut self, state: &State) {
        let Self { source, layout, pairs, .. } = self;
        // Joints decide only pairs in which a body is awake.
        source.jointed.changes(&state.lookups.jointed, &mut |low, high| {
            for body in [low as u32, high].into_iter().filter_map(|id| state.moving.find(BodyId(id))) {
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

    /// Makes the proxies those of the state's moving bodies. Those whose records are the same keep their colliders
    /// and pairs, unless an edit has put them out of order.
    fn relist(&mut self, state: &State) {
        work::count(state.moving.len());
        self.layout.kinematic.clear();
        let proxies = Vec::with_capacity(state.moving.len());
        let mut old = mem::replace(&mut self.layout.proxies, proxies).into_iter().peekable();
        for (body, (rigid_body, &id)) in state.moving.iter().zip(state.moving.ids()).enumerate() {
            let (mut kept, exists) = (None, !state.moving.is_removed(body));
            while let Some(proxy) = old.next_if(|proxy| proxy.id <= id) {
                let is_same = exists && kept.is_none() && proxy.rigid_body.as_ref() == Some(rigid_body);
                if is_same { kept = Some(proxy) } else { self.remove(&proxy) }
            }
            let mut proxy = kept.unwrap_or_else(|| Proxy::vacant(id));
            // An equal record that is another allocation would be compared in full each time.
            if let Some(own) = proxy.rigid_body.as_mut().filter(|own| !Arc::ptr_eq(own, rigid_body)) {
                *own = rigid_body.clone();
            }
            let is_new = exists && proxy.rigid_body.is_none();
            self.layout.proxies.push(proxy);
            if is_new {
                self.add(state, body);
            }
            self.list_colliders(body);
        }
        old.for_each(|proxy| self.remove(&proxy));
    }

    /// Tells a body's colliders its position, and lists those that are kinematic and solid.
    #[inline]
    fn list_colliders(&mut self, body: usize) {
        for slot in self.layout.range(body) {
            let collider = &mut self.layout.colliders[slot];
            collider.body = body as u32;
            if !collider.dynamic && !collider.sensor {
                let place = self.layout.kinematic_before(self.layout.colliders[slot].key);
                self.layout.kinematic.insert(place, slot as u32);
            }
        }
    }

    fn unlist_kinematic(&mut self, proxy: &Proxy) {
        let slots = proxy.slots.start as usize..proxy.slots.end as usize;
        let own = &self.layout.colliders[slots];
        let count = own.iter().filter(|collider| !collider.dynamic && !collider.sensor).count();
        if count > 0 {
            let first = self.layout.kinematic_before(own[0].key);
            self.layout.kinematic.drain(first..first + count);
        }
    }

    /// Lays out a moving body whose proxy is vacant.
    fn add(&mut self, state: &State, body: usize) {
        let (rigid_body, motion) = (&state.moving[body], &state.motions[body]);
        debug_assert!(rigid_body.def.kind != BodyKind::Static && motion.island.is_none());
        let shapes: Vec<_> = rigid_body.data.shapes.iter().map(|shape| &**shape).collect();
        let slots = self.layout.add(rigid_body, &shapes);
        self.pairs.make_room(slots.clone());
        self.layout.proxies[body] = Proxy {
            id: rigid_body.def.id,
            rigid_body: Some(rigid_body.clone()),
            slots: slots.start as u32..slots.end as u32,
            local_center: rigid_body.data.center.into(),
            is_round: rigid_body.data.is_round,
            position: motion.position,
            angle: motion.angle,
            center: Vec2::ZERO,
        };
        self.place(state, body..body + 1, true);
    }

    fn remove(&mut self, proxy: &Proxy) {
        if proxy.rigid_body.is_none() {
            return;
        }
        for slot in proxy.slots.clone() {
            self.awake_tree.remove(slot);
            self.pairs.forget(ColliderRef(slot));
        }
        self.layout.remove(proxy.slots.start as usize..proxy.slots.end as usize);
    }

    /// Places the moving bodies at some positions, if they are new or their poses have changed.
    fn place(&mut self, state: &State, bodies: Range<usize>, are_new: bool) {
        work::count(bodies.len());
        let Self { layout, pairs, awake_tree, .. } = self;
        let records = state.moving[bodies.clone()].iter().zip(&state.motions[bodies.clone()]);
        for (body, (rigid_body, motion)) in bodies.zip(records) {
            let proxy = &layout.proxies[body];
            if !are_new && proxy.position == motion.position && proxy.angle == motion.angle {
                continue;
            }
            layout.place_moving(body, rigid_body, motion, state.settings.units, |slot, collider| match pairs
                .refatten(slot, collider.bounds, motion, &state.settings)
            {
                Some(fat) if are_new => awake_tree.insert(slot as u32, fat, collider.filter.category),
                Some(fat) => awake_tree.update(slot as u32, fat),
                None => {}
            });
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
            bodies: &state.moving,
            jointed: &state.lookups.jointed,
            exhaustive: self.exhaustive,
            categories: None,
        }
    }

    fn is_of(&self, state: &State) -> bool {
        let Source { level, sleepers, .. } = &self.source;
        level.is(&state.level)
            && sleepers.is(&state.sleepers)
            && self.layout.proxies.len() == state.moving.len()
    }

    /// How many moving bodies were listed at the last [`sync`](Self::sync).
    pub(super) fn body_count(&self) -> usize {
        self.layout.proxies.len()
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
        let (bodies, jointed, exhaustive) = (&*state.moving, &state.lookups.jointed, *exhaustive);
        pairs.for_each_list(
            &Colliders {
                moving: layout,
                level,
                awake_tree,
                sleepers,
                bodies,
                jointed,
                exhaustive,
                categories: None,
            },
            visit,
        );
    }
}
