//! The directed edges of a mesh. A `BTreeMap` would do, but adds 3 kB to the wasm module.

use alloc::vec;
use alloc::vec::Vec;

/// From one point's index to another's.
pub(super) type Edge = (usize, usize);
/// The corners before and after an edge, in the face on its left.
pub(super) type Around = (usize, usize);

/// For each point, the ends of the edges that leave it, in order.
pub(super) struct Edges(Vec<Vec<(usize, Around)>>);

impl Edges {
    pub fn new(points: usize) -> Self {
        Self(vec![Vec::new(); points])
    }

    #[inline(never)]
    fn search(&self, (from, to): Edge) -> Result<usize, usize> {
        self.0[from].binary_search_by_key(&to, |&(end, _)| end)
    }

    pub fn get(&self, edge: Edge) -> Option<Around> {
        self.search(edge).ok().map(|at| self.0[edge.0][at].1)
    }

    pub fn get_mut(&mut self, edge: Edge) -> Option<&mut Around> {
        self.search(edge).ok().map(|at| &mut self.0[edge.0][at].1)
    }

    pub fn insert(&mut self, edge: Edge, around: Around) {
        match self.search(edge) {
            Ok(at) => self.0[edge.0][at].1 = around,
            Err(at) => self.0[edge.0].insert(at, (edge.1, around)),
        }
    }

    pub fn remove(&mut self, edge: Edge) -> Option<Around> {
        self.search(edge).ok().map(|at| self.0[edge.0].remove(at).1)
    }

    /// The edges that leave a point, in order.
    pub fn leaving(&self, from: usize) -> impl Iterator<Item = Edge> {
        self.0[from].iter().map(move |&(to, _)| (from, to))
    }
}
