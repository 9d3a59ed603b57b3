//! Maths for game logic. Each export costs bytes, so the functions share two.

use isostep::Vec2;
use wasm_bindgen::prelude::*;

use super::{Numbers, fx, vec2};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ScalarFunction {
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan2,
    Exp,
    Ln,
    Pow,
    Hypot,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum VectorFunction {
    Normalize,
    WithLength,
    ClampLength,
    MoveTowards,
    Rotate,
    AngleTo,
    ProjectOnto,
    Reflect,
}

#[wasm_bindgen(js_name = scalarFunction)]
pub fn scalar_function(function: ScalarFunction, first: f64, second: f64) -> f64 {
    let (first, second) = (fx(first), fx(second));
    let result = match function {
        ScalarFunction::Sin => first.sin(),
        ScalarFunction::Cos => first.cos(),
        ScalarFunction::Tan => first.tan(),
        ScalarFunction::Asin => first.asin(),
        ScalarFunction::Acos => first.acos(),
        ScalarFunction::Atan2 => first.atan2(second),
        ScalarFunction::Exp => first.exp(),
        ScalarFunction::Ln => first.ln(),
        ScalarFunction::Pow => first.pow(second),
        ScalarFunction::Hypot => first.hypot(second),
    };
    result.to_f64()
}

/// Returns a vector. An angle is its x.
#[wasm_bindgen(js_name = vectorFunction)]
pub fn vector_function(
    function: VectorFunction,
    x: f64,
    y: f64,
    other_x: f64,
    other_y: f64,
    scalar: f64,
) -> Vec<f64> {
    let (vector, other, scalar) = (vec2(x, y), vec2(other_x, other_y), fx(scalar));
    let result = match function {
        VectorFunction::Normalize => vector.normalize(),
        VectorFunction::WithLength => vector.with_length(scalar),
        VectorFunction::ClampLength => vector.clamp_length(scalar),
        VectorFunction::MoveTowards => vector.move_towards(other, scalar),
        VectorFunction::Rotate => vector.rotate(scalar),
        VectorFunction::AngleTo => Vec2::from((vector.angle_to(other), 0)),
        VectorFunction::ProjectOnto => vector.project_onto(other),
        VectorFunction::Reflect => vector.reflect(other),
    };
    Numbers::default().vec2(result).done()
}
