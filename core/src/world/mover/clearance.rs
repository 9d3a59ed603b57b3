//! Keeps a character clear of what moves: it leaves overlaps, follows its ground, and is pushed ahead of
//! kinematic bodies.
//!
//! Each obstacle in the way becomes a plane, and the character takes the straight move that is nearest to
//! the wanted one and in front of them all. Every such move is cast against static bodies, so nothing can
//! push it through one.

use core::cell::Cell;

use super::probe::{Probe, Rank};
use crate::collide::{Aabb, Collider, ColliderRef, Hull, separating_axis};
use crate::math::local::{Local, UNIT, UNIT_BITS, Unit};
use crate::state::Velocity;
use crate::world::query::{Meeting, faces};

const MAX_PLANES: usize = 8;
/// How far a move may cross a plane: about 60 micrometres, which is above the rounding of a cast.
const TOLERANCE: i64 = 16;
/// A character squeezed between two planes slips out at most this many times as far as it is pushed.
/// Planes within about 14 degrees of parallel crush it instead.
const MAX_SLIP: i64 = 4;
/// 2,048 solver units. It keeps the products of `solve` within 64 bits.
const MAX_SHIFT: i64 = 1 << 29;

/// Allows the moves that go at least `distance` along `normal`.
#[derive(Clone, Copy, Default)]
struct Plane {
    normal: Unit,
    distance: i64,
}

impl Plane {
    /// How far a move ends behind the plane.
    fn depth(self, shift: Local) -> i64 {
        self.distance - shift.along(self.normal)
    }
}

/// The move nearest to `wanted` for which `violated` finds no plane. If there is none, the error is the last
/// move tried.
fn solve(wanted: Local, violated: &dyn Fn(Local) -> Option<Plane>) -> Result<Local, Local> {
    let (mut planes, mut shift, mut deepest) = ([Plane::default(); MAX_PLANES], wanted, 0);
    for count in 0..MAX_PLANES {
        let Some(plane) = violated(shift) else { return Ok(shift) };
        // The best move now lies on the new plane. Slide along that to clear the earlier ones.
        deepest = plane.depth(wanted).max(deepest);
        let (mut next, tangent) = (wanted + plane.normal.times(plane.depth(wanted)), plane.normal.left());
        for earlier in &planes[..count] {
            let (depth, gain) = (earlier.depth(next), earlier.normal.dot(tangent));
            if depth > TOLERANCE / 4 {
                if depth > (gain.abs() * (MAX_SLIP * deepest).min(MAX_SHIFT)) >> UNIT_BITS {
                    return Err(shift);
                }
                next = next + tangent.times((depth << UNIT_BITS) / gain);
            }
        }
        if next.span() > MAX_SHIFT || planes[..count].iter().any(|earlier| earlier.depth(next) > TOLERANCE) {
            return Err(shift);
        }
        (planes[count], shift) = (plane, next);
    }
    Err(shift)
}

