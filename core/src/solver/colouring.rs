//! Splits contacts, or joints, into colours in which no dynamic body appears twice, so that lanes can solve them at once.
//!
//! The colours fix the order of solving, so they are part of the results. They are a function of the sorted
//! contacts or joints alone, the same for every lane width.

use alloc::vec::Vec;

use crate::def::BodyId;

pub(super) const COLOURS: usize = 32;
/// Holds the contacts of a body that has used every colour. They are solved last, one at a time.
pub(super) const OVERFLOW: usize = COLOURS;
/// The first colours are assigned in a hashed order. Taken lowest first, every box of a regular heap would solve
/// its left support before its right, and the heap would creep to one side as it settled.
const SCRAMBLED: u32 = 4;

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

    /// The colour of the next contact. `b` is `None` for a static or kinematic body. Those contacts take the last
    /// colours and are solved last, so that other contacts cannot leave a body moving into the ground.
    #[inline]
    pub fn assign(&mut self, ids: [BodyId; 2], a: usize, b: Option<usize>) -> usize {
        let free = !(self.used[a] | b.map_or(0, |b| self.used[b]));
        if free == 0 {
            return OVERFLOW;
        }
        let colour = if b.is_some() { early_colour(ids, free) } else { free.ilog2() };
        self.used[a] |= 1 << colour;
        self.used[b.unwrap_or(a)] |= 1 << colour;
        colour as usize
    }
}

/// The hash is of ids, not slots, so that a body spawned or removed elsewhere changes nothing here.
#[inline(always)]
fn early_colour([a, b]: [BodyId; 2], free: u32) -> u32 {
    let early = free % (1 << SCRAMBLED);
    if early == 0 {
        return free.trailing_zeros();
    }
    let mixed = a.0.wrapping_mul(0x9e37_79b1) ^ b.0.wrapping_mul(0x85eb_ca6b);
    let first = (mixed.wrapping_mul(0x2c1b_3c6d) >> 16) % SCRAMBLED;
    (first + ((early | early << SCRAMBLED) >> first).trailing_zeros()) % SCRAMBLED
}
