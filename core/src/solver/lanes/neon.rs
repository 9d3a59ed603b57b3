//! Four lanes on 64-bit ARM.
#![allow(unsafe_code, reason = "NEON intrinsics are unsafe to call outside a target_feature function")]

use core::arch::aarch64::*;
use core::mem::transmute;

use super::{Kernel, Vector};
use crate::solver::bodies::Speed;

pub(in crate::solver) const WIDTH: usize = 4;
pub(super) const NAME: &str = "neon";

pub(super) fn is_available() -> bool {
    true
}

pub(in crate::solver) fn run(kernel: impl Kernel<WIDTH>) {
    kernel.run::<Neon>();
}

#[derive(Clone, Copy)]
struct Neon(int32x4_t);

macro_rules! neon {
    ($code:expr) => {
        // SAFETY: this file is compiled only for targets that have NEON. The code touches no memory, and
        // transmutes only between integer vectors and arrays of one size.
        unsafe { $code }
    };
}

impl Neon {
    /// The 64-bit products of the low lanes and of the high lanes.
    #[inline(always)]
    fn products(self, other: Self) -> [int64x2_t; 2] {
        neon!([vmull_s32(vget_low_s32(self.0), vget_low_s32(other.0)), vmull_high_s32(self.0, other.0)])
    }

    /// NEON rounds halves up, so negative values first lose one.
    #[inline(always)]
    fn round<const BITS: i32>([low, high]: [int64x2_t; 2]) -> Self {
        Self(neon!(vrshrn_high_n_s64::<BITS>(
            vrshrn_n_s64::<BITS>(vsraq_n_s64::<63>(low, low)),
            vsraq_n_s64::<63>(high, high)
        )))
    }

    #[inline(always)]
    fn transposed([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        neon!({
            let (low_ac, low_bd) = (vzip1q_s32(a.0, c.0), vzip1q_s32(b.0, d.0));
            let (high_ac, high_bd) = (vzip2q_s32(a.0, c.0), vzip2q_s32(b.0, d.0));
            [
                vzip1q_s32(low_ac, low_bd),
                vzip2q_s32(low_ac, low_bd),
                vzip1q_s32(high_ac, high_bd),
                vzip2q_s32(high_ac, high_bd),
            ]
            .map(Self)
        })
    }
}

impl Vector<WIDTH> for Neon {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(neon!(vdupq_n_s32(value)))
    }

    #[inline(always)]
    fn load(values: &[i32; WIDTH]) -> Self {
        Self(neon!(transmute::<[i32; WIDTH], int32x4_t>(*values)))
    }

    #[inline(always)]
    fn store(self, values: &mut [i32; WIDTH]) {
        *values = neon!(transmute::<int32x4_t, [i32; WIDTH]>(self.0));
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(neon!(vaddq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(neon!(vsubq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(neon!(vmulq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(neon!(vminq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(neon!(vmaxq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn if_positive(self, yes: Self, no: Self) -> Self {
        Self(neon!(vbslq_s32(vcgtzq_s32(self.0), yes.0, no.0)))
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        neon!(vmaxvq_s32(self.0)) > 0
    }

    #[inline(always)]
    fn times<const BITS: i32>(self, other: Self) -> Self {
        Self::round::<BITS>(self.products(other))
    }

    #[inline(always)]
    fn sum_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        let (first, second) = (a.products(b), c.products(d));
        Self::round::<BITS>(neon!([vaddq_s64(first[0], second[0]), vaddq_s64(first[1], second[1])]))
    }

    #[inline(always)]
    fn floor_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        let (first, second) = (a.products(b), c.products(d));
        Self(neon!(vshrn_high_n_s64::<BITS>(
            vshrn_n_s64::<BITS>(vaddq_s64(first[0], second[0])),
            vaddq_s64(first[1], second[1])
        )))
    }

    #[inline(always)]
    fn gather(speeds: &[Speed], slots: &[u32; WIDTH]) -> [Self; 3] {
        let [x, y, rim, _] = Self::transposed(slots.map(|slot| Self::load(&speeds[slot as usize].0)));
        [x, y, rim]
    }

    #[inline(always)]
    fn scatter(speeds: &mut [Speed], slots: &[u32; WIDTH], [x, y, rim]: [Self; 3]) {
        for (body, &slot) in Self::transposed([x, y, rim, Self::splat(0)]).into_iter().zip(slots) {
            body.store(&mut speeds[slot as usize].0);
        }
    }
}
