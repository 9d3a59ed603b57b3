//! Mass, centre of mass and inertia. Lengths are raw Q18 integers here; the caller rescales.

use crate::math::local::Local;
use crate::math::scaled::Scaled;

/// A part of a body: its mass, where that is, and its squared radius of gyration about that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MassData {
    pub mass: Scaled,
    pub center: Local,
    pub gyration: Scaled,
}

impl MassData {
    pub const NONE: Self = Self { mass: Scaled::ZERO, center: Local::ZERO, gyration: Scaled::ZERO };

    /// A counter-clockwise triangle of density one. Only moving bodies are weighed, and their reach keeps the
    /// products within 64 bits.
    pub fn triangle(apex: Local, second: Local, third: Local) -> Self {
        let (a, b) = (second - apex, third - apex);
        Self {
            mass: Scaled::new((a.x * b.y - a.y * b.x).max(0), -1),
            center: apex + Local::new((a.x + b.x) / 3, (a.y + b.y) / 3),
            gyration: (square(a) + square(b) + square(b - a)) / Scaled::from(36),
        }
    }

    pub fn add(&mut self, other: Self) {
        if !other.mass.is_zero() {
            *self = if self.mass.is_zero() { other } else { self.joined(other) };
        }
    }

    /// By the parallel axis theorem.
    fn joined(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let (own, rest) = (self.mass / mass, other.mass / mass);
        let between = other.center - self.center;
        Self {
            mass,
            center: self.center + between.times(other.mass.share(self.mass)),
            gyration: own * self.gyration + rest * other.gyration + own * rest * square(between),
        }
    }
}

pub(super) fn square(vector: Local) -> Scaled {
    let (x, y) = (Scaled::from(vector.x), Scaled::from(vector.y));
    x * x + y * y
}
