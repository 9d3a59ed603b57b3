//! What a body touches now.

use alloc::vec::Vec;

use super::World;
use crate::collide::{
    ColliderRef, Colliders, Manifold, Side, Source, Tolerances, Touch, manifold, separating_axis,
};
use crate::def::{BodyId, ShapeId};
use crate::error::Error;
use crate::geometry::Units;
use crate::math::local::LENGTH_BITS;
use crate::math::scaled::Scaled;
use crate::math::{Fx, Vec2};
use crate::sort::sort_by_key;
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
    /// How hard the body was pushed along the normal: the mean over the last step, blows and bounces included.
    /// Divide it by the tick rate for the impulse.
    pub force: Fx,
}

impl World {
    /// The contacts that a body had in the last step or sleeps with, measured at the present poses. There
    /// is one for each pair of convex parts, in a fixed order.
    pub fn contacts(&self, id: BodyId) -> Result<Vec<ContactPoint>, Error> {
        self.place(id)?;
        let (state, colliders, mut sleepers) = (&self.state, self.colliders(), Vec::new());
        // An island may be huge, so those of its own are found by place. Bodies that fell asleep had hardly moved.
        let margin = state.settings.units.meter() / 4;
        for shape in state.sleeper(id).iter().flat_map(|sleeper| sleeper.rigid_body.data.shapes.iter()) {
            for part in colliders.parts(PieceKey::new(false, id.shape(shape.index), 0)) {
                let near = colliders.get(part).bounds.grown(margin);
                colliders.movers_within(&near, |other| sleepers.push(colliders.get(other).key.body().0));
            }
        }
        state.lookups.touching.for_each(PieceKey::all_shape_bits(id), &mut |sleeper| sleepers.push(sleeper));
        sleepers.sort_unstable();
        sleepers.dedup();
        let sleepers = sleepers.into_iter().filter_map(|sleeper| state.sleeper(BodyId(sleeper)));
        let involves = |contact: &&Contact| contact.pair.involves(id);
        let mut awake: Vec<_> =
            state.contacts.iter().chain(&state.unsorted.contacts).filter(involves).collect();
        let asleep = sleepers.flat_map(|sleeper| &sleeper.contacts).filter(involves);
        sort_by_key(&mut awake, |contact| contact.pair);
        let all = awake.into_iter().chain(asleep);
        Ok(all.filter_map(|contact| self.measure(contact, id)).collect())
    }

    /// The sensors and visitors that overlapped in the last step and involve this body, sensor first, sorted.
    pub fn sensor_overlaps(&self, id: BodyId) -> Result<Vec<(ShapeId, ShapeId)>, Error> {
        self.place(id)?;
        let involved = self.state.overlaps.iter().filter(|pair| pair.involves(id));
        let mut shapes: Vec<_> = involved.map(|pair| (pair.a.shape(), pair.b.shape())).collect();
        sort_by_key(&mut shapes, |&pair| pair);
        shapes.dedup();
        Ok(shapes)
    }

    /// Those of the last step, and then those of sleeping bodies.
    pub(super) fn all_contacts(&self) -> impl Iterator<Item = &Contact> {
        let mut awake: Vec<_> = self.state.contacts.iter().chain(&self.state.unsorted.contacts).collect();
        sort_by_key(&mut awake, |contact| contact.pair);
        awake.into_iter().chain(self.state.sleepers.iter().flat_map(|sleeper| &sleeper.contacts))
    }

    /// `None` if a piece has been removed or teleported away since.
    pub(super) fn measure(&self, contact: &Contact, own: BodyId) -> Option<ContactPoint> {
        let units = self.state.settings.units;
        let colliders = self.colliders();
        let pieces = [colliders.find(contact.pair.a)?, colliders.find(contact.pair.b)?];
        let ([a, b], center_a) = (pieces.map(|piece| colliders.hull(piece)), colliders.get(pieces[0]).origin);
        let offset = units.between(center_a, colliders.get(pieces[1]).origin);
        let tolerances = Tolerances::new(units);
        // A step cannot part them by more than a tick at the speed cap, each way.
        let furthest = 2 * self.state.settings.max_speed() / i64::from(self.tick_rate());
        if !a.is_near(b, offset, furthest) {
            return None;
        }
        let found = manifold(a, b, offset, tolerances).unwrap_or_else(|| {
            let axis = separating_axis(a, b, offset);
            let foremost = a.corners[a.foremost(axis.normal)].point();
            Manifold::single(axis.normal, foremost, a.piece.radius(), axis.separation, Source::Corners)
        });
        let found = across_seams(&colliders, units, pieces, found);
        let (normal, separation, point) =
            (found.normal, found.min_separation(), found.point(tolerances.slop));
        let rate = i64::from(self.tick_rate());
        let impulse = contact.steady_impulse(self.state.settings.substep_rate() / rate) + contact.surplus;
        let acceleration = Scaled::new(impulse.max(0) * rate, units.exponent() - LENGTH_BITS as i32);
        let inverse = |key: PieceKey| Some(self.body(key.body()).ok()?.rigid_body.data.inverse_mass);
        let inverse_mass = inverse(contact.pair.a)? + inverse(contact.pair.b)?;
        let force = if inverse_mass.is_zero() { Fx::ZERO } else { (acceleration / inverse_mass).to_fx() };
        let (first, second) = (contact.pair.a.shape(), contact.pair.b.shape());
        let (shape, other, normal) =
            if first.body == own { (first, second, -normal) } else { (second, first, normal) };
        let (point, separation) = (center_a + units.world(point), units.world_length(separation));
        Some(ContactPoint { shape, other, point, normal: normal.to_vec2(), separation, force })
    }
}

/// A manifold as the step would have it, where a neighbour of either piece covers the touched place.
fn across_seams(
    colliders: &Colliders,
    units: Units,
    pieces: [ColliderRef; 2],
    mut found: Manifold,
) -> Manifold {
    for (side, piece) in [(Side::B, pieces[1]), (Side::A, pieces[0])] {
        let collider = colliders.get(piece);
        if (collider.compound || !collider.dynamic)
            && let Some(touch) = Touch::new(colliders, units, pieces, &found, side)
            && let Some(face) = touch.exposed_face()
        {
            // A body that has just slid off the face still reports the face's normal.
            let outward = colliders.hull(piece).corners[face.index].normal();
            let normal = if side == Side::A { outward } else { -outward };
            let point = found.point(0);
            let (sideways, forward) = ([point.along(normal.right()); 2], point.along(normal));
            found = touch.manifold_on(face).unwrap_or(Manifold { normal, sideways, forward, ..found });
        }
    }
    found
}
