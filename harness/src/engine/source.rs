//! Reads a game's source for hazards that no run is sure to show. It finds text, so what it finds is a doubt, and
//! never a failure.

use std::path::Path;

use serde::{Deserialize, Serialize};

/// Methods that only floats have, and whose last bits depend on the system's library.
const FLOAT_METHODS: &str = "powf powi exp exp2 exp_m1 ln ln_1p log2 log10 cbrt hypot atan sinh cosh tanh";
/// `Fx` has these too.
const SHARED_METHODS: &str = "sin cos tan asin acos atan2 sin_cos";
/// These never reach the C library, so no run can watch them.
const UNWATCHED_METHODS: [&str; 2] = ["powi", "cbrt"];
const CLOCKS: [&str; 4] = ["Instant::now", "SystemTime::now", "Utc::now", "Local::now"];

/// A place in the user's source that can cause a desync.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hazard {
    /// What it is, and where.
    pub sentence: String,
    /// Whether a run whose calls are watched shows if the state follows it.
    pub watchable: bool,
}

/// The source with its comments and the insides of its strings blanked. `quotes` are what may delimit a string.
fn code_of(source: &str, quotes: &[char]) -> String {
    let (mut code, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(first) = rest.chars().next() {
        let up_to = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2 + end.len());
        let skipped = if rest.starts_with("//") {
            up_to("\n")
        } else if rest.starts_with("/*") {
            up_to("*/")
        } else if quotes.contains(&first) {
            // Ending at the line keeps a stray quote, as in a regular expression, from hiding the file.
            let mut escaped = true;
            let end = rest.find(|letter| {
                let is_end = letter == '\n' || (letter == first && !escaped);
                escaped = letter == '\\' && !escaped;
                is_end
            });
            end.map_or(rest.len(), |at| at + 1)
        } else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        code.extend(rest[..skipped].chars().map(|letter| if letter == '\n' { '\n' } else { ' ' }));
        rest = &rest[skipped..];
    }
    code
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The path as a report shows it, the same on every system.
pub fn shown_path(file: &Path, root: &Path) -> String {
    file.strip_prefix(root).unwrap_or(file).display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The hazards in a Rust file.
pub fn rust_hazards(file: &str, source: &str) -> Vec<Hazard> {
    let code = code_of(source, &['"']);
    let mut found = Vec::new();
    for (number, line) in (1..).zip(code.lines()) {
        let calls =
            |name: &&str| [".", "f32::", "f64::"].iter().any(|by| line.contains(&format!("{by}{name}(")));
        let shared = if line.contains("f32") || line.contains("f64") { SHARED_METHODS } else { "" };
        for name in FLOAT_METHODS.split(' ').chain(shared.split_whitespace()).filter(calls) {
            let sentence =
                format!("{file}:{number} calls {name}, whose last bits on floats differ between platforms.");
            found.push(Hazard { sentence, watchable: !UNWATCHED_METHODS.contains(&name) });
        }
        for clock in CLOCKS.iter().filter(|clock| line.contains(**clock)) {
            found.push(Hazard {
                sentence: format!("{file}:{number} reads a clock with {clock}."),
                watchable: true,
            });
        }
    }
    for (at, start) in code.match_indices("serde(") {
        let Some((options, after)) = code[at + start.len()..].split_once(']') else { continue };
        let mut options = options.split(|letter| !is_word(letter));
        let Some(option) =
            options.find(|word| ["skip", "skip_serializing", "skip_deserializing"].contains(word))
        else {
            continue;
        };
        // A field of a tuple has no name.
        let named = after
            .split_once(':')
            .filter(|(before, rest)| !before.contains([',', ';']) && !rest.starts_with(':'));
        let name = named.and_then(|(before, _)| before.trim_end().rsplit(|letter| !is_word(letter)).next());
        let sentence = format!(
            "{file}:{}: {} has #[serde({option})], so it is lost in a save, and seen only if it changes another field.",
            code[..at].split('\n').count(),
            name.map_or("a field".into(), |name| format!("the field `{name}`")),
        );
        found.push(Hazard { sentence, watchable: false });
    }
    found
}

/// The hazards in a JavaScript file. Unlike `Math.pow`, an operator cannot be watched as it runs.
pub fn javascript_hazards(file: &str, source: &str) -> Vec<Hazard> {
    let is_inexact = |line: &str| {
        line.match_indices("**").any(|(at, _)| {
            let in_number = |letter: char| is_word(letter) || letter == '.';
            let base = line[..at].trim_end().rsplit(|letter| !in_number(letter)).next();
            let exponent =
                line[at + 2..].trim_start_matches([' ', '=']).split(|letter| !in_number(letter)).next();
            base != Some("2") && exponent != Some("2")
        })
    };
    let code = code_of(source, &['"', '\'', '`']);
    let lines = (1..).zip(code.lines()).filter(|(_, line)| is_inexact(line));
    lines
        .map(|(number, _)| Hazard {
            sentence: format!("{file}:{number} uses **, whose last bits differ between JavaScript engines."),
            watchable: false,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rust_hazards_are_named_with_their_lines() {
        let source = "// a.powf(2.0)\nlet a = b.powf(\"\\\" .exp(\");\nlet c = heading.sin();\nlet d = (e as f32).sin();\n\
            #[serde(default, skip)]\n#[doc(hidden)]\npub(crate) paths: Vec<u8>,\n\
            #[serde(skip_serializing_if = \"no\")] name: u8,\nInstant::now()";
        let found = rust_hazards("a.rs", source);
        let starts =
            ["a.rs:2 calls powf", "a.rs:4 calls sin", "a.rs:9 reads a clock", "a.rs:5: the field `paths`"];
        assert_eq!(found.len(), starts.len(), "{found:?}");
        assert!(
            found.iter().zip(starts).all(|(found, start)| found.sentence.starts_with(start)),
            "{found:?}"
        );
        assert_eq!(Vec::from_iter(found.iter().map(|found| found.watchable)), [true, true, true, false]);
    }

    #[test]
    fn only_inexact_powers_are_hazards() {
        let found =
            javascript_hazards("a.js", "/** a\n** b */ x ** 2 + 2 ** 24 + '**';\ny ** 2.5;\n12 ** z;");
        assert_eq!(Vec::from_iter(found.iter().map(|found| &found.sentence[..6])), ["a.js:3", "a.js:4"]);
    }
}
