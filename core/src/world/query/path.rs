//! A hull moving in a straight line, and what it meets.

use core::cell::Cell;

use crate::collide::{
    Aabb, Collider, ColliderRef, Colliders, GRID_BITS, Hull, ONE_WAY_COSINE, separating_axis,
};
use crate::geometry::{PieceKind, Units};
use crate::math::local::{LENGTH_BITS, Local, UNIT, UNIT_BITS, Unit};
use crate::math::round::round_div;
use crate::math::{Fx, Vec2};

/// Surfaces this near, 30 micrometres or so, touch. It is above the rounding of the longest face.
pub(super) const TOUCHING: i64 = 8;
/// A flat face takes two or three steps. Grazing a circle takes the most, since each step only halves the error.
const MAX_STEPS: usize = 48;
/// No piece reaches a hull whose origin is further from its own along an axis.
const OUT_OF_REACH: i64 = 12_000 << LENGTH_BITS;
/// Corners within this of a hull's foremost are part of the face that touches.
const FLAT: i64 = 32;
/// The cosine of 4 degrees. Two normals within it are those of one face.
const SAME_AXIS_COSINE: i64 = UNIT - UNIT / 400;
/// The cosine between a move along a face and its normal is below this, in spite of rounding.
pub(super) const PARALLEL: i64 = UNIT >> 12;

/// How many colliders a search sorts by distance before it visits them.
const BATCH: usize = 24;

/// A move of any length in the world.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    from: Vec2,
    delta: Local,
    pub direction: Unit,
    pub length: i64,
    units: Units,
}

/// Where a hull on a path comes up against a collider.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    /// Along the path.
    pub distance: i64,
    /// Out of the collider.
    pub normal: Unit,
    /// Between the surfaces there. Less than the clearance only if the path starts so.
    pub separation: i64,
    /// The moving hull's origin there, less the collider's.
    pub offset: Local,
    /// The direction of the move, or zero if there is none.
    pub heading: Unit,
}

impl Path {
    pub fn new(from: Vec2, delta: Local, units: Units) -> Self {
        let length = Vec2::new(Fx::from_bits(delta.x), Fx::from_bits(delta.y)).length().to_bits();
        Self { from, delta, direction: delta.direction().unwrap_or(Unit::Y), length, units }
    }

    /// The first part of the move. Scaling the direction instead would be a millimetre out on the longest paths.
    pub fn until(&self, distance: i64) -> Local {
        if distance == 0 {
            return Local::ZERO;
        }
        let part = |whole: i64| (i128::from(whole) * i128::from(distance) / i128::from(self.length)) as i64;
        Local::new(part(self.delta.x), part(self.delta.y))
    }

    /// Visits, in no fixed order, at least the colliders that `hull` comes within `clearance` of before
    /// the distance `limit`, which the visitor may shorten.
    pub fn search(
        &self,
        colliders: &Colliders,
        hull: Hull,
        clearance: i64,
        limit: &Cell<i64>,
        visit: &mut dyn FnMut(ColliderRef),
    ) {
        let (low, high) = hull.extremes();
        let around =
            |shift: Local| Aabb::around(self.from, low + shift, high + shift, self.units).grown(clearance);
        let (start, end) = (around(Local::ZERO), around(self.delta));
        let whole = Aabb {
            min: [0, 1].map(|axis| start.min[axis].min(end.min[axis])),
            max: [0, 1].map(|axis| start.max[axis].max(end.max[axis])),
        };
        // Covers the rounding of the direction.
        let slack = 2 + (self.length >> (GRID_BITS + 27));
        let cells_ahead = |bounds: &Aabb, axis: Unit| {
            let part = |k: usize, weight: i64| match weight >= 0 {
                true => (i64::from(bounds.min[k]) - i64::from(start.max[k])) * weight,
                false => (i64::from(bounds.max[k]) - i64::from(start.min[k])) * weight,
            };
            ((part(0, axis.x) + part(1, axis.y)) >> UNIT_BITS) - slack
        };
        // How far along the path a box begins, if it is in the way.
        let reached = |bounds: &Aabb| {
            let (ahead, left) = (cells_ahead(bounds, self.direction), self.direction.left());
            let is_beside = || cells_ahead(bounds, left) > 0 || cells_ahead(bounds, -left) > 0;
            (ahead <= limit.get() >> GRID_BITS && !is_beside()).then_some(ahead)
        };
        // Nearest first, a batch at a time, so that a visitor that shortens the limit is spared most of the rest.
        let mut visit_all = |batch: &[(i64, Option<ColliderRef>)]| {
            for &(ahead, which) in batch {
                if let Some(which) = which.filter(|_| ahead <= limit.get() >> GRID_BITS) {
                    visit(which);
                }
            }
        };
        let (mut batch, mut count) = ([(0, None); BATCH], 0);
        colliders.search(&whole, |bounds| reached(bounds).is_some(), &mut |which| {
            let Some(ahead) = reached(&colliders.get(which).bounds) else { return };
            let mut place = count;
            while place > 0 && batch[place - 1].0 > ahead {
                batch[place] = batch[place - 1];
                place -= 1;
            }
            batch[place] = (ahead, Some(which));
            count = (count + 1) % BATCH;
            if count == 0 {
                visit_all(&batch);
            }
        });
        visit_all(&batch[..count]);
    }

