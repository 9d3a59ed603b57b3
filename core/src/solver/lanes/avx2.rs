//! Two vectors of eight lanes on x86-64, chosen at run time.
#![allow(unsafe_code, reason = "AVX2 intrinsics are unsafe to call from code compiled without the feature")]

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

use super::doubled::Doubled;
use super::{Kernel, Vector, opaque};
use crate::solver::bodies::Speed;

const LANES: usize = 8;
pub(in crate::solver) const WIDTH: usize = 2 * LANES;
pub(super) const NAME: &str = "avx2";

pub(super) fn is_available() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx2");
    #[cfg(not(feature = "std"))]
    cfg!(target_feature = "avx2")
}

pub(super) fn with_avx2(work: impl FnOnce()) {
    #[target_feature(enable = "avx2")]
    fn enabled(work: impl FnOnce()) {
        work();
    }
    assert!(is_available(), "the wide lanes are only chosen where AVX2 is available");
    // SAFETY: the processor has AVX2, as just checked.
    unsafe { enabled(work) }
}

pub(in crate::solver) fn run(kernel: impl Kernel<WIDTH>) {
    with_avx2(
        #[inline(always)]
        || kernel.run::<Doubled<Avx2>>(),
    );
}

/// Private, and used only under `with_avx2`.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! avx2 {
    ($code:expr) => {
        // SAFETY: an `Avx2` exists only under `with_avx2`. The code touches no memory, and transmutes only
        // between integer vectors and arrays of one size.
        unsafe { $code }
    };
}

impl Avx2 {
    /// The 64-bit products of the even lanes and of the odd lanes.
    #[inline(always)]
    fn products(self, other: Self) -> [__m256i; 2] {
        avx2!([_mm256_mul_epi32(self.0, other.0), _mm256_mul_epi32(self.odd(), other.odd())])
    }

    /// The odd lanes, moved down. From memory this shuffle is a plain load.
    #[inline(always)]
    fn odd(self) -> __m256i {
        avx2!(_mm256_castps_si256(_mm256_movehdup_ps(_mm256_castsi256_ps(self.0))))
    }

    #[inline(always)]
    fn round<const BITS: i32>([even, odd]: [__m256i; 2]) -> Self {
        avx2!({
            // A negative product gets one less than a half. A blend would take three steps on Intel's processors.
            let half = _mm256_set1_epi64x(1 << (BITS - 1));
            let even_half = _mm256_sub_epi32(half, _mm256_srli_epi64::<63>(even));
            let odd_half = _mm256_sub_epi32(half, _mm256_srli_epi64::<63>(odd));
            Self::shift::<BITS>([_mm256_add_epi64(even, even_half), _mm256_add_epi64(odd, odd_half)])
        })
    }

    /// Products over `2^BITS`, rounded down.
    #[inline(always)]
    fn shift<const BITS: i32>([even, odd]: [__m256i; 2]) -> Self {
        Self(avx2!(_mm256_blend_epi32::<0xaa>(
            _mm256_srli_epi64::<BITS>(even),
            _mm256_sll_epi64(odd, _mm_cvtsi32_si128(32 - BITS)),
        )))
    }

    /// Panics unless every slot is below `count`. One comparison serves all eight.
    #[inline(always)]
    fn check_slots(slots: &[u32; LANES], count: usize) {
        let beyond = avx2!({
            let slots = transmute::<[u32; LANES], __m256i>(*slots);
            // If the count has more than 32 bits, cutting it only makes the check stricter.
            let count = _mm256_set1_epi32(count as i32);
            _mm256_movemask_epi8(_mm256_cmpeq_epi32(_mm256_max_epu32(slots, count), slots))
        });
        assert!(beyond == 0, "a lane names a slot that does not exist");
    }
}

