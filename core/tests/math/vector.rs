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

#[test]
fn helpers_have_their_stated_edge_cases() {
    let (vector, zero) = (Vec2::from((3, -4)), Vec2::ZERO);
    assert_eq!([zero.with_length(5), vector.clamp_length(-1), vector.project_onto(zero)], [zero; 3]);
    assert_eq!([vector.reflect(zero), vector.with_length(-5), vector.rotate(0)], [vector, -vector, vector]);
    assert_eq!((vector.angle_to(zero), vector.angle_to(-vector)), (Fx::ZERO, Fx::PI));
    assert_eq!([zero.move_towards(vector, 9), zero.move_towards(vector * 2, 5)], [vector; 2]);
    assert_eq!([9, 2, -1].map(|step| Fx::ONE.move_towards(-4, step)), [-4, -1, 1].map(Fx::from));
    assert_eq!([vector.saturating_length_squared(), vector.saturating_distance_squared(-vector)], [25, 100]);
    assert_eq!([[vector; 2].iter().sum(), 2 * vector, Fx::TWO * vector], [vector * 2; 3]);
    assert_eq!((vector.abs(), vector.clamp(zero, Vec2::X)), ((3, 4).into(), Vec2::X));
    assert_eq!(Vec2::from_angle(Fx::FRAC_PI_2), Vec2::Y);
}

#[test]
fn distances_compare_rightly_at_every_size() {
    for unit in [Fx::EPSILON, Fx::ONE, fx!(20_000), fx!(400_000_000)] {
        let (from, to) = (Vec2::from((-1, -2)) * unit, Vec2::from((2, 2)) * unit);
        assert!(from.is_within(to, unit * 5) && !from.is_within(to, unit * 5 - Fx::EPSILON));
        assert!(!from.is_within(to, unit * -5));
        assert!(from.distance_squared_bits(to) < from.distance_squared_bits(to + Vec2::X * Fx::EPSILON));
        assert_eq!(from.checked_distance_squared(to).is_some(), unit <= 1);
    }
    let (far, side) = (Vec2::from((46_341, 0)), Vec2::from((0, 46_341)));
    assert_eq!([far.checked_length_squared(), far.checked_cross(side)], [None; 2]);
    assert_eq!([far.checked_dot(side), far.checked_cross(Vec2::Y)], [Some(Fx::ZERO), Some(far.x)]);
    assert_eq!([far.checked_mul(far.x), far.checked_div(0), (far * far.x).checked_add(far)], [None; 3]);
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
    fn helpers_keep_their_bounds(a in any_vec2(), b in any_vec2(), limit in any_fx(), angle in -9..9) {
        // None may panic, even out of the range in which the bounds hold.
        _ = (a.with_length(limit), a.move_towards(b, limit), a.rotate(limit), a.reflect(b));
        let (a, limit) = (a / 32, limit.abs() / 32);
        if a == Vec2::ZERO || b == Vec2::ZERO {
            return Ok(());
        }
        let ((ax, ay), (bx, by)) = (floats(a), floats(b));
        let (length, unit) = (ax.hypot(ay), (bx / bx.hypot(by), by / bx.hypot(by)));
        let near = |got: Vec2, x: f64, y: f64, steps: f64| {
            is_near(got.x, x, steps, x.hypot(y)) && is_near(got.y, y, steps, x.hypot(y))
        };

        let (clamped, share) = (a.clamp_length(limit), limit.to_f64() / length);
        prop_assert!(near(a.with_length(limit), ax * share, ay * share, 1.0));
        prop_assert!(near(clamped, ax * share.min(1.0), ay * share.min(1.0), 1.0) && clamped.length() <= limit);
        let (sin, cos) = f64::from(angle).sin_cos();
        prop_assert!(near(a.rotate(angle), cos * ax - sin * ay, sin * ax + cos * ay, 1.0 + 1.5 * length));
        let along = ax * unit.0 + ay * unit.1;
        prop_assert!(near(a.project_onto(b), along * unit.0, along * unit.1, 2.0 + length));
        prop_assert!(near(a.reflect(b), ax - 2.0 * along * unit.0, ay - 2.0 * along * unit.1, 4.0 + 2.0 * length));
        let miss = (a.angle_to(b).to_f64() - (ax * unit.1 - ay * unit.0).atan2(along)).abs();
        prop_assert!(miss.min((miss - std::f64::consts::TAU).abs()) < Fx::EPSILON.to_f64());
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
