//! Rolling resistance and surface speed. Few shapes have them, so contacts look them up only in a world that does.

use alloc::vec::Vec;

use super::Bodies;
use super::contacts::Contacts;
use super::rolling::Rolling;
use crate::collide::{BroadPhase, ColliderRef, PackedManifold};
use crate::def::ShapeDef;
use crate::math::Fx;
use crate::math::round::{bound, narrow};
use crate::state::{Level, RigidBody, Roster, Shared, State};

#[derive(Clone, Default)]
pub(crate) struct Materials {
    /// The records that were last searched, and whether each had such a shape.
    moving: (Shared<Roster<RigidBody>>, bool),
    level: (Shared<Level>, bool),
    pub(super) rolling: Rolling,
    /// The contacts with a conveyor, in order, each with the speed along its tangent that friction aims for.
    pub conveyors: Vec<(usize, i32)>,
}

impl Materials {
    /// `contacts` have been prepared from `manifolds`.
    pub(super) fn prepare(
        &mut self,
        state: &State,
        broad: &BroadPhase,
        manifolds: &[PackedManifold],
        bodies: &Bodies,
        contacts: &mut Contacts,
    ) {
        self.rolling.clear();
        self.conveyors.clear();
        if !self.are_in(state) {
            return;
        }
        let (colliders, settings) = (broad.colliders(state), &state.settings);
        let owners = |which: ColliderRef| {
            let collider = colliders.get(which);
            let roster = if which.is_level() { &state.level.bodies } else { &*state.moving };
            let body: &RigidBody = &roster[collider.body as usize];
            (body, &body.def.shapes[usize::from(collider.piece.shape)].1, collider.piece.radius())
        };
        for (index, packed) in manifolds.iter().enumerate() {
            let ((a, shape_a, radius_a), (b, shape_b, radius_b)) = (owners(packed.a), owners(packed.b));
            // A round hill does not roll, so its radius does not count.
            let radius = if packed.dynamic { radius_a.max(radius_b) } else { radius_a };
            let coefficient = shape_a.rolling_resistance.max(shape_b.rolling_resistance);
            if coefficient != Fx::ZERO && radius != 0 {
                self.rolling.add(index, coefficient, radius, [a, b], bodies.slots_of(packed), settings.units);
            }
            // Both surfaces run clockwise, so where they face each other their speeds add up.
            let speed = settings.units.length(shape_a.surface_speed + shape_b.surface_speed);
            if speed != 0 {
                let speed = narrow(bound(speed, settings.max_speed()));
                self.conveyors.push((index, speed));
                contacts.set_surface_speed(index, speed);
            }
        }
    }

    fn are_in(&mut self, state: &State) -> bool {
        let has_one =
            |shape: &ShapeDef| shape.rolling_resistance != Fx::ZERO || shape.surface_speed != Fx::ZERO;
        let search = |bodies: &Roster<RigidBody>| {
            bodies.iter().flat_map(|body| &body.def.shapes).any(|(_, shape)| has_one(shape))
        };
        if !self.moving.0.is(&state.moving) {
            self.moving = (state.moving.clone(), search(&state.moving));
        }
        if !self.level.0.is(&state.level) {
            self.level = (state.level.clone(), search(&state.level.bodies));
        }
        self.moving.1 || self.level.1
    }
}
