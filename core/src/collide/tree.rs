//! A bounding volume tree, eight wide, with every leaf at the same depth. It is built packed, and then patched as an
//! R-tree is, until it has become loose. Its shape depends on history, so callers sort what it finds.

mod arrange;
mod outward;

use alloc::vec::Vec;
use core::mem;

use super::Aabb;
use crate::work;
use arrange::{arrange, split};
pub(crate) use outward::Disc;

const WIDTH: usize = 8;
/// A tree that gets this high is built again. Packed, a lower one holds more items than a u32 counts.
const MAX_HEIGHT: usize = 11;
/// The parent of the root.
const NONE: u32 = u32::MAX;

/// Eight boxes, side by side so that one test of them all vectorises. A lane that is not in use has
/// [`Aabb::EMPTY`].
#[derive(Clone, Copy)]
struct Node {
    min: [[i32; WIDTH]; 2],
    max: [[i32; WIDTH]; 2],
    /// The filter categories of all the items in each box.
    categories: [u32; WIDTH],
    /// Items in a leaf, and otherwise nodes.
    children: [u32; WIDTH],
    /// The place that holds this node. A place is a node's number times eight, plus a lane.
    parent: u32,
    is_leaf: bool,
}

impl Node {
    const EMPTY: Self = Self {
        min: [[i32::MAX; WIDTH]; 2],
        max: [[i32::MIN; WIDTH]; 2],
        categories: [0; WIDTH],
        children: [0; WIDTH],
        parent: NONE,
        is_leaf: false,
    };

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

    #[inline(always)]
    fn is_used(&self, lane: usize) -> bool {
        self.min[0][lane] != i32::MAX
    }

    fn entry(&self, lane: usize) -> Entry {
        Entry { bounds: self.get(lane), categories: self.categories[lane], child: self.children[lane] }
    }

    /// What stands for this node in its parent.
    fn whole(&self, index: usize) -> Entry {
        Entry { bounds: self.union(), categories: self.all_categories(), child: index as u32 }
    }

    fn all_categories(&self) -> u32 {
        self.categories.iter().fold(0, |all, own| all | own)
    }

    /// A bit for each box with one of these categories, or for every box if none are given.
    #[inline(always)]
    fn having(&self, categories: Option<u32>) -> u32 {
        categories.map_or(u32::MAX, |wanted| {
            (0..WIDTH).fold(0, |mask, lane| mask | (u32::from(self.categories[lane] & wanted != 0) << lane))
        })
    }

    /// A bit for each box that overlaps `bounds`.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    #[inline(always)]
    fn overlapping(&self, bounds: &Aabb) -> u32 {
        (0..WIDTH).fold(0, |mask, lane| mask | (u32::from(bounds.overlaps(&self.get(lane))) << lane))
    }

    /// The same in wasm, whose module is built without the compiler's vectorising.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    fn overlapping(&self, bounds: &Aabb) -> u32 {
        use core::arch::wasm32::*;
        #[inline(always)]
        fn four(all: &[i32; WIDTH], first: usize) -> v128 {
            i32x4(all[first], all[first + 1], all[first + 2], all[first + 3])
        }
        #[inline(always)]
        fn apart(node: &Node, bounds: &Aabb, axis: usize, first: usize) -> v128 {
            let is_above = i32x4_gt(four(&node.min[axis], first), i32x4_splat(bounds.max[axis]));
            v128_or(is_above, i32x4_lt(four(&node.max[axis], first), i32x4_splat(bounds.min[axis])))
        }
        let low = v128_or(apart(self, bounds, 0, 0), apart(self, bounds, 1, 0));
        let high = v128_or(apart(self, bounds, 0, 4), apart(self, bounds, 1, 4));
        (!i16x8_bitmask(i16x8_narrow_i32x4(low, high))).into()
    }
}

