//! Wakes what an edit may affect.

use super::World;
use crate::def::BodyKind;
use crate::state::{PieceKey, Place};

impl World {
    /// Wakes a dynamic body with its island, and restarts its wait for sleep. Returns its place afterwards.
    pub(super) fn wake_at(&mut self, mut place: Place) -> Place {
        if let Place::Resting(id) = place
            && let Some(island) = self.state.island_of(id)
        {
            self.scratch.broad.invalidate_tables();
            self.state.wake_islands(&[island.0]);
            place = self.state.find(id).unwrap_or(place);
        }
        if let Place::Moving(index) = place {
            self.state.motions[index].slow_ticks = 0;
        }
        place
    }

    /// Wakes all that a change to a body, or to one of its shapes, may affect: at once for a dynamic body, whose
    /// island holds all that it touches, and otherwise at the start of the next step. Returns its place afterwards.
    pub(super) fn disturb(&mut self, place: Place, shape: Option<u16>) -> Place {
        let def = &self.state.body(place).0.def;
        let (id, kind) = (def.id, def.kind);
        if kind == BodyKind::Dynamic {
            return self.wake_at(place);
        }
        if !self.state.sleepers.is_empty() {
            match shape.map(|index| PieceKey::new(kind == BodyKind::Static, id.shape(index), 0)) {
                Some(shape) => self.state.disturbed_shapes.push(shape),
                None => self.state.disturbed.push(id),
            }
            self.state.unsorted.has_disturbed = true;
        }
        place
    }
}
