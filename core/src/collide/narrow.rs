//! Turns nearby pairs into contacts and sensor overlaps. The result depends on the state alone.

#[cfg(feature = "parallel")]
mod parallel;

use alloc::vec::Vec;
use core::{hint, mem};

use super::crowding::Crowding;
use super::entry::move_to_entry_face;
use super::manifold::inlined_manifold;
use super::pairs::Candidate;
use super::seams::{Seams, are_flat, drop_beneath_floor};
use super::tangles::untangle;
use super::{
    BroadPhase, Collider, ColliderRef, Colliders, Hull, PackedManifold, Side, Tolerances, separating_axis,
};
use crate::def::BodyId;
use crate::geometry::PieceKind;
use crate::math::local::{Local, UNIT, Unit};

use crate::state::{Pair, State, Velocity};

/// A one-way platform is solid to what meets it within 60 degrees of its solid face's direction.
pub(crate) const ONE_WAY_COSINE: i64 = UNIT / 2;

#[derive(Clone, Default)]
pub(crate) struct NarrowPhase {
    /// In order of pair. At least one body of each is active.
    pub manifolds: Vec<PackedManifold>,
    /// Sorted, sensor first.
    pub overlaps: Vec<Pair>,
    /// Whether any contact has a sleeping body.
    pub touches_sleeper: bool,
    /// The moving bodies whose contacts depend on the neighbours of a static or kinematic piece.
    pub searched_seams: Vec<u32>,
    crowding: Crowding,
    seams: Seams,
    /// The compound body whose contacts are being found, and the position of its first.
    compound: Option<(BodyId, usize)>,
    #[cfg(feature = "parallel")]
    pub split: parallel::Split,
}

impl NarrowPhase {
    /// `broad` has been synchronised with `state`. The moving bodies marked in `skipped`, which may be empty, get
    /// overlaps but no contacts. No other awake dynamic body is near them.
    pub fn run(&mut self, broad: &mut BroadPhase, state: &State, skipped: &[bool]) {
        self.restart(&broad.colliders(state), state);
        broad.for_each_list(state, &mut |colliders, pairs| {
            #[cfg(feature = "parallel")]
            if self.collide_in_parallel(pairs, colliders, state, skipped) {
                return;
            }
            self.collide_all(pairs, colliders, state, skipped);
        });
        self.finish_compound(&broad.colliders(state), state);
        self.overlaps.sort_unstable();
    }

    fn restart(&mut self, colliders: &Colliders, state: &State) {
        self.searched_seams.clear();
        self.manifolds.clear();
        self.overlaps.clear();
        self.touches_sleeper = false;
        self.crowding.restart(colliders.moving.colliders.len());
        self.searched_seams.reserve(state.motions.len());
    }

    fn collide_all(
        &mut self,
        mut rest: &[Candidate],
        colliders: &Colliders,
        state: &State,
        skipped: &[bool],
    ) {
        let tolerances = Tolerances::new(state.settings.units);
        let has_sensor = colliders.moving.has_sensor() || colliders.level.layout.has_sensor();
        while let Some(&Candidate { a, .. }) = rest.first() {
            let is_skipped = skipped.get(colliders.get(a).body as usize) == Some(&true);
            let mut taken = 1;
            if !is_skipped || has_sensor {
                taken = self.collide(a, rest, is_skipped, colliders, state, tolerances);
            }
            rest = &rest[taken..];
        }
    }