impl Vector<LANES> for Avx2 {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(avx2!(_mm256_set1_epi32(value)))
    }

    #[inline(always)]
    fn load(values: &[i32; LANES]) -> Self {
        Self(avx2!(transmute::<[i32; LANES], __m256i>(*values)))
    }

    #[inline(always)]
    fn store(self, values: &mut [i32; LANES]) {
        *values = avx2!(transmute::<__m256i, [i32; LANES]>(self.0));
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(avx2!(_mm256_sub_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(avx2!(_mm256_mullo_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn if_positive(self, yes: Self, no: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(no.0, yes.0, _mm256_cmpgt_epi32(self.0, _mm256_setzero_si256()))))
    }

    #[inline(always)]
    fn prefetch<T>(item: *const T) {
        for line in (0..size_of::<T>()).step_by(64) {
            // SAFETY: a prefetch is only a hint, and never faults.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(item.cast::<i8>().wrapping_add(line)) };
        }
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        avx2!(_mm256_movemask_epi8(_mm256_cmpgt_epi32(self.0, _mm256_setzero_si256()))) != 0
    }

    #[inline(always)]
    fn times<const BITS: i32>(self, other: Self) -> Self {
        Self::round::<BITS>(self.products(other))
    }

    #[inline(always)]
    fn sum_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        let (first, second) = (a.products(b), c.products(d));
        Self::round::<BITS>(avx2!([
            _mm256_add_epi64(first[0], second[0]),
            _mm256_add_epi64(first[1], second[1])
        ]))
    }

    #[inline(always)]
    fn floor_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        let (first, second) = (a.products(b), c.products(d));
        Self::shift::<BITS>(avx2!([
            _mm256_add_epi64(first[0], second[0]),
            _mm256_add_epi64(first[1], second[1])
        ]))
    }

    #[inline(always)]
    fn times_if_positive<const BITS: i32>(self, other: Self) -> Self {
        let ([even, odd], half) = (self.products(other), avx2!(_mm256_set1_epi64x(1 << (BITS - 1))));
        Self::shift::<BITS>(avx2!([_mm256_add_epi64(even, half), _mm256_add_epi64(odd, half)]))
    }

    /// A division with a 32-bit quotient is quicker, and the compiler cannot know that it fits.
    #[inline(always)]
    fn inverse<const BITS: i32>(self) -> Self {
        let (high, mut values) = (1 << (BITS - 32), [0; LANES]);
        self.max(Self::splat(high + 1)).store(&mut values);
        for value in &mut values {
            // SAFETY: the divisor is above the dividend's high half, so the quotient fits and nothing traps.
            unsafe {
                asm!("div {:e}", in(reg) *value, inout("eax") 0 => *value, inout("edx") high => _, options(pure, nomem, nostack));
            }
        }
        Self::load(&values)
    }

    #[inline(always)]
    fn gather(speeds: &[Speed], slots: &[u32; LANES]) -> [Self; 3] {
        Self::check_slots(slots, speeds.len());
        let mut pairs = [Self::splat(0).0; 4];
        for (lane, two) in pairs.iter_mut().enumerate() {
            // SAFETY: the slots have just been checked.
            let (low, high) = unsafe {
                (
                    *speeds.get_unchecked(opaque(&slots[lane]) as usize),
                    *speeds.get_unchecked(opaque(&slots[lane + 4]) as usize),
                )
            };
            *two =
                avx2!(_mm256_set_m128i(transmute::<Speed, __m128i>(high), transmute::<Speed, __m128i>(low)));
        }
        let [a, b, c, d] = pairs;
        avx2!({
            let (first, second) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let rim = _mm256_unpacklo_epi64(_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
            [
                Self(_mm256_unpacklo_epi64(first, second)),
                Self(_mm256_unpackhi_epi64(first, second)),
                Self(rim),
            ]
        })
    }

    #[inline(always)]
    fn scatter(speeds: &mut [Speed], slots: &[u32; LANES], [x, y, rim]: [Self; 3]) {
        let bodies = avx2!({
            let zero = _mm256_setzero_si256();
            let (first, second) = (_mm256_unpacklo_epi32(x.0, y.0), _mm256_unpackhi_epi32(x.0, y.0));
            let (first_rims, second_rims) =
                (_mm256_unpacklo_epi32(rim.0, zero), _mm256_unpackhi_epi32(rim.0, zero));
            [
                _mm256_unpacklo_epi64(first, first_rims),
                _mm256_unpackhi_epi64(first, first_rims),
                _mm256_unpacklo_epi64(second, second_rims),
                _mm256_unpackhi_epi64(second, second_rims),
            ]
        });
        Self::check_slots(slots, speeds.len());
        for (lane, &two) in bodies.iter().enumerate() {
            let halves = avx2!([_mm256_castsi256_si128(two), _mm256_extracti128_si256::<1>(two)]);
            for (half, slot) in halves.into_iter().zip([opaque(&slots[lane]), opaque(&slots[lane + 4])]) {
                let speed = avx2!(transmute::<__m128i, Speed>(half));
                // SAFETY: the slots have just been checked.
                unsafe { *speeds.get_unchecked_mut(slot as usize) = speed };
            }
        }
    }
}
