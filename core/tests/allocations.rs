//! A program of its own, since counting replaces the global allocator.

use isostep::{BodyDef, Fx, QueryFilter, ShapeDef, World, WorldDef};

fn settled_heap() -> World {
    let mut world = World::new(&WorldDef::new().gravity((0, -10)).sleep(false)).unwrap();
    world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(40, 2))).unwrap();
    for x in [-7, 7] {
        world.spawn(&BodyDef::fixed().position((x, 20)).shape(ShapeDef::rectangle(2, 40))).unwrap();
    }
    for index in 0..100 {
        let shape = if index % 3 == 0 { ShapeDef::circle(Fx::ONE / 2) } else { ShapeDef::rectangle(1, 1) };
        let position = (Fx::from(index % 7 - 3) * 3 / 2, Fx::from(index) / 4 + Fx::from(2));
        world.spawn(&BodyDef::dynamic().position(position).shape(shape)).unwrap();
    }
    let settling = allocation_counter::measure(|| (0..600).for_each(|_| world.step()));
    assert!(settling.count_total > 0, "the counter sees nothing");
    world
}

#[test]
fn rollback_frames_of_a_settled_heap_allocate_nothing() {
    let mut world = settled_heap();
    let mut ring = vec![world.snapshot(); 9];
    let mut frame = || {
        world.restore(&ring[0]);
        for slot in &mut ring[1..] {
            world.step();
            world.save_into(slot);
            std::hint::black_box(world.checksum());
        }
        ring.rotate_left(1);
    };
    // The first frame is no rollback, the second is the first to be recorded, and the third the first to copy.
    (0..3).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(|| (0..50).for_each(|_| frame())).count_total, 0);
}

#[test]
fn rollback_frames_that_reuse_some_islands_allocate_nothing() {
    let mut world = settled_heap();
    let player = BodyDef::dynamic().position((15, 2)).shape(ShapeDef::circle(1));
    let player = world.spawn(&player).unwrap();
    let mut ring = vec![world.snapshot(); 9];
    let mut frame = |push: i32| {
        world.restore(&ring[0]);
        world.set_velocity(player, (push % 2 * 2 - 1, 0)).unwrap();
        for slot in &mut ring[1..] {
            world.step();
            world.save_into(slot);
        }
        ring.rotate_left(1);
    };
    (0..20).for_each(&mut frame);
    assert_eq!(allocation_counter::measure(|| (0..50).for_each(&mut frame)).count_total, 0);
    assert!(world.reused_bodies() > 50 * 7 * 100);
}

#[test]
fn editing_settings_allocates_nothing() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    let edit = || world.edit_settings(|settings| settings.gravity = (0, -9).into()).unwrap();
    assert_eq!(allocation_counter::measure(edit).count_total, 0);
    assert_eq!(world.gravity(), (0, -9).into());
}

#[test]
fn visitors_and_nearest_searches_allocate_nothing() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    for index in 0..400 {
        world
            .spawn(&BodyDef::dynamic().position((index % 20, index / 20)).shape(ShapeDef::circle(1)))
            .unwrap();
    }
    let (all, mut found, mut visits) = (QueryFilter::new(), Vec::new(), 0);
    let mut search = || {
        for size in [2, 50] {
            world.for_each_in_circle((0, 0), size, all, |_| visits += 1).unwrap();
            world.for_each_in_box((0, 0), (size, size), all, |_| visits += 1).unwrap();
            world.k_nearest((0, 0), size, 9, all, |_| true, &mut found).unwrap();
            assert_eq!(world.nearest((0, 0), size, all, |_| true).unwrap(), Some(found[0]));
        }
    };
    search();
    assert_eq!(allocation_counter::measure(search).count_total, 0);
    assert!(visits > 1600);
}

#[cfg(feature = "ggrs")]
#[test]
fn the_requests_of_ggrs_are_carried_out_without_allocating() {
    use isostep::net::rollback::{Config, History, ggrs};

    let builder = ggrs::SessionBuilder::<Config<u8>>::new().with_num_players(1).unwrap();
    let (mut session, mut world) =
        (builder.with_check_distance(4).start_synctest_session().unwrap(), settled_heap());
    let mut history = History::new(&world, &(), 16);
    let mut frame = || {
        session.add_local_input(0, 0).unwrap();
        let requests = session.advance_frame().unwrap();
        let step = |world: &mut World, _: &mut (), _: &[_]| {
            world.step();
            Ok::<(), isostep::Error>(())
        };
        allocation_counter::measure(|| history.fulfill(requests, &mut world, &mut (), step).unwrap())
            .count_total
    };
    assert!((0..40).map(|_| frame()).sum::<u64>() > 0, "the counter sees nothing");
    assert_eq!((0..30).map(|_| frame()).sum::<u64>(), 0);
}
