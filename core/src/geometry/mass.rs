//! Mass, centre of mass and inertia. Lengths are raw Q18 integers here; the caller rescales.

use super::{Corner, Outline, Piece};
use crate::def::ShapeDef;
use crate::math::local::Local;
use crate::math::scaled::Scaled;
use crate::math::turn::PI_Q30;

/// A part of a body: its mass, where that is, and its squared radius of gyration about that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MassData {
    pub mass: Scaled,
    pub center: Local,
    pub gyration: Scaled,
}

/// The whole of some shapes, or `None` if they have no mass.
pub(super) fn weigh(shapes: &[(&ShapeDef, &Outline)]) -> Option<MassData> {
    let mut whole = MassData::NONE;
    let mut add = |def: &ShapeDef, part: MassData| {
        whole.add(MassData { mass: part.mass * Scaled::from_fx(def.density), ..part })
    };
    for (def, outline) in shapes {
        for piece in &outline.pieces {
            for_each_part(piece, piece.corners(&outline.corners), |part| add(def, part));
        }
    }
    for (def, outline) in shapes {
        outline.borders.iter().for_each(|&part| add(def, part));
    }
    (!whole.mass.is_zero()).then_some(whole)
}

impl MassData {
    pub const NONE: Self = Self { mass: Scaled::ZERO, center: Local::ZERO, gyration: Scaled::ZERO };

    /// A counter-clockwise triangle of density one. Only moving bodies are weighed, and their reach keeps the
    /// products within 64 bits.
    pub fn triangle(apex: Local, second: Local, third: Local) -> Self {
        let (a, b) = (second - apex, third - apex);
        Self {
            mass: Scaled::new((a.x * b.y - a.y * b.x).max(0), -1),
            center: apex + Local::new((a.x + b.x) / 3, (a.y + b.y) / 3),
            gyration: (square(a) + square(b) + square(b - a)) / Scaled::from(36),
        }
    }

    pub fn add(&mut self, other: Self) {
        if !other.mass.is_zero() {
            *self = if self.mass.is_zero() { other } else { self.joined(other) };
        }
    }

    /// By the parallel axis theorem.
    fn joined(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let (own, rest) = (self.mass / mass, other.mass / mass);
        let between = other.center - self.center;
        Self {
            mass,
            center: self.center + between.times(other.mass.share(self.mass)),
            gyration: own * self.gyration + rest * other.gyration + own * rest * square(between),
        }
    }
}

pub(super) fn square(vector: Local) -> Scaled {
    let (x, y) = (Scaled::from(vector.x), Scaled::from(vector.y));
    x * x + y * y
}

/// Visits the piece as parts of density one. The rounding of a box or polygon is among the outline's borders.
fn for_each_part(piece: &Piece, corners: &[Corner], mut visit: impl FnMut(MassData)) {
    let over = |value: Scaled, divisor: i64| value / Scaled::from(divisor);
    let rectangle = |size: Local| MassData {
        mass: Scaled::from(size.x) * Scaled::from(size.y),
        center: piece.middle(),
        gyration: over(square(size), 12),
    };
    if piece.half_size() != Local::ZERO {
        return visit(rectangle(piece.half_size() + piece.half_size()));
    }
    if let [first, last] | [first @ last] = corners
        && piece.radius() > 0
    {
        // A capsule is a rectangle and two half discs, each with its centroid 4r / 3pi past an end.
        let length = (last.point() - first.point()).length();
        let (radius, half, pi) =
            (Scaled::from(piece.radius()), Scaled::new(length, -1), Scaled::new(PI_Q30, -30));
        let gyration = over(radius * radius, 2) + half * half + over(half * radius / pi, 3).shifted(3);
        visit(MassData { mass: pi * radius * radius, center: piece.middle(), gyration });
        return visit(rectangle(Local::new(length, 2 * piece.radius())));
    }
    for pair in corners[1..].windows(2) {
        visit(MassData::triangle(corners[0].point(), pair[0].point(), pair[1].point()));
    }
}
