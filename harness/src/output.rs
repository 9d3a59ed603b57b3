//! Standard output and error. `println!` panics on a closed pipe, so nothing else prints.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::{Error, Result};

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Prints a result and a newline.
///
/// A closed pipe is not an error: files are still written and the exit status still gives the
/// verdict, so `isostep verify | head -1` cannot turn a desync into a success.
pub fn line(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            READER_LEFT.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result.map_err(Error::io("write to", "standard output")),
    }
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string(value).map_err(io::Error::from);
    line(text.map_err(Error::io("write to", "standard output"))?)
}

/// Whether standard output has been closed, so that work done only to be printed can stop.
pub fn reader_left() -> bool {
    READER_LEFT.load(Ordering::Relaxed)
}

/// Prints a message on standard error, with its control characters made visible.
pub fn note(text: impl Display) {
    let lines: Vec<_> = text.to_string().lines().map(printable).collect();
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", inert(&lines.join("\n")));
}

/// Keeps a line of a user's text from being a command to a CI runner, such as `::error::` or `##[group]`.
pub fn inert(text: &str) -> String {
    let line = |line: &str| {
        if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line.into() }
    };
    text.split_inclusive('\n')
        .map(line)
        .collect::<String>()
        .replace("##[", "##\\[")
        .replace("##vso[", "##vso\\[")
}

/// Escapes whatever in a user's text could move the cursor, restyle a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
