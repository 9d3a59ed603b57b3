//! Poses between two ticks.

use isostep::net::{Motion, Smoother};
use isostep::{BodyDef, BodyId, Fx, ShapeDef, World, WorldDef, fx};

const IT: BodyId = BodyId::from_key(0);
const RATES: [u32; 3] = [10, 20, 60];

fn it() -> BodyDef {
    BodyDef::dynamic().key(0).shape(ShapeDef::circle(fx!(0.3)))
}

/// Four frames of each of ten ticks. The rules run before the step, or after it.
fn drawn(rate: u32, after_step: bool, rules: impl Fn(&mut World, u64)) -> Vec<Motion> {
    let (mut world, mut smoother) = (World::new(&WorldDef::new().tick_rate(rate)).unwrap(), Smoother::new());
    let mut frames = Vec::new();
    for tick in 0..10 {
        smoother.before_step(&world);
        if !after_step {
            rules(&mut world, tick);
        }
        world.step();
        if after_step {
            rules(&mut world, tick);
        }
        frames.extend((0..4).filter_map(|frame| smoother.motion(&world, IT, Fx::from(frame) / 4).ok()));
    }
    frames
}

fn assert_even(frames: &[Motion], step: impl Fn(&Motion, &Motion) -> Fx, expected: Fx) {
    assert!(frames.len() >= 20);
    for (index, pair) in frames.windows(2).enumerate() {
        let step = step(&pair[0], &pair[1]);
        assert!((step - expected).abs() < expected.abs() / 50, "frame {index} moves {step}, not {expected}");
    }
}

#[test]
fn a_teleport_of_any_length_is_a_jump() {
    for (rate, after_step) in RATES.into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        for distance in [fx!(0.05), fx!(2.5), fx!(40)] {
            let frames = drawn(rate, after_step, |world, tick| match tick {
                0 => drop(world.spawn(&it())),
                5 => world.set_position(IT, (distance, 0)).unwrap(),
                _ => {}
            });
            let places: Vec<_> = frames.iter().map(|motion| motion.position.x).collect();
            assert_eq!(places, [[Fx::ZERO; 20], [distance; 20]].concat());
        }
    }
}

#[test]
fn a_body_that_is_teleported_on_every_tick_glides() {
    for after_step in [false, true] {
        let frames = drawn(20, after_step, |world, tick| match tick {
            0 => drop(world.spawn(&it())),
            _ => world.set_position(IT, (tick as i32, 0)).unwrap(),
        });
        assert_even(&frames[8..], |a, b| b.position.x - a.position.x, fx!(0.25));
    }
}

#[test]
fn a_new_body_moves_evenly_from_its_first_frame_at_any_speed() {
    for (rate, after_step) in RATES.into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        for speed in [1, 20, 70] {
            let frames = drawn(rate, after_step, |world, tick| {
                if tick == 3 {
                    world.spawn(&it().velocity((speed, 0))).unwrap();
                }
            });
            assert_even(&frames, |a, b| b.position.x - a.position.x, Fx::from(speed) / (4 * rate as i32));
            assert!(after_step || frames[0].position.x == 0);
        }
    }
}

#[test]
fn a_fast_wheel_turns_forward() {
    for (rate, spin) in [(20, 80), (20, -80), (10, 45), (60, 10)] {
        let frames = drawn(rate, false, |world, tick| {
            if tick == 0 {
                world.spawn(&it().angular_velocity(spin)).unwrap();
            }
        });
        assert_even(&frames, |a, b| (b.angle - a.angle).wrap_angle(), Fx::from(spin) / (4 * rate as i32));
    }
}

#[test]
fn a_teleport_that_a_correction_brings_or_undoes_is_a_jump() {
    let (mut world, mut smoother) = (World::new(&WorldDef::new()).unwrap(), Smoother::new());
    world.spawn(&it()).unwrap();
    let before = world.snapshot();
    (0..5).for_each(|_| world.step());
    for x in [2, 0] {
        smoother.before_correction(&world);
        world.restore(&before);
        world.set_position(IT, (x, 0)).unwrap();
        (0..5).for_each(|_| world.step());
        smoother.after_correction(&world);
        assert_eq!(smoother.motion(&world, IT, Fx::ONE).unwrap().position.x, x);
    }
}
