//! Contact points between two convex hulls. `offset` is hull B's origin less hull A's.

use core::cmp::Ordering;

use super::distance::{best_face, corner_axis};
use super::hull::nearest;
use super::{Hull, Tolerances};
use crate::geometry::{Corner, PieceKind};
use crate::math::local::{Local, UNIT_BITS, Unit};
use crate::math::round::round_shift;

/// What gave a manifold its normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    FaceOfA,
    FaceOfB,
    Corners,
}

/// One or two points, midway between the surfaces. They are given from A's origin in the frame of the
/// normal, where their coordinates are the solver's lever arms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From A to B.
    pub normal: Unit,
    /// Each point along `normal.right()`, rising. A single point is given twice.
    pub sideways: [i64; 2],
    /// The gap at each point: negative where the hulls overlap.
    pub separations: [i64; 2],
    /// The deeper point along the normal.
    pub forward: i64,
    pub two_points: bool,
    /// The faces or corners that meet. It stays the same when the other hull's face gives the normal.
    pub feature: u8,
    pub source: Source,
}

impl Manifold {
    #[inline]
    pub fn min_separation(&self) -> i64 {
        self.separations[0].min(self.separations[1])
    }

    /// The deeper point, or the middle of two that are as deep to within `slop`.
    pub fn point(&self, slop: i64) -> Local {
        let sideways = match self.separations[1] - self.separations[0] {
            lean if lean.abs() <= slop => round_shift(self.sideways[0] + self.sideways[1], 1),
            lean => self.sideways[usize::from(lean < 0)],
        };
        self.normal.times(self.forward) + self.normal.right().times(sideways)
    }

    /// A single point, `ahead` along the normal from a corner.
    #[inline(always)]
    pub fn single(normal: Unit, corner: Local, ahead: i64, separation: i64, source: Source) -> Self {
        let (sideways, forward) = (corner.along(normal.right()), corner.along(normal) + ahead);
        Self {
            normal,
            sideways: [sideways; 2],
            separations: [separation; 2],
            forward,
            two_points: false,
            feature: 0,
            source,
        }
    }
}

/// The contact of two hulls that are within the speculative distance.
pub(crate) fn manifold(a: Hull, b: Hull, offset: Local, tolerances: Tolerances) -> Option<Manifold> {
    inlined_manifold(a, b, offset, tolerances)
}

/// As [`manifold`], for the narrow phase's inner loop.
#[inline(always)]
pub(super) fn inlined_manifold(a: Hull, b: Hull, offset: Local, tolerances: Tolerances) -> Option<Manifold> {
    let radii = a.piece.radius() + b.piece.radius();
    let range = radii + tolerances.speculative;
    if let [circle] = a.corners {
        let (toward_a, distance, on_face) = nearest(b, circle.point() - offset, range)?;
        let source = if on_face { Source::FaceOfB } else { Source::Corners };
        let separation = distance - radii;
        Some(Manifold::single(
            -toward_a,
            circle.point(),
            a.piece.radius() + round_shift(separation, 1),
            separation,
            source,
        ))
    } else if let [circle] = b.corners {
        let center = offset + circle.point();
        let (normal, distance, on_face) = nearest(a, center, range)?;
        let source = if on_face { Source::FaceOfA } else { Source::Corners };
        let separation = distance - radii;
        Some(Manifold::single(
            normal,
            center,
            -b.piece.radius() - round_shift(separation, 1),
            separation,
            source,
        ))
    } else {
        // With the corners counted here, the compiler unrolls every loop of the commonest pairs. The wasm module
        // has no room for those copies.
        let is_native = cfg!(not(target_family = "wasm"));
        match (a.corners.len(), b.corners.len()) {
            (4, 4) if is_native => polygons(counted(a, 4), counted(b, 4), offset, tolerances),
            (2, 2) if is_native => polygons(counted(a, 2), counted(b, 2), offset, tolerances),
            (2, 4) if is_native => polygons(counted(a, 2), counted(b, 4), offset, tolerances),
            (4, 2) if is_native => polygons(counted(a, 4), counted(b, 2), offset, tolerances),
            _ => any_polygons(a, b, offset, tolerances),
        }
    }
}

/// The same hull, with a count of corners that the compiler can see.
#[inline(always)]
fn counted(hull: Hull, corners: usize) -> Hull {
    Hull { corners: &hull.corners[..corners], ..hull }
}

