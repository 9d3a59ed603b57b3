//! Keeps users' text as text in XML, SVG and HTML.

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};

use crate::output::printable;

/// Fills in an HTML template. Every value is escaped, unless the template marks it `safe`.
pub fn render(template: &str, context: &serde_json::Value) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(|out, _, value| {
        let text = value.to_string();
        Ok(out.write_str(&if value.is_safe() { text } else { escape(&text) })?)
    });
    environment.render_named_str("page.html", template, Serde(context))
}

/// Safe in an element or a quoted attribute. Characters that XML forbids are shown as escapes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\u{fffe}' | '\u{ffff}' => escaped.extend(character.escape_default()),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// JSON in printable ASCII, in which [`escape`] finds no character to show in another way.
pub fn json(value: &serde_json::Value) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).into(),
        _ => format!("\\u{unit:04x}"),
    };
    value.to_string().encode_utf16().map(unit).collect()
}
