//! The verdicts, from the findings alone. `safe` has to be earned: whatever is missing denies it.

use std::collections::BTreeSet;

use super::warnings::{only_one_engine, warnings};
use crate::engine::Kind;
use crate::platform::Platform;
use crate::report::{CheckKind, Divergence, PlatformResult, Report, SceneReport, Status, Uses, Verdict};

/// Fills in the verdicts, the reasons and warnings, and the platforms that are covered.
pub fn judge(report: &mut Report) {
    let covered = covered(report);
    let (unproven, narrow, unrestored) = (unproven(report), too_narrow(report, &covered), unrestored(report));
    let uncrossed: Vec<_> = (report.crossings.iter())
        .filter_map(|own| {
            let why = own.not_crossed.as_ref()?;
            Some(format!("Saves from {} were not restored on {}: {why}.", own.saved_on, own.restored_on))
        })
        .collect();

    let results = || report.scenes.iter().flat_map(|scene| &scene.platforms);
    let failed = |kinds: &[CheckKind]| {
        results().flat_map(PlatformResult::failed_checks).any(|check| kinds.contains(&check.kind))
    };
    let erratic = failed(&[CheckKind::Repeat, CheckKind::Extremes]);
    let uses = Uses {
        lockstep: verdict(
            erratic || results().any(|result| result.status == Status::Diverged),
            unproven.is_empty() && narrow.is_none(),
        ),
        rollback: verdict(
            erratic || failed(&[CheckKind::RoundTrip, CheckKind::Drift, CheckKind::LateJoin]),
            unproven.is_empty() && unrestored.is_none() && !covered.is_empty(),
        ),
        prediction: verdict(
            results().any(PlatformResult::differs),
            unproven.is_empty() && narrow.is_none() && unrestored.is_none() && uncrossed.is_empty(),
        ),
    };

    let mut differences: Vec<_> = report.scenes.iter().flat_map(differences).collect();
    // A platform that failed explains the other gaps.
    let mut gaps = if unproven.is_empty() {
        narrow.into_iter().chain(unrestored).chain(uncrossed).collect()
    } else {
        unproven
    };
    if let Some(baseline) = &report.baseline {
        differences.extend(baseline.changes.iter().map(|change| change.sentence.clone()));
        gaps.extend(baseline.gaps.iter().cloned());
    }
    let names: Vec<_> = covered.iter().map(|platform| platform.name.clone()).collect();
    let engines = covered.iter().filter_map(|result| Platform::named(result.runtime())?.javascript_engine());
    report.javascript_engines = BTreeSet::from_iter(engines).into_iter().map(String::from).collect();
    (report.uses, report.covered) = (uses, names);
    report.verdict = verdict(!differences.is_empty(), gaps.is_empty());
    report.reasons = match report.verdict {
        Verdict::Unsafe => differences,
        Verdict::Inconclusive => gaps,
        Verdict::Safe => agreement(report),
    };
    report.warnings = warnings(report);
}

fn verdict(differs: bool, complete: bool) -> Verdict {
    match (differs, complete) {
        (true, _) => Verdict::Unsafe,
        (false, true) => Verdict::Safe,
        (false, false) => Verdict::Inconclusive,
    }
}

fn agreement(report: &Report) -> Vec<String> {
    let mut reasons = vec![
        format!("Every tick has the same hash on {}.", report.covered.join(", ")),
        "Every restored world went on exactly as the original did.".into(),
    ];
    reasons.extend(report.baseline.iter().map(|_| "Every tick of the baseline is unchanged.".into()));
    reasons.extend(only_one_engine(report).map(|engine| format!("Only {engine} was covered.")));
    reasons
}

/// The platforms that finished every scene.
fn covered(report: &Report) -> Vec<&PlatformResult> {
    let finished_all = |first: &&PlatformResult| {
        let finished_in =
            |scene: &SceneReport| scene.platforms.iter().any(|r| r.name == first.name && r.finished());
        report.scenes.iter().all(finished_in)
    };
    report.scenes.iter().take(1).flat_map(|scene| &scene.platforms).filter(finished_all).collect()
}

fn differences(scene: &SceneReport) -> Vec<String> {
    let from = |tick: Option<u32>| tick.map_or(String::new(), |tick| format!(" from tick {tick}"));
    let (name, reference) = (&scene.name, scene.reference.as_deref().unwrap_or("the reference"));
    // Fields are known for one comparison of each scene, and that comes first.
    let mut sentences = Vec::new();
    let mut add = |platform: &str, check: CheckKind, sentence: String| {
        let shown = scene.divergence.as_ref().filter(|own| own.platform == platform && own.check == check);
        match shown.and_then(Divergence::first_field) {
            Some(field) => {
                sentences.insert(0, format!("{sentence}, in {} of {}.", field.field, field.owner()))
            }
            None => sentences.push(sentence + "."),
        }
    };
    for result in &scene.platforms {
        // The reference can differ only from its own first run, which the check below reports.
        if result.status == Status::Diverged && result.failed_checks().all(|c| c.kind != CheckKind::Repeat) {
            let (platform, from) = (&result.name, from(result.first_different_tick));
            add(platform, CheckKind::Platforms, format!("{name}: {platform} differs from {reference}{from}"));
        }
    }
    for result in &scene.platforms {
        for check in result.failed_checks() {
            let (platform, run, from) =
                (&result.name, check.kind.describe(), from(check.first_different_tick));
            add(
                platform,
                check.kind,
                match &check.error {
                    Some(error) => format!("{name}: on {platform}, {run} cannot go on{from}: {error}"),
                    None => format!("{name}: on {platform}, {run} differs from the original{from}"),
                },
            );
        }
    }
    sentences
}

/// What keeps agreement from proving anything, for any use.
fn unproven(report: &Report) -> Vec<String> {
    let required = report.not_reached.iter().filter(|platform| platform.required);
    let absent = required.map(|absent| format!("{} did not finish: {}.", absent.name, absent.reason));
    let flawed = report.scenes.iter().filter_map(|scene| {
        Some(format!("{}: {}, so agreement proves nothing.", scene.name, scene.flaw.as_ref()?))
    });
    absent.chain(flawed).collect()
}

/// Why the platforms that agree are too alike.
fn too_narrow(report: &Report, covered: &[&PlatformResult]) -> Option<String> {
    let wasm = covered.iter().filter(|platform| platform.wasm).count();
    let (enough, needs) = match report.engine.kind {
        Kind::Isostep | Kind::Crate => (
            0 < wasm && wasm < covered.len(),
            "both a native platform and a wasm runtime; `--platforms native,wasmi` needs nothing installed",
        ),
        Kind::Javascript => (
            BTreeSet::from_iter(covered.iter().map(|platform| platform.runtime())).len() >= 2,
            "two different runtimes, such as node and chromium",
        ),
        Kind::Program => (
            BTreeSet::from_iter(covered.iter().map(|platform| (platform.runtime(), &platform.version))).len()
                >= 2,
            "two different platforms; add one with --runner, or a wasm module with --game",
        ),
    };
    (!enough).then(|| format!("Safe needs {needs}."))
}

/// Why nothing is known of restores.
fn unrestored(report: &Report) -> Option<String> {
    match report.scenes.iter().find_map(|scene| scene.cannot_save.as_ref()) {
        Some(why) => Some(format!("Only lockstep can be judged, because {why}.")),
        None => report
            .scenes
            .iter()
            .any(|scene| scene.drift.is_none())
            .then(|| "Restore drift was not measured.".into()),
    }
}
