//! The report as GitHub-flavoured Markdown, fit for a job summary or a pull request.

use super::wording::{self, Cell};
use super::{Coverage, Report, SceneReport};
use crate::output::printable;

/// GitHub drops a job summary of more than 1 MiB. These limits are in bytes, and the other formats have none.
const SIZE_LIMIT: usize = 900 << 10;
const LIST_LIMIT: usize = 100 << 10;
const TEXT_LIMIT: usize = 4 << 10;

/// Joins as many parts as fit in `limit` bytes, and says how many do not.
fn fit(parts: impl IntoIterator<Item = String>, limit: usize) -> String {
    let (mut joined, mut left_out) = (String::new(), 0);
    for part in parts {
        if joined.len() + part.len() <= limit {
            joined += &part;
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        joined +=
            &format!("\n{left_out} more did not fit here. report.html and report.json have everything.\n");
    }
    joined
}

/// Keeps text from becoming markup, HTML, a link, a mention or a new table cell.
fn escape(text: &str) -> String {
    let cut = text.floor_char_boundary(TEXT_LIMIT);
    let text = printable(&text[..cut]) + if cut < text.len() { "…" } else { "" };
    let text = text.trim();
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let special = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' => true,
            // These start a list or a rule, but only at the start of a line.
            '-' | '+' | '=' => at == 0 && !after.starts_with(|next: char| next.is_ascii_digit()),
            '.' | ')' if at > 0 && before.bytes().all(|byte| byte.is_ascii_digit()) => {
                !after.starts_with(|c| c != ' ')
            }
            '.' => before.get(at.saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www")),
            ':' => after.starts_with(|next| next != ' '),
            _ => false,
        };
        if special {
            escaped.push('\\');
        }
        escaped.push(character);
        // Mentions and addresses are found after backslashes are read, so they have to be split.
        if character == '@' {
            escaped.push_str("<!---->");
        }
    }
    escaped
}

fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    fit(items.into_iter().map(|item| format!("- {}\n", escape(item.as_ref()))), LIST_LIMIT)
}

/// The cells are Markdown already.
fn table(header: &[String], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    let body = fit(rows.into_iter().map(|row| line(&row)), LIST_LIMIT);
    format!("{}|{}\n{body}", line(header), "---|".repeat(header.len()))
}

fn escaped<'a>(cells: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    cells.into_iter().map(escape).collect()
}

fn code_block(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}sh\n{}\n{fence}\n", printable(text))
}

fn grid_row(report: &Report, scene: &SceneReport) -> Vec<String> {
    let cells = scene.platforms.iter().map(Cell::of);
    let cells =
        cells.map(|cell| if cell.is_difference() { format!("**{}**", cell.text()) } else { cell.text() });
    let change = wording::change(report, scene).map(|words| format!(" **{words}**")).unwrap_or_default();
    [escape(&scene.name) + &change, scene.ticks.to_string()].into_iter().chain(cells).collect()
}

fn drift_row(scene: &SceneReport) -> Vec<String> {
    let counts =
        scene.drift.as_ref().map(|drift| [drift.restore_points, drift.ticks].map(|count| count.to_string()));
    let [restored, control] = wording::drifts(scene);
    let absent = if counts.is_some() { "-" } else { "not measured" };
    let figures = [counts, restored, control].map(|pair| pair.unwrap_or([absent; 2].map(String::from)));
    [escape(&scene.name)].into_iter().chain(figures.into_iter().flatten()).collect()
}

pub fn render(report: &Report) -> String {
    let (word, meaning) = wording::verdict(report);
    let mut blocks =
        vec![format!("# Determinism report: {}\n", word.to_lowercase()), format!("**{meaning}**\n")];
    let (reasons, more) = wording::reasons(report);
    blocks.push(list(reasons));
    if !more.is_empty() {
        blocks.push(format!(
            "<details><summary>{} more</summary>\n\n{}\n</details>\n",
            more.len(),
            list(more)
        ));
    }
    if !report.reservations.is_empty() {
        blocks.extend(["Reservations:\n".into(), list(report.shown_reservations())]);
    }
    if !report.not_reached.is_empty() {
        let missed =
            report.not_reached.iter().map(|platform| format!("{}: {}", platform.name, platform.reason));
        blocks.extend(["Not reached, so the verdict says nothing about them:\n".into(), list(missed)]);
    }
    if !report.left_out.is_empty() {
        blocks.extend([wording::left_out(report) + ".\n", list(&report.left_out)]);
    }
    let uses = report.uses.list().map(|(name, verdict, needs)| escaped([name, verdict.word(), needs]));
    blocks.push(table(&escaped(["Use", "Verdict", "Needs"]), uses));
    if !report.warnings.is_empty() {
        blocks.extend(["## Warnings\n".into(), list(&report.warnings)]);
    }

    if let Some(Coverage { never_ran, unmeasured }) = &report.coverage {
        let functions = never_ran.iter().map(|own| format!("{} ({}:{})", own.name, own.file, own.line));
        blocks.push("## Functions that never ran\n".into());
        blocks.push(match unmeasured {
            Some(why) => format!("Not measured: {}.\n", escape(why)),
            None if never_ran.is_empty() => "Every function of the game ran.\n".into(),
            None => list(functions),
        });
    }

    let header = escaped(["Scene", "Ticks"].into_iter().chain(wording::platforms(report)));
    blocks.extend([
        "## Platforms\n".into(),
        table(&header, report.scenes.iter().map(|scene| grid_row(report, scene))),
    ]);

    for (scene, divergence) in wording::divergences(report) {
        blocks.push(format!("## Where the runs of {} part\n", escape(&scene.name)));
        blocks.push(escape(&wording::divergence(divergence)) + "\n");
        if !divergence.fields.is_empty() {
            let rows = divergence
                .fields
                .iter()
                .map(|field| escaped([&*field.owner(), &field.field, &field.expected, &field.actual]));
            blocks.push(table(&escaped(["Of", "Field"].into_iter().chain(wording::sides(divergence))), rows));
        }
        blocks.extend(
            divergence.bundle.iter().map(|folder| format!("The bundle {} reproduces it.\n", escape(folder))),
        );
        let failures = wording::failures(scene);
        if !failures.is_empty() {
            let rows = failures.iter().map(|failure| {
                let tick = failure.tick.map_or("-".into(), |tick| tick.to_string());
                vec![tick, escape(&failure.what) + if failure.is_shown { " (shown above)" } else { "" }]
            });
            blocks.extend([
                format!("{}\n", wording::SEVERAL_FAILURES),
                table(&escaped(["From tick", "What differs"]), rows),
            ]);
        }
    }

    let header = escaped([
        "Scene",
        "Restore points",
        "Ticks after each",
        "Peak",
        "At the end",
        "Control's peak",
        "Control at the end",
    ]);
    blocks.extend([
        "## Drift after a restore\n".into(),
        "The largest position error of any body. The control restores only poses and velocities, to show \
         that the meter sees drift when there is some.\n"
            .into(),
        table(&header, report.scenes.iter().map(drift_row)),
        "## Versions\n".into(),
        list(wording::versions(report).iter().map(|(label, value)| format!("{label}: {value}"))),
        "## Reproduce\n".into(),
        code_block(&report.command),
    ]);
    blocks.retain(|block| !block.is_empty());
    let text = fit(blocks.into_iter().map(|block| block + "\n"), SIZE_LIMIT);
    text.trim_end().to_owned() + "\n"
}
