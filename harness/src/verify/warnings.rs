//! What limits a result without changing its verdict.

use std::collections::BTreeSet;

use crate::engine::Kind;
use crate::report::{DriftSummary, Report, SceneReport, Verdict};

/// Each JavaScript engine, and the platforms that have it.
const ENGINES: [(&str, &str); 3] =
    [("V8", "node or chromium"), ("SpiderMonkey", "firefox"), ("JavaScriptCore", "bun")];

pub fn warnings(report: &Report) -> Vec<String> {
    let mut warnings = if report.engine.kind.is_game() { Vec::new() } else { of_scenes(&report.scenes) };
    if report.uses.lockstep != Verdict::Unsafe {
        warnings.extend(missing_engines(report));
        let calls = report.scenes.iter().flat_map(|scene| &scene.impure_calls);
        let calls = BTreeSet::from_iter(calls.filter_map(|call| call.strip_prefix("step() calls ")));
        if !calls.is_empty() {
            warnings.push(format!(
                "step() calls {}. Extreme values changed no state, but a rare value between them still might.",
                Vec::from_iter(calls).join(" and ")
            ));
        }
    }
    warnings.extend(report.crossings.iter().filter(|own| own.not_crossed.is_none()).map(|own| {
        format!(
            "Saves from {} were restored on the merging machine, in place of {}.",
            own.saved_on, own.restored_on
        )
    }));
    warnings.extend(report.baseline.iter().flat_map(|baseline| baseline.notes.iter().cloned()));
    warnings
}

/// The JavaScript engine that a simulation in JavaScript ran on, if there was only one.
pub fn only_one_engine(report: &Report) -> Option<&str> {
    match &report.javascript_engines[..] {
        [engine] if report.engine.kind == Kind::Javascript => Some(engine),
        _ => None,
    }
}

/// Wasm's arithmetic is specified, so this concerns JavaScript alone.
fn missing_engines(report: &Report) -> Option<String> {
    let covered = &report.javascript_engines;
    let missing = ENGINES.iter().filter(|(engine, _)| !covered.iter().any(|own| own == engine));
    let missing: Vec<_> = missing.map(|(engine, platforms)| format!("{engine} ({platforms})")).collect();
    (report.engine.kind == Kind::Javascript && !covered.is_empty() && !missing.is_empty()).then(|| {
        format!(
            "Only {} {} covered. JavaScript engines round Math.hypot, Math.sin, Math.pow and the like differently, \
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
    let still =
        names(|scene| scene.reference.is_some()).filter(|_| scenes.iter().all(|scene| !scene.tumbles));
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
