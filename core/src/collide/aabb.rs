use crate::geometry::Units;
use crate::math::Vec2;
use crate::math::local::Local;

/// A grid step is 2^8 raw lengths, about a millimetre, so that the whole world fits 32 bits.
pub(crate) const GRID_BITS: u32 = 8;

/// Inclusive bounds on the grid. They are always rounded outward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aabb {
    pub min: [i32; 2],
    pub max: [i32; 2],
}

#[cold]
fn saturate(cells: &mut [i64; 4]) {
    cells.iter_mut().for_each(|cell| *cell = (*cell).clamp(-(3 << 29), 3 << 29));
}

impl Aabb {
    /// Overlaps nothing, and changes nothing in a union.
    pub const EMPTY: Self = Self { min: [i32::MAX; 2], max: [i32::MIN; 2] };

    /// Holds the box from `low` to `high`, which are relative to `origin`. Saturates far outside the world.
    #[inline]
    pub fn around(origin: Vec2, low: Local, high: Local, units: Units) -> Self {
        let (x, y) = (origin.x.to_bits() >> units.spare_bits(), origin.y.to_bits() >> units.spare_bits());
        let mut cells = [x + low.x, y + low.y, x + high.x, y + high.y].map(|length| length >> GRID_BITS);
        (cells[2], cells[3]) = (cells[2] + 1, cells[3] + 1);
        if cells.iter().fold(0, |bits, cell| bits | (cell + (1 << 30))) >> 31 != 0 {
            saturate(&mut cells);
        }
        Self { min: [cells[0] as i32, cells[1] as i32], max: [cells[2] as i32, cells[3] as i32] }
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min[0] <= other.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[0] <= self.max[0])
            & (other.min[1] <= self.max[1])
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min[0] <= other.min[0])
            & (self.min[1] <= other.min[1])
            & (other.max[0] <= self.max[0])
            & (other.max[1] <= self.max[1])
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: [self.min[0].min(other.min[0]), self.min[1].min(other.min[1])],
            max: [self.max[0].max(other.max[0]), self.max[1].max(other.max[1])],
        }
    }

    /// Grown on every side by a solver length.
    #[inline]
    pub fn grown(self, margin: i64) -> Self {
        let cells = (margin >> GRID_BITS) as i32 + 1;
        Self {
            min: [self.min[0] - cells, self.min[1] - cells],
            max: [self.max[0] + cells, self.max[1] + cells],
        }
    }

    /// Holds the box all along a move.
    #[inline]
    pub fn swept(self, by: Local) -> Self {
        let (x, y) = ((by.x >> GRID_BITS) as i32, (by.y >> GRID_BITS) as i32);
        Self {
            min: [self.min[0] + x.min(0), self.min[1] + y.min(0)],
            max: [self.max[0] + (x + 1).max(0), self.max[1] + (y + 1).max(0)],
        }
    }

    /// Width plus height, in grid steps. Zero when empty.
    #[inline]
    pub fn girth(&self) -> i64 {
        let side = |axis: usize| (i64::from(self.max[axis]) - i64::from(self.min[axis])).max(0);
        side(0) + side(1)
    }
}
