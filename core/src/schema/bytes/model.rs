//! What the writer and the reader both expect of the next row. Only the difference is stored.

use alloc::vec::Vec;

/// How many numbers a row may take over from the one before. Without a limit, each of many rows could
/// repeat a huge outline for a bit a coordinate.
const MAX_REPEATED_NUMBERS: usize = 64;

/// Each number is expected to equal the one at its place in a model row, and each name to begin as the
/// last did. Values overwrite the model as they pass, so that a row becomes the model of the next.
pub(super) struct Model {
    /// Decides which fields a row has.
    pub format: u32,
    numbers: Vec<i64>,
    place: usize,
    pub text: Vec<u8>,
}

impl Model {
    pub fn new(format: u32) -> Self {
        Self { format, numbers: Vec::new(), place: 0, text: Vec::new() }
    }

    /// Begins a table: expects zeros.
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.text.clear();
        self.place = 0;
    }

    /// Begins a row that resembles the one before.
    pub fn follow(&mut self) {
        self.numbers.truncate(self.place.min(MAX_REPEATED_NUMBERS));
        self.place = 0;
    }

    /// Begins a row that resembles the one that has just passed, all of it.
    pub fn rewind(&mut self) {
        self.place = 0;
    }

    /// The expected value of the next number, for the caller to overwrite with the real one.
    #[inline]
    pub fn advance(&mut self) -> &mut i64 {
        if self.place == self.numbers.len() {
            self.numbers.push(0);
        }
        self.place += 1;
        &mut self.numbers[self.place - 1]
    }
}
