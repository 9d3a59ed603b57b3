//! The cache of colliders that are near each other. Each moving body has fattened bounds, and looks for partners
//! again only when it leaves them.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::aabb::GRID_BITS;
use super::layout::Layout;
use super::{Aabb, Collider, ColliderRef, Colliders};
use crate::math::local::UNIT;
use crate::sort::merge;
use crate::state::{Motion, Pair, Settings};

/// Fattened bounds reach this many ticks ahead.
const TICKS_AHEAD: i64 = 4;
/// A world that rolls back passes through the same ticks again and again, so they reach up to this many more.
const MAX_REPEATED_TICKS: usize = 8;
/// Past this many pairs for each collider the cache is dropped, so that a heap of bodies on one spot costs
/// time and not memory.
const MAX_PAIRS_EACH: usize = 64;

/// Two colliders that may touch. A leads.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    keys: Pair,
    pub a: ColliderRef,
    pub b: ColliderRef,
}

impl Candidate {
    #[inline(always)]
    fn new((a, first): (ColliderRef, &Collider), (b, second): (ColliderRef, &Collider)) -> Self {
        Self { keys: Pair { a: first.key, b: second.key }, a, b }
    }
}

#[allow(clippy::disallowed_methods, reason = "candidates with the same keys are the same")]
fn sort(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|candidate| candidate.keys);
}

/// Whether `a` comes first in a pair: the dynamic one does, or else the one with the lower key. A static body's
/// keys are the highest.
#[inline(always)]
fn leads(a: &Collider, b: &Collider) -> bool {
    if a.dynamic == b.dynamic { a.key < b.key } else { a.dynamic }
}

#[derive(Clone, Default)]
pub(super) struct Pairs {
    /// How many ticks a rollback is expected to repeat.
    pub repeated_ticks: usize,
    /// By slot, for the colliders that are awake.
    fat_bounds: Vec<Aabb>,
    /// The slots whose cached pairs are out of date, as a list, and as flags for each of the two layouts.
    stale: Vec<ColliderRef>,
    is_stale: [Vec<bool>; 2],
    /// In order of key.
    sorted: Vec<Candidate>,
    /// New pairs: those that were found in order of key, and the rest.
    found: Vec<Candidate>,
    unordered: Vec<Candidate>,
}

impl Pairs {
    /// Notes that a collider has moved, come or gone.
    pub fn forget(&mut self, which: ColliderRef) {
        let flags = &mut self.is_stale[usize::from(which.is_level())];
        if flags.len() <= which.index() {
            flags.resize(which.index() + 1, false);
        }
        if !mem::replace(&mut flags[which.index()], true) {
            self.stale.push(which);
        }
    }

    /// Every pair has a collider of the moving bodies' layout.
    #[cold]
    pub fn forget_all(&mut self, moving: &Layout) {
        self.sorted.clear();
        self.clear_stale();
        (0..moving.colliders.len()).for_each(|slot| self.forget(ColliderRef::moving(slot)));
    }

    /// Valid during a [`refresh`](Self::refresh), when every slot has a flag.
    #[inline(always)]
    fn is_stale(&self, which: ColliderRef) -> bool {
        self.is_stale[usize::from(which.is_level())][which.index()]
    }

    fn clear_stale(&mut self) {
        self.stale
            .drain(..)
            .for_each(|which| self.is_stale[usize::from(which.is_level())][which.index()] = false);
    }

    /// Takes on new colliders that are awake. They have no fattened bounds yet.
    pub fn make_room(&mut self, slots: Range<usize>) {
        self.fat_bounds.resize(self.fat_bounds.len().max(slots.end), Aabb::EMPTY);
        self.fat_bounds[slots].fill(Aabb::EMPTY);
    }

    /// New fattened bounds, if the collider has left its old ones or they have become much too large.
    #[inline(always)]
    pub fn refatten(
        &mut self,
        collider: usize,
        bounds: Aabb,
        motion: &Motion,
        settings: &Settings,
    ) -> Option<Aabb> {
        let (fat, velocity) = (self.fat_bounds[collider], motion.velocity.linear());
        let margin = (bounds.girth() << (GRID_BITS - 5)).min(settings.units.meter() / 4);
        let spare = (fat.girth() - bounds.girth()) << GRID_BITS;
        let rate = i64::from(settings.tick_rate);
        let ahead = TICKS_AHEAD + self.repeated_ticks.min(MAX_REPEATED_TICKS) as i64;
        if fat.contains(&bounds) && (spare - 12 * margin - 4096) * rate <= 4 * ahead * velocity.span() {
            return None;
        }
        self.fat_bounds[collider] = bounds.grown(margin).swept(velocity.times(ahead * UNIT / rate));
        self.forget(ColliderRef::moving(collider));
        Some(self.fat_bounds[collider])
    }

