//! Markdown tables, padded so that they also read well on a terminal.

use crate::race::Timing;

pub type Row = Vec<String>;

/// The first row is the header. Nothing is written for a table without other rows.
pub fn table(title: &str, note: &str, rows: &[Row]) -> String {
    if rows.len() < 2 {
        return String::new();
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let line = |cell: &dyn Fn(usize, usize) -> String| {
        let cells: Vec<_> = (0..rows[0].len()).map(|column| cell(column, width(column))).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let mut lines: Vec<_> = (rows.iter())
        .map(|row| {
            line(&|i, width| {
                if i == 0 { format!("{:<width$}", row[i]) } else { format!("{:>width$}", row[i]) }
            })
        })
        .collect();
    lines.insert(1, line(&|i, width| "-".repeat(width - 1) + if i == 0 { "-" } else { ":" }));
    format!("## {title}\n\n{note}\n\n{}\n", lines.concat())
}

pub fn row<const N: usize>(cells: [&str; N]) -> Row {
    cells.map(String::from).into()
}

/// Milliseconds, to three significant digits.
pub fn milliseconds(seconds: f64) -> String {
    let value = seconds * 1000.0;
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

/// The median, and half the interquartile range.
pub fn timing(time: &Timing) -> String {
    format!("{} ±{:.0}%", milliseconds(time.median()), time.spread() * 50.0)
}

pub fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or("-".into())
}
