//! Casts a character's shapes through the world. Positions are offsets from where its body was when the
//! move began, in solver units.

use core::cell::Cell;
use core::ops::Range;

use super::{DEFAULT_SLOPE, Surface, default_stride};
use crate::collide::{Collider, ColliderRef, Colliders, Hull, Tolerances};
use crate::def::{BodyId, MoveDef};
use crate::geometry::Units;
use crate::math::local::{Local, UNIT, Unit};
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::world::World;
use crate::world::query::{Meeting, Path, faces};

/// When a character cannot keep clear of everything, it overlaps the later ranks first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Static,
    /// The body that it stands on, or a kinematic body at rest.
    Support,
    /// A kinematic body in motion.
    Kinematic,
    Character,
    /// It blocks a character, and never pushes one.
    Dynamic,
    /// A dynamic body that no joint holds, under half as wide as the character. It blocks nothing.
    Debris,
}

/// The cosine of 6 degrees. A contact whose normal is further than this from both faces is on their corner.
const OFF_FACE_COSINE: i64 = UNIT - UNIT / 180;
/// A corner whose normal points up less than this does not hold a character.
const MIN_LEDGE_LIFT: i64 = UNIT / 16;
/// Lets ground at exactly the slope limit count as ground, however it rounds.
const SLOPE_ROUNDING: i64 = UNIT >> 14;

#[derive(Clone)]
pub(super) struct Probe<'a> {
    pub world: &'a World,
    pub colliders: Colliders<'a>,
    pub units: Units,
    pub body: BodyId,
    pub origin: Vec2,
    /// Zero if no direction is up. Then nothing is ground.
    pub up: Unit,
    /// The cosine and sine of the slope limit.
    pub slope: Unit,
    pub step_height: i64,
    pub snap_distance: i64,
    /// The gap kept to everything, so that rounding never starts a move inside something.
    pub skin: i64,
    /// The inner radius of the character's thinnest part.
    pub half_width: i64,
    /// The body that the character stands on.
    pub ground: Option<BodyId>,
    /// Bodies that move with the character, and so are not in its way.
    pub ignored: &'a [BodyId],
    pub drop_through: bool,
    /// The character's colliders.
    pub own: Range<usize>,
}

