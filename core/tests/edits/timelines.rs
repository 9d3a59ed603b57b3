//! A world that is edited, queried and rolled back, against one that has only its bytes.

use std::collections::BTreeMap;
use std::fmt::Debug;

use isostep::{
    BodyDef, BodyId, BodyKind, Explosion, Fx, JointDef, MotionTracker, Mover, QueryFilter, ShapeDef,
    Snapshot, Vec2, World,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{crate_at, earth, run, sleepers, square, terrain, tile_at};

const WIDTH: i32 = 48;

/// Sleepers on two kinds of ground: tiles that are shapes of one body, and below them tiles that are bodies.
fn village() -> World {
    let mut world = earth();
    terrain(&mut world, WIDTH, WIDTH);
    for index in WIDTH..3 * WIDTH {
        world.spawn(&BodyDef::fixed().position(tile_at(index, WIDTH)).shape(square())).unwrap();
    }
    for x in (1..WIDTH).step_by(3) {
        let low = world.spawn(&crate_at(x)).unwrap();
        let high = world.spawn(&crate_at(x).position((x, Fx::HALF * 3)).name(format!("top {x}"))).unwrap();
        if x % 2 == 0 {
            world.add_joint(&JointDef::weld(low, high, (x, 1)).name(format!("weld {x}"))).unwrap();
        }
    }
    run(&mut world, 40);
    world
}

/// Makes one edit. Some are refused, and that too must be the same in both worlds.
fn edit(world: &mut World, [what, a, b]: [u16; 3]) -> impl Debug + PartialEq + use<> {
    let pick = |ids: Vec<BodyId>, by: u16| ids.get(usize::from(by) % ids.len().max(1)).copied();
    let ground = BodyId::from_bits(1);
    let any = pick(world.bodies().map(|body| body.id()).collect(), a).unwrap_or(ground);
    let [one, other] =
        [a, b].map(|by| pick(world.moving_bodies().map(|body| body.id()).collect(), by).unwrap_or(ground));
    let joint = world.joints().nth(usize::from(a % 8)).map(|joint| joint.id());
    let at = Vec2::from((i32::from(b) % WIDTH, Fx::from(i32::from(a % 4)) - Fx::HALF));
    let kind = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][usize::from(b % 3)];
    let shape = match a % 5 {
        0 => ShapeDef::circle(2).sensor(true),
        1 => ShapeDef::polygon([(-1, 0), (0, 1), (1, 0), (0, 2)]),
        2 => square().surface_speed(1),
        _ => square(),
    };
    match what % 20 {
        0 => world.spawn(&BodyDef::new(kind).position(at).shape(shape)).map(drop),
        1 => {
            let def = BodyDef::new(kind).key(u32::from(a % 4) << 20).name(format!("top {}", b % 9));
            world.spawn(&def.position(at).shape(shape)).map(drop)
        }
        2 => world.remove(any),
        3 => world.remove(one),
        4 => world.remove_shape(ground.shape(b % WIDTH as u16)),
        5 => world.add_shape(ground, &shape.offset(at)).map(drop),
        6 => world.set_shape(any.shape(0), &shape),
        7 => world.add_shape(one, &shape.offset((0, 1))).map(drop),
        8 => world.set_position(any, at),
        9 => world.set_kind(if a % 2 == 0 { one } else { any }, kind),
        10 => world.set_user_data(one, b.into()),
        11 => world.set_velocity(one, (i32::from(b % 3) * 20, 0)),
        12 => world.add_joint(&JointDef::filter(one, other)).map(drop),
        13 => world
            .add_joint(&JointDef::revolute(any, other, world.body(other).map_or(at, |body| body.position())))
            .map(drop),
        14 => joint.map_or(Ok(()), |joint| world.remove_joint(joint)),
        15 => world.explode(&Explosion::new(at, 1, 2)),
        16 => world.move_character(one, &Mover::new(world).mass(1), (30, -10)).map(drop),
        17 | 18 => world.apply_force(one, (i32::from(b % 5), 9)),
        _ => world.wake(one),
    }
}

/// What queries say of a strip of the world.
fn observe(world: &World, x: u16) -> impl Debug + PartialEq + use<> {
    let (x, all) = (i32::from(x) % WIDTH, QueryFilter::new().sensors(true));
    let shapes = world.overlap_box((x - 4, -9), (x + 4, 9), all).unwrap();
    let contacts: Vec<_> = shapes.iter().take(6).map(|shape| world.contacts(shape.body)).collect();
    (shapes, contacts, world.cast_ray_all((-9, 2), (2 * x, -2), all), world.find_body(&format!("top {x}")))
}

/// Edits, then so many steps, and then a rollback of so many rounds.
type Round = (Vec<[u16; 3]>, u32, usize);

fn any_round() -> impl Strategy<Value = Round> {
    let steps = prop_oneof![6 => 0..3u32, 1 => Just(35)];
    (prop::collection::vec(any::<[u16; 3]>(), 0..7), steps, prop_oneof![3 => Just(0), 1 => 1..6usize])
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_world_edited_and_rolled_back_equals_one_read_from_its_bytes(rounds in prop::collection::vec(any_round(), 40)) {
        let mut world = village();
        prop_assert_eq!(sleepers(&world), 32);
        let (mut saves, mut remote) = (vec![world.snapshot()], world.snapshot());
        let (mut tracker, mut tracked) = (MotionTracker::default(), BTreeMap::new());
        for (edits, steps, rollback) in rounds {
            let mut fresh = World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
            fresh.set_exhaustive_broad_phase(steps == 1);
            for numbers in edits {
                prop_assert_eq!(edit(&mut world, numbers), edit(&mut fresh, numbers));
                // Its lists are in order before each edit, while those of `world` stay as the edits leave them.
                fresh.restore(&fresh.snapshot());
                prop_assert_eq!(world.checksum(), fresh.checksum());
                if numbers[1] % 4 != 0 {
                    prop_assert_eq!(observe(&world, numbers[2]), observe(&World::from_snapshot(&fresh.snapshot()), numbers[2]));
                }
            }
            for _ in 0..steps {
                world.step();
                fresh.step();
                prop_assert_eq!(world.events(), fresh.events());
            }
            let now = world.snapshot();
            prop_assert!(now == fresh.snapshot(), "{:?}", now.diff(&fresh.snapshot()).first());
            remote = remote.apply_delta(&now.delta_from(&remote)).unwrap();
            prop_assert!(remote == now);
            prop_assert_eq!([fresh.hash(), remote.hash()], [world.hash(); 2]);
            prop_assert_eq!([fresh.checksum(), remote.checksum()], [world.checksum(); 2]);

            let pose = |body: isostep::Body| (body.position(), body.angle(), body.velocity());
            tracker.update(&world, steps != 2, &mut |id, body| {
                _ = match body {
                    Some(body) => tracked.insert(id, pose(body)),
                    None => tracked.remove(&id),
                }
            });
            prop_assert!(steps == 2 || tracked == world.bodies().map(|body| (body.id(), pose(body))).collect());

            saves.push(now);
            if rollback > 0 {
                saves.truncate(saves.len().saturating_sub(rollback).max(1));
                world.restore(saves.last().unwrap());
            }
        }
    }
}
