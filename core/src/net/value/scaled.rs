//! Numbers as whole multiples of a unit, which take fewer bytes than a float.

/// The parts of one that games round to: decimals, the ranges of a byte, and at the end those of an `Fx`.
pub const SCALES: [f64; 9] = [1.0, 10.0, 100.0, 127.0, 255.0, 1000.0, 1024.0, 10_000.0, 4_294_967_296.0];

/// Twice the multiple, plus one if it is negative. `None` unless [`unpack`] gives exactly the number back.
pub fn pack(number: f64, scale: f64) -> Option<u64> {
    let multiple = (number.abs() * scale + 0.5) as u64;
    let is_exact = multiple < 1 << 52 && multiple as f64 / scale == number.abs();
    is_exact.then(|| 2 * multiple + u64::from(number.is_sign_negative()))
}

pub fn unpack(packed: u64, scale: f64) -> f64 {
    let size = (packed >> 1) as f64 / scale;
    if packed & 1 == 1 { -size } else { size }
}

/// Moves the sign to the lowest bit, so that small negative numbers are small too.
pub fn zigzag(whole: i128) -> u128 {
    ((whole << 1) ^ (whole >> 127)).cast_unsigned()
}

pub fn unzigzag(packed: u128) -> i128 {
    (packed >> 1).cast_signed() ^ -(packed & 1).cast_signed()
}
