//! A restored world goes on exactly as the original did.

use isostep::{BodyDef, BodyId, Error, Snapshot, StateHash, World};

use crate::support::*;

/// A fresh world that shares nothing with this one.
fn through_bytes(world: &World) -> World {
    World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap())
}

fn future(world: &mut World, ticks: usize) -> Vec<StateHash> {
    let step = |_| {
        world.step();
        world.hash()
    };
    (0..ticks).map(step).collect()
}

/// A pyramid on a floor, from the bottom row up.
fn pyramid(world: &mut World, rows: i32) -> Vec<BodyId> {
    floor(world);
    let places = (0..rows)
        .flat_map(|row| (0..rows - row).map(move |i| (f64::from(2 * i + row) / 2.0, f64::from(row))));
    places.map(|(x, y)| dynamic(world, x, y + 0.5, rectangle(1.0, 1.0))).collect()
}

#[test]
fn a_shoved_stack_can_be_restored_at_every_tick() {
    let mut world = earth();
    let blocks = pyramid(&mut world, 4);
    world.spawn(&BodyDef::kinematic().position((-2, 1)).velocity((4, 0)).shape(rectangle(1.0, 1.5))).unwrap();
    let mut saves = Vec::new();
    for _ in 0..120 {
        saves.push(world.snapshot());
        world.step();
    }
    assert!(position(&world, blocks[0])[0] > 3.0);
    for (tick, save) in saves.iter().enumerate() {
        world.restore(save);
        for later in &saves[tick + 1..] {
            world.step();
            assert!(world.snapshot() == *later, "restored at {tick}, differs at {}", world.tick());
        }
    }
}

/// Set for the copy of the test program that plays the other process.
const HANDOVER: &str = "ISOSTEP_TEST_HANDOVER";

#[test]
fn two_hundred_moving_bodies_go_on_alike_in_a_fresh_process() {
    let checksums = |mut world: World| -> String {
        let step = |_| {
            world.step();
            format!("{:016x}", world.checksum())
        };
        (0..1_000).map(step).collect()
    };
    if let Some(path) = std::env::var_os(HANDOVER) {
        let snapshot = Snapshot::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        return println!("{}", checksums(World::from_snapshot(&snapshot)));
    }
    let mut world = earth();
    floor(&mut world);
    for i in 0..200 {
        let shape = if i % 3 == 0 { circle(0.4) } else { rectangle(0.9, 0.6) };
        let def = BodyDef::dynamic().position((i % 17, 1 + i / 17)).angular_velocity(i % 7 - 3);
        world.spawn(&def.shape(shape)).unwrap();
    }
    future(&mut world, 45);
    assert!(world.moving_bodies().all(|body| !body.is_asleep()));

    let path = format!("{}/handover-{}.snapshot", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    std::fs::write(&path, world.snapshot().to_bytes()).unwrap();
    let mut other = std::process::Command::new(std::env::current_exe().unwrap());
    let output =
        other.args(["go_on_alike_in_a_fresh_process", "--nocapture"]).env(HANDOVER, &path).output().unwrap();
    std::fs::remove_file(path).unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(&checksums(world)));
}

#[test]
fn a_sleeping_pile_and_its_copy_take_a_blow_alike() {
    let mut world = earth();
    let blocks = pyramid(&mut world, 7);
    future(&mut world, 180);
    assert!(world.moving_bodies().all(|body| body.is_asleep()));
    let [original, copy] = [through_bytes(&world), world].map(|mut world| {
        let ball = BodyDef::dynamic().position((-6, 3)).velocity((30, 0)).shape(circle(0.7).density(8));
        world.spawn(&ball).unwrap();
        let hashes = future(&mut world, 240);
        assert!(position(&world, blocks[27])[1] < 5.0, "the top block is still up");
        hashes
    });
    assert_eq!(original, copy);
}

#[test]
fn a_restore_undoes_spawns_removals_and_edits() {
    let mut world = earth();
    let (ground, a) = (floor(&mut world), dynamic(&mut world, 0.0, 0.5, rectangle(1.0, 1.0)));
    world.set_velocity(a, (6, 0)).unwrap();
    let (save, expected) = (world.snapshot(), future(&mut through_bytes(&world), 90));

    let b = dynamic(&mut world, 2.0, 0.5, circle(0.5));
    world.remove(a).unwrap();
    world.edit_shape(ground.shape(0), |shape| shape.friction = 0.into()).unwrap();
    world.set_user_data(ground, 7).unwrap();
    world.random_u64();
    future(&mut world, 10);
    world.restore(&save);

    assert_eq!(world.body(b).unwrap_err(), Error::UnknownBody(b));
    assert_eq!(world.apply_impulse(b, (1, 0)), Err(Error::UnknownBody(b)));
    assert_eq!(world.shape(ground.shape(0)).unwrap().friction, fx(0.6));
    assert_eq!(future(&mut world, 90), expected);
    assert_near(position(&world, a)[0], 3.0, 0.1);
}

#[test]
fn a_mispredicted_spawn_leaves_no_trace_in_later_ids_or_hashes() {
    let [mistaken, correct] = [true, false].map(|mispredicts| {
        let mut world = earth();
        pyramid(&mut world, 3);
        future(&mut world, 5);
        if mispredicts {
            let save = world.snapshot();
            dynamic(&mut world, 1.0, 3.0, circle(0.9));
            future(&mut world, 20);
            world.restore(&save);
        }
        future(&mut world, 3);
        (dynamic(&mut world, 0.7, 5.0, rectangle(2.0, 0.4)), future(&mut world, 120))
    });
    assert_eq!(mistaken, correct);
}
