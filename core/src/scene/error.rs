//! Errors that point into a scene's text.

use alloc::string::String;
use core::fmt;

/// Characters of a long line shown on each side of the fault.
const CONTEXT: usize = 60;
/// Characters of a user's word quoted in a message.
const QUOTED: usize = 80;

/// What is wrong with a scene, and where.
///
/// It displays as `line:column: cause`, then the line with a caret under the fault, so that a file's
/// name and a colon can go in front. Control characters from the file are replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError {
    line: usize,
    column: usize,
    message: String,
    excerpt: String,
    /// Characters of `excerpt` before the fault.
    caret: usize,
}

impl SceneError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line's text, or the part of a long line around the fault.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)?;
        if self.excerpt.trim_ascii().is_empty() {
            return Ok(());
        }
        write!(f, "\n  {}\n  {:caret$}^", self.excerpt, "", caret = self.caret)
    }
}

impl core::error::Error for SceneError {}

/// A cause and its byte offset. Lines are counted only for the one fault that is reported.
pub(super) struct Fault {
    at: usize,
    message: String,
}

pub(super) type Parsed<T> = Result<T, Fault>;

impl Fault {
    pub(super) fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }

    /// Names the item in which the fault lies.
    pub(super) fn within(self, kind: &str, name: &str) -> Self {
        Self { at: self.at, message: alloc::format!("{kind} {}: {}", Quoted(name), self.message) }
    }

    pub(super) fn locate(self, text: &str) -> SceneError {
        let (before, after) = text.split_at_checked(self.at).unwrap_or((text, ""));
        let (mut line, mut column, mut previous) = (1, 1, ' ');
        for c in before.chars() {
            match (previous, c) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            previous = c;
        }

        let caret = (column - 1).min(CONTEXT);
        let start = before.char_indices().rev().take(caret).last().map_or(before.len(), |(at, _)| at);
        let rest = after.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(CONTEXT);
        let excerpt = before[start..].chars().chain(rest).map(printable).collect();
        SceneError { line, column, message: self.message.chars().map(printable).collect(), excerpt, caret }
    }
}

/// Keeps a file from steering the terminal or reordering the message.
fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        _ if is_control(c) => '\u{fffd}',
        _ => c,
    }
}

/// A user's word in a message: in quotes, and cut if it is long.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(QUOTED) {
            Some((end, _)) => write!(f, "\"{}...\"", &self.0[..end]),
            None => write!(f, "\"{}\"", self.0),
        }
    }
}

/// The known word that takes the fewest edits to reach from `word`. Case is ignored.
pub(super) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = &word.as_bytes()[..word.len().min(QUOTED)];
    known.into_iter().min_by_key(|other| edit_cost(word, other.as_bytes()))
}

/// Letters added or dropped, as a share of both lengths, so that a short word is not near everything.
fn edit_cost(a: &[u8], b: &[u8]) -> usize {
    // The longest subsequence common to each prefix of `a` and the part of `b` seen so far.
    let mut common = [0; QUOTED + 1];
    for y in b {
        let mut diagonal = 0;
        for (i, x) in a.iter().enumerate() {
            let best = if x.eq_ignore_ascii_case(y) { diagonal + 1 } else { common[i].max(common[i + 1]) };
            diagonal = core::mem::replace(&mut common[i + 1], best);
        }
    }
    let total = a.len() + b.len();
    (total - 2 * common[a.len()]) * 1000 / total.max(1)
}

/// Whether a character could steer a terminal, or reorder the text around it.
fn is_control(c: char) -> bool {
    matches!(c, '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
