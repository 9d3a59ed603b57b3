//! The embedded suite puts up a real test.

use std::collections::BTreeSet;
use std::time::Duration;

use isostep_harness::engine::builtin::JobSession;
use isostep_harness::platform::Platform;
use isostep_harness::suite;
use isostep_job::{Detour, Job, Source};

#[test]
fn every_scene_stays_busy_and_survives_mispredictions_on_other_lanes() {
    let mut native = JobSession::open(&Platform::Native).unwrap();
    let mut scalar = JobSession::open(&Platform::NativeScalar).unwrap();
    for scene in suite::scenes() {
        let straight = Job { source: Source::Scene(scene.bytes), until: 600, ..Job::default() };
        let expected = native.run_job(&straight, Duration::MAX).unwrap();
        assert!(expected.contact_changes[120..].iter().sum::<u32>() > 0, "{} stops early", scene.name);

        let detours = (0..600).step_by(50).map(|at| Detour { at, ticks: 8, commands_from: at / 2 }).collect();
        let actual = scalar.run_job(&Job { detours, ..straight }, Duration::MAX).unwrap();
        assert!(actual.hashes == expected.hashes && actual.events == expected.events, "{}", scene.name);
    }
}

#[test]
fn it_uses_every_feature() {
    let text: String =
        suite::scenes().iter().map(|scene| String::from_utf8_lossy(&scene.bytes).into_owned()).collect();
    let used: BTreeSet<_> = text.split('"').collect();
    let features = "tickRate unitsPerMeter sleep kinematic linearDamping angularDamping gravityScale fixedRotation \
        bullet circle box polygon capsule segment chain offset restitution sensor category mask oneWay revolute \
        distance prismatic weld wheel motor limits spring impulse force torque velocity spawn remove until \
        filter linearSpring \
        rollingResistance surfaceSpeed mass lockX lockY canSleep substeps contactHertz bounceThreshold";
    assert_eq!(features.split(' ').find(|feature| !used.contains(feature)), None);
}
