//! Finds the sensors that a fast body or a character crosses within one tick, and what a fast sensor
//! crosses. The pair counts as overlapping for that tick, so a thin trigger sees every bullet.

use alloc::vec::Vec;
use core::mem;

use super::continuous::{Continuous, Traffic};
use super::touching::has;
use super::{Event, EventKind};
use crate::collide::{BroadPhase, ColliderRef, Tolerances, first_impact};
use crate::solver::Bodies;
use crate::state::{Pair, PieceKey, State};

#[derive(Clone, Default)]
pub(super) struct Crossings {
    found: Vec<Pair>,
    traffic: Traffic,
}

impl Crossings {
    /// Adds the crossings to the state's overlaps, which so far are those of the poses before the step.
    pub fn update(
        &mut self,
        state: &mut State,
        broad: &BroadPhase,
        bodies: &Bodies,
        continuous: &Continuous,
        events: &mut Vec<Event>,
    ) {
        self.find(state, broad, bodies, continuous);
        self.take_from_characters(state);
        if self.found.is_empty() {
            return;
        }
        self.found.sort_unstable();
        self.found.dedup();
        let before = state.overlaps.len();
        state.overlaps.extend_from_slice(&self.found);
        self.found.iter_mut().for_each(|pair| *pair = pair.whole());
        self.found.sort_unstable();
        self.found.dedup();
        let begun =
            self.found.iter().filter(|&&shapes| !has(&state.overlaps[..before], shapes, |&pair| pair));
        events.extend(begun.map(|&shapes| Event::new(state.tick, EventKind::SensorBegin, shapes)));
        state.overlaps.sort_unstable();
    }

    /// Takes what characters crossed in their moves, and forgets those that have not moved in this tick.
    fn take_from_characters(&mut self, state: &mut State) {
        let exists = |key: PieceKey| state.find(key.body()).is_some();
        let crossed = state.characters.iter().flat_map(|character| &character.crossed);
        for &pair in crossed {
            if exists(pair.a) && exists(pair.b) && state.overlaps.binary_search(&pair).is_err() {
                self.found.push(pair);
            }
        }
        state.characters.retain_mut(|character| {
            character.crossed.clear();
            !mem::replace(&mut character.stepped, true)
        });
    }

    fn find(&mut self, state: &State, broad: &BroadPhase, bodies: &Bodies, continuous: &Continuous) {
        self.found.clear();
        let colliders = broad.colliders(state);
        if !colliders.moving.has_sensor() && !colliders.level.layout.has_sensor() {
            return;
        }
        // A piece that only grazes a sensor has not crossed it.
        let depth = Tolerances::new(state.settings.units).slop / 4;
        let mut is_indexed = false;
        for (slot, path) in continuous.paths.iter().enumerate().skip(1) {
            for own in
                colliders.moving.range(bodies.rigids[slot].body_index as usize).map(ColliderRef::moving)
            {
                let collider = colliders.get(own);
                if 2 * path.stride() <= collider.piece.inner_radius() {
                    continue;
                }
                let bounds = path.cover(&collider.bounds);
                let mut try_crossing = |other: ColliderRef| {
                    let met = colliders.get(other);
                    let its_path = &continuous.paths[bodies.slot_of(other, &colliders)];
                    let is_new = |pair: &Pair| state.overlaps.binary_search(pair).is_err();
                    if (collider.sensor || met.sensor)
                        && its_path.cover(&met.bounds).overlaps(&bounds)
                        && colliders.may_meet(collider, met)
                        && collider.overlaps_with(met).any(|pair| is_new(&pair))
                    {
                        let offset = state.settings.units.between(collider.origin, met.origin);
                        let (a, b) =
                            ((colliders.hull(own), path.sweep), (colliders.hull(other), its_path.sweep));
                        if first_impact(a, b, offset, -depth, depth / 2).is_some() {
                            self.found.extend(collider.overlaps_with(met).filter(is_new));
                        }
                    }
                };
                if collider.sensor || colliders.level.layout.has_sensor() {
                    colliders.level_within(&bounds, &mut try_crossing);
                }
                if colliders.moving.has_sensor() {
                    if !mem::replace(&mut is_indexed, true) {
                        self.traffic.index_all(
                            &colliders,
                            bodies,
                            &continuous.paths,
                            state.settings.units.meter(),
                        );
                    }
                    self.traffic.search(&colliders, &bounds, &mut try_crossing);
                }
            }
        }
    }
}
