//! The public maths against wide references, over its whole range.

#[cfg(any(feature = "glam", feature = "mint"))]
mod interop;
mod power;
mod scalar;
mod trig;
mod vector;

use isostep::{Fx, fx};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Every order of magnitude equally often, and the extremes.
fn any_fx() -> impl Strategy<Value = Fx> {
    prop_oneof![
        9 => (any::<i64>(), 0..64).prop_map(|(bits, shift)| Fx::from_bits(bits >> shift)),
        1 => prop::sample::select(vec![Fx::MIN, Fx::MAX, Fx::ZERO, Fx::ONE, Fx::HALF, Fx::PI, -Fx::PI]),
    ]
}

fn fx(text: &str) -> Fx {
    text.parse().unwrap()
}

/// How far a value is from a reference, in steps of `Fx::EPSILON`.
fn steps_from(value: Fx, reference: f64) -> f64 {
    (value.to_f64() - reference).abs() / Fx::EPSILON.to_f64()
}
