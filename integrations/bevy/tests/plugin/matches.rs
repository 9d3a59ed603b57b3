//! A plugin as the game of a host and its guests.

use std::collections::{BTreeMap, VecDeque};

use bevy::ecs::entity::MapEntities;
use bevy_isostep::isostep::net::{self, Game, Host, MatchReplay, MatchState, Player};
use serde::{Deserialize, Serialize};

use crate::arena::{self, Ball, Cannon, Score, Triggers};
use crate::*;

const NAMES: [&str; 2] = ["ann", "bob"];

/// The arena, and perhaps a mistake.
#[derive(Default)]
struct Arena<const MISTAKE: u8 = 0>;

const FORGOTTEN_COMPONENT: u8 = 1;
const FORGOTTEN_RESOURCE: u8 = 2;
const FAILING_SYSTEM: u8 = 3;
const FRAME_SYSTEM: u8 = 4;

#[derive(Component)]
struct Burning;

#[derive(Resource, Default)]
struct Wind(u32);

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize, MapEntities)]
struct Spawned {
    count: u32,
    #[entities]
    first_cannon: Option<Entity>,
}

impl<const MISTAKE: u8> Plugin for Arena<MISTAKE> {
    fn build(&self, app: &mut App) {
        let take = |inputs: Res<MatchInputs<Self>>, mut triggers: ResMut<Triggers>| {
            triggers.0 = NAMES.map(|name| inputs.get(name) == Some(&true));
        };
        let find = |mut spawned: ResMut<Spawned>, cannons: Query<(Entity, &Cannon)>| {
            let first = cannons.iter().find(|(_, cannon)| cannon.0 == 0).unwrap().0;
            assert_eq!(*spawned.first_cannon.get_or_insert(first), first);
        };
        app.match_component::<Ball>()
            .match_component::<Cannon>()
            .match_resource::<Score>()
            .match_resource_with_entities::<Spawned>()
            .match_scratch::<Triggers>()
            .init_resource::<Score>()
            .init_resource::<Spawned>()
            .init_resource::<Triggers>()
            .init_resource::<Wind>()
            .add_observer(|_: On<Add, Ball>, mut spawned: ResMut<Spawned>| spawned.count += 1)
            .add_systems(Startup, arena::setup)
            .add_systems(FixedUpdate, (take, find, arena::rules).chain());
        match MISTAKE {
            FORGOTTEN_COMPONENT => {
                app.add_systems(FixedUpdate, |mut commands: Commands| _ = commands.spawn(Burning))
            }
            FORGOTTEN_RESOURCE => app.add_systems(FixedUpdate, |mut wind: ResMut<Wind>| wind.0 += 1),
            FAILING_SYSTEM => app.add_systems(FixedUpdate, || -> Result { Err("out of luck".into()) }),
            FRAME_SYSTEM => app.add_systems(Update, || {}),
            _ => app,
        };
    }
}

impl<const MISTAKE: u8> MatchGame for Arena<MISTAKE> {
    type Input = bool;
    type Command = ();

    fn world() -> WorldDef {
        arena::world()
    }
}

fn players(tick: u64) -> [Player<bool>; 2] {
    [0, 1].map(|player| Player::new(NAMES[player], arena::trigger(player, tick)))
}

#[test]
fn a_game_goes_on_alike_from_its_bytes_and_after_a_rollback() -> Result {
    let step = |(world, game): &mut (_, Simulation<Arena>), tick| net::step(world, game, &players(tick), &[]);
    let [mut straight, mut reloaded, mut rolled] = [(); 3].map(|()| Simulation::setup(1).unwrap());
    for tick in 0..70 {
        let bytes = MatchState::of(&reloaded.0, &reloaded.1).to_bytes();
        reloaded = MatchState::from_bytes(&bytes).unwrap().into_live();
        let saved = MatchState::of(&rolled.0, &rolled.1);
        (0..4).try_for_each(|ahead| step(&mut rolled, tick * 7 + ahead))?;
        saved.restore(&mut rolled.0, &mut rolled.1);

        let [expected, others @ ..] = [&mut straight, &mut reloaded, &mut rolled].map(|run| {
            step(run, tick).unwrap();
            MatchState::of(&run.0, &run.1)
        });
        for other in others {
            assert!(other.checksum() == expected.checksum(), "tick {tick}: {:#?}", other.diff(&expected));
        }
    }
    let game = &straight.1;
    assert!(game.resource::<Spawned>().unwrap().count > 40 && game.components::<Ball>().count() < 30);
    let (_, joint) = game.components::<Joint>().next().unwrap();
    assert_eq!(game.get::<Ball>(joint.bodies[0]).unwrap(), game.get::<Ball>(joint.bodies[1]).unwrap());
    Ok(())
}

#[test]
fn the_checksum_and_the_diff_cover_components_and_resources() -> Result {
    let (_, game) = Simulation::<Arena>::setup(1)?;
    let net::Value::Map(fields) = net::Value::of(&game)? else { panic!() };
    let with = |name: &str, value| {
        net::Value::Map(fields.iter().cloned().chain([(name.into(), value)]).collect())
            .to::<Simulation<Arena>>()
    };
    for (name, value, line) in [
        ("Score", net::Value::of(&[0, 7])?, "game.Score[1] is 0 against 7"),
        ("Cannon", net::Value::of(&BTreeMap::from([(1, 0), (2, 5)]))?, "game.Cannon[2] is 1 against 5"),
    ] {
        let other = with(name, value)?;
        assert_eq!(game.diff(&other), [line]);
        assert_ne!(game.checksum(), other.checksum());
    }
    assert!(with("Mana", 1.into()).unwrap_err().to_string().contains("`Mana` is no part"));
    assert!(with("Ball", 1.into()).is_err());
    Ok(())
}

