//! What a body touches now.

use alloc::vec::Vec;

use super::World;
use crate::collide::{Hull, OwnedHull, Tolerances, manifold, separating_axis};
use crate::def::{BodyId, ShapeId};
use crate::error::Error;
use crate::math::scaled::Scaled;
use crate::math::{Fx, Vec2};
use crate::sort::Sort;
use crate::state::{Contact, PieceKey};

/// Where a body touches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The body's own shape.
    pub shape: ShapeId,
    /// The shape that it touches.
    pub other: ShapeId,
    /// In the world.
    pub point: Vec2,
    /// The direction in which the body is pushed: up, for one that stands on the ground.
    pub normal: Vec2,
    /// The gap between the shapes, negative where they overlap.
    pub separation: Fx,
    /// How hard the body was pushed at the end of the last step.
    pub force: Fx,
}

impl World {
    /// The contacts that a body had in the last step or sleeps with, measured at the present poses. There
    /// is one for each pair of convex parts, in a fixed order.
    pub fn contacts(&self, id: BodyId) -> Result<Vec<ContactPoint>, Error> {
        self.place(id)?;
        let all = self.state.contacts.iter().chain(self.state.dormant.iter().map(|dormant| &dormant.contact));
        Ok(all
            .filter(|contact| contact.pair.involves(id))
            .filter_map(|contact| self.measure(contact, id))
            .collect())
    }

    /// The sensors and visitors that overlapped in the last step and involve this body, sensor first, sorted.
    pub fn sensor_overlaps(&self, id: BodyId) -> Result<Vec<(ShapeId, ShapeId)>, Error> {
        self.place(id)?;
        let involved = self.state.overlaps.iter().filter(|pair| pair.involves(id));
        let mut shapes: Vec<_> = involved.map(|pair| (pair.a.shape(), pair.b.shape())).collect();
        shapes.sort_values();
        shapes.dedup();
        Ok(shapes)
    }

    /// `None` if a piece has been removed or teleported away since.
    fn measure(&self, contact: &Contact, own: BodyId) -> Option<ContactPoint> {
        let units = self.state.settings.units;
        let ((a, center_a, inverse_a), (b, center_b, inverse_b)) =
            (self.piece(contact.pair.a)?, self.piece(contact.pair.b)?);
        let (a, b, offset) = (a.hull(), b.hull(), units.between(center_a, center_b));
        let tolerances = Tolerances::new(units);
        // A tick at the speed cap is the furthest that a step parts them.
        let furthest = 2 * self.state.settings.max_speed() / i64::from(self.tick_rate());
        if !a.is_near(b, offset, furthest) {
            return None;
        }
        let (normal, separation, point) = match manifold(a, b, offset, tolerances) {
            Some(found) => (found.normal, found.min_separation(), found.point(tolerances.slop)),
            None => {
                let axis = separating_axis(a, b, offset);
                let foremost = a
                    .corners
                    .iter()
                    .map(|corner| corner.point())
                    .max_by_key(|point| point.along(axis.normal))?;
                (axis.normal, axis.separation, foremost + axis.normal.times(a.piece.radius()))
            }
        };
        let pressure = i64::from(contact.impulses[0]) + i64::from(contact.impulses[1]);
        let acceleration =
            Scaled::from_fx(units.world_length(pressure)) * Scaled::from(self.state.settings.substep_rate());
        let inverse_mass = inverse_a + inverse_b;
        let force = if inverse_mass.is_zero() { Fx::ZERO } else { (acceleration / inverse_mass).to_fx() };
        let (first, second) = (contact.pair.a.shape(), contact.pair.b.shape());
        let (shape, other, normal) =
            if first.body == own { (first, second, -normal) } else { (second, first, normal) };
        let (point, separation) = (center_a + units.world(point), units.world_length(separation));
        Some(ContactPoint { shape, other, point, normal: normal.to_vec2(), separation, force })
    }

    /// A piece as it lies now, with its body's centre and inverse mass.
    fn piece(&self, key: PieceKey) -> Option<(OwnedHull, Vec2, Scaled)> {
        let (body, shape) = (self.body(key.body()).ok()?, self.shape_position(key.shape()).ok()?);
        let outline = &body.rigid_body.data.outline;
        let index = outline
            .pieces
            .binary_search_by_key(&(shape as u16, key.part()), |piece| (piece.shape, piece.part));
        let piece = &outline.pieces[index.ok()?];
        let hull =
            Hull { piece, corners: piece.corners(&outline.corners) }.rotated(body.motion.angle.rotation());
        Some((hull, body.center_of_mass(), body.rigid_body.data.inverse_mass))
    }
}
