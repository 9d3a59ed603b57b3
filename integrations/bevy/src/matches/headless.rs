//! The app in which the rules of a match run.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::archetype::Archetype;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::error::{ErrorContext, FallbackErrorHandler, Severity, match_severity};
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipAccessor;
use bevy_ecs::resource::IsResource;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::SystemIdMarker;
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform, TransformTreeChanged};
use isostep::WorldDef;
use isostep::net::{Value, checksum};

use super::column::{Entities, ToSaved};
use super::registry::Registry;
use super::state::{Population, State};
use super::{MatchApp, MatchGame, MatchInputs};
use crate::components::SpawnOrder;
use crate::{
    AngularVelocity, BodyConfig, BodyHandle, Collider, Joint, JointHandle, LinearVelocity, Physics, Position,
    RigidBody, Rotation, ShapeHandle, sync,
};

/// The match steps the engine's world itself, so the halves of a physics step run apart.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Push,
    Pull,
    Relink,
}

thread_local! {
    /// The first error of the systems that are running. Bevy's error handler is a plain function.
    static ERROR: RefCell<Option<BevyError>> = const { RefCell::new(None) };
}

fn hold_error(error: BevyError, context: ErrorContext) {
    match error.severity() {
        Severity::Error | Severity::Panic => {
            ERROR.with_borrow_mut(|held| {
                _ = held.get_or_insert(BevyError::error(format!("{context}: {error}")))
            });
        }
        _ => match_severity(error, context),
    }
}

pub(super) struct Headless {
    world: World,
    pub registry: Registry,
    entities: Entities,
    /// What the world held after its last load or save.
    state: Arc<State>,
    /// When that was.
    since: Tick,
}

impl Headless {
    pub fn new<G: MatchGame>() -> Self {
        let mut app = App::new();
        // A body is written after its pose, so that it appears in its place.
        macro_rules! add {
            ($method:ident: $($type:ty),*) => { $(app.$method::<$type>();)* };
        }
        add!(match_component: Position, Rotation, LinearVelocity, AngularVelocity, BodyConfig, RigidBody);
        add!(match_component: Collider, Joint, BodyHandle, ShapeHandle, JointHandle, ChildOf, Name);
        add!(match_scratch: Transform, GlobalTransform, TransformTreeChanged, SpawnOrder);
        add!(match_scratch: Physics, MatchInputs<G>, Time, Schedules);
        app.insert_resource(Physics::of_plugin(&WorldDef::new()))
            .insert_resource(FallbackErrorHandler(hold_error))
            .init_resource::<MatchInputs<G>>()
            .init_resource::<Time>()
            .add_systems(Stage::Push, sync::push)
            .add_systems(Stage::Pull, sync::pull)
            .add_systems(Stage::Relink, sync::relink);
        for label in [Startup.intern(), FixedUpdate.intern()] {
            app.edit_schedule(label, |schedule| {
                let settings =
                    ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
                schedule.set_build_settings(settings);
            });
        }
        app.add_plugins(G::default());
        app.finish();
        app.cleanup();

        let mut world = std::mem::take(app.world_mut());
        check_schedules(&mut world.resource_mut::<Schedules>());
        let registry = world.remove_resource().expect("the physics components are registered");
        let since = world.increment_change_tick();
        Self { world, registry, entities: Entities::new(), state: Arc::default(), since }
    }

    /// Runs `Startup`, and gives the engine its bodies.
    pub fn start(&mut self, engine: &mut isostep::World) -> Result {
        self.run(engine, |world| {
            world.run_schedule(Startup);
            world.run_schedule(Stage::Push);
            world.run_schedule(Stage::Pull);
        })
    }

    pub fn before_step<G: MatchGame>(
        &mut self,
        engine: &mut isostep::World,
        inputs: MatchInputs<G>,
    ) -> Result {
        let period = Duration::from_secs(1) / engine.tick_rate();
        let mut time = Time::<()>::default();
        time.advance_by(period.saturating_mul(engine.tick().try_into().unwrap_or(u32::MAX)));
        time.advance_by(period);
        self.world.insert_resource(time);
        self.world.insert_resource(inputs);
        self.run(engine, |world| {
            world.run_schedule(FixedUpdate);
            world.run_schedule(Stage::Push);
        })
    }

    pub fn after_step(&mut self, engine: &mut isostep::World) -> Result {
        self.run(engine, |world| {
            world.run_schedule(Stage::Pull);
            world.resource_mut::<Physics>().links.departed.clear();
            world.clear_trackers();
        })
    }

    /// Lends the engine's world to the systems.
    fn run(&mut self, engine: &mut isostep::World, systems: impl FnOnce(&mut World)) -> Result {
        // The errors of a load, or of a tick that panicked, are not this tick's.
        ERROR.set(None);
        std::mem::swap(engine, &mut self.world.resource_mut::<Physics>().world);
        systems(&mut self.world);
        std::mem::swap(engine, &mut self.world.resource_mut::<Physics>().world);
        ERROR.take().map_or(Ok(()), Err)
    }

    pub fn load(&mut self, state: &Arc<State>) {
        if Arc::ptr_eq(state, &self.state) {
            return;
        }
        // A number that now names another entity must not keep the scratch components of the old one.
        let (old, new) = (&self.state.population.births, &state.population.births);
        self.entities.retain(|number, _| old.get(number) == new.get(number));
        // The second pass undoes what observers and required components have added in the first.
        for _ in 0..2 {
            state.write(&mut self.world, &mut self.entities);
            for stray in self.unnumbered(&self.numbers()) {
                _ = self.world.try_despawn(stray);
            }
        }
        self.world.run_schedule(Stage::Relink);
        (self.state, self.since) = (state.clone(), self.world.increment_change_tick());
    }

