//! The report as JUnit XML: a suite for each scene, and a case for each comparison.

use super::wording;
use super::{CheckKind, PlatformResult, Report, SceneReport, Status, Verdict};
use crate::markup::escape;

struct Case {
    name: String,
    /// `None` for a pass.
    problem: Option<Problem>,
}

struct Problem {
    /// `failure`, `error` or `skipped`.
    element: &'static str,
    message: String,
    details: Vec<String>,
}

/// A case of its own, so that no reader of the file can take an inconclusive run for a pass.
fn verdict_case(report: &Report) -> Case {
    let element = match report.verdict {
        Verdict::Safe => None,
        Verdict::Unsafe => Some("failure"),
        Verdict::Inconclusive => Some("error"),
    };
    let (word, meaning) = wording::verdict(report);
    let message = format!("{word}: {meaning}");
    let problem = element.map(|element| Problem { element, message, details: report.reasons.clone() });
    let doubt = if report.reservations.is_empty() { "" } else { ", with reservations" };
    Case { name: format!("client-side prediction is safe{doubt}"), problem }
}

fn difference(scene: &SceneReport, platform: &str, check: CheckKind, tick: Option<u32>) -> Problem {
    let found = scene.divergence.iter().filter(|found| found.platform == platform && found.check == check);
    let details = found.flat_map(|divergence| {
        let fields = divergence.fields.iter().map(|field| {
            let owner = field.owner();
            format!("{owner} {}: expected {}, got {}", field.field, field.expected, field.actual)
        });
        let bundle = divergence.bundle.iter().map(|folder| format!("Bundle: {folder}"));
        [wording::divergence(divergence)].into_iter().chain(fields).chain(bundle)
    });
    Problem {
        element: "failure",
        message: format!("differs{}", wording::at(tick)),
        details: details.collect(),
    }
}

fn platform_cases(report: &Report, scene: &SceneReport, result: &PlatformResult) -> Vec<Case> {
    let name = &result.name;
    let problem = if result.status == Status::Diverged {
        Some(difference(scene, name, CheckKind::Platforms, result.first_different_tick))
    } else if result.status == Status::Unavailable || result.failure.is_some() {
        // Under a safe verdict, a platform that did not run was not one that had to.
        let element = if report.verdict == Verdict::Safe { "skipped" } else { "error" };
        Some(Problem {
            element,
            message: result.failure.clone().unwrap_or("did not run".into()),
            details: Vec::new(),
        })
    } else {
        None
    };
    let checks = result.checks.iter().map(|check| Case {
        name: format!("{name}: {}", check.kind.describe()),
        problem: (!check.identical).then(|| difference(scene, name, check.kind, check.first_different_tick)),
    });
    [Case { name: format!("{name}: every tick"), problem }].into_iter().chain(checks).collect()
}

fn counts<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> String {
    let count =
        |element| cases.clone().flat_map(|case| &case.problem).filter(|p| p.element == element).count();
    let [failures, errors, skipped] = ["failure", "error", "skipped"].map(count);
    format!(r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}""#, cases.count())
}

fn lines(lines: &[String]) -> String {
    lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n")
}

fn case_xml(suite: &str, case: &Case) -> String {
    let start =
        format!(r#"    <testcase classname="isostep.{}" name="{}""#, escape(suite), escape(&case.name));
    let Some(Problem { element, message, details }) = &case.problem else { return start + "/>\n" };
    format!(
        "{start}>\n      <{element} message=\"{}\">{}</{element}>\n    </testcase>\n",
        escape(message),
        lines(details)
    )
}

/// Versions, the command and warnings go with the verdict's suite.
fn verdict_extras(report: &Report) -> [String; 2] {
    let facts = wording::versions(report).into_iter().chain([("Command".into(), report.command.clone())]);
    let properties: String = facts
        .map(|(label, value)| {
            format!("      <property name=\"{}\" value=\"{}\"/>\n", escape(&label), escape(&value))
        })
        .collect();
    let uses = report.uses.list().map(|(name, verdict, _)| format!("{name}: {}", verdict.word()));
    let missed =
        report.not_reached.iter().map(|missed| format!("Not reached: {}: {}", missed.name, missed.reason));
    let missed = missed.chain(report.left_out.iter().map(|why| format!("Left out: {why}")));
    let sentences = [&report.reasons, &report.reservations, &report.warnings].into_iter().flatten().cloned();
    let verdict = format!("Verdict: {}", report.headline());
    let notes: Vec<_> = [verdict].into_iter().chain(sentences).chain(uses).chain(missed).collect();
    [
        format!("    <properties>\n{properties}    </properties>\n"),
        format!("    <system-out>{}</system-out>\n", lines(&notes)),
    ]
}

/// What stands in for a report until it is written, so that a run that fails never leaves a pass.
pub fn unfinished() -> String {
    let reasons = vec!["The run did not finish. Its log says why.".into()];
    render(&Report { reasons, ..Report::default() })
}

pub fn render(report: &Report) -> String {
    let mut suites = vec![("verdict", vec![verdict_case(report)], verdict_extras(report))];
    for scene in &report.scenes {
        let cases = scene.platforms.iter().flat_map(|result| platform_cases(report, scene, result));
        let change = report.change_in(scene).map(|change| Case {
            name: "the baseline".into(),
            problem: Some(Problem {
                element: "failure",
                message: change.sentence.clone(),
                details: Vec::new(),
            }),
        });
        suites.push((&scene.name, cases.chain(change).collect(), Default::default()));
    }
    let total = counts(suites.iter().flat_map(|(_, cases, _)| cases));
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"isostep\" {total}>\n");
    for (name, cases, [before, after]) in &suites {
        xml += &format!("  <testsuite name=\"{}\" {}>\n{before}", escape(name), counts(cases.iter()));
        xml.extend(cases.iter().map(|case| case_xml(name, case)));
        xml += &format!("{after}  </testsuite>\n");
    }
    xml + "</testsuites>\n"
}
