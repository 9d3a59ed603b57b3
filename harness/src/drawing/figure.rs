//! A body's shapes as SVG paths in the body's own frame, and the colours they are painted in.

use super::Bounds;
use crate::description::{Form, Kind, Point, Shape};

pub const JOINT_COLOR: &str = "#9c27b0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Paint {
    pub fill: &'static str,
    pub stroke: &'static str,
}

impl Paint {
    pub const ASLEEP: Self = Self { fill: "#f1eee4", stroke: "#a39a7c" };
    /// With a dashed outline.
    pub const SENSOR: Self = Self { fill: "rgba(245,158,11,0.15)", stroke: "#d97706" };

    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Dynamic => Self { fill: "#bcd9f7", stroke: "#2563a8" },
            Kind::Kinematic => Self { fill: "#bfe8cd", stroke: "#1f7a47" },
            Kind::Static => Self { fill: "#c3c9d2", stroke: "#4b5563" },
        }
    }
}

/// A frame within another: where its origin is, and how far it is turned.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub position: Point,
    pub angle: f64,
}

impl Placement {
    pub fn apply(self, [x, y]: Point) -> Point {
        let (sin, cos) = self.angle.sin_cos();
        [self.position[0] + x * cos - y * sin, self.position[1] + x * sin + y * cos]
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Figure {
    pub solid: Vec<String>,
    pub sensor: Vec<String>,
    /// Segments, chains, and the marks that show a circle's angle and a solid side.
    pub lines: String,
    /// Discs whose hull holds the figure.
    discs: Vec<(Point, f64)>,
}

/// A tenth of a millimetre in metres, which is finer than any shape.
fn number(value: f64) -> f64 {
    // Adding zero drops the sign of a negative zero.
    (value * 1e4).round() / 1e4 + 0.0
}

fn pair([x, y]: Point) -> String {
    format!("{} {}", number(x), number(y))
}

fn polyline(points: &[Point]) -> String {
    format!("M{}", points.iter().copied().map(pair).collect::<Vec<_>>().join("L"))
}

/// The vector of that length which points to the right of the way from `a` to `b`, with y up.
fn right_of(a: Point, b: Point, length: f64) -> Point {
    let distance = (b[0] - a[0]).hypot(b[1] - a[1]);
    if distance == 0.0 {
        [length, 0.0]
    } else {
        [(b[1] - a[1]) * length / distance, (a[0] - b[0]) * length / distance]
    }
}

fn plus(point: Point, times: f64, vector: Point) -> Point {
    [point[0] + times * vector[0], point[1] + times * vector[1]]
}

/// A capsule, or a circle if the centres coincide.
fn rounded(a: Point, b: Point, radius: f64) -> String {
    let side = right_of(a, b, radius);
    let [p, q, r, s] =
        [(a, 1.0), (b, 1.0), (b, -1.0), (a, -1.0)].map(|(end, way)| pair(plus(end, way, side)));
    let arc = format!("A{0} {0} 0 0 1 ", number(radius));
    format!("M{p}L{q}{arc}{r}L{s}{arc}{p}Z")
}

/// A polygon grown by a radius: an arc at each corner, and a mitre in each dent.
fn grown(points: &[Point], radius: f64) -> String {
    let cross = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
    let mut points = points.to_vec();
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let count = points.len();
    if (0..count).map(|index| cross(points[index], points[(index + 1) % count])).sum::<f64>() < 0.0 {
        points.reverse();
    }
    let corner = |index: usize| {
        let [before, at, after] = [count - 1, 0, 1].map(|ahead| points[(index + ahead) % count]);
        let (from, to) = (right_of(before, at, 1.0), right_of(at, after, 1.0));
        if cross(from, to) > 0.0 {
            let [start, end] = [from, to].map(|normal| pair(plus(at, radius, normal)));
            return format!("{start}A{0} {0} 0 0 1 {end}", number(radius));
        }
        // The bound keeps the mitre of a narrow dent from shooting out of the shape.
        let reach = radius / (1.0 + from[0] * to[0] + from[1] * to[1]).max(0.1);
        pair(plus(at, reach, plus(from, 1.0, to)))
    };
    format!("M{}Z", (0..count).map(corner).collect::<Vec<_>>().join("L"))
}

impl Figure {
    /// `meter` is the length of a metre in scene units, which sizes the marks.
    pub fn of(shapes: &[Shape], meter: f64) -> Self {
        let mut figure = Self::default();
        shapes.iter().for_each(|shape| figure.add(shape, 0.15 * meter));
        figure
    }

    fn add(&mut self, shape: &Shape, mark: f64) {
        let place = |point: &Point| Placement { position: shape.offset, angle: shape.angle }.apply(*point);
        let rounding = shape.rounding.unwrap_or(0.0);
        let (mut points, radius): (Vec<_>, _) = match &shape.form {
            Form::Circle { circle } => (vec![shape.offset; 2], *circle),
            Form::Capsule { capsule, radius } => (capsule.iter().map(place).collect(), *radius),
            Form::Box { r#box: [width, height] } => {
                let (x, y) = (width / 2.0, height / 2.0);
                ([[-x, -y], [x, -y], [x, y], [-x, y]].iter().map(place).collect(), rounding)
            }
            Form::Segment { segment } => (segment.iter().map(place).collect(), 0.0),
            Form::Polygon { polygon: points } | Form::Chain { chain: points, .. } => {
                (points.iter().map(place).collect(), rounding)
            }
        };
        let outline = match shape.form {
            Form::Circle { .. } | Form::Capsule { .. } => Some(rounded(points[0], points[1], radius)),
            Form::Box { .. } | Form::Polygon { .. } if radius > 0.0 => Some(grown(&points, radius)),
            Form::Box { .. } | Form::Polygon { .. } => Some(polyline(&points) + "Z"),
            // Separate strokes enclose no area to fill.
            Form::Segment { .. } | Form::Chain { .. } if shape.sensor => {
                Some(points.windows(2).map(polyline).collect())
            }
            Form::Segment { .. } | Form::Chain { .. } => None,
        };
        if let Form::Chain { r#loop, .. } = shape.form {
            points.extend(points.first().copied().filter(|_| r#loop));
            for link in points.windows(2).filter(|link| link[0] != link[1]) {
                let middle = plus([0.0; 2], 0.5, plus(link[0], 1.0, link[1]));
                self.lines += &polyline(&[middle, plus(middle, 1.0, right_of(link[0], link[1], mark))]);
            }
        }
        match outline {
            Some(path) if shape.sensor => self.sensor.push(path),
            Some(path) => self.solid.push(path),
            None => self.lines += &polyline(&points),
        }
        if matches!(shape.form, Form::Circle { .. }) && !shape.sensor {
            self.lines += &polyline(&[shape.offset, place(&[radius, 0.0])]);
        }
        if let Some(direction) = shape.one_way {
            self.lines += &chevron(&points, radius, direction, mark);
        }
        self.discs.extend(points.into_iter().map(|point| (point, radius)));
    }

    pub fn bounds(&self, at: Placement) -> Bounds {
        self.discs.iter().map(|&(center, radius)| Bounds::disc(at.apply(center), radius)).collect()
    }
}

/// An arrowhead on a one-way shape's solid face, pointing the way that bodies pass through.
fn chevron(points: &[Point], radius: f64, direction: Point, size: f64) -> String {
    let across = right_of([0.0; 2], direction, 1.0);
    let along = [-across[1], across[0]];
    let middle = points.iter().fold([0.0; 2], |sum, &point| plus(sum, 1.0 / points.len() as f64, point));
    let heights =
        points.iter().map(|point| (point[0] - middle[0]) * along[0] + (point[1] - middle[1]) * along[1]);
    let base = plus(middle, heights.fold(0.0, f64::max) + radius, along);
    polyline(&[plus(base, -size, across), plus(base, size, along), plus(base, size, across)])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rounded_polygon_has_arcs_at_its_corners_and_a_mitre_in_its_dent() {
        let ell = [[0.0, 0.0], [0.0, 4.0], [2.0, 4.0], [2.0, 2.0], [4.0, 2.0], [4.0, 0.0], [0.0, 0.0]];
        let arc = "A1 1 0 0 1 ";
        let expected = format!("M4 -1{arc}5 0L5 2{arc}4 3L3 3L3 4{arc}2 5L0 5{arc}-1 4L-1 0{arc}0 -1Z");
        assert_eq!(super::grown(&ell, 1.0), expected);
    }
}
