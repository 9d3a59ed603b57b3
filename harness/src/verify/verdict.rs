//! The verdicts, from the findings alone. `safe` has to be earned: whatever is missing denies it.

use std::collections::BTreeSet;

use super::extremes::is_approximate;
use super::warnings::{listed, reservations, warnings};
use crate::engine::Kind;
use crate::platform::Platform;
use crate::report::{
    CheckKind, Divergence, Leak, MatchSummary, PlatformResult, Report, SceneReport, Status, Uses, Verdict,
};

/// Fills in the verdicts, the reasons and warnings, and the platforms that are covered.
pub fn judge(report: &mut Report) {
    let covered = covered(report);
    let (unproven, narrow, unrestored) = (unproven(report), too_narrow(report, &covered), unrestored(report));
    let (approximations, unplayed) = (follows(report, true), unplayed(report));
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
    let erratic = failed(&[
        CheckKind::Repeat,
        CheckKind::Alone,
        CheckKind::Extremes,
        CheckKind::Assertions,
        CheckKind::Match,
        CheckKind::Replay,
    ]);
    let portable = unproven.is_empty() && unplayed.is_empty() && narrow.is_none() && approximations.is_none();
    let uses = Uses {
        lockstep: verdict(erratic || results().any(|result| result.status == Status::Diverged), portable),
        rollback: verdict(
            erratic || failed(&[CheckKind::RoundTrip, CheckKind::Drift, CheckKind::LateJoin]),
            unproven.is_empty() && unplayed.is_empty() && unrestored.is_none() && !covered.is_empty(),
        ),
        prediction: verdict(
            results().any(PlatformResult::differs),
            portable && unrestored.is_none() && uncrossed.is_empty(),
        ),
    };

    let mut differences: Vec<_> = report.scenes.iter().flat_map(differences).collect();
    // The causes come early, since a long list is folded.
    let diverged = results().any(|result| result.status == Status::Diverged);
    let causes = follows(report, false).into_iter().chain(approximations.clone().filter(|_| diverged));
    let after_first = differences.len().min(1);
    differences.splice(after_first..after_first, causes);
    // A platform that failed explains the other gaps.
    let mut gaps = if unproven.is_empty() {
        narrow.into_iter().chain(approximations).chain(unplayed).chain(unrestored).chain(uncrossed).collect()
    } else {
        unproven
    };
    if let Some(leaks) = &report.leaks {
        differences.extend(leaks.found.iter().map(Leak::sentence));
        gaps.extend(
            leaks.incomplete.iter().map(|why| format!("The search for leaks did not finish: {why}.")),
        );
    }
    if let Some(baseline) = &report.baseline {
        differences.extend(baseline.changes.iter().map(|change| change.sentence.clone()));
        gaps.extend(baseline.gaps.iter().cloned());
    }
    let names: Vec<_> = covered.iter().map(|platform| platform.name.clone()).collect();
    report.javascript_engines = javascript_engines(&covered).into_iter().map(String::from).collect();
    (report.uses, report.covered) = (uses, names);
    report.verdict = verdict(!differences.is_empty(), gaps.is_empty());
    report.reasons = match report.verdict {
        Verdict::Unsafe => differences,
        Verdict::Inconclusive => gaps,
        Verdict::Safe => agreement(report),
    };
    report.reservations = reservations(report);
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
    for played in report.scenes.iter().flat_map(|scene| &scene.matches) {
        let MatchSummary { host, ticks, .. } = played;
        let guests = listed(played.guests.iter().map(|guest| &*guest.platform));
        reasons.push(match &played.replayed_on {
            Some(replayer) => format!(
                "A host on {host} sent their views to guests on {guests} through a match of {ticks} ticks, with a late \
                 joiner, a leaver and a restored host. Its replay agreed on {replayer}."
            ),
            None => format!(
                "A host on {host} and guests on {guests} agreed through a match of {ticks} ticks, with {} rollbacks, a \
                 late joiner, a leaver and a restored host.",
                played.rollbacks(),
            ),
        });
    }
    if let Some(leaks) = &report.leaks {
        reasons.push(format!("No leak was found in {} changes to what a player cannot see.", leaks.trials));
        reasons.extend(leaks.revealed.iter().map(|leak| format!("--reveals allows {}.", leak.describe())));
    }
    reasons.extend(report.baseline.iter().map(|_| "Every tick of the baseline is unchanged.".into()));
    reasons
}

fn javascript_engines(covered: &[&PlatformResult]) -> BTreeSet<&'static str> {
    covered.iter().filter_map(|result| Platform::named(result.runtime())?.javascript_engine()).collect()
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
        if result.differs_from_reference() {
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
                    None if matches!(check.kind, CheckKind::Match | CheckKind::Replay) => {
                        format!("{name}: on {platform}, {run} differs from its host{from}")
                    }
                    Some(error) => format!("{name}: on {platform}, {run} cannot go on{from}: {error}"),
                    None => format!("{name}: on {platform}, {run} differs from the original{from}"),
                },
            );
        }
    }
    let is_bare = |own: &&Divergence| own.check == CheckKind::Match && own.field_count == 0;
    if scene.divergence.as_ref().filter(is_bare).is_some() && scene.evidence.states.is_some() {
        sentences.push(format!(
            "{name}: no field differs, so look at the game's own checksum: it may follow the order of a hash map."
        ));
    }
    if scene.divergence.as_ref().is_some_and(|own| own.check == CheckKind::Replay) {
        sentences.push(format!(
            "{name}: a replay makes no views, so look for a `view` that changes the game, or for state outside the game."
        ));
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

/// Names the functions that the state follows: those that are approximate, or the others.
fn follows(report: &Report, approximate: bool) -> Option<String> {
    let sources = report.scenes.iter().flat_map(|scene| &scene.follows).map(String::as_str);
    let names = listed(sources.filter(|source| is_approximate(source) == approximate));
    let problem = if approximate {
        "whose last bits differ between platforms, sooner or later even behind a rounding. Use isostep's own maths"
    } else {
        "whose results differ from player to player"
    };
    (!names.is_empty()).then(|| format!("The state follows {names}, {problem}."))
}

/// Why a match that showed no difference proves too little.
fn unplayed(report: &Report) -> Vec<String> {
    let why = |played: &MatchSummary| match &played.incomplete {
        Some(why) => Some(format!("The match did not finish: {why}.")),
        // Guests with a view take no tick of the rules, let alone twice.
        None if played.replayed_on.is_some() => None,
        None => (played.rollbacks() == 0).then(|| "No guest of the match rolled back.".into()),
    };
    report.scenes.iter().flat_map(|scene| &scene.matches).filter_map(why).collect()
}

/// Why the platforms that agree are too alike.
fn too_narrow(report: &Report, covered: &[&PlatformResult]) -> Option<String> {
    let wasm = covered.iter().filter(|platform| platform.wasm).count();
    let (enough, needs) = match report.engine.kind {
        Kind::Isostep | Kind::Crate => (
            0 < wasm && wasm < covered.len(),
            "both a native platform and a wasm runtime; `--platforms native,wasmi` needs nothing installed",
        ),
        Kind::Javascript | Kind::Room => (
            javascript_engines(covered).len() >= 2,
            "two different JavaScript engines, such as those of node and firefox; node and chromium both have V8",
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
