//! The entities and resources of a match at one tick, as plain data.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use isostep::net::checksum;
use serde::de::{DeserializeSeed, Error as _, MapAccess, Visitor};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserializer, Serialize, Serializer};

use super::column::{Column, ColumnType, Components, Entities, Plain};
use super::registry::Registry;

/// The key of the entities. No type has such a name.
const POPULATION: &str = "entities";

#[derive(Clone, Default, Serialize, serde::Deserialize)]
pub(super) struct Population {
    /// For each entity's number, a digest of when and as what it was spawned. A rollback may give the number to
    /// another entity, which then has another digest.
    pub births: BTreeMap<u32, u64>,
    pub next: u32,
}

#[derive(Default)]
pub(super) struct State {
    pub population: Population,
    /// One for each type of the registry, in its order.
    pub columns: Vec<(Arc<str>, Box<dyn Column>)>,
}

impl State {
    pub fn column<T: Column>(&self) -> Option<&T> {
        self.columns.iter().find_map(|(_, column)| (&**column as &dyn Any).downcast_ref())
    }

    /// With the number of each one's entity.
    pub fn components<C: Component + Plain>(&self) -> impl Iterator<Item = (u32, &C)> {
        self.column::<Components<C>>()
            .into_iter()
            .flat_map(|rows| rows.0.iter().map(|(number, row)| (*number, row)))
    }

    /// Makes a world hold this state. `entities` are those to use again, and afterwards those that were used.
    pub fn write(&self, world: &mut World, entities: &mut Entities) {
        entities.retain(|number, entity| {
            self.population.births.contains_key(number) && world.get_entity(*entity).is_ok()
        });
        for &number in self.population.births.keys() {
            entities.entry(number).or_insert_with(|| world.spawn_empty().id());
        }
        self.columns.iter().for_each(|(_, column)| column.write(world, entities));
    }

    pub fn checksum(&self) -> u64 {
        let columns: Vec<_> = self.columns.iter().map(|(_, column)| column.checksum()).collect();
        checksum(&(&self.population, columns))
    }
}

/// A map by the names of the types, so that a difference reads as `Health[7]`.
impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.columns.len() + 1))?;
        for (name, column) in &self.columns {
            map.serialize_entry(&**name, &column.value().map_err(S::Error::custom)?)?;
        }
        map.serialize_entry(POPULATION, &self.population)?;
        map.end()
    }
}

/// Reads a state over another, so a type that an older save lacks keeps its first value.
pub(super) struct StateReader<'a>(pub &'a Registry, pub State);

impl<'de> Visitor<'de> for StateReader<'_> {
    type Value = State;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the components and resources of a match")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<State, A::Error> {
        let Self(registry, mut state) = self;
        while let Some(name) = map.next_key::<String>()? {
            match registry.types.iter().position(|(known, _)| **known == name) {
                Some(index) => state.columns[index].1 = map.next_value_seed(&*registry.types[index].1)?,
                None if name == POPULATION => state.population = map.next_value()?,
                None => return Err(A::Error::custom(format!("`{name}` is no part of this game's matches"))),
            }
        }
        let Population { births, next } = &state.population;
        match births.keys().all(|number| number < next) {
            true => Ok(state),
            false => Err(A::Error::custom("an entity has a number that has not been given out")),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &dyn ColumnType {
    type Value = Box<dyn Column>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.parse(&mut <dyn erased_serde::Deserializer>::erase(deserializer)).map_err(D::Error::custom)
    }
}