/// Something in the way of a cast.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// The part of the move that comes before it.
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
    /// For the moving body at this index. The world's colliders must be up to date.
    pub fn new(world: &'a World, index: usize, def: &MoveDef) -> Self {
        let (state, colliders) = (&world.state, world.colliders());
        let (units, rigid_body) = (state.settings.units, &state.moving[index]);
        let stride = |given: Option<Fx>| units.length(given.unwrap_or(default_stride(world)));
        Self {
            world,
            colliders,
            units,
            body: rigid_body.def.id,
            origin: state.motions[index].position,
            up: Unit::toward(def.up.unwrap_or(-world.gravity())).unwrap_or_default(),
            slope: Turn::from_radians(def.max_slope.unwrap_or(DEFAULT_SLOPE)).rotation(),
            step_height: stride(def.step_height),
            snap_distance: stride(def.snap_distance),
            skin: 2 * Tolerances::new(units).slop,
            half_width: rigid_body.data.thinnest,
            ground: state.character(rigid_body.def.id).and_then(|character| character.ground),
            ignored: &[],
            drop_through: def.drop_through,
            own: colliders.moving.range(index),
        }
    }

    pub fn collider(&self, which: ColliderRef) -> &'a Collider {
        self.colliders.get(which)
    }

    pub fn hull(&self, which: ColliderRef) -> Hull<'a> {
        self.colliders.hull(which)
    }

    pub fn between(&self, from: Vec2, to: Vec2) -> Local {
        self.units.between(from, to)
    }

    pub fn local(&self, vector: Vec2) -> Local {
        self.units.local(vector)
    }

    /// The character's solid parts.
    pub fn parts(&self) -> impl Iterator<Item = (&'a Collider, Hull<'a>)> {
        let all = self.own.clone().map(ColliderRef::moving);
        all.map(|own| (self.collider(own), self.hull(own))).filter(|(own, _)| !own.sensor)
    }

    /// Whether a solid part of the character collides with another collider.
    pub fn collides(&self, own: &Collider, other: &Collider) -> bool {
        let body = other.key.body();
        let passable = other.sensor || (self.drop_through && other.one_way().is_some());
        body != self.body
            && !passable
            && own.filter.meets(other.filter)
            && !self.ignored.contains(&body)
            && !self.colliders.are_jointed(self.body, body)
    }

    pub fn is_walkable(&self, normal: Unit) -> bool {
        normal.dot(self.up) >= self.slope.x - SLOPE_ROUNDING
    }

    /// A position in the world.
    pub fn locate(&self, at: Local) -> Vec2 {
        self.origin + self.units.world(at)
    }

    /// Keeps a point within the world.
    pub fn confine(&self, point: Vec2) -> Vec2 {
        self.world.state.settings.confine(point)
    }

    pub fn path(&self, at: Local, by: Local) -> Path {
        Path::new(self.locate(at), by, self.units)
    }

    /// Visits at least the colliders that a hull comes within the skin of, up to `limit` along a path. It is
    /// not generic, so that the wasm module holds one copy of the search.
    pub fn search(&self, path: &Path, hull: Hull, limit: &Cell<i64>, visit: &mut dyn FnMut(ColliderRef)) {
        path.search(&self.colliders, hull, self.skin, limit, visit);
    }

    /// The first obstacle to a move from `at`.
    pub fn cast(&self, at: Local, by: Local) -> Option<Block> {
        self.cast_among(at, by, &|other, _, _| self.rank(other) < Rank::Debris)
    }

    /// The ground that a drop from `at` ends on, if it ends on any within `reach`.
    pub fn find_ground(&self, at: Local, reach: i64) -> Option<Block> {
        let drop = self.up.times(-reach);
        let first = self.cast(at, drop)?;
        let met = self.collider(first.which);
        if first.footing.is_some() && !met.dynamic {
            return Some(first);
        }
        // A floor that is just as near goes before the foot of a steep slope, and before a ball that has
        // rolled against the character's foot.
        let rivals = |other: &Collider, normal: Unit, _| {
            let could_win = !other.dynamic || (first.footing.is_none() && self.is_walkable(normal));
            other.key != met.key && could_win && self.rank(other) < Rank::Debris
        };
        let is_as_near = |next: &Block| (first.free - next.free).along(self.up) < self.skin / 4;
        let next =
            self.cast_among(at, drop, &rivals).filter(|next| next.footing.is_some() && is_as_near(next));
        next.or(first.footing.map(|_| first))
    }

    /// The first obstacle that `counts` accepts. It is given the normal, and the depth along that which the
    /// whole move would reach.
    pub fn cast_among(
        &self,
        at: Local,
        by: Local,
        counts: &dyn Fn(&Collider, Unit, i64) -> bool,
    ) -> Option<Block> {
        if by == Local::ZERO {
            return None;
        }
        let path = self.path(at, by);
        let limit = Cell::new(path.length);
        let mut first: Option<(_, ColliderRef, Hull, Meeting)> = None;
        for (own, hull) in self.parts() {
            self.search(&path, hull, &limit, &mut |which| {
                let other = self.collider(which);
                if self.collides(own, other)
                    && let Some(meeting) = self.meet(at, &path, hull, which)
                    && counts(
                        other,
                        meeting.normal,
                        (path.until(meeting.distance) - by).along(meeting.normal),
                    )
                {
                    // At a seam, the face that is met squarely goes before its neighbour's corner.
                    let order = (
                        meeting.distance,
                        meeting.separation,
                        -meeting.normal.dot(self.up),
                        other.key,
                        own.key,
                    );
                    if first.as_ref().is_none_or(|(best, ..)| order < *best) {
                        limit.set(meeting.distance);
                        first = Some((order, which, hull, meeting));
                    }
                }
            });
        }
        let (_, which, hull, meeting) = first?;
        let (target, free) = (self.hull(which), path.until(meeting.distance));
        let point = at + free - meeting.offset + meeting.point(hull, target);
        let footing = match self.is_walkable(meeting.normal) {
            true => Some(meeting.normal),
            false => self.ledge(target, meeting.normal).filter(|_| self.can_step(at + free, point)),
        };
        Some(Block { free, normal: meeting.normal, footing, point, which })
    }

    /// Where a part of the character runs into the solid side of one collider, on a path from `at`.
    pub fn meet(&self, at: Local, path: &Path, hull: Hull, which: ColliderRef) -> Option<Meeting> {
        let (other, target) = (self.collider(which), self.hull(which));
        let meeting = path.meet(hull, (target, other.origin), self.skin)?;
        // The next tile of a floor comes exactly as near as the skin, and must not block. So a collider
        // blocks only if a slightly longer move would come within half the skin.
        let longer = || self.path(at, path.until(path.length) + path.direction.times(4 * self.skin));
        let blocks = meeting.is_entering()
            && faces(other, target, hull, &meeting)
            && longer().meet(hull, (target, other.origin), self.skin / 2).is_some();
        blocks.then_some(meeting)
    }

    /// The normal of the top of a ledge, if its corner is what is touched. A round foot meets a corner at
    /// any angle, and would otherwise slide off every step.
    fn ledge(&self, target: Hull, normal: Unit) -> Option<Unit> {
        if target.corners.len() < 2 || normal.dot(self.up) < MIN_LEDGE_LIFT {
            return None;
        }
        let corner =
            (0..target.corners.len()).max_by_key(|&at| target.corners[at].point().along_wide(normal))?;
        let before = corner.checked_sub(1).unwrap_or(target.corners.len() - 1);
        let sides = [before, corner].map(|at| target.corners[at].normal());
        let on_corner = sides.iter().all(|side| side.dot(normal) < OFF_FACE_COSINE);
        sides.into_iter().find(|&side| on_corner && self.is_walkable(side))
    }

    /// How far the character's solid parts reach from its origin along an axis.
    pub fn reach(&self, axis: Unit) -> i64 {
        self.parts().map(|(_, hull)| hull.reach(axis)).max().unwrap_or(0)
    }

    /// Whether a point is no more than a step above the ground that the character would have at `at`.
    pub fn can_step(&self, at: Local, point: Local) -> bool {
        (point - at).along(self.up) + self.reach(-self.up) + self.skin <= self.step_height + self.skin / 4
    }

    pub fn surface(&self, block: &Block, normal: Unit) -> Surface {
        let shape = self.collider(block.which).key.shape();
        Surface { shape, point: self.locate(block.point), normal: normal.to_vec2() }
    }
}