impl Probe<'_> {
    /// The move out of everything that overlaps the character or is within its skin, and whether it is
    /// crushed: left inside a static or kinematic body.
    ///
    /// Dynamic bodies are left for the solver to push out. The exception is one at rest that the character
    /// presses into at `velocity`: that is wedged, and has no room to give.
    pub fn depenetrate(&self, velocity: Local) -> (Local, bool) {
        let (mut shift, level) = (Local::ZERO, velocity - self.up.times(velocity.along(self.up)));
        let is_wedged = |other: &Collider, meeting: &Meeting| {
            meeting.is_overlap() && !self.is_moving(other) && level.along(meeting.normal) < -self.skin
        };
        for weakest in [Rank::Dynamic, Rank::Kinematic, Rank::Support, Rank::Static] {
            let counts = |other: &Collider| self.rank(other) <= weakest;
            let pushes = |other: &Collider, meeting: &Meeting| {
                counts(other) && (self.rank(other) != Rank::Dynamic || is_wedged(other, meeting))
            };
            let violated = |shift: Local| {
                self.plane_in_the_way(Local::ZERO, shift, &counts).or_else(|| self.deepest(shift, &pushes))
            };
            match solve(Local::ZERO, &violated) {
                Ok(clear) if weakest >= Rank::Kinematic => return (clear, false),
                Ok(clear) => shift = clear,
                Err(_) => continue,
            }
            break;
        }
        (shift, self.touching().deepest(shift, &|other, _| self.can_crush(other)).is_some())
    }

    /// The move to make during the next step: as near to `wanted` as obstacles allow while they move too.
    /// The flag tells that one of them will crush the character.
    pub fn carry(&self, at: Local, mut wanted: Local) -> (Local, bool) {
        let mut shift = Local::ZERO;
        for weakest in [Rank::Dynamic, Rank::Kinematic, Rank::Support, Rank::Static] {
            let counts = |other: &Collider| self.rank(other) <= weakest;
            let violated = |shift: Local| {
                self.plane_in_the_way(at, shift, &|other| !self.is_moving(other) && counts(other))
                    .or_else(|| self.plane_of_pusher(at, shift, &counts))
            };
            match solve(wanted, &violated) {
                Ok(clear) if weakest >= Rank::Kinematic => return (clear, false),
                Ok(clear) => {
                    shift = clear;
                    break;
                }
                // It cannot escape, and is pushed as far as the stronger ranks allow.
                Err(pushed) if weakest <= Rank::Kinematic => wanted = pushed,
                Err(_) => {}
            }
        }
        (shift, self.touching().plane_of_pusher(at, shift, &|other| self.can_crush(other)).is_some())
    }

    /// As much of a move as obstacles allow where they are now.
    pub fn slide(&self, wanted: Local) -> Local {
        let counts = |other: &Collider| self.rank(other) < Rank::Debris;
        solve(wanted, &|shift| self.plane_in_the_way(Local::ZERO, shift, &counts)).unwrap_or_default()
    }

    /// A probe without a skin, which finds only real overlaps.
    fn touching(&self) -> Self {
        Self { skin: 0, ..self.clone() }
    }

    fn can_crush(&self, other: &Collider) -> bool {
        !other.dynamic && other.one_way().is_none() && self.world.state.character(other.key.body()).is_none()
    }

    fn plane_in_the_way(&self, at: Local, shift: Local, counts: &dyn Fn(&Collider) -> bool) -> Option<Plane> {
        let block = self.cast_among(at, shift, &|other, _, depth| depth > TOLERANCE && counts(other))?;
        Some(Plane { normal: block.normal, distance: block.free.along(block.normal) })
    }

    /// A still meeting of a part of the character with a collider, where they are nearest.
    fn nearest(&self, at: Local, hull: Hull, which: ColliderRef) -> Meeting {
        let offset = self.between(self.collider(which).origin, self.locate(at));
        let axis = separating_axis(self.hull(which), hull, offset);
        Meeting {
            distance: 0,
            normal: axis.normal,
            separation: axis.separation,
            offset,
            heading: Unit::default(),
        }
    }

    /// The plane of what the character is deepest in, if anything is within its skin.
    fn deepest(&self, at: Local, counts: &dyn Fn(&Collider, &Meeting) -> bool) -> Option<Plane> {
        let mut deepest: Option<(_, Unit)> = None;
        for (own, hull) in self.parts() {
            let mut measure = |which: ColliderRef| {
                let other = self.collider(which);
                if !self.collides(own, other) {
                    return;
                }
                let mut meeting = self.nearest(at, hull, which);
                let order = (meeting.separation, other.key, own.key);
                if meeting.separation >= self.skin - (self.skin / 16).max(TOLERANCE)
                    || !counts(other, &meeting)
                {
                    return;
                }
                // A one-way platform still holds a character that stood on it, or that it has just risen into.
                if self.ground == Some(other.key.body()) && !other.key.is_static() {
                    meeting.separation = meeting.separation.max(0);
                } else if let Some(solid) = other.one_way() {
                    meeting.separation += self.travel(other, at).0.along(solid).max(0);
                }
                if faces(other, self.hull(which), hull, &meeting)
                    && deepest.is_none_or(|(best, _)| order < best)
                {
                    deepest = Some((order, meeting.normal));
                }
            };
            self.search(&self.path(at, Local::ZERO), hull, &Cell::new(0), &mut measure);
        }
        deepest.map(|((separation, ..), normal)| Plane {
            normal,
            distance: at.along(normal) + self.skin - separation,
        })
    }

    /// The plane of the first moving kinematic body that would run into the character during the next step.
    fn plane_of_pusher(&self, at: Local, shift: Local, counts: &dyn Fn(&Collider) -> bool) -> Option<Plane> {
        let mut first: Option<(i64, Plane)> = None;
        let tick = UNIT / i64::from(self.world.tick_rate());
        for (own, hull) in self.parts() {
            let (low, high) = hull.extremes();
            let bounds = Aabb::around(self.locate(at), low, high, self.units).grown(self.skin);
            for which in
                self.colliders.moving.kinematic.iter().map(|&index| ColliderRef::moving(index as usize))
            {
                let other = self.collider(which);
                let velocity = self.world.state.motions[other.body as usize].velocity;
                // No point of a body is faster than its centre and its rim together.
                let reach = || {
                    let swing = (i64::from(velocity.rim).abs() * tick) >> UNIT_BITS;
                    other.bounds.swept(velocity.linear().times(tick) - shift).grown(swing)
                };
                if velocity != Velocity::default()
                    && reach().overlaps(&bounds)
                    && self.collides(own, other)
                    && counts(other)
                    && let Some((distance, plane)) = self.sweep_past(at, shift, hull, which)
                    && plane.depth(shift) > TOLERANCE
                    && first.is_none_or(|(least, _)| distance < least)
                {
                    first = Some((distance, plane));
                }
            }
        }
        first.map(|(_, plane)| plane)
    }

    /// Casts a part of the character in the frame of a moving collider. Gives the distance to the hit, and
    /// the plane that keeps the part ahead of the collider for the whole step.
    fn sweep_past(&self, at: Local, shift: Local, hull: Hull, which: ColliderRef) -> Option<(i64, Plane)> {
        let (other, nearest) = (self.collider(which), self.nearest(at, hull, which));
        // A turning body is taken to move as it does at the character's nearest corner.
        let point = at - nearest.offset + nearest.point(hull, self.hull(which));
        let corner = point + nearest.normal.times(nearest.separation + hull.piece.radius());
        let (travel, turn) = self.travel(other, corner);
        let path = self.path(at, (shift - travel).rotated(turn.conjugate()));
        let meeting = self.meet(at, &path, hull, which).filter(|_| !nearest.is_overlap())?;
        let normal = meeting.normal.rotated(turn);
        let distance = path.until(meeting.distance).along(meeting.normal) + travel.along(normal);
        // Another character can lift this one, but from the side or from above it only blocks.
        let only_blocks = self.rank(other) == Rank::Character && !self.is_walkable(normal);
        Some((
            meeting.distance,
            Plane { normal, distance: if only_blocks { distance.min(0) } else { distance } },
        ))
    }
}
