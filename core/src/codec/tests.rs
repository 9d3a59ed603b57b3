//! What needs the state's own records: altering each field, and forging states that cannot be.

mod alterations;
mod forgeries;

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use proptest::prelude::*;

use crate::properties::cases;
use crate::replay::{RecordingOptions, Replay};
use crate::state::{Flat, State, Table};
use crate::trial::Trial;
use crate::{BodyDef, BodyId, Error, Fx, JointDef, ShapeDef, Snapshot, World, WorldDef};

/// A world with a row in every table. Its moving bodies are `ball`, `crate`, `lift` and `sleeper`.
fn furnished() -> World {
    let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
    let mut spawn = |name: &str, def: BodyDef, x: i32, y: i32, shape: ShapeDef| -> BodyId {
        world.spawn(&def.name(name).position((x, y)).shape(shape)).unwrap()
    };
    let floor = spawn("floor", BodyDef::fixed(), 0, -1, ShapeDef::rectangle(80, 2));
    let ball = spawn("ball", BodyDef::dynamic(), 0, 1, ShapeDef::circle(1));
    let crate_ = spawn("crate", BodyDef::dynamic(), 4, 1, ShapeDef::rectangle(2, 2));
    let lift = spawn("lift", BodyDef::kinematic(), 2, 1, ShapeDef::circle(9).sensor(true));
    spawn("sleeper", BodyDef::dynamic(), -30, 1, ShapeDef::rectangle(2, 2));
    let rod = JointDef::distance(ball, crate_, (0, 1), (4, 1)).name("rod");
    world.add_joint(&rod.limits(1, 5).motor(1, 1).spring(2, 1)).unwrap();
    (0..60).for_each(|_| world.step());
    world.apply_force(ball, (1, 0)).unwrap();
    world.edit_shape(floor.shape(0), |shape| shape.friction = Fx::HALF).unwrap();
    world.set_angle(lift, 1).unwrap();
    world.scratch.broad.invalidate();
    world.state.tidy();
    let state = &world.state;
    let rows = [
        state.loads.len(),
        state.contacts.len(),
        state.sleepers.len(),
        state.overlaps.len(),
        state.disturbed.len(),
        state.disturbed_shapes.len(),
    ];
    assert!(!rows.contains(&0), "{rows:?}");
    world
}

