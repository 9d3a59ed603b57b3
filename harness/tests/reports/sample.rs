//! A report with every part filled in.

use isostep_harness::engine::{Frame, Pose};
use isostep_harness::report::*;
use isostep_harness::scene_file::SceneFile;
use serde_json::json;

/// Text that would become markup, a script, a link or a new cell if a format let it.
pub const HOSTILE: &[&str] = &[
    "</script><script>alert(1)</script><img src=x onerror=alert(1)>",
    r#"" onmouseover="alert(1)" ' onfocus='alert(1)"#,
    "]]><!-- &amp; &#60; <![CDATA[ <?pi",
    r"a | b \| c \\| d\",
    "**bold** _it_ ~~gone~~ `code` ``` $x$",
    "[link](https://example.com) ![image](x) <https://example.com> [^note]",
    "# heading #",
    "1. item",
    "- item",
    "---",
    "> quote",
    "{{ 7 * 7 }} {% raw %}",
    "名前 ünï 🎲",
];

/// An unsafe report with `text` everywhere that a user's text can get to.
pub fn report(text: &str) -> Report {
    let text = || text.to_owned();
    let platform = |name: String, status, first_different_tick| PlatformResult {
        name,
        version: text(),
        status,
        first_different_tick,
        failure: (status == Status::Unavailable).then(text),
        checks: vec![Check::of(CheckKind::RoundTrip, None)],
        ..PlatformResult::default()
    };
    let frames = |x| {
        (0..3).map(|tick| Frame { tick, bodies: vec![Pose { id: text(), x, y: 0.0, angle: 0.0 }] }).collect()
    };
    let file = json!({ "bodies": [{ "id": text(), "shapes": [{ "circle": 1 }] }] });
    let scene = SceneReport {
        name: text(),
        ticks: 2,
        units_per_meter: Some(1.0),
        platforms: vec![
            platform("native".into(), Status::Identical, None),
            platform(text(), Status::Diverged, Some(2)),
            platform("bun".into(), Status::Unavailable, None),
        ],
        drift: Some(DriftSummary {
            ticks: 2,
            restore_points: 1,
            restored: 1e-12,
            pose_only: 0.5,
            restored_curve: vec![0.0, 1e-12],
            pose_only_curve: vec![0.25, 0.5],
        }),
        divergence: Some(Divergence {
            tick: 2,
            check: CheckKind::Platforms,
            reference: "native".into(),
            platform: text(),
            fields: vec![FieldDifference {
                scope: Scope::Body,
                name: text(),
                field: text(),
                expected: text(),
                actual: text(),
            }],
            field_count: 1,
            fields_tick: Some(2),
            bundle: Some(text()),
        }),
        evidence: Evidence {
            scene: SceneFile { name: text(), path: None, bytes: file.to_string().into() },
            frames: frames(0.0),
            ghost: frames(0.75),
            ..Evidence::default()
        },
        ..SceneReport::default()
    };
    Report {
        verdict: Verdict::Unsafe,
        reasons: vec![text(); 8],
        reservations: vec![text()],
        warnings: vec![text()],
        not_reached: vec![NotReached { name: text(), reason: text(), required: true }],
        engine: EngineInfo { name: text(), version: text(), ..EngineInfo::default() },
        machine: text(),
        command: text(),
        scenes: vec![scene],
        ..Report::default()
    }
}

/// The contents of one of the files that the report is written as.
pub fn written(report: &Report, file: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    write_all(report, folder.path()).unwrap();
    std::fs::read_to_string(folder.path().join(file)).unwrap()
}
