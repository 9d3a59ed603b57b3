//! Mass, centre of mass and inertia. Lengths are raw Q18 integers here; the caller rescales.

use super::{Corner, Outline, Piece};
use crate::math::local::Local;
use crate::math::scaled::Scaled;
use crate::math::turn::PI_Q30;

/// A part of a body: its mass, where that is, and its squared radius of gyration about that point.
#[derive(Clone, Copy)]
pub(super) struct Lump {
    pub mass: Scaled,
    pub center: Local,
    pub gyration: Scaled,
}

/// The whole of an outline, or `None` if it has no mass. `density` takes a piece.
pub(super) fn weigh(outline: &Outline, density: impl Fn(&Piece) -> Scaled) -> Option<Lump> {
    let mut whole: Option<Lump> = None;
    for piece in &outline.pieces {
        for_each_lump(piece, piece.corners(&outline.corners), |lump| {
            let lump = Lump { mass: lump.mass * density(piece), ..lump };
            if !lump.mass.is_zero() {
                whole = Some(whole.map_or(lump, |whole| whole.joined(lump)));
            }
        });
    }
    whole
}

impl Lump {
    /// By the parallel axis theorem.
    fn joined(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let (own, rest) = (self.mass / mass, other.mass / mass);
        let separation = other.center - self.center;
        Self {
            mass,
            center: self.center + separation.times(other.mass.share(self.mass)),
            gyration: own * self.gyration + rest * other.gyration + own * rest * square(separation),
        }
    }
}

fn square(vector: Local) -> Scaled {
    let (x, y) = (Scaled::from(vector.x), Scaled::from(vector.y));
    x * x + y * y
}

/// Visits the piece as lumps of density one.
fn for_each_lump(piece: &Piece, corners: &[Corner], mut visit: impl FnMut(Lump)) {
    let over = |value: Scaled, divisor: i64| value / Scaled::from(divisor);
    let rectangle = |size: Local| Lump {
        mass: Scaled::from(size.x) * Scaled::from(size.y),
        center: piece.middle(),
        gyration: over(square(size), 12),
    };
    if piece.half_size() != Local::ZERO {
        return visit(rectangle(piece.half_size() + piece.half_size()));
    }
    if let [first, .., last] | [first @ last] = corners
        && piece.radius() > 0
    {
        // A capsule is a rectangle and two half discs, each with its centroid 4r / 3pi past an end.
        let length = (last.point() - first.point()).length();
        let (radius, half, pi) =
            (Scaled::from(piece.radius()), Scaled::new(length, -1), Scaled::new(PI_Q30, -30));
        let gyration = over(radius * radius, 2) + half * half + over(half * radius / pi, 3).shifted(3);
        visit(Lump { mass: pi * radius * radius, center: piece.middle(), gyration });
        return visit(rectangle(Local::new(length, 2 * piece.radius())));
    }
    let apex = corners[0].point();
    for pair in corners[1..].windows(2) {
        let (a, b) = (pair[0].point() - apex, pair[1].point() - apex);
        let center = apex + Local::new((a.x + b.x) / 3, (a.y + b.y) / 3);
        // Only moving bodies are weighed, and their reach keeps these products within 64 bits.
        let mass = Scaled::new((a.x * b.y - a.y * b.x).max(0), -1);
        visit(Lump { mass, center, gyration: over(square(a) + square(b) + square(b - a), 36) });
    }
}
