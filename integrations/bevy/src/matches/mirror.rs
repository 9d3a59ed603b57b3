//! Copies a match into the app that shows it.

use std::marker::PhantomData;
use std::sync::Arc;

use bevy_app::{App, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use isostep::ShapeId;

use super::column::Entities;
use super::peers::{Followed, Peer};
use super::state::State;
use super::{MatchGame, MatchGuest, MatchHost};
use crate::{BodyHandle, Physics, PhysicsDrawSystems, ShapeHandle, collision, drawing};

/// Shows the match of a [`MatchHost`] or a [`MatchGuest`], whichever resource exists.
///
/// Before each `Update`, every entity and resource of the match is copied into this app. An entity stays the same one
/// through rollbacks, and keeps the sprites and children that you give it.
pub struct MatchPlugin<G>(PhantomData<G>);

impl<G> Default for MatchPlugin<G> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// Marks the copy of an entity of a match. It is added last, so an observer of it sees the other components.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Mirrored;

impl<G: MatchGame> Plugin for MatchPlugin<G> {
    fn build(&self, app: &mut App) {
        let (is_host, is_guest) = (resource_exists::<MatchHost<G>>, resource_exists::<MatchGuest<G>>);
        let systems = (
            mirror::<MatchHost<G>>.run_if(is_host),
            mirror::<MatchGuest<G>>.run_if(is_guest).run_if(not(is_host)),
            clear.run_if(not(is_host)).run_if(not(is_guest)),
        );
        app.init_resource::<Mirror>()
            .add_plugins((
                collision::plugin,
                drawing::plugin::<MatchHost<G>>,
                drawing::plugin::<MatchGuest<G>>,
            ))
            .add_systems(
                RunFixedMainLoop,
                systems
                    .chain()
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                    .before(PhysicsDrawSystems),
            );
    }

    fn finish(&self, app: &mut App) {
        assert!(
            !app.world().contains_resource::<Physics>(),
            "`MatchPlugin` runs the physics itself: remove the other physics plugin"
        );
    }
}

#[derive(Resource, Default)]
struct Mirror {
    state: Arc<State>,
    entities: Entities,
    /// The collider and the body of each shape, in this state and in the one before.
    shapes: [HashMap<ShapeId, [Entity; 2]>; 2],
}

impl Mirror {
    /// The entities that stand for the same things in a new state, by their numbers there.
    fn survivors(&self, state: &State, followed: &Followed) -> Entities {
        let births = &self.state.population.births;
        let by_birth: HashMap<_, _> =
            self.entities.iter().map(|(number, &entity)| (births[number], entity)).collect();
        let same = state
            .population
            .births
            .iter()
            .filter_map(|(&number, birth)| Some((number, *by_birth.get(birth)?)));
        // A correction may have spawned a body a little later, or a little to the side.
        let alike = state.components::<BodyHandle>().filter_map(|(number, body)| {
            Some((number, *followed.mirrors.get(&followed.identities.of_body(body.id()))?))
        });
        let (mut survivors, mut taken) = (Entities::new(), EntityHashSet::new());
        for (number, entity) in same.chain(alike) {
            if !survivors.contains_key(&number) && taken.insert(entity) {
                survivors.insert(number, entity);
            }
        }
        survivors
    }

    fn show(&mut self, world: &mut World, state: &Arc<State>, followed: &mut Followed) {
        let is_same_cast = state.population.births == self.state.population.births
            && state.components::<BodyHandle>().eq(self.state.components())
            && state.components::<ShapeHandle>().eq(self.state.components())
            && self.entities.values().all(|&entity| world.get_entity(entity).is_ok());
        if is_same_cast && !followed.mirrors.is_empty() {
            self.state = state.clone();
            return state.write(world, &mut self.entities);
        }
        let mut entities = self.survivors(state, followed);
        state.write(world, &mut entities);
        let shown: EntityHashSet = entities.values().copied().collect();
        for &gone in self.entities.values().filter(|entity| !shown.contains(*entity)) {
            _ = world.try_despawn(gone);
        }
        for &entity in entities.values() {
            if let Ok(mut entity) = world.get_entity_mut(entity)
                && !entity.contains::<Mirrored>()
            {
                entity.insert(Mirrored);
            }
        }

        let bodies: HashMap<_, _> = (state.components::<BodyHandle>())
            .filter_map(|(number, body)| Some((body.id(), *entities.get(&number)?)))
            .collect();
        let shapes = state.components::<ShapeHandle>().filter_map(|(number, shape)| {
            Some((shape.id(), [*entities.get(&number)?, *bodies.get(&shape.id().body)?]))
        });
        self.shapes = [shapes.collect(), std::mem::take(&mut self.shapes[0])];
        followed.mirrors =
            bodies.into_iter().map(|(id, entity)| (followed.identities.of_body(id), entity)).collect();
        (self.state, self.entities) = (state.clone(), entities);
    }
}

fn mirror<P: Peer>(world: &mut World) {
    // Observers may want the peer, so it stays in the world while entities are written.
    let mut peer = world.resource_mut::<P>();
    let notices = peer.notices();
    let Some((engine, state, followed)) = peer.present() else { return };
    followed.identities.update(engine);
    let (state, mut followed) = (state.clone(), std::mem::take(followed));
    world.resource_scope(|world, mut mirror: Mut<Mirror>| {
        if !Arc::ptr_eq(&state, &mirror.state) {
            mirror.show(world, &state, &mut followed);
        }
        collision::announce(world, notices, |shape| {
            mirror.shapes.iter().find_map(|shapes| shapes.get(&shape).copied())
        });
    });
    if let Some(mut peer) = world.get_resource_mut::<P>()
        && let Some((_, _, kept)) = peer.present()
    {
        *kept = followed;
    }
}

/// The match is over. Its resources stay, so that the score can still be shown.
fn clear(mut commands: Commands, mut mirror: ResMut<Mirror>) {
    for entity in std::mem::take(&mut *mirror).entities.into_values() {
        commands.entity(entity).try_despawn();
    }
}
