//! Carries the components' changes into the engine, and the step's results back.
//!
//! Nothing here may depend on an `Entity` or on the order of a query: both differ between peers, and after a rollback.
//! So what exists is handled in order of id, and what is new in order of its contents.

mod bodies;
mod colliders;
mod joints;

use std::collections::BTreeMap;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

use bevy_ecs::system::SystemChangeTick;
use isostep::Error;
use isostep::net::Value;

use self::bodies::Bodies;
pub(crate) use self::bodies::pull;
use self::colliders::Colliders;
use self::joints::Joints;
use crate::Physics;
use crate::links::Links;

/// One tick of the physics. The plugins run this schedule. Run it yourself to step by hand.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PhysicsStep;

pub(crate) fn plugin(app: &mut App) {
    let step = |mut physics: ResMut<Physics>| physics.step();
    app.add_systems(PhysicsStep, (push, step, pull).chain()).edit_schedule(PhysicsStep, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// What the stages of a push share.
struct Push<'a, 'w, 's> {
    engine: &'a mut isostep::World,
    links: &'a mut Links,
    commands: Commands<'w, 's>,
    refusals: Vec<String>,
}

impl Push<'_, '_, '_> {
    /// Notes it if the engine has refused a component.
    fn check<T>(&mut self, entity: Entity, component: &str, outcome: Result<T, Error>) -> Option<T> {
        outcome
            .map_err(|why| self.refusals.push(format!("the {component} of {entity} is refused: {why}")))
            .ok()
    }

    fn remove<B: Bundle>(&mut self, entity: Entity) {
        if let Ok(mut entity) = self.commands.get_entity(entity) {
            entity.try_remove::<B>();
        }
    }
}

/// Takes out the links that no entity claims, in order of id. `claims` counts those that one does.
fn take_unclaimed<Id: Copy + Ord, Link>(
    links: &mut BTreeMap<Id, Link>,
    claims: usize,
    is_claimed: impl Fn(Id, &Link) -> bool,
) -> Vec<(Id, Link)> {
    if claims == links.len() {
        return Vec::new();
    }
    links.extract_if(.., |id, link| !is_claimed(*id, link)).collect()
}

/// A key to sort definitions by. It leaves out defaults, so a field that a later release adds does not change it.
fn contents(def: &impl serde::Serialize) -> Vec<u8> {
    Value::of(def).expect("a definition is plain data").to_bytes()
}

/// Makes the engine what the components say. A refused edit is undone, and a refused new component is removed.
pub(crate) fn push(
    physics: ResMut<Physics>,
    commands: Commands,
    ticks: SystemChangeTick,
    mut bodies: Bodies,
    mut colliders: Colliders,
    mut joints: Joints,
) -> Result {
    let Physics { world: engine, links, .. } = physics.into_inner();
    let mut push = Push { engine, links, commands, refusals: Vec::new() };
    let new_bodies = push.update_bodies(&mut bodies, ticks.this_run());
    let mut new_shapes = push.update_colliders(&mut colliders, &bodies, &new_bodies);
    let spawned = push.spawn_bodies(new_bodies, &mut new_shapes, &bodies);
    let body_of = |entity| spawned.get(&entity).copied().or_else(|| bodies::id_of(&bodies, entity));
    push.add_colliders(new_shapes, body_of);
    push.update_joints(&mut joints, body_of);
    if push.refusals.is_empty() { Ok(()) } else { Err(BevyError::error(push.refusals.join("\n"))) }
}

/// Builds the links again, after a rollback has restored the components.
pub(crate) fn relink(mut physics: ResMut<Physics>, bodies: Bodies, colliders: Colliders, joints: Joints) {
    let links = &mut physics.links;
    bodies::relink(links, &bodies);
    colliders::relink(links, &colliders);
    joints::relink(links, &joints);
}
