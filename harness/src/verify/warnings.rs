//! What limits a result without changing its verdict.

use std::collections::BTreeSet;

use crate::engine::{Coverage, Kind};
use crate::report::{DriftSummary, Report, SceneReport, Verdict};

/// Each JavaScript engine, and the platforms that have it.
const ENGINES: [(&str, &str); 3] =
    [("V8", "node or chromium"), ("SpiderMonkey", "firefox"), ("JavaScriptCore", "bun")];

/// How many functions a warning lists.
const NAMES_SHOWN: usize = 10;

/// What can cause a desync or a leak, and was not put to the test.
pub fn reservations(report: &Report) -> Vec<String> {
    let is_watched = report.scenes.iter().any(|scene| scene.watched);
    let has_run = report.scenes.iter().any(|scene| scene.reference.is_some());
    let unwatched = match report.engine.kind {
        _ if is_watched || !has_run => None,
        Kind::Crate => Some(
            "Calls of float functions and clocks were not watched, so the state may follow one. That takes a native \
             build for 64-bit Linux with glibc.",
        ),
        Kind::Program => Some(
            "Calls of float functions and clocks cannot be watched in this program, so the state may follow one.",
        ),
        _ => None,
    };
    let untested = report.hazards.iter().filter(|hazard| !(hazard.watchable && is_watched));
    let doubts = report.leaks.iter().flat_map(|leaks| &leaks.doubts);
    let others = doubts.chain(untested.map(|hazard| &hazard.sentence)).cloned();
    unwatched.map(String::from).into_iter().chain(others).collect()
}

pub fn warnings(report: &Report) -> Vec<String> {
    let mut warnings = if report.engine.kind.is_game() { Vec::new() } else { of_scenes(&report.scenes) };
    if report.uses.lockstep != Verdict::Unsafe {
        warnings.extend(missing_engines(report));
        warnings.extend(harmless_calls(&report.scenes));
    }
    warnings.extend(report.leaks.iter().flat_map(|leaks| leaks.notes.iter().cloned()));
    warnings.extend(report.coverage.as_ref().and_then(never_ran));
    warnings.extend(report.crossings.iter().filter(|own| own.not_crossed.is_none()).map(|own| {
        format!(
            "Saves from {} were restored on the merging machine, in place of {}.",
            own.saved_on, own.restored_on
        )
    }));
    warnings.extend(report.baseline.iter().flat_map(|baseline| baseline.notes.iter().cloned()));
    warnings
}

/// Each name once, in order, as a reader would list them.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match &Vec::from_iter(BTreeSet::from_iter(names))[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        one => one.concat(),
    }
}

/// What a step called without its state following.
fn harmless_calls(scenes: &[SceneReport]) -> Option<String> {
    let calls = scenes.iter().flat_map(|scene| scene.impure_calls.iter().chain(&scene.approximate_calls));
    let in_steps = calls.filter_map(|call| call.strip_prefix("step() calls "));
    let names = listed(in_steps.filter(|source| scenes.iter().all(|scene| !scene.follows.contains(*source))));
    (!names.is_empty())
        .then(|| format!("step() calls {names}. Extreme values changed no state, but a rare value between them still might."))
}

fn never_ran(coverage: &Coverage) -> Option<String> {
    let shown = coverage.never_ran.iter().take(NAMES_SHOWN);
    let mut names =
        Vec::from_iter(shown.map(|own| format!("{} ({}:{})", own.name, own.file, own.line))).join(", ");
    if let more @ 1.. = coverage.never_ran.len().saturating_sub(NAMES_SHOWN) {
        names += &format!(" and {more} more");
    }
    (!names.is_empty())
        .then(|| format!("The verdict says nothing of these functions, which never ran: {names}."))
}

/// Wasm's arithmetic is specified, so this concerns JavaScript alone.
fn missing_engines(report: &Report) -> Option<String> {
    let covered = &report.javascript_engines;
    let missing = ENGINES.iter().filter(|(engine, _)| !covered.iter().any(|own| own == engine));
    let missing: Vec<_> = missing.map(|(engine, platforms)| format!("{engine} ({platforms})")).collect();
    (report.engine.kind.is_javascript() && !covered.is_empty() && !missing.is_empty()).then(|| {
        format!(
            "Only {} {} covered. JavaScript engines differ in how they round and sort, \
             so run {} too.",
            covered.join(" and "),
            if covered.len() == 1 { "was" } else { "were" },
            missing.join(" and ")
        )
    })
}

fn of_scenes(scenes: &[SceneReport]) -> Vec<String> {
    let names = |wanted: fn(&SceneReport) -> bool| {
        let names: Vec<_> = scenes.iter().filter(|scene| wanted(scene)).map(|scene| &*scene.name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    // One scene that tumbles is enough to exercise a platform's trigonometry.
    let is_telling = |scene: &SceneReport| scene.tumbles || scene.divergence.is_some();
    let still = names(|scene| scene.reference.is_some()).filter(|_| !scenes.iter().any(is_telling));
    let still = still.map(|names| {
        format!("Nothing tumbles in {names}. Platforms that round sine and cosine differently can agree on such a scene.")
    });
    let blind = names(|scene| scene.drift.as_ref().and_then(DriftSummary::control) == Some(0.0)).map(|names| {
        format!("The control's drift is 0 in {names}: poses and velocities were all that a restore had to keep.")
    });
    let cut_short = scenes.iter().filter_map(|SceneReport { name, ticks, last_input_tick, .. }| {
        let last = last_input_tick.filter(|&last| last > u64::from(*ticks))?;
        Some(format!("{name} has inputs up to tick {last}, and --ticks stopped the comparison at {ticks}."))
    });
    still.into_iter().chain(blind).chain(cut_short).collect()
}
