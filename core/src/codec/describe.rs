//! A record as named values, in the user's units.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;

use super::tables::Key;
use crate::def::{BodyId, JointId};
use crate::math::Fx;
use crate::math::round::scale;
use crate::math::turn::Turn;
use crate::schema::walk::{Coding, Kind, Label, Measure, Sink, Walk};
use crate::state::{PieceKey, RigidBody, State};

const NONE: &str = "none";

/// One value of a record.
pub(crate) struct Value {
    /// As a scene would spell it: `shapes[0].friction`.
    pub path: String,
    pub text: String,
    /// As stored, for when two values read the same.
    pub raw: i64,
    /// The body, joint or shape that it names.
    pub(super) names: Option<Key>,
}

/// The values of a row of `state`. Spin needs the body that the row belongs to.
pub(crate) fn describe(row: &dyn Described, state: &State, body: Option<BodyId>) -> Vec<Value> {
    let rigid_body = body.and_then(|id| state.find(id)).map(|place| state.body(place).0);
    let mut describer =
        Describer { state, rigid_body, path: String::new(), measure: None, values: Vec::new() };
    row.describe(&mut describer);
    describer.values
}

/// A record on one line. Long ones are cut short.
pub(crate) fn summarize(record: &impl Walk, state: &State) -> String {
    const MAX_VALUES: usize = 48;
    let values = describe(record, state, None);
    let mut text = String::new();
    for value in values.iter().filter(|value| value.text != NONE).take(MAX_VALUES) {
        let separator = if value.path.is_empty() { "" } else { "=" };
        _ = write!(text, "{}{separator}{} ", value.path, value.text);
    }
    if values.iter().filter(|value| value.text != NONE).count() > MAX_VALUES {
        text.push_str("...");
    }
    text.trim_ascii_end().into()
}

/// Its name, or failing that its id.
pub(crate) fn body_name(state: &State, id: BodyId) -> String {
    let name = state.find(id).and_then(|place| state.body(place).0.def.name.as_deref());
    name.map_or_else(|| id.to_string(), String::from)
}

/// Its name, or failing that its id.
pub(super) fn joint_name(state: &State, id: JointId) -> String {
    let name = state.joint(id).and_then(|(joint_def, _)| joint_def.name.as_deref());
    name.map_or_else(|| id.to_string(), String::from)
}

/// The name of its body, and which piece it is if not the first.
pub(super) fn piece_name(state: &State, key: PieceKey) -> String {
    let body = body_name(state, key.body());
    match (key.shape().index, key.part()) {
        (0, 0) => body,
        (shape, 0) => format!("{body} (shape {shape})"),
        (shape, part) => format!("{body} (shape {shape}, part {part})"),
    }
}

/// From `snake_case`.
fn push_camel_case(text: &mut String, name: &str) {
    for (index, word) in name.split('_').enumerate() {
        let mut letters = word.chars();
        text.extend(
            letters.next().map(|c| if index == 0 { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }),
        );
        text.extend(letters);
    }
}

/// A record of any type, so that the code for comparing records exists once.
pub(crate) trait Described {
    fn describe(&self, describer: &mut Describer<'_>);
}

impl<T: Walk> Described for T {
    fn describe(&self, describer: &mut Describer<'_>) {
        self.walk(describer);
    }
}

pub(crate) struct Describer<'a> {
    state: &'a State,
    rigid_body: Option<&'a RigidBody>,
    path: String,
    measure: Option<Measure>,
    values: Vec<Value>,
}

impl Describer<'_> {
    fn push(&mut self, text: String, raw: i64, names: Option<Key>) {
        self.values.push(Value { path: self.path.clone(), text, raw, names });
    }

    fn within(&mut self, label: Label, value: &dyn Described) {
        let outer = (self.path.len(), self.measure);
        self.enter(label);
        value.describe(self);
        self.path.truncate(outer.0);
        self.measure = outer.1;
    }

    fn enter(&mut self, label: Label) {
        match label {
            Label::Index(index) => _ = write!(self.path, "[{index}]"),
            Label::Field(name, measure) => {
                if !self.path.is_empty() && !name.is_empty() {
                    self.path.push('.');
                }
                push_camel_case(&mut self.path, name);
                self.measure = measure.or(self.measure);
            }
        }
    }

    fn measured(&self, measure: Measure, value: i64) -> Fx {
        let units = self.state.settings.units;
        match measure {
            Measure::Speed => units.world_length(value),
            Measure::FineSpeed => Fx::from_bits(scale(value, units.exponent())),
            Measure::Spin => self.rigid_body.map_or(Fx::ZERO, |rigid_body| rigid_body.spin(value as i32)),
            Measure::Direction => Fx::from_bits(value << 2),
        }
    }
}

impl Sink for Describer<'_> {
    fn number(&mut self, kind: Kind, value: i64) {
        let text = match (kind, self.measure) {
            (_, Some(measure)) => self.measured(measure, value).to_string(),
            (Kind::Presence, _) if value == 1 => return,
            (Kind::Presence, _) => NONE.into(),
            (Kind::Flag, _) => (value == 1).to_string(),
            (Kind::Variant(key), _) => key.into(),
            (Kind::Fx, _) => Fx::from_bits(value).to_string(),
            (Kind::Turn, _) => Turn(value as i32).radians().to_string(),
            (Kind::Body, _) => body_name(self.state, BodyId(value as u32)),
            (Kind::Joint, _) => joint_name(self.state, JointId(value as u32)),
            (Kind::U64, _) => (value as u64).to_string(),
            (Kind::U8 | Kind::U16 | Kind::U32 | Kind::I32 | Kind::I64, _) => value.to_string(),
        };
        let names = match kind {
            Kind::Body => Some(Key::Body(BodyId(value as u32))),
            Kind::Joint => Some(Key::Joint(JointId(value as u32))),
            _ => None,
        };
        self.push(text, value, names);
    }

    fn later(&mut self, coding: Coding, value: &impl Walk, _: bool) {
        self.labelled(coding.label(), value);
    }

    fn text(&mut self, text: &str) {
        self.push(format!("{text:?}"), 0, None);
    }

    fn piece(&mut self, bits: u64, _: impl FnOnce(&mut Self)) {
        self.push(piece_name(self.state, PieceKey(bits)), bits as i64, Some(Key::Shape(PieceKey(bits))));
    }

    fn labelled(&mut self, label: Label, value: &impl Walk) {
        self.within(label, value);
    }
}
