//! Keeps shapes and their components in step.

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use isostep::{BodyId, ShapeDef, ShapeId};

use super::{Bodies, Push, contents, take_unclaimed};
use crate::components::SpawnOrder;
use crate::links::{Links, ShapeLink};
use crate::{BodyHandle, Collider, RigidBody, ShapeHandle};

#[derive(SystemParam)]
pub(crate) struct Colliders<'w, 's> {
    all: Query<
        'w,
        's,
        (
            Entity,
            &'static mut Collider,
            Option<&'static ShapeHandle>,
            &'static SpawnOrder,
            Has<RigidBody>,
            Has<BodyHandle>,
        ),
    >,
    parents: Query<'w, 's, &'static ChildOf>,
}

pub(super) struct NewShape {
    entity: Entity,
    order: SpawnOrder,
    pub def: ShapeDef,
}

/// By the entity of their body, and in the order in which to add them.
pub(super) type NewShapes = EntityHashMap<Vec<NewShape>>;

pub(super) fn relink(links: &mut Links, colliders: &Colliders) {
    links.shapes.clear();
    for (entity, collider, handle, ..) in &colliders.all {
        if let Some(&ShapeHandle(id)) = handle
            && let Some(body) = links.bodies.get(&id.body)
        {
            links
                .shapes
                .insert(id, ShapeLink { entity, owner: body.entity, def: Box::new(collider.0.clone()) });
        }
    }
}

impl Push<'_, '_, '_> {
    /// Removes and edits the shapes that exist. Returns the colliders that have none yet.
    pub(super) fn update_colliders(
        &mut self,
        colliders: &mut Colliders,
        bodies: &Bodies,
        new_bodies: &EntityHashSet,
    ) -> NewShapes {
        let Colliders { all, parents } = colliders;
        let owner_of = |entity, is_body| match is_body {
            true => Some(entity),
            false => parents.iter_ancestors::<ChildOf>(entity).find(|&ancestor| bodies.contains(ancestor)),
        };
        let (mut new, mut edited, mut claims) = (NewShapes::new(), Vec::new(), 0);
        for (entity, collider, handle, &order, is_body, has_body) in all.iter_mut() {
            // Most are on a body of their own that is still there, and need no search.
            if is_body
                && has_body
                && handle.is_some()
                && !collider.is_changed()
                && !new_bodies.contains(&entity)
            {
                claims += 1;
                continue;
            }
            let owner = owner_of(entity, is_body);
            let linked = handle.and_then(|handle| self.links.shapes.get_key_value(&handle.0));
            if let Some((&id, link)) =
                linked.filter(|(_, link)| (link.entity, Some(link.owner)) == (entity, owner))
            {
                claims += 1;
                if collider.is_changed() && collider.0 != *link.def {
                    edited.push((id, entity));
                }
                continue;
            }
            if handle.is_some() {
                self.remove::<ShapeHandle>(entity);
            }
            match owner {
                Some(owner) => {
                    new.entry(owner).or_default().push(NewShape { entity, order, def: collider.0.clone() });
                }
                None if collider.is_added() => {
                    log::warn!("the collider {entity} does nothing: give it or an ancestor a `RigidBody`");
                }
                None => {}
            }
        }

        let is_claimed = |id, link: &ShapeLink| {
            all.get(link.entity).is_ok_and(|(entity, _, handle, _, is_body, _)| {
                handle == Some(&ShapeHandle(id)) && owner_of(entity, is_body) == Some(link.owner)
            })
        };
        for (id, link) in take_unclaimed(&mut self.links.shapes, claims, is_claimed) {
            _ = self.engine.remove_shape(id);
            self.links.departed.insert(id, [link.entity, link.owner]);
            self.remove::<ShapeHandle>(link.entity);
        }

        edited.sort_unstable();
        for (id, entity) in edited {
            let mut collider = all.get_mut(entity).expect("it was just seen").1;
            let outcome = self.engine.set_shape(id, &collider);
            let accepted = self.check(entity, "Collider", outcome);
            let link = self.links.shapes.get_mut(&id).expect("it was just seen");
            match accepted {
                Some(()) => (*link.def).clone_from(&collider.0),
                None => collider.0.clone_from(&link.def),
            }
        }

        for (&owner, shapes) in new.iter_mut() {
            shapes.sort_by_cached_key(|shape| (shape.entity != owner, contents(&shape.def), shape.order));
        }
        new
    }

    /// Adds shapes to bodies that were there before.
    pub(super) fn add_colliders(&mut self, shapes: NewShapes, body_of: impl Fn(Entity) -> Option<BodyId>) {
        let with_id = |(owner, shapes)| Some((body_of(owner)?, owner, shapes));
        let mut by_body: Vec<_> = shapes.into_iter().filter_map(with_id).collect();
        by_body.sort_unstable_by_key(|(body, ..)| *body);
        for (body, owner, shapes) in by_body {
            for shape in shapes {
                let outcome = self.engine.add_shape(body, &shape.def);
                match self.check(shape.entity, "Collider", outcome) {
                    Some(id) => self.link_shape(id, owner, shape),
                    None => self.remove::<Collider>(shape.entity),
                }
            }
        }
    }

    pub(super) fn link_shape(&mut self, id: ShapeId, owner: Entity, NewShape { entity, def, .. }: NewShape) {
        self.links.shapes.insert(id, ShapeLink { entity, owner, def: Box::new(def) });
        self.commands.entity(entity).insert(ShapeHandle(id));
    }
}
