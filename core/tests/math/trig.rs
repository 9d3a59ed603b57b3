use isostep::Fx;
use proptest::prelude::*;

use crate::{any_fx, config, steps_from};

/// An `f64` cannot hold all 64 bits of an angle, so the whole and fractional parts go in apart.
fn reference_sin_cos(angle: Fx) -> (f64, f64) {
    let (s1, c1) = angle.floor().to_f64().sin_cos();
    let (s2, c2) = (angle - angle.floor()).to_f64().sin_cos();
    (s1 * c2 + c1 * s2, c1 * c2 - s1 * s2)
}

#[test]
fn edge_cases_have_their_stated_values() {
    assert_eq!(Fx::ZERO.sin_cos(), (Fx::ZERO, Fx::ONE));
    assert_eq!(Fx::FRAC_PI_2.sin_cos(), (Fx::ONE, Fx::ZERO));
    assert_eq!(Fx::PI.sin_cos(), (Fx::ZERO, -Fx::ONE));
    assert!(steps_from(Fx::MAX.sin(), reference_sin_cos(Fx::MAX).0) < 1.0);
    assert_eq!(Fx::ONE.atan2(Fx::EPSILON), Fx::FRAC_PI_2 - Fx::EPSILON);
    assert_eq!(Fx::ZERO.atan2(Fx::ZERO), Fx::ZERO);
    assert_eq!(Fx::ZERO.atan2(-Fx::ONE), Fx::PI);
    assert_eq!((-Fx::EPSILON).atan2(Fx::MIN), Fx::EPSILON - Fx::PI);
    assert_eq!([Fx::ZERO, Fx::FRAC_PI_2, -Fx::FRAC_PI_2].map(Fx::tan), [Fx::ZERO, Fx::MAX, -Fx::MAX]);
    assert!((Fx::FRAC_PI_2 + Fx::EPSILON).tan() < Fx::from(-1 << 30));
    assert_eq!([Fx::MIN, Fx::ZERO, Fx::ONE].map(Fx::asin), [-Fx::FRAC_PI_2, Fx::ZERO, Fx::FRAC_PI_2]);
    assert_eq!([-Fx::ONE, Fx::ZERO, Fx::MAX].map(Fx::acos), [Fx::PI, Fx::FRAC_PI_2, Fx::ZERO]);
    assert_eq!(Fx::TAU.wrap_angle(), Fx::ZERO);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn sine_and_cosine_are_within_a_step_and_symmetric(angle in any_fx()) {
        let ((sin, cos), reference) = (angle.sin_cos(), reference_sin_cos(angle));
        prop_assert!(steps_from(sin, reference.0) < 1.0 && steps_from(cos, reference.1) < 1.0);
        if angle != Fx::MIN {
            prop_assert_eq!((-angle).sin_cos(), (-sin, cos));
        }
    }

    #[test]
    fn the_tangent_is_within_its_bound(angle in any_fx(), quarters in 0..8) {
        let angle = angle + Fx::FRAC_PI_2 * quarters;
        let (sin, cos) = reference_sin_cos(angle);
        prop_assert!(steps_from(angle.tan(), sin / cos) < 1.0 / (cos * cos));
    }

    #[test]
    fn the_inverses_are_within_a_step(small in any_fx()) {
        for value in [small, Fx::ONE - small, small - 1] {
            let reference = value.to_f64().clamp(-1.0, 1.0);
            prop_assert!(steps_from(value.asin(), reference.asin()) < 1.0);
            prop_assert!(steps_from(value.acos(), reference.acos()) < 1.0);
        }
    }

    #[test]
    fn atan2_is_within_a_step(y in any_fx(), x in any_fx()) {
        let angle = y.atan2(x);
        prop_assert!(steps_from(angle, y.to_f64().atan2(x.to_f64())) < 1.0);
        prop_assert!(-Fx::PI < angle && angle <= Fx::PI);
    }

    #[test]
    fn wrapping_keeps_the_direction(angle in any_fx()) {
        let wrapped = angle.wrap_angle();
        prop_assert!(-Fx::PI < wrapped && wrapped <= Fx::PI);
        prop_assert_eq!(wrapped.wrap_angle(), wrapped);
        let (sin, cos) = reference_sin_cos(angle);
        prop_assert!(steps_from(wrapped.sin(), sin) < 2.0 && steps_from(wrapped.cos(), cos) < 2.0);
    }
}
