//! Keeps bodies and their components in step.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemChangeTick;
use isostep::{BodyDef, BodyId};

use super::colliders::NewShapes;
use super::{Push, contents, take_unclaimed};
use crate::components::SpawnOrder;
use crate::links::{BodyLink, Kinematics, Links};
use crate::{
    AngularVelocity, BodyConfig, BodyHandle, LinearVelocity, Physics, Position, RigidBody, Rotation,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct BodyData {
    entity: Entity,
    handle: Option<Ref<'static, BodyHandle>>,
    order: &'static SpawnOrder,
    kind: &'static mut RigidBody,
    config: &'static mut BodyConfig,
    motion: MotionData<'static>,
}

type MotionData<'w> =
    (Ref<'w, Position>, Ref<'w, Rotation>, Ref<'w, LinearVelocity>, Ref<'w, AngularVelocity>);

pub(crate) type Bodies<'w, 's> = Query<'w, 's, BodyData>;

fn kinematics((position, rotation, velocity, spin): &MotionData) -> Kinematics {
    Kinematics { position: position.0, angle: rotation.0, velocity: velocity.0, spin: spin.0 }
}

/// Whether it has a body, and nothing has touched its components since `then`.
fn is_untouched(body: &BodyDataItem, then: Tick, now: Tick) -> bool {
    let (Some(handle), (a, b, c, d)) = (&body.handle, &body.motion) else { return false };
    let others = [handle.last_changed(), body.kind.last_changed(), body.config.last_changed()];
    let motion = [a.last_changed(), b.last_changed(), c.last_changed(), d.last_changed()];
    !others.iter().chain(&motion).any(|changed| changed.is_newer_than(then, now))
}

fn link(body: &BodyDataReadOnlyItem) -> BodyLink {
    let (settings, kinematics) = (Box::new(body.config.0), kinematics(&body.motion));
    BodyLink { entity: body.entity, kind: *body.kind, settings, kinematics }
}

pub(super) fn id_of(bodies: &Bodies, entity: Entity) -> Option<BodyId> {
    bodies.get(entity).ok()?.handle.map(|handle| handle.0)
}

pub(super) fn relink(links: &mut Links, bodies: &Bodies) {
    links.bodies = bodies.iter().filter_map(|body| Some((body.handle.as_ref()?.0, link(&body)))).collect();
}

impl Push<'_, '_, '_> {
    /// Removes and edits the bodies that exist. Returns the entities that have none yet.
    pub(super) fn update_bodies(&mut self, bodies: &mut Bodies, now: Tick) -> EntityHashSet {
        let (mut new, mut edited, mut claims) = (EntityHashSet::new(), Vec::new(), 0);
        for body in bodies.iter_mut() {
            if self.links.pulled_at.is_some_and(|then| is_untouched(&body, then, now)) {
                claims += 1;
                continue;
            }
            // A handle may have been cloned from another entity, or have outlived its world.
            let linked = body.handle.as_ref().and_then(|handle| self.links.bodies.get_key_value(&handle.0));
            let Some((&id, link)) = linked.filter(|(_, link)| link.entity == body.entity) else {
                new.insert(body.entity);
                continue;
            };
            claims += 1;
            if (*body.kind, kinematics(&body.motion), &body.config.0)
                != (link.kind, link.kinematics, &*link.settings)
            {
                edited.push((id, body.entity));
            }
        }

        let gone =
            take_unclaimed(&mut self.links.bodies, claims, |id, link| id_of(bodies, link.entity) == Some(id));
        for (id, link) in &gone {
            // The rules may have removed it themselves.
            _ = self.engine.remove(*id);
            self.links.remove_body(*id);
            self.remove::<BodyHandle>(link.entity);
        }

        edited.sort_unstable();
        for (id, entity) in edited {
            self.edit_body(id, bodies.get_mut(entity).expect("it was just seen"));
        }
        new
    }

    fn edit_body(&mut self, id: BodyId, mut body: BodyDataItem) {
        let (engine, link) = (&mut *self.engine, self.links.bodies.get_mut(&id).expect("it was just seen"));
        let Ok(actual) = engine.body(id).map(Kinematics::from) else { return };
        let new = kinematics(&body.motion);
        let old = std::mem::replace(&mut link.kinematics, new);
        let mut outcomes = Vec::new();
        if *body.kind != link.kind {
            let outcome = engine.set_kind(id, (*body.kind).into());
            link.kind = *outcome.as_ref().map_or(&link.kind, |()| &*body.kind);
            body.kind.set_if_neq(link.kind);
            outcomes.push(("RigidBody", outcome));
        }
        if body.config.0 != *link.settings {
            let outcome = engine.edit_body(id, |settings| *settings = body.config.0);
            *link.settings = outcome.as_ref().map_or(*link.settings, |()| body.config.0);
            body.config.set_if_neq(BodyConfig(*link.settings));
            outcomes.push(("BodyConfig", outcome));
        }
        if new.position != old.position {
            outcomes.push(("Position", engine.set_position(id, new.position)));
        }
        if new.angle != old.angle {
            outcomes.push(("Rotation", engine.set_angle(id, new.angle)));
        }
        // The change is added, so that an impulse of the same tick is not lost.
        if new.velocity != old.velocity {
            let velocity = actual.velocity + (new.velocity - old.velocity);
            outcomes.push(("LinearVelocity", engine.set_velocity(id, velocity)));
        }
        if new.spin != old.spin {
            let spin = actual.spin + (new.spin - old.spin);
            outcomes.push(("AngularVelocity", engine.set_angular_velocity(id, spin)));
        }
        for (component, outcome) in outcomes {
            self.check(body.entity, component, outcome);
        }
    }

    /// Spawns a body for each entity, with the shapes that it takes out of `shapes`.
    pub(super) fn spawn_bodies(
        &mut self,
        entities: EntityHashSet,
        shapes: &mut NewShapes,
        bodies: &Bodies,
    ) -> EntityHashMap<BodyId> {
        let mut new = Vec::new();
        for body in bodies.iter_many(entities) {
            let Kinematics { position, angle, velocity, spin } = kinematics(&body.motion);
            let mut def = BodyDef::new((*body.kind).into()).with_settings(body.config.0);
            (def.position, def.angle, def.velocity, def.angular_velocity) = (position, angle, velocity, spin);
            let own = shapes.remove(&body.entity).unwrap_or_default();
            def.shapes = own.iter().map(|shape| shape.def.clone()).collect();
            new.push((def, body, own));
        }
        new.sort_by(|(a, body_a, _), (b, body_b, _)| {
            let place = |def: &BodyDef| (def.position.y, def.position.x);
            place(a)
                .cmp(&place(b))
                .then_with(|| (contents(a), body_a.order).cmp(&(contents(b), body_b.order)))
        });

        let mut spawned = EntityHashMap::new();
        for (def, body, own) in new {
            let outcome = self.engine.spawn(&def);
            let Some(id) = self.check(body.entity, "RigidBody", outcome) else {
                self.remove::<(RigidBody, BodyHandle)>(body.entity);
                continue;
            };
            self.links.bodies.insert(id, link(&body));
            self.commands.entity(body.entity).insert(BodyHandle(id));
            spawned.insert(body.entity, id);
            for (index, shape) in (0..).zip(own) {
                self.link_shape(id.shape(index), body.entity, shape);
            }
        }
        spawned
    }
}

