//! A headless app as a [`Game`].

use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use isostep::Event;
use isostep::net::{BotRandom, Game, InputDef, Player, PlayerCommand};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::column::{Components, Plain, SavedResource};
use super::headless::Headless;
use super::state::{State, StateReader};
use super::{MatchGame, MatchInputs};

/// The most that a host steps in one update, in seconds.
const CATCH_UP_SECONDS: u64 = 5;

/// The entities, resources and rules of a [`MatchGame`], as the [`Game`] that hosts, guests, replays and
/// `isostep verify` take. A clone shares the state, and costs nothing.
pub struct Simulation<G> {
    pub(super) state: Arc<State>,
    /// Made for the first tick that this very value plays. A saved copy never needs one.
    app: Option<Box<Headless>>,
    /// The events of the last ticks that it played. A host has no ledger, and may step many ticks in an update.
    pub(super) recent: VecDeque<Event>,
    game: PhantomData<G>,
}

impl<G: MatchGame> Simulation<G> {
    fn new(state: Arc<State>, app: Option<Headless>) -> Self {
        Self { state, app: app.map(Box::new), recent: VecDeque::new(), game: PhantomData }
    }

    /// A resource of the match, such as the score in a guest's [confirmed](isostep::net::Guest::confirmed) state.
    pub fn resource<R: Resource + Plain>(&self) -> Option<&R> {
        self.state.column::<SavedResource<R>>()?.0.as_ref()
    }

    /// Every component of one type, with its entity in saved form. That entity is for [`get`](Self::get) alone.
    pub fn components<C: Component + Plain>(&self) -> impl Iterator<Item = (Entity, &C)> {
        self.state
            .components()
            .filter_map(|(number, component)| Some((Entity::from_raw_u32(number)?, component)))
    }

    /// A component of an entity that [`components`](Self::components), or one of those, has named.
    pub fn get<C: Component + Plain>(&self, saved: Entity) -> Option<&C> {
        let rows = &self.state.column::<Components<C>>()?.0;
        Some(&rows[rows.binary_search_by_key(&saved.index_u32(), |row| row.0).ok()?].1)
    }

    fn app(&mut self) -> &mut Headless {
        let app = self.app.get_or_insert_with(|| Box::new(Headless::new::<G>()));
        app.load(&self.state);
        app
    }

    fn save(&mut self, tick: u64) -> Result {
        let app = self.app();
        let checked = app.check_registered();
        self.state = app.save(tick);
        if checked.is_err() {
            // What is not saved must not linger on this peer either.
            self.app = None;
        }
        checked
    }
}

impl<G: MatchGame> Game for Simulation<G> {
    type Input = G::Input;
    type Command = G::Command;
    type Error = BevyError;

    fn setup(seed: u64) -> Result<(isostep::World, Self)> {
        let mut world = isostep::World::new(&G::world().seed(seed))?;
        let mut app = Headless::new::<G>();
        app.start(&mut world)?;
        app.check_registered()?;
        Ok((world, Self::new(app.save(0), Some(app))))
    }

    fn tick(
        &mut self,
        world: &mut isostep::World,
        players: &[Player<G::Input>],
        commands: &[PlayerCommand<G::Command>],
    ) -> Result {
        self.app()
            .before_step(world, MatchInputs::<G> { players: players.to_vec(), commands: commands.to_vec() })
    }

    fn after_step(&mut self, world: &mut isostep::World) -> Result {
        let oldest = world.tick().saturating_sub(CATCH_UP_SECONDS * u64::from(world.tick_rate()));
        self.recent.truncate(self.recent.partition_point(|event| event.tick < world.tick()));
        self.recent.drain(..self.recent.partition_point(|event| event.tick < oldest));
        self.recent.extend(world.events());
        let pulled = self.app().after_step(world);
        pulled.and(self.save(world.tick()))
    }

    fn inputs() -> Option<InputDef> {
        G::inputs()
    }

    fn check_input(input: &G::Input, player: &str) -> bool {
        G::check_input(input, player)
    }

    fn check_command(command: &G::Command, player: &str) -> bool {
        G::check_command(command, player)
    }

    fn bot(
        &self,
        _: &isostep::World,
        player: &str,
        random: &mut BotRandom,
    ) -> Option<(G::Input, Vec<G::Command>)> {
        G::bot(self, player, random)
    }

    fn checksum(&self) -> u64 {
        self.state.checksum()
    }
}

impl<G: MatchGame> Clone for Simulation<G> {
    fn clone(&self) -> Self {
        Self::new(self.state.clone(), None)
    }

    fn clone_from(&mut self, source: &Self) {
        self.state = source.state.clone();
    }
}

impl<G> fmt::Debug for Simulation<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("entities", &self.state.population.births.len())
            .finish_non_exhaustive()
    }
}

impl<G> Serialize for Simulation<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.serialize(serializer)
    }
}

impl<'de, G: MatchGame> Deserialize<'de> for Simulation<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Only the plugin knows the types.
        let app = Headless::new::<G>();
        let state = deserializer.deserialize_map(StateReader(&app.registry, app.blank_state()))?;
        Ok(Self::new(Arc::new(state), Some(app)))
    }
}