/// The lanes whose bits are set.
#[inline(always)]
fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % WIDTH);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// An item or a node, with its bounds.
#[derive(Clone, Copy)]
struct Entry {
    bounds: Aabb,
    categories: u32,
    child: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    root: usize,
    /// The level of the root. The items are in level 0.
    height: usize,
    /// The place of each item.
    places: Vec<u32>,
    len: usize,
    /// The items that [`settle`](Self::settle) has yet to put in.
    added: Vec<Entry>,
    /// The summed girth of the inner boxes, now and when built: how loose changes have made the tree.
    girth: i64,
    built_girth: i64,
}

impl Tree {
    /// Adds an item. It can be found, updated or removed once the tree has [settled](Self::settle).
    pub fn insert(&mut self, item: u32, bounds: Aabb, categories: u32) {
        if self.places.len() <= item as usize {
            self.places.resize(item as usize + 1, NONE);
        }
        self.added.push(Entry { bounds, categories, child: item });
    }

    /// Removes every item, and keeps the memory.
    pub fn clear(&mut self) {
        self.nodes.clear();
        (self.len, self.girth, self.built_girth) = (0, 0, 0);
    }

    /// Changes an item's bounds and refits the nodes above it.
    pub fn update(&mut self, item: u32, bounds: Aabb) {
        self.refit(self.places[item as usize], 0, bounds);
    }

    pub fn remove(&mut self, item: u32) {
        self.unlink(self.places[item as usize], 0);
        self.len -= 1;
    }

    /// Puts in what has been inserted. It builds the tree again if that is much, or if the tree's girth has grown by
    /// so many quarters. Either takes changes in proportion to its size.
    pub fn settle(&mut self, quarters: i64) {
        let is_loose = self.girth > self.built_girth + quarters * (self.built_girth / 4);
        let is_sparse = self.nodes.len() > self.len / 2 + WIDTH;
        if is_loose || is_sparse || self.added.len() > self.len / 4 {
            return self.build();
        }
        while let Some(entry) = self.added.pop() {
            self.attach(self.best_leaf(entry.bounds), 0, entry);
            self.len += 1;
            if self.height == MAX_HEIGHT {
                self.build();
            }
        }
    }

    fn build(&mut self) {
        let mut entries = mem::take(&mut self.added);
        for node in self.nodes.iter().filter(|node| node.is_leaf) {
            let used = (0..WIDTH).filter(|&lane| node.is_used(lane));
            entries.extend(used.map(|lane| node.entry(lane)));
        }
        work::count(entries.len());
        arrange(&mut entries);
        self.nodes.clear();
        (self.len, self.height, self.girth) = (entries.len(), 0, 0);
        loop {
            let count = entries.len().div_ceil(WIDTH);
            for index in 0..count {
                let end = entries.len().min((index + 1) * WIDTH);
                entries[index] = self.new_node(self.height, &entries[index * WIDTH..end]);
            }
            entries.truncate(count);
            if count <= 1 {
                break;
            }
            self.height += 1;
        }
        (self.root, self.built_girth) = (self.nodes.len().saturating_sub(1), self.girth);
        entries.clear();
        self.added = entries;
    }

    /// The node of level 0 that is reached by growing the boxes on the way the least.
    fn best_leaf(&self, bounds: Aabb) -> usize {
        (0..self.height).fold(self.root, |node, _| {
            let node = &self.nodes[node];
            let cost = |&lane: &usize| {
                let own = node.get(lane);
                (own.union(&bounds).girth() - own.girth(), own.girth())
            };
            node.children[(0..WIDTH).filter(|&lane| node.is_used(lane)).min_by_key(cost).unwrap_or(0)]
                as usize
        })
    }

    /// Puts an entry in a node, which is split in two if it is full.
    fn attach(&mut self, node: usize, level: usize, entry: Entry) {
        let old = self.nodes[node];
        if let Some(lane) = (0..WIDTH).find(|&lane| !old.is_used(lane)) {
            return self.link(node * WIDTH + lane, level, entry);
        }
        let mut entries = [entry; WIDTH + 1];
        for (lane, entry) in entries[..WIDTH].iter_mut().enumerate() {
            *entry = old.entry(lane);
        }
        let (moved, kept) = split(&mut entries, WIDTH / 2);
        for lane in 0..WIDTH {
            match kept.get(lane) {
                Some(&entry) => self.link(node * WIDTH + lane, level, entry),
                None => self.unlink((node * WIDTH + lane) as u32, level),
            }
        }
        let sibling = self.new_node(level, moved);
        if old.parent == NONE {
            let own = self.nodes[node].whole(node);
            (self.root, self.height) = (self.new_node(level + 1, &[own, sibling]).child as usize, level + 1);
        } else {
            self.attach(old.parent as usize / WIDTH, level + 1, sibling);
        }
    }

