//! JSON with comments and trailing commas, read into a tree.
//!
//! Each value keeps its place, so that a fault found later can point at it, and each number keeps its
//! text, so that it never passes through a float.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::{Fault, Parsed, Quoted};

/// A scene needs 8 levels.
const MAX_DEPTH: usize = 32;
/// Bounds the tree's memory. A body takes about 15 values.
const MAX_VALUES: usize = 4_000_000;

pub(super) struct Node<'a> {
    /// The byte offset of the value's first character.
    pub(super) at: usize,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    /// Not yet checked.
    Number(&'a str),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Object(Vec<Member<'a>>),
}

pub(super) struct Member<'a> {
    /// The byte offset of the key.
    pub(super) at: usize,
    pub(super) key: Cow<'a, str>,
    pub(super) node: Node<'a>,
}

pub(super) fn parse(text: &str) -> Parsed<Node<'_>> {
    let mut parser = Parser { text, at: 0, values: 0 };
    if parser.peek()?.is_none() {
        return Err(Fault::new(0, "the file is empty; the smallest scene is {}"));
    }
    let root = parser.node(0)?;
    match parser.peek()? {
        None => Ok(root),
        Some(_) => Err(parser.expected("the end of the file, which holds one scene")),
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    values: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Takes characters for as long as they pass a test.
    fn take(&mut self, test: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|c| !test(c)).unwrap_or(rest.len());
        self.at += end;
        &rest[..end]
    }

    /// Skips spaces and comments, and gives the next character.
    fn peek(&mut self) -> Parsed<Option<char>> {
        loop {
            // Pasted text brings no-break and zero-width spaces; DOS tools end a file with 0x1a.
            self.take(|c| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\x1a'));
            if self.rest().starts_with("//") {
                self.take(|c| !matches!(c, '\r' | '\n'));
            } else if let Some(comment) = self.rest().strip_prefix("/*") {
                let end = comment.as_bytes().windows(2).position(|pair| pair == b"*/");
                self.at += 4 + end.ok_or_else(|| Fault::new(self.at, "this comment has no closing */"))?;
            } else {
                return Ok(self.rest().chars().next());
            }
        }
    }

    fn eat(&mut self, punctuation: char) -> Parsed<bool> {
        let found = self.peek()? == Some(punctuation);
        self.at += usize::from(found);
        Ok(found)
    }

    fn node(&mut self, depth: usize) -> Parsed<Node<'a>> {
        let first = self.peek()?;
        let at = self.at;
        self.values += 1;
        if depth > MAX_DEPTH {
            return Err(Fault::new(at, format!("values nest more than {MAX_DEPTH} deep")));
        } else if self.values > MAX_VALUES {
            return Err(Fault::new(at, format!("a scene holds at most {MAX_VALUES} values")));
        }
        let value = match first {
            Some('"') => Value::Text(self.string()?),
            Some('[') => Value::List(self.sequence(']', |parser| parser.node(depth + 1))?),
            Some('{') => Value::Object(self.sequence('}', |parser| parser.member(depth + 1))?),
            Some('0'..='9' | '-' | '+' | '.') => Value::Number(self.take(is_in_word)),
            _ => match self.take(is_in_word) {
                "null" => Value::Null,
                "true" => Value::Bool(true),
                "false" => Value::Bool(false),
                _ => {
                    self.at = at;
                    return Err(self.expected("a value"));
                }
            },
        };
        Ok(Node { at, value })
    }

    fn sequence<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let open = self.at;
        self.at += 1;
        let (mut items, mut separated) = (Vec::new(), true);
        while !self.eat(close)? {
            if self.rest().is_empty() {
                return Err(Fault::new(open, format!("the file ends before the {close} that closes this")));
            } else if !separated {
                return Err(self.expected(&format!("a comma or {close}")));
            }
            items.push(item(self)?);
            separated = self.eat(',')?;
        }
        items.shrink_to_fit();
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Parsed<Member<'a>> {
        if self.peek()? != Some('"') {
            return Err(self.expected("a key in double quotes"));
        }
        let (at, key) = (self.at, self.string()?);
        if !self.eat(':')? {
            return Err(self.expected("a colon after the key"));
        }
        Ok(Member { at, key, node: self.node(depth)? })
    }

    fn string(&mut self) -> Parsed<Cow<'a, str>> {
        let open = self.at;
        self.at += 1;
        let is_plain = |c| !matches!(c, '"' | '\\' | '\r' | '\n');
        let mut text = Cow::Borrowed(self.take(is_plain));
        while self.rest().starts_with('\\') {
            let at = self.at;
            let bad = || Fault::new(at, "not an escape that JSON has; write a backslash as \\\\");
            text.to_mut().push(self.escape().ok_or_else(bad)?);
            text.to_mut().push_str(self.take(is_plain));
        }
        if !self.rest().starts_with('"') {
            return Err(Fault::new(open, "this text has no closing quote on its line"));
        }
        self.at += 1;
        Ok(text)
    }

    fn escape(&mut self) -> Option<char> {
        let c = match *self.rest().as_bytes().get(1)? {
            b'u' => {
                let first = self.code_unit()?;
                let second = if (0xd800..0xdc00).contains(&first) { self.code_unit() } else { None };
                return char::decode_utf16([first].into_iter().chain(second)).next()?.ok();
            }
            b'b' => '\x08',
            b'f' => '\x0c',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            same @ (b'"' | b'\\' | b'/') => same.into(),
            _ => return None,
        };
        self.at += 2;
        Some(c)
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = self.rest().strip_prefix("\\u")?.get(..4)?;
        self.at += 6;
        digits.chars().try_fold(0, |unit, digit| Some(unit << 4 | digit.to_digit(16)? as u16))
    }

    fn expected(&mut self, what: &str) -> Fault {
        let at = self.at;
        let word = self.take(is_in_word);
        let found: String = match (word, self.rest().chars().next()) {
            ("", None) => "the end of the file".into(),
            ("", Some('\'' | '\u{2018}'..='\u{201f}' | '«')) => "another kind of quote; use \"".into(),
            ("", Some('`')) => "a Markdown fence; remove its lines".into(),
            ("", Some('#')) => "#; comments start with //".into(),
            ("", Some('\u{2212}' | '\u{2013}')) => "a typographic minus; use -".into(),
            ("", Some(c @ ' '..='~')) => c.into(),
            ("", Some(c)) => format!("{c} (U+{:04X})", u32::from(c)),
            ("NaN" | "Infinity", _) => format!("{word}; numbers must be finite"),
            ("True" | "False" | "TRUE" | "FALSE", _) => format!("{word}; write it in lower case"),
            _ if word.starts_with(|c: char| c.is_ascii_digit()) && self.text[..at].ends_with(',') => {
                format!("{word:.40}; decimals take a point, not a comma")
            }
            _ => format!("the bare word {}", Quoted(word)),
        };
        Fault::new(at, format!("expected {what}, found {found}"))
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '+' | '.' | '_')
}
