//! Physics that bevy_ggrs rolls back.

use bevy_app::{App, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, ConfirmedFrameCount, LoadWorld, LoadWorldSystems,
    ResourceSnapshotPlugin, RollbackApp, RollbackEntityMap, RollbackFrameCount, RollbackFrameRate, SaveWorld,
    SaveWorldSystems, Strategy,
};
use bevy_platform::collections::HashMap;
use bevy_time::Time;
use isostep::net::{EventLedger, MatchState, checksum};
use isostep::{Fx, WorldDef};

use crate::collision::{self, Unsettled};
use crate::components::SpawnOrder;
use crate::{
    AngularVelocity, BodyConfig, BodyHandle, Collider, Joint, JointHandle, LinearVelocity, Physics,
    PhysicsDrawSystems, Position, RigidBody, Rotation, ShapeHandle, drawing, local, sync,
};

/// Steps the physics after each run of `GgrsSchedule`, and rolls back and checksums all of it.
///
/// Add it beside `GgrsPlugin`, in place of [`PhysicsPlugin`](crate::PhysicsPlugin). It sets `RollbackFrameRate` to the
/// world's tick rate, and gives every body, collider and joint `Rollback`. Each session gets a new world.
#[derive(Clone, Debug, Default)]
pub struct GgrsPhysicsPlugin(WorldDef);

impl GgrsPhysicsPlugin {
    /// With this gravity, scale and tick rate.
    pub fn new(world: WorldDef) -> Self {
        Self(world)
    }
}

impl Plugin for GgrsPhysicsPlugin {
    fn build(&self, app: &mut App) {
        let def = self.0.clone();
        let start = move |world: &mut World| start_session(world, &def);
        let at_frame = |frame| resource_equals(RollbackFrameCount(frame));
        app.insert_resource(Physics::of_plugin(&self.0))
            .insert_resource(RollbackFrameRate(self.0.tick_rate as usize))
            .init_resource::<Playback>()
            .add_plugins((sync::plugin, collision::plugin, drawing::plugin::<Physics>))
            .add_plugins(ResourceSnapshotPlugin::<SavePhysics>::default())
            .checksum_resource::<Physics>(|physics| checksum(&(physics.checksum(), physics.events())))
            .add_systems(SaveWorld, start.clone().run_if(at_frame(0)).before(SaveWorldSystems::Checksum))
            .add_systems(LoadWorld, begin_correction.before(LoadWorldSystems::Data))
            .add_systems(LoadWorld, (map_joints, sync::relink).chain().after(LoadWorldSystems::Mapping))
            .add_systems(
                AdvanceWorld,
                (
                    // A spectator never saves.
                    (start.run_if(at_frame(1)), local::note_poses).chain().in_set(AdvanceWorldSystems::First),
                    (local::step, end_tick)
                        .chain()
                        .after(AdvanceWorldSystems::Main)
                        .before(AdvanceWorldSystems::Last),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                (follow_clock, announce)
                    .chain()
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                    .before(PhysicsDrawSystems),
            );

        macro_rules! roll_back {
            ($($component:ty),*) => { $(app.rollback_component_with_clone::<$component>();)* };
        }
        roll_back!(
            RigidBody,
            Position,
            Rotation,
            LinearVelocity,
            AngularVelocity,
            BodyConfig,
            Collider,
            Joint
        );
        roll_back!(BodyHandle, ShapeHandle, JointHandle, SpawnOrder);
        app.require_rollback::<RigidBody>().require_rollback::<Collider>().require_rollback::<Joint>();
    }
}

/// What is shown of the session. It does not roll back.
#[derive(Resource, Default)]
struct Playback {
    ledger: EventLedger,
    /// The greatest tick so far.
    newest: u64,
    is_correcting: bool,
    /// The time since `newest` was due, in ticks. bevy_ggrs keeps its own count private.
    overstep: f64,
}

struct SavePhysics;

impl Strategy for SavePhysics {
    type Target = Physics;
    type Stored = MatchState<()>;