/// Writes the step's results to the components.
pub(crate) fn pull(
    physics: ResMut<Physics>,
    mut commands: Commands,
    ticks: SystemChangeTick,
    mut bodies: Query<(&mut Position, &mut Rotation, &mut LinearVelocity, &mut AngularVelocity)>,
    mut awake: Local<Vec<(BodyId, Kinematics)>>,
) {
    let Physics { world: engine, links, .. } = physics.into_inner();
    // The engine's records are scattered in memory. In a short loop of their own, the waits for them overlap.
    awake.clear();
    awake.extend(engine.awake_bodies().map(|(id, body)| (id, Kinematics::from(body))));
    let (mut awake, mut removed) = (awake.iter().peekable(), Vec::new());
    for (&id, link) in &mut links.bodies {
        while awake.next_if(|body| body.0 < id).is_some() {}
        let listed = awake.next_if(|body| body.0 == id).map(|body| body.1);
        let Some(now) = listed.or_else(|| engine.body(id).ok().map(Kinematics::from)) else {
            removed.push((id, link.entity));
            continue;
        };
        if std::mem::replace(&mut link.kinematics, now) == now {
            continue;
        }
        let Ok((mut position, mut rotation, mut velocity, mut spin)) = bodies.get_mut(link.entity) else {
            continue;
        };
        position.set_if_neq(Position(now.position));
        rotation.set_if_neq(Rotation(now.angle));
        velocity.set_if_neq(LinearVelocity(now.velocity));
        spin.set_if_neq(AngularVelocity(now.spin));
    }
    // The rules have removed these from the engine.
    for (id, entity) in removed {
        links.remove_body(id);
        commands.entity(entity).try_remove::<(RigidBody, BodyHandle)>();
    }
    links.pulled_at = Some(ticks.this_run());
}
