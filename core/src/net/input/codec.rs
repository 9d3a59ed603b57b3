//! An input as bytes. Replays hold them, so the layouts never change.
//!
//! A match sends only the bytes that change, so what changes most comes first: the lowest byte of each number, then
//! each second byte, and so on. A stick that moves a little then costs a byte for each axis. Null is no bytes.
//!
//! A declared input begins with its buttons, eight to a byte, and the numbers are the other controls' positions.
//!
//! Any other input is its numbers and booleans, then its shape, then the shape's length in two bytes. The shape is
//! the input with each number and boolean replaced by the code of its form.

use alloc::vec;
use alloc::vec::Vec;

use super::InputDef;
use crate::net::value::scaled::{self, SCALES};
use crate::net::{Value, ValueError, ValueLimits};

// The forms. Those below `BOOLEAN` are indices of `SCALES`.
const FIXED_POINT: usize = SCALES.len() - 1;
const BOOLEAN: usize = SCALES.len();
const DOUBLE: usize = BOOLEAN + 1;
const WIDE_INT: usize = BOOLEAN + 2;

/// Turns inputs into bytes and back. Keep one for each sender.
#[derive(Clone, Debug, Default)]
pub struct InputCodec {
    def: Option<InputDef>,
    /// Those of the last input. A number keeps its form while that holds it, so that the shape seldom changes.
    forms: Vec<usize>,
}

/// A number on its way to or from its bytes.
#[derive(Clone, Copy)]
struct Cell {
    bits: u128,
    /// In bytes.
    width: usize,
}

impl InputCodec {
    /// A codec for inputs of this declaration, or with `None` for any value within [`ValueLimits::INPUT`].
    pub fn new(def: Option<InputDef>) -> Self {
        Self { def, forms: Vec::new() }
    }

    /// The declaration.
    pub fn def(&self) -> Option<&InputDef> {
        self.def.as_ref()
    }

    /// The bytes of an input. A declared one is rounded and clamped.
    ///
    /// # Errors
    /// If it does not fit the declaration, or breaks a limit.
    pub fn encode(&mut self, input: &Value) -> Result<Vec<u8>, ValueError> {
        match &self.def {
            _ if *input == Value::Null => Ok(Vec::new()),
            Some(def) => encode_declared(def, input),
            None => self.encode_any(input),
        }
    }

    /// The input in untrusted bytes.
    ///
    /// # Errors
    /// If [`encode`](Self::encode) could not have written them.
    pub fn decode(&self, bytes: &[u8]) -> Result<Value, ValueError> {
        let input = match &self.def {
            _ if bytes.is_empty() => Some(Value::Null),
            Some(def) => decode_declared(def, bytes),
            None => decode_any(bytes),
        };
        input.ok_or_else(|| ValueError::new("the bytes of an input are damaged, or it breaks a limit"))
    }

    fn encode_any(&mut self, input: &Value) -> Result<Vec<u8>, ValueError> {
        ValueLimits::INPUT.check_contents(input)?;
        let (mut shape, mut cells, mut forms) = (input.clone(), Vec::new(), Vec::new());
        for_each_number(&mut shape, &mut |number| {
            let mut candidates = self.forms.get(forms.len()).copied().into_iter().chain(0..=WIDE_INT);
            let (form, bits) = candidates
                .find_map(|form| Some((form, pack(number, form)?)))
                .expect("each number has a form");
            cells.push(Cell { bits, width: width(form) });
            forms.push(form);
            *number = Value::Int(form as i128);
        });
        let (mut bytes, shape) = (interleave(&cells), shape.to_bytes());
        bytes.extend(&shape);
        bytes.extend((shape.len() as u16).to_le_bytes());
        ValueLimits::INPUT.check_length(bytes.len())?;
        self.forms = forms;
        Ok(bytes)
    }
}

fn decode_any(bytes: &[u8]) -> Option<Value> {
    ValueLimits::INPUT.check_length(bytes.len()).ok()?;
    let (rest, length) = bytes.split_last_chunk()?;
    let (numbers, shape) = rest.split_at(rest.len().checked_sub(u16::from_le_bytes(*length).into())?);
    let (mut input, mut forms) = (Value::from_bytes(shape, ValueLimits::INPUT).ok()?, Vec::new());
    for_each_number(&mut input, &mut |code| {
        forms.push((0..=WIDE_INT).find(|&form| *code == Value::Int(form as i128)))
    });
    let forms: Vec<usize> = forms.into_iter().collect::<Option<_>>()?;
    let cells = deinterleave(numbers, forms.iter().map(|&form| width(form)).collect())?;
    let mut values = cells.iter().zip(forms).map(|(cell, form)| unpack(cell.bits, form));
    for_each_number(&mut input, &mut |number| *number = values.next().unwrap_or_default());
    ValueLimits::INPUT.check_contents(&input).ok().map(|()| input)
}