    fn store(physics: &Physics) -> MatchState<()> {
        MatchState::of(physics, &())
    }

    fn load(saved: &MatchState<()>) -> Physics {
        saved.clone().into_live().0.into()
    }

    fn update(physics: &mut Physics, saved: &MatchState<()>) {
        saved.restore(physics, &mut ());
    }
}

/// Peers whose last sessions ended on different ticks must not start this one from what those left behind.
fn start_session(world: &mut World, def: &WorldDef) {
    if world.resource::<Playback>().is_correcting {
        return;
    }
    if world.resource::<Physics>().tick() != 0 {
        world.insert_resource(Physics::of_plugin(def));
    }
    world.insert_resource(Playback::default());
    world.insert_resource(Unsettled::default());
    let mut linked =
        world.query_filtered::<Entity, Or<(With<BodyHandle>, With<ShapeHandle>, With<JointHandle>)>>();
    for entity in linked.iter(world).collect::<Vec<_>>() {
        world.entity_mut(entity).remove::<(BodyHandle, ShapeHandle, JointHandle)>();
    }
}

fn begin_correction(physics: ResMut<Physics>, mut playback: ResMut<Playback>) {
    let physics = physics.into_inner();
    if !std::mem::replace(&mut playback.is_correcting, true) {
        physics.smoother.before_correction(&physics.world);
    }
}

/// A body that a rollback brings back has a new entity. bevy_ggrs's own mapping skips such entities, and is reversed
/// when a frame is loaded twice. So it is used only for joints that the engine does not know yet.
fn map_joints(
    physics: Res<Physics>,
    map: Res<RollbackEntityMap>,
    mut joints: Query<(&mut Joint, Option<&JointHandle>)>,
    bodies: Query<(Entity, Option<&BodyHandle>), With<RigidBody>>,
) {
    if joints.iter().all(|(joint, _)| joint.bodies.iter().all(|&body| bodies.contains(body))) {
        return;
    }
    let entities: HashMap<_, _> =
        bodies.iter().filter_map(|(entity, handle)| Some((handle?.id(), entity))).collect();
    for (mut joint, handle) in &mut joints {
        let made = handle.and_then(|handle| physics.joint(handle.id()).ok());
        match made.and_then(|made| Some([*entities.get(&made.body_a())?, *entities.get(&made.body_b())?])) {
            Some(ends) => joint.bodies = ends,
            None => joint.bodies.map_entities(&mut &*map),
        }
    }
}

fn end_tick(physics: ResMut<Physics>, mut playback: ResMut<Playback>) {
    let Physics { world, smoother, .. } = physics.into_inner();
    playback.ledger.record_in(world, world.events());
    if world.tick() >= playback.newest && std::mem::take(&mut playback.is_correcting) {
        smoother.after_correction(world);
    }
    if world.tick() > playback.newest {
        playback.newest = world.tick();
        playback.overstep -= 1.0;
    }
}

fn follow_clock(mut physics: ResMut<Physics>, mut playback: ResMut<Playback>, time: Res<Time>) {
    let elapsed = time.delta();
    playback.overstep =
        (playback.overstep + elapsed.as_secs_f64() * f64::from(physics.tick_rate())).clamp(0.0, 1.0);
    physics.fraction = Fx::from_f64(playback.overstep).unwrap_or(Fx::ONE);
    physics.smoother.fade(elapsed);
}

fn announce(world: &mut World) {
    let confirmed = u64::try_from(world.resource::<ConfirmedFrameCount>().0).unwrap_or(0);
    let mut playback = world.resource_mut::<Playback>();
    // The other peers' inputs may be confirmed further than this one has played.
    let settled = confirmed.min(playback.newest);
    playback.ledger.settle(settled);
    let notices = playback.ledger.drain();
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        collision::announce(world, notices, |shape| physics.links.last_entities(shape));
        physics.links.departed.clear();
    });
}
