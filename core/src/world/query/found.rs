//! Sorts the shapes that a query finds, without allocating.

use alloc::vec::Vec;
use core::mem;
use core::panic::RefUnwindSafe;

use spin::mutex::SpinMutex;

use crate::def::{BodyId, ShapeId};

/// How many results are sorted on the stack.
const ON_STACK: usize = 128;

/// A buffer for more results than that, kept from one query to the next.
#[derive(Default)]
pub(in crate::world) struct SpareKeys(SpinMutex<Vec<u64>>);

/// It is locked only to be swapped.
impl RefUnwindSafe for SpareKeys {}

impl Clone for SpareKeys {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Shapes, as numbers that sort in order of id.
pub(super) struct Found<'a> {
    count: usize,
    first: [u64; ON_STACK],
    /// All of them, once they are more than `first` holds.
    all: Vec<u64>,
    spare: &'a SpareKeys,
}

impl<'a> Found<'a> {
    pub fn new(spare: &'a SpareKeys) -> Self {
        Self { count: 0, first: [0; ON_STACK], all: Vec::new(), spare }
    }

    #[inline]
    pub fn push(&mut self, shape: ShapeId) {
        let key = (u64::from(shape.body.0) << 16) | u64::from(shape.index);
        if self.count == ON_STACK {
            self.all = mem::take(&mut self.spare.0.lock());
            self.all.clear();
            self.all.extend_from_slice(&self.first);
        }
        match self.first.get_mut(self.count) {
            Some(place) => *place = key,
            None => self.all.push(key),
        }
        self.count += 1;
    }

    /// In order of id, each once.
    pub fn sorted(&mut self) -> Vec<ShapeId> {
        let mut shapes = Vec::with_capacity(self.count);
        self.visit(&mut |shape| shapes.push(shape));
        shapes
    }

    /// Visits the same.
    pub fn visit(&mut self, visit: &mut dyn FnMut(ShapeId)) {
        let keys = self.first.get_mut(..self.count).unwrap_or(&mut self.all);
        keys.sort_unstable();
        for same in keys.chunk_by(|a, b| a == b) {
            visit(BodyId((same[0] >> 16) as u32).shape(same[0] as u16));
        }
        if self.count > ON_STACK {
            mem::swap(&mut *self.spare.0.lock(), &mut self.all);
        }
    }
}
