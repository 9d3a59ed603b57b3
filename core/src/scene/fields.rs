//! Typed access to a JSON tree.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;

use super::error::{Fault, Parsed, Quoted, nearest};
use super::json::{Member, Node, Value};
use crate::Error;
use crate::schema::Declared;

/// An object whose keys are all known and distinct.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub(super) at: usize,
    pub(super) members: &'a [Member<'a>],
}

impl<'a> Node<'a> {
    pub(super) fn object(&'a self, keys: &[&str]) -> Parsed<Object<'a>> {
        let Value::Object(members) = &self.value else { return Err(self.expected("an object in { }")) };
        for (index, Member { at, key, .. }) in members.iter().enumerate() {
            if !keys.contains(&&**key) {
                return Err(unknown_key(*at, key, keys));
            } else if members[..index].iter().any(|earlier| earlier.key == *key) {
                return Err(Fault::new(*at, format!("the key {} is given twice", Quoted(key))));
            }
        }
        Ok(Object { at: self.at, members })
    }

    /// A member's value, before the object is checked.
    pub(super) fn peek(&'a self, key: &str) -> Option<&'a Self> {
        let Value::Object(members) = &self.value else { return None };
        Object { at: self.at, members }.node(key)
    }

    pub(super) fn list(&self) -> Parsed<&[Self]> {
        let Value::List(items) = &self.value else { return Err(self.expected("a list in [ ]")) };
        Ok(items)
    }

    pub(super) fn text(&self) -> Parsed<&str> {
        let Value::Text(text) = &self.value else { return Err(self.expected("text in double quotes")) };
        Ok(text)
    }

    /// The position of this text among `names`.
    pub(super) fn choice(&self, names: &[&str]) -> Parsed<usize> {
        let text = self.text()?;
        names.iter().position(|name| *name == text).ok_or_else(|| {
            Fault::new(self.at, format!("unknown type {}; use one of: {}", Quoted(text), names.join(", ")))
        })
    }

    /// A whole number from `low` to `high`. Tools that have only floats write 60 as `60.0` or `6e1`.
    pub(super) fn whole(&self, low: u64, high: u64) -> Parsed<u64> {
        let in_range = self.magnitude("").filter(|value| (low..=high).contains(value));
        in_range.ok_or_else(|| self.expected(&format!("a whole number from {low} to {high}")))
    }

    /// The same, of either sign.
    pub(super) fn integer(&self, low: i64, high: i64) -> Parsed<i64> {
        let signed = |sign| self.magnitude(sign).and_then(|size| i64::try_from(size).ok());
        let value = signed("").or_else(|| signed("-").map(|size| -size));
        let in_range = value.filter(|value| (low..=high).contains(value));
        in_range.ok_or_else(|| self.expected(&format!("a whole number from {low} to {high}")))
    }

    fn magnitude(&self, sign: &str) -> Option<u64> {
        let Value::Number(text) = self.value else { return None };
        parse_whole(text.strip_prefix(sign)?)
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let found = match &self.value {
            Value::Null => "null".to_owned(),
            Value::Bool(value) => format!("{value}"),
            Value::Number(text) => format!("{text:.40}"),
            Value::Text(text) => format!("the text {}", Quoted(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "an object".to_owned(),
        };
        Fault::new(self.at, format!("expected {what}, found {found}"))
    }
}

fn parse_whole(text: &str) -> Option<u64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let mantissa = mantissa.strip_prefix('+').unwrap_or(mantissa).as_bytes();
    let point = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len());
    // How many digits are yet to come before the point, once the exponent has moved it.
    let mut places = point as i64 + i64::from(exponent.parse::<i32>().ok()?);
    let mut value = None;
    for (_, &byte) in mantissa.iter().enumerate().filter(|&(index, _)| index != point) {
        let (digit, so_far) = (char::from(byte).to_digit(10)?, value.unwrap_or(0u64));
        value = Some(match places {
            1.. => so_far.checked_mul(10)?.checked_add(digit.into())?,
            _ if digit == 0 => so_far,
            _ => return None,
        });
        places -= 1;
    }
    // Twenty places overflow all but zero.
    (0..places.min(20)).try_fold(value?, |value, _| value.checked_mul(10))
}

fn unknown_key(at: usize, word: &str, known: &[&str]) -> Fault {
    let nearest = nearest(word, known.iter().copied()).unwrap_or_default();
    Fault::new(at, format!("unknown key {}; the nearest known key is \"{nearest}\"", Quoted(word)))
}

impl<'a> Object<'a> {
    pub(super) fn node(self, key: &str) -> Option<&'a Node<'a>> {
        self.members.iter().find(|member| member.key == key).map(|member| &member.node)
    }

    pub(super) fn required(self, key: &str) -> Parsed<&'a Node<'a>> {
        self.node(key).ok_or_else(|| Fault::new(self.at, format!("the key \"{key}\" is missing")))
    }

    /// The items under a key, or none if it is absent.
    pub(super) fn list(self, key: &str) -> Parsed<&'a [Node<'a>]> {
        self.node(key).map_or(Ok(&[]), Node::list)
    }

    pub(super) fn get<T: Declared>(self, key: &str) -> Parsed<Option<T>> {
        self.node(key).map(Node::read).transpose()
    }

    pub(super) fn need<T: Declared>(self, key: &str) -> Parsed<T> {
        self.required(key)?.read()
    }

    /// The one member whose key is among `keys`.
    pub(super) fn one_of(self, keys: &[&str]) -> Parsed<&'a Member<'a>> {
        let mut given = self.members.iter().filter(|member| keys.contains(&&*member.key));
        match (given.next(), given.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => Err(Fault::new(
                second.at,
                format!("\"{}\" and \"{}\" each need an object of their own", first.key, second.key),
            )),
            _ => Err(Fault::new(self.at, format!("one of these keys is needed: {}", keys.join(", ")))),
        }
    }

    /// Refuses those of `keys` that are not `allowed`, which would be ignored in silence.
    pub(super) fn only(self, keys: &[&str], allowed: &[&str], context: &str) -> Parsed<()> {
        match self.members.iter().find(|m| keys.contains(&&*m.key) && !allowed.contains(&&*m.key)) {
            Some(stray) => {
                Err(Fault::new(stray.at, format!("\"{}\" does not go with \"{context}\"", stray.key)))
            }
            None => Ok(()),
        }
    }
}

/// Places an error of the engine's as closely as it allows within the definition that caused it.
pub(super) fn blame(node: &Node<'_>, error: &Error) -> Fault {
    Fault::new(culprit(node, error).at, format!("{error}"))
}

fn culprit<'a>(node: &'a Node<'a>, error: &Error) -> &'a Node<'a> {
    match (error, &node.value) {
        (Error::InShape { index, cause }, _) => {
            let shape = node.peek("shapes").and_then(|shapes| shapes.list().ok()?.get(usize::from(*index)));
            culprit(shape.unwrap_or(node), cause)
        }
        (Error::OutOfRange { field, .. }, Value::Object(members)) => {
            // The engine says "linear damping" for the key "linearDamping".
            let field: String = field.chars().filter(char::is_ascii_alphabetic).collect();
            members.iter().find(|member| member.key.eq_ignore_ascii_case(&field)).map_or(node, |m| &m.node)
        }
        _ => node,
    }
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    let sixty = ["60", "+60", "60.", "60.00", "6e1", "0.6E2", ".6e+2", "600e-1", "060"];
    assert_eq!(sixty.map(parse_whole), [Some(60); 9]);
    assert_eq!(["0", "0e99", "18446744073709551615"].map(parse_whole), [Some(0), Some(0), Some(u64::MAX)]);
    let refused = ["", ".", "-1", "0.5", "6e-1", "1e20", "18446744073709551616", "6e", "1.0.0", "6x"];
    assert_eq!(refused.map(parse_whole), [None; 10]);
}
