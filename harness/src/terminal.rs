//! Reports as text for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::engine::Stray;
use crate::output::{inert, printable};
use crate::report::{
    CheckKind, Divergence, DriftPoint, NotReached, PlatformResult, Report, SceneReport, Status,
};
use crate::verify::drift::{DriftReport, SceneDrift};

/// A scene with more restore points than this shows only their worst.
const POINTS_SHOWN: usize = 24;

/// Aligns rows of cells in columns.
pub fn table(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| cell.clone() + &" ".repeat(width - cell.width()))
            .collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

/// Three significant digits. Only an error of exactly zero reads `0`.
pub fn error(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        0.001..100.0 => format!("{value:.*}", (2.0 - value.log10().floor()) as usize),
        100.0..1e6 => format!("{value:.0}"),
        _ => format!("{value:.2e}"),
    }
}

/// A distance in a scene's units, as metres. A game does not say how long a metre is.
pub fn meters(distance: f64, scene: &SceneReport) -> String {
    match scene.units_per_meter {
        _ if distance == 0.0 => "0".into(),
        Some(meter) => format!("{} m", error(distance / meter)),
        None => format!("{} units", error(distance)),
    }
}

/// The table and verdict of `verify` and `merge`.
pub fn verdict(report: &Report) -> String {
    let platforms = report.scenes.iter().take(1).flat_map(|scene| &scene.platforms);
    let names = platforms.map(|result| result.name.clone());
    let mut rows =
        vec![row(["scene", "ticks"]).into_iter().chain(names).chain(row(["drift", "control"])).collect()];
    rows.extend(report.scenes.iter().map(|scene| {
        let change = report.change_in(scene).map(|_| "CHANGED from the baseline".into());
        scene_row(scene).into_iter().chain(change).collect()
    }));

    let mut lines = Vec::new();
    for scene in &report.scenes {
        lines
            .extend(scene.divergence.iter().flat_map(|divergence| divergence_lines(&scene.name, divergence)));
    }
    lines.push(String::new());
    lines.push(format!("Verdict: {}", report.headline()));
    lines.extend(report.reasons.iter().map(|reason| format!("  {reason}")));
    lines.extend(report.shown_reservations().iter().map(|doubt| format!("  Reservation: {doubt}")));
    let uses = report
        .uses
        .list()
        .map(|(name, verdict, needs)| row([&format!("{name}:"), verdict.word(), &format!("needs {needs}")]));
    lines.extend(table(&uses).lines().map(String::from));
    lines.push(format!(
        "Covered: {}",
        if report.covered.is_empty() { "none".into() } else { report.covered.join(", ") }
    ));
    lines.extend(not_reached(&report.not_reached));
    let unmeasured = report.coverage.iter().flat_map(|coverage| &coverage.unmeasured);
    lines.extend(unmeasured.map(|why| format!("Functions that never ran are not listed: {why}")));
    lines.extend(report.warnings.iter().map(|warning| format!("Warning: {warning}")));
    let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
    inert(&format!("{}\n{}", table(&rows), lines.join("\n")))
}

fn scene_row(scene: &SceneReport) -> Vec<String> {
    let drift = scene.drift.as_ref().map_or([None; 2], |drift| [Some(drift.restored), drift.control()]);
    let drift = drift.map(|distance| distance.map_or("-".into(), |distance| meters(distance, scene)));
    [scene.name.clone(), scene.ticks.to_string()]
        .into_iter()
        .chain(scene.platforms.iter().map(cell))
        .chain(drift)
        .collect()
}

fn cell(result: &PlatformResult) -> String {
    match result.status {
        Status::Diverged => format!("TICK {}", result.first_different_tick.unwrap_or(0)),
        _ if result.failed_checks().any(|check| check.kind == CheckKind::Extremes) => "EXTREMES".into(),
        _ if result.failed_checks().any(|check| check.kind == CheckKind::Assertions) => "PANIC".into(),
        _ if result.failed_checks().any(|check| check.kind == CheckKind::Match) => "MATCH".into(),
        _ if result.failed_checks().any(|check| check.kind == CheckKind::Replay) => "REPLAY".into(),
        _ if result.differs() => "RESTORE".into(),
        Status::Identical => "same".into(),
        Status::Unavailable => "not run".into(),
    }
}