/// For short tables of alterations and forgeries.
impl Deref for Flat {
    type Target = State;
    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Flat {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

/// Puts a right seal on altered bytes, so that the contents get read.
fn reseal(bytes: &mut [u8]) {
    if let Some((body, seal)) = bytes.split_last_chunk_mut() {
        *seal = xxhash_rust::xxh3::xxh3_64(body).to_le_bytes();
    }
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn bytes_are_exact_and_canonical(seed: u64) {
        for state in Trial::generate(seed, 0).straight_run().iter().step_by(7) {
            let bytes = state.to_bytes();
            let copy = Snapshot::from_bytes(&bytes).unwrap();
            prop_assert!(copy == *state && copy.diff(state).is_empty());
            prop_assert_eq!((copy.hash(), copy.checksum()), (state.hash(), state.checksum()));
            prop_assert_eq!(copy.to_bytes(), bytes);
        }
    }

    #[test]
    fn a_replay_holds_every_command_exactly(seed: u64) {
        let trial = Trial::generate(seed, 0);
        let mut world = trial.start().unwrap();
        world.start_recording_with(RecordingOptions::new().keyframe_interval(25).recent_states(2));
        for tick in 1..=trial.ticks {
            trial.inputs_at(tick).for_each(|command| world.apply(command).unwrap());
            world.step();
        }
        let replay = Replay::from_bytes(&world.recording().unwrap().to_bytes()).unwrap();
        prop_assert!(replay == world.recording().unwrap());
        prop_assert_eq!(replay.verify().unwrap(), None);
    }

    #[test]
    fn a_delta_between_any_two_states_is_exact(seed: u64) {
        let states: Vec<_> =
            (0..2).flat_map(|index| Trial::generate(seed, index).straight_run().into_iter().step_by(23)).collect();
        for base in &states {
            for target in &states {
                let delta = target.delta_from(base);
                prop_assert!(base.apply_delta(&delta).unwrap() == *target);
                prop_assert_eq!(base.diff(target).is_empty(), base == target);
                if base != target {
                    prop_assert_eq!(target.apply_delta(&delta), Err(Error::WrongBase { tick: target.tick() }));
                }
            }
        }
    }
}

#[test]
fn whatever_loads_after_any_bit_is_flipped_steps_and_saves() {
    let bytes = furnished().snapshot().to_bytes();
    let mut loaded = 0;
    for bit in 0..(bytes.len() - 8) * 8 {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        reseal(&mut altered);
        let Ok(snapshot) = Snapshot::from_bytes(&altered) else { continue };
        let mut world = World::from_snapshot(&snapshot);
        (0..3).for_each(|_| world.step());
        assert_eq!(world.check_invariants(), Ok(()), "bit {bit}");
        loaded += 1;
    }
    assert!(loaded > 100 && loaded < bytes.len() * 7, "{loaded} of {} bytes' worth", bytes.len());
}

#[test]
fn whatever_a_delta_leads_to_after_any_bit_is_flipped_steps_and_saves() {
    let mut world = furnished();
    let [floor, sleeper] = ["floor", "sleeper"].map(|name| world.find_body(name).unwrap());
    let post = world.spawn(&BodyDef::fixed().name("post").position((-30, 9))).unwrap();
    world.add_joint(&JointDef::distance(post, sleeper, (-30, 9), (-30, 1))).unwrap();
    (0..60).for_each(|_| world.step());
    let base = world.snapshot();
    assert_eq!((base.state.sleepers.len(), base.state.sleeping_joints.len()), (1, 1));
    world.add_shape(floor, &ShapeDef::circle(1).offset((0, -5))).unwrap();
    world.set_user_data(sleeper, 7).unwrap();
    world.set_user_data(post, 7).unwrap();
    let delta = world.snapshot().delta_from(&base);
    let mut loaded = 0;
    for bit in 0..(delta.len() - 8) * 8 {
        let mut altered = delta.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        reseal(&mut altered);
        let Ok(snapshot) = base.apply_delta(&altered) else { continue };
        let mut world = World::from_snapshot(&snapshot);
        for _ in 0..3 {
            assert_eq!(world.check_invariants(), Ok(()), "bit {bit}");
            world.step();
        }
        loaded += 1;
    }
    assert!(loaded > 20 && loaded < delta.len() * 7, "{loaded} of {} bytes' worth", delta.len());
}

#[test]
fn what_has_not_changed_is_hashed_once() {
    let mut world = furnished();
    world.spawn(&BodyDef::fixed()).unwrap();
    world.step();
    let digests = (world.hash(), world.checksum());
    world.step();
    let state = world.snapshot().state;
    let Table::Branch(level) = &state.level else { unreachable!("there are two static bodies") };
    for is_hash in [false, true] {
        level.digests.get_or_init(is_hash, &mut || unreachable!("the level's digest was forgotten"));
        state.moving.digests().get_or_init(is_hash, &mut || unreachable!("the bodies' digest was forgotten"));
    }
    assert_ne!((world.hash(), world.checksum()), digests);
}

#[test]
fn a_delta_shares_what_it_leaves_alone() {
    let mut world = furnished();
    (0..60).for_each(|_| world.step());
    let base = world.snapshot();
    world.step();
    let (next, base) = (base.apply_delta(&world.snapshot().delta_from(&base)).unwrap().state, base.state);
    assert!(!base.sleepers.is_empty() && next.sleepers.is(&base.sleepers));
    assert!(next.level.is(&base.level) && next.moving.is(&base.moving));
}
