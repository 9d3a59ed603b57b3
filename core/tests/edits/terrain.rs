//! One body of many shapes.

use isostep::limits::MAX_SHAPES;
use isostep::{BodyDef, BodyKind, Fx, JointDef, ShapeDef, Snapshot, World};

use crate::{crate_at, earth, run, sleepers, square, terrain};

#[test]
fn an_edit_of_one_shape_wakes_only_what_is_near_it() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        for way in ["remove", "move", "friction", "add"] {
            let mut world = earth();
            let ground = terrain(&mut world, 60, 60);
            world.set_kind(ground, kind).unwrap();
            let [near, ..] = [10, 13, 50].map(|x| world.spawn(&crate_at(x)).unwrap());
            let lamp = world.spawn(&crate_at(30).position((30, -5))).unwrap();
            world.add_joint(&JointDef::distance(ground, lamp, (30, -1), (30, -5))).unwrap();
            run(&mut world, 60);
            assert_eq!(sleepers(&world), 4);
            match way {
                "remove" => world.remove_shape(ground.shape(10)),
                "move" => world.set_shape(ground.shape(10), &square().offset((0, -20))),
                "friction" => world.edit_shape(ground.shape(10), |shape| shape.friction = 0.into()),
                _ => world.add_shape(ground, &square().offset((9, Fx::HALF))).map(drop),
            }
            .unwrap();
            // What is to wake is part of the state.
            let mut world =
                World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
            world.step();
            assert!(!world.body(near).unwrap().is_asleep() && sleepers(&world) == 3, "{kind:?}, {way}");
        }
    }
}

#[test]
fn bodies_have_the_same_contacts_asleep_as_awake() {
    let mut world = earth();
    let ground = terrain(&mut world, 9, 9);
    let stack = [1, 3, 5].map(|y| world.spawn(&crate_at(4).position((4, Fx::HALF * y))).unwrap());
    let touched = |world: &World| {
        let others =
            |body| world.contacts(body).unwrap().iter().map(|contact| contact.other).collect::<Vec<_>>();
        [ground, stack[0], stack[1], stack[2]].map(others)
    };
    run(&mut world, 20);
    let awake = touched(&world);
    assert!(sleepers(&world) == 0 && awake[2].len() == 2 && !awake[0].is_empty());
    run(&mut world, 60);
    assert_eq!((sleepers(&world), touched(&world)), (3, awake));
}

#[test]
fn a_body_goes_on_taking_shapes_and_gives_no_index_that_is_in_use() {
    let mut world = earth();
    let ground = terrain(&mut world, 3, 3);
    world.remove_shape(ground.shape(1)).unwrap();
    let (dot, mut indexes) = (ShapeDef::circle(1), Vec::new());
    for _ in 0..MAX_SHAPES {
        let shape = world.add_shape(ground, &dot).unwrap();
        world.remove_shape(shape).unwrap();
        indexes.push(shape.index);
    }
    assert!(indexes.into_iter().eq((3..=65_534).chain([1, 3, 4])));
    let mut copy = World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert_eq!(copy.add_shape(ground, &dot), Ok(ground.shape(5)));
}

#[test]
fn a_full_body_takes_a_shape_again_once_one_has_gone() {
    let (mut world, dot) = (earth(), ShapeDef::circle(1));
    let full = world.spawn(&(0..MAX_SHAPES).fold(BodyDef::fixed(), |def, _| def.shape(dot.clone()))).unwrap();
    assert!(world.add_shape(full, &dot).unwrap_err().to_string().contains("shapes on a body"));
    world.remove_shape(full.shape(40_000)).unwrap();
    assert_eq!(world.add_shape(full, &dot), Ok(full.shape(40_000)));
}
