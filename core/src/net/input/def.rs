//! Declared inputs.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::net::{BotRandom, Value, ValueError, ValueLimits};

/// The most positions of an axis, or options of a choice.
const MAX_POSITIONS: u32 = 1 << 24;

/// Declares a game's input as buttons, axes and choices, in groups of any depth.
///
/// The sender's input is rounded and clamped to the declaration, and packed into a few bytes. No other input can
/// reach the rules, so they need no checks of their own.
///
/// ```
/// use isostep::net::InputDef;
///
/// let stick = InputDef::group([("x", InputDef::axis()), ("y", InputDef::axis())]);
/// let inputs = InputDef::group([
///     ("walk", stick),
///     ("aim", InputDef::range(0, 359, 1)),
///     ("fire", InputDef::Button),
///     ("weapon", InputDef::choice(["Sword", "Bow"])),
/// ]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputDef {
    /// A `bool`.
    Button,
    /// A number of any type, `Fx` included. Left out, it is as near to 0 as it can be.
    Axis {
        /// The least value.
        min: f64,
        /// The greatest value.
        max: f64,
        /// It is rounded to `min` plus a multiple of this.
        step: f64,
    },
    /// One of these values, such as the names of an enum's variants. Left out, it is the first.
    Choice(Vec<Value>),
    /// A struct or an object, with the name of each field.
    Group(Vec<(String, InputDef)>),
}

impl InputDef {
    /// An axis of a stick: from -1 to 1, in hundredths.
    pub fn axis() -> Self {
        Self::range(-1, 1, 0.01)
    }

    /// An axis from `min` to `max`, in steps of `step`.
    pub fn range(min: impl Into<f64>, max: impl Into<f64>, step: impl Into<f64>) -> Self {
        Self::Axis { min: min.into(), max: max.into(), step: step.into() }
    }

    /// A choice among names or whole numbers.
    pub fn choice(options: impl IntoIterator<Item: Into<Value>>) -> Self {
        Self::Choice(options.into_iter().map(Into::into).collect())
    }