/// The contact of `incident` with one face of `reference`, which is A or B as `source` says. `None` unless it is
/// in front of that face and within the speculative distance. To a circle, an `extended` face has no ends.
pub(super) fn manifold_on_face(
    reference: Hull,
    (face, extended): (usize, bool),
    incident: Hull,
    offset: Local,
    source: Source,
    tolerances: Tolerances,
) -> Option<Manifold> {
    let found = if let [circle] = incident.corners {
        let (start, end) = (reference.corners[face], reference.corners[reference.next(face)]);
        let (normal, from_a) = (start.normal(), source == Source::FaceOfA);
        let center = circle.point() + if from_a { offset } else { -offset };
        let past =
            (start.point() - center).along(normal.left()).max((center - end.point()).along(normal.left()));
        let separation =
            (center - start.point()).along(normal) - reference.piece.radius() - incident.piece.radius();
        let ahead = incident.piece.radius() + round_shift(separation, 1);
        (past <= tolerances.slop || extended).then(|| match from_a {
            true => Manifold::single(normal, center, -ahead, separation, source),
            false => Manifold::single(-normal, circle.point(), ahead, separation, source),
        })
    } else {
        clip(reference, face, incident, offset, source)
    };
    found.filter(|manifold| manifold.min_separation() <= tolerances.speculative)
}

/// As [`best_face`] in both directions, with a quarter of the products.
#[inline(always)]
fn best_box_faces(a: Hull, b: Hull, offset: Local) -> [(usize, i64); 2] {
    let (axis_a, axis_b) = (a.corners[1].normal(), b.corners[1].normal());
    let (cosine, sine) = (axis_a.dot(axis_b).abs(), axis_a.dot(axis_b.left()).abs());
    let between = offset + b.piece.middle() - a.piece.middle();
    let (half_a, half_b) = (a.piece.half_size(), b.piece.half_size());
    let spread = Unit::new(cosine, sine);
    [
        best_box_face(between, axis_a, [half_a, half_b], spread),
        best_box_face(-between, axis_b, [half_b, half_a], spread),
    ]
}

/// `halves` are the half sizes of the box and of the other. `spread` is the turn between them, without its signs.
#[inline(always)]
fn best_box_face(between: Local, axis: Unit, [own, other]: [Local; 2], spread: Unit) -> (usize, i64) {
    let (x, y) = (between.along_wide(axis), between.along_wide(axis.left()));
    let gap_x = x.abs() - (own.x << UNIT_BITS) - other.along_wide(spread);
    let gap_y = y.abs() - (own.y << UNIT_BITS) - other.along_wide(Unit::new(spread.y, spread.x));
    let face = if gap_x > gap_y { 1 + 2 * usize::from(x < 0) } else { 2 * usize::from(y > 0) };
    (face, round_shift(gap_x.max(gap_y), UNIT_BITS))
}

fn any_polygons(a: Hull, b: Hull, offset: Local, tolerances: Tolerances) -> Option<Manifold> {
    polygons(a, b, offset, tolerances)
}

#[inline(always)]
fn polygons(a: Hull, b: Hull, offset: Local, tolerances: Tolerances) -> Option<Manifold> {
    let [(face_a, gap_a), (face_b, gap_b)] =
        if a.piece.kind == PieceKind::Box && b.piece.kind == PieceKind::Box {
            best_box_faces(a, b, offset)
        } else {
            [best_face(a, b, offset), best_face(b, a, -offset)]
        };
    let radii = a.piece.radius() + b.piece.radius();
    let face_gap = gap_a.max(gap_b) - radii;
    if face_gap > tolerances.speculative {
        return None;
    }
    // B is the static one, if either is. Preferring its face keeps a floor's normal exact.
    let preference = tolerances.slop / 8;
    let mut clipped =
        if gap_a > gap_b + preference { None } else { clip(b, face_b, a, offset, Source::FaceOfB) };
    if clipped.is_none() && gap_a > gap_b {
        clipped = clip(a, face_a, b, offset, Source::FaceOfA);
    }
    let clipped = clipped.filter(|manifold| manifold.min_separation() <= tolerances.speculative);
    // If a clipped point has the face's own separation, it is the nearest point, and no pair of corners is nearer.
    let near_enough = |manifold: Manifold| manifold.min_separation() <= face_gap + preference;
    let has_corner_contact = match radii {
        // Sharp corners need none, unless both pieces are so thin that they could cross in one step.
        0 => {
            let is_thin = |hull: Hull| (1..tolerances.speculative).contains(&hull.piece.inner_radius());
            clipped.is_none() && face_gap > 0 && is_thin(a) && is_thin(b)
        }
        _ => !clipped.is_some_and(near_enough),
    };
    if !has_corner_contact {
        return clipped;
    }
    let ([on_a, on_b], axis) = corner_axis(a, b, offset);
    if axis.separation < face_gap - preference {
        return clipped;
    }
    let ahead = a.piece.radius() + round_shift(axis.separation, 1);
    let rounded =
        Manifold::single(axis.normal, a.corners[on_a].point(), ahead, axis.separation, Source::Corners);
    (axis.separation <= tolerances.speculative)
        .then_some(Manifold { feature: 64 | (on_a << 3 | on_b) as u8, ..rounded })
}

