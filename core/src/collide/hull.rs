//! A convex piece as collision code sees it: along the world's axes, about its body's centre of mass.

use crate::geometry::{Corner, Piece, PieceKind};
use crate::math::local::{Local, UNIT_BITS, Unit};
use crate::math::round::round_shift;

/// The most corners that a piece has.
const MAX_CORNERS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Hull<'a> {
    pub piece: &'a Piece,
    pub corners: &'a [Corner],
}

impl Hull<'_> {
    /// The corner after this one.
    #[inline(always)]
    pub fn next(&self, corner: usize) -> usize {
        if corner + 1 == self.corners.len() { 0 } else { corner + 1 }
    }

    /// The corner before this one.
    pub fn previous(&self, corner: usize) -> usize {
        corner.checked_sub(1).unwrap_or(self.corners.len() - 1)
    }

    /// The corner that reaches furthest along an axis.
    pub fn foremost(&self, axis: Unit) -> usize {
        self.best(&|corner| corner.point().along_wide(axis))
    }

    /// The face whose normal is nearest to an axis.
    pub fn facing(&self, axis: Unit) -> usize {
        self.best(&|corner| corner.normal().dot(axis))
    }

    #[inline]
    fn best(&self, score: &impl Fn(&Corner) -> i64) -> usize {
        (0..self.corners.len()).max_by_key(|&index| score(&self.corners[index])).unwrap_or(0)
    }

    /// The point of the surface that lies out from a corner along `normal`.
    pub fn surface_point(&self, corner: usize, normal: Unit) -> Local {
        self.corners[corner].point() + normal.times(self.piece.radius())
    }

    /// The direction along a face, away from one of its two corners.
    pub fn along_face(&self, face: usize, corner: usize) -> Unit {
        let normal = self.corners[face].normal();
        if corner == face { normal.left() } else { normal.right() }
    }

    /// Whether a point is inside, or within `margin` of the surface.
    pub fn holds(&self, point: Local, margin: i64) -> bool {
        nearest(*self, point, self.piece.radius() + margin).is_some()
    }

    /// How far a point is from the surface, negative inside, and the direction from there to it. `None` if that is
    /// more than about `reach`.
    pub fn distance_to(&self, point: Local, reach: i64) -> Option<(i64, Unit)> {
        let (normal, distance, _) = nearest(*self, point, self.piece.radius() + reach)?;
        Some((distance - self.piece.radius(), normal))
    }

    /// How far the corners reach along an axis: Q48, without the radius.
    #[inline(always)]
    pub fn core_reach(&self, axis: Unit) -> i64 {
        self.corners.iter().fold(i64::MIN, |most, corner| most.max(corner.point().along_wide(axis)))
    }

    /// How far the surface reaches along an axis.
    #[inline]
    pub fn reach(&self, axis: Unit) -> i64 {
        round_shift(self.core_reach(axis), UNIT_BITS) + self.piece.radius()
    }

    /// The lowest and the highest corner of the box that holds it.
    #[inline(always)]
    pub fn extremes(&self) -> (Local, Local) {
        let first = self.corners[0].point();
        let (low, high) = self.corners[1..].iter().fold((first, first), |(low, high), corner| {
            let point = corner.point();
            (
                Local::new(low.x.min(point.x), low.y.min(point.y)),
                Local::new(high.x.max(point.x), high.y.max(point.y)),
            )
        });
        let radius = Local::new(self.piece.radius(), self.piece.radius());
        (low - radius, high + radius)
    }

    /// Whether the boxes that hold two hulls, `offset` apart, are within `margin` of each other.
    pub fn is_near(&self, other: Hull, offset: Local, margin: i64) -> bool {
        let ((low, high), (other_low, other_high)) = (self.extremes(), other.extremes());
        let (ahead, behind) = (offset + other_low - high, low - offset - other_high);
        ahead.x.max(ahead.y).max(behind.x).max(behind.y) <= margin
    }

    /// Whether a point is on the side of a chain's link that does not collide.
    #[inline]
    pub fn is_open_toward(&self, point: Local) -> bool {
        self.piece.kind == PieceKind::ChainSegment
            && (point - self.corners[0].point()).along_wide(self.corners[0].normal()) < 0
    }

    pub fn rotated(&self, rotation: Unit) -> OwnedHull {
        let mut corners = [Corner::default(); MAX_CORNERS];
        let turned = &mut corners[..self.corners.len()];
        let middle = rotate(self.piece.kind, self.piece.middle(), self.corners, rotation, turned).into();
        OwnedHull { piece: Piece { middle, first_corner: 0, ..*self.piece }, corners }
    }
}

