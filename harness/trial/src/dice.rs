//! The random choices that a trial is made of.

use alloc::string::String;
use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Intensity, Rollback};
use isostep::limits::{MAX_COORDINATE, MAX_GRAVITY, MAX_SPEED, MAX_SPIN, MAX_TICK_RATE, MIN_TICK_RATE};
use isostep::{Fx, Vec2, WorldDef};

/// A body that has been made. It may have been refused or removed since.
pub(super) struct Known {
    pub name: String,
    pub position: Vec2,
}

pub(super) struct Dice {
    seed: u64,
    rolls: u64,
    pub intensity: Intensity,
    /// A metre, in the world's units.
    pub meter: Fx,
    /// The middle of the floor's top.
    pub origin: Vec2,
    pub bodies: Vec<Known>,
    /// The first of `bodies` that edits and joints may name.
    pub first_known: usize,
    /// How many joints have been made.
    pub joints: u32,
}

impl Dice {
    pub fn new(seed: u64, index: u64, intensity: Option<Intensity>) -> Self {
        let seed = xxh3_64_with_seed(&index.to_le_bytes(), seed);
        let (meter, origin) = (Fx::ONE, Vec2::ZERO);
        let mut dice = Self {
            seed,
            rolls: 0,
            intensity: Intensity::Calm,
            meter,
            origin,
            bodies: Vec::new(),
            first_known: 0,
            joints: 0,
        };
        let rolled = dice.pick(&[Intensity::Calm, Intensity::Lively, Intensity::Lively, Intensity::Extreme]);
        dice.intensity = intensity.unwrap_or(rolled);
        dice
    }

    pub fn bits(&mut self) -> u64 {
        self.rolls += 1;
        xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.seed)
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        (self.bits() % u64::from(bound)) as u32
    }

    /// Both ends included.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(high - low + 1)
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn maybe<T>(&mut self, odds: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(odds).then(|| make(self))
    }

    /// From 0 to `top`. A third are eighths of it, since ties and exact contacts come of round numbers.
    pub fn up_to(&mut self, top: impl Into<Fx>) -> Fx {
        let share = if self.one_in(3) {
            Fx::from_ratio(self.below(9).into(), 8)
        } else {
            Fx::from_bits((self.bits() >> 32) as i64)
        };
        top.into() * share
    }

    pub fn signed(&mut self, size: Fx) -> Fx {
        if self.one_in(2) { size } else { -size }
    }

    /// Up to `usual`. In an extreme trial it is often of any order of magnitude up to `limit`, or just that.
    pub fn amount(&mut self, usual: impl Into<Fx>, limit: impl Into<Fx>) -> Fx {
        let limit = limit.into();
        match self.below(6) {
            0 if self.intensity == Intensity::Extreme => limit,
            1 | 2 if self.intensity == Intensity::Extreme => {
                let bits = 64 - limit.to_bits().leading_zeros();
                Fx::from_bits(self.up_to(limit).to_bits() >> self.below(bits))
            }
            _ => self.up_to(usual),
        }
    }

    /// As [`amount`](Self::amount), of either sign.
    pub fn either_way(&mut self, usual: impl Into<Fx>, limit: impl Into<Fx>) -> Fx {
        let size = self.amount(usual, limit);
        self.signed(size)
    }

    pub fn vector(&mut self, usual: Fx, limit: Fx) -> Vec2 {
        Vec2::new(self.either_way(usual, limit), self.either_way(usual, limit))
    }

    /// A vector in metres, scaled to the world's units.
    pub fn offset(&mut self, usual: i32, limit: i32) -> Vec2 {
        self.vector(self.meter * usual, self.meter * limit)
    }

    pub fn angle(&mut self) -> Fx {
        self.either_way(Fx::PI, Fx::MAX)
    }

    /// Not zero.
    pub fn direction(&mut self) -> Vec2 {
        Some(self.vector(Fx::ONE, Fx::MAX)).filter(|&vector| vector != Vec2::ZERO).unwrap_or(Vec2::Y)
    }

    pub fn velocity(&mut self) -> Vec2 {
        // Now and then fast enough to be swept.
        let usual = if self.one_in(8) { 150 } else { 6 };
        self.offset(usual, MAX_SPEED)
    }

    pub fn spin(&mut self) -> Fx {
        self.either_way(8, MAX_SPIN)
    }

    /// A place above the floor, where the other bodies are.
    pub fn place(&mut self) -> Vec2 {
        let spread = if self.one_in(8) { self.offset(3, 1_000) } else { Vec2::ZERO };
        let x = self.up_to(8) - 4;
        let y = self.up_to(if self.intensity == Intensity::Calm { 1 } else { 4 }) + Fx::from_ratio(1, 4);
        self.within_world(self.origin + Vec2::new(x, y) * self.meter + spread)
    }

    pub fn within_world(&self, point: Vec2) -> Vec2 {
        let edge = self.meter * MAX_COORDINATE;
        point.max(Vec2::new(-edge, -edge)).min(Vec2::new(edge, edge))
    }

    pub fn gravity(&mut self) -> Vec2 {
        match self.below(6) {
            0 => Vec2::ZERO,
            1 | 2 if self.intensity != Intensity::Calm => self.offset(20, MAX_GRAVITY),
            _ => Vec2::new(Fx::ZERO, self.meter * -10),
        }
    }

    /// Also chooses the units and the origin.
    pub fn world(&mut self) -> WorldDef {
        let unusual =
            [Fx::from_ratio(1, 64), Fx::from_ratio(3, 10), 32.into(), 33.into(), 100.into(), 1024.into()];
        self.meter = self.maybe(3, |dice| dice.pick(&unusual)).unwrap_or(Fx::ONE);
        self.origin = self.maybe(3, |dice| dice.offset(100_000, MAX_COORDINATE)).unwrap_or_default();
        // A slow rate leaves time to settle.
        let usual = if self.intensity == Intensity::Calm { [15, 20, 30] } else { [30, 60, 60] };
        let tick_rate = match self.below(8) {
            0 => self.pick(&[MIN_TICK_RATE, MAX_TICK_RATE]),
            1 => self.between(MIN_TICK_RATE, MAX_TICK_RATE),
            _ => self.pick(&usual),
        };
        let def = WorldDef::new().tick_rate(tick_rate).units_per_meter(self.meter);
        let def = def.gravity(self.gravity()).sleep(!self.one_in(8)).seed(self.bits());
        self.with_later_fields(def, |def| isostep::World::new(def).is_ok())
    }

    pub fn rollback(&mut self, ticks: u32) -> Rollback {
        let at = self.below(ticks).into();
        // Either a guess that proves right, or another tick's inputs.
        let inputs_from = self.maybe(4, |_| at + 1).unwrap_or_else(|| self.between(1, ticks).into());
        Rollback { at, ticks: self.between(1, 12), inputs_from }
    }
}
