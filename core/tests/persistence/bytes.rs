use isostep::replay::{RecordingOptions, Replay};
use isostep::scene::Scene;
use isostep::{BodyDef, Error, FileKind, ShapeDef, Snapshot, World, WorldDef};

use crate::{kick, yard};

type Reader = Box<dyn Fn(&[u8]) -> Result<(), Error>>;

/// A file of each kind, with what reads it.
fn files() -> [(FileKind, Vec<u8>, Reader); 3] {
    let mut world = yard();
    let start = world.snapshot();
    world.start_recording_with(RecordingOptions::new().recent_states(1));
    world.apply(&kick("ball", 1)).unwrap();
    (0..3).for_each(|_| world.step());
    [
        (
            FileKind::Snapshot,
            world.snapshot().to_bytes(),
            Box::new(|bytes| Snapshot::from_bytes(bytes).map(drop)),
        ),
        (
            FileKind::Delta,
            world.snapshot().delta_from(&start),
            Box::new(move |bytes| start.apply_delta(bytes).map(drop)),
        ),
        (
            FileKind::Replay,
            world.recording().unwrap().to_bytes(),
            Box::new(|bytes| Replay::from_bytes(bytes).map(drop)),
        ),
    ]
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    for (kind, bytes, read) in files() {
        assert_eq!((read(&bytes), FileKind::of(&bytes)), (Ok(()), Some(kind)));
        let refused = |bytes: &[u8]| matches!(read(bytes), Err(Error::Unreadable { .. }));
        assert!(refused(&[&bytes[..], &[0]].concat()));
        for length in 0..bytes.len() {
            assert!(refused(&bytes[..length]), "{length} bytes of a {kind}");
        }
        for bit in 0..bytes.len() * 8 {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(refused(&damaged), "bit {bit} of a {kind}");
        }
    }
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let [(_, _, read_snapshot), _, (_, replay, _)] = files();
    assert_eq!(read_snapshot(&replay).unwrap_err().to_string(), "not a readable snapshot: it is a replay");
}

#[test]
fn a_delta_does_not_fit_a_base_of_the_same_tick_from_another_timeline() {
    let (mut server, mut client) = (yard(), yard());
    client.apply(&kick("crate2", 1)).unwrap();
    let base = server.snapshot();
    server.step();
    let refusal = client.snapshot().apply_delta(&server.snapshot().delta_from(&base));
    assert_eq!(refusal, Err(Error::WrongBase { tick: 0 }));
}

#[test]
fn a_delta_costs_nothing_for_what_stands_still() {
    let size = |tiles: i32| {
        let mut world = World::new(&WorldDef::new()).unwrap();
        for x in 0..tiles {
            world.spawn(&BodyDef::fixed().position((x, -9)).shape(ShapeDef::rectangle(1, 1))).unwrap();
            world.spawn(&BodyDef::dynamic().position((3 * x, 9)).shape(ShapeDef::circle(1))).unwrap();
        }
        world.spawn(&BodyDef::dynamic().velocity((1, 0)).shape(ShapeDef::circle(1))).unwrap();
        (0..60).for_each(|_| world.step());
        let base = world.snapshot();
        world.step();
        world.snapshot().delta_from(&base).len()
    };
    assert!(size(1) < 40 && size(1000) <= size(1) + 1, "{} and {} bytes", size(1), size(1000));
}

/// `--nocapture` shows the figures of docs/internals/formats.md.
#[test]
fn piles_take_few_bytes_a_body() {
    for name in ["pyramid20", "pile1000"] {
        let path = format!("{}/../scenes/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let scene = Scene::parse(std::fs::read(path).unwrap()).unwrap();
        let mut world = scene.world();
        (0..299).for_each(|_| scene.step(&mut world).unwrap());
        let base = world.snapshot();
        scene.step(&mut world).unwrap();
        let sizes = [
            scene.world().snapshot().to_bytes(),
            world.snapshot().to_bytes(),
            world.snapshot().delta_from(&base),
        ];
        let [first, last, delta] = sizes.map(|bytes| bytes.len() as f64 / world.body_count() as f64);
        println!(
            "{name}: {first:.1} bytes a body at tick 0, {last:.1} at tick 300, {delta:.1} as a delta from 299"
        );
        assert!(last < 100.0 && delta < last);
    }
}
