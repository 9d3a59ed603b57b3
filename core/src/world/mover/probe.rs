//! What a character's outline meets. Places are offsets from where its body was as the move began.

use core::cell::Cell;
use core::ops::Range;

use super::{Mover, Surface};
use crate::collide::{Aabb, Collider, ColliderRef, Colliders, Hull, Tolerances, separating_axis};
use crate::geometry::Units;
use crate::math::Vec2;
use crate::math::local::{Local, UNIT, Unit};
use crate::state::{Place, Velocity};
use crate::world::World;
use crate::world::query::{Meeting, Path, QueryFilter, faces};

/// The cosine of 6 degrees: a contact further than this from both faces of a corner is on the corner.
const OFF_FACE_COSINE: i64 = UNIT - UNIT / 180;
/// A ledge's corner that pushes up less than this is only brushed.
const LEAST_LIFT: i64 = UNIT / 16;
/// Ground at exactly the slope limit is ground, however it rounds.
const SLOPE_ROUNDING: i64 = UNIT >> 14;

pub(super) struct Probe<'a> {
    pub world: &'a World,
    pub units: Units,
    pub origin: Vec2,
    pub up: Unit,
    /// The cosine and sine of the slope limit.
    pub slope: Unit,
    pub step_height: i64,
    /// The gap kept to everything, so that rounding never starts a move inside something.
    pub skin: i64,
    colliders: Colliders<'a>,
    own: Range<usize>,
    drop_through: bool,
}

/// Something in the way.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// How much of the move is free.
    pub free: Local,
    /// Out of the obstacle.
    pub normal: Unit,
    /// The normal of the ground there, if it can be stood on.
    pub footing: Option<Unit>,
    /// Where it is touched.
    pub point: Local,
    pub which: ColliderRef,
}

impl<'a> Probe<'a> {
    /// For the mover at this index of a world whose colliders are up to date.
    pub fn new(world: &'a World, index: usize, up: Unit, slope: Unit, mover: &Mover) -> Self {
        let (units, colliders) = (world.state.settings.units, world.colliders());
        Self {
            world,
            units,
            origin: world.state.motions[index].position,
            up,
            slope,
            step_height: units.length(mover.step_height),
            skin: 2 * Tolerances::new(units).slop,
            colliders,
            own: colliders.moving.range(index),
            drop_through: mover.drop_through,
        }
    }

    /// The character's solid parts, each with a test for what it collides with.
    fn parts(&self) -> impl Iterator<Item = (Hull<'a>, impl Fn(&Collider) -> bool)> {
        let solid = self.own.clone().map(ColliderRef::moving).filter(|&own| !self.colliders.get(own).sensor);
        solid.map(|own| {
            let collider = self.colliders.get(own);
            let filter = QueryFilter::from(collider.filter).ignore(collider.key.body());
            let dropping = self.drop_through;
            let collides =
                move |other: &Collider| filter.sees(other) && !(dropping && other.one_way().is_some());
            (self.colliders.hull(own), collides)
        })
    }

    pub fn is_walkable(&self, normal: Unit) -> bool {
        normal.dot(self.up) >= self.slope.x - SLOPE_ROUNDING
    }

    /// The first obstacle to a move from `at`.
    pub fn cast(&self, at: Local, by: Local) -> Option<Block> {
        self.cast_among(at, by, &|_| true)
    }

    /// The ground that a drop from `at` ends on, if it ends on any within `reach`.
    pub fn ground(&self, at: Local, reach: i64) -> Option<Block> {
        let drop = self.up.times(-reach);
        let first = self.cast(at, drop)?;
        if first.footing.is_some() {
            return Some(first);
        }
        // At the foot of a steep slope, the slope is as near as the floor.
        let slope = self.colliders.get(first.which).key;
        let next = self.cast_among(at, drop, &|other| other.key != slope)?;
        (next.footing.is_some() && (first.free - next.free).along(self.up) < self.skin / 4).then_some(next)
    }

    /// As [`cast`](Self::cast), leaving out what is about to move.
    pub fn cast_at_rest(&self, at: Local, by: Local) -> Option<Block> {
        let motions = &self.world.state.motions;
        self.cast_among(at, by, &|other| {
            other.key.is_static() || motions[other.body as usize].velocity == Velocity::default()
        })
    }

