//! Adds up the mass of shapes.

use super::mass::{MassData, square};
use super::{Corner, Outline, Piece};
use crate::def::ShapeDef;
use crate::math::local::Local;
use crate::math::scaled::Scaled;
use crate::math::turn::PI_Q30;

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
