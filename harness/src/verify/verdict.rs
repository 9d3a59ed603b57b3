//! The verdict, from the findings alone. `safe` has to be earned: whatever is missing denies it.

use std::collections::BTreeSet;

use crate::report::{CheckKind, PlatformResult, Report, SceneReport, Status, Verdict};

/// Fills in the verdict, its reasons and warnings, and the platforms that it covers.
pub fn judge(report: &mut Report) {
    let covered = covered(report);
    let differences: Vec<_> = report.scenes.iter().flat_map(differences).collect();
    let gaps = gaps(report, &covered);
    let names: Vec<_> = covered.iter().map(|platform| platform.name.clone()).collect();
    (report.verdict, report.reasons) = if !differences.is_empty() {
        (Verdict::Unsafe, differences)
    } else if !gaps.is_empty() {
        (Verdict::Inconclusive, gaps)
    } else {
        let agreement = format!("Every tick has the same hash on {}.", names.join(", "));
        (Verdict::Safe, vec![agreement, "Every restored world went on exactly as the original did.".into()])
    };
    report.warnings = warnings(&report.scenes);
    report.covered = names;
}

/// The platforms that finished every scene.
fn covered(report: &Report) -> Vec<&PlatformResult> {
    let finished = |result: &PlatformResult| result.status != Status::Unavailable && result.failure.is_none();
    let finished_all = |first: &&PlatformResult| {
        let finished_in =
            |scene: &SceneReport| scene.platforms.iter().any(|r| r.name == first.name && finished(r));
        report.scenes.iter().all(finished_in)
    };
    report.scenes.iter().take(1).flat_map(|scene| &scene.platforms).filter(finished_all).collect()
}

fn differences(scene: &SceneReport) -> Vec<String> {
    let from = |tick: Option<u32>| tick.map_or(String::new(), |tick| format!(" from tick {tick}"));
    let (name, reference) = (&scene.name, scene.reference.as_deref().unwrap_or("the reference"));
    let mut sentences = Vec::new();
    for result in &scene.platforms {
        // The reference can differ only from its own first run, which the check below reports.
        if result.status == Status::Diverged && result.failed_checks().all(|c| c.kind != CheckKind::Repeat) {
            let (platform, from) = (&result.name, from(result.first_different_tick));
            sentences.push(format!("{name}: {platform} differs from {reference}{from}."));
        }
    }
    for result in &scene.platforms {
        for check in result.failed_checks() {
            let (platform, run, from) =
                (&result.name, check.kind.describe(), from(check.first_different_tick));
            sentences.push(format!("{name}: on {platform}, {run} differs from the original{from}."));
        }
    }
    sentences
}

/// What keeps runs that agree from being `safe`.
fn gaps(report: &Report, covered: &[&PlatformResult]) -> Vec<String> {
    let required = report.not_reached.iter().filter(|platform| platform.required);
    let mut gaps: Vec<_> =
        required.map(|absent| format!("{} did not finish: {}.", absent.name, absent.reason)).collect();
    gaps.extend(report.scenes.iter().filter_map(|scene| {
        Some(format!("{}: {}, so agreement proves nothing.", scene.name, scene.flaw.as_ref()?))
    }));
    if !gaps.is_empty() {
        return gaps;
    }
    let wasm = covered.iter().filter(|platform| platform.wasm).count();
    // Only isostep has rules, and only isostep runs natively.
    if report.engine.rules_version.is_none() {
        // After a merge, a name is `machine/runtime`.
        let runtimes: BTreeSet<_> = covered.iter().map(|platform| platform.name.rsplit('/').next()).collect();
        if runtimes.len() < 2 {
            gaps.push("Safe needs two different runtimes, such as node and chromium.".into());
        }
    } else if wasm == 0 || wasm == covered.len() {
        let advice = "`--platforms native,wasmi` needs nothing installed";
        gaps.push(format!("Safe needs both a native platform and a wasm runtime; {advice}."));
    } else if report.scenes.iter().any(|scene| scene.drift.is_none()) {
        gaps.push("Restore drift was not measured.".into());
    }
    gaps
}

fn warnings(scenes: &[SceneReport]) -> Vec<String> {
    let names = |wanted: fn(&SceneReport) -> bool| {
        let names: Vec<_> = scenes.iter().filter(|scene| wanted(scene)).map(|scene| &*scene.name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    // One scene that tumbles is enough to exercise a platform's trigonometry.
    let still =
        names(|scene| scene.reference.is_some()).filter(|_| scenes.iter().all(|scene| !scene.tumbles));
    let still = still.map(|names| {
        format!("Nothing tumbles in {names}. Platforms that round sine and cosine differently can agree on such a scene.")
    });
    let blind = names(|scene| scene.drift.as_ref().is_some_and(|drift| drift.pose_only == 0.0)).map(|names| {
        format!("The control's drift is 0 in {names}: poses and velocities were all that a restore had to keep.")
    });
    let cut_short = scenes.iter().filter_map(|SceneReport { name, ticks, last_input_tick, .. }| {
        let last = last_input_tick.filter(|&last| last > u64::from(*ticks))?;
        Some(format!("{name} has inputs up to tick {last}, and --ticks stopped the comparison at {ticks}."))
    });
    still.into_iter().chain(blind).chain(cut_short).collect()
}
