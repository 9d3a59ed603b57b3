//! A state as a checksum. Match replays hold these, so they never change.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{Collection, Output, Scalar, build};

/// A digest of any serializable value that is the same on every platform. It allocates nothing.
///
/// The order of a map or a `HashSet` does not count. Fields that serde skips are not covered.
///
/// ```
/// use std::collections::HashSet;
///
/// let (up, down): (HashSet<_>, HashSet<_>) = ((0..100).collect(), (0..100).rev().collect());
/// assert_eq!(isostep::net::checksum(&up), isostep::net::checksum(&down));
/// ```
///
/// # Panics
/// If the value's `Serialize` fails. A digest of the rest would hide a desync.
pub fn checksum(value: &(impl Serialize + ?Sized)) -> u64 {
    match build(value) {
        Ok(Digest(digest)) => mix(0, digest),
        Err(why) => panic!("the game's state cannot be serialized for its checksum: {why}"),
    }
}

/// Folds a word into a digest with the mixing function of SplitMix64. A change to either alone always shows.
#[inline]
pub(in crate::net) fn mix(digest: u64, word: u64) -> u64 {
    let mixed = (digest.rotate_left(1) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

// Arbitrary words that keep apart values of different kinds.
const NULL: u64 = 0x243f_6a88_85a3_08d3;
const SOME: u64 = 0x1319_8a2e_0370_7344;
const VARIANT: u64 = 0xa409_3822_299f_31d0;
const COLLECTION: u64 = 0x082e_fa98_ec4e_6c89;

/// A number is its own digest, and is mixed by whatever holds it.
struct Digest(u64);

#[inline]
fn wide(bits: u128, fits_a_word: bool) -> u64 {
    if fits_a_word { bits as u64 } else { mix(mix(COLLECTION, (bits >> 64) as u64), bits as u64) }
}

#[inline]
fn float(number: f64) -> u64 {
    // Processors give a NaN different bits.
    if number.is_nan() { u64::MAX } else { number.to_bits() }
}

impl Output for Digest {
    const IS_READABLE: bool = false;
    type Parts = u64;

    #[inline]
    fn scalar(scalar: Scalar<'_>) -> Self {
        Self(match scalar {
            Scalar::Null => NULL,
            Scalar::Bool(flag) => flag.into(),
            Scalar::Byte(byte) => byte.into(),
            Scalar::Signed(whole) => wide(whole.cast_unsigned(), i64::try_from(whole).is_ok()),
            Scalar::Unsigned(whole) => wide(whole, u64::try_from(whole).is_ok()),
            Scalar::Single(number) => float(number.into()),
            Scalar::Double(number) => float(number),
            Scalar::Text(text) | Scalar::Decimal(text) => xxh3_64(text.as_bytes()),
            Scalar::Bytes(bytes) => xxh3_64(bytes),
        })
    }

    #[inline]
    fn some(contents: Self) -> Self {
        Self(mix(SOME, contents.0))
    }

    #[inline]
    fn variant(index: u32, _: &'static str, contents: Option<Self>) -> Self {
        let variant = mix(VARIANT, index.into());
        Self(contents.map_or(variant, |contents| mix(variant, contents.0)))
    }

    #[inline]
    fn add(digest: &mut u64, collection: Collection, key: Option<Self>, value: Self) {
        *digest = match collection {
            Collection::List | Collection::Struct => mix(*digest, value.0),
            // A sum has no order.
            _ => digest.wrapping_add(mix(mix(COLLECTION, key.map_or(0, |key| key.0)), value.0)),
        };
    }

    #[inline]
    fn finish(digest: u64, _: Collection) -> Self {
        Self(digest ^ COLLECTION)
    }

    /// A field's place says which it is, so names cost nothing, and renaming one keeps old replays valid.
    #[inline]
    fn field_name(_: &'static str) -> Self {
        Self(0)
    }

    #[inline]
    fn skip_field(digest: &mut u64) {
        *digest = mix(*digest, NULL);
    }
}
