//! Two vectors as one of twice the width.
//!
//! Each operation of a kernel waits for the one before. With two that are independent, the processor has something to
//! do meanwhile.

use super::Vector;
use super::wide::WIDTH;
use crate::solver::bodies::Speed;

const HALF: usize = WIDTH / 2;

#[derive(Clone, Copy)]
pub(super) struct Doubled<V>([V; 2]);

#[inline(always)]
fn half<T>(values: &[T; WIDTH], index: usize) -> &[T; HALF] {
    &values.as_chunks().0[index]
}

/// Defines operations that act on each half alone.
macro_rules! by_halves {
    ($(fn $name:ident$(<$bits:ident>)?($first:ident $(, $rest:ident)*);)*) => {$(
        #[inline(always)]
        fn $name$(<const $bits: i32>)?($first: Self $(, $rest: Self)*) -> Self {
            Self([
                V::$name$(::<$bits>)?($first.0[0] $(, $rest.0[0])*),
                V::$name$(::<$bits>)?($first.0[1] $(, $rest.0[1])*),
            ])
        }
    )*};
}

impl<V: Vector<HALF>> Vector<WIDTH> for Doubled<V> {
    by_halves! {
        fn add(self, other);
        fn sub(self, other);
        fn mul(self, other);
        fn min(self, other);
        fn max(self, other);
        fn if_positive(self, yes, no);
        fn times<BITS>(self, other);
        fn times_if_positive<BITS>(self, other);
        fn sum_of_products<BITS>(a, b, c, d);
        fn floor_of_products<BITS>(a, b, c, d);
        fn inverse<BITS>(self);
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self([V::splat(value); 2])
    }

    #[inline(always)]
    fn load(values: &[i32; WIDTH]) -> Self {
        Self([V::load(half(values, 0)), V::load(half(values, 1))])
    }

    #[inline(always)]
    fn store(self, values: &mut [i32; WIDTH]) {
        let halves = values.as_chunks_mut().0;
        self.0[0].store(&mut halves[0]);
        self.0[1].store(&mut halves[1]);
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        self.0[0].max(self.0[1]).any_positive()
    }

    #[inline(always)]
    fn gather(speeds: &[Speed], slots: &[u32; WIDTH]) -> [Self; 3] {
        let (low, high) = (V::gather(speeds, half(slots, 0)), V::gather(speeds, half(slots, 1)));
        [Self([low[0], high[0]]), Self([low[1], high[1]]), Self([low[2], high[2]])]
    }

    #[inline(always)]
    fn scatter(speeds: &mut [Speed], slots: &[u32; WIDTH], [x, y, rim]: [Self; 3]) {
        V::scatter(speeds, half(slots, 0), [x.0[0], y.0[0], rim.0[0]]);
        V::scatter(speeds, half(slots, 1), [x.0[1], y.0[1], rim.0[1]]);
    }

    #[inline(always)]
    fn prefetch<T>(item: *const T) {
        V::prefetch(item);
    }
}
