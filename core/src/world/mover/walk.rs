//! One tick of a character's motion.

use alloc::vec::Vec;

use super::probe::{Block, Probe};
use super::{Movement, Surface};
use crate::math::Vec2;
use crate::math::local::{Local, Unit};
use crate::math::round::round_div;

/// The most obstacles dealt with in each stage of a move.
const MAX_TURNS: usize = 8;

pub(super) struct Walk<'a> {
    probe: &'a Probe<'a>,
    up: Unit,
    /// Level, a quarter turn from up.
    across: Unit,
    at: Local,
    velocity: Local,
    hits: Vec<Surface>,
}

impl<'a> Walk<'a> {
    pub fn new(probe: &'a Probe<'a>, velocity: Local) -> Self {
        Self { probe, up: probe.up, across: probe.up.right(), at: Local::ZERO, velocity, hits: Vec::new() }
    }

    /// The result, and the velocity at which the next step is to carry the character.
    pub fn run(mut self, snap_distance: i64) -> (Movement, Vec2) {
        let (probe, units) = (self.probe, self.probe.units);
        let crushed = !self.get_clear();
        let wanted = self.per_tick(self.velocity);
        // A level velocity may round to a slight rise when up is not along an axis.
        let rising = self.velocity.along(self.up) > 2;
        let standing = if rising { None } else { self.settle(2 * probe.skin) };
        let ground = match standing {
            Some(_) => self.stride(wanted.along(self.across), snap_distance).or_else(|| {
                // It has walked off an edge.
                self.fly(self.up.times(wanted.along(self.up)))
            }),
            None => self.fly(wanted),
        };

        let (mut ground_velocity, mut carry) = (Vec2::ZERO, Vec2::ZERO);
        let ground = ground.map(|block| {
            let surface = probe.surface(&block, block.footing.unwrap_or(self.up));
            self.velocity = self.across.times(self.velocity.along(self.across));
            ground_velocity = probe.velocity_at(block.which, surface.point);
            carry = self.carry(ground_velocity);
            surface
        });
        let (position, velocity) = (probe.origin + units.world(self.at), units.world(self.velocity));
        (Movement { position, velocity, ground, ground_velocity, hits: self.hits, crushed }, carry)
    }

    fn per_tick(&self, velocity: Local) -> Local {
        let rate = i64::from(self.probe.world.tick_rate());
        Local::new(round_div(velocity.x, rate), round_div(velocity.y, rate))
    }

    /// Moves out of whatever has moved into the character. If there is no room it stays, and this is false.
    fn get_clear(&mut self) -> bool {
        let mut at = self.at;
        for _ in 0..MAX_TURNS {
            let Some((normal, separation)) = self.probe.deepest(at) else { break };
            at = at + normal.times(self.probe.skin - separation);
        }
        let overlaps = |at: Local| self.probe.deepest(at).is_some_and(|(_, separation)| separation < 0);
        if overlaps(at) {
            return !overlaps(self.at);
        }
        self.at = at;
        true
    }

    /// Moves down onto ground that is within `reach`.
    fn settle(&mut self, reach: i64) -> Option<Block> {
        let block = self.probe.ground(self.at, reach)?;
        self.at = self.at + block.free;
        Some(block)
    }

    /// Walks a level distance, up slopes and steps and then down to the ground.
    fn stride(&mut self, distance: i64, snap_distance: i64) -> Option<Block> {
        let (mut left, mut by) = (distance, self.across.times(distance));
        for _ in 0..MAX_TURNS {
            let Some(block) = self.probe.cast(self.at, by) else {
                self.at = self.at + by;
                break;
            };
            self.at = self.at + block.free;
            left -= block.free.along(self.across);
            if self.probe.is_walkable(block.normal) {
                let rise = -left * block.normal.dot(self.across) / block.normal.dot(self.up);
                by = self.across.times(left) + self.up.times(rise);
            } else if let Some(top) = self.step_up(left) {
                left -= (top - self.at).along(self.across);
                (self.at, by) = (top, self.across.times(left));
            } else {
                self.hits.push(self.probe.surface(&block, block.normal));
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
        let ahead = slide(raised, self.across.times(distance));
        let advance = (ahead - raised).along(self.across).abs();
        if advance == 0 || advance < (distance.abs() / 2).min(probe.skin / 4) {
            return None;
        }
        let landing = probe.ground(ahead, (raised - self.at).along(self.up) + probe.skin)?;
        probe.can_step(self.at, landing.point).then(|| ahead + landing.free)
    }

    /// Moves through the air, sliding along what it hits, and gives the ground if it lands.
    fn fly(&mut self, mut by: Local) -> Option<Block> {
        let mut previous: Option<Unit> = None;
        for _ in 0..MAX_TURNS {
            let Some(block) = self.probe.cast(self.at, by) else {
                self.at = self.at + by;
                break;
            };
            (self.at, by) = (self.at + block.free, by - block.free);
            self.hits.push(self.probe.surface(&block, block.normal));
            let falling = self.velocity.along(self.up) <= 0;
            if block.footing.is_some() && falling {
                return self.stride(by.along(self.across), 0);
            }
            let slid = self.deflect(by, block.normal);
            if previous.is_some_and(|normal| slid.along(normal) < -2) {
                // Wedged between two walls. Falling into that must count as landing, or there is no way out.
                self.velocity = Local::ZERO;
                return falling.then_some(block);
            }
            self.velocity = match falling && block.normal.dot(self.up) > 0 {
                // Games set the level speed anew on each tick, so a slide gathers speed in the fall alone.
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

    /// The ground's velocity, less what would carry the character into something.
    fn carry(&self, ground_velocity: Vec2) -> Vec2 {
        let units = self.probe.units;
        let wanted = self.per_tick(units.local(ground_velocity));
        let Some(block) = self.probe.cast_at_rest(self.at, wanted) else { return ground_velocity };
        let rest = along_surface(wanted - block.free, block.normal);
        let rest = self.probe.cast_at_rest(self.at + block.free, rest).map_or(rest, |next| next.free);
        units.world(block.free + rest) * self.probe.world.tick_rate() as i32
    }
}

/// Takes away the part of a vector that leads into a surface.
fn along_surface(vector: Local, normal: Unit) -> Local {
    vector - normal.times(vector.along(normal).min(0))
}
