//! The saved values of one type of component or resource.

use std::any::Any;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use isostep::net::{Value, ValueError, checksum};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What can be part of a match.
pub trait Plain: Clone + PartialEq + Serialize + DeserializeOwned {}
impl<T: Clone + PartialEq + Serialize + DeserializeOwned> Plain for T {}

/// The entity of each number, in one app. A number is the same on every peer, and an `Entity` is not.
pub(super) type Entities = BTreeMap<u32, Entity>;

/// Turns entities into their saved form, whose index is their number. One that is gone becomes the placeholder.
pub(super) struct ToSaved<'a>(pub &'a EntityHashMap<u32>);

impl EntityMapper for ToSaved<'_> {
    fn get_mapped(&mut self, entity: Entity) -> Entity {
        self.0.get(&entity).and_then(|&number| Entity::from_raw_u32(number)).unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

struct FromSaved<'a>(&'a Entities);

impl EntityMapper for FromSaved<'_> {
    fn get_mapped(&mut self, saved: Entity) -> Entity {
        self.0.get(&saved.index_u32()).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

pub(super) trait Column: Any + Send + Sync {
    /// Makes the world hold these values. It leaves equal ones alone, so that change detection stays true.
    fn write(&self, world: &mut World, entities: &Entities);
    fn value(&self) -> Result<Value, ValueError>;
    fn checksum(&self) -> u64;
}

type Parsed = Result<Box<dyn Column>, erased_serde::Error>;

/// Makes the columns of one type.
pub(super) trait ColumnType: Send + Sync {
    fn read(&self, world: &World, entities: &[(u32, EntityRef)], mapper: &mut ToSaved) -> Box<dyn Column>;
    fn parse(&self, deserializer: &mut dyn erased_serde::Deserializer) -> Parsed;

    /// One entity's value, if it has one.
    fn describe(&self, _entity: EntityRef, _mapper: &mut ToSaved) -> Option<Value> {
        None
    }
}

/// Sorted by the number of their entity.
pub(super) struct Components<C>(pub Vec<(u32, C)>);

pub(super) struct ComponentType<C>(pub PhantomData<C>);

fn mapped<C: Component + Clone>(component: &C, mapper: &mut impl EntityMapper) -> C {
    let mut component = component.clone();
    C::map_entities(&mut component, mapper);
    component
}

impl<C: Component + Plain> ColumnType for ComponentType<C> {
    fn read(&self, _: &World, entities: &[(u32, EntityRef)], mapper: &mut ToSaved) -> Box<dyn Column> {
        let rows = entities
            .iter()
            .filter_map(|(number, entity)| Some((*number, mapped(entity.get::<C>()?, mapper))));
        Box::new(Components(rows.collect()))
    }

    fn parse(&self, deserializer: &mut dyn erased_serde::Deserializer) -> Parsed {
        let rows: BTreeMap<u32, C> = erased_serde::deserialize(deserializer)?;
        Ok(Box::new(Components(rows.into_iter().collect())))
    }

    fn describe(&self, entity: EntityRef, mapper: &mut ToSaved) -> Option<Value> {
        Value::of(&mapped(entity.get::<C>()?, mapper)).ok()
    }
}

impl<C: Component + Plain> Column for Components<C> {
    fn write(&self, world: &mut World, entities: &Entities) {
        let mut rows = self.0.iter().peekable();
        for (number, &entity) in entities {
            while rows.next_if(|row| row.0 < *number).is_some() {}
            let saved =
                rows.next_if(|row| row.0 == *number).map(|row| mapped(&row.1, &mut FromSaved(entities)));
            if world.get::<C>(entity) != saved.as_ref()
                && let Ok(mut entity) = world.get_entity_mut(entity)
            {
                match saved {
                    Some(saved) => entity.insert(saved),
                    None => entity.remove::<C>(),
                };
            }
        }
    }

    fn value(&self) -> Result<Value, ValueError> {
        Value::of(&BTreeMap::from_iter(self.0.iter().map(|(number, row)| (number, row))))
    }

    fn checksum(&self) -> u64 {
        checksum(&self.0)
    }
}

/// Maps the entities in a resource.
pub(super) type MapResource<R> = fn(&mut R, &mut dyn EntityMapper);

pub(super) struct SavedResource<R>(pub Option<R>, MapResource<R>);

pub(super) struct ResourceType<R>(pub MapResource<R>);

impl<R: Resource + Plain> ColumnType for ResourceType<R> {
    fn read(&self, world: &World, _: &[(u32, EntityRef)], mapper: &mut ToSaved) -> Box<dyn Column> {
        let mut saved = world.get_resource::<R>().cloned();
        saved.iter_mut().for_each(|saved| self.0(saved, mapper));
        Box::new(SavedResource(saved, self.0))
    }

    fn parse(&self, deserializer: &mut dyn erased_serde::Deserializer) -> Parsed {
        Ok(Box::new(SavedResource(erased_serde::deserialize(deserializer)?, self.0)))
    }
}

impl<R: Resource + Plain> Column for SavedResource<R> {
    fn write(&self, world: &mut World, entities: &Entities) {
        let mut saved = self.0.clone();
        saved.iter_mut().for_each(|saved| self.1(saved, &mut FromSaved(entities)));
        if world.get_resource::<R>() != saved.as_ref() {
            match saved {
                Some(saved) => world.insert_resource(saved),
                None => _ = world.remove_resource::<R>(),
            }
        }
    }

    fn value(&self) -> Result<Value, ValueError> {
        Value::of(&self.0)
    }

    fn checksum(&self) -> u64 {
        checksum(&self.0)
    }
}
