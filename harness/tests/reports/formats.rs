use isostep_harness::report::{FILES, Report, Status, Verdict};
use pulldown_cmark::{Event, Options, Parser};
use roxmltree::Document;
use serde_json::Value;

use crate::sample::{HOSTILE, report, written};

const PLAIN: &str = "PLAINTEXT";

/// A document as its structure, and as what a reader sees.
#[derive(Debug, PartialEq)]
struct Reading {
    structure: Vec<String>,
    text: String,
}

/// Hostile text must give the very document that a plain word gives, but for the word.
fn assert_stays_text(file: &str, read: fn(&str) -> Reading) {
    let plain = read(&written(&report(PLAIN), file));
    assert!(plain.text.matches(PLAIN).count() > 15, "{plain:?}");
    for text in HOSTILE {
        let expected = Reading { structure: plain.structure.clone(), text: plain.text.replace(PLAIN, text) };
        assert_eq!(read(&written(&report(text), file)), expected, "{text}");
    }
}

fn read_markdown(markdown: &str) -> Reading {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_MATH;
    let mut reading = Reading { structure: Vec::new(), text: String::new() };
    for event in Parser::new_ext(markdown, extensions) {
        match event {
            Event::Text(text) => reading.text += &text,
            other => reading.structure.push(format!("{other:?}")),
        }
    }
    reading
}

/// All the text that a script would get from some JSON.
fn strings(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(strings).collect(),
        Value::Object(entries) => entries.values().map(strings).collect(),
        other => other.to_string(),
    }
}

fn read_xml(xml: &str) -> Reading {
    let mut reading = Reading { structure: Vec::new(), text: String::new() };
    for node in Document::parse(xml).unwrap().descendants() {
        let attributes: Vec<_> = node.attributes().map(|attribute| attribute.name()).collect();
        reading.structure.push(format!("{:?} {:?} {attributes:?}", node.node_type(), node.tag_name()));
        reading.text.extend(node.attributes().map(|attribute| match attribute.name() {
            "data-playback" => strings(&serde_json::from_str(attribute.value()).unwrap()),
            _ => attribute.value().into(),
        }));
        reading.text.extend(node.text().filter(|_| node.is_text()));
    }
    reading
}

/// Without its style and script, and with its empty elements closed, the page is XML.
fn read_html(html: &str) -> Reading {
    let body = &html[html.find("<main>").unwrap()..html.rfind("<script type=\"module\">").unwrap()];
    let title = &html[html.find("<title>").unwrap()..html.find("<style>").unwrap()];
    let closed = body.replace("<br>", "<br/>").replace("aria-label=\"Tick\">", "aria-label=\"Tick\"/>");
    read_xml(&format!("<html>{title}{closed}</html>"))
}

#[test]
fn hostile_names_stay_text_in_markdown() {
    assert_stays_text("report.md", read_markdown);
}

#[test]
fn hostile_names_stay_text_in_junit() {
    assert_stays_text("report.xml", read_xml);
}

#[test]
fn hostile_names_stay_text_in_the_page() {
    assert_stays_text("report.html", read_html);
}

#[test]
fn hostile_names_survive_in_json() {
    for text in HOSTILE {
        let read: Report = serde_json::from_str(&written(&report(text), "report.json")).unwrap();
        assert_eq!(read.scenes[0].name, *text);
    }
}

#[test]
fn control_characters_are_shown_as_escapes() {
    let report = report("a\n\n# b\u{0}\u{1b}[31m\u{202e}\u{ffff}");
    type Reader = fn(&str) -> Reading;
    let readers: [(_, Reader); 3] =
        [("report.md", read_markdown), ("report.xml", read_xml), ("report.html", read_html)];
    for (file, read) in readers {
        let text = read(&written(&report, file)).text;
        assert!(text.contains(r"a\n\n# b\u{0}\u{1b}[31m\u{202e}"), "{file}: {text}");
    }
}

#[test]
fn markdown_makes_no_mention_and_no_bare_link() {
    let mut report = report("@team www.example.com https://example.com a@example.com :tada:");
    report.command.clear();
    let markdown = written(&report, "report.md");
    for live in ["@team", "www.", "s://", "@example", " :tada"] {
        assert!(!markdown.contains(live), "{live} in {markdown}");
    }
}

#[test]
fn the_smallest_drift_does_not_read_as_zero() {
    for file in ["report.md", "report.html"] {
        assert!(written(&report(PLAIN), file).contains("e-12"), "{file}");
    }
}

#[test]
fn the_page_has_the_ghost_and_loads_nothing() {
    let html = written(&report(PLAIN), "report.html");
    assert!(read_html(&html).text.contains("Up to 0.750 m apart"), "{html}");
    assert!(["src=", "url(", "://", "@import", "<link"].iter().all(|outside| !html.contains(outside)));
}

/// The counts that the file declares, which must be those of its elements.
fn junit_counts(report: &Report) -> [usize; 4] {
    let xml = written(report, "report.xml");
    let document = Document::parse(&xml).unwrap();
    let kinds = [("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")];
    kinds.map(|(attribute, element)| {
        let count = document.descendants().filter(|node| node.has_tag_name(element)).count();
        assert_eq!(document.root_element().attribute(attribute), Some(&*count.to_string()));
        count
    })
}

#[test]
fn junit_is_green_only_when_the_verdict_is_safe() {
    let mut report = report(PLAIN);
    assert_eq!(junit_counts(&report), [7, 2, 1, 0]);
    report.scenes[0].platforms.retain(|platform| platform.status != Status::Diverged);
    report.verdict = Verdict::Safe;
    assert_eq!(junit_counts(&report), [5, 0, 0, 1]);
    report.scenes[0].platforms.retain(|platform| platform.status == Status::Identical);
    report.verdict = Verdict::Inconclusive;
    assert_eq!(junit_counts(&report), [3, 0, 1, 0]);
}

#[test]
fn a_failed_restore_is_not_shown_as_identical() {
    let mut report = report(PLAIN);
    let native = &mut report.scenes[0].platforms[0];
    (native.checks[0].identical, native.checks[0].first_different_tick) = (false, Some(1));
    for file in ["report.md", "report.html"] {
        assert!(written(&report, file).contains("differs at tick 1 when reloaded on every tick"), "{file}");
    }
    assert_eq!(junit_counts(&report)[1], 3);
}

#[test]
fn a_report_in_which_nothing_ran_is_inconclusive_in_every_format() {
    for file in FILES {
        assert!(written(&Report::default(), file).to_lowercase().contains("inconclusive"), "{file}");
    }
}

#[test]
fn the_markdown_fits_in_a_job_summary() {
    let mut report = crate::sample::report(&"long name ".repeat(2000));
    report.scenes = vec![report.scenes[0].clone(); 40];
    report.reasons = vec![report.reasons[0].clone(); 400];
    let markdown = crate::sample::written(&report, "report.md");
    assert!(markdown.len() < 1 << 20 && markdown.starts_with("# Determinism report: unsafe"));
    assert!(markdown.contains("## Platforms") && markdown.contains("more did not fit here"));
}
