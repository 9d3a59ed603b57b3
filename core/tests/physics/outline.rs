//! Distances between shapes by brute force in floats, sharing no code with the engine.

use isostep::{Geometry, ShapeDef, Vec2};

use crate::support::floats;

pub type Point = [f64; 2];

/// Every shape is a ring of points, grown by a radius.
#[derive(Clone)]
pub struct Outline {
    points: Vec<Point>,
    radius: f64,
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn side(a: Point, b: Point, p: Point) -> f64 {
    (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
}

fn to_segment(p: Point, [a, b]: [Point; 2]) -> f64 {
    let ([ex, ey], [px, py]) = (minus(b, a), minus(p, a));
    let along = ((px * ex + py * ey) / (ex * ex + ey * ey).max(1e-30)).clamp(0.0, 1.0);
    (px - along * ex).hypot(py - along * ey)
}

fn between_segments([a, b]: [Point; 2], [c, d]: [Point; 2]) -> f64 {
    if side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0 {
        return 0.0;
    }
    to_segment(a, [c, d]).min(to_segment(b, [c, d])).min(to_segment(c, [a, b])).min(to_segment(d, [a, b]))
}

impl Outline {
    pub fn ring(points: &[Point]) -> Self {
        Self { points: points.to_vec(), radius: 0.0 }
    }

    pub fn of(shape: &ShapeDef, position: Vec2, angle: f64) -> Self {
        let (points, radius) = match &shape.geometry {
            Geometry::Circle { radius } => (vec![[0.0, 0.0]], radius.to_f64()),
            Geometry::Box { size } => {
                let [x, y] = floats(*size / 2);
                (vec![[-x, -y], [x, -y], [x, y], [-x, y]], shape.radius.to_f64())
            }
            Geometry::Polygon { points } => {
                (points.iter().copied().map(floats).collect(), shape.radius.to_f64())
            }
            Geometry::Capsule { centers, radius } => (centers.map(floats).to_vec(), radius.to_f64()),
            Geometry::Segment { points } => (points.map(floats).to_vec(), 0.0),
            other => panic!("{other:?} has sides, which an outline lacks"),
        };
        Self { points, radius }
            .placed(floats(shape.offset), shape.angle.to_f64())
            .placed(floats(position), angle)
    }

    pub fn placed(&self, [x, y]: Point, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        let points = self.points.iter().map(|p| [x + cos * p[0] - sin * p[1], y + sin * p[0] + cos * p[1]]);
        Self { points: points.collect(), radius: self.radius }
    }

    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        (0..self.points.len()).map(|i| [self.points[i], self.points[(i + 1) % self.points.len()]])
    }

    fn holds(&self, p: Point) -> bool {
        let crosses =
            |&[a, b]: &[Point; 2]| (a[1] > p[1]) != (b[1] > p[1]) && (side(a, b, p) > 0.0) == (b[1] > a[1]);
        self.points.len() > 2 && self.edges().filter(crosses).count() % 2 == 1
    }

    /// The gap between two outlines, or 0 if they overlap.
    pub fn distance(&self, other: &Self) -> f64 {
        if self.holds(other.points[0]) || other.holds(self.points[0]) {
            return 0.0;
        }
        let gaps = self.edges().flat_map(|own| other.edges().map(move |edge| between_segments(own, edge)));
        (gaps.fold(f64::MAX, f64::min) - self.radius - other.radius).max(0.0)
    }

    /// The least gap while this outline moves by `shift`. Two that start apart are nearest at a corner of
    /// one of them, so the corners' tracks are enough.
    pub fn distance_along(&self, shift: Point, other: &Self) -> f64 {
        let tracks = |mover: &Self, shift: Point, still: &Self| {
            let track = |&p: &Point| Self {
                points: vec![p, [p[0] + shift[0], p[1] + shift[1]]],
                radius: mover.radius,
            };
            mover.points.iter().map(|p| track(p).distance(still)).fold(f64::MAX, f64::min)
        };
        self.distance(other).min(tracks(self, shift, other)).min(tracks(other, shift.map(|part| -part), self))
    }
}
