//! Integer rounding. Halves go away from zero, so negating the input negates the result: with floor,
//! resting stacks creep and mirrored scenes part ways.

/// `value / 2^bits`, rounded. `bits` is in `1..=62`.
#[inline(always)]
pub(crate) const fn round_shift(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1)) + (value >> 63)) >> bits
}

/// `value * 2^exponent`, rounded when the exponent is negative.
#[inline(always)]
pub(crate) const fn scale(value: i64, exponent: i32) -> i64 {
    if exponent >= 0 { value * (1 << exponent) } else { round_shift(value, exponent.unsigned_abs()) }
}

/// `value / divisor`, rounded. The divisor is positive.
#[inline(always)]
pub(crate) const fn round_div(value: i64, divisor: i64) -> i64 {
    (value + value.signum() * (divisor / 2)) / divisor
}

/// `value` held within `-limit..=limit`.
#[inline(always)]
pub(crate) fn bound(value: i64, limit: i64) -> i64 {
    value.max(-limit).min(limit)
}

/// Narrows a value that the caller has bounded. Checked builds prove the bound.
#[inline(always)]
pub(crate) const fn narrow(value: i64) -> i32 {
    debug_assert!(value as i32 as i64 == value, "a value left its 32-bit format");
    value as i32
}