    pub fn save(&mut self, tick: u64) -> Arc<State> {
        let mut population = self.state.population.clone();
        self.entities.retain(|_, entity| self.world.get_entity(*entity).is_ok());
        population.births.retain(|number, _| self.entities.contains_key(number));
        let mut numbers = self.numbers();
        self.number_new_entities(&mut population, &mut numbers, tick);
        self.state = Arc::new(self.read(population, &numbers));
        self.since = self.world.increment_change_tick();
        self.state.clone()
    }

    /// The resources as the plugin made them, and no entities.
    pub fn blank_state(&self) -> State {
        self.read(Population::default(), &EntityHashMap::new())
    }

    fn read(&self, population: Population, numbers: &EntityHashMap<u32>) -> State {
        let rows: Vec<_> =
            self.entities.iter().map(|(&number, &entity)| (number, self.world.entity(entity))).collect();
        let columns = (self.registry.types.iter())
            .map(|(name, column)| (name.clone(), column.read(&self.world, &rows, &mut ToSaved(numbers))));
        State { population, columns: columns.collect() }
    }

    /// Numbers them in order of their contents, which does not depend on the order of any query.
    fn number_new_entities(
        &mut self,
        population: &mut Population,
        numbers: &mut EntityHashMap<u32>,
        tick: u64,
    ) {
        let describe = |entity| {
            let entity = self.world.entity(entity);
            let values = self.registry.types.iter().filter_map(|(name, column)| {
                Some((Value::from(&**name), column.describe(entity, &mut ToSaved(numbers))?))
            });
            let contents = checksum(&Value::Map(values.collect()));
            (entity.get::<BodyHandle>().copied(), contents, entity.get::<SpawnOrder>().copied(), entity.id())
        };
        let mut new: Vec<_> = self.unnumbered(numbers).into_iter().map(describe).collect();
        new.sort_unstable();
        for alike in new.chunk_by(|a, b| a.1 == b.1) {
            for (rank, &(_, contents, _, entity)) in (0u32..).zip(alike) {
                population.births.insert(population.next, checksum(&(tick, contents, rank)));
                self.entities.insert(population.next, entity);
                numbers.insert(entity, population.next);
                population.next = population.next.saturating_add(1);
            }
        }
    }

    fn numbers(&self) -> EntityHashMap<u32> {
        self.entities.iter().map(|(&number, &entity)| (entity, number)).collect()
    }

    /// Leaves out the entities that hold Bevy's resources, observers and systems.
    fn archetypes(&self) -> impl Iterator<Item = &Archetype> {
        let world = &self.world;
        let bevys = [
            world.component_id::<IsResource>(),
            world.component_id::<Observer>(),
            world.component_id::<SystemIdMarker>(),
        ];
        let is_games =
            move |archetype: &&Archetype| !bevys.iter().flatten().any(|&id| archetype.contains(id));
        world.archetypes().iter().filter(|archetype| !archetype.is_empty()).filter(is_games)
    }

    fn unnumbered(&self, numbers: &EntityHashMap<u32>) -> Vec<Entity> {
        let all = self.archetypes().flat_map(Archetype::entities).map(|entity| entity.id());
        all.filter(|entity| !numbers.contains_key(entity)).collect()
    }

    /// Fails if the rules have left something behind that a save would lose.
    pub fn check_registered(&mut self) -> Result {
        let now = self.world.change_tick();
        let (world, registry) = (&self.world, &self.registry);
        // `Children` and its like follow from the components at the other end.
        let is_derived = |id: &ComponentId| {
            let accessor = world.components().get_info(*id).and_then(|info| info.relationship_accessor());
            matches!(accessor, Some(RelationshipAccessor::RelationshipTarget { .. }))
        };
        let has_changed = |id: &ComponentId| {
            world.get_resource_change_ticks_by_id(*id).is_some_and(|ticks| ticks.is_changed(self.since, now))
        };
        let components = (self.archetypes().flat_map(Archetype::iter_components))
            .filter(|id| !registry.components.contains(id) && !is_derived(id))
            .map(|id| (id, "match_component"));
        let resources = (world.resource_entities().iter().map(|(id, _)| id))
            .filter(|id| !registry.resources.contains(id) && has_changed(id))
            .map(|id| (id, "match_resource"));
        let Some((id, method)) = components.chain(resources).next() else { return Ok(()) };
        let name = world.components().get_name(id).map(|name| name.to_string()).unwrap_or_default();
        Err(BevyError::error(format!("`{name}` would not roll back: give it to `App::{method}`")))
    }
}

/// Refuses systems that would never run, and keeps the others on the calling thread.
fn check_schedules(schedules: &mut Schedules) {
    let frame =
        [PreStartup.intern(), PostStartup.intern(), PreUpdate.intern(), Update.intern(), PostUpdate.intern()];
    let fixed = [FixedFirst.intern(), FixedPreUpdate.intern(), FixedPostUpdate.intern(), FixedLast.intern()];
    for label in frame.into_iter().chain(fixed) {
        assert!(
            schedules.get(label).is_none_or(|schedule| schedule.systems_len() == 0),
            "a `MatchGame` has systems in `{label:?}`, but a match runs only `Startup` and `FixedUpdate`"
        );
    }
    for (_, schedule) in schedules.iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
