//! Collision groups, wherever two shapes can meet.

use isostep::{BodyDef, EventKind, Filter, Mover, QueryFilter, ShapeDef, World, WorldDef};

use crate::support::{circle, fixed, position, rectangle};

/// Runs a check with a wall, a ball and whether the two should meet.
fn for_each_pair(check: impl Fn(ShapeDef, ShapeDef) -> bool) {
    const NONE: u32 = 0;
    const ALL: u32 = u32::MAX;
    let pairs = [
        (-3, -3, ALL, false),
        (i32::MIN, i32::MIN, ALL, false),
        (-3, -4, ALL, true),
        (-3, 3, ALL, true),
        (3, 3, NONE, true),
        (3, 4, NONE, false),
        (0, 0, NONE, false),
    ];
    for (first, second, mask, meets) in pairs {
        let (wall, ball) = (rectangle(0.2, 4.0).group(first).filter(1, mask), circle(0.2).group(second));
        assert_eq!(check(wall, ball), meets, "groups {first} and {second}, mask {mask}");
    }
}

fn space() -> World {
    World::new(&WorldDef::new()).unwrap()
}

#[test]
fn groups_decide_contacts_and_sweeps() {
    for (kind, speed, bullet) in
        [(BodyDef::fixed(), 3, false), (BodyDef::kinematic(), 200, false), (BodyDef::dynamic(), 200, true)]
    {
        for_each_pair(|wall, ball| {
            let mut world = space();
            let wall = world.spawn(&kind.clone().position((2, 0)).shape(wall)).unwrap();
            let ball =
                world.spawn(&BodyDef::dynamic().velocity((speed, 0)).bullet(bullet).shape(ball)).unwrap();
            (0..60).for_each(|_| world.step());
            position(&world, ball)[0] < position(&world, wall)[0]
        });
    }
}

#[test]
fn groups_decide_what_a_sensor_sees() {
    for speed in [3, 200] {
        for_each_pair(|wall, ball| {
            let mut world = space();
            fixed(&mut world, 2.0, 0.0, wall.sensor(true));
            world.spawn(&BodyDef::dynamic().velocity((speed, 0)).shape(ball)).unwrap();
            (0..60).any(|_| {
                world.step();
                world.events().iter().any(|event| event.kind == EventKind::SensorBegin)
            })
        });
    }
}

#[test]
fn groups_decide_what_a_query_sees() {
    for_each_pair(|wall, ball| {
        let mut world = space();
        fixed(&mut world, 2.0, 0.0, wall);
        assert!(world.cast_ray((0, 0), (4, 0), QueryFilter::new()).unwrap().is_some());
        let seen = world.cast_ray((0, 0), (4, 0), ball.filter.into()).unwrap().is_some();
        assert_eq!(world.overlap_point((2, 0), ball.filter.into()).unwrap().len(), usize::from(seen));
        seen
    });
}

#[test]
fn groups_decide_what_stops_a_character() {
    for_each_pair(|wall, ball| {
        let mut world = space();
        fixed(&mut world, 2.0, 0.0, wall);
        let hero = world.spawn(&BodyDef::kinematic().shape(ball)).unwrap();
        world.move_character(hero, &Mover::new(&world), (200, 0)).unwrap().position.x < 2
    });
}

#[test]
fn a_sleeping_body_falls_once_it_joins_the_group_of_its_support() {
    let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
    fixed(&mut world, 0.0, -1.0, rectangle(9.0, 1.0).group(-1));
    let block = world.spawn(&BodyDef::dynamic().shape(rectangle(1.0, 1.0))).unwrap();
    (0..60).for_each(|_| world.step());
    assert!(world.body(block).unwrap().is_asleep());
    world.edit_shape(block.shape(0), |shape| shape.filter = Filter::DEFAULT.group(-1)).unwrap();
    (0..60).for_each(|_| world.step());
    assert!(position(&world, block)[1] < -4.0);
}