/// The direction and signed distance from a hull's corners to a point within `range` of them, and whether
/// the nearest place is on a face.
#[inline(always)]
pub(super) fn nearest(hull: Hull, point: Local, range: i64) -> Option<(Unit, i64, bool)> {
    let from_corner = |corner: Local| {
        let between = point - corner;
        if range < 1 << 31 && between.length_squared() > range * range {
            return None;
        }
        let normal = between.direction().unwrap_or(-Unit::Y);
        Some((normal, between.along(normal), false)).filter(|found| found.1 <= range)
    };
    if let [only] = hull.corners {
        return from_corner(only.point());
    }
    let (mut face, mut distance) = (0, i64::MIN);
    for (index, corner) in hull.corners.iter().enumerate() {
        let ahead = (point - corner.point()).along_wide(corner.normal());
        if ahead > distance {
            (face, distance) = (index, ahead);
        }
    }
    let distance = round_shift(distance, UNIT_BITS);
    if distance > range {
        return None;
    }
    let (start, end) = (hull.corners[face], hull.corners[hull.next(face)]);
    if distance > 0 || hull.corners.len() == 2 {
        if (point - start.point()).along_wide(start.normal().left()) < 0 {
            return from_corner(start.point());
        }
        if (point - end.point()).along_wide(start.normal().left()) > 0 {
            return from_corner(end.point());
        }
    }
    Some((start.normal(), distance, true))
}

/// Writes a piece's turned corners to `turned`, and returns its turned middle.
#[inline(always)]
pub(super) fn rotate(
    kind: PieceKind,
    middle: Local,
    corners: &[Corner],
    rotation: Unit,
    turned: &mut [Corner],
) -> Local {
    let center = if middle == Local::ZERO { Local::ZERO } else { middle.rotated(rotation) };
    match (kind, corners, turned) {
        (PieceKind::Circle, _, [only]) => *only = Corner::new(center, Unit::Y),
        (PieceKind::Box, [first, second, ..], [a, b, c, d]) => {
            let x_axis = second.normal().rotated(rotation);
            let to_first = (first.point() - middle).rotated(rotation);
            let to_second = (second.point() - middle).rotated(rotation);
            *a = Corner::new(center + to_first, x_axis.right());
            *b = Corner::new(center + to_second, x_axis);
            *c = Corner::new(center - to_first, x_axis.left());
            *d = Corner::new(center - to_second, -x_axis);
        }
        (_, from, to) => {
            for (from, to) in from.iter().zip(to) {
                *to = Corner::new(from.point().rotated(rotation), from.normal().rotated(rotation));
            }
        }
    }
    center
}

/// A hull that holds its own corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnedHull {
    piece: Piece,
    corners: [Corner; MAX_CORNERS],
}

impl OwnedHull {
    pub fn point(point: Local) -> Self {
        let piece = Piece { corner_count: 1, middle: point.into(), ..Piece::default() };
        Self { piece, corners: [Corner::new(point, Unit::Y); MAX_CORNERS] }
    }

    pub fn hull(&self) -> Hull<'_> {
        Hull { piece: &self.piece, corners: self.piece.corners(&self.corners) }
    }
}
