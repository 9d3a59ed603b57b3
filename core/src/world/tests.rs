//! What edits and queries cost, in [steps of work](crate::work).

use alloc::vec::Vec;

use crate::{
    BodyDef, BodyId, BodyKind, Explosion, Fx, JointDef, QueryFilter, ShapeDef, World, WorldDef, work,
};

fn ball(index: i32) -> BodyDef {
    BodyDef::dynamic().position((index % 40 * 2, index / 40 * 2)).shape(ShapeDef::circle(Fx::HALF))
}

/// Balls that do not touch, welded in pairs.
fn field(count: i32, asleep: bool) -> (World, Vec<BodyId>) {
    let mut world = World::new(&WorldDef::new().tick_rate(10).sleep(asleep)).unwrap();
    let bodies: Vec<_> = (0..count).map(|index| world.spawn(&ball(index)).unwrap()).collect();
    for pair in bodies.chunks(2) {
        world.add_joint(&JointDef::weld(pair[0], pair[1], world.body(pair[0]).unwrap().position())).unwrap();
    }
    (0..7).for_each(|_| world.step());
    assert!(world.bodies().all(|body| body.is_asleep() == asleep));
    (world, bodies)
}

/// Edits each body in both orders, with and without a query after each, and then steps.
#[track_caller]
fn assert_linear(asleep: bool, edit: impl Fn(&mut World, BodyId)) {
    let fields = [200, 2000].map(|count| field(count, asleep));
    for (reversed, queried) in [(false, false), (true, false), (false, true), (true, true)] {
        let [small, large] = fields.clone().map(|(mut world, mut bodies)| {
            if reversed {
                bodies.reverse();
            }
            work::measure(|| {
                for body in bodies {
                    edit(&mut world, body);
                    if queried {
                        world.overlap_point((1, 1), QueryFilter::new()).unwrap();
                    }
                }
                world.step();
            })
        });
        // The trees are a level higher, which adds up to a half. Quadratic work would give 100 times.
        assert!(small >= 200 && large <= 20 * small, "{small} steps, and {large} for ten times the bodies");
    }
}

#[test]
fn waking_sleepers_one_by_one_is_linear() {
    assert_linear(true, |world, body| world.apply_impulse(body, (1, 0)).unwrap());
    assert_linear(true, |world, body| world.apply_force(body, (1, 0)).unwrap());
}

#[test]
fn removing_jointed_bodies_is_linear() {
    for asleep in [false, true] {
        assert_linear(asleep, |world, body| world.apply_force(body, (1, 0)).and(world.remove(body)).unwrap());
    }
}

#[test]
fn spawning_by_key_and_changing_bodies_are_linear() {
    assert_linear(false, |world, body| _ = world.spawn(&ball(body.0 as i32 + 4000).key(body.0)).unwrap());
    assert_linear(false, |world, body| world.set_kind(body, BodyKind::Kinematic).unwrap());
    assert_linear(false, |world, body| world.edit_body(body, |body| body.lock_x = true).unwrap());
}

#[test]
fn an_explosion_among_sleepers_is_linear() {
    let [small, large] = [200, 2000].map(|count| {
        let (mut world, _) = field(count, true);
        let steps = work::measure(|| world.explode(&Explosion::new((-1, -1), 500, 1)).unwrap());
        assert!(world.bodies().all(|body| !body.is_asleep()));
        steps
    });
    // The tables are a level higher.
    assert!(large <= 13 * small, "{small} steps, and {large} for ten times the bodies");
}

#[test]
fn a_world_that_never_steps_does_not_fill_with_removed_bodies() {
    let (mut world, _) = field(10, false);
    for _ in 0..1000 {
        let body = world.spawn(&ball(99)).unwrap();
        world.remove(body).unwrap();
    }
    assert!(world.state.moving.len() < 100 && world.body_count() == 10);
}

#[test]
fn one_fast_body_far_away_costs_the_others_nothing() {
    let circle = ShapeDef::circle(Fx::from_ratio(3, 10));
    let (plain, compound) =
        (BodyDef::dynamic().shape(circle.clone()), circle.clone().offset((0, Fx::ONE / 8)));
    let sensor = circle.clone().sensor(true);
    for def in [plain.clone(), plain.clone().bullet(true), plain.clone().shape(compound), plain.shape(sensor)]
    {
        let [slow, fast] = [1, 300].map(|speed| {
            let mut world = World::new(&WorldDef::new()).unwrap();
            for index in 0..400 {
                world.spawn(&def.clone().position((index % 20, index / 20)).velocity((15, 0))).unwrap();
            }
            world
                .spawn(&BodyDef::kinematic().position((0, -500)).velocity((0, -speed)).shape(circle.clone()))
                .unwrap();
            work::measure(|| (0..10).for_each(|_| world.step()))
        });
        assert!(fast * 10 <= slow * 11, "{slow} steps, and {fast} with the fast body");
    }
}

#[test]
fn the_nearest_shape_is_found_without_a_look_at_the_rest() {
    let (world, _) = field(2000, false);
    let search = || assert!(world.nearest((41, 41), 2000, QueryFilter::new(), |_| true).unwrap().is_some());
    search();
    assert!((1..100).contains(&work::measure(search)));
}

#[test]
fn a_search_by_category_does_not_look_at_the_other_shapes_in_range() {
    let (mut world, bodies) = field(2000, false);
    world.edit_shape(bodies[0].shape(0), |shape| shape.filter.category = 2).unwrap();
    let enemies = QueryFilter::new().mask(2);
    let search = || {
        assert_eq!(world.nearest((41, 41), 2000, enemies, |_| true).unwrap().unwrap().shape.body, bodies[0]);
        assert_eq!(world.overlap_box((-9, -9), (999, 999), enemies).unwrap(), [bodies[0].shape(0)]);
    };
    search();
    assert!((1..20).contains(&work::measure(search)));
}

#[test]
fn the_room_for_a_first_steps_events_is_given_back() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    for index in 0..900 {
        let def = BodyDef::dynamic().position((index % 30, index / 30));
        world.spawn(&def.shape(ShapeDef::rectangle(1, 1))).unwrap();
    }
    world.step();
    assert!(world.events().len() > 3000);
    (0..2).for_each(|_| world.step());
    assert!(world.events.capacity() < 900);
}
