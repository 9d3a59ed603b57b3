//! The resource that holds the engine's world.

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use isostep::net::Smoother;
use isostep::{BodyId, Error, Fx, ShapeId, WorldDef};

use crate::drawing::Poses;
use crate::links::Links;
use crate::{Collision, FxVec2};

/// The engine's [`World`](isostep::World), for impulses, queries, the character mover and random numbers.
///
/// What it does to a body's pose or velocity shows in the components after the next step. Change a body's kind and
/// settings, a shape or a joint through its component. Bodies that you spawn here have no entity, which suits a level.
#[derive(Resource, Deref, DerefMut)]
pub struct Physics {
    #[deref]
    pub(crate) world: isostep::World,
    pub(crate) links: Links,
    pub(crate) smoother: Smoother,
    /// How far the frame is from the last tick to the next.
    pub(crate) fraction: Fx,
}

impl Physics {
    /// An empty world. Insert it over the old one to start again.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(def: &WorldDef) -> Result<Self, Error> {
        isostep::World::new(def).map(Self::from)
    }

    /// For plugins, which cannot return an error.
    pub(crate) fn of_plugin(def: &WorldDef) -> Self {
        Self::new(def).unwrap_or_else(|why| panic!("the physics world cannot be made: {why}"))
    }

    /// The entity of a body, such as one that a query has found.
    pub fn body_entity(&self, body: BodyId) -> Option<Entity> {
        self.links.bodies.get(&body).map(|link| link.entity)
    }

    /// The entity whose [`Collider`](crate::Collider) a shape is.
    pub fn collider_entity(&self, shape: ShapeId) -> Option<Entity> {
        self.links.shapes.get(&shape).map(|link| link.entity)
    }

    /// What happened in the last step, for the rules. It rolls back, and has the same order on every peer.
    pub fn collisions(&self) -> impl Iterator<Item = Collision> {
        self.world.events().iter().map(|event| Collision::new(event, |shape| self.links.entities(shape)))
    }
}

/// Takes a world that has bodies already, such as that of a scene file.
impl From<isostep::World> for Physics {
    fn from(world: isostep::World) -> Self {
        Self { world, links: Links::default(), smoother: Smoother::new(), fraction: Fx::ONE }
    }
}

impl Poses for Physics {
    fn engine(&self) -> Option<&isostep::World> {
        Some(&self.world)
    }

    fn pose(&self, body: BodyId) -> Option<(FxVec2, Fx)> {
        self.smoother.pose(&self.world, body, self.fraction).ok()
    }
}
