//! Finds the contacts whose shapes have a rare material, at no cost to worlds that have none.

use crate::collide::{ColliderRef, Colliders};
use crate::def::ShapeDef;
use crate::math::Fx;
use crate::state::{Level, RigidBody, Roster, Shared, State};

/// The records that were last searched, and whether each had such a shape.
#[derive(Clone, Default)]
pub(super) struct RareMaterials {
    moving: (Shared<Roster<RigidBody>>, bool),
    level: (Shared<Level>, bool),
}

impl RareMaterials {
    /// Whether any shape of the world has rolling resistance.
    pub fn are_in(&mut self, state: &State) -> bool {
        let search = |bodies: &Roster<RigidBody>| {
            bodies
                .iter()
                .flat_map(|body| &body.def.shapes)
                .any(|(_, shape)| shape.rolling_resistance != Fx::ZERO)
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

/// The body and the shape that a collider is part of.
pub(super) fn owners<'a>(
    which: ColliderRef,
    colliders: &Colliders,
    state: &'a State,
) -> (&'a RigidBody, &'a ShapeDef) {
    let collider = colliders.get(which);
    let bodies = if which.is_level() { &state.level.bodies } else { &*state.moving };
    let body = &bodies[collider.body as usize];
    (body, &body.def.shapes[usize::from(collider.piece.shape)].1)
}
