//! Whatever goes wrong on one platform, the verdict is not `safe`.
//!
//! The native engine plays both platforms here, and the one called `node` has its traces tampered with.

use std::time::Duration;

use isostep_harness::engine::builtin::{Isostep, JobSession};
use isostep_harness::engine::{Engine, Plan, Session, Trace};
use isostep_harness::platform::{Failure, Platform, Selection, Worker};
use isostep_harness::report::{CheckKind, EngineInfo, FieldDifference, Report, Status, Verdict};
use isostep_harness::scene_file::SceneFile;
use isostep_harness::verify::{Settings, drift, verify};
use isostep_harness::{Outcome, Result};
use isostep_job::{self as job, Job, Output, Source};

type Tamper = fn(&Plan, &mut Trace) -> Result<(), Failure>;

struct Tampered(Platform, Tamper);

struct TamperedSession(Box<dyn Session>, Tamper);

impl Engine for Tampered {
    fn info(&self) -> EngineInfo {
        Isostep.info()
    }

    fn supports(&self, _: &Platform) -> bool {
        true
    }

    fn accept(&self, scene: &SceneFile) -> Result<()> {
        Isostep.accept(scene)
    }

    fn open(&self, platform: &Platform) -> Result<Box<dyn Session>, Failure> {
        let session = Isostep.open(&Platform::Native)?;
        Ok(if *platform == self.0 { Box::new(TamperedSession(session, self.1)) } else { session })
    }

    fn diff(&self, expected: &[u8], actual: &[u8]) -> Vec<FieldDifference> {
        Isostep.diff(expected, actual)
    }
}

impl Session for TamperedSession {
    fn version(&self) -> String {
        self.0.version()
    }

    fn run(&mut self, scene: &SceneFile, plan: &Plan, limit: Duration) -> Result<Trace, Failure> {
        let mut trace = self.0.run(scene, plan, limit)?;
        self.1(plan, &mut trace).map(|()| trace)
    }

    fn restart(&mut self) -> Result<(), Failure> {
        self.0.restart()
    }
}

fn scenes() -> [SceneFile; 1] {
    [SceneFile { name: "scene".into(), path: None, bytes: crate::SCENE.into() }]
}

fn verify_with(tampered: Platform, tamper: Tamper) -> Report {
    let selection = Selection::of(vec![Platform::Native, Platform::Node]);
    verify(&Tampered(tampered, tamper), &scenes(), &selection, &Settings { ticks: 8, ..Settings::default() })
        .unwrap()
}

fn spoil(trace: &mut Trace, index: usize, when: bool) -> Result<(), Failure> {
    if let Some(hash) = trace.hashes.get_mut(index).filter(|_| when) {
        hash.push('0');
    }
    Ok(())
}

fn cut<T>(list: &mut Vec<T>, length: usize) -> Result<(), Failure> {
    list.truncate(length);
    Ok(())
}

#[track_caller]
fn assert_unsafe(report: &Report, check: CheckKind, tick: u32) {
    let divergence = report.scenes[0].divergence.as_ref().unwrap();
    assert_eq!((report.verdict, divergence.check, divergence.tick), (Verdict::Unsafe, check, tick));
}

#[test]
fn without_tampering_it_is_safe() {
    assert_eq!(verify_with(Platform::Node, |_, _| Ok(())).verdict, Verdict::Safe);
}

#[test]
fn one_wrong_hash_is_enough_wherever_it_is() {
    assert_unsafe(&verify_with(Platform::Node, |_, trace| spoil(trace, 0, true)), CheckKind::Platforms, 0);
    assert_unsafe(&verify_with(Platform::Node, |_, trace| spoil(trace, 3, true)), CheckKind::Platforms, 3);
    assert_unsafe(&verify_with(Platform::Node, |_, trace| spoil(trace, 8, true)), CheckKind::Platforms, 8);
}

