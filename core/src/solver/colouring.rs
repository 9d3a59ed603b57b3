//! Splits contacts into colours in which no dynamic body appears twice, so that lanes can solve them at once.
//!
//! The colours fix the order of solving, so they are part of the results. They are a function of the sorted
//! contacts alone, the same for every lane width.

use alloc::vec::Vec;

pub(super) const COLOURS: usize = 32;
/// Holds the contacts of a body that has used every colour. They are solved last, one at a time.
pub(super) const OVERFLOW: usize = COLOURS;

#[derive(Clone, Default)]
pub(super) struct Colouring {
    /// For each slot, a bit for each colour that it is in.
    used: Vec<u32>,
}

impl Colouring {
    pub fn reset(&mut self, slots: usize) {
        self.used.clear();
        self.used.resize(slots, 0);
    }

    /// The colour of the next contact. `b` is `None` for a body that does not yield: those contacts take
    /// the last colours, so that the ground has the last word.
    #[inline]
    pub fn assign(&mut self, a: usize, b: Option<usize>) -> usize {
        let free = !(self.used[a] | b.map_or(0, |b| self.used[b]));
        if free == 0 {
            return OVERFLOW;
        }
        let colour = if b.is_some() { free.trailing_zeros() } else { free.ilog2() };
        self.used[a] |= 1 << colour;
        self.used[b.unwrap_or(a)] |= 1 << colour;
        colour as usize
    }
}