fn first_error<const MISTAKE: u8>() -> String {
    let (mut world, mut game) = Simulation::<Arena<MISTAKE>>::setup(1).unwrap();
    net::step(&mut world, &mut game, &[], &[]).unwrap_err().to_string()
}

#[test]
fn state_that_would_not_roll_back_is_named() {
    assert!(first_error::<FORGOTTEN_COMPONENT>().contains("Burning` would not roll back"));
    assert!(first_error::<FORGOTTEN_RESOURCE>().contains("Wind` would not roll back"));
    assert!(first_error::<FAILING_SYSTEM>().contains("out of luck"));
}

#[test]
#[should_panic(expected = "systems in `Update`")]
fn a_system_that_would_never_run_is_refused() {
    _ = Simulation::<Arena<FRAME_SYSTEM>>::setup(1);
}

/// Takes 80 ms, and loses one packet in nine.
#[derive(Default)]
struct Link {
    sent: u32,
    packets: VecDeque<(u32, Vec<u8>)>,
}

impl Link {
    fn send(&mut self, frame: u32, packet: &[u8]) {
        self.sent += 1;
        self.packets.extend((!self.sent.is_multiple_of(9)).then(|| (frame + 5, packet.to_vec())));
    }

    fn receive(&mut self, frame: u32) -> Option<Vec<u8>> {
        self.packets.pop_front_if(|(due, _)| *due <= frame).map(|(_, packet)| packet)
    }
}

/// Stands for a sprite: the player whose ball the entity was when it appeared.
#[derive(Component, Clone)]
struct Paint(usize);

fn viewer(peer: impl Resource) -> App {
    let paint = |new: On<Add, Mirrored>, balls: Query<&Ball>, mut commands: Commands| {
        if let Ok(ball) = balls.get(new.entity) {
            commands.entity(new.entity).insert(Paint(ball.player));
        }
    };
    let mut app = app_with(MatchPlugin::<Arena>::default());
    app.insert_resource(peer).add_observer(paint);
    app
}

#[test]
fn a_late_guest_on_a_bad_link_mirrors_the_match() -> Result {
    let mut host = MatchHost::<Arena>::new(1, HostOptions::default().checksum_interval(1).record(true))?;
    host.join("ann", Role::Local)?;
    host.join("bob", Role::Player)?;
    let (mut server, mut client) = (viewer(host), viewer(MatchGuest::<Arena>::new(GuestOptions::default())));
    let (mut up, mut down) = (Link::default(), Link::default());
    let (mut known, mut reused_ids) = (BTreeMap::new(), 0);
    for frame in 0..280 {
        let fires = |player| arena::trigger(player, frame.into());
        let mut host = server.world_mut().resource_mut::<MatchHost<Arena>>();
        std::iter::from_fn(|| up.receive(frame)).for_each(|packet| host.receive("bob", &packet));
        host.set_input("ann", &fires(0))?;
        // Three ticks at a time.
        host.update(FRAME * (frame - frame % 3), |_, packet| down.send(frame, packet))?;
        if frame > 30 {
            let mut guest = client.world_mut().resource_mut::<MatchGuest<Arena>>();
            std::iter::from_fn(|| down.receive(frame)).for_each(|packet| guest.receive(&packet));
            guest.update(FRAME * frame, &fires(1), |packet| up.send(frame, packet))?;
        }
        server.update();
        client.update();

        for (entity, ball) in all::<Ball>(&mut client) {
            let (mirror, guest) =
                (client.world().entity(entity), client.world().resource::<MatchGuest<Arena>>());
            assert_eq!(mirror.get::<Paint>().unwrap().0, ball.player);
            let id = mirror.get::<BodyHandle>().unwrap().id();
            assert_eq!(
                mirror.get::<Transform>().unwrap().translation.truncate(),
                guest.motion(id)?.position.into()
            );
            reused_ids += u32::from(known.insert(entity, id).is_some_and(|old| old != id));
        }
    }
    let stats = client.world().resource::<MatchGuest<Arena>>().stats();
    assert!(stats.rollbacks > 10 && stats.checksums > 150 && stats.desyncs == 0, "{stats:?}");
    assert!(reused_ids > 10, "entities must have outlived their ids");
    assert_eq!(all::<Mirrored>(&mut client).len(), 3);
    assert_eq!(client.world().resource::<Score>(), server.world().resource::<Score>());

    // The host has told of each event once, and so has the guest since it joined.
    let host = server.world().resource::<MatchHost<Arena>>();
    let (mut replay, mut events) =
        (MatchReplay::<Simulation<Arena>>::open(&host.replay().unwrap(), "")?, Vec::new());
    while replay.step()? {
        events.extend(replay.world().events().iter().map(|event| (event.tick, event.kind)));
    }
    assert_eq!(Vec::from_iter(heard(&server).collisions.iter().map(|it| (it.tick, it.kind))), events);
    let Heard { collisions, cancelled } = heard(&client);
    let joined = collisions[0].tick;
    let (kept, real) =
        (collisions.len() - cancelled.len(), events.iter().filter(|event| event.0 >= joined).count());
    assert!(!cancelled.is_empty() && kept == real, "{kept} against {real}");

    let restored = MatchHost::<Arena>::from(Host::restore(&host.save(), HostOptions::default())?);
    let before = all::<Cannon>(&mut server)[0].0;
    server.insert_resource(restored).update();
    assert_eq!(all::<Cannon>(&mut server)[0].0, before);
    server.world_mut().remove_resource::<MatchHost<Arena>>();
    server.update();
    assert_eq!(all::<Mirrored>(&mut server).len(), 0);
    Ok(())
}
