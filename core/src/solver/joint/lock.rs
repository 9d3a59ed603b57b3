//! The rows that a joint holds. Two are solved together, as a block: a long lever couples them so
//! strongly that solving one after the other would hardly converge.

use crate::math::local::Local;
use crate::math::real::Real;
use crate::solver::row::{Ends, MIN_COUPLING, Row, effective_mass};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shape {
    #[default]
    Nothing,
    /// The first row alone.
    Single,
    /// The world's x and y.
    Point,
    /// A linear row and an angular one.
    Rail,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lock {
    shape: Shape,
    rows: [Row; 2],
    /// How far each row is from where it should be.
    pub errors: [Real; 2],
    /// The LDU factors of the rows' coupling: the inverse diagonal, and the lower and upper corner.
    masses: [Real; 2],
    lower: Real,
    upper: Real,
}

impl Lock {
    #[inline(always)]
    pub fn single(row: Row, error: Real) -> Self {
        let masses = [row.mass(), Real::ZERO];
        Self {
            shape: Shape::Single,
            rows: [row, Row::default()],
            errors: [error, Real::ZERO],
            masses,
            ..Self::default()
        }
    }

    /// Holds two points, `separation` apart, together. The rows are along x and y.
    pub fn point(rows: [Row; 2], separation: Local) -> Self {
        let (first, across) = (rows[0].mobility + rows[0].coupling(&rows[0]), rows[0].coupling(&rows[1]));
        let lower = across.over(first.max(MIN_COUPLING));
        let second = (rows[1].mobility + rows[1].coupling(&rows[1]) - lower * across).max(rows[1].mobility);
        let errors = [Real::from_length(separation.x), Real::from_length(separation.y)];
        Self {
            shape: Shape::Point,
            rows,
            errors,
            masses: [effective_mass(first), effective_mass(second)],
            lower,
            upper: lower,
        }
    }

    /// Holds a linear row and the angle.
    pub fn rail(linear: Row, angular: Row, errors: [Real; 2]) -> Self {
        if angular.gains == [Real::ZERO; 2] {
            return Self::single(linear, errors[0]);
        }
        let (first, across) = (linear.mobility + linear.coupling(&linear), linear.coupling(&angular));
        let over_first = |coupling: Real| coupling.over(first.max(MIN_COUPLING));
        let lower = over_first(angular.coupling(&linear));
        let second = (Real::ONE - lower * across).max(Real(1 << 10));
        let masses = [effective_mass(first), second.inverse()];
        Self { shape: Shape::Rail, rows: [linear, angular], errors, masses, lower, upper: over_first(across) }
    }

    #[inline(always)]
    pub fn holds(&self) -> bool {
        self.shape != Shape::Nothing
    }

    /// The impulses that would cancel the rows' speeds plus `biases`.
    #[inline(always)]
    pub fn cancelling(&self, ends: &Ends, biases: [Real; 2]) -> [Real; 2] {
        let [first, second] = if self.shape == Shape::Point {
            let Local { x, y } = ends.relative_velocity();
            [
                Real::from_length(x) + ends.turning(&self.rows[0]),
                Real::from_length(y) + ends.turning(&self.rows[1]),
            ]
        } else {
            [ends.speed(&self.rows[0]), ends.turning(&self.rows[1])]
        };
        let (first, second) = (first + biases[0], second + biases[1]);
        let second = (self.lower * first - second) * self.masses[1];
        [-(first * self.masses[0]) - self.upper * second, second]
    }

    #[inline(always)]
    pub fn apply(&self, ends: &mut Ends, impulses: [Real; 2]) {
        if self.shape == Shape::Point {
            ends.push(Local::new(impulses[0].to_length(), impulses[1].to_length()));
            ends.spin(&self.rows[0], impulses[0]);
        } else {
            ends.apply(&self.rows[0], impulses[0]);
        }
        ends.spin(&self.rows[1], impulses[1]);
    }
}
