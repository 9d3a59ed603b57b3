//! Turns shapes and marks into lines.

use core::mem;

use super::{DrawPolyline, LineKind};
use crate::collide::{Aabb, GRID_BITS, Hull};
use crate::def::BodyId;
use crate::geometry::Units;
use crate::math::local::{Local, UNIT, Unit};
use crate::math::{Fx, Vec2};

/// A sixteenth of a turn: the arc that one line of a circle or a rounded corner spans.
const ARC: Unit = Unit::new(992_008_094, 410_903_207);
/// The longest polyline: a start, and 9 points at each of a convex part's 8 corners.
const MAX_POINTS: usize = 1 + 8 * 9;

/// Draws polylines. Handing over a whole outline at once costs far less than a call for each line.
pub(super) struct Pen<'a> {
    draw: DrawPolyline<'a>,
    units: Units,
    /// The corners of the view.
    low: Vec2,
    high: Vec2,
    pub kind: LineKind,
    pub body: Option<BodyId>,
    points: [Vec2; MAX_POINTS],
    count: usize,
}

impl<'a> Pen<'a> {
    pub fn new(draw: DrawPolyline<'a>, units: Units, [low, high]: [Vec2; 2]) -> Self {
        Self {
            draw,
            units,
            low,
            high,
            kind: LineKind::Static,
            body: None,
            points: [Vec2::ZERO; MAX_POINTS],
            count: 0,
        }
    }

    /// Continues the polyline to an offset from `origin`. Both are within the world, so the sum cannot overflow.
    #[inline(always)]
    fn add(&mut self, origin: Vec2, offset: Local) {
        let sum = |base: Fx, length: i64| Fx::from_bits(base.to_bits() + (length << self.units.spare_bits()));
        self.points[self.count] = Vec2::new(sum(origin.x, offset.x), sum(origin.y, offset.y));
        self.count += 1;
    }

    fn finish(&mut self) {
        (self.draw)(&self.points[..mem::take(&mut self.count)], self.kind, self.body);
    }

    /// Draws a line that has a length, unless its box is outside the view.
    pub fn visible_line(&mut self, from: Vec2, to: Vec2) {
        let (low, high) = (from.min(to).max(self.low), from.max(to).min(self.high));
        if from != to && low.x <= high.x && low.y <= high.y {
            (self.draw)(&[from, to], self.kind, self.body);
        }
    }

    /// A mark 0.1 m across.
    pub fn cross(&mut self, at: Vec2) {
        let arm = Vec2::from([self.units.per_meter() / 20; 2]);
        self.visible_line(at - arm, at + arm);
        self.visible_line(at - arm.perp(), at + arm.perp());
    }

    pub fn bounds(&mut self, bounds: &Aabb) {
        let ([left, bottom], [right, top]) = (bounds.min, bounds.max);
        for (x, y) in [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)] {
            self.add(Vec2::ZERO, Local::new(i64::from(x) << GRID_BITS, i64::from(y) << GRID_BITS));
        }
        self.finish();
    }

    /// A spoke, and then the rim.
    pub fn circle(&mut self, origin: Vec2, center: Local, radius: i64, rotation: Unit) {
        let mut spokes = [rotation.times(radius); 4];
        for index in 1..4 {
            spokes[index] = spokes[index - 1].rotated(ARC);
        }
        self.add(origin, center);
        for index in 0..17 {
            let spoke = &mut spokes[index % 4];
            self.add(origin, center + *spoke);
            *spoke = Local::new(-spoke.y, spoke.x);
        }
        self.finish();
    }

    pub fn polygon(&mut self, origin: Vec2, hull: Hull) {
        let (radius, count) = (hull.piece.radius(), hull.corners.len());
        if radius == 0 {
            // The two faces of a segment are the same line.
            let closing = &hull.corners[..usize::from(count > 2)];
            hull.corners.iter().chain(closing).for_each(|corner| self.add(origin, corner.point()));
            return self.finish();
        }
        let mut toward = hull.corners[count - 1].normal();
        self.add(origin, hull.corners[count - 1].point() + toward.times(radius));
        for corner in hull.corners {
            // The arc from the last face's normal to this one's. A convex corner turns by at most 8 steps.
            for _ in 0..8 {
                self.add(origin, corner.point() + toward.times(radius));
                if toward.dot(corner.normal()) >= ARC.x - UNIT / 1024 {
                    break;
                }
                toward = toward.rotated(ARC);
            }
            toward = corner.normal();
            self.add(origin, corner.point() + toward.times(radius));
        }
        self.finish();
    }
}
