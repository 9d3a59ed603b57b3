//! The promises of the engine, on random worlds. `ISOSTEP_TRIALS` multiplies how many.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::schema::Declared;
use crate::trial::{Intensity, Trial};
use crate::{Command, Lanes, Snapshot, World};

/// A seed does not shrink; `isostep soak` shrinks whole trials.
pub(crate) fn cases(usual: u32) -> Config {
    let factor = std::env::var("ISOSTEP_TRIALS").map_or(1, |text| text.parse().expect("a whole number"));
    let rng_seed = RngSeed::Fixed(usual.into());
    Config {
        cases: usual * factor,
        rng_seed,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    }
}

impl Trial {
    pub(crate) fn advance(&self, world: &mut World) {
        for command in self.inputs_at(world.tick() + 1) {
            world.apply(command).unwrap();
        }
        world.step();
    }

    /// The state of every tick.
    pub(crate) fn straight_run(&self) -> Vec<Snapshot> {
        let mut world = self.start().unwrap();
        let mut states = Vec::from([world.snapshot()]);
        while world.tick() < self.ticks {
            self.advance(&mut world);
            states.push(world.snapshot());
        }
        states
    }

    fn mispredict(&self, world: &mut World) {
        let saved = world.snapshot();
        for rollback in self.rollbacks.iter().filter(|rollback| rollback.at == saved.tick()) {
            for tick in (rollback.inputs_from..).take(rollback.ticks as usize) {
                self.inputs_at(tick).for_each(|command| _ = world.apply(command));
                world.step();
            }
            world.restore(&saved);
        }
    }

    /// Requires that `meddle`, called before every step, changes no state.
    fn survives(&self, mut meddle: impl FnMut(&mut World)) {
        let mut world = self.start().unwrap();
        for expected in &self.straight_run()[1..] {
            meddle(&mut world);
            self.advance(&mut world);
            assert_same(&world, expected);
        }
    }

    fn keeps_invariants(&self, lanes: Lanes) {
        let mut world = self.start().unwrap();
        world.set_lanes(lanes);
        while world.tick() < self.ticks {
            for command in self.inputs_at(world.tick() + 1) {
                world.apply(command).unwrap();
                assert_eq!(world.check_invariants(), Ok(()), "after {command:?}");
            }
            world.step();
            assert_eq!(world.check_invariants(), Ok(()), "at tick {}", world.tick());
        }
    }
}

fn assert_same(world: &World, expected: &Snapshot) {
    let actual = world.snapshot();
    assert!(actual == *expected, "tick {}: {:#?}", world.tick(), expected.diff(&actual).first());
    assert_eq!(world.checksum(), expected.checksum());
}

