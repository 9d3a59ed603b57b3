//! Which components and resources make up a match.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use disqualified::ShortName;

use super::column::{ColumnType, ComponentType, Plain, ResourceType};
use crate::components::SpawnOrder;

/// Names the state of a [`MatchGame`](super::MatchGame): what is rolled back, checksummed, saved and mirrored.
///
/// Each type needs `Clone`, `PartialEq` and serde, and is saved under its name without its module. The physics
/// components, `ChildOf` and `Name` are there already. A tick that leaves anything else behind fails, and names it.
pub trait MatchApp {
    /// Adds a component. Mark each field that holds an entity with `#[entities]`.
    fn match_component<C: Component + Plain>(&mut self) -> &mut Self;

    /// Adds a resource that holds no entities.
    fn match_resource<R: Resource + Plain>(&mut self) -> &mut Self;

    /// Adds a resource that holds entities.
    fn match_resource_with_entities<R: Resource + Plain + MapEntities>(&mut self) -> &mut Self;

    /// Allows a component or a resource that is not saved, such as a cache that each tick fills before it reads it.
    fn match_scratch<T: Component>(&mut self) -> &mut Self;
}

#[derive(Resource, Default)]
pub(super) struct Registry {
    /// In the order in which they are written.
    pub types: Vec<(Arc<str>, Box<dyn ColumnType>)>,
    /// What may be on an entity, and what may change as a resource.
    pub components: BTreeSet<ComponentId>,
    pub resources: BTreeSet<ComponentId>,
}

fn register<T: Component>(app: &mut App, column: impl ColumnType + 'static, is_resource: bool) -> &mut App {
    let id = app.world_mut().register_component::<T>();
    let registry = app.world_mut().get_resource_or_init::<Registry>().into_inner();
    if if is_resource { registry.resources.insert(id) } else { registry.components.insert(id) } {
        let name = ShortName::of::<T>().to_string();
        assert!(
            registry.types.iter().all(|(other, _)| **other != name),
            "a match has two types named `{name}`"
        );
        registry.types.push((name.into(), Box::new(column)));
    }
    app
}

impl MatchApp for App {
    fn match_component<C: Component + Plain>(&mut self) -> &mut Self {
        // It fails if the component requires it already.
        _ = self.try_register_required_components::<C, SpawnOrder>();
        register::<C>(self, ComponentType::<C>(PhantomData), false)
    }

    fn match_resource<R: Resource + Plain>(&mut self) -> &mut Self {
        register::<R>(self, ResourceType::<R>(|_, _| {}), true)
    }

    fn match_resource_with_entities<R: Resource + Plain + MapEntities>(&mut self) -> &mut Self {
        let map = |resource: &mut R, mut mapper: &mut dyn EntityMapper| {
            MapEntities::map_entities(resource, &mut mapper)
        };
        register::<R>(self, ResourceType::<R>(map), true)
    }

    fn match_scratch<T: Component>(&mut self) -> &mut Self {
        let id = self.world_mut().register_component::<T>();
        let mut registry = self.world_mut().get_resource_or_init::<Registry>();
        registry.components.insert(id);
        registry.resources.insert(id);
        self
    }
}
