//! Numbers that JavaScript reads where they lie, which spares it a typed array for each call.
//! `js/internal/answer.ts` is the other end.

use std::cell::Cell;

use isostep::Vec2;

use super::Numbers;

/// A buffer of more numbers than this is not kept for the next answer.
const MOST_KEPT: usize = 1 << 16;

thread_local! {
    // Not a `RefCell`, which a call that runs out of memory would leave borrowed.
    static LAST: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
    static VECTOR: Cell<[f64; 3]> = const { Cell::new([0.0; 3]) };
}

/// The address of an answer that is one vector. It allocates nothing, so the call needs no guard.
pub(super) fn vector_answer(vector: Vec2) -> usize {
    VECTOR.with(|answer| {
        answer.set([2.0, vector.x.to_f64(), vector.y.to_f64()]);
        answer.as_ptr() as usize
    })
}

impl Numbers {
    /// Starts an answer, in place of the last one.
    pub(super) fn answer() -> Self {
        let mut numbers = LAST.take();
        if numbers.capacity() > MOST_KEPT {
            numbers = Vec::new();
        }
        numbers.clear();
        numbers.push(0.0);
        Self(numbers)
    }

    /// Ends an answer, and gives the address of a count and that many numbers.
    pub(super) fn address(&mut self) -> usize {
        self.0[0] = (self.0.len() - 1) as f64;
        let address = self.0.as_ptr() as usize;
        LAST.set(self.done());
        address
    }
}
