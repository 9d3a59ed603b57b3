//! Rolling resistance and surface speed. Few shapes have them, so contacts look them up only in a world that does.

use alloc::vec::Vec;

use super::Bodies;
use super::contacts::Contacts;
use super::rolling::Rolling;
use crate::collide::{BroadPhase, ColliderRef, PackedManifold};
use crate::math::Fx;
use crate::math::round::{bound, narrow};
use crate::state::State;

#[derive(Clone, Default)]
pub(crate) struct Materials {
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
        let (colliders, settings) = (broad.colliders(state), &state.settings);
        if !colliders.moving.has_material() && !colliders.level.layout.has_material() {
            return;
        }
        let owners = |which: ColliderRef| {
            let collider = colliders.get(which);
            let body = state.body(collider.place()).0;
            let shape = body.shape(collider.key.shape().index).expect("a collider is of a shape");
            (body, &shape.def, collider.piece.radius())
        };
        for (index, packed) in manifolds.iter().enumerate() {
            if !colliders.get(packed.a).has_material && !colliders.get(packed.b).has_material {
                continue;
            }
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
}
