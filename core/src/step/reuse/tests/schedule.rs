//! When a world records by itself, and how much it keeps.

use alloc::vec::Vec;

use crate::{BodyDef, BodyId, Fx, ShapeDef, World, WorldDef};

/// Stacks of two crates, of which the lower ones have the keys 0, 1 and so on.
fn stacks(count: u32) -> World {
    let mut world = World::new(&WorldDef::new().gravity((0, -10)).sleep(false)).unwrap();
    world.spawn(&BodyDef::fixed().position((0, -1)).shape(ShapeDef::rectangle(100, 1))).unwrap();
    for key in 0..count {
        let at = |y: i32| BodyDef::dynamic().position((4 * key as i32, y)).shape(ShapeDef::rectangle(1, 1));
        world.spawn(&at(0).key(key)).and(world.spawn(&at(1))).unwrap();
    }
    world
}

/// Frames that each go back `depth` ticks, nudge the first stack, and end one tick further on. Returns the bodies
/// that the last one reused.
fn play(world: &mut World, frames: u64, depth: usize) -> u64 {
    let (mut saves, mut before) = (Vec::from([world.snapshot()]), 0);
    for frame in 0..frames {
        before = world.reused_bodies();
        let steps = saves.len();
        saves.truncate(1);
        world.restore(&saves[0]);
        world.apply_impulse(BodyId::from_key(0), (Fx::from_ratio(frame as i64 % 2 * 2 - 1, 9), 0)).unwrap();
        for _ in 0..steps {
            world.step();
            saves.push(world.snapshot());
        }
        saves.drain(..usize::from(steps > depth));
    }
    world.reused_bodies() - before
}

fn frames_held(world: &World) -> usize {
    world.scratch.reuse.past_steps.iter().flatten().count()
}

#[test]
fn nothing_is_kept_before_the_first_rollback_or_long_after_the_last() {
    let mut world = stacks(3);
    (0..20).for_each(|_| world.step());
    world.restore(&world.snapshot());
    world.step();
    assert_eq!(frames_held(&world), 0);
    play(&mut world, 20, 8);
    assert_eq!(frames_held(&world), 8);
    (0..1000).for_each(|_| world.step());
    assert!(frames_held(&world) == 0 && world.scratch.reuse.next.is_none());
}

#[test]
fn every_frame_reuses_all_but_the_corrected_island() {
    assert_eq!(play(&mut stacks(4), 100, 8), 8 * 6);
}

#[test]
fn a_rollback_that_is_deeper_than_the_ring_reuses_its_last_ticks() {
    let mut world = stacks(4);
    assert_eq!((play(&mut world, 50, 40), frames_held(&world)), (32 * 6, 32));
}

#[test]
fn recording_pauses_while_every_correction_reaches_everything() {
    let mut world = stacks(1);
    let (start, mut recorded) = (world.snapshot(), 0);
    for run in 0..4000 {
        world.restore(&start);
        world.set_velocity(BodyId::from_key(0), (Fx::from_ratio(run, 4000), 0)).unwrap();
        world.step();
        recorded += usize::from(world.scratch.reuse.place.is_some());
    }
    assert!((200..400).contains(&recorded), "{recorded}");
    world.restore(&stacks(4).snapshot());
    assert_eq!(play(&mut world, 300, 8), 8 * 6, "it starts again");
}

#[test]
fn a_large_world_keeps_fewer_ticks() {
    let mut world = stacks(1);
    world.scratch.reuse.schedule.restored(100, 0);
    let lengths = [1 << 10, 4 << 20, 20 << 20].map(|bytes| world.scratch.reuse.schedule.ring_length(bytes));
    assert_eq!(lengths, [32, 7, 0]);
}