    /// Calls `join` with the awake dynamic bodies whose solid pieces' bounds overlap and may meet, which include all
    /// that [`run`](Self::run) would collide. It leaves out those that have the same number in `groups`.
    pub fn join_neighbours(
        broad: &mut BroadPhase,
        state: &State,
        groups: &mut [u32],
        mut join: impl FnMut(&mut [u32], [u32; 2]),
    ) {
        broad.for_each_list(state, &mut |colliders, pairs| {
            for &Candidate { a, b, .. } in pairs {
                // A piece of the level counts as A itself, which spares a branch that is hard to predict.
                let b = hint::select_unpredictable(b.is_level(), a, b);
                let (first, second) = (colliders.get(a), colliders.get(b));
                let is_loose = |own: &Collider| own.dynamic && !own.sensor && !own.is_resting();
                if groups.get(first.body as usize) != groups.get(second.body as usize)
                    && is_loose(first)
                    && is_loose(second)
                    && first.bounds.overlaps(&second.bounds)
                {
                    join(groups, [first.body, second.body]);
                }
            }
        });
    }

    fn finish_compound(&mut self, colliders: &Colliders, state: &State) {
        if let Some((_, start)) = self.compound.take() {
            self.join_pieces(start, colliders, state);
        }
    }

    /// Corrects `manifolds[start..]`, which are all those of one body A, for what no pair of pieces shows alone.
    fn join_pieces(&mut self, start: usize, colliders: &Colliders, state: &State) {
        let (manifolds, units) = (&mut self.manifolds[start..], state.settings.units);
        if colliders.moving.has_dynamic_compound() {
            untangle(manifolds, colliders, state);
        }
        let mut pieces = 0;
        for of_piece in manifolds.chunk_by_mut(|one, other| one.a == other.a) {
            self.seams.smooth(of_piece, Side::B, colliders, units);
            pieces += 1;
        }
        if pieces > 1 {
            self.seams.smooth(manifolds, Side::A, colliders, units);
        }
        if mem::take(&mut self.seams.searched) {
            self.searched_seams.push(manifolds[0].bodies[0]);
        }
        Seams::remove_ghosts(&mut self.manifolds, start);
    }

    /// Takes the pairs that `a` leads from the front of `pairs`, and returns how many they are.
    #[inline(always)]
    fn collide(
        &mut self,
        a: ColliderRef,
        pairs: &[Candidate],
        only_sensors: bool,
        colliders: &Colliders,
        state: &State,
        tolerances: Tolerances,
    ) -> usize {
        let (first, first_hull) = (colliders.get(a), colliders.hull(a));
        let first_asleep = first.is_resting();
        if self.compound.is_some_and(|(body, _)| body != first.key.body()) {
            self.finish_compound(colliders, state);
        }
        let (group_start, mut immovable, mut compound) = (self.manifolds.len(), 0, false);
        if first.compound {
            self.compound.get_or_insert((first.key.body(), group_start));
        }
        let (mut taken, mut dynamic, room) = (0, 0, self.crowding.room(a));
        for &Candidate { b, .. } in pairs.iter().take_while(|pair| pair.a == a) {
            taken += 1;
            let second = colliders.get(b);
            let has_sensor = first.sensor || second.sensor;
            if (only_sensors && !has_sensor) || !first.bounds.overlaps(&second.bounds) {
                continue;
            }
            let (second_hull, offset) =
                (colliders.hull(b), state.settings.units.between(first.origin, second.origin));
            if has_sensor {
                if separating_axis(first_hull, second_hull, offset).separation < 0 {
                    self.overlaps.extend(first.overlaps_with(second));
                }
                continue;
            }
            let second_motion = state.motions.get(second.body as usize);
            if first_asleep && !second_motion.is_some_and(|motion| motion.is_active(second.dynamic)) {
                continue;
            }
            if second.dynamic && dynamic >= room && self.crowding.room(b) == 0 {
                continue;
            }
            let Some(manifold) = inlined_manifold(first_hull, second_hull, offset, tolerances) else {
                continue;
            };
            // It is made in place. Copying it from the stack would stall on the writes of its fields.
            self.manifolds.push(PackedManifold::inlined_new((a, first), (b, second), offset, &manifold));
            if let Some(packed) = self.manifolds.last_mut()
                && packed.two_points
                && packed.min_separation() < -tolerances.slop
            {
                move_to_entry_face(packed, colliders, state);
            }
            if (is_one_sided(first) || is_one_sided(second))
                && self
                    .manifolds
                    .pop_if(|packed| !meets_solid_sides(packed, offset, colliders, state))
                    .is_some()
            {
                continue;
            }
            if second.dynamic {
                dynamic += 1;
                self.crowding.count(b, 1);
                compound |= second.compound;
            } else {
                immovable += 1;
            }
            self.touches_sleeper |= first_asleep || (second.dynamic && second.is_resting());
        }
        self.crowding.count(a, dynamic);
        if !first.compound && (compound || immovable > 1) {
            self.finish_simple(group_start, compound, colliders, state);
        }
        taken
    }