    /// Visits the pairs in order of key, in lists. All those that one collider leads are in one list.
    pub fn for_each_list(&mut self, colliders: &Colliders, visit: &mut dyn FnMut(&Colliders, &[Candidate])) {
        if !colliders.exhaustive && self.refresh(colliders) {
            return visit(colliders, &self.sorted);
        }
        for own in every_mover(colliders, &mut self.unordered) {
            search(colliders, own.a, &mut self.found);
            visit(colliders, &self.found);
        }
    }

    /// Brings the cache up to date, or empties it and returns false if it would be too large.
    fn refresh(&mut self, colliders: &Colliders) -> bool {
        if self.stale.is_empty() {
            return true;
        }
        for (flags, layout) in self.is_stale.iter_mut().zip([colliders.moving, &colliders.level.layout]) {
            flags.resize(flags.len().max(layout.colliders.len()), false);
        }
        // Which pairs are stale follows no pattern, so this loop has no branch for it.
        let mut kept = 0;
        for index in 0..self.sorted.len() {
            let candidate = self.sorted[index];
            self.sorted[kept] = candidate;
            kept += usize::from(!(self.is_stale(candidate.a) | self.is_stale(candidate.b)));
        }
        self.sorted.truncate(kept);
        self.found.clear();
        self.unordered.clear();
        let limit =
            MAX_PAIRS_EACH * (colliders.moving.colliders.len() + colliders.level.layout.colliders.len());
        // The awake are taken in order of key, so that few pairs are left to sort.
        let awake = colliders.moving.proxies.iter().flat_map(|proxy| proxy.slots.clone()).map(ColliderRef);
        let stale = mem::take(&mut self.stale);
        let resting = stale.iter().copied().filter(|&which| colliders.get(which).is_resting());
        let fits = awake.chain(resting).all(|own| {
            !self.is_stale(own) || {
                self.find_partners(own, colliders);
                self.sorted.len() + self.found.len() + self.unordered.len() <= limit
            }
        });
        self.stale = stale;
        if !fits {
            self.forget_all(colliders.moving);
            return false;
        }
        sort(&mut self.unordered);
        merge(&mut self.found, &self.unordered, |candidate| candidate.keys);
        merge(&mut self.sorted, &self.found, |candidate| candidate.keys);
        self.clear_stale();
        true
    }

    fn find_partners(&mut self, own: ColliderRef, colliders: &Colliders) {
        let (collider, first) = (colliders.get(own), self.found.len());
        if collider.is_vacant() {
            return;
        }
        let bounds = if collider.is_resting() { collider.bounds } else { self.fat_bounds[own.index()] };
        for (tree, side) in colliders.trees().into_iter().skip(own.is_level().into()) {
            tree.query(&bounds, |item| {
                let which = ColliderRef(item | side);
                let other = colliders.get(which);
                let is_leader = leads(collider, other);
                // Of two stale colliders, the leader finds the pair.
                if (is_leader || !self.is_stale(which))
                    && (collider.sensor || other.sensor || !collider.is_resting() || !other.is_resting())
                    && colliders.may_meet(collider, other)
                {
                    let (a, b) = ((own, collider), (which, other));
                    let is_in_order = is_leader && !collider.is_resting();
                    let list = if is_in_order { &mut self.found } else { &mut self.unordered };
                    list.push(if is_leader { Candidate::new(a, b) } else { Candidate::new(b, a) });
                }
            });
        }
        sort(&mut self.found[first..]);
    }
}

/// Each collider of a dynamic or kinematic body, paired with itself, in order of key.
#[cold]
fn every_mover<'a>(colliders: &Colliders, list: &'a mut Vec<Candidate>) -> &'a Vec<Candidate> {
    list.clear();
    let all = colliders.moving.colliders.iter().enumerate().filter(|(_, collider)| !collider.is_vacant());
    list.extend(
        all.map(|(slot, collider)| (ColliderRef::moving(slot), collider)).map(|own| Candidate::new(own, own)),
    );
    sort(list);
    list
}

/// Finds the pairs that a collider leads, without the cache.
#[cold]
fn search(colliders: &Colliders, own: ColliderRef, found: &mut Vec<Candidate>) {
    let collider = colliders.get(own);
    found.clear();
    colliders.within(&collider.bounds, &mut |which| {
        let other = colliders.get(which);
        if leads(collider, other) && colliders.may_meet(collider, other) {
            found.push(Candidate::new((own, collider), (which, other)));
        }
    });
    sort(found);
}
