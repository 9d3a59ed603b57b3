//! New values for some fields of a record.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::walk::{Label, Sink, Walk};
use super::{Declared, Record, Type, Value};
use crate::error::Error;

/// New values for some fields of a `T`, for a [`Command`](crate::Command). The other fields stay as they are.
///
/// ```
/// # use isostep::{BodyEdit, BodySettings, Changes, Command};
/// let changes = Changes::of(&BodySettings::default().bullet(true), &["bullet"])?;
/// let command = Command::body("ball", BodyEdit::Settings { changes });
/// # Ok::<(), isostep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes<T> {
    /// In the order of the declaration.
    keys: Vec<String>,
    /// The fields that `keys` leaves out have their defaults.
    values: Box<T>,
}

impl<T: Record> Changes<T> {
    /// Sets the fields with these keys, spelt as in a scene, to what they are in `values`.
    pub fn of(values: &T, keys: &[&str]) -> Result<Self, Error> {
        if let Some(&unknown) = keys.iter().find(|key| T::TYPE.find(key).is_none()) {
            return Err(unknown_key(unknown));
        }
        let mut changes = Self::blank();
        gather(T::TYPE, values, &|key| keys.contains(&key), &mut changes.keys, &mut *changes.values);
        Ok(changes)
    }

    /// What makes `new` of `old`.
    pub fn between(old: &T, new: &T) -> Self {
        let differs = |key: &str| {
            T::TYPE.find(key).is_some_and(|(field, path)| !field.ty.equal(path.get(old), path.get(new)))
        };
        let mut changes = Self::blank();
        gather(T::TYPE, new, &differs, &mut changes.keys, &mut *changes.values);
        changes
    }

    /// The keys of the fields that it sets.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(String::as_str)
    }

    /// Holds the new value of each of those fields.
    pub fn values(&self) -> &T {
        &self.values
    }

    /// Refuses to change a [fixed](super::Field::fixed) field.
    pub(crate) fn applied_to(&self, mut target: T) -> Result<T, Error> {
        apply(T::TYPE, &self.keys, &*self.values, &mut target).map(|()| target)
    }
}

/// Says which fields some [`Changes`] set. The keys are in the order of the declaration.
pub fn set_keys(changes: &mut dyn Value, keys: &[&str]) {
    let list = changes.part_mut(0);
    list.set_number(keys.len() as i64);
    keys.iter().enumerate().for_each(|(index, key)| list.part_mut(index).set_text(key));
}

/// Refuses a record in which a [fixed](super::Field::fixed) field is not as it was.
pub(crate) fn check_editable(ty: &Type, old: &dyn Value, new: &dyn Value) -> Result<(), Error> {
    let mut result = Ok(());
    ty.each_field(&mut |field| {
        if field.is_fixed
            && result.is_ok()
            && ty.find(field.key).is_some_and(|(_, path)| !field.ty.equal(path.get(old), path.get(new)))
        {
            result = Err(not_editable(field.words));
        }
    });
    result
}

fn not_editable(what: &'static str) -> Error {
    Error::Invalid { what, why: "cannot be edited in play" }
}

fn unknown_key(key: &str) -> Error {
    Error::UnknownName { kind: "field", name: key.into() }
}

fn gather(
    ty: &Type,
    source: &dyn Value,
    wanted: &dyn Fn(&str) -> bool,
    keys: &mut Vec<String>,
    values: &mut dyn Value,
) {
    ty.each_field(&mut |field| {
        if let Some((_, path)) = ty.find(field.key).filter(|_| wanted(field.key)) {
            keys.push(field.key.into());
            field.ty.copy(path.get(source), path.get_mut(values));
        }
    });
}

fn apply(ty: &Type, keys: &[String], values: &dyn Value, target: &mut dyn Value) -> Result<(), Error> {
    for key in keys {
        let (field, path) = ty.find(key).ok_or_else(|| unknown_key(key))?;
        if field.is_fixed && !field.ty.equal(path.get(values), path.get(target)) {
            return Err(not_editable(field.words));
        }
        field.ty.copy(path.get(values), path.get_mut(target));
    }
    Ok(())
}

impl<T: Record> Value for Changes<T> {
    fn part(&self, index: usize) -> &dyn Value {
        if index == 0 { &self.keys } else { &*self.values }
    }

    fn part_mut(&mut self, index: usize) -> &mut dyn Value {
        if index == 0 { &mut self.keys } else { &mut *self.values }
    }
}

impl<T: Record> Declared for Changes<T> {
    const TYPE: &'static Type = &Type::Changes(T::TYPE);

    fn blank() -> Self {
        Self { keys: Vec::new(), values: Box::new(T::blank()) }
    }
}

impl<T: Walk> Walk for Changes<T> {
    fn walk(&self, sink: &mut impl Sink) {
        sink.labelled(Label::Field("keys", None), &self.keys);
        self.values.walk(sink);
    }
}
