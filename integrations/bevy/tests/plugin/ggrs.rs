//! Rollback with bevy_ggrs.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use bevy_ggrs::ggrs::{self, DesyncDetection, NonBlockingSocket};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};

use crate::arena::{self, Ball, Cannon, Score, Triggers};
use crate::*;

type Config = GgrsConfig<bool, usize>;

/// The checksum and the score that each tick began with, when it was last played.
#[derive(Resource, Default)]
struct History(BTreeMap<u64, (u64, Score)>);

#[derive(Resource, Default)]
struct Mismatches(u32);

fn note(physics: Res<Physics>, score: Res<Score>, mut history: ResMut<History>) {
    history.0.insert(physics.tick(), (physics.checksum(), score.clone()));
}

fn arena_with(plugin: impl Plugin) -> App {
    let mut app = app_with(plugin);
    app.init_resource::<Score>().init_resource::<Triggers>().init_resource::<History>();
    app.add_systems(Startup, arena::setup);
    app
}

fn read_inputs(mut commands: Commands, players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>) {
    let inputs = players.0.iter().map(|&player| (player, arena::trigger(player, frame.0 as u64)));
    commands.insert_resource(LocalInputs::<Config>(inputs.collect()));
}

fn rollback_arena(session: Session<Config>) -> App {
    let take = |inputs: Res<PlayerInputs<Config>>, mut triggers: ResMut<Triggers>| {
        triggers.0 = [inputs[0].0, inputs[1].0];
    };
    let mut app = arena_with(GgrsPhysicsPlugin::new(arena::world()));
    app.add_plugins(GgrsPlugin::<Config>::default())
        .rollback_component_with_clone::<Ball>()
        .rollback_component_with_clone::<Cannon>()
        .rollback_resource_with_clone::<Score>()
        .checksum_resource_with_hash::<Score>()
        .add_systems(ReadInputs, read_inputs)
        .add_systems(GgrsSchedule, (note, take, arena::rules).chain())
        .init_resource::<Mismatches>()
        .add_observer(|_: On<SyncTestMismatch>, mut count: ResMut<Mismatches>| count.0 += 1)
        .insert_resource(session);
    app
}

fn builder() -> SessionBuilder<Config> {
    SessionBuilder::new().with_num_players(2).unwrap()
}

fn sync_test() -> Session<Config> {
    Session::SyncTest(builder().with_check_distance(5).start_synctest_session().unwrap())
}

/// The same game, never rolled back.
fn straight_run(ticks: u32) -> App {
    let take = |physics: Res<Physics>, mut triggers: ResMut<Triggers>| {
        triggers.0 = [0, 1].map(|player| arena::trigger(player, physics.tick()));
    };
    let mut app = arena_with(PhysicsPlugin::new(arena::world()));
    run(app.add_systems(FixedUpdate, (note, take, arena::rules).chain()), ticks + 1);
    app
}

fn history(app: &App, ticks: u64) -> Vec<(u64, Score)> {
    (0..ticks).map(|tick| app.world().resource::<History>().0[&tick].clone()).collect()
}

fn assert_linked(app: &mut App) {
    let bodies = all::<BodyHandle>(app);
    assert_eq!(bodies.len(), physics(app).body_count());
    for (entity, handle) in bodies {
        assert_eq!(physics(app).body_entity(handle.id()), Some(entity));
        let position = app.world().get::<Position>(entity).unwrap().0;
        assert_eq!(position, physics(app).body(handle.id()).unwrap().position());
    }
}

