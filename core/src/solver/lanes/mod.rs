//! Vectors of 32-bit integers. Every form gives the same bits; the scalar one defines them.

#[cfg(target_arch = "x86_64")]
mod doubled;
mod scalar;
mod speed;

#[cfg(target_arch = "x86_64")]
#[path = "avx2.rs"]
mod wide;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[path = "neon.rs"]
mod wide;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[path = "simd128.rs"]
mod wide;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
#[path = "none.rs"]
mod wide;

pub(super) use scalar::run as run_single;
pub(super) use wide::{WIDTH, run as run_wide};

use super::bodies::Speed;
use crate::math::round::narrow;

/// Whether the scalar lanes are built. Wasm with simd128 leaves them out, to keep the module small.
pub(super) const HAS_SCALAR: bool = !cfg!(all(target_arch = "wasm32", target_feature = "simd128"));

/// The instructions that the solver runs on. The choice changes its speed and never its results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lanes {
    /// The widest that this processor has: AVX2, NEON or wasm's simd128.
    #[default]
    Widest,
    /// Portable code, one contact at a time. In wasm with simd128 it is the same as `Widest`.
    Scalar,
}

impl Lanes {
    /// What this choice means here: `avx2`, `neon`, `simd128` or `scalar`.
    pub fn name(self) -> &'static str {
        if self.is_wide() { wide::NAME } else { "scalar" }
    }

    /// Runs plain code where the compiler may use these instructions for it. `work` must be inlined.
    #[inline(always)]
    pub(crate) fn vectorize(self, work: impl FnOnce()) {
        #[cfg(target_arch = "x86_64")]
        if self.is_wide() {
            return wide::with_avx2(work);
        }
        work();
    }

    pub(super) fn is_wide(self) -> bool {
        !HAS_SCALAR || (self == Self::Widest && wide::is_available())
    }
}

/// Reads a value from memory. Left to itself, the compiler would take it out of a vector or fold it into longer code.
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
#[allow(unsafe_code, reason = "only a volatile read stays a plain load")]
#[inline(always)]
fn opaque<T: Copy>(value: &T) -> T {
    // SAFETY: a reference is aligned and points to a value.
    unsafe { core::ptr::read_volatile(value) }
}

/// A pass over batches that are `N` wide, written once for every form of [`Vector`].
pub(super) trait Kernel<const N: usize> {
    /// Must be inlined, to be compiled with the lanes' target features.
    fn run<V: Vector<N>>(self);
}

/// `N` integers. Products are summed in 64 bits and rounded once, halves away from zero.
pub(super) trait Vector<const N: usize>: Copy {
    fn splat(value: i32) -> Self;
    fn load(values: &[i32; N]) -> Self;
    fn store(self, values: &mut [i32; N]);
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// A product that fits 32 bits.
    fn mul(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn if_positive(self, yes: Self, no: Self) -> Self;
    fn any_positive(self) -> bool;
    /// `self * other / 2^BITS`.
    fn times<const BITS: i32>(self, other: Self) -> Self;
    /// `(a * b + c * d) / 2^BITS`.
    fn sum_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self;
    /// The same rounded down, which is cheaper, for a sum that a mirror leaves as it is.
    fn floor_of_products<const BITS: i32>(a: Self, b: Self, c: Self, d: Self) -> Self;
    /// The x, y and rim speeds of the slots.
    fn gather(speeds: &[Speed], slots: &[u32; N]) -> [Self; 3];
    /// A slot that appears twice is not dynamic, so both lanes write the same values.
    fn scatter(speeds: &mut [Speed], slots: &[u32; N], parts: [Self; 3]);

    /// As [`times`](Self::times), except that a negative result may be one higher. That is cheaper.
    #[inline(always)]
    fn times_if_positive<const BITS: i32>(self, other: Self) -> Self {
        self.times::<BITS>(other)
    }

    /// The same value, for a product. In wasm the compiler widens a factor early if it is used before a branch too,
    /// or comes straight from another product. The product then takes three multiplications in place of one.
    #[inline(always)]
    fn kept_narrow(self) -> Self {
        self
    }

    /// Loads a factor of a product, and [keeps it narrow](Self::kept_narrow).
    #[inline(always)]
    fn factor(values: &[i32; N]) -> Self {
        Self::load(values)
    }

    /// Hints that an item will soon be read.
    #[inline(always)]
    fn prefetch<T>(_item: *const T) {}

    #[inline(always)]
    fn neg(self) -> Self {
        Self::splat(0).sub(self)
    }

    #[inline(always)]
    fn within(self, limit: Self) -> Self {
        self.min(limit).max(limit.neg())
    }

    /// `2^BITS / self`, rounded down, for lanes where that fits 31 bits. No instruction set divides integers side by side.
    #[inline(always)]
    fn inverse<const BITS: i32>(self) -> Self {
        let mut values = [0; N];
        self.store(&mut values);
        for value in &mut values {
            *value = narrow(((1u64 << BITS) / u64::from(value.cast_unsigned())) as i64);
        }
        Self::load(&values)
    }
}
