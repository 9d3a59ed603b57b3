//! The engine's maths, on GDScript's floats.

use godot::prelude::*;
use isostep::Fx;

use super::IsostepNative;
use crate::Result;
use crate::convert::{fx, report};

fn evaluate(function: &str, x: Fx, y: Fx) -> Result<Fx> {
    Ok(match function {
        "sin" => x.sin(),
        "cos" => x.cos(),
        "tan" => x.tan(),
        "asin" => x.clamp(-Fx::ONE, Fx::ONE).asin(),
        "acos" => x.clamp(-Fx::ONE, Fx::ONE).acos(),
        "atan2" => x.atan2(y),
        "exp" => x.exp(),
        "log" if x > Fx::ZERO => x.ln(),
        "pow" if x >= Fx::ZERO || y.fract() == Fx::ZERO => x.pow(y),
        _ => return Err(format!("it has no value at {x}").into()),
    })
}

#[godot_api(secondary)]
impl IsostepNative {
    #[func]
    fn math(function: String, x: f64, y: f64) -> f64 {
        let result = fx(x).and_then(|x| evaluate(&function, x, fx(y)?));
        result.inspect_err(|error| report(&function, error)).map_or(0.0, Fx::to_f64)
    }
}
