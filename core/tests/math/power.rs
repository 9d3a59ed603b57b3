use isostep::Fx;
use proptest::prelude::*;

use crate::{any_fx, config, fx, steps_from};

/// Within a step, after saturating the reference and allowing for its own `relative` error.
fn is_near(value: Fx, reference: f64, relative: f64) -> bool {
    let reference = reference.clamp(Fx::MIN.to_f64(), Fx::MAX.to_f64());
    steps_from(value, reference) <= 1.0 + reference.abs() * relative / Fx::EPSILON.to_f64()
}

#[test]
fn edge_cases_have_their_stated_values() {
    assert_eq!([Fx::ZERO, fx("21.49"), Fx::MAX].map(Fx::exp), [Fx::ONE, Fx::MAX, Fx::MAX]);
    assert_eq!([fx("-22.87"), fx("-22.88"), Fx::MIN].map(Fx::exp), [Fx::EPSILON, Fx::ZERO, Fx::ZERO]);
    assert_eq!([Fx::ONE, Fx::ZERO, -Fx::ONE].map(Fx::ln), [Fx::ZERO, Fx::MIN, Fx::MIN]);
    assert_eq!([0, 2, -2].map(|exponent| Fx::ZERO.pow(exponent)), [Fx::ONE, Fx::ZERO, Fx::MAX]);
    assert_eq!(
        [31, 32, 33, -1].map(|exponent| (-Fx::TWO).pow(exponent)),
        [Fx::MIN, Fx::MAX, Fx::MIN, -Fx::HALF]
    );
    assert_eq!(
        ((-Fx::TWO).pow(Fx::HALF), Fx::ONE.pow(Fx::MAX), Fx::MAX.pow(Fx::MIN)),
        (Fx::ZERO, Fx::ONE, Fx::ZERO)
    );
    assert_eq!((Fx::from(300_000).hypot(-400_000), Fx::MIN.hypot(Fx::MIN)), (Fx::from(500_000), Fx::MAX));
}

/// The references were computed to 80 digits.
#[test]
fn results_too_long_for_a_float_are_right_to_the_last_bit() {
    for (power, bits) in
        [("1", 11_674_931_555), ("15.25", 18_028_131_211_491_437), ("21.484375", 9_194_018_449_079_462_310)]
    {
        assert_eq!(fx(power).exp().to_bits(), bits);
    }
    for (base, exponent, bits) in [
        (4_294_967_297, 9_223_372_036_854_775_807, 7_081_203_937),
        (4_294_967_336, 8_589_934_592_000_012_345, 527_624_464_185_648_633),
        (4_294_967_253, -8_589_934_592_000_000_000, 2_133_179_433_381_224_812),
        (4_295_396_793, 858_993_459_200_000, 2_081_712_268_155_824_733),
        (9_223_372_036_854_775_807, 4_290_672_329, 9_027_298_382_949_121_495),
        (1, -4_123_168_604, 7_596_286_352_193_733_079),
        (10_737_418_240, 100_072_737_997, 8_034_559_352_968_780_256),
    ] {
        assert_eq!(Fx::from_bits(base).pow(Fx::from_bits(exponent)).to_bits(), bits);
    }
}

#[test]
fn whole_powers_and_their_roots_are_exact() {
    for base in -300..=300i32 {
        for exponent in 1..31i32 {
            let Some(power) = base.checked_pow(exponent.unsigned_abs()) else { break };
            assert_eq!(Fx::from(base).pow(exponent), Fx::from(power));
            if [2, 4, 8].contains(&exponent) {
                assert_eq!(Fx::from(power).pow(Fx::ONE / exponent), Fx::from(base.abs()));
            }
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn exp_is_within_a_step(wild in any_fx(), bits in -24i64 << 32..23 << 32) {
        for power in [wild, Fx::from_bits(bits)] {
            prop_assert!(is_near(power.exp(), power.to_f64().exp(), 1e-15));
        }
    }

    #[test]
    fn ln_is_within_a_step(value in any_fx()) {
        let value = value.abs().max(Fx::EPSILON);
        prop_assert!(is_near(value.ln(), value.to_f64().ln(), 1e-15));
    }

    #[test]
    fn pow_is_within_a_step(base in any_fx(), wild in any_fx(), bits in -4i64 << 32..4 << 32) {
        for exponent in [wild, Fx::from_bits(bits)] {
            prop_assert!(is_near(base.abs().pow(exponent), base.abs().to_f64().powf(exponent.to_f64()), 1e-15));
        }
        prop_assert_eq!(base.pow(1), base);
    }
}
