//! Commands that the user gives as one argument, as for `--program` and `--runner`.

/// Splits a command into words, as a shell would, but keeps the backslashes of Windows paths: one escapes only a
/// space or a quote, and on Windows nothing. `None` if there is no word, or a quote is left open.
pub fn split(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        let escapable = |next: &char| match quote {
            None => [' ', '"', '\''].contains(next),
            Some(open) => open == '"' && *next == '"',
        };
        match letter {
            '\\' if !cfg!(windows) => {
                word.get_or_insert_default().push(letters.next_if(escapable).unwrap_or('\\'))
            }
            _ if quote == Some(letter) => quote = None,
            '"' | '\'' if quote.is_none() => (quote, word) = (Some(letter), word.or(Some(String::new()))),
            _ if quote.is_none() && letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    (quote.is_none() && !words.is_empty()).then_some(words)
}

/// A command that [`split`] reads back as these words.
pub fn join(words: &[String]) -> String {
    let quote = |word: &String| {
        let is_plain = !word.is_empty()
            && !word.contains(|letter: char| letter.is_whitespace() || "\"'\\".contains(letter));
        if is_plain { word.clone() } else { format!("'{}'", word.replace('\'', "'\"'\"'")) }
    };
    Vec::from_iter(words.iter().map(quote)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#"C:\games\new.exe "\\server\my levels\a.json" '' --name="it's""#).unwrap();
        assert_eq!(words, [r"C:\games\new.exe", r"\\server\my levels\a.json", "", "--name=it's"]);
        assert_eq!(split(&join(&words)).unwrap(), words);
        assert_eq!((split(" "), split("a 'b")), (None, None));
    }

    #[test]
    #[cfg(unix)]
    fn a_backslash_still_escapes_a_space_or_a_quote() {
        assert_eq!(split(r#"./my\ game "say \"hi\"""#).unwrap(), ["./my game", r#"say "hi""#]);
    }
}