/// Cuts the incident hull's most opposed face to the width of the reference face. Both points are kept
/// however far the second is, so that a tipping body cannot swing its other corner in.
#[inline(always)]
fn clip(reference: Hull, face: usize, incident: Hull, offset: Local, source: Source) -> Option<Manifold> {
    let from_a = source == Source::FaceOfA;
    let (reference_origin, incident_origin) =
        if from_a { (Local::ZERO, offset) } else { (offset, Local::ZERO) };
    let normal = reference.corners[face].normal();
    let tangent = normal.left();
    let opposed = most_opposed(incident, normal);

    let start = reference_origin + reference.corners[face].point();
    let end = reference_origin + reference.corners[reference.next(face)].point();
    let (left, right) = (start.along(tangent), end.along(tangent));
    let surface = start.along(normal) + reference.piece.radius();
    let low = incident_origin + incident.corners[incident.next(opposed)].point();
    let high = incident_origin + incident.corners[opposed].point();
    let level = surface + incident.piece.radius();
    let low = (low.along(tangent), low.along(normal) - level);
    let high = (high.along(tangent), high.along(normal) - level);
    if high.0.max(low.0) < left || low.0.min(high.0) > right {
        return None;
    }
    let (low, high) = (cut(low, [low, high], [left, right]), cut(high, [low, high], [left, right]));
    let forward = surface + round_shift(low.1.min(high.1), 1);
    let (normal, sideways, separations, forward, feature) = if from_a {
        (normal, [-high.0, -low.0], [high.1, low.1], forward, face << 3 | opposed)
    } else {
        (-normal, [low.0, high.0], [low.1, high.1], -forward, opposed << 3 | face)
    };
    Some(Manifold {
        normal,
        sideways,
        separations,
        forward,
        two_points: true,
        feature: feature as u8,
        source,
    })
}

/// The face whose normal is most against a direction, and the first of two that tie.
#[inline(always)]
fn most_opposed(hull: Hull, direction: Unit) -> usize {
    let cosine = |corner: &Corner| corner.normal().x * direction.x + corner.normal().y * direction.y;
    if let (PieceKind::Box, [first, second, _, _]) = (hull.piece.kind, hull.corners) {
        // Its other two normals are opposite these.
        let (first, second) = (cosine(first), cosine(second));
        let faces = [2 * usize::from(first > 0), 1 + 2 * usize::from(second > 0)];
        return match first.abs().cmp(&second.abs()) {
            Ordering::Greater => faces[0],
            Ordering::Less => faces[1],
            Ordering::Equal => faces[0].min(faces[1]),
        };
    }
    let (mut opposed, mut least) = (0, i64::MAX);
    for (index, corner) in hull.corners.iter().enumerate() {
        if cosine(corner) < least {
            (opposed, least) = (index, cosine(corner));
        }
    }
    opposed
}

/// Slides one end of a face along it until it is between `left` and `right`. Points are sideways, then gap.
#[inline(always)]
fn cut(end: (i64, i64), [low, high]: [(i64, i64); 2], [left, right]: [i64; 2]) -> (i64, i64) {
    let at = end.0.max(left).min(right);
    if at == end.0 || high.0 <= low.0 {
        return (at, end.1);
    }
    let fraction = ((at - low.0) << UNIT_BITS) / (high.0 - low.0);
    (at, low.1 + round_shift((high.1 - low.1) * fraction, UNIT_BITS))
}
