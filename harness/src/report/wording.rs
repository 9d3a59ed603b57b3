//! The words that every written format uses for a report. None of it is escaped yet.

use std::collections::BTreeMap;

use super::{CheckKind, Divergence, PlatformResult, Report, SceneReport, Status, Verdict};
use crate::terminal::{error, meters};

/// How one scene went on one platform, in brief.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Identical,
    /// The run itself differs from the reference's.
    Differs(Option<u32>),
    /// The run matches, but a repeat or a restore does not.
    Fails(CheckKind, Option<u32>),
    DidNotRun,
}

impl Cell {
    pub fn of(result: &PlatformResult) -> Self {
        let failed = result.failed_checks().min_by_key(|check| check.first_different_tick);
        match (result.status, failed) {
            (Status::Diverged, _) => Self::Differs(result.first_different_tick),
            (_, Some(check)) => Self::Fails(check.kind, check.first_different_tick),
            (Status::Identical, None) if result.failure.is_none() => Self::Identical,
            _ => Self::DidNotRun,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Identical => "identical".into(),
            Self::Differs(tick) => format!("differs{}", at(tick)),
            Self::Fails(kind, tick) => format!("differs{} when {}", at(tick), kind.label()),
            Self::DidNotRun => "did not run".into(),
        }
    }

    pub fn is_difference(self) -> bool {
        matches!(self, Self::Differs(_) | Self::Fails(..))
    }
}

pub fn at(tick: Option<u32>) -> String {
    tick.map(|tick| format!(" at tick {tick}")).unwrap_or_default()
}

/// For the row of a scene that differs from the baseline.
pub fn change(report: &Report, scene: &SceneReport) -> Option<String> {
    report.change_in(scene).map(|change| format!("differs from the baseline{}", at(change.tick)))
}

/// Introduces the scenes that were left out.
pub fn left_out(report: &Report) -> String {
    match report.left_out.len() {
        1 => "Left out: 1 scene that this engine cannot run".into(),
        count => format!("Left out: {count} scenes that this engine cannot run"),
    }
}

/// In metres, with the scene's own units beside them if they are others.
pub fn distance(distance: f64, scene: &SceneReport) -> String {
    let has_own_units = distance != 0.0 && scene.units_per_meter.is_some_and(|meter| meter != 1.0);
    meters(distance, scene)
        + &if has_own_units { format!(" ({} units)", error(distance)) } else { String::new() }
}

/// The largest error after a restore, and the error at the end: first for the engine, then for the control.
pub fn drifts(scene: &SceneReport) -> [Option<[String; 2]>; 2] {
    let Some(drift) = &scene.drift else { return [None, None] };
    let describe = |peak: f64, curve: &[f64]| {
        [peak, curve.last().copied().unwrap_or(peak)].map(|own| distance(own, scene))
    };
    [
        Some(describe(drift.restored, &drift.restored_curve)),
        drift.control().map(|peak| describe(peak, &drift.pose_only_curve)),
    ]
}

/// The verdict as a heading, and what it means.
pub fn verdict(report: &Report) -> (String, &'static str) {
    let changed = report.baseline.as_ref().is_some_and(|baseline| !baseline.changes.is_empty());
    let leaks = report.leaks.as_ref().is_some_and(|leaks| !leaks.found.is_empty());
    let meaning = match report.verdict {
        Verdict::Unsafe if changed && report.uses.prediction != Verdict::Unsafe => {
            "The simulation has changed: this build would drift from the baseline's."
        }
        Verdict::Unsafe if leaks && report.uses.prediction != Verdict::Unsafe => {
            "A player is sent something that their view should hide."
        }
        Verdict::Safe if !report.reservations.is_empty() => {
            "No difference was found, but something that matters could not be tested."
        }
        Verdict::Safe => "Client-side prediction would be safe on the platforms covered.",
        Verdict::Unsafe => "Client-side prediction would drift from the server.",
        Verdict::Inconclusive => "No difference was found, but not everything could be compared.",
    };
    let mut heading = report.headline();
    heading[..1].make_ascii_uppercase();
    (heading, meaning)
}

/// The reasons to show at once, and those to fold away: one fault can fail every check of every scene.
pub fn reasons(report: &Report) -> (&[String], &[String]) {
    report.reasons.split_at(if report.reasons.len() > 6 { 4 } else { report.reasons.len() })
}

/// The earliest divergence of all scenes comes first.
pub fn divergences(report: &Report) -> Vec<(&SceneReport, &Divergence)> {
    let mut found: Vec<_> =
        report.scenes.iter().filter_map(|scene| Some((scene, scene.divergence.as_ref()?))).collect();
    found.sort_by_key(|(_, divergence)| divergence.tick);
    found
}

