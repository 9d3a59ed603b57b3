//! Lag compensation.

use isostep::net::{MatchReplay, Role};
use isostep::{BodyDef, Fx, QueryFilter, ShapeDef, Snapshot, World, WorldDef, fx};

use super::fog::{Fog, Keys, Order, Party};

/// Ann shoots ten times at the middle of a runner as it is drawn. It returns the party.
fn shoot_at_a_runner(def: WorldDef, route: (u64, u64, u64)) -> Party {
    let mut party = Party::new(Fog::start(def));
    party.invite("ann", Role::Player, route);
    party.host.join("bob", Role::Local).unwrap();
    party.order("bob", Order::Teleport((-19, 7).into()));
    party.run(4000);
    party.host.set_input("bob", &Keys { x: Fx::ONE, ..Keys::default() }).unwrap();
    while party.visitors[0].drawn("bob").is_none() {
        party.frame();
    }
    for _ in 0..10 {
        party.run(160);
        party.visitors[0].keys.aim = party.visitors[0].drawn("bob");
        party.frame();
        party.visitors[0].keys.aim = None;
    }
    party.run(1500);
    party
}

#[test]
fn a_shot_at_what_is_drawn_hits_and_the_replay_agrees() {
    for (rate, route) in [(30, (50, 0, 0)), (60, (20, 0, 0)), (20, (100, 10, 0)), (60, (50, 30, 10))] {
        let party = shoot_at_a_runner(WorldDef::new().tick_rate(rate), route);
        assert_eq!(party.host.game().units["ann"].hits, 10, "{rate} {route:?}");
        let mut replay = MatchReplay::<Fog>::open(&party.host.replay().unwrap(), "").unwrap();
        replay.index().unwrap();
        for tick in [replay.length() - 50, replay.length() - 70, replay.length()] {
            replay.seek(tick).unwrap();
        }
        assert_eq!((replay.game(), replay.world().hash()), (party.host.game(), party.host.world().hash()));
    }
}

#[test]
fn it_reaches_no_further_back_than_the_setting() {
    assert_eq!(
        shoot_at_a_runner(WorldDef::new().rewind_ticks(0), (50, 0, 0)).host.game().units["ann"].hits,
        0
    );
    assert_eq!(shoot_at_a_runner(WorldDef::new(), (350, 0, 0)).host.game().units["ann"].hits, 0);
    assert_eq!(
        shoot_at_a_runner(WorldDef::new().rewind_ticks(90), (350, 0, 0)).host.game().units["ann"].hits,
        10
    );
}

#[test]
fn rewinding_blends_two_ticks_changes_nothing_and_survives_a_save() {
    let mut world = World::new(&WorldDef::new().rewind_ticks(8).tick_rate(10)).unwrap();
    let runner = world.spawn(&BodyDef::kinematic().velocity((10, 0)).shape(ShapeDef::circle(1))).unwrap();
    (0..20).for_each(|_| world.step());
    world.set_position(runner, (100, 0)).unwrap();
    world.step();
    let hash = world.hash();
    let mut copy = World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    for world in [&mut world, &mut copy] {
        for (ticks, x) in
            [(fx!(0), fx!(101)), (fx!(0.5), fx!(20)), (fx!(2.25), fx!(18.75)), (fx!(99), fx!(13))]
        {
            let past = world.rewind(ticks);
            assert!((past.body(runner).unwrap().position().x - x).abs() < fx!(0.001), "{ticks}");
            assert_eq!(past.overlap_point((x, fx!(0.9)), QueryFilter::new()).unwrap().len(), 1);
        }
        assert_eq!(world.hash(), hash);
        assert_eq!(world.overlap_point((101, 0), QueryFilter::new()).unwrap().len(), 1);
    }
}
