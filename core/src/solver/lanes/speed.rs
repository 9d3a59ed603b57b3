//! Sums of one body's velocity. Elsewhere the compiler vectorises them, but the wasm module is built without that.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::{Vector, wide::Simd128};
use crate::solver::bodies::Speed;

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
impl Speed {
    #[inline(always)]
    pub(in crate::solver) fn plus(self, other: Self) -> Self {
        self.with(other, |own, other| own + other)
    }

    #[inline(always)]
    pub(in crate::solver) fn minus(self, other: Self) -> Self {
        self.with(other, |own, other| own - other)
    }

    #[inline(always)]
    pub(in crate::solver) fn within(self, limit: i32) -> Self {
        self.with(self, |own, _| own.clamp(-limit, limit))
    }

    #[inline(always)]
    pub(in crate::solver) fn max(self, other: Self) -> Self {
        self.with(other, i32::max)
    }

    #[inline(always)]
    pub(in crate::solver) fn add_to(self, sums: &mut [i64; 4]) {
        *sums = core::array::from_fn(|part| sums[part] + i64::from(self.0[part]));
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Speed {
    #[inline(always)]
    fn of(vector: Simd128) -> Self {
        let mut speed = Self::default();
        vector.store(&mut speed.0);
        speed
    }

    #[inline(always)]
    pub(in crate::solver) fn plus(self, other: Self) -> Self {
        Self::of(Simd128::load(&self.0).add(Vector::load(&other.0)))
    }

    #[inline(always)]
    pub(in crate::solver) fn minus(self, other: Self) -> Self {
        Self::of(Simd128::load(&self.0).sub(Vector::load(&other.0)))
    }

    #[inline(always)]
    pub(in crate::solver) fn within(self, limit: i32) -> Self {
        Self::of(Simd128::load(&self.0).within(Vector::splat(limit)))
    }

    #[inline(always)]
    pub(in crate::solver) fn max(self, other: Self) -> Self {
        Self::of(Simd128::load(&self.0).max(Vector::load(&other.0)))
    }

    #[inline(always)]
    pub(in crate::solver) fn add_to(self, sums: &mut [i64; 4]) {
        Simd128::load(&self.0).add_to(sums);
    }
}