    /// A group of named fields.
    pub fn group<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Group(fields.into_iter().map(|(name, field)| (name.into(), field)).collect())
    }

    /// Reads a declaration as JavaScript writes it: `'button'`, `'axis'`, `{ min, max, step }`, an array of options,
    /// or an object of these. The step is 0.01 if it is left out.
    ///
    /// # Errors
    /// If it is none of them, or fails [`check`](Self::check).
    pub fn from_value(value: &Value) -> Result<Self, ValueError> {
        let def = Self::read(value, "inputs")?;
        def.check()?;
        Ok(def)
    }

    fn read(value: &Value, path: &str) -> Result<Self, ValueError> {
        let number = |name| value.get(name).and_then(Value::as_f64);
        let wrong =
            || refusal(path, "must be 'button', 'axis', { min, max, step }, an array of options or a group");
        match (value, number("min"), number("max")) {
            (Value::Text(kind), ..) if kind == "button" => Ok(Self::Button),
            (Value::Text(kind), ..) if kind == "axis" => Ok(Self::axis()),
            (Value::List(options), ..) => Ok(Self::Choice(options.clone())),
            (Value::Map(entries), Some(min), Some(max)) => match (entries.len(), number("step")) {
                (2, step @ None) | (3, step @ Some(_)) => Ok(Self::range(min, max, step.unwrap_or(0.01))),
                _ => Err(wrong()),
            },
            (Value::Map(entries), ..) => {
                let mut fields = Vec::new();
                for (name, field) in entries {
                    let Value::Text(name) = name else { return Err(wrong()) };
                    fields.push((name.clone(), Self::read(field, &format!("{path}.{name}"))?));
                }
                Ok(Self::Group(fields))
            }
            _ => Err(wrong()),
        }
    }

    /// Checks that the declaration makes sense.
    ///
    /// # Errors
    /// For an empty choice, an axis with no positions or too many, or an input beyond [`ValueLimits::INPUT`].
    pub fn check(&self) -> Result<(), ValueError> {
        self.check_at("inputs")?;
        self.build(&mut |_| 0).check(ValueLimits::INPUT)
    }

    fn check_at(&self, path: &str) -> Result<(), ValueError> {
        match self {
            Self::Group(fields) => {
                fields.iter().try_for_each(|(name, field)| field.check_at(&format!("{path}.{name}")))
            }
            Self::Choice(options) if options.is_empty() => Err(refusal(path, "has no options")),
            Self::Axis { min, max, step } if !(min < max && *step > 0.0 && *step <= max - min) => {
                Err(refusal(path, "needs a min below its max, and a step that fits between them"))
            }
            _ if self.positions() > MAX_POSITIONS => {
                Err(refusal(path, "has over 16 million steps: use a larger step"))
            }
            _ => Ok(()),
        }
    }

    /// A bot's input. Each field holds its value for a while, and an axis is often at rest or at an end.
    pub fn random(&self, random: &mut BotRandom) -> Value {
        let mut channel = 0;
        self.build(&mut |control| {
            channel += 2;
            let (ticks, positions) = (if *control == Self::Button { 7 } else { 30 }, control.positions());
            match (control, random.held(channel, ticks, 6)) {
                (Self::Axis { .. }, 0) => control.resting_position(),
                (Self::Axis { .. }, 1) => 0,
                (Self::Axis { .. }, 2) => positions - 1,
                _ => random.held(channel + 1, ticks, positions),
            }
        })
    }

    /// How many values a control can have. They are numbered from 0.
    pub(super) fn positions(&self) -> u32 {
        match self {
            Self::Button => 2,
            // The margin is for quotients such as 0.3 / 0.1, which is just under 3.
            Self::Axis { min, max, step } => (((max - min) / step + 1e-6) as u32).saturating_add(1),
            Self::Choice(options) => options.len() as u32,
            Self::Group(_) => 1,
        }
    }

    fn resting_position(&self) -> u32 {
        self.nearest_position(0.0)
    }

    fn nearest_position(&self, number: f64) -> u32 {
        let Self::Axis { min, step, .. } = self else { return 0 };
        (((number - min) / step + 0.5) as u32).min(self.positions() - 1)
    }

    /// The input in which each control, in order, is at the position that `position` gives for it.
    pub(super) fn build(&self, position: &mut dyn FnMut(&Self) -> u32) -> Value {
        match self {
            Self::Button => Value::Bool(position(self) == 1),
            Self::Axis { min, max, step } => {
                Value::number(axis_value(*min, *step, position(self)).max(*min).min(*max))
            }
            Self::Choice(options) => options.get(position(self) as usize).cloned().unwrap_or_default(),
            Self::Group(fields) => Value::Map(
                fields.iter().map(|(name, field)| (name.as_str().into(), field.build(position))).collect(),
            ),
        }
    }

    /// Gives `visit` each control, in order, with its position in this input.
    pub(super) fn measure(
        &self,
        input: &Value,
        path: &str,
        visit: &mut dyn FnMut(&Self, u32),
    ) -> Result<(), ValueError> {
        let position = match (self, input) {
            (Self::Group(fields), Value::Map(_) | Value::Null) => {
                for (key, _) in if let Value::Map(entries) = input { &entries[..] } else { &[] } {
                    let Value::Text(key) = key else { return Err(refusal(path, "must be an object")) };
                    if fields.iter().all(|(name, _)| name != key) {
                        return Err(refusal(&format!("{path}.{key}"), "is not among the declared inputs"));
                    }
                }
                return fields.iter().try_for_each(|(name, field)| {
                    field.measure(input.get(name).unwrap_or(&Value::Null), &format!("{path}.{name}"), visit)
                });
            }
            (Self::Group(_), _) => return Err(refusal(path, "must be an object")),
            (Self::Choice(options), _) => match options.iter().position(|option| option == input) {
                None if *input != Value::Null => {
                    return Err(refusal(path, "must be one of its declared options"));
                }
                index => index.unwrap_or(0) as u32,
            },
            (_, Value::Null) => self.resting_position(),
            (Self::Button, Value::Bool(is_down)) => (*is_down).into(),
            (Self::Button, _) => return Err(refusal(path, "must be true or false")),
            (Self::Axis { .. }, _) => match input.as_f64() {
                Some(number) if number.is_finite() => self.nearest_position(number),
                _ => return Err(refusal(path, "must be a finite number")),
            },
        };
        visit(self, position);
        Ok(())
    }
}

/// `min + position * step`, without the error that would make 0.30000000000000004 of 0.3.
fn axis_value(min: f64, step: f64, position: u32) -> f64 {
    let rounded = |number: f64| (number + 0.5_f64.copysign(number)) as i64 as f64;
    let is_whole = |number: f64| (number - rounded(number)).abs() < 1e-9;
    // A whole number of parts, of which both `min` and `step` are multiples.
    let parts = [rounded(1.0 / step), 1e6]
        .into_iter()
        .find(|&parts| rounded(step * parts) >= 1.0 && is_whole(step * parts) && is_whole(min * parts));
    match parts {
        Some(parts) => (rounded(min * parts) + f64::from(position) * rounded(step * parts)) / parts,
        None => min + f64::from(position) * step,
    }
}

fn refusal(path: &str, why: &str) -> ValueError {
    ValueError::new(format!("{path} {why}"))
}
