//! `soak`, and proof that it finds and shrinks faults.

use std::time::Duration;

use isostep::scene::Scene;
use isostep::{BodyKind, EventKind};
use isostep_harness::engine::builtin::JobSession;
use isostep_harness::platform::{Failure, Platform};
use isostep_harness::soak::{Contender, Panel, Subject};
use isostep_job::{Job, Output, Source};
use isostep_trial::Trial;

use crate::Folder;

const NATIVE: &str = "--platforms native,native-scalar";

/// The native engine, with one bit flipped on the tick that the function picks.
struct Faulty(JobSession, fn(&Job) -> Option<u64>);

impl Subject for Faulty {
    fn run_job(&mut self, job: &Job, limit: Duration) -> Result<Output, Failure> {
        self.0.run_job(&Job { flip_bit_at: self.1(job), ..job.clone() }, limit)
    }
}

/// Soaks until the fault shows, and returns that trial and what it shrinks to.
fn find_and_shrink(fault: fn(&Job) -> Option<u64>) -> [Trial; 2] {
    let contenders = [|_: &Job| None, fault].map(|fault| Contender {
        platform: Platform::Native,
        subject: Box::new(Faulty(JobSession::open(&Platform::Native).unwrap(), fault)),
        flip_bit_at: None,
    });
    let mut panel =
        Panel { contenders: contenders.into(), limit: Duration::from_secs(600), reused_bodies: 0 };
    let mut crowded = (0..200).map(|index| Trial::generate(0, index)).filter(|trial| trial.body_count() > 10);
    let (found, mismatch) =
        crowded.find_map(|trial| Some((trial.clone(), panel.judge(&trial).unwrap()?))).unwrap();
    let (shrunk, mismatch) = panel.shrink(found.clone(), mismatch);
    assert_eq!((panel.judge(&shrunk).unwrap(), mismatch.contender), (Some(mismatch), 1));
    assert_eq!(panel.contrast(&shrunk, mismatch).fields[0].field, "position.x");
    [found, shrunk]
}

/// The first tick on which a dynamic body that has a joint meets another dynamic body.
fn jointed_body_collides(job: &Job) -> Option<u64> {
    let Source::Scene(text) = &job.source else { unreachable!() };
    let scene = Scene::parse(text).unwrap();
    let mut world = scene.world();
    (1..=job.until).find(|_| {
        scene.step(&mut world).unwrap();
        let dynamic = |id| world.body(id).is_ok_and(|body| body.kind() == BodyKind::Dynamic);
        let begun = world.events().iter().filter(|event| event.kind == EventKind::ContactBegin);
        let mut pairs =
            begun.map(|event| [event.a.body, event.b.body]).filter(|pair| pair.iter().all(|&id| dynamic(id)));
        pairs.any(|pair| world.joints().any(|joint| pair.contains(&joint.body_b())))
    })
}

#[test]
fn a_fault_that_needs_a_joint_and_a_collision_shrinks_to_five_bodies_or_fewer() {
    let [found, shrunk] = find_and_shrink(jointed_body_collides);
    println!("{} bodies shrank to {}", found.body_count(), shrunk.body_count());
    assert!((2..=5).contains(&shrunk.body_count()) && shrunk.rollbacks.is_empty(), "{shrunk:#?}");
}

#[test]
fn a_fault_that_needs_a_rollback_keeps_one() {
    let [_, shrunk] = find_and_shrink(|job| job.detours.first().map(|detour| detour.at + 1));
    assert_eq!((shrunk.body_count(), shrunk.rollbacks.len()), (1, 1), "{shrunk:#?}");
}

/// The native engine, with other events on tick 5.
struct WrongEvents(JobSession);

impl Subject for WrongEvents {
    fn run_job(&mut self, job: &Job, limit: Duration) -> Result<Output, Failure> {
        let mut output = self.0.run_job(job, limit)?;
        output.events[5] ^= u64::from(!job.detours.is_empty());
        Ok(output)
    }
}

#[test]
fn other_events_are_a_mismatch_even_with_the_same_hashes() {
    let subject = Box::new(WrongEvents(JobSession::open(&Platform::Native).unwrap()));
    let contenders = vec![Contender { platform: Platform::Native, subject, flip_bit_at: None }];
    let mut panel = Panel { contenders, limit: Duration::from_secs(600), reused_bodies: 0 };
    assert_eq!(panel.judge(&Trial::generate(0, 0)).unwrap().map(|mismatch| mismatch.tick), Some(5));
}

#[test]
fn rollbacks_reuse_islands_and_checks_of_restores_do_not() {
    let report = Folder::new().run(&format!("soak --worlds 8 {NATIVE} --json")).exits(0).json();
    assert!(report["reusedBodies"].as_u64().unwrap() > 100, "{report}");
    let source = Source::Scene(Trial::of_islands(0, 0).to_scene().unwrap().into());
    let job = Job { source, until: 30, restore_at: vec![1, 2, 3], drift_ticks: 20, ..Job::default() };
    let output = JobSession::open(&Platform::Native).unwrap().run_job(&job, Duration::MAX).unwrap();
    assert_eq!((output.restored.strays.len(), output.reused_bodies), (3, 0));
}

#[test]
fn a_planted_fault_leaves_a_scene_and_a_command_that_reproduce_it() {
    let folder = Folder::new();
    let fault = format!("{NATIVE} --plant-fault native-scalar:20");
    let report = folder.run(&format!("soak --seed 3 {fault} --out found --json")).exits(1).json();
    let culprit = &report["culprit"];
    assert_eq!((&culprit["firstDifferentTick"], &culprit["bodies"]), (&20.into(), &1.into()));
    let again = culprit["command"].as_str().unwrap().strip_prefix("isostep ").unwrap();
    folder.run(again).exits(1).says("left the straight run on native at tick 20").says("position.x");
    let scene = shlex::try_quote(culprit["scene"].as_str().unwrap()).unwrap();
    folder.run(&format!("verify {scene} --ticks 20 {fault}")).exits(1);
}

#[test]
fn shards_cover_each_world_once() {
    let folder = Folder::new();
    let totals = |shard: &str| {
        let report = folder.run(&format!("soak --worlds 10 --shard {shard} {NATIVE} --json")).exits(0).json();
        ["worlds", "ticks", "rollbacks"].map(|key| report[key].as_u64().unwrap())
    };
    let parts = ["1/3", "2/3", "3/3"].map(totals);
    assert_eq!(parts.map(|part| part[0]), [4, 3, 3]);
    assert_eq!([0, 1, 2].map(|key| parts.iter().map(|part| part[key]).sum::<u64>()), totals("1/1"));
    for usage in [
        "--shard 0/3",
        "--shard 4/3",
        "--shard 3",
        "--worlds 2 --shard 3/3",
        "--plant-fault node:5",
        "--plant-fault native:41",
    ] {
        folder.run(&format!("soak {NATIVE} {usage}")).exits(2);
    }
}

#[test]
fn a_platform_that_did_not_run_is_no_pass() {
    Folder::new()
        .run("soak --worlds 1 --platforms native --runner gone=./missing")
        .exits(3)
        .says("Not reached");
}
