use isostep::{Fx, ParseFxError};
use proptest::prelude::*;

use crate::{any_fx, config, fx};

fn wide(value: Fx) -> i128 {
    value.to_bits().into()
}

/// The quotient, halves away from zero, clamped to the range.
fn nearest(numerator: i128, denominator: i128) -> i128 {
    let rounds_up = 2 * (numerator % denominator).abs() >= denominator.abs();
    let quotient =
        numerator / denominator + i128::from(rounds_up) * numerator.signum() * denominator.signum();
    quotient.clamp(i64::MIN.into(), i64::MAX.into())
}

#[test]
fn edge_cases_have_their_stated_values() {
    assert_eq!([Fx::ONE / 0, -Fx::EPSILON / 0, Fx::ZERO / 0], [Fx::MAX, Fx::MIN, Fx::ZERO]);
    assert_eq!([-Fx::MIN, Fx::MIN.abs(), Fx::MIN / -1, Fx::MIN * Fx::MIN], [Fx::MAX; 4]);
    assert_eq!([Fx::EPSILON * Fx::HALF, -Fx::EPSILON / 2], [Fx::EPSILON, -Fx::EPSILON]);
    assert_eq!(fx("-1").sqrt(), Fx::ZERO);
    assert_eq!(Fx::MAX.sqrt(), fx("46340.950011841578559"));
    assert_eq!([fx("-2.5").floor(), fx("-2.5").ceil(), fx("-2.5").round()], [-3, -2, -3].map(Fx::from));
    assert_eq!([Fx::MAX, Fx::MIN, Fx::HALF].map(Fx::round_to_int), [i32::MAX, i32::MIN, 1]);
    assert_eq!([f64::NAN, f64::INFINITY, 2147483648.0].map(Fx::from_f64), [None; 3]);
}

#[test]
fn each_conversion_to_an_integer_rounds_as_its_name_says() {
    for float in [-2.5, -2.25, -2.0, -0.75, 0.0, 0.5, 2.25, 2.75, 2147483647.5, -2147483648.0_f64] {
        let value = Fx::from_f64(float).unwrap();
        assert_eq!(
            [value.floor_to_int(), value.ceil_to_int(), value.round_to_int(), value.trunc_to_int()],
            [float.floor(), float.ceil(), float.round(), float].map(|whole| whole as i32),
        );
        assert_eq!([value.trunc().to_f64(), value.fract().to_f64()], [float.trunc(), float.fract()]);
    }
}

#[test]
fn a_literal_is_the_value_that_its_text_parses_to() {
    const LITERALS: [Fx; 6] =
        [fx!(0.1), fx!(-2147483648), fx!(1_000.000_5), fx!(-1.5e-3), fx!(2.), fx!(2147483647.999_999_999_8)];
    assert_eq!(
        LITERALS,
        ["0.1", "-2147483648", "1000.0005", "-0.0015", "2", "2147483647.9999999998"].map(fx)
    );
    assert_eq!(LITERALS[5], Fx::MAX);
    assert_eq!("1_000".parse::<Fx>(), Err(ParseFxError::Syntax));
}

#[test]
fn integers_stand_on_either_side() {
    let x = fx!(2.5);
    assert_eq!(
        [1 + x, 1 - x, 2 * x, 5 / x, 6 % x, x % 2],
        [fx!(3.5), fx!(-1.5), fx!(5), fx!(2), fx!(1), fx!(0.5)]
    );
    assert_eq!(
        [x > 2, x < 3, 2 < x, 3 <= x, x == 2, x * 2 == 5, 5 != x * 2],
        [true, true, true, false, false, true, false]
    );
    assert_eq!(
        [-x % 2, (-x).rem_euclid(2), x % 0, Fx::MIN % -Fx::EPSILON],
        [fx!(-0.5), fx!(1.5), fx!(0), fx!(0)]
    );
    assert_eq!([x, x].iter().sum::<Fx>(), 5);
}

#[test]
fn constants_are_the_nearest_values() {
    assert_eq!(Fx::PI, fx("3.14159265358979323846"));
    assert_eq!(Fx::TAU, fx("6.28318530717958647692"));
    assert_eq!(Fx::FRAC_PI_2, fx("1.57079632679489661923"));
}