fn divergence_lines(scene: &str, divergence: &Divergence) -> Vec<String> {
    let Divergence { tick, check, reference, platform, fields, field_count, fields_tick, bundle } =
        divergence;
    let mut lines = vec![
        String::new(),
        format!("{scene}: first difference at tick {tick}, in {} on {platform}", check.describe()),
    ];
    if let Some(later) = fields_tick.filter(|later| later != tick) {
        lines.push(format!("  {}", divergence.fields_note(later)));
    }
    if !fields.is_empty() {
        let mut rows = vec![row(["of", "field", &format!("expected ({reference})"), "actual"])];
        rows.extend(fields.iter().map(|f| row([&f.owner(), &f.field, &f.expected, &f.actual])));
        lines.extend(table(&rows).lines().map(|line| format!("  {line}")));
    }
    if let more @ 1.. = (*field_count as usize).saturating_sub(fields.len()) {
        lines.push(format!("  and {more} more"));
    }
    lines.extend(bundle.iter().map(|folder| format!("  To reproduce it, see README.txt in {folder}")));
    lines
}

/// A line for each reason, with the platforms that share it.
pub fn not_reached(platforms: &[NotReached]) -> Vec<String> {
    let groups = platforms.chunk_by(|a, b| a.reason == b.reason);
    let line = |group: &[NotReached]| {
        let names: Vec<_> = group.iter().map(|platform| &*platform.name).collect();
        format!("Not reached: {} ({})", names.join(", "), group[0].reason)
    };
    groups.map(line).collect()
}

/// The tables and summary of `drift`.
pub fn drift(report: &DriftReport) -> String {
    let measured = report.scenes.iter().filter(|scene| !scene.points.is_empty());
    let mut parts: Vec<_> = measured.map(scene_drift).collect();
    let points = || report.scenes.iter().flat_map(|scene| &scene.points);
    let (all, strayed) = (points().count(), points().filter(|point| point.restored.strayed()).count());
    let mut lines = Vec::new();
    if strayed > 0 {
        lines.push(format!("{strayed} of {all} restores differ from the straight run."));
    } else if !report.platforms.is_empty() {
        lines.push(format!(
            "Restores identical to the straight run on {}: {all} of {all}.",
            report.platforms.join(", ")
        ));
    }
    lines.extend(not_reached(&report.not_reached).iter().map(|line| printable(line)));
    for SceneDrift { name, flaw, .. } in &report.scenes {
        lines.extend(flaw.iter().map(|flaw| printable(&format!("{name}: {flaw}, so this proves nothing."))));
    }
    parts.push(lines.join("\n"));
    inert(&parts.join("\n\n"))
}

fn scene_drift(scene: &SceneDrift) -> String {
    let stray = |stray: &Stray| {
        let differs =
            stray.first_different_tick.map_or("differs".into(), |tick| format!("differs at {tick}"));
        [if stray.strayed() { differs } else { "identical".into() }, error(stray.position)]
    };
    let mut shown: Vec<_> = scene.points.iter().collect();
    let mut title = format!(
        "{}: largest position error in {} ticks after a restore, in its own units",
        printable(&scene.name),
        scene.ticks
    );
    if shown.len() > POINTS_SHOWN {
        let badness = |point: &&DriftPoint| {
            (point.restored.strayed(), point.restored.position, point.pose_only.position)
        };
        shown.sort_by(|a, b| badness(b).partial_cmp(&badness(a)).unwrap_or(std::cmp::Ordering::Equal));
        shown.truncate(POINTS_SHOWN / 3);
        shown.sort_by_key(|point| point.tick);
        title += &format!(" (the worst {} of {} points)", shown.len(), scene.points.len());
    }
    let mut points = vec![row(["restore at", "restored", "error", "control", "error"])];
    for point in shown {
        points.push(
            [point.tick.to_string()]
                .into_iter()
                .chain(stray(&point.restored))
                .chain(stray(&point.pose_only))
                .collect(),
        );
    }
    let has_control = scene.summary.control().is_some();
    points.iter_mut().filter(|_| !has_control).for_each(|row| row.truncate(3));

    let mut after: Vec<_> = [0, 1, 2, 5, 10, 15].map(|part| (scene.ticks * part / 15).max(1)).into();
    after.dedup();
    let sample = |name: &str, curve: &[f64]| {
        let errors =
            after.iter().filter_map(|&ticks| curve.get(ticks as usize - 1)).map(|&value| error(value));
        row([name]).into_iter().chain(errors).collect()
    };
    let growth = [
        row(["ticks after"]).into_iter().chain(after.iter().map(u32::to_string)).collect(),
        sample("restored", &scene.summary.restored_curve),
        sample("control", &scene.summary.pose_only_curve),
    ];
    format!("{title}\n{}\n\n{}", table(&points), table(&growth[..2 + usize::from(has_control)]))
}