#[test]
fn a_sync_test_that_spawns_and_despawns_plays_as_a_straight_run_does() {
    let (mut app, straight) = (rollback_arena(sync_test()), straight_run(200));
    for _ in 0..=200 {
        app.update();
        assert_linked(&mut app);
    }
    assert_eq!(app.world().resource::<Mismatches>().0, 0);
    assert!(physics(&app).next_id() > 200 && physics(&app).body_count() < 40);
    assert!(app.world().resource::<Score>().0.iter().all(|&score| score > 20));
    assert_eq!(history(&app, 200), history(&straight, 200));

    let told = |app| Vec::from_iter(heard(app).collisions.iter().map(|it| (it.tick, it.kind, it.hit)));
    assert_eq!(told(&app), told(&straight));
    assert_eq!(heard(&app).cancelled, []);
    assert!(heard(&app).collisions.iter().all(|it| !it.bodies.contains(&Entity::PLACEHOLDER)));
}

#[test]
fn a_sync_test_notices_a_push_that_does_not_roll_back() {
    let push = |mut runs: Local<i32>, mut velocities: Query<&mut AngularVelocity, With<Cannon>>| {
        *runs += 1;
        velocities.iter_mut().for_each(|mut spin| spin.0 = Fx::from(*runs) / 100);
    };
    let mut app = rollback_arena(sync_test());
    run(app.add_systems(GgrsSchedule, push.after(arena::rules)), 20);
    assert!(app.world().resource::<Mismatches>().0 > 0);
}

#[test]
fn a_second_session_starts_from_a_new_world() {
    let mut app = rollback_arena(sync_test());
    run(&mut app, 41);
    let first = history(&app, 40);
    app.world_mut().remove_resource::<Session<Config>>();
    for (entity, _) in all::<Ball>(&mut app) {
        app.world_mut().despawn(entity);
    }
    run(&mut app, 2);
    run(
        app.insert_resource(Score::default())
            .insert_resource(History::default())
            .insert_resource(sync_test()),
        40,
    );
    assert_eq!((history(&app, 40), app.world().resource::<Mismatches>().0), (first, 0));
}

/// Each peer's inbox, with the frames that each message has yet to wait.
type Inboxes = Arc<Mutex<[VecDeque<(u32, ggrs::Message)>; 2]>>;

struct SlowSocket(usize, Inboxes);

impl NonBlockingSocket<usize> for SlowSocket {
    fn send_to(&mut self, message: &ggrs::Message, peer: &usize) {
        self.1.lock().unwrap()[*peer].push_back((4, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        let inbox = &mut self.1.lock().unwrap()[self.0];
        std::iter::from_fn(|| inbox.pop_front_if(|(wait, _)| *wait == 0))
            .map(|(_, it)| (1 - self.0, it))
            .collect()
    }
}

#[test]
fn peers_that_mispredict_each_others_spawns_agree() {
    let inboxes = Inboxes::default();
    let mut peers = [0, 1].map(|me| {
        let builder = builder().with_desync_detection_mode(DesyncDetection::On { interval: 1 });
        let builder = builder.with_disconnect_timeout(Duration::from_secs(600));
        let builder = builder.add_player(PlayerType::Local, me).unwrap();
        let builder = builder.add_player(PlayerType::Remote(1 - me), 1 - me).unwrap();
        rollback_arena(Session::P2P(builder.start_p2p_session(SlowSocket(me, inboxes.clone())).unwrap()))
    });
    for _ in 0..300 {
        inboxes.lock().unwrap().iter_mut().flatten().for_each(|(wait, _)| *wait = wait.saturating_sub(1));
        for peer in &mut peers {
            peer.update();
            assert_linked(peer);
            let Session::P2P(session) = &mut *peer.world_mut().resource_mut::<Session<Config>>() else {
                panic!()
            };
            assert!(!session.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. })));
        }
    }
    let straight = straight_run(240);
    for peer in &peers {
        assert_eq!(history(peer, 240), history(&straight, 240));
        let Heard { collisions, cancelled } = heard(peer);
        assert!(!cancelled.is_empty() && cancelled.iter().all(|undone| collisions.contains(undone)));
        assert_eq!(collisions.len() - cancelled.len(), heard(&straight).collisions.len());
    }
}
