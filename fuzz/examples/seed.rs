//! Fills `corpus/` with valid inputs for the fuzzers to start from.

use std::path::Path;
use std::{fs, io};

use isostep::World;
use isostep::replay::RecordingOptions;
use isostep_fuzz::{DELTA_HEADER, SEAL_BYTES, SNAPSHOT_HEADER, STEPS, advance, base, replay_prefix, trial};

fn main() -> io::Result<()> {
    for choice in 0..32 {
        let write = |target: &str, parts: &[&[u8]]| {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(folder.join(format!("seed-{choice}")), parts.concat()))
        };
        let contents = |file: Vec<u8>, skipped: usize| file[skipped..file.len() - SEAL_BYTES].to_vec();
        let (mut trial, base) = (trial(choice), base(choice));
        write("snapshot", &[&contents(base.to_bytes(), SNAPSHOT_HEADER.len())])?;

        let mut world = World::from_snapshot(base);
        (0..10).for_each(|_| advance(&trial, &mut world));
        write("delta", &[&[choice], &contents(world.snapshot().delta_from(base), DELTA_HEADER.len() + 8)])?;

        // All that is left of the trial, in three ticks.
        world.restore(base);
        world.start_recording_with(RecordingOptions::new().recent_states(usize::from(choice % 4 == 0)));
        let left: Vec<_> = trial.inputs.iter().filter(|(tick, _)| *tick > base.tick()).collect();
        for commands in left.chunks(left.len() / 3 + 1) {
            commands.iter().for_each(|(_, command)| _ = world.apply(command));
            world.step();
            world.attach("score", &[choice]);
        }
        let frames = contents(world.recording().unwrap().to_bytes(), replay_prefix(base).len());
        write("replay", &[&[choice], &frames[..1], &frames[1 + 32..]])?;

        trial.inputs.iter_mut().for_each(|(tick, _)| *tick = 1 + *tick * STEPS as u64 / (trial.ticks + 1));
        write("scene", &[trial.to_scene().map_err(io::Error::other)?.as_bytes()])?;
    }
    Ok(())
}
