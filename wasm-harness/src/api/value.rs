//! JavaScript's plain data as the netcode's [`Value`], and back.

use isostep::net::{BotRandom, InputDef, Value, ValueError, ValueLimits};
use wasm_bindgen::prelude::*;

use super::Thrown;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Array, js_name = from)]
    fn items_of(array: &JsValue) -> Vec<JsValue>;
    #[wasm_bindgen(js_namespace = Array, js_name = from)]
    fn array_of(items: Vec<JsValue>) -> JsValue;
    #[wasm_bindgen(js_namespace = Object, js_name = entries)]
    fn entries_of(object: &JsValue) -> Vec<JsValue>;
    #[wasm_bindgen(js_namespace = Object, js_name = fromEntries)]
    fn object_of(entries: Vec<JsValue>) -> JsValue;
}

/// Reads plain data, and stops at the limits of depth and count. A field that is `undefined` is left out.
///
/// It takes any object for its own fields. `checkPlain` in TypeScript refuses a `Map` or a class first.
pub fn from_js(value: &JsValue, limits: ValueLimits) -> Result<Value, ValueError> {
    read(value, &limits, &mut 0, 0)
}

fn read(
    value: &JsValue,
    limits: &ValueLimits,
    counted: &mut usize,
    depth: usize,
) -> Result<Value, ValueError> {
    limits.count(counted, depth)?;
    if let Some(number) = value.as_f64() {
        Ok(Value::number(number))
    } else if let Some(flag) = value.as_bool() {
        Ok(Value::Bool(flag))
    } else if let Some(text) = value.as_string() {
        Ok(Value::Text(text))
    } else if value.is_null_or_undefined() {
        Ok(Value::Null)
    } else if value.is_array() {
        let mut items = Vec::new();
        for item in items_of(value) {
            items.push(read(&item, limits, counted, depth + 1)?);
        }
        Ok(Value::List(items))
    } else if value.is_object() {
        let mut entries = Vec::new();
        for entry in entries_of(value) {
            if let [key, field] = &items_of(&entry)[..]
                && !field.is_undefined()
            {
                let key = Value::Text(key.as_string().unwrap_or_default());
                entries.push((key, read(field, limits, counted, depth + 1)?));
            }
        }
        Ok(Value::Map(entries))
    } else {
        Err(ValueError::new(format!("{} must be plain data", limits.what)))
    }
}

/// A new copy as plain data. Bytes become an array of numbers.
pub fn to_js(value: &Value) -> JsValue {
    match value {
        Value::Null => JsValue::NULL,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(_) | Value::Float(_) => value.as_f64().into(),
        Value::Text(text) => text.into(),
        Value::Bytes(bytes) => array_of(bytes.iter().map(|&byte| byte.into()).collect()),
        Value::List(items) => array_of(items.iter().map(to_js).collect()),
        Value::Map(entries) => {
            // Only a forged packet has keys that are not strings. One that spelt `__proto__` could not be saved.
            let named = entries.iter().filter(|(key, _)| matches!(key, Value::Text(_)));
            object_of(named.map(|(key, field)| array_of(vec![to_js(key), to_js(field)])).collect())
        }
    }
}

/// Reads a definition's `inputs`, which may be `undefined`.
pub fn input_def(inputs: &JsValue) -> Result<Option<InputDef>, ValueError> {
    let limits = ValueLimits { what: "the declaration of inputs", ..ValueLimits::COMMAND };
    (!inputs.is_undefined()).then(|| InputDef::from_value(&from_js(inputs, limits)?)).transpose()
}

/// What a bot holds at a tick, for a definition's `inputs`.
#[wasm_bindgen(js_name = randomInput)]
pub fn random_input(inputs: &JsValue, seed: f64, player: &str, tick: f64) -> Thrown<JsValue> {
    let mut random = BotRandom::new(seed as u64, player, tick as u64);
    Ok(input_def(inputs)?.map_or(JsValue::NULL, |def| to_js(&def.random(&mut random))))
}
