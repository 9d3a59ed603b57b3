//! The engine's events, with entities in place of ids.

use bevy_app::App;
use bevy_derive::Deref;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use isostep::net::Notice;
use isostep::{Event, EventKind, Hit, ShapeId};

/// Two shapes have met, parted or struck each other.
///
/// Rules read these from [`Physics::collisions`](crate::Physics::collisions). For sounds and effects read the message,
/// which comes once however often a rollback plays its tick.
///
/// A shape without an entity has `Entity::PLACEHOLDER`. In the rules, so has one that was despawned before the step.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collision {
    /// What happened.
    pub kind: EventKind,
    /// The entities of the two colliders. If one is a sensor, it is the first.
    pub colliders: [Entity; 2],
    /// The entities of their bodies.
    pub bodies: [Entity; 2],
    /// Where and how hard, for [`EventKind::Hit`]. Its normal points from the first to the second.
    pub hit: Option<Hit>,
    /// The tick that the step produced.
    pub tick: u64,
}

impl Collision {
    pub(crate) fn new(event: &Event, entities: impl Fn(ShapeId) -> Option<[Entity; 2]>) -> Self {
        let [a, b] = [event.a, event.b].map(|shape| entities(shape).unwrap_or([Entity::PLACEHOLDER; 2]));
        Self {
            kind: event.kind,
            colliders: [a[0], b[0]],
            bodies: [a[1], b[1]],
            hit: event.hit,
            tick: event.tick,
        }
    }
}

/// A rollback has undone a [`Collision`] that was sent as a message.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct CollisionCancelled(pub Collision);

/// The messages that may yet be cancelled. By then their ids may name other bodies.
#[derive(Resource, Default)]
pub(crate) struct Unsettled(HashMap<Event, Collision>);

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Collision>().add_message::<CollisionCancelled>().init_resource::<Unsettled>();
}

/// Turns the notices of an event ledger into messages.
pub(crate) fn announce(
    world: &mut World,
    notices: Vec<Notice<Event>>,
    entities: impl Fn(ShapeId) -> Option<[Entity; 2]>,
) {
    world.resource_scope(|world, mut unsettled: Mut<Unsettled>| {
        for notice in notices {
            match notice {
                Notice::Delivered(event) => {
                    let collision = Collision::new(&event, &entities);
                    unsettled.0.insert(event, collision);
                    world.write_message(collision);
                }
                Notice::Cancelled(event) => {
                    world.write_message_batch(unsettled.0.remove(&event).map(CollisionCancelled));
                }
                Notice::Settled(event) => _ = unsettled.0.remove(&event),
                _ => {}
            }
        }
    });
}
