//! Four lanes in WebAssembly.
#![allow(unsafe_code, reason = "arrays become vectors by transmuting, and four slots are checked at once")]

use core::arch::wasm32::*;
use core::mem::transmute;

use super::{Kernel, Vector, opaque};
use crate::solver::bodies::Speed;

pub(in crate::solver) const WIDTH: usize = 4;
pub(super) const NAME: &str = "simd128";

pub(super) fn is_available() -> bool {
    true
}

pub(in crate::solver) fn run(kernel: impl Kernel<WIDTH>) {
    kernel.run::<Simd128>();
}

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned(v128);

impl Simd128 {
    /// The 64-bit products of the low lanes and of the high lanes.
    #[inline(always)]
    fn products(self, other: Self) -> [v128; 2] {
        [i64x2_extmul_low_i32x4(self.0, other.0), i64x2_extmul_high_i32x4(self.0, other.0)]
    }

    #[inline(always)]
    fn round<const BITS: i32>(products: [v128; 2]) -> Self {
        // A negative product gets one less than a half. With a 64-bit subtraction here the compiler would shift
        // arithmetically instead, which takes six instructions on x86.
        let half = |wide| i32x4_sub(i64x2_splat(1 << (BITS - 1)), u64x2_shr(wide, 63));
        Self::shift_sums::<BITS>(products, [half(products[0]), half(products[1])])
    }

    /// Sums over `2^BITS`, rounded down.
    #[inline(always)]
    fn shift_sums<const BITS: i32>(first: [v128; 2], second: [v128; 2]) -> Self {
        let low = u64x2_shr(i64x2_add(first[0], second[0]), BITS as u32);
        Self(i32x4_shuffle::<0, 2, 4, 6>(low, u64x2_shr(i64x2_add(first[1], second[1]), BITS as u32)))
    }

    /// Adds each lane to a 64-bit sum.
    #[inline(always)]
    pub(super) fn add_to(self, sums: &mut [i64; WIDTH]) {
        // SAFETY: both types are 32 bytes of integers.
        let [low, high] = unsafe { transmute::<[i64; WIDTH], [v128; 2]>(*sums) };
        let added = [
            i64x2_add(low, i64x2_extend_low_i32x4(self.0)),
            i64x2_add(high, i64x2_extend_high_i32x4(self.0)),
        ];
        // SAFETY: as above.
        *sums = unsafe { transmute::<[v128; 2], [i64; WIDTH]>(added) };
    }

    /// Panics unless every slot is below `count`. One comparison serves all four.
    #[inline(always)]
    fn check_slots(slots: &[u32; WIDTH], count: usize) {
        // SAFETY: both types are 16 bytes of integers.
        let slots = unsafe { transmute::<[u32; WIDTH], v128>(*slots) };
        assert!(
            !v128_any_true(u32x4_ge(slots, u32x4_splat(count as u32))),
            "a lane names a slot that does not exist"
        );
    }

    #[inline(always)]
    fn transposed([a, b, c, d]: [v128; 4]) -> [v128; 4] {
        let (low_ab, low_cd) = (i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<0, 4, 1, 5>(c, d));
        let (high_ab, high_cd) = (i32x4_shuffle::<2, 6, 3, 7>(a, b), i32x4_shuffle::<2, 6, 3, 7>(c, d));
        [
            i64x2_shuffle::<0, 2>(low_ab, low_cd),
            i64x2_shuffle::<1, 3>(low_ab, low_cd),
            i64x2_shuffle::<0, 2>(high_ab, high_cd),
            i64x2_shuffle::<1, 3>(high_ab, high_cd),
        ]
    }
}

impl Vector<WIDTH> for Simd128 {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(i32x4_splat(value))
    }

    #[inline(always)]
    fn load(values: &[i32; WIDTH]) -> Self {
        // SAFETY: both types are 16 bytes of integers.
        Self(unsafe { transmute::<[i32; WIDTH], v128>(*values) })
    }

    #[inline(always)]
    fn kept_narrow(self) -> Self {
        opaque(&self)
    }

    #[inline(always)]
    fn factor(values: &[i32; WIDTH]) -> Self {
        // SAFETY: a reference points to a value, and `Unaligned` is 16 bytes of integers that may lie anywhere.
        Self(unsafe { core::ptr::from_ref(values).cast::<Unaligned>().read_volatile() }.0)
    }

    #[inline(always)]
    fn store(self, values: &mut [i32; WIDTH]) {
        // SAFETY: both types are 16 bytes of integers.
        *values = unsafe { transmute::<v128, [i32; WIDTH]>(self.0) };
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(i32x4_add(self.0, other.0))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(i32x4_sub(self.0, other.0))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(i32x4_mul(self.0, other.0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(i32x4_min(self.0, other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(i32x4_max(self.0, other.0))
    }

    #[inline(always)]
    fn if_positive(self, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, i32x4_gt(self.0, i32x4_splat(0))))
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        v128_any_true(i32x4_gt(self.0, i32x4_splat(0)))
    }

    #[inline(always)]
    fn times<const BITS: i32>(self, other: Self) -> Self {
        Self::round::<BITS>(self.products(other))
    }

    #[inline(always)]
    fn sum_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        let (first, second) = (a.products(b), c.products(d));
        Self::round::<BITS>([i64x2_add(first[0], second[0]), i64x2_add(first[1], second[1])])
    }

    #[inline(always)]
    fn floor_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        Self::shift_sums::<BITS>(a.products(b), c.products(d))
    }

    #[inline(always)]
    fn times_if_positive<const BITS: i32>(self, other: Self) -> Self {
        Self::shift_sums::<BITS>(self.products(other), [i64x2_splat(1 << (BITS - 1)); 2])
    }

    #[inline(always)]
    fn gather(speeds: &[Speed], slots: &[u32; WIDTH]) -> [Self; 3] {
        Self::check_slots(slots, speeds.len());
        let mut bodies = [i32x4_splat(0); WIDTH];
        for lane in 0..WIDTH {
            // SAFETY: the slots have just been checked.
            bodies[lane] = Self::load(unsafe { &speeds.get_unchecked(opaque(&slots[lane]) as usize).0 }).0;
        }
        let [x, y, rim, _] = Self::transposed(bodies);
        [Self(x), Self(y), Self(rim)]
    }

    #[inline(always)]
    fn scatter(speeds: &mut [Speed], slots: &[u32; WIDTH], [x, y, rim]: [Self; 3]) {
        let bodies = Self::transposed([x.0, y.0, rim.0, i32x4_splat(0)]);
        Self::check_slots(slots, speeds.len());
        for lane in 0..WIDTH {
            // SAFETY: the slots have just been checked.
            Self(bodies[lane])
                .store(unsafe { &mut speeds.get_unchecked_mut(opaque(&slots[lane]) as usize).0 });
        }
    }
}