fn through_bytes(snapshot: &Snapshot) -> Snapshot {
    Snapshot::from_bytes(&snapshot.to_bytes()).unwrap()
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn a_restore_at_any_tick_goes_on_as_the_original(seed: u64, point: prop::sample::Index) {
        let trial = Trial::generate(seed, 0);
        let states = trial.straight_run();
        let (saved, later) = states[point.index(states.len())..].split_first().unwrap();
        let mut rewound = World::from_snapshot(states.last().unwrap());
        rewound.step();
        rewound.restore(saved);
        for mut world in [rewound, World::from_snapshot(&through_bytes(saved))] {
            for expected in later {
                trial.advance(&mut world);
                assert_same(&world, expected);
            }
        }
    }

    #[test]
    fn bytes_and_fresh_scratch_on_every_tick_change_nothing(seed: u64) {
        Trial::generate(seed, 1).survives(|world| *world = World::from_snapshot(&through_bytes(&world.snapshot())));
    }

    #[test]
    fn rollbacks_end_on_the_hash_of_the_straight_run(seed: u64) {
        let trial = Trial::generate(seed, 2);
        let mut world = trial.start().unwrap();
        while world.tick() < trial.ticks {
            trial.mispredict(&mut world);
            trial.advance(&mut world);
        }
        prop_assert_eq!(world.hash(), trial.straight_run().last().unwrap().hash());
    }

    #[test]
    fn scratch_from_another_timeline_changes_nothing(seed: u64) {
        let trial = Trial::generate(seed, 3);
        // The same bodies with other edits, and another world altogether.
        let mut others = Trial { inputs: Vec::new(), ..trial.clone() }.straight_run();
        others.extend(Trial::generate(seed, 4).straight_run());
        trial.survives(|world| {
            let own = world.snapshot();
            world.restore(&others[(own.checksum() % others.len() as u64) as usize]);
            world.step();
            world.restore(&own);
        });
    }

    #[test]
    fn the_broad_phase_agrees_with_brute_force(seed: u64) {
        Trial::generate(seed, 5).survives(|world| world.set_exhaustive_broad_phase(true));
    }

    #[test]
    #[cfg_attr(
        not(any(all(target_arch = "x86_64", feature = "std"), target_feature = "avx2", target_feature = "neon")),
        ignore = "this build has no SIMD lanes to compare with"
    )]
    fn scalar_lanes_agree_with_the_widest(seed: u64) {
        prop_assert_ne!(Lanes::Widest.name(), Lanes::Scalar.name(), "this processor has no SIMD lanes");
        Trial::generate(seed, 6).survives(|world| world.set_lanes(Lanes::Scalar));
    }

    #[test]
    #[cfg(feature = "parallel")]
    fn any_number_of_threads_agrees_with_one(seed: u64) {
        for trial in [Trial::generate(seed, 11), Trial::of_islands(seed, 11)] {
            let (mut world, mut single) = (trial.start().unwrap(), trial.start().unwrap());
            world.set_island_reuse(crate::IslandReuse::Always);
            while world.tick() < trial.ticks {
                world.force_threads(1 + (seed.wrapping_add(world.tick() / 8) % 5) as usize);
                trial.mispredict(&mut world);
                trial.advance(&mut world);
                trial.advance(&mut single);
                assert_same(&world, &single.snapshot());
                prop_assert_eq!(world.events(), single.events());
            }
        }
    }

    #[test]
    #[cfg(feature = "scene")]
    fn its_scene_is_the_same_world(seed: u64) {
        let trial = Trial::generate(seed, 9);
        let scene = crate::scene::Scene::parse(trial.to_scene().unwrap()).unwrap();
        let mut world = scene.world();
        for expected in trial.straight_run() {
            assert_same(&world, &expected);
            scene.step(&mut world).unwrap();
        }
    }

    #[test]
    fn invariants_hold_after_every_edit_and_step(seed: u64) {
        Trial::generate(seed, 7).keeps_invariants(Lanes::default());
    }
}

proptest! {
    #![proptest_config(cases(256))]

    /// With debug assertions the scalar lanes check each operation against wider arithmetic.
    #[test]
    fn extreme_speeds_sizes_and_masses_never_overflow(seed: u64) {
        Trial::with_intensity(seed, 8, Intensity::Extreme).keeps_invariants(Lanes::Scalar);
    }
}

/// The name of an enum's variant.
fn variant(value: &impl core::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// The tests above would pass on worlds in which nothing happens.
#[test]
fn trials_use_every_feature() {
    let mut seen = BTreeSet::new();
    let (mut slept, mut woke) = (0, 0);
    for trial in (0..100).map(|index| Trial::generate(0, index)) {
        seen.extend(trial.inputs.iter().map(|(_, command)| match command {
            Command::Body { edit, .. } => ("body edit", variant(edit)),
            Command::Joint { edit, .. } => ("joint edit", variant(edit)),
            _ => ("command", variant(command)),
        }));
        let mut world = trial.start().unwrap();
        seen.extend(world.joints().map(|joint| ("joint", variant(&joint.kind()))));
        for body in world.bodies() {
            seen.insert(("body", variant(&body.kind())));
            seen.extend(body.shapes().map(|(_, shape)| ("shape", variant(&shape.geometry))));
        }
        while world.tick() < trial.ticks {
            let before = world.state.sleepers.len();
            trial.advance(&mut world);
            slept += usize::from(world.state.sleepers.len() > before);
            woke += usize::from(world.state.sleepers.len() < before);
            seen.extend(world.events().iter().map(|event| ("event", variant(&event.kind))));
        }
    }
    let wanted = [
        ("body edit", crate::BodyEdit::TYPE.variants().len()),
        ("joint edit", crate::JointEdit::TYPE.variants().len()),
        // Less the two that hold those edits.
        ("command", Command::TYPE.variants().len() - 2),
        ("joint", crate::JointKind::TYPE.variants().len()),
        ("body", crate::BodyKind::TYPE.variants().len()),
        ("shape", crate::Geometry::TYPE.variants().len()),
        ("event", 5),
    ];
    for (group, count) in wanted {
        let found: Vec<_> = seen.iter().filter(|(own, _)| *own == group).collect();
        assert_eq!(found.len(), count, "{found:?}");
    }
    assert!(slept >= 20 && woke >= 10, "islands slept {slept} times and woke {woke} times");
}
