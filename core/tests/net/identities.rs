//! What a caller keeps is never confused by the ids that a rollback reuses.

use isostep::net::{EventLedger, Identities, Notice, Predictor, Smoother};
use isostep::{BodyDef, BodyId, EventKind, Fx, JointDef, ShapeDef, World, WorldDef, fx};

fn range() -> World {
    let mut world = World::new(&WorldDef::new()).unwrap();
    world.spawn(&BodyDef::fixed().position((2, 0)).shape(ShapeDef::rectangle(1, 1))).unwrap();
    world
}

fn shot(lane: impl Into<Fx>) -> BodyDef {
    BodyDef::dynamic().position((0, lane.into())).velocity((20, 0)).shape(ShapeDef::circle(fx!(0.1)))
}

#[test]
fn a_shot_keeps_its_identity_when_another_takes_its_id() {
    // Names from a counter are as unreliable as ids. The own shot is made again exactly, or nearly.
    for names in [None, Some(["shots/1", "shots/2"])] {
        for (gap, error, lateness) in [(fx!(5), fx!(0), 0), (fx!(0.3), fx!(0), 0), (fx!(0.5), fx!(0.1), 4)] {
            let named =
                |def: BodyDef, index: usize| names.map_or(def.clone(), |names| def.name(names[index]));
            let (mut world, mut identities) = (range(), Identities::new());
            identities.update(&world);
            let before = world.snapshot();
            let predicted = world.spawn(&named(shot(0), 0)).unwrap();
            world.step();
            identities.update(&world);
            let (body, shape) = (identities.of_body(predicted), identities.of_shape(predicted.shape(0)));

            world.restore(&before);
            assert_eq!(world.spawn(&named(shot(gap), 0)), Ok(predicted));
            (0..lateness).for_each(|_| world.step());
            let again = world.spawn(&named(shot(error), 1)).unwrap();
            identities.update(&world);
            assert_eq!(identities.body(&world, body), Some(again));
            assert_eq!(identities.shape(&world, shape), Some(again.shape(0)));
            assert_ne!(identities.of_body(predicted), body);
        }
    }
}

#[test]
fn what_is_not_made_again_finds_nothing() {
    // The identities may begin before the prediction or after it.
    for is_followed in [true, false] {
        let (mut world, mut identities) = (range(), Identities::new());
        let (wall, before) = (world.bodies().next().unwrap().id(), world.snapshot());
        if is_followed {
            identities.update(&world);
        }
        let predicted = world.spawn(&shot(0)).unwrap();
        identities.update(&world);
        let (mine, old) = (identities.of_body(predicted), identities.of_body(wall));
        world.restore(&before);
        world.spawn(&shot(3)).unwrap();
        identities.update(&world);
        assert_eq!((identities.body(&world, mine), identities.body(&world, old)), (None, Some(wall)));
    }
}

#[test]
fn added_shapes_and_joints_keep_their_identities() {
    let (mut world, mut identities) = (range(), Identities::new());
    let [hull, ann, bob] = [0, 5, 10].map(|lane| world.spawn(&shot(lane)).unwrap());
    identities.update(&world);
    let before = world.snapshot();
    let equip = |world: &mut World, owner: BodyId, size: i32| {
        let shape = world.add_shape(hull, &ShapeDef::circle(size)).unwrap();
        (shape, world.add_joint(&JointDef::weld(hull, owner, (0, 0))).unwrap())
    };
    let predicted = equip(&mut world, ann, 1);
    world.step();
    identities.update(&world);
    let (shape, joint) = (identities.of_shape(predicted.0), identities.of_joint(predicted.1));
    for is_made_again in [false, true] {
        world.restore(&before);
        assert_eq!(equip(&mut world, bob, 2), predicted);
        let again = is_made_again.then(|| equip(&mut world, ann, 1));
        world.step();
        identities.update(&world);
        assert_eq!((identities.shape(&world, shape), identities.joint(&world, joint)), again.unzip());
    }
}

#[test]
fn a_hit_is_heard_once_though_its_shot_has_another_id_and_is_gone() {
    let (mut world, mut ledger) = (range(), EventLedger::new());
    world.step();
    ledger.record_in(&world, world.events());
    let (before, mut notices) = (world.snapshot(), Vec::new());
    for lanes in [&[0][..], &[4, 0]] {
        world.restore(&before);
        lanes.iter().for_each(|&lane| drop(world.spawn(&shot(lane))));
        for _ in 0..12 {
            world.step();
            if let Some(hit) = world.events().iter().find(|event| event.kind == EventKind::Hit).copied() {
                world.remove(hit.a.body).unwrap();
            }
            ledger.record_in(&world, world.events());
        }
        notices.extend(ledger.drain());
    }
    assert!(notices.iter().all(|notice| matches!(notice, Notice::Delivered(_))), "{notices:?}");
    assert_eq!(
        notices.iter().filter(|n| matches!(n, Notice::Delivered(e) if e.kind == EventKind::Hit)).count(),
        1
    );
}

#[test]
fn a_correction_is_not_drawn_on_another_players_shot() {
    for gap in [fx!(0.4), fx!(2)] {
        let (mut world, mut smoother) = (range(), Smoother::new());
        smoother.before_correction(&world);
        smoother.after_correction(&world);
        let before = world.snapshot();
        world.spawn(&shot(5)).unwrap();
        world.step();
        smoother.before_correction(&world);
        world.restore(&before);
        let [theirs, mine] = [gap + 5, fx!(4.9)].map(|lane| world.spawn(&shot(lane)).unwrap());
        world.step();
        smoother.after_correction(&world);
        let lane = |body| smoother.motion(&world, body, Fx::ONE).unwrap().position.y;
        assert_eq!((lane(theirs), lane(mine)), (gap + 5, fx!(5)));
    }
}

#[test]
fn a_predicted_shot_is_not_drawn_from_the_servers_shot_of_that_id() {
    let (mut server, mut client, mut predictor) = (range(), range(), Predictor::new());
    let play = |world: &mut World, lanes: &[i32]| {
        lanes.iter().for_each(|&lane| drop(world.spawn(&shot(lane))));
        world.step();
    };
    for (number, (own, all)) in (1..).zip([(&[][..], &[-9][..]), (&[5], &[7, 5])]) {
        predictor.push(own).unwrap();
        while let Some(lanes) = predictor.next_step(&mut client, &mut ()) {
            play(&mut client, lanes);
        }
        play(&mut server, all);
        predictor.reconcile(&server.snapshot(), (), number).unwrap();
        assert!(predictor.next_step(&mut client, &mut ()).is_none());
    }
    let lanes =
        client.moving_bodies().map(|body| predictor.smoother().motion(&client, body.id(), Fx::ONE).unwrap());
    assert_eq!(lanes.map(|motion| motion.position.y).collect::<Vec<_>>(), [-9, 7, 5].map(Fx::from));
}
