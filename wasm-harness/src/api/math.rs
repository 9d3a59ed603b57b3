//! The engine's fixed-point maths, for game logic.

use wasm_bindgen::prelude::*;

use super::answer::vector_answer;
use super::{fx, vec2};

macro_rules! scalar_functions {
    ($($export:ident = $name:ident($first:ident $(, $second:ident)?);)*) => {$(
        #[wasm_bindgen(js_name = $export)]
        pub fn $name($first: f64 $(, $second: f64)?) -> f64 {
            fx($first).$name($(fx($second))?).to_f64()
        }
    )*};
}

scalar_functions! {
    fixedSin = sin(radians);
    fixedCos = cos(radians);
    fixedTan = tan(radians);
    fixedAsin = asin(sine);
    fixedAcos = acos(cosine);
    fixedAtan2 = atan2(y, x);
    fixedExp = exp(power);
    fixedLn = ln(value);
    fixedPow = pow(base, exponent);
    fixedHypot = hypot(x, y);
}

#[wasm_bindgen]
pub fn normalize(x: f64, y: f64) -> usize {
    vector_answer(vec2(x, y).normalize())
}

#[wasm_bindgen(js_name = withLength)]
pub fn with_length(x: f64, y: f64, length: f64) -> usize {
    vector_answer(vec2(x, y).with_length(fx(length)))
}

#[wasm_bindgen(js_name = clampLength)]
pub fn clamp_length(x: f64, y: f64, max: f64) -> usize {
    vector_answer(vec2(x, y).clamp_length(fx(max)))
}

#[wasm_bindgen(js_name = moveTowards)]
pub fn move_towards(x: f64, y: f64, target_x: f64, target_y: f64, step: f64) -> usize {
    vector_answer(vec2(x, y).move_towards(vec2(target_x, target_y), fx(step)))
}

#[wasm_bindgen]
pub fn rotate(x: f64, y: f64, radians: f64) -> usize {
    vector_answer(vec2(x, y).rotate(fx(radians)))
}

#[wasm_bindgen(js_name = angleTo)]
pub fn angle_to(x: f64, y: f64, to_x: f64, to_y: f64) -> f64 {
    vec2(x, y).angle_to(vec2(to_x, to_y)).to_f64()
}

#[wasm_bindgen(js_name = projectOnto)]
pub fn project_onto(x: f64, y: f64, direction_x: f64, direction_y: f64) -> usize {
    vector_answer(vec2(x, y).project_onto(vec2(direction_x, direction_y)))
}

#[wasm_bindgen]
pub fn reflect(x: f64, y: f64, normal_x: f64, normal_y: f64) -> usize {
    vector_answer(vec2(x, y).reflect(vec2(normal_x, normal_y)))
}