#[test]
fn text_is_read_exactly() {
    assert_eq!(fx("0.000000000116415321826934814453125"), Fx::EPSILON);
    assert_eq!(fx("0.00000000011641532182693481445312499999999999"), Fx::ZERO);
    assert_eq!(fx("-2147483648"), Fx::MIN);
    assert_eq!(["15e-1", "+.15E+1", "1.50", "001.5"].map(fx), [Fx::ONE + Fx::HALF; 4]);
    assert_eq!(["0e99999999999999999999", "1e-99999999999999999999", "-0"].map(fx), [Fx::ZERO; 3]);
    for text in ["2147483648", "2147483647.99999999999", "1e10", "-1e99999999999999999999"] {
        assert_eq!(text.parse::<Fx>(), Err(ParseFxError::OutOfRange), "{text}");
    }
    for text in ["", "-", ".", "e1", "1e", "1.2.3", "1,5", " 1", "NaN", "0x1", "--1", "１"] {
        assert_eq!(text.parse::<Fx>(), Err(ParseFxError::Syntax), "{text}");
    }
}

#[test]
fn text_is_written_briefly() {
    for text in ["0", "-3", "0.1", "-0.167", "1000000.001"] {
        assert_eq!(fx(text).to_string(), text);
    }
    assert_eq!(format!("{:.2} {:>6.1} {:.1}", fx("9.999"), fx("-1.25"), fx("-0.01")), "10.00   -1.3 0.0");
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn operators_round_and_saturate(a in any_fx(), b in any_fx()) {
        prop_assert_eq!(wide(a + b), nearest(wide(a) + wide(b), 1));
        prop_assert_eq!(wide(a - b), nearest(wide(a) - wide(b), 1));
        prop_assert_eq!(wide(a * b), nearest(wide(a) * wide(b), 1 << 32));
        if b != Fx::ZERO {
            prop_assert_eq!(wide(a / b), nearest(wide(a) << 32, wide(b)));
        }
    }

    #[test]
    fn checked_operations_fail_just_where_the_result_is_out_of_range(a in any_fx(), b in any_fx()) {
        let fits = |numerator: i128, denominator: i128| {
            let rounds_up = 2 * (numerator % denominator).abs() >= denominator.abs();
            let away = i128::from(rounds_up) * numerator.signum() * denominator.signum();
            i64::try_from(numerator / denominator + away).ok().map(Fx::from_bits)
        };
        prop_assert_eq!(a.checked_add(b), fits(wide(a) + wide(b), 1));
        prop_assert_eq!(a.checked_sub(b), fits(wide(a) - wide(b), 1));
        prop_assert_eq!(a.checked_mul(b), fits(wide(a) * wide(b), 1 << 32));
        prop_assert_eq!(a.checked_neg(), fits(-wide(a), 1));
        prop_assert_eq!(a.checked_sqrt().is_some(), wide(a) >= 0);
        prop_assert_eq!([a.checked_div(0), a.checked_rem(0)], [None; 2]);
        if b != 0 {
            prop_assert_eq!(a.checked_div(b), fits(wide(a) << 32, wide(b)));
            prop_assert_eq!(a.checked_rem(b), fits(wide(a) % wide(b), 1));
            prop_assert_eq!(wide(a.rem_euclid(b)), wide(a).rem_euclid(wide(b)));
        }
    }

    #[test]
    fn lerp_joins_its_ends(a in any_fx(), b in any_fx(), t in any_fx()) {
        prop_assert_eq!([a.lerp(b, Fx::ZERO), a.lerp(b, Fx::ONE)], [a, b]);
        prop_assert_eq!(wide(a.lerp(b, Fx::HALF)), nearest(wide(a) + wide(b), 2));
        prop_assert_eq!(a.lerp(b, t) >= a, (b >= a) == (t >= Fx::ZERO) || a.lerp(b, t) == a);
    }

    #[test]
    fn sqrt_is_nearest(a in any_fx()) {
        let (root, square) = (wide(a.abs().sqrt()), wide(a.abs()) << 32);
        prop_assert!((2 * root - 1).max(0).pow(2) <= 4 * square && 4 * square <= (2 * root + 1).pow(2));
    }

    #[test]
    fn text_recovers_every_bit_and_no_shorter_text_does(a in any_fx()) {
        let text = a.to_string();
        prop_assert_eq!(fx(&text), a);
        if let Some((_, decimals)) = text.split_once('.') {
            prop_assert_ne!(format!("{a:.*}", decimals.len() - 1).parse(), Ok(a));
        }
        prop_assert_eq!(serde_json::from_str::<Fx>(&serde_json::to_string(&a)?)?, a);
    }

    #[test]
    fn decimals_go_to_the_nearest_value(digits in any::<i64>(), places in 10..30u32) {
        let expected = nearest(i128::from(digits) << 32, 10i128.pow(places));
        prop_assert_eq!(wide(fx(&format!("{digits}e-{places}"))), expected);
    }

    #[test]
    fn floats_go_to_the_nearest_value(digits in -(1i64 << 53)..1 << 53, shift in 23..90) {
        let float = digits as f64 / 2f64.powi(shift);
        prop_assert_eq!(wide(Fx::from_f64(float).unwrap()), nearest(i128::from(digits) << 32, 1 << shift));
    }
}
