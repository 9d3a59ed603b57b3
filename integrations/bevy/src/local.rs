//! Physics on one machine, in Bevy's fixed timestep.

use bevy_app::{App, FixedFirst, FixedPostUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use isostep::{Fx, WorldDef};

use crate::{Collision, Physics, PhysicsDrawSystems, PhysicsStep, collision, drawing, sync};

/// Steps the physics in `FixedPostUpdate`, and sets `Time<Fixed>` to the world's tick rate.
#[derive(Clone, Debug, Default)]
pub struct PhysicsPlugin(WorldDef);

/// The step of [`PhysicsPlugin`], in `FixedPostUpdate`. Give it a run condition to pause the physics.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PhysicsStepSystems;

impl PhysicsPlugin {
    /// With this gravity, scale and tick rate.
    pub fn new(world: WorldDef) -> Self {
        Self(world)
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Physics::of_plugin(&self.0))
            .insert_resource(Time::<Fixed>::from_hz(self.0.tick_rate.into()))
            .add_plugins((sync::plugin, collision::plugin, drawing::plugin::<Physics>))
            .add_systems(FixedFirst, note_poses)
            .add_systems(FixedPostUpdate, step.in_set(PhysicsStepSystems))
            .add_systems(PhysicsStep, announce.after(sync::pull))
            .add_systems(
                RunFixedMainLoop,
                follow_clock.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop).before(PhysicsDrawSystems),
            );
    }
}

/// Runs before a tick's rules.
pub(crate) fn note_poses(physics: ResMut<Physics>) {
    let physics = physics.into_inner();
    physics.smoother.before_step(&physics.world);
}

pub(crate) fn step(world: &mut World) {
    world.run_schedule(PhysicsStep);
}

fn announce(mut physics: ResMut<Physics>, mut messages: MessageWriter<Collision>) {
    let entities = |shape| physics.links.last_entities(shape);
    messages.write_batch(physics.events().iter().map(|event| Collision::new(event, entities)));
    physics.links.departed.clear();
}

fn follow_clock(mut physics: ResMut<Physics>, time: Res<Time<Fixed>>) {
    physics.fraction = Fx::from_f64(time.overstep_fraction_f64()).unwrap_or(Fx::ONE);
}
