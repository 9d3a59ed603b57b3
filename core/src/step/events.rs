//! What happened in a tick.

use alloc::vec::Vec;

use crate::collide::{BroadPhase, PackedManifold, Tolerances};
use crate::def::ShapeId;
use crate::math::{Fx, Vec2};
use crate::state::{Pair, State};

/// Something that happened between two shapes. A tick's events are sorted by kind.
///
/// Contacts and overlaps are found as a step begins, so they are those of the poses before it. A fast shape's
/// overlaps also include all that it crosses in the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The tick that the step produced.
    pub tick: u64,
    /// What happened.
    pub kind: EventKind,
    /// The sensor, or else a shape of a dynamic body.
    pub a: ShapeId,
    /// The other shape. In an end, either may have been removed.
    pub b: ShapeId,
    /// Present for [`EventKind::Hit`].
    pub hit: Option<Hit>,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// Two shapes that touched have parted, or one has been removed.
    ContactEnd,
    /// Two shapes have come within 20 mm.
    ContactBegin,
    /// A shape has left a sensor, or one of them has been removed.
    SensorEnd,
    /// A shape has entered a sensor.
    SensorBegin,
    /// Two shapes met at more than 1 m/s.
    Hit,
}

/// Where and how hard two shapes met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// In the world.
    pub point: Vec2,
    /// From shape A to shape B.
    pub normal: Vec2,
    /// How fast they were closing.
    pub speed: Fx,
}

impl Event {
    pub(super) fn new(tick: u64, kind: EventKind, pair: Pair) -> Self {
        Self { tick, kind, a: pair.a.shape(), b: pair.b.shape(), hit: None }
    }
}

/// Adds one hit for each pair of shapes: the hardest of its parts'.
pub(super) fn push_hits(
    events: &mut Vec<Event>,
    state: &State,
    broad: &BroadPhase,
    manifolds: &[PackedManifold],
    hits: &[(u32, i32)],
) {
    let (colliders, units) = (broad.colliders(state), state.settings.units);
    let first = events.len();
    for &(index, speed) in hits {
        let (a, manifold) = (manifolds[index as usize].a, manifolds[index as usize].manifold());
        let point = colliders.get(a).origin + units.world(manifold.point(Tolerances::new(units).slop));
        let hit = Hit { point, normal: manifold.normal.to_vec2(), speed: units.world_length(speed.into()) };
        let event = Event {
            hit: Some(hit),
            ..Event::new(state.tick, EventKind::Hit, state.contacts[index as usize].pair)
        };
        let mut same_shape = events[first..].iter_mut().rev().take_while(|earlier| earlier.a == event.a);
        match same_shape.find(|earlier| earlier.b == event.b) {
            Some(earlier) if earlier.hit.is_some_and(|other| other.speed < hit.speed) => *earlier = event,
            Some(_) => {}
            None => events.push(event),
        }
    }
}
