use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{CROSSES, Point, convex_parts, double_area, segments_meet, triples, turn};

/// How often an outline winds counter-clockwise around a point.
fn winding(outline: &[Point], point: Point) -> i32 {
    let crossing = |[a, b, _]: [Point; 3]| match (a[1] <= point[1], b[1] <= point[1]) {
        (true, false) => i32::from(turn(a, b, point) > 0),
        (false, true) => -i32::from(turn(a, b, point) < 0),
        _ => 0,
    };
    triples(outline).map(crossing).sum()
}

fn tiling(outline: &[Point]) -> Vec<Vec<Point>> {
    let parts = convex_parts(outline).unwrap();
    for part in &parts {
        assert!((3..=8).contains(&part.len()), "{part:?}");
        for [a, b, _] in triples(part) {
            assert!(part.iter().all(|&p| p == a || p == b || turn(a, b, p) > 0), "not convex: {part:?}");
        }
    }
    assert_eq!(parts.iter().map(|part| double_area(part)).sum::<i128>(), double_area(outline).abs());

    // Tripled coordinates make a point strictly inside each part whole.
    let tripled = |points: &[Point]| points.iter().map(|p| p.map(|v| 3 * v)).collect::<Vec<_>>();
    let big_parts: Vec<_> = parts.iter().map(|part| tripled(part)).collect();
    for part in &parts {
        let inside = [0, 1].map(|axis| part[..3].iter().map(|p| p[axis]).sum());
        assert_eq!(winding(&tripled(outline), inside).abs(), 1, "{part:?} is outside");
        assert_eq!(big_parts.iter().map(|other| winding(other, inside)).sum::<i32>(), 1, "parts overlap");
    }
    parts
}

fn round(count: usize, radius: impl Fn(usize) -> f64) -> Vec<Point> {
    let angle = |i: usize| i as f64 * core::f64::consts::TAU / count as f64;
    (0..count).map(|i| [angle(i).cos(), angle(i).sin()].map(|v| (v * radius(i)) as i64)).collect()
}

/// Reverses runs of points until no two edges meet, if that can be done.
fn untangled(mut points: Vec<Point>) -> Option<Vec<Point>> {
    let n = points.len();
    for _ in 0..200 {
        let edge = |i: usize| [points[i], points[(i + 1) % n]];
        let mut pairs = (0..n).flat_map(|i| (i + 2..n - usize::from(i == 0)).map(move |j| (i, j)));
        match pairs.find(|&(i, j)| segments_meet(edge(i), edge(j))) {
            Some((i, j)) => points[i + 1..=j].reverse(),
            None => return Some(points),
        }
    }
    None
}

#[test]
fn a_small_convex_outline_is_one_part_however_it_is_written() {
    let square = [[0, 0], [4, 0], [4, 4], [0, 4]];
    assert_eq!(tiling(&square), [square]);
    let untidy = [[0, 2], [0, 4], [0, 4], [4, 4], [4, 0], [2, 0], [0, 0], [0, 2], [0, 2]];
    assert_eq!(tiling(&untidy), [square]);
}

#[test]
fn level_shapes_take_few_parts() {
    assert_eq!(tiling(&[[0, 0], [9, 0], [9, 1], [1, 1], [1, 9], [0, 9]]).len(), 2);
    assert_eq!(tiling(&[[0, 0], [9, 0], [9, 9], [8, 9], [8, 1], [1, 1], [1, 9], [0, 9]]).len(), 3);
    assert_eq!(tiling(&round(14, |_| 1e6)).len(), 2);
}

#[test]
fn a_disc_of_many_points_has_no_slivers() {
    let disc = round(100, |_| 1e6);
    let parts = tiling(&disc);
    assert_eq!(parts.len(), 17);
    assert!(parts.iter().all(|part| double_area(part) > double_area(&disc) / 25));
}

#[test]
fn the_largest_outlines_work() {
    tiling(&round(1024, |_| 2.147e9));
    tiling(&round(1024, |i| if i % 2 == 0 { 2.147e9 } else { 1e9 }));
}

#[test]
fn bad_outlines_name_their_cause() {
    assert_eq!(convex_parts(&[[1, 1], [1, 1], [1, 1]]), Err("has no area"));
    assert_eq!(convex_parts(&[[0, 0], [1, 1], [3, 3]]), Err("has no area"));
    assert_eq!(convex_parts(&[[0, 0], [2, 2], [2, 0], [0, 2]]), Err(CROSSES));
    assert_eq!(convex_parts(&[[0, 0], [4, 0], [4, 4], [2, 0], [0, 4]]), Err(CROSSES));
    // A pentagram turns left at every corner.
    assert_eq!(convex_parts(&[[0, 9], [-5, -8], [9, 3], [-9, 3], [5, -8]]), Err(CROSSES));
    assert!(convex_parts(&[[0, 0], [9, 0], [4, 0], [4, 4]]).unwrap_err().starts_with("doubles back"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn simple_polygons_are_tiled(
        points in prop::collection::btree_set([-6..6i64, -6..6i64], 6..24),
        scale in prop::sample::select(&[1, 1 << 28][..]),
    ) {
        // A coarse grid makes many points collinear.
        let mut points: Vec<Point> = points.into_iter().map(|p| p.map(|v| v * scale)).collect();
        points.sort_by_key(|p| ((p[0] * 31 + p[1] * 17) % 13, *p));
        let outline = untangled(points);
        prop_assume!(outline.is_some());
        tiling(&outline.unwrap());
    }

    #[test]
    fn any_points_are_tiled_or_refused(points in prop::collection::vec([0..5i64, 0..5i64], 3..9)) {
        if convex_parts(&points).is_ok() {
            tiling(&points);
        }
    }
}
