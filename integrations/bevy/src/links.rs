//! The map between the engine's ids and entities.
//!
//! It is a cache, and no part of any checksum. The handles on the entities roll back with them, and the map is built
//! again from those. So an id that a rollback gives to another body cannot lead to the old entity.

use std::collections::BTreeMap;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use isostep::{Body, BodyId, BodySettings, Fx, JointId, ShapeDef, ShapeId};

use crate::{FxVec2, Joint, RigidBody};

/// What a step changes of a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kinematics {
    pub position: FxVec2,
    pub angle: Fx,
    pub velocity: FxVec2,
    pub spin: Fx,
}

impl From<Body<'_>> for Kinematics {
    #[inline]
    fn from(body: Body<'_>) -> Self {
        Self {
            position: body.position(),
            angle: body.angle(),
            velocity: body.velocity(),
            spin: body.angular_velocity(),
        }
    }
}

// Each link holds its components as they were after the last step, and an edit is a difference from that. Bevy's
// change detection only rules edits out, since a rollback marks everything as changed.

pub(crate) struct BodyLink {
    pub entity: Entity,
    pub kind: RigidBody,
    pub settings: Box<BodySettings>,
    pub kinematics: Kinematics,
}

pub(crate) struct ShapeLink {
    pub entity: Entity,
    /// The entity of its body.
    pub owner: Entity,
    pub def: Box<ShapeDef>,
}

pub(crate) struct JointLink {
    pub entity: Entity,
    pub joint: Joint,
}

#[derive(Default)]
pub(crate) struct Links {
    pub bodies: BTreeMap<BodyId, BodyLink>,
    pub shapes: BTreeMap<ShapeId, ShapeLink>,
    pub joints: BTreeMap<JointId, JointLink>,
    /// When the last step wrote the components. One that has not changed since is as its link has it.
    pub pulled_at: Option<Tick>,
    /// Shapes that were removed since collisions were last announced, each with its collider and its body.
    pub departed: HashMap<ShapeId, [Entity; 2]>,
}

impl Links {
    /// The entities of a shape's collider and of its body.
    pub fn entities(&self, shape: ShapeId) -> Option<[Entity; 2]> {
        let of_body = || self.bodies.get(&shape.body).map(|link| [link.entity; 2]);
        self.shapes.get(&shape).map(|link| [link.entity, link.owner]).or_else(of_body)
    }

    /// As [`entities`](Self::entities), even if they have just been despawned.
    pub fn last_entities(&self, shape: ShapeId) -> Option<[Entity; 2]> {
        let departed = self.departed.get(&shape).filter(|_| !self.shapes.contains_key(&shape));
        departed.copied().or_else(|| self.entities(shape))
    }

    /// Forgets a body and its shapes.
    pub fn remove_body(&mut self, body: BodyId) {
        self.bodies.remove(&body);
        let shapes = self.shapes.extract_if(body.shape(0)..=body.shape(u16::MAX), |_, _| true);
        self.departed.extend(shapes.map(|(id, link)| (id, [link.entity, link.owner])));
    }
}
