//! A world that reuses islands, beside one that simulates them all.

mod corrections;
mod schedule;

use alloc::vec::Vec;

use proptest::prelude::*;

use crate::properties::cases;
use crate::trial::Trial;
use crate::{IslandReuse, Snapshot, World};

struct Twins {
    reusing: World,
    plain: World,
}

impl Twins {
    fn new(start: &Snapshot) -> Self {
        let [reusing, plain] = [IslandReuse::Always, IslandReuse::Off].map(|mode| {
            let mut world = World::from_snapshot(start);
            world.set_island_reuse(mode);
            world
        });
        Self { reusing, plain }
    }

    fn edit(&mut self, edit: impl Fn(&mut World)) {
        edit(&mut self.reusing);
        edit(&mut self.plain);
    }

    /// Steps both, and requires the same state and events.
    #[track_caller]
    fn step(&mut self) -> Snapshot {
        self.edit(World::step);
        let (actual, expected) = (self.reusing.snapshot(), self.plain.snapshot());
        assert!(actual == expected, "tick {}: {:#?}", actual.tick(), expected.diff(&actual).first());
        assert_eq!(self.reusing.events(), self.plain.events());
        assert_eq!(self.plain.reused_bodies(), 0);
        actual
    }
}

/// Plays a trial as a client does whose every frame is a rollback. Each frame has another view of the last ticks'
/// inputs: some are late, and some are those of other ticks. Returns the bodies reused, and the most that could be.
fn roll_back_on_every_frame(trial: &Trial) -> (u64, u64) {
    let mut saves = Vec::from([trial.start().unwrap().snapshot()]);
    let (mut twins, mut bodies) = (Twins::new(&saves[0]), 0);
    for frame in 1..=trial.ticks {
        let roll = |salt: u64| xxhash_rust::xxh3::xxh3_64_with_seed(&frame.to_le_bytes(), salt) as usize;
        saves.truncate(saves.len().saturating_sub(roll(0) % 7).max(1));
        let mut saved = saves.last().unwrap().clone();
        if roll(1) % 8 == 0 {
            saved = Snapshot::from_bytes(&saved.to_bytes()).unwrap();
        }
        twins.edit(|world| world.restore(&saved));
        for tick in saved.tick() + 1..=frame {
            for (index, (own, command)) in (0..).zip(&trial.inputs) {
                let odds = || roll((tick << 16) + index);
                if if *own == tick { odds() % 6 != 0 } else { odds() % (8 * trial.inputs.len()) == 0 } {
                    twins.edit(|world| _ = world.apply(command));
                }
            }
            saves.push(twins.step());
            bodies += twins.plain.moving_bodies().count() as u64;
        }
    }
    (twins.reusing.reused_bodies(), bodies)
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn reuse_changes_no_state_and_no_event(seed: u64) {
        let trial = if seed.is_multiple_of(3) { Trial::generate(seed, 10) } else { Trial::of_islands(seed, 10) };
        roll_back_on_every_frame(&trial);
    }
}

/// The property would hold if nothing were ever reused.
#[test]
fn random_rollbacks_reuse_many_islands_and_not_all() {
    let runs = (0..12).map(|index| roll_back_on_every_frame(&Trial::of_islands(0, index)));
    let (reused, bodies) = runs.fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
    assert!(bodies / 8 < reused && reused < bodies * 2 / 3, "{reused} of {bodies}");
}
