//! Reads plain values.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::reader::Reader;
use crate::math::Fx;

/// A file from before the field gives it its default.
#[inline(always)]
pub(crate) fn read_field<T: Read>(reader: &mut Reader<'_>, since: u32, default: impl FnOnce() -> T) -> T {
    if since == 1 || since <= reader.format() { T::read(reader) } else { default() }
}

/// The inverse of [`Walk`](crate::schema::walk::Walk). Bad input fails the reader and yields a value that is then thrown away.
pub(crate) trait Read {
    fn read(reader: &mut Reader<'_>) -> Self;
}

macro_rules! integers {
    ($($integer:ident),*) => {$(
        impl Read for $integer {
            fn read(reader: &mut Reader<'_>) -> Self {
                let wide = reader.number();
                reader.require(wide as Self as i64 == wide, "a number is too large for its field");
                wide as Self
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i32, i64);

impl Read for String {
    fn read(reader: &mut Reader<'_>) -> Self {
        reader.text().into()
    }
}

impl Read for Arc<str> {
    fn read(reader: &mut Reader<'_>) -> Self {
        reader.text().into()
    }
}

impl Read for bool {
    fn read(reader: &mut Reader<'_>) -> Self {
        let value = reader.number();
        reader.require(value == 0 || value == 1, "a flag is neither set nor clear");
        value == 1
    }
}

impl Read for Fx {
    fn read(reader: &mut Reader<'_>) -> Self {
        reader.fx()
    }
}

impl<T: Read> Read for Option<T> {
    fn read(reader: &mut Reader<'_>) -> Self {
        bool::read(reader).then(|| T::read(reader))
    }
}

impl<T: Read, const N: usize> Read for [T; N] {
    fn read(reader: &mut Reader<'_>) -> Self {
        core::array::from_fn(|_| T::read(reader))
    }
}

impl<T: Read> Read for Vec<T> {
    /// Grows with what is really there, whatever length is claimed.
    fn read(reader: &mut Reader<'_>) -> Self {
        let length = u32::read(reader) as usize;
        let mut items = Self::with_capacity(length.min(8));
        while items.len() < length && reader.is_sound() {
            items.push(T::read(reader));
        }
        items
    }
}

impl Reader<'_> {
    /// A row that is stored against the row before.
    pub fn row<T: Read>(&mut self) -> T {
        self.expect(None);
        T::read(self)
    }
}
