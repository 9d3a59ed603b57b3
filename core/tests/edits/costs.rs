//! Costs, as bytes allocated. Whatever is copied, hashed, cut or laid out again is allocated, so it shows here.

use std::hint::black_box;

use isostep::{BodyDef, BodyId, BodyKind, JointDef, MotionTracker, QueryFilter, ShapeDef, World};

use crate::{crate_at, earth, run, sleepers, square, terrain, tile_at};

const SMALL: i32 = 300;
const WIDTH: i32 = 30;

fn bytes(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_total
}

/// What 20 ticks of a networked game cost in each of its stages, and how long its deltas are.
fn stages(mut world: World, edit: &dyn Fn(&mut World, i32)) -> [(&'static str, u64); 9] {
    let names = ["edit", "query", "step", "save", "digests", "delta", "rollback", "tracking", "packet"];
    let (mut tracker, mut saves) = (MotionTracker::default(), Vec::new());
    let mut costs = [0; 9];
    for tick in 0..24 {
        if tick == 4 {
            costs = [0; 9];
        }
        let base = world.snapshot();
        costs[0] += bytes(|| edit(&mut world, tick));
        costs[1] += bytes(|| _ = world.cast_ray((0, 9), (0, -9), QueryFilter::new()).unwrap());
        costs[2] += bytes(|| world.step());
        costs[3] += bytes(|| saves.push(world.snapshot()));
        costs[4] += bytes(|| _ = black_box((world.checksum(), world.hash())));
        let (now, mut packet) = (world.snapshot(), Vec::new());
        costs[5] += bytes(|| {
            packet = now.delta_from(&base);
            assert_eq!(base.apply_delta(&packet).unwrap().checksum(), now.checksum());
        });
        costs[6] += bytes(|| {
            let from = (tick - 3).max(0);
            world.restore(&saves[from as usize]);
            for again in from + 1..=tick {
                edit(&mut world, again);
                world.step();
            }
        });
        assert!(world.snapshot() == now);
        costs[7] += bytes(|| tracker.update(&world, true, &mut |_, _| {}));
        costs[8] += packet.len() as u64;
    }
    std::array::from_fn(|stage| (names[stage], costs[stage]))
}

fn assert_in_proportion(build: impl Fn(i32) -> World, edit: impl Fn(&mut World, i32)) {
    let [small, large] = [SMALL, 10 * SMALL].map(|size| stages(build(size), &edit));
    assert!(small[0].1 > 0, "the counter sees nothing");
    for ((stage, small), (_, large)) in small.into_iter().zip(large) {
        assert!(large <= 2 * small, "{stage}: {small} bytes, and {large} in ten times the world");
    }
}

fn key(number: i32) -> BodyId {
    BodyId::from_key(number as u32)
}

fn with_balls(mut world: World) -> World {
    for x in 0..10 {
        world
            .spawn(&BodyDef::dynamic().position((3 * x, 1)).shape(ShapeDef::circle(1).restitution(1)))
            .unwrap();
    }
    world
}

fn named_tiles(size: i32) -> World {
    let mut world = earth();
    for index in 0..size {
        let def = BodyDef::fixed().key(index as u32).name(format!("tile {index}"));
        world.spawn(&def.position(tile_at(index, WIDTH)).shape(square())).unwrap();
    }
    with_balls(world)
}

/// Pairs of boxes, each pair joined, asleep on one floor. Their keys count from 0.
fn sleeping_pairs(size: i32) -> World {
    let mut world = earth();
    world.spawn(&BodyDef::fixed().position((3000, -1)).shape(ShapeDef::rectangle(8000, 2))).unwrap();
    for index in 0..size {
        world.spawn(&crate_at(2 * index).key(index as u32)).unwrap();
        if index % 2 == 1 {
            let rod = JointDef::distance(key(index - 1), key(index), (2 * index - 2, 1), (2 * index, 1));
            world.add_joint(&rod).unwrap();
        }
    }
    run(&mut world, 35);
    assert_eq!(sleepers(&world), size as usize);
    world
}

#[test]
fn digging_building_and_moving_tiles_cost_the_same_in_ten_times_the_level() {
    assert_in_proportion(named_tiles, |world, tick| {
        world.remove(key(7 * tick)).unwrap();
        world.set_position(key(7 * tick + 1), (tick, 20)).unwrap();
        world
            .spawn(&BodyDef::fixed().name(format!("wall {tick}")).position((tick, 9)).shape(square()))
            .unwrap();
    });
}

#[test]
fn editing_one_shape_costs_the_same_in_ten_times_the_terrain() {
    let build = |size| {
        let mut world = earth();
        terrain(&mut world, size, WIDTH);
        with_balls(world)
    };
    assert_in_proportion(build, |world, tick| {
        let ground = BodyId::from_bits(1);
        world.remove_shape(ground.shape(7 * tick as u16)).unwrap();
        world.edit_shape(ground.shape(7 * tick as u16 + 1), |shape| shape.friction = 2.into()).unwrap();
        world.add_shape(ground, &square().offset((tick, 9))).unwrap();
    });
}

#[test]
fn jointed_bodies_come_and_go_at_the_same_cost_among_ten_times_the_sleepers() {
    assert_in_proportion(sleeping_pairs, |world, tick| {
        let halves = [0, 1].map(|half| 1_000_000 + 2 * tick + half);
        for half in halves {
            world.spawn(&crate_at(0).key(half as u32).position((tick, 50 + half % 2))).unwrap();
            if tick >= 4 {
                world.remove(key(half - 8)).unwrap();
            }
        }
        world.add_joint(&JointDef::revolute(key(halves[0]), key(halves[1]), (tick, 50))).unwrap();
    });
}

#[test]
fn waking_or_removing_a_sleeper_costs_the_same_among_ten_times_as_many() {
    assert_in_proportion(sleeping_pairs, |world, tick| {
        world.apply_impulse(key(10 * tick), (0, 1)).unwrap();
        world.remove(key(10 * tick + 2)).unwrap();
        world.set_user_data(key(10 * tick + 4), 1).unwrap();
    });
}

#[test]
fn sleepers_cost_a_save_no_memory() {
    let [small, large] = [SMALL, 10 * SMALL].map(sleeping_pairs).map(|world| bytes(|| _ = world.snapshot()));
    assert_eq!(small, large);
}

fn assert_linear(build: impl Fn(&mut World, i32)) {
    let [small, large] = [SMALL, 10 * SMALL].map(|size| {
        let mut world = earth();
        bytes(|| (0..size).for_each(|index| build(&mut world, index)))
    });
    assert!(small > 0 && large <= 20 * small, "{small} bytes, and {large} for ten times as many");
}

#[test]
fn building_with_a_query_before_each_spawn_is_linear() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        assert_linear(|world, index| {
            let position = tile_at(index, WIDTH);
            assert_eq!(world.overlap_point(position, QueryFilter::new()), Ok(Vec::new()));
            world.spawn(&BodyDef::new(kind).position(position).shape(square())).unwrap();
        });
    }
}

#[test]
fn building_a_body_shape_by_shape_is_linear() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        assert_linear(|world, index| {
            if index == 0 {
                world.spawn(&BodyDef::new(kind).key(0)).unwrap();
            }
            world.add_shape(key(0), &square().offset(tile_at(index, WIDTH))).unwrap();
        });
    }
}

#[test]
fn worlds_that_begin_from_one_snapshot_share_the_index_of_its_level() {
    let start = named_tiles(10 * SMALL).snapshot();
    let mut worlds = [World::from_snapshot(&start), World::from_snapshot(&start)];
    let [first, second] = worlds.each_mut().map(|world| bytes(|| world.step()));
    assert!(10 * second < first, "{first} bytes, and then {second}");
    let holds_tile =
        |world: &World| world.overlap_point(tile_at(99, WIDTH), QueryFilter::new()).unwrap().len();
    worlds[0].remove(key(99)).unwrap();
    assert_eq!(worlds.each_ref().map(holds_tile), [0, 1]);
}
