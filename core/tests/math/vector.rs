use isostep::{Fx, Rot, Vec2};
use proptest::prelude::*;

use crate::{any_fx, config, fx, steps_from};

fn any_vec2() -> impl Strategy<Value = Vec2> {
    (any_fx(), any_fx()).prop_map(Vec2::from)
}

fn floats(vector: Vec2) -> (f64, f64) {
    (vector.x.to_f64(), vector.y.to_f64())
}

/// Within `steps`, after saturating the reference and allowing for its own rounding at size `scale`.
fn is_near(value: Fx, reference: f64, steps: f64, scale: f64) -> bool {
    steps_from(value, reference.clamp(Fx::MIN.to_f64(), Fx::MAX.to_f64())) <= steps + scale * 4e-6 + 1e-4
}

#[test]
fn the_shortest_and_longest_vectors_normalise() {
    for unit in [1, 1 << 32, i64::MAX / 4] {
        let vector = Vec2::from([3 * unit, 4 * unit].map(Fx::from_bits));
        assert_eq!(vector.normalize(), Vec2::new(fx("0.6"), fx("0.8")));
    }
    assert_eq!(Vec2::new(Fx::MIN, Fx::ZERO).normalize(), -Vec2::X);
    assert_eq!(Vec2::ZERO.normalize(), Vec2::ZERO);
}

#[test]
fn a_long_product_of_rotations_keeps_unit_length() {
    let step = Rot::from_angle(fx("0.001"));
    let total = (0..10_000).fold(Rot::IDENTITY, |total, _| total * step);
    assert!(steps_from((total * Vec2::X).length(), 1.0) <= 1.0);
    assert!((total.angle() - fx("10").wrap_angle()).abs() < fx("1e-5"));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn length_and_direction_are_nearest(vector in any_vec2()) {
        let (x, y) = floats(vector);
        let length = x.hypot(y);
        prop_assert!(is_near(vector.length(), length, 0.5, length));
        if vector != Vec2::ZERO {
            let unit = vector.normalize();
            prop_assert!(is_near(unit.x, x / length, 0.5, 1.0) && is_near(unit.y, y / length, 0.5, 1.0));
        }
    }

    #[test]
    fn products_round_once(a in any_vec2(), b in any_vec2()) {
        let ((ax, ay), (bx, by)) = (floats(a), floats(b));
        prop_assert!(is_near(a.dot(b), ax * bx + ay * by, 0.5, (ax * bx).abs() + (ay * by).abs()));
        prop_assert!(is_near(a.cross(b), ax * by - ay * bx, 0.5, (ax * by).abs() + (ay * bx).abs()));
    }

    #[test]
    fn rotations_turn_vectors_and_undo(angle in -3.1..3.1f64, x in -99..99, y in -99..99) {
        let (rotation, vector) = (Rot::from_angle(Fx::from_f64(angle).unwrap()), Vec2::from((x, y)));
        let ((sin, cos), (x, y)) = (angle.sin_cos(), floats(vector));
        let turned = rotation * vector;
        prop_assert!(is_near(turned.x, cos * x - sin * y, 200.0, 0.0));
        prop_assert!(is_near(turned.y, sin * x + cos * y, 200.0, 0.0));
        prop_assert!(is_near(rotation.angle(), angle, 2.0, 0.0));
        prop_assert_eq!(rotation * rotation.inverse(), Rot::IDENTITY);
    }
}