    /// Makes a node without a parent.
    fn new_node(&mut self, level: usize, entries: &[Entry]) -> Entry {
        let (index, mut node) = (self.nodes.len(), Node { is_leaf: level == 0, ..Node::EMPTY });
        for (lane, entry) in entries.iter().enumerate() {
            node.set(lane, entry.bounds);
            (node.categories[lane], node.children[lane]) = (entry.categories, entry.child);
            *self.place_of(entry.child, level) = (index * WIDTH + lane) as u32;
            self.girth += if level > 0 { entry.bounds.girth() } else { 0 };
        }
        self.nodes.push(node);
        node.whole(index)
    }

    fn link(&mut self, place: usize, level: usize, entry: Entry) {
        self.nodes[place / WIDTH].children[place % WIDTH] = entry.child;
        *self.place_of(entry.child, level) = place as u32;
        self.refit(place as u32, level, entry.bounds);
        self.set_categories(place as u32, entry.categories);
    }

    fn unlink(&mut self, place: u32, level: usize) {
        self.refit(place, level, Aabb::EMPTY);
        self.set_categories(place, 0);
    }

    /// Sets the categories at a place, and those above it.
    fn set_categories(&mut self, mut place: u32, mut categories: u32) {
        while let Some(node) = self.nodes.get_mut(place as usize / WIDTH)
            && mem::replace(&mut node.categories[place as usize % WIDTH], categories) != categories
        {
            (categories, place) = (node.all_categories(), node.parent);
        }
    }

    fn place_of(&mut self, child: u32, level: usize) -> &mut u32 {
        if level == 0 { &mut self.places[child as usize] } else { &mut self.nodes[child as usize].parent }
    }

    /// Sets the box at a place, and those above it. A node that has become empty so leaves the tree.
    fn refit(&mut self, mut place: u32, level: usize, mut bounds: Aabb) {
        let mut is_inner = level > 0;
        while place != NONE {
            let (node, lane) = (&mut self.nodes[place as usize / WIDTH], place as usize % WIDTH);
            let old = node.get(lane);
            work::count(1);
            if old == bounds {
                return;
            }
            if mem::replace(&mut is_inner, true) {
                self.girth += bounds.girth() - old.girth();
            }
            node.set(lane, bounds);
            (bounds, place) = (node.union(), node.parent);
        }
    }

    /// Visits every item whose bounds overlap these.
    #[inline]
    pub fn query(&self, bounds: &Aabb, visit: impl FnMut(u32)) {
        self.search(bounds, None, |_| true, visit);
    }

    /// As [`query`](Self::query), but leaves out the nodes whose bounds fail a finer test, and the items
    /// without one of `categories`, if any are given.
    #[inline]
    pub fn search(
        &self,
        bounds: &Aabb,
        categories: Option<u32>,
        test: impl Fn(&Aabb) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        let Some(mut node) = self.nodes.get(self.root) else { return };
        let (mut level, mut pending) = (self.height, [0; MAX_HEIGHT]);
        pending[level] = node.overlapping(bounds) & node.having(categories);
        loop {
            if pending[level] == 0 {
                if level == self.height {
                    return;
                }
                (level, node) = (level + 1, &self.nodes[node.parent as usize / WIDTH]);
                continue;
            }
            let lane = pending[level].trailing_zeros() as usize % WIDTH;
            work::count(1);
            let child = node.children[lane];
            pending[level] &= pending[level] - 1;
            if level == 0 {
                visit(child);
            } else if test(&node.get(lane)) {
                (level, node) = (level - 1, &self.nodes[child as usize]);
                pending[level] = node.overlapping(bounds) & node.having(categories);
            }
        }
    }
}
