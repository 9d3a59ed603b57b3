//! Typed access to a JSON tree.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::{Fault, Parsed, Quoted, nearest};
use super::json::{Member, Node, Value};
use crate::{Error, Fx, Vec2};

/// What can be read from a JSON value.
pub(super) trait Read: Sized {
    fn read(node: &Node<'_>) -> Parsed<Self>;
}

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
        let value = match self.value {
            Value::Number(text) => parse_whole(text),
            _ => None,
        };
        let in_range = value.filter(|value| (low..=high).contains(value));
        in_range.ok_or_else(|| self.expected(&format!("a whole number from {low} to {high}")))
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
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = exponent.parse::<i32>().ok()?.checked_sub(fraction.len() as i32)?;
    let scale = 10u128.checked_pow(shift.unsigned_abs())?;
    let value = if shift < 0 {
        digits.is_multiple_of(scale).then(|| digits / scale)
    } else {
        digits.checked_mul(scale)
    };
    value?.try_into().ok()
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

    pub(super) fn get<T: Read>(self, key: &str) -> Parsed<Option<T>> {
        self.node(key).map(T::read).transpose()
    }

    pub(super) fn need<T: Read>(self, key: &str) -> Parsed<T> {
        T::read(self.required(key)?)
    }

    /// Replaces a default, if the key is there.
    pub(super) fn set<T: Read>(self, key: &str, field: &mut T) -> Parsed<()> {
        if let Some(node) = self.node(key) {
            *field = T::read(node)?;
        }
        Ok(())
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

impl Read for Fx {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let Value::Number(text) = node.value else { return Err(node.expected("a number")) };
        text.parse().map_err(|cause| Fault::new(node.at, format!("{text:.40} is {cause}")))
    }
}

impl Read for bool {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let Value::Bool(value) = node.value else { return Err(node.expected("true or false")) };
        Ok(value)
    }
}

impl Read for u16 {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.whole(0, Self::MAX.into()).map(|value| value as Self)
    }
}

impl Read for u32 {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.whole(0, Self::MAX.into()).map(|value| value as Self)
    }
}

impl Read for u64 {
    /// Also from text, since JavaScript's numbers stop at 53 bits.
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.text().ok().and_then(|text| text.parse().ok()).map_or_else(|| node.whole(0, Self::MAX), Ok)
    }
}

impl Read for String {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.text().map(ToOwned::to_owned)
    }
}

impl<T: Read> Read for [T; 2] {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        match node.list() {
            Ok([first, second]) => Ok([T::read(first)?, T::read(second)?]),
            _ => Err(node.expected("a pair in [ ]")),
        }
    }
}

impl Read for Vec2 {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        <[Fx; 2]>::read(node).map(Self::from)
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.list()?.iter().map(T::read).collect()
    }
}

/// Null is allowed only where "none" has a meaning. Elsewhere it is likely to be a NaN in disguise.
impl<T: Read> Read for Option<T> {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        if matches!(node.value, Value::Null) { Ok(None) } else { T::read(node).map(Some) }
    }
}