    /// Corrects `manifolds[group_start..]`, which are those of a body of one piece. `compound` says whether it
    /// touches a dynamic body of several.
    #[inline]
    fn finish_simple(&mut self, group_start: usize, compound: bool, colliders: &Colliders, state: &State) {
        let own = &mut self.manifolds[group_start..];
        if !compound && are_flat(own.iter().filter(|packed| !packed.dynamic)) {
            return;
        }
        if !compound && drop_beneath_floor(own, colliders, state.settings.units) {
            Seams::remove_ghosts(&mut self.manifolds, group_start);
        } else {
            self.join_pieces(group_start, colliders, state);
        }
    }
}

impl Collider {
    /// That of its body, as the step begins.
    pub(super) fn velocity(&self, state: &State) -> Velocity {
        if self.is_resting() { Velocity::default() } else { state.motions[self.body as usize].velocity }
    }

    /// Whether it pushes in this direction. Chain links and one-way platforms push only out of their solid side.
    pub fn is_solid_toward(&self, hull: Hull, normal: Unit) -> bool {
        (hull.piece.kind != PieceKind::ChainSegment || normal.dot(hull.corners[0].normal()) >= -UNIT / 64)
            && self.one_way().is_none_or(|solid| normal.dot(solid) >= ONE_WAY_COSINE)
    }
}

#[inline(always)]
fn is_one_sided(collider: &Collider) -> bool {
    collider.piece.kind == PieceKind::ChainSegment || collider.one_way().is_some()
}

/// Whether chain links and one-way platforms are met from the side that holds.
fn meets_solid_sides(packed: &PackedManifold, offset: Local, colliders: &Colliders, state: &State) -> bool {
    let holds = |own: ColliderRef, other: Hull, offset: Local, normal: Unit| {
        let (collider, hull) = (colliders.get(own), colliders.hull(own));
        collider.is_solid_toward(hull, normal)
            && !hull.is_open_toward(offset + other.piece.middle())
            && (collider.one_way().is_none() || has_landed(packed, colliders, state))
    };
    holds(packed.a, colliders.hull(packed.b), offset, packed.normal())
        && holds(packed.b, colliders.hull(packed.a), -offset, -packed.normal())
}

/// Whether the pieces were in contact, or were still apart, one tick ago. Otherwise one is passing through.
fn has_landed(packed: &PackedManifold, colliders: &Colliders, state: &State) -> bool {
    let (a, b) = (colliders.get(packed.a), colliders.get(packed.b));
    if state.contacts.binary_search_by_key(&Pair { a: a.key, b: b.key }, |contact| contact.pair).is_ok() {
        return true;
    }
    let corner_speed = |collider: &Collider| match collider.piece.kind {
        PieceKind::Circle if collider.piece.middle() == Local::ZERO => 0,
        _ => i64::from(collider.velocity(state).rim).abs(),
    };
    let closing = (a.velocity(state).linear() - b.velocity(state).linear()).along(packed.normal());
    let last_move =
        (closing.max(0) + corner_speed(a) + corner_speed(b)) / i64::from(state.settings.tick_rate);
    packed.min_separation() >= -last_move - Tolerances::new(state.settings.units).speculative
}
