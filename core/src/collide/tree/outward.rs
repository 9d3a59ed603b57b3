//! Searches a tree from a point outward.

use super::{Node, Tree, WIDTH, lanes};
use crate::collide::{Aabb, GRID_BITS};
use crate::geometry::Units;
use crate::math::Vec2;
use crate::math::local::Local;
use crate::work;

/// A radius has at most this many bits, and a gap one more, so that the sum of two squares fits 31.
const RADIUS_BITS: u32 = 14;

/// The area that is left to search. Its lengths are coarse, so it takes in a little more than it was asked to.
pub(crate) struct Disc {
    /// Around it as it began.
    pub(in crate::collide) bounds: Aabb,
    /// In pairs of grid steps, so that differences fit 32 bits.
    center: [i32; 2],
    /// Lengths are squared without this many of their lowest bits.
    shift: u32,
    radius_squared: i32,
}

impl Disc {
    /// `radius` is a solver length.
    pub fn new(center: Vec2, radius: i64, units: Units) -> Self {
        let bounds = Aabb::around(center, Local::new(-radius, -radius), Local::new(radius, radius), units);
        let center = [0, 1].map(|axis| bounds.min[axis].midpoint(bounds.max[axis]) >> 1);
        let shift = (coarse(radius).ilog2() + 1).saturating_sub(RADIUS_BITS);
        let mut disc = Self { bounds, center, shift, radius_squared: 0 };
        disc.shrink_to(radius);
        disc
    }

    #[inline]
    pub fn shrink_to(&mut self, radius: i64) {
        self.radius_squared = ((coarse(radius) >> self.shift) + 1).pow(2);
    }
}

/// A length in pairs of grid steps, with enough added to cover the rounding of the centre and of a box.
#[inline]
fn coarse(radius: i64) -> i32 {
    (radius >> (GRID_BITS + 1)) as i32 + 4
}

impl Node {
    /// The squared distance from the centre to each box. That of an unused lane is beyond any disc.
    #[inline(always)]
    fn distances(&self, disc: &Disc) -> [i32; WIDTH] {
        let mut squares = [0; WIDTH];
        for (axis, at) in disc.center.into_iter().enumerate() {
            for (lane, square) in squares.iter_mut().enumerate() {
                let gap = ((self.min[axis][lane] >> 1) - at).max(at - (self.max[axis][lane] >> 1));
                *square += (gap >> disc.shift).clamp(0, (2 << RADIUS_BITS) - 1).pow(2);
            }
        }
        squares
    }
}

impl Tree {
    /// Visits the items whose bounds meet a disc that `visit` may shrink, and that have one of `categories`, if any
    /// are given. The nodes nearest to its centre come first, so that it shrinks soon.
    #[inline]
    pub fn search_outward(
        &self,
        disc: &mut Disc,
        categories: Option<u32>,
        visit: &mut impl FnMut(u32, &mut Disc),
    ) {
        if let Some(root) = self.nodes.get(self.root) {
            self.descend(root, disc, categories, visit);
        }
    }

    fn descend(
        &self,
        node: &Node,
        disc: &mut Disc,
        categories: Option<u32>,
        visit: &mut impl FnMut(u32, &mut Disc),
    ) {
        let distances = node.distances(disc);
        let within = (0..WIDTH)
            .fold(0, |mask, lane| mask | (u32::from(distances[lane] <= disc.radius_squared) << lane));
        let mut pending = within & node.having(categories);
        work::count(pending.count_ones() as usize);
        if node.is_leaf {
            for lane in lanes(pending) {
                if distances[lane] <= disc.radius_squared {
                    visit(node.children[lane], disc);
                }
            }
            return;
        }
        while let Some(lane) = lanes(pending).min_by_key(|&lane| distances[lane])
            && distances[lane] <= disc.radius_squared
        {
            pending &= !(1 << lane);
            self.descend(&self.nodes[node.children[lane] as usize], disc, categories, visit);
        }
    }
}