    fn cast_among(&self, at: Local, by: Local, counts: &dyn Fn(&Collider) -> bool) -> Option<Block> {
        let from = self.origin + self.units.world(at);
        let path = Path::new(from, by, self.units);
        // The next tile of a floor comes exactly as near as the skin, and must not block. So an obstacle is
        // only what a somewhat longer move would come nearer to.
        let onward = Path::new(from, by + by.direction()?.times(4 * self.skin), self.units);
        let limit = Cell::new(path.length);
        let mut first: Option<(_, Hull, Meeting)> = None;
        for (part, (hull, collides)) in self.parts().enumerate() {
            path.search(&self.colliders, hull, self.skin, &limit, |which| {
                let (other, target) = (self.colliders.get(which), self.colliders.hull(which));
                if collides(other)
                    && counts(other)
                    && let Some(meeting) = path.meet(hull, (target, other.origin), self.skin)
                    && meeting.is_entering()
                    && faces(other, target, hull, &meeting)
                    && onward.meet(hull, (target, other.origin), self.skin / 2).is_some()
                {
                    // At a seam, the face that is met squarely goes before its neighbour's corner.
                    let order =
                        (meeting.distance, meeting.separation, -meeting.normal.dot(self.up), which, part);
                    if first.as_ref().is_none_or(|(best, ..)| order < *best) {
                        limit.set(meeting.distance);
                        first = Some((order, hull, meeting));
                    }
                }
            });
        }
        let ((.., which, _), hull, meeting) = first?;
        let (target, free) = (self.colliders.hull(which), path.until(meeting.distance));
        let point = at + free - meeting.offset + meeting.point(hull, target);
        let footing = match self.is_walkable(meeting.normal) {
            true => Some(meeting.normal),
            false => self.ledge(target, meeting.normal).filter(|_| self.can_step(at + free, point)),
        };
        Some(Block { free, normal: meeting.normal, footing, point, which })
    }

    /// The top of the ledge whose corner is touched. A round foot meets a corner at any angle, and would
    /// otherwise slide off every step.
    fn ledge(&self, target: Hull, normal: Unit) -> Option<Unit> {
        if target.corners.len() < 2 || normal.dot(self.up) < LEAST_LIFT {
            return None;
        }
        let corner =
            (0..target.corners.len()).max_by_key(|&at| target.corners[at].point().along_wide(normal))?;
        let before = corner.checked_sub(1).unwrap_or(target.corners.len() - 1);
        let sides = [before, corner].map(|at| target.corners[at].normal());
        let on_corner = sides.iter().all(|side| side.dot(normal) < OFF_FACE_COSINE);
        sides.into_iter().find(|&side| on_corner && self.is_walkable(side))
    }

    /// Whether a point is no more than a step above the ground that the character would have at `at`.
    pub fn can_step(&self, at: Local, point: Local) -> bool {
        let sole = self.parts().map(|(hull, _)| hull.reach(-self.up)).max().unwrap_or(0);
        (point - at).along(self.up) + sole + self.skin <= self.step_height + self.skin / 4
    }

    /// The direction out of what the character is nearest to or deepest in, and the gap, if that is less
    /// than the skin.
    pub fn deepest(&self, at: Local) -> Option<(Unit, i64)> {
        let from = self.origin + self.units.world(at);
        let mut deepest: Option<(_, Unit)> = None;
        for (part, (hull, collides)) in self.parts().enumerate() {
            let (low, high) = hull.extremes();
            let bounds = Aabb::around(from, low, high, self.units).grown(self.skin);
            let mut measure = |which: ColliderRef| {
                let (other, target) = (self.colliders.get(which), self.colliders.hull(which));
                let offset = self.units.between(other.origin, from);
                let axis = separating_axis(target, hull, offset);
                // A one-way platform that has just risen into the character still holds it.
                let risen =
                    other.one_way().map_or(0, |solid| self.last_move(which, from).along(solid).max(0));
                let (normal, separation) = (axis.normal, axis.separation + risen);
                let meeting = Meeting { distance: 0, normal, separation, offset, heading: Unit::default() };
                let order = (axis.separation, which, part);
                if axis.separation < self.skin - self.skin / 16
                    && faces(other, target, hull, &meeting)
                    && deepest.is_none_or(|(best, _)| order < best)
                {
                    deepest = Some((order, axis.normal));
                }
            };
            let near = |other: &Aabb| bounds.overlaps(other);
            self.colliders.search(near, |which| {
                if collides(self.colliders.get(which)) {
                    measure(which);
                }
            });
        }
        deepest.map(|((separation, ..), normal)| (normal, separation))
    }

    fn last_move(&self, which: ColliderRef, point: Vec2) -> Local {
        self.units.local(self.velocity_at(which, point) / self.world.tick_rate() as i32)
    }

    /// A dynamic body that only trembles counts as still, or its rider would keep it awake.
    pub fn velocity_at(&self, which: ColliderRef, point: Vec2) -> Vec2 {
        if which.is_level() {
            return Vec2::ZERO;
        }
        let collider = self.colliders.get(which);
        let velocity = self.world.view(Place::Moving(collider.body as usize)).velocity_at(point);
        if collider.dynamic && velocity.length() < self.units.per_meter() / 20 {
            Vec2::ZERO
        } else {
            velocity
        }
    }

    pub fn surface(&self, block: &Block, normal: Unit) -> Surface {
        let shape = self.colliders.get(block.which).key.shape();
        Surface { shape, point: self.origin + self.units.world(block.point), normal: normal.to_vec2() }
    }
}