pub fn divergence(divergence: &Divergence) -> String {
    let Divergence { tick, check, reference, platform, fields, field_count, .. } = divergence;
    let mut parted = match check {
        CheckKind::Platforms => format!("{platform} first differs from {reference} at tick {tick}."),
        CheckKind::Match => format!(
            "In a match, a peer on {platform} first differs from the host on {reference} at tick {tick}."
        ),
        CheckKind::Replay => {
            format!("On {platform}, the replay of a match first differs from its host at tick {tick}.")
        }
        _ => {
            format!("On {platform}, {} first differs from the straight run at tick {tick}.", check.describe())
        }
    };
    if let Some(later) = divergence.fields_tick.filter(|later| later != tick) {
        parted += &format!(" {}", divergence.fields_note(later));
    }
    match *field_count as usize {
        0 => parted,
        1 => format!("{parted} One field differs."),
        count if count > fields.len() => {
            format!("{parted} {count} fields differ; these are the first {}.", fields.len())
        }
        count => format!("{parted} {count} fields differ."),
    }
}

/// The headings of the expected and the actual values.
pub fn sides(divergence: &Divergence) -> [&str; 2] {
    match divergence.check {
        CheckKind::Platforms => [&divergence.reference, &divergence.platform],
        CheckKind::Repeat => ["first run", "second run"],
        CheckKind::Match => ["host", "peer"],
        CheckKind::Replay => ["host", "replay"],
        other => ["straight run", other.label()],
    }
}

/// Introduces [`failures`].
pub const SEVERAL_FAILURES: &str =
    "Several comparisons failed. Each is a separate run, so each has a first tick of its own.";

/// One comparison that failed on one tick, on one or more platforms.
pub struct Failure {
    pub tick: Option<u32>,
    /// What was compared, and where.
    pub what: String,
    /// Whether it is the scene's divergence, whose fields are listed.
    pub is_shown: bool,
}

/// Every comparison of a scene that failed, earliest first. It is empty unless they need telling apart.
pub fn failures(scene: &SceneReport) -> Vec<Failure> {
    let mut groups = BTreeMap::<_, Vec<&str>>::new();
    for result in &scene.platforms {
        let run =
            result.differs_from_reference().then_some((result.first_different_tick, CheckKind::Platforms));
        for (tick, kind) in
            run.into_iter().chain(result.failed_checks().map(|own| (own.first_different_tick, own.kind)))
        {
            // The one that is shown has a row to itself.
            let is_shown = (scene.divergence.as_ref())
                .is_some_and(|own| (Some(own.tick), own.check, &own.platform) == (tick, kind, &result.name));
            groups.entry((tick, kind, is_shown)).or_default().push(&result.name);
        }
    }
    if groups.len() < 2 {
        return Vec::new();
    }
    let describe = |((tick, kind, is_shown), names): ((Option<u32>, CheckKind, bool), Vec<&str>)| {
        let (names, reference) = (names.join(", "), scene.reference.as_deref().unwrap_or("the reference"));
        let what = match kind {
            CheckKind::Platforms => format!("{names}, against {reference}"),
            _ => format!("{names}, when {}", kind.label()),
        };
        Failure { tick, what, is_shown }
    };
    groups.into_iter().map(describe).collect()
}

/// The columns of the grid.
pub fn platforms(report: &Report) -> Vec<&str> {
    report
        .scenes
        .first()
        .map_or(Vec::new(), |scene| scene.platforms.iter().map(|result| &*result.name).collect())
}

/// What was measured, with what: a label and a value for each thing that is known.
pub fn versions(report: &Report) -> Vec<(String, String)> {
    let engine = &report.engine;
    let mut facts = vec![
        ("Engine".into(), Some(format!("{} {}", engine.name, engine.version))),
        ("Simulation rules".into(), engine.rules_version.map(|version| format!("version {version}"))),
        ("Module SHA-256".into(), engine.module_digest.clone()),
        ("Source digest".into(), engine.source_digest.clone()),
        ("Harness".into(), Some(format!("isostep {}", report.harness_version))),
        ("Machine".into(), Some(report.machine.clone())),
    ];
    facts.extend(
        engine.packages.iter().map(|(name, version)| (format!("Package {name}"), Some(version.clone()))),
    );
    for name in platforms(report) {
        let mut results = report.scenes.iter().flat_map(|scene| &scene.platforms);
        let known = results.find(|result| result.name == name && !result.version.is_empty());
        facts.push((name.into(), known.map(|result| result.version.clone())));
    }
    facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}
