//! Distances and manifolds against a floating-point reference, and the tree against brute force.

use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::tree::Tree;
use super::{Aabb, Hull, OwnedHull, Tolerances, manifold, separating_axis};
use crate::geometry::{Outline, Units};
use crate::math::local::Local;
use crate::math::turn::Turn;
use crate::{Fx, ShapeDef};

const METER: i64 = 1 << 18;

fn any_hull() -> impl Strategy<Value = OwnedHull> {
    let size = || (5..200i64).prop_map(|centimeters| Fx::from_ratio(centimeters, 100));
    (0..5, size(), size(), any::<i32>()).prop_map(|(kind, a, b, turn)| {
        let def = match kind {
            0 => ShapeDef::circle(a),
            1 => ShapeDef::rectangle(a, b),
            2 => ShapeDef::capsule((-a, 0), (a, 0), b / 2),
            3 => ShapeDef::segment((-a, 0), (a, 0)),
            _ => ShapeDef::polygon([(-a, -b), (a, -b), (a / 2, b)]),
        };
        let outline = Outline::new(&def, Units::new(Fx::ONE).unwrap(), 100).unwrap();
        Hull { piece: &outline.pieces[0], corners: &outline.corners }.rotated(Turn(turn).rotation())
    })
}

/// The widest gap over 4,000 directions: the signed distance, less a little.
fn sampled_distance(a: Hull, b: Hull, offset: Local) -> f64 {
    let separation = |step: i32| {
        let (y, x) = (f64::from(step) / 4_000.0 * core::f64::consts::TAU).sin_cos();
        let along = |point: Local| point.x as f64 * x + point.y as f64 * y;
        let front = a.corners.iter().map(|corner| along(corner.point())).fold(f64::MIN, f64::max);
        b.corners.iter().map(|corner| along(corner.point() + offset)).fold(f64::MAX, f64::min) - front
    };
    (0..4_000).map(separation).fold(f64::MIN, f64::max) - (a.piece.radius() + b.piece.radius()) as f64
}

fn any_bounds() -> impl Strategy<Value = Aabb> {
    (-500..500, -500..500, 0..80, 0..80)
        .prop_map(|(x, y, width, height)| Aabb { min: [x, y], max: [x + width, y + height] })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn separation_is_the_signed_distance(a in any_hull(), b in any_hull(), x in -2 * METER..2 * METER, y in -2 * METER..2 * METER) {
        let (a, b, offset) = (a.hull(), b.hull(), Local::new(x, y));
        let excess = separating_axis(a, b, offset).separation as f64 - sampled_distance(a, b, offset);
        prop_assert!((-4.0..METER as f64 / 200.0).contains(&excess), "{excess}");
    }

    #[test]
    fn shapes_that_just_overlap_have_a_contact_and_far_ones_none(a in any_hull(), b in any_hull(), from: i32) {
        let (a, b, tolerances) = (a.hull(), b.hull(), Tolerances::new(Units::new(Fx::ONE).unwrap()));
        let far = Turn(from).rotation().times(8 * METER);
        let axis = separating_axis(a, b, far);
        let at = |separation: i64| far - axis.normal.times(axis.separation - separation);
        prop_assert!(manifold(a, b, at(tolerances.speculative + 64), tolerances).is_none());
        let depth = -separating_axis(a, b, at(-tolerances.slop / 2)).separation;
        // Two sharp tips may pass each other by.
        prop_assume!(depth > 16);
        let found = manifold(a, b, at(-tolerances.slop / 2), tolerances).unwrap();
        prop_assert!((found.min_separation() + depth).abs() <= tolerances.slop / 2, "{found:?}");
        let point = OwnedHull::point(found.point(0));
        prop_assert!(separating_axis(a, point.hull(), Local::ZERO).separation.abs() <= tolerances.slop);
    }

    #[test]
    fn the_tree_finds_what_brute_force_finds(
        built in prop::collection::vec(any_bounds(), 1..150),
        changes in prop::collection::vec((0..400usize, prop::option::weighted(0.7, any_bounds())), 0..400),
        query in any_bounds(),
        categories in (0..32u32, 0..32u32).prop_map(|(first, second)| 1u32 << first | 1 << second),
    ) {
        let (mut tree, mut all) = (Tree::default(), [None; 400]);
        for (item, &bounds) in built.iter().enumerate() {
            all[item] = Some(bounds);
            tree.insert(item as u32, bounds, 1 << (item % 32));
        }
        for (item, bounds) in changes {
            // So loose a tree is seldom built again.
            tree.settle(400);
            match (core::mem::replace(&mut all[item], bounds), bounds) {
                (None, Some(bounds)) => tree.insert(item as u32, bounds, 1 << (item % 32)),
                (Some(_), Some(bounds)) => tree.update(item as u32, bounds),
                (Some(_), None) => tree.remove(item as u32),
                (None, None) => {}
            }
        }
        let query = query.grown(200 << 8);
        let expected: Vec<_> = (0..all.len()).filter(|&item| all[item].is_some_and(|own| own.overlaps(&query))).collect();
        for quarters in [400, 0] {
            let mut found = Vec::new();
            tree.settle(quarters);
            tree.query(&query, |item| found.push(item as usize));
            found.sort_unstable();
            prop_assert_eq!(&found, &expected);

            found.clear();
            tree.search(&query, Some(categories), |_| true, |item| found.push(item as usize));
            found.sort_unstable();
            prop_assert!(found.iter().eq(expected.iter().filter(|&item| categories >> (item % 32) & 1 == 1)));
        }
    }
}
