//! The part of a character's move that it makes itself: walking, stepping up, falling and sliding.

use alloc::vec;
use alloc::vec::Vec;

use super::probe::{Block, Probe};
use crate::def::BodyKind;
use crate::limits::MAX_SPEED;
use crate::math::local::{Local, Unit};

/// The most obstacles dealt with in each stage of a move.
const MAX_HITS: usize = 8;

pub(super) struct Walk<'a> {
    probe: &'a Probe<'a>,
    up: Unit,
    /// Level, a quarter turn from up.
    across: Unit,
    pub at: Local,
    /// What is left of the velocity that was asked for.
    pub velocity: Local,
    /// The corners of the way that it took, from the start to `at`.
    pub route: Vec<Local>,
    pub hits: Vec<Block>,
    /// Whether it began on the ground.
    pub stood: bool,
    /// The ground that it ended on.
    pub ground: Option<Block>,
}

impl<'a> Walk<'a> {
    /// Moves for a tick at `velocity`, after a shift to `start`.
    pub fn run(probe: &'a Probe<'a>, start: Local, velocity: Local) -> Self {
        let (up, across, at) = (probe.up, probe.up.right(), Local::ZERO);
        let (route, hits) = (vec![at], Vec::new());
        let mut walk = Self { probe, up, across, at, velocity, route, hits, stood: false, ground: None };
        walk.advance(start);
        let wanted = probe.per_tick(velocity);
        // A level velocity may round to a slight rise when up is not along an axis.
        let rising = velocity.along(up) > 2;
        let standing = if rising { None } else { walk.settle(2 * probe.skin).or_else(|| walk.follow_down()) };
        walk.stood = standing.is_some();
        walk.ground = match standing {
            Some(block) => {
                let distance = (wanted + probe.missed_ride(&block)).along(across);
                // If it walks off an edge, it begins to fall in the same tick.
                walk.stride(distance, probe.snap_distance).or_else(|| walk.fly(up.times(wanted.along(up))))
            }
            None => walk.fly(wanted),
        };
        if walk.ground.is_some() {
            walk.velocity = across.times(walk.velocity.along(across));
        }
        walk
    }

    fn advance(&mut self, by: Local) {
        if by != Local::ZERO {
            self.at = self.at + by;
            self.route.push(self.at);
        }
    }

    /// Moves down onto ground that is within `reach`.
    fn settle(&mut self, reach: i64) -> Option<Block> {
        let block = self.probe.find_ground(self.at, reach)?;
        self.advance(block.free);
        Some(block)
    }

    /// Moves down onto the moving body that it stood on, if that has sunk away since the last move.
    fn follow_down(&mut self) -> Option<Block> {
        let (probe, world) = (self.probe, self.probe.world);
        let ground = world.body(probe.ground?).ok().filter(|ground| ground.kind() != BodyKind::Static)?;
        let sunk = -probe.per_tick(probe.local(ground.velocity_at(probe.origin))).along(self.up);
        let reach =
            2 * probe.skin + probe.snap_distance + sunk.clamp(0, probe.units.meter() * i64::from(MAX_SPEED));
        let block = probe.find_ground(self.at, reach)?;
        (probe.collider(block.which).key.body() == ground.id()).then(|| self.advance(block.free))?;
        Some(block)
    }

    /// Walks a level distance, up slopes and steps and then down to the ground.
    fn stride(&mut self, distance: i64, snap_distance: i64) -> Option<Block> {
        let (mut left, mut by) = (distance, self.across.times(distance));
        for _ in 0..MAX_HITS {
            let Some(block) = self.probe.cast(self.at, by) else {
                self.advance(by);
                break;
            };
            self.advance(block.free);
            left -= block.free.along(self.across);
            if self.probe.is_walkable(block.normal) {
                let rise = -left * block.normal.dot(self.across) / block.normal.dot(self.up);
                by = self.across.times(left) + self.up.times(rise);
            } else if let Some(top) = self.step_up(left) {
                let advance = (top - self.at).along(self.across);
                left = if advance.abs() < left.abs() { left - advance } else { 0 };
                self.advance(top - self.at);
                by = self.across.times(left);
            } else {
                self.hits.push(block);
                self.velocity = self.up.times(self.velocity.along(self.up));
                break;
            }
        }
        let downhill = distance.abs() * self.probe.slope.y / self.probe.slope.x;
        self.settle(2 * self.probe.skin + if snap_distance > 0 { snap_distance.max(downhill) } else { 0 })
    }

