//! Users' text in messages.

use core::fmt::{self, Write};

/// Whether a character could steer a terminal, or reorder the text around it.
pub(crate) fn is_control(c: char) -> bool {
    matches!(c, '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text in quotes, with escapes for what would not be seen. `{:?}` does the same, but its Unicode tables would add
/// 3 kB to the wasm module.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            let is_blank =
                matches!(c, '\u{a0}' | '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
            match c {
                '"' | '\\' => write!(f, "\\{c}"),
                '\n' => f.write_str("\\n"),
                _ if is_blank || is_control(c) => write!(f, "\\u{{{:x}}}", u32::from(c)),
                _ => f.write_char(c),
            }?;
        }
        f.write_char('"')
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    #[test]
    fn text_is_escaped_as_rust_would() {
        let text = "é😀 \"a\\b\"\n\x1b[2J\u{202e}\u{200b}\u{a0}";
        assert_eq!(format!("{}", super::Escaped(text)), format!("{text:?}"));
    }
}
