//! Turns shapes and marks into lines.

use core::mem;

use super::outline::{Path, trace};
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
    /// What the points of the present polyline are offsets from.
    origin: Vec2,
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
            origin: Vec2::ZERO,
            points: [Vec2::ZERO; MAX_POINTS],
            count: 0,
        }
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
        self.origin = Vec2::ZERO;
        for (x, y) in [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)] {
            self.line_to(Local::new(i64::from(x) << GRID_BITS, i64::from(y) << GRID_BITS));
        }
        self.finish();
    }

    /// Draws a convex part. `rotation` is that of its body.
    pub fn outline(&mut self, origin: Vec2, hull: Hull, rotation: impl FnOnce() -> Unit) {
        self.origin = origin;
        trace(hull.corners, hull.piece.radius(), rotation, self);
        self.finish();
    }
}

/// Arcs become lines.
impl Path for Pen<'_> {
    /// The origin and the point are within the world, so their sum cannot overflow.
    #[inline]
    fn line_to(&mut self, point: Local) {
        let sum = |base: Fx, length: i64| Fx::from_bits(base.to_bits() + (length << self.units.spare_bits()));
        self.points[self.count] = Vec2::new(sum(self.origin.x, point.x), sum(self.origin.y, point.y));
        self.count += 1;
    }

    fn arc(&mut self, center: Local, radius: i64, mut from: Unit, to: Unit) {
        for _ in 0..8 {
            self.line_to(center + from.times(radius));
            if from.dot(to) >= ARC.x - UNIT / 1024 {
                break;
            }
            from = from.rotated(ARC);
        }
        self.line_to(center + to.times(radius));
    }

    fn circle(&mut self, center: Local, radius: i64, spoke: Unit) {
        let mut spokes = [spoke.times(radius); 4];
        for index in 1..4 {
            spokes[index] = spokes[index - 1].rotated(ARC);
        }
        self.line_to(center);
        for index in 0..17 {
            let spoke = &mut spokes[index % 4];
            self.line_to(center + *spoke);
            *spoke = Local::new(-spoke.y, spoke.x);
        }
    }
}
