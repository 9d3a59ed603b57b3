#![no_main]

use isostep::World;
use isostep::replay::{RecordingOptions, Replay};
use isostep_fuzz::{STEPS, base, exercise, replay_prefix, sealed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, count, frames @ ..] = input else { return };
    let start = base(*choice);
    let bytes = sealed(&[&replay_prefix(start), &[*count], &start.hash().to_bytes(), frames]);
    let Ok(replay) = Replay::from_bytes(&bytes) else { return };
    assert!(Replay::from_bytes(&replay.to_bytes()).unwrap() == replay);

    // A refused command must leave a sound world, so go on past it.
    let (mut world, mut idle) = (World::from_snapshot(start), World::from_snapshot(start));
    idle.start_recording_with(RecordingOptions::new().recent_states(0));
    for tick in (replay.first_tick() + 1..=replay.last_tick()).take(STEPS) {
        replay.commands_at(tick).iter().for_each(|command| _ = world.apply(command));
        world.step();
        idle.step();
    }
    exercise(&world.snapshot());
    _ = replay.diff(&idle.recording().unwrap());
    _ = replay.keyframe_ticks().next().map(|tick| replay.state_at(tick));
});