/// Visits the numbers and booleans, but not those in keys.
fn for_each_number(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    match value {
        Value::Bool(_) | Value::Int(_) | Value::Float(_) => visit(value),
        Value::List(items) => items.iter_mut().for_each(|item| for_each_number(item, visit)),
        Value::Map(entries) => entries.iter_mut().for_each(|(_, value)| for_each_number(value, visit)),
        Value::Null | Value::Text(_) | Value::Bytes(_) => {}
    }
}

fn width(form: usize) -> usize {
    match form {
        BOOLEAN => 1,
        FIXED_POINT | DOUBLE => 8,
        WIDE_INT => 16,
        _ => 4,
    }
}

/// The bits of a number or a boolean in a form, if that holds it exactly.
fn pack(value: &Value, form: usize) -> Option<u128> {
    match (value, form) {
        (Value::Bool(flag), BOOLEAN) => Some((*flag).into()),
        (Value::Int(whole), WIDE_INT) => Some(scaled::zigzag(*whole)),
        (_, BOOLEAN | WIDE_INT) => None,
        (Value::Int(whole), _) if whole.unsigned_abs() > 1 << 53 => None,
        (_, DOUBLE) => Some(value.as_f64()?.to_bits().into()),
        _ => scaled::pack(value.as_f64()?, SCALES[form])
            .map(u128::from)
            .filter(|bits| bits >> (8 * width(form)) == 0),
    }
}

fn unpack(bits: u128, form: usize) -> Value {
    match form {
        BOOLEAN => Value::Bool(bits != 0),
        WIDE_INT => Value::Int(scaled::unzigzag(bits)),
        DOUBLE => Value::number(f64::from_bits(bits as u64)),
        _ => Value::number(scaled::unpack(bits as u64, SCALES[form])),
    }
}

/// How many bytes hold a control's position.
fn control_width(control: &InputDef) -> usize {
    (u32::BITS - control.positions().saturating_sub(1).leading_zeros()).div_ceil(8) as usize
}

/// The bytes for so many buttons. There is always one, since no bytes at all are null.
fn button_bytes(buttons: usize) -> usize {
    buttons.div_ceil(8).max(1)
}

fn encode_declared(def: &InputDef, input: &Value) -> Result<Vec<u8>, ValueError> {
    let (mut buttons, mut cells) = (Vec::new(), Vec::new());
    def.measure(input, "input", &mut |control, position| match control {
        InputDef::Button => buttons.push(position as u8),
        _ => cells.push(Cell { bits: position.into(), width: control_width(control) }),
    })?;
    let mut bytes = vec![0; button_bytes(buttons.len())];
    for (index, is_down) in buttons.into_iter().enumerate() {
        bytes[index / 8] |= is_down << (index % 8);
    }
    bytes.extend(interleave(&cells));
    Ok(bytes)
}

fn decode_declared(def: &InputDef, bytes: &[u8]) -> Option<Value> {
    let (mut buttons, mut widths) = (0, Vec::new());
    def.build(&mut |control| {
        match control {
            InputDef::Button => buttons += 1,
            _ => widths.push(control_width(control)),
        }
        0
    });
    let (buttons, numbers) = bytes.split_at_checked(button_bytes(buttons))?;
    let mut buttons = buttons.iter().flat_map(|byte| (0..8).map(move |bit| u32::from(byte >> bit & 1)));
    let mut positions = deinterleave(numbers, widths)?.into_iter().map(|cell| cell.bits as u32);
    let mut is_in_range = true;
    let input = def.build(&mut |control| {
        let position =
            if *control == InputDef::Button { buttons.next() } else { positions.next() }.unwrap_or(0);
        is_in_range &= position < control.positions();
        position
    });
    is_in_range.then_some(input)
}

fn interleave(cells: &[Cell]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for index in 0..width(WIDE_INT) {
        bytes.extend(
            cells.iter().filter(|cell| index < cell.width).map(|cell| (cell.bits >> (8 * index)) as u8),
        );
    }
    bytes
}

fn deinterleave(mut bytes: &[u8], widths: Vec<usize>) -> Option<Vec<Cell>> {
    let mut cells: Vec<_> = widths.into_iter().map(|width| Cell { bits: 0, width }).collect();
    for index in 0..width(WIDE_INT) {
        for cell in cells.iter_mut().filter(|cell| index < cell.width) {
            cell.bits |= u128::from(*bytes.split_off_first()?) << (8 * index);
        }
    }
    bytes.is_empty().then_some(cells)
}