    /// Where going up, forward and down again ends, if that is on a ledge no higher than a step.
    fn step_up(&self, distance: i64) -> Option<Local> {
        let probe = self.probe;
        let slide = |at: Local, by: Local| at + probe.cast(at, by).map_or(by, |block| block.free);
        let raised = slide(self.at, self.up.times(probe.step_height + probe.skin));
        // A long move may reach ground that goes on rising behind the ledge. A move of half the skin
        // does not reach the ledge at all.
        let least = probe.skin * 5 / 8 * distance.signum();
        for forward in [distance, if distance.abs() > 4 * probe.skin { distance / 4 } else { least }, least] {
            let ahead = slide(raised, self.across.times(forward));
            let advance = (ahead - raised).along(self.across).abs();
            if advance == 0 || advance < (forward.abs() / 2).min(probe.skin / 4) {
                return None;
            }
            if let Some(landing) = probe.find_ground(ahead, (raised - self.at).along(self.up) + probe.skin)
                && probe.can_step(self.at, landing.point)
                && (advance > probe.skin || (ahead + landing.free - self.at).along(self.up) > probe.skin / 64)
            {
                return Some(ahead + landing.free);
            }
        }
        None
    }

    /// Moves through the air, sliding along what it hits, and gives the ground if it lands.
    fn fly(&mut self, mut by: Local) -> Option<Block> {
        let (mut previous, mut landed) = (None, false);
        for _ in 0..MAX_HITS {
            let Some(block) = self.probe.cast(self.at, by) else {
                self.advance(by);
                break;
            };
            self.advance(block.free);
            by = by - block.free;
            self.hits.push(block);
            let falling = self.velocity.along(self.up) <= 0;
            if block.footing.is_some() && falling {
                if landed {
                    return Some(block);
                }
                if let Some(ground) = self.stride(by.along(self.across), 0) {
                    return Some(ground);
                }
                // It has walked off again, or the corner of a ledge is too far to its side to hold it.
                (by, previous, landed) = (self.up.times(by.along(self.up)), None, true);
                continue;
            }
            let slid = self.deflect(by, block.normal);
            if previous.is_some_and(|normal| slid.along(normal) < -2) {
                // Wedged between two walls. A fall that ends so counts as a landing, so that it can jump out.
                self.velocity = Local::ZERO;
                return (falling && self.up != Unit::default()).then_some(block);
            }
            self.velocity = match falling && block.normal.dot(self.up) > 0 {
                // Games replace the level speed on each tick. Keep the whole fall speed, so that a slide
                // down a steep slope still accelerates.
                true => self.up.times(self.velocity.along(self.up)),
                false => self.deflect(self.velocity, block.normal),
            };
            (by, previous) = (slid, Some(block.normal));
        }
        None
    }

    /// What is left of a move or a velocity along a surface. Pushing at a wall never lifts the character.
    fn deflect(&self, vector: Local, normal: Unit) -> Local {
        let slid = along_surface(vector, normal);
        let (rise, lift) = (vector.along(self.up), normal.dot(self.up));
        if lift <= 0 || self.probe.is_walkable(normal) || slid.along(self.up) <= rise {
            return slid;
        }
        let vertical = self.up.times(rise);
        if rise <= 0 {
            return along_surface(vertical, normal);
        }
        vertical + self.across.times(-rise * lift / normal.dot(self.across))
    }
}

/// Takes away the part of a vector that leads into a surface.
fn along_surface(vector: Local, normal: Unit) -> Local {
    vector - normal.times(vector.along(normal).min(0))
}
