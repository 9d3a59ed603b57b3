//! A bounding volume tree, eight wide and without pointers: node `n`'s children are entries `8n..8n + 8`
//! of the level below. Its shape depends on history, so callers sort what it finds.

use alloc::vec::Vec;

use super::Aabb;

const WIDTH: usize = 8;
/// Keeps a build within a constant factor of n log n, whatever the order of the leaves.
const MAX_SELECT_ROUNDS: usize = 64;

/// Eight boxes, side by side so that one test of them all vectorises.
#[derive(Clone, Copy)]
struct Node {
    min: [[i32; WIDTH]; 2],
    max: [[i32; WIDTH]; 2],
}

impl Node {
    const EMPTY: Self = Self { min: [[i32::MAX; WIDTH]; 2], max: [[i32::MIN; WIDTH]; 2] };

    #[inline(always)]
    fn get(&self, lane: usize) -> Aabb {
        Aabb { min: [self.min[0][lane], self.min[1][lane]], max: [self.max[0][lane], self.max[1][lane]] }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, bounds: Aabb) {
        for axis in 0..2 {
            (self.min[axis][lane], self.max[axis][lane]) = (bounds.min[axis], bounds.max[axis]);
        }
    }

    #[inline]
    fn union(&self) -> Aabb {
        Aabb {
            min: self.min.map(|lanes| lanes.into_iter().fold(i32::MAX, i32::min)),
            max: self.max.map(|lanes| lanes.into_iter().fold(i32::MIN, i32::max)),
        }
    }

    /// A bit for each box that passes.
    #[inline(always)]
    fn passing(&self, test: &impl Fn(&Aabb) -> bool) -> u32 {
        (0..WIDTH).fold(0, |mask, lane| mask | (u32::from(test(&self.get(lane))) << lane))
    }
}

#[derive(Clone, Copy)]
struct Leaf {
    middle: [i32; 2],
    item: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// The first node of each level, from the leaves up.
    levels: Vec<u32>,
    leaves: Vec<Leaf>,
    /// The leaf of each item.
    places: Vec<u32>,
    /// The summed girth of the inner boxes, now and when built: how loose updates have made the tree.
    girth: i64,
    built_girth: i64,
}

impl Tree {
    /// Item `n` has `bounds[n]`.
    pub fn build(&mut self, bounds: &[Aabb]) {
        self.leaves.clear();
        self.leaves.extend(bounds.iter().zip(0..).map(|(bounds, item)| Leaf {
            middle: [0, 1].map(|axis| bounds.min[axis] / 2 + bounds.max[axis] / 2),
            item,
        }));
        arrange(&mut self.leaves);
        self.places.resize(bounds.len(), 0);
        self.levels.clear();
        self.levels.push(0);
        self.nodes.clear();
        self.nodes.resize(bounds.len().div_ceil(WIDTH).max(1), Node::EMPTY);
        for (place, leaf) in self.leaves.iter().enumerate() {
            self.places[leaf.item as usize] = place as u32;
            self.nodes[place / WIDTH].set(place % WIDTH, bounds[leaf.item as usize]);
        }
        self.girth = 0;
        let mut below = 0..self.nodes.len();
        while below.len() > 1 {
            self.levels.push(below.end as u32);
            self.nodes.resize(below.end + below.len().div_ceil(WIDTH), Node::EMPTY);
            for (entry, child) in below.clone().enumerate() {
                let union = self.nodes[child].union();
                self.girth += union.girth();
                self.nodes[below.end + entry / WIDTH].set(entry % WIDTH, union);
            }
            below = below.end..self.nodes.len();
        }
        self.built_girth = self.girth;
    }

    /// Changes an item's bounds and refits the nodes above it.
    pub fn update(&mut self, item: u32, mut bounds: Aabb) {
        let mut entry = self.places[item as usize] as usize;
        for (level, &first) in self.levels.iter().enumerate() {
            let node = &mut self.nodes[first as usize + entry / WIDTH];
            let old = node.get(entry % WIDTH);
            if old == bounds {
                return;
            }
            if level > 0 {
                self.girth += bounds.girth() - old.girth();
            }
            node.set(entry % WIDTH, bounds);
            (bounds, entry) = (node.union(), entry / WIDTH);
        }
    }

    /// Whether building again would pay.
    pub fn is_loose(&self) -> bool {
        self.girth > self.built_girth + self.built_girth / 4
    }

    /// Visits every item whose bounds overlap these.
    #[inline]
    pub fn query(&self, bounds: &Aabb, visit: impl FnMut(u32)) {
        self.search(|other| bounds.overlaps(other), visit);
    }

    /// Visits every item whose bounds pass, with those of all its ancestors. The test must fail
    /// [`Aabb::EMPTY`].
    #[inline]
    pub fn search(&self, test: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(u32)) {
        let Some(top) = self.levels.len().checked_sub(1) else { return };
        // Eleven levels hold more items than a u32 counts.
        let mut pending = [0; 11];
        let (mut level, mut node) = (top, 0);
        pending[top] = self.nodes[self.levels[top] as usize].passing(&test);
        loop {
            if pending[level] == 0 {
                if level == top {
                    return;
                }
                (level, node) = (level + 1, node / WIDTH);
                continue;
            }
            let entry = node * WIDTH + pending[level].trailing_zeros() as usize;
            pending[level] &= pending[level] - 1;
            if level == 0 {
                visit(self.leaves[entry].item);
            } else {
                (level, node) = (level - 1, entry);
                pending[level] = self.nodes[self.levels[level] as usize + node].passing(&test);
            }
        }
    }
}

/// Halves the leaves along their longer side, again and again, always between two whole subtrees.
fn arrange(leaves: &mut [Leaf]) {
    if leaves.len() <= WIDTH {
        return;
    }
    let subtree = WIDTH.pow((leaves.len() - 1).ilog2() / WIDTH.ilog2());
    let split = leaves.len().div_ceil(subtree) / 2 * subtree;
    let spread = |axis: usize| {
        let middles = leaves.iter().map(|leaf| leaf.middle[axis]);
        let (low, high) = middles.fold((i32::MAX, i32::MIN), |(low, high), at| (low.min(at), high.max(at)));
        high.abs_diff(low)
    };
    let axis = usize::from(spread(1) > spread(0));
    select(leaves, split, axis);
    let (first, second) = leaves.split_at_mut(split);
    arrange(first);
    arrange(second);
}

/// Moves the `count` lowest leaves along an axis to the front, by Hoare's quickselect. The standard library's is
/// much larger in the wasm module. If bad pivots use up its rounds, the tree is only looser.
fn select(leaves: &mut [Leaf], count: usize, axis: usize) {
    let (mut low, mut high) = (0, leaves.len() - 1);
    for _ in 0..MAX_SELECT_ROUNDS {
        if low == high {
            return;
        }
        let pivot = leaves[low.midpoint(high)].middle[axis];
        let (mut left, mut right) = (low, high);
        loop {
            while leaves[left].middle[axis] < pivot {
                left += 1;
            }
            while leaves[right].middle[axis] > pivot {
                right -= 1;
            }
            if left >= right {
                break;
            }
            leaves.swap(left, right);
            (left, right) = (left + 1, right - 1);
        }
        if count <= right { high = right } else { low = right + 1 }
    }
}
