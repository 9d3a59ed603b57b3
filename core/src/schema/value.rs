//! Access to any declared value, without knowing its Rust type.

/// A number, a text and parts. Its [`Type`](super::Type) says which of them it has, and what they mean. Asking for a part
/// that it lacks panics.
pub trait Value: Sync {
    /// Zero if it has none.
    fn number(&self) -> i64 {
        0
    }

    /// The number must suit the type. Parts that it adds are [blank](super::Declared::blank).
    fn set_number(&mut self, _: i64) {}

    /// Empty if it has none.
    fn text(&self) -> &str {
        ""
    }

    /// Does nothing if it has none.
    fn set_text(&mut self, _: &str) {}

    /// The part at this index.
    fn part(&self, _: usize) -> &dyn Value {
        no_such_part()
    }

    /// The same, to change.
    fn part_mut(&mut self, _: usize) -> &mut dyn Value {
        no_such_part()
    }
}

#[cold]
pub(crate) fn no_such_part() -> ! {
    unreachable!("a value was taken for one of another type")
}
