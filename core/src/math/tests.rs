//! The solver's number formats against wide references.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Fx;
use super::local::{Local, UNIT, Unit};
use super::real::{Real, split_product, wide_product};
use super::round::round_shift;
use super::scaled::Scaled;
use super::turn::Turn;

/// Every order of magnitude below `2^bits` equally often.
fn below(bits: u32) -> impl Strategy<Value = i64> {
    (any::<i64>(), 63 - bits..64).prop_map(|(value, shift)| value >> shift)
}

fn distance(unit: Unit, x: f64, y: f64) -> f64 {
    (unit.x as f64 - x * UNIT as f64).abs().max((unit.y as f64 - y * UNIT as f64).abs())
}

#[test]
fn quarter_turns_are_exact() {
    let rotations = [0, 1 << 30, i32::MIN, -(1 << 30)].map(|turn| Turn(turn).rotation());
    assert_eq!(rotations, [Unit::X, Unit::Y, -Unit::X, -Unit::Y]);
}

#[test]
fn a_half_turn_reads_as_plus_pi() {
    for angle in [Fx::PI, -Fx::PI] {
        let read = Turn::from_radians(angle).radians();
        assert!(read.to_f64() <= core::f64::consts::PI && Fx::PI - read <= Fx::EPSILON, "{read}");
    }
}

#[test]
fn halves_round_away_from_zero() {
    assert_eq!([-6, -5, -2, -1, 1, 2, 5, 6].map(|value| round_shift(value, 2)), [-2, -1, -1, 0, 0, 1, 1, 2]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_rotation_is_accurate_and_odd(turn: i32) {
        let (sine, cosine) = (f64::from(turn) / 2f64.powi(32) * core::f64::consts::TAU).sin_cos();
        prop_assert!(distance(Turn(turn).rotation(), cosine, sine) <= 2.0);
        prop_assert_eq!(Turn(turn.wrapping_neg()).rotation(), Turn(turn).rotation().conjugate());
    }

    #[test]
    fn an_angle_survives_being_read_and_set(turn: i32) {
        prop_assert_eq!(Turn::from_radians(Turn(turn).radians()), Turn(turn));
    }

    #[test]
    fn a_direction_is_accurate_and_odd(x in below(63), y in below(63)) {
        prop_assume!(x != 0 || y != 0);
        let (found, length) = (Local::new(x, y).direction().unwrap(), (x as f64).hypot(y as f64));
        prop_assert!(distance(found, x as f64 / length, y as f64 / length) <= 3.0);
        prop_assert_eq!(Local::new(x.saturating_neg(), y).direction(), Some(Unit::new(-found.x, found.y)));
    }

    #[test]
    fn both_forms_of_the_joint_product_agree(a in below(46), b in below(46)) {
        prop_assert_eq!(i128::from(split_product(a, b)), wide_product(a, b));
    }

    #[test]
    fn a_joint_product_saturates(a in below(62), b in below(62)) {
        let exact = (a as f64 * b as f64 / 2f64.powi(32)).clamp(-(2f64.powi(60)), 2f64.powi(60));
        prop_assert!(((Real(a) * Real(b)).0 as f64 - exact).abs() <= 0.5 + exact.abs() * 1e-15);
    }

    #[test]
    fn a_joint_quotient_has_thirty_bits(a in below(60), b in below(60)) {
        let b = b.abs() + 1;
        let exact = a as f64 / b as f64 * 2f64.powi(32);
        prop_assume!(exact.abs() < 2f64.powi(58));
        prop_assert!((Real(a).over(Real(b)).0 as f64 - exact).abs() <= 1.0 + exact.abs() / 2f64.powi(30));
    }

    #[test]
    fn scaled_numbers_keep_their_digits_at_any_size(a in below(61), b in below(61), exponent in -200..200) {
        let (a, b) = (a.abs() + 1, b.abs() + 1);
        let (first, second) = (Scaled::new(a, exponent), Scaled::new(b, exponent));
        let share = a as f64 / (a as f64 + b as f64) * UNIT as f64;
        prop_assert!((first.share(second) as f64 - share).abs() <= 2.0);
        prop_assert!(((first / (first + second)).to_fixed(30, 2 * UNIT) as f64 - share).abs() <= 3.0);
        prop_assert!(((first * second / second / first).to_fixed(30, 2 * UNIT) - UNIT).abs() <= 3);
    }
}
