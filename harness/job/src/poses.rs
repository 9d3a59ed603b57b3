//! The part of a world that a game draws, and that a server without snapshots sends.

use super::{Frame, Pose};
use isostep::{Body, BodyId, Fx, Vec2, World};

/// One body that can move.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) id: BodyId,
    pub(super) position: Vec2,
    /// The point on the unit circle that its angle names. Distances between these need no trigonometry.
    pub(super) heading: Vec2,
    pub(super) velocity: Vec2,
}

fn heading(body: &Body) -> Vec2 {
    Vec2::new(body.rotation().cos(), body.rotation().sin())
}

/// In order of id.
pub(super) fn motions(world: &World) -> impl Iterator<Item = Motion> {
    world.moving_bodies().map(|body| Motion {
        id: body.id(),
        position: body.position(),
        heading: heading(&body),
        velocity: body.velocity(),
    })
}

pub(super) fn frame(world: &World) -> Frame {
    let bits = |vector: Vec2| [vector.x.to_bits(), vector.y.to_bits()];
    let pose = |body: Body| Pose {
        name: body.name().map_or_else(|| body.id().to_string(), Into::into),
        position: bits(body.position()),
        heading: bits(heading(&body)),
    };
    Frame { tick: world.tick(), bodies: world.moving_bodies().map(pose).collect() }
}

/// Finds whether anything moves or tumbles.
#[derive(Default)]
pub(super) struct MotionMeter {
    /// Each body as it was first seen, in order of id.
    first: Vec<Motion>,
    /// A chord of the unit circle.
    pub(super) largest_turn: Fx,
    pub(super) moved: bool,
}

impl MotionMeter {
    pub(super) fn observe(&mut self, world: &World) {
        if self.largest_turn >= Fx::ONE {
            return;
        }
        for now in motions(world) {
            match self.first.binary_search_by_key(&now.id, |first| first.id) {
                Ok(index) => {
                    let first = &self.first[index];
                    self.largest_turn = self.largest_turn.max(now.heading.distance(first.heading));
                    self.moved |= now.position != first.position || now.heading != first.heading;
                }
                Err(index) => self.first.insert(index, now),
            }
        }
    }
}
