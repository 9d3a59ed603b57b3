//! One lane. With overflow checks and debug assertions on, it is the shadow computation that proves that
//! no lane of the wide forms wraps.

use super::{Kernel, Vector};
use crate::math::round::{narrow, round_shift};
use crate::solver::bodies::Speed;

pub(in crate::solver) fn run(kernel: impl Kernel<1>) {
    kernel.run::<Scalar>();
}

#[derive(Clone, Copy)]
pub(super) struct Scalar(i32);

impl Scalar {
    #[inline(always)]
    fn product(self, other: Self) -> i64 {
        i64::from(self.0) * i64::from(other.0)
    }
}

impl Vector<1> for Scalar {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn load(values: &[i32; 1]) -> Self {
        Self(values[0])
    }

    #[inline(always)]
    fn store(self, values: &mut [i32; 1]) {
        values[0] = self.0;
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn if_positive(self, yes: Self, no: Self) -> Self {
        if self.0 > 0 { yes } else { no }
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        self.0 > 0
    }

    #[inline(always)]
    fn times<const BITS: i32>(self, other: Self) -> Self {
        Self(narrow(round_shift(self.product(other), BITS as u32)))
    }

    #[inline(always)]
    fn sum_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        Self(narrow(round_shift(a.product(b) + c.product(d), BITS as u32)))
    }

    #[inline(always)]
    fn floor_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self {
        Self(narrow((a.product(b) + c.product(d)) >> BITS))
    }

    #[inline(always)]
    fn gather(speeds: &[Speed], slots: &[u32; 1]) -> [Self; 3] {
        let Speed([x, y, rim, _]) = speeds[slots[0] as usize];
        [Self(x), Self(y), Self(rim)]
    }

    #[inline(always)]
    fn scatter(speeds: &mut [Speed], slots: &[u32; 1], [x, y, rim]: [Self; 3]) {
        speeds[slots[0] as usize] = Speed([x.0, y.0, rim.0, 0]);
    }
}
