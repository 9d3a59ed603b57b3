//! Splits a simple polygon into convex parts.
//!
//! The outline is triangulated, the diagonals that convexity does not need are removed, and any part
//! left with too many corners is cut again. Every test of a side is exact, so the parts tile the
//! outline exactly, and the time is at most quadratic in its points.

mod mesh;
#[cfg(test)]
mod tests;

use alloc::vec;
use alloc::vec::Vec;

use mesh::Mesh;

type Point = [i64; 2];

const MAX_CORNERS: usize = 8;

/// Strictly convex, counter-clockwise parts of 3 to 8 corners that tile `outline`.
///
/// The outline may wind either way and hold repeated or collinear points. Its coordinates are below
/// 2³¹ in size. An error is the cause, worded to follow "the polygon".
pub(crate) fn convex_parts(outline: &[[i64; 2]]) -> Result<Vec<Vec<[i64; 2]>>, &'static str> {
    let corners = simple_corners(outline)?;
    let mut parts = Vec::new();
    if triples(&corners).all(|[a, b, c]| turn(a, b, c) > 0) {
        limit_corners(corners, &mut parts);
    } else {
        for face in Mesh::triangulate(&corners).ok_or(CROSSES)?.into_convex_faces() {
            limit_corners(without_flat_points(&face), &mut parts);
        }
    }
    Ok(parts)
}

const CROSSES: &str = "crosses or touches itself";

/// The outline's true corners, counter-clockwise.
pub(super) fn simple_corners(outline: &[Point]) -> Result<Vec<Point>, &'static str> {
    let mut points = outline.to_vec();
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    if triples(&points).all(|[a, b, c]| turn(a, b, c) == 0) {
        return Err("has no area");
    }
    if triples(&points).any(|[a, b, c]| turn(a, b, c) == 0 && dot_at(b, a, c) > 0) {
        return Err("doubles back along one of its own edges");
    }

    let mut corners = without_flat_points(&points);
    let count = corners.len();
    let edge = |i: usize| [corners[i], corners[(i + 1) % count]];
    for i in 0..count {
        // The last edge is the first one's neighbour.
        let end = if i == 0 { count - 1 } else { count };
        if (i + 2..end).any(|j| segments_meet(edge(i), edge(j))) {
            return Err(CROSSES);
        }
    }
    if double_area(&corners) < 0 {
        corners.reverse();
    }
    Ok(corners)
}

/// Adds a strictly convex polygon to `parts`, in as many pieces as its corners need.
fn limit_corners(polygon: Vec<Point>, parts: &mut Vec<Vec<Point>>) {
    if polygon.len() <= MAX_CORNERS {
        return parts.push(polygon);
    }
    if polygon.len() > 2 * (MAX_CORNERS - 1)
        && let Some(wedges) = wedges(&polygon)
    {
        return parts.extend(wedges);
    }
    let count = polygon.len();
    let arc = |from: usize, edges: usize| -> Vec<Point> {
        (from..=from + edges).map(|i| polygon[i % count]).collect()
    };
    let halves = |from: usize| [arc(from, count / 2), arc(from + count / 2, count - count / 2)];
    let smaller_area = |from: &usize| halves(*from).iter().map(|half| double_area(half)).min();
    for half in halves((0..count).max_by_key(smaller_area).unwrap_or(0)) {
        limit_corners(half, parts);
    }
}

/// Cuts a convex polygon like a cake, since cuts between its many corners would leave slivers.
/// Gives `None` if it is so thin that its centre, rounded, is not inside.
fn wedges(polygon: &[Point]) -> Option<Vec<Vec<Point>>> {
    let count = polygon.len();
    let centre = [0, 1].map(|axis| {
        let origin = polygon[0][axis];
        origin + polygon.iter().map(|point| point[axis] - origin).sum::<i64>() / count as i64
    });
    if triples(polygon).any(|[a, b, _]| turn(a, b, centre) <= 0) {
        return None;
    }
    let mut wedges = Vec::new();
    let mut from = 0;
    while from < count {
        let left = count - from;
        let mut edges = left.div_ceil(left.div_ceil(MAX_CORNERS - 2));
        while turn(centre, polygon[from], polygon[(from + edges) % count]) <= 0 {
            edges -= 1;
        }
        let mut wedge = vec![centre];
        wedge.extend((from..=from + edges).map(|i| polygon[i % count]));
        wedges.push(wedge);
        from += edges;
    }
    Some(wedges)
}

/// Each point of a closed outline between its two neighbours.
fn triples(points: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    let count = points.len();
    (0..count).map(move |i| [points[(i + count - 1) % count], points[i], points[(i + 1) % count]])
}

fn without_flat_points(points: &[Point]) -> Vec<Point> {
    triples(points).filter(|&[a, b, c]| turn(a, b, c) != 0).map(|[_, b, _]| b).collect()
}

fn double_area(points: &[Point]) -> i128 {
    triples(points).map(|[a, b, _]| turn(points[0], a, b)).sum()
}

fn offset(from: Point, to: Point) -> [i128; 2] {
    [i128::from(to[0] - from[0]), i128::from(to[1] - from[1])]
}

/// Twice the triangle's area: positive if it is counter-clockwise.
fn turn(a: Point, b: Point, c: Point) -> i128 {
    let (u, v) = (offset(a, b), offset(a, c));
    u[0] * v[1] - u[1] * v[0]
}

/// The dot product of the offsets from `apex` to `a` and to `b`.
fn dot_at(apex: Point, a: Point, b: Point) -> i128 {
    let (u, v) = (offset(apex, a), offset(apex, b));
    u[0] * v[0] + u[1] * v[1]
}

fn segments_meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let spans_overlap = |k: usize| a[k].min(b[k]) <= c[k].max(d[k]) && c[k].min(d[k]) <= a[k].max(b[k]);
    let straddles = |p, q, r, s| turn(p, q, r).signum() * turn(p, q, s).signum() <= 0;
    spans_overlap(0) && spans_overlap(1) && straddles(a, b, c, d) && straddles(c, d, a, b)
}
