//! What a reader finds in the page. Its layout is tried in `tests/platforms/page.rs`.

use isostep_harness::engine::{Frame, Pose};
use isostep_harness::report::{Check, CheckKind, FILES, PlatformResult, Report, Verdict};
use serde_json::{Value, json};

use crate::sample::{report, written};

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn playback(report: &Report) -> Value {
    let page = written(report, "report.html");
    serde_json::from_str(&between(&page, "data-playback='", "'").replace("&quot;", "\"")).unwrap()
}

#[test]
fn drift_is_in_metres_beside_the_scenes_units_with_its_peak_and_its_end() {
    let mut report = report("name");
    let scene = &mut report.scenes[0];
    scene.units_per_meter = Some(50.0);
    let drift = scene.drift.as_mut().unwrap();
    (drift.restored, drift.restored_curve) = (10.0, vec![10.0, 4.0]);
    let page = written(&report, "report.html");
    assert!(page.contains("peak 0.200 m (10.0 units) after 1 of 2 ticks; 0.0800 m (4.00 units) at the end"));
    assert_eq!(
        between(&page, r#"class="levels">"#, "\n"),
        "<span>0.200 m</span><span>0.100 m</span><span>0</span></span>"
    );
    assert!(
        written(&report, "report.md").contains("| 0.200 m (10.0 units) | 0.0800 m (4.00 units) | 0.0100 m")
    );

    for (meter, cell) in [(Some(1.0), ">10.0 m</td>"), (None, ">10.0 units</td>")] {
        report.scenes[0].units_per_meter = meter;
        assert!(written(&report, "report.html").contains(cell), "{cell}");
    }
}

#[test]
fn a_difference_outside_position_is_named() {
    let mut report = report("ball");
    report.scenes[0].divergence.as_mut().unwrap().fields[0].field = "velocity.x".into();
    let same = report.scenes[0].evidence.frames.clone();
    let mut last_gap = |alter: fn(&mut Frame)| {
        report.scenes[0].evidence.ghost = same.clone();
        alter(&mut report.scenes[0].evidence.ghost[2]);
        let gaps = playback(&report)["gaps"].take();
        assert_eq!(gaps[1], "The runs are still identical.");
        gaps[2].clone()
    };
    assert_eq!(
        last_gap(|_| ()),
        "Equal positions and angles. At tick 2 the runs differ in velocity.x of body ball."
    );
    assert_eq!(
        last_gap(|frame| frame.bodies[0].angle = 0.5),
        "Equal positions, but ball is turned by 0.500 rad."
    );
    assert_eq!(last_gap(|frame| frame.bodies.clear()), "Only one run has the body ball.");
}

#[test]
fn a_large_scene_loses_frames_but_not_the_last_or_those_where_the_runs_part() {
    let mut report = report("ball");
    let scene = &mut report.scenes[0];
    let bodies: Vec<_> = (0..5000).map(|id| Pose { id: id.to_string(), ..Pose::default() }).collect();
    scene.evidence.frames = (0..=21).map(|tick| Frame { tick, bodies: bodies.clone() }).collect();
    scene.evidence.ghost = scene.evidence.frames.clone();
    scene.divergence.as_mut().unwrap().tick = 17;
    let data = playback(&report);
    assert_eq!(data["ticks"], json!([0, 2, 4, 6, 8, 10, 12, 14, 16, 17, 18, 20, 21]));
    assert_eq!(data["start"], 9);
}

#[test]
fn the_banner_names_what_was_not_reached() {
    let mut report = report("firefox");
    report.verdict = Verdict::Safe;
    assert!(
        between(&written(&report, "report.html"), "<header", "</header>").contains("Not reached: firefox")
    );
    assert!(between(&written(&report, "report.md"), "# ", "| Use |").contains("Not reached"));
}

#[test]
fn each_failed_comparison_has_a_label_of_its_own() {
    let mut report = report("chromium");
    let scene = &mut report.scenes[0];
    scene.reference = Some("native".into());
    scene.platforms[0].checks =
        vec![Check::of(CheckKind::Drift, Some(3)), Check::of(CheckKind::RoundTrip, Some(1))];
    let rows = "| 1 | native, when reloaded on every tick |\n\
                | 2 | chromium, against native (shown above) |\n\
                | 3 | native, when restored once |";
    assert!(written(&report, "report.md").contains(rows));
    let page = written(&report, "report.html");
    let list = between(&page, r#"class="failures">"#, "</dl>");
    assert_eq!(list.matches("<dt>").count(), 3);
    assert!(between(list, "tick 2", "</dd>").contains("shown here"));

    // The ghost is not the run of the drift curve, so it has another name.
    report.scenes[0].divergence.as_mut().unwrap().check = CheckKind::RoundTrip;
    let page = written(&report, "report.html");
    assert!(page.contains("reloaded on every tick, as a ghost") && page.contains("Restored once:"));
}

#[test]
fn without_scripts_the_page_says_what_is_missing() {
    assert!(
        between(&written(&report("name"), "report.html"), "</figure>", "</noscript>")
            .contains("needs JavaScript")
    );
}

#[test]
fn the_comparison_that_is_shown_has_a_row_to_itself() {
    let mut report = report("chromium");
    let scene = &mut report.scenes[0];
    scene.reference = Some("native".into());
    scene.platforms[2] = PlatformResult { name: "bun".into(), ..scene.platforms[1].clone() };
    let rows = "| 2 | bun, against native |\n| 2 | chromium, against native (shown above) |";
    assert!(written(&report, "report.md").contains(rows));
}

#[test]
fn scenes_that_were_left_out_are_listed_in_every_format() {
    let report = Report { left_out: vec!["bridge has a weld".into()], ..report("name") };
    assert!(FILES.iter().all(|file| written(&report, file).contains("bridge has a weld")));
}