    /// Where `hull` first comes within `clearance` of a collider's hull. One that starts there is met at
    /// once, whichever way it goes: see [`Meeting::is_entering`].
    pub fn meet(&self, hull: Hull, (target, origin): (Hull, Vec2), clearance: i64) -> Option<Meeting> {
        // Measure from the point of the path nearest to the target, so that all lengths are short.
        let toward = self.units.between(self.from, origin);
        let wide = |length: i64, weight: i64| i128::from(length) * i128::from(weight);
        let nearest = (wide(toward.x, self.direction.x) + wide(toward.y, self.direction.y)) >> UNIT_BITS;
        let base = (nearest as i64).clamp(0, self.length);
        let from_base = self.until(base) - toward;
        if from_base.span() > OUT_OF_REACH {
            return None;
        }
        let extent = |axis: Unit| {
            target.reach(axis) + hull.reach(-axis) + clearance + 4 * TOUCHING - from_base.along(axis)
        };
        let (entry, exit) =
            ((base - extent(-self.direction)).max(0), (base + extent(self.direction)).min(self.length));
        if entry > exit || extent(self.direction.left()).min(extent(self.direction.right())) < 0 {
            return None;
        }

        // The separation is convex in the distance, so Newton's method closes in from outside and cannot overshoot.
        let offset_at = |distance: i64| from_base + self.direction.times(distance - base);
        let is_round = hull.piece.radius() + target.piece.radius() + clearance > 0;
        let (mut distance, mut approach) = (entry, None);
        for _ in 0..MAX_STEPS {
            let axis = separating_axis(target, hull, offset_at(distance));
            let spare = axis.separation - clearance;
            if spare <= TOUCHING {
                // Between sharp corners that touch the axis is arbitrary, so keep that of the previous step.
                let differs = |before: &Unit| !is_round && before.dot(axis.normal) < SAME_AXIS_COSINE;
                let normal = approach.filter(differs).unwrap_or(axis.normal);
                let closing = -normal.dot(self.direction);
                if approach.is_some() && closing > UNIT / 4 {
                    distance = (distance + round_div(spare << UNIT_BITS, closing)).clamp(0, self.length);
                }
                let heading = if self.length > 0 { self.direction } else { Unit::default() };
                return Some(Meeting {
                    distance,
                    normal,
                    separation: axis.separation,
                    offset: offset_at(distance),
                    heading,
                });
            }
            let closing = -axis.normal.dot(self.direction);
            if closing <= 0 {
                return None;
            }
            let advance = ((spare - TOUCHING / 2) << UNIT_BITS) / closing;
            if advance > exit - distance {
                return None;
            }
            (distance, approach) = (distance + advance, Some(axis.normal));
        }
        None
    }
}

impl Meeting {
    /// Whether the path leads into the surface, not along it or away.
    pub fn is_entering(&self) -> bool {
        self.normal.dot(self.heading) < -PARALLEL
    }

    /// Whether the shapes do more than touch.
    pub fn is_overlap(&self) -> bool {
        self.separation < -TOUCHING
    }

    /// On the collider's surface, from its origin: the middle of where the two hulls face each other.
    pub fn point(&self, hull: Hull, target: Hull) -> Local {
        let tangent = self.normal.left();
        let foremost = |hull: Hull, axis: Unit, shift: Local| {
            let front = hull.core_reach(axis) - (FLAT << UNIT_BITS);
            let corners = hull.corners.iter().filter(|corner| corner.point().along_wide(axis) >= front);
            let places = corners.map(|corner| (corner.point() + shift).along(tangent));
            places.fold((i64::MAX, i64::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let (own, other) =
            (foremost(hull, -self.normal, self.offset), foremost(target, self.normal, Local::ZERO));
        let middle = (own.0.clamp(other.0, other.1) + own.1.clamp(other.0, other.1)) / 2;
        self.normal.times(target.reach(self.normal)) + tangent.times(middle)
    }
}

/// Whether a collider is solid from where it is met: chains and one-way platforms have an open side.
pub(crate) fn faces(collider: &Collider, target: Hull, hull: Hull, meeting: &Meeting) -> bool {
    let from_behind = target.piece.kind == PieceKind::ChainSegment
        && (meeting.normal.dot(target.corners[0].normal()) < -UNIT / 64
            || meeting.heading.dot(target.corners[0].normal()) > PARALLEL
            || (meeting.is_overlap() && target.is_open_toward(meeting.offset + hull.piece.middle())));
    let from_above = |solid: Unit| meeting.normal.dot(solid) >= ONE_WAY_COSINE && !meeting.is_overlap();
    !from_behind && collider.one_way().is_none_or(from_above)
}