#[test]
fn each_kind_of_restore_is_checked() {
    let report = verify_with(Platform::Node, |plan, trace| spoil(trace, 5, plan.round_trip));
    assert_unsafe(&report, CheckKind::RoundTrip, 5);
    // The first snapshot to cross is of tick 1.
    let resumed: Tamper = |plan, trace| spoil(trace, 2, plan.from.is_some());
    for (tampered, crossed) in
        [(Platform::Node, CheckKind::RestoreFromReference), (Platform::Native, CheckKind::RestoreOnReference)]
    {
        let report = verify_with(tampered, resumed);
        assert_unsafe(&report, CheckKind::LateJoin, 3);
        let failed = report.scenes[0].platforms[1].failed_checks().find(|check| check.kind == crossed);
        assert_eq!(failed.unwrap().first_different_tick, Some(3));
        assert_eq!((report.uses.lockstep, report.uses.rollback), (Verdict::Safe, Verdict::Unsafe));
    }
}

#[test]
fn any_drift_fails_both_verify_and_drift() {
    let strays: Tamper = |_, trace| {
        trace.restored.iter_mut().skip(1).take(1).for_each(|stray| stray.position = 1e-9);
        Ok(())
    };
    let report = verify_with(Platform::Node, strays);
    assert_unsafe(&report, CheckKind::Drift, 2);
    assert_eq!(report.scenes[0].drift.as_ref().unwrap().restored, 1e-9);

    let settings = drift::Settings { restore_at: vec![1, 2], span: 8, ticks: 5 };
    let selection = Selection::of(vec![Platform::Native, Platform::Node]);
    let report = drift::measure(&Tampered(Platform::Node, strays), &scenes(), &selection, &settings).unwrap();
    assert_eq!(report.verdict, Outcome::Different);
}

#[test]
fn an_incomplete_or_failed_run_is_never_identical() {
    let tampers: [Tamper; 7] = [
        |_, trace| cut(&mut trace.hashes, 5),
        |_, trace| cut(&mut trace.hashes, 0),
        |_, trace| cut(&mut trace.restored, 0),
        |_, trace| cut(&mut trace.saves, 0),
        |_, _| Err(Failure::Crashed("at once".into())),
        |_, _| Err(Failure::TimedOut(Duration::ZERO)),
        // The per-tick comparison passes first.
        |plan, _| if plan.from.is_some() { Err(Failure::Crashed("late".into())) } else { Ok(()) },
    ];
    for tamper in tampers {
        let report = verify_with(Platform::Node, tamper);
        assert_eq!(report.verdict, Verdict::Inconclusive);
        assert_eq!(report.scenes[0].platforms[1].status, Status::Unavailable);
        assert_eq!(report.covered, ["native"]);
    }
}

#[test]
fn a_difference_stands_though_the_platform_then_crashes() {
    let tamper: Tamper = |plan, trace| {
        if plan.round_trip { Err(Failure::Crashed("late".into())) } else { spoil(trace, 4, true) }
    };
    assert_unsafe(&verify_with(Platform::Node, tamper), CheckKind::Platforms, 4);
}

#[test]
fn a_reply_that_is_cut_short_anywhere_is_refused() {
    let job = Job { source: Source::Scene(crate::SCENE.into()), until: 2, ..Job::default() };
    let reply = job::answer(&job.to_request(), |_| {});
    assert_eq!(Output::from_reply(&reply).unwrap().hashes.len(), 3);
    assert!((0..reply.len()).all(|length| Output::from_reply(&reply[..length]).is_err()));
}

#[test]
fn a_module_of_other_sources_asks_to_be_rebuilt() {
    let other = Worker::start("old".into(), |_| Ok(vec![b'0'; 40]));
    let failure = JobSession::greet(Box::new(other), &Platform::Wasmi).err().unwrap();
    assert!(matches!(failure, Failure::Stale(advice) if advice.contains("cargo xtask wasm")));
}
