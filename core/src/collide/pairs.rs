//! The cache of colliders that are near each other. Each moving body has fattened bounds, and looks for partners
//! again only when it leaves them.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::aabb::GRID_BITS;
use super::{Aabb, Collider, ColliderRef, Colliders};
use crate::math::local::UNIT;
use crate::state::{Motion, Settings};

/// Fattened bounds reach this many ticks ahead.
const TICKS_AHEAD: i64 = 4;
/// Past this many pairs for each collider the cache is dropped, so that a heap of bodies on one spot costs
/// time and not memory.
const MAX_PAIRS_EACH: usize = 64;

/// A pair of colliders as one sortable number.
fn pack(a: ColliderRef, b: ColliderRef) -> u64 {
    (u64::from(a.0) << 32) | u64::from(b.0)
}

#[inline(always)]
pub(super) fn unpack(pair: u64) -> (ColliderRef, ColliderRef) {
    (ColliderRef((pair >> 32) as u32), ColliderRef(pair as u32))
}

/// Whether `a` comes first in a pair of moving bodies: the dynamic one does, or else the one with the lower key.
fn leads(a: &Collider, b: &Collider) -> bool {
    if a.dynamic == b.dynamic { a.key < b.key } else { a.dynamic }
}

#[derive(Clone, Default)]
pub(super) struct Pairs {
    pub fat_bounds: Vec<Aabb>,
    /// The colliders whose cached pairs are out of date, as flags and as a list.
    is_stale: Vec<bool>,
    stale: Vec<u32>,
    sorted: Vec<u64>,
    found: Vec<u64>,
    merged: Vec<u64>,
}

impl Pairs {
    #[inline]
    pub fn forget(&mut self, collider: usize) {
        if !mem::replace(&mut self.is_stale[collider], true) {
            self.stale.push(collider as u32);
        }
    }

    pub fn forget_all(&mut self) {
        self.sorted.clear();
        (0..self.is_stale.len()).for_each(|collider| self.forget(collider));
    }

    /// New fattened bounds, if the collider has left its old ones or they have become much too large.
    #[inline]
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
        if fat.contains(&bounds) && (spare - 12 * margin - 4096) * rate <= 4 * TICKS_AHEAD * velocity.span() {
            return None;
        }
        self.fat_bounds[collider] = bounds.grown(margin).swept(velocity.times(TICKS_AHEAD * UNIT / rate));
        self.forget(collider);
        Some(self.fat_bounds[collider])
    }

    /// Keeps what is known of the colliders that have a new number. The numbers keep their order.
    pub fn renumber(&mut self, numbers: &[Option<u32>], count: usize) {
        let (mut fat_bounds, mut is_stale) = (vec![Aabb::EMPTY; count], vec![true; count]);
        for (old, new) in numbers.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)? as usize))) {
            (fat_bounds[new], is_stale[new]) = (self.fat_bounds[old], self.is_stale[old]);
        }
        (self.fat_bounds, self.is_stale) = (fat_bounds, is_stale);
        self.stale.clear();
        self.stale.extend((0..count as u32).filter(|&collider| self.is_stale[collider as usize]));
        let renumbered = |old: ColliderRef| {
            if old.is_level() { Some(old) } else { numbers.get(old.index())?.map(ColliderRef) }
        };
        self.sorted.retain_mut(|pair| {
            let (a, b) = unpack(*pair);
            renumbered(a).zip(renumbered(b)).map(|(a, b)| *pair = pack(a, b)).is_some()
        });
    }

    pub fn for_each_group(
        &mut self,
        colliders: &Colliders,
        motions: &[Motion],
        mut visit: impl FnMut(&Colliders, ColliderRef, &[u64]),
    ) {
        let cached = !colliders.exhaustive && self.refresh(colliders, motions);
        let (mut rest, mut uncached) = (&self.sorted[..], 0..colliders.moving.colliders.len());
        loop {
            let group = if cached {
                let Some(first) = rest.first() else { return };
                let length = rest.iter().take_while(|&pair| pair >> 32 == first >> 32).count();
                rest.split_off(..length).unwrap_or_default()
            } else {
                let Some(collider) = uncached.next() else { return };
                search(colliders, ColliderRef::moving(collider), &mut self.found);
                &self.found
            };
            if let Some(&first) = group.first() {
                visit(colliders, unpack(first).0, group);
            }
        }
    }

    /// Brings the cache up to date, or empties it and returns false if it would be too large.
    fn refresh(&mut self, colliders: &Colliders, motions: &[Motion]) -> bool {
        if self.stale.is_empty() {
            return true;
        }
        let limit = MAX_PAIRS_EACH * (self.is_stale.len() + colliders.level.layout.colliders.len());
        self.found.clear();
        for position in 0..self.stale.len() {
            self.find_partners(ColliderRef(self.stale[position]), colliders, motions);
            if self.found.len() > limit {
                break;
            }
        }
        let is_stale = |collider: ColliderRef| !collider.is_level() && self.is_stale[collider.index()];
        self.sorted.retain(|&pair| !is_stale(unpack(pair).0) && !is_stale(unpack(pair).1));
        if self.sorted.len() + self.found.len() > limit {
            self.forget_all();
            return false;
        }
        self.found.sort_unstable();
        self.merged.clear();
        let mut kept = &self.sorted[..];
        for &pair in &self.found {
            let before = kept.iter().take_while(|&&other| other < pair).count();
            self.merged.extend_from_slice(kept.split_off(..before).unwrap_or_default());
            self.merged.push(pair);
        }
        self.merged.extend_from_slice(kept);
        mem::swap(&mut self.sorted, &mut self.merged);
        self.stale.drain(..).for_each(|collider| self.is_stale[collider as usize] = false);
        true
    }

    fn find_partners(&mut self, own: ColliderRef, colliders: &Colliders, motions: &[Motion]) {
        let collider = colliders.get(own);
        let rests = |collider: &Collider| {
            collider.key.is_static() || motions[collider.body as usize].island.is_some()
        };
        let wanted = |other: &Collider| {
            (collider.sensor || other.sensor || !rests(collider) || !rests(other))
                && colliders.may_meet(collider, other)
        };
        let bounds = &self.fat_bounds[own.index()];
        colliders.moving_tree.query(bounds, |item| {
            // Of two stale colliders, the higher finds the pair.
            if item < own.0 || !self.is_stale[item as usize] {
                let (which, other) = (ColliderRef(item), colliders.get(ColliderRef(item)));
                if wanted(other) {
                    self.found.push(if leads(collider, other) { pack(own, which) } else { pack(which, own) });
                }
            }
        });
        colliders.level.tree.query(bounds, |item| {
            let which = ColliderRef::level(item as usize);
            if wanted(colliders.get(which)) {
                self.found.push(pack(own, which));
            }
        });
    }
}

/// Finds the pairs that a collider leads, without the cache.
fn search(colliders: &Colliders, own: ColliderRef, found: &mut Vec<u64>) {
    let collider = colliders.get(own);
    found.clear();
    let mut consider = |which: ColliderRef| {
        let other = colliders.get(which);
        if (which.is_level() || leads(collider, other)) && colliders.may_meet(collider, other) {
            found.push(pack(own, which));
        }
    };
    colliders.movers_within(&collider.bounds, &mut consider);
    colliders.level_within(&collider.bounds, &mut consider);
    found.sort_unstable();
}
