//! What the fuzz targets share. An input holds only a file's contents: the targets add a right header and
//! seal, since a fuzzer would never get past those.

pub mod matches;

use std::sync::LazyLock;

use isostep::limits::MAX_TICK;
use isostep::{FORMAT_VERSION, Lanes, RULES_VERSION, Snapshot, World};
use isostep_trial::Trial;

/// The magic, and both versions.
pub const SNAPSHOT_HEADER: &[u8] = &[0x89, b'i', b's', b'S', FORMAT_VERSION as u8, RULES_VERSION as u8];
/// As [`SNAPSHOT_HEADER`].
pub const DELTA_HEADER: &[u8] = &[0x89, b'i', b's', b'D', FORMAT_VERSION as u8, RULES_VERSION as u8];
/// The XXH3 that ends a file.
pub const SEAL_BYTES: usize = 8;
/// How many steps whatever loads must survive.
pub const STEPS: usize = 4;

/// The trials that deltas and replays start from. An input's first byte picks one.
pub fn trial(choice: u8) -> Trial {
    Trial::generate(0, (choice % 32).into())
}

/// Takes a world one tick along a trial.
pub fn advance(trial: &Trial, world: &mut World) {
    trial.inputs_at(world.tick() + 1).for_each(|command| world.apply(command).unwrap());
    world.step();
}

/// The state of [`trial`] halfway through.
pub fn base(choice: u8) -> &'static Snapshot {
    static BASES: LazyLock<Vec<Snapshot>> = LazyLock::new(|| {
        let halfway = |trial: Trial| {
            let mut world = trial.start().unwrap();
            (0..trial.ticks / 2).for_each(|_| advance(&trial, &mut world));
            world.snapshot()
        };
        (0..32).map(trial).map(halfway).collect()
    });
    &BASES[usize::from(choice) % BASES.len()]
}

/// Joins the parts, and seals them.
pub fn sealed(parts: &[&[u8]]) -> Vec<u8> {
    let mut bytes = parts.concat();
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// A replay from `start` up to its count of ticks.
pub fn replay_prefix(start: &Snapshot) -> Vec<u8> {
    let mut world = World::from_snapshot(start);
    world.start_recording();
    let mut bytes = world.recording().unwrap().to_bytes();
    // The count, a hash, three empty lists and the seal.
    bytes.truncate(bytes.len() - (1 + 32 + 3 + SEAL_BYTES));
    bytes
}

/// A state that was accepted must step alike on all lanes, and lead only to states that are accepted.
pub fn exercise(snapshot: &Snapshot) {
    let [mut wide, mut scalar] = [(); 2].map(|()| World::from_snapshot(snapshot));
    scalar.set_lanes(Lanes::Scalar);
    for _ in 0..STEPS {
        wide.step();
        scalar.step();
    }
    let end = wide.snapshot();
    assert_eq!(end.diff(&scalar.snapshot()), []);
    assert!(!end.diff(snapshot).is_empty());
    for body in wide.moving_bodies() {
        wide.contacts(body.id()).unwrap();
    }
    wide.joints().for_each(|joint| _ = (joint.force(), joint.torque()));
    if end.tick() <= MAX_TICK {
        assert!(Snapshot::from_bytes(&end.to_bytes()).unwrap() == end);
        assert!(snapshot.apply_delta(&end.delta_from(snapshot)).unwrap() == end);
    }
}
