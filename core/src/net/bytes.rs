//! Numbers, byte strings and sparse changes, as packets, messages and files hold them.

use alloc::vec::Vec;

use crate::limits::MAX_NAME_BYTES;

/// Unsigned LEB128.
pub(super) fn put_number(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

/// The sign goes in the lowest bit, so that a small negative number is short too.
pub(super) fn put_signed(out: &mut Vec<u8>, value: i64) {
    put_number(out, ((value << 1) ^ (value >> 63)).cast_unsigned());
}

/// Four bytes, so that the size of a packet never depends on a random id.
pub(super) fn put_id(out: &mut Vec<u8>, id: u32) {
    out.extend_from_slice(&id.to_le_bytes());
}

/// Bytes, after their length.
pub(super) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Writes the items of a list that have changed. `put` writes one, or nothing if it is as it was.
///
/// Each group of seven items has a byte with a bit for each. Its top bit says that another group follows.
pub(super) fn put_changes(out: &mut Vec<u8>, count: usize, put: &mut dyn FnMut(&mut Vec<u8>, usize)) {
    let mut mask = out.len();
    out.push(0);
    let (mut last_mask, mut end) = (mask, out.len());
    for index in 0..count {
        if index > 0 && index % 7 == 0 {
            out[mask] |= 0x80;
            mask = out.len();
            out.push(0);
        }
        let before = out.len();
        put(out, index);
        if out.len() > before {
            out[mask] |= 1 << (index % 7);
            (last_mask, end) = (mask, out.len());
        }
    }
    out[last_mask] &= 0x7f;
    out.truncate(end);
}

/// Writes the bytes of `new` that differ from `old`. A leading zero announces the length.
pub(super) fn put_delta(out: &mut Vec<u8>, old: &[u8], new: &[u8]) {
    // Without a change the first mask is zero too, so the length has to be given.
    if old.len() != new.len() || old == new {
        out.push(0);
        put_number(out, new.len() as u64);
    }
    put_changes(out, new.len(), &mut |out, index| {
        if new[index] != old.get(index).copied().unwrap_or(0) {
            out.push(new[index]);
        }
    });
}

/// The unread part of untrusted bytes. Every read is `None` if they end too soon or break a limit.
pub(super) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(taken)
    }

    pub fn byte(&mut self) -> Option<u8> {
        Some(self.take(1)?[0])
    }

    pub fn flag(&mut self) -> Option<bool> {
        Some(self.number(1)? == 1)
    }

    pub fn id(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    pub fn name(&mut self) -> Option<&'a str> {
        core::str::from_utf8(self.bytes(MAX_NAME_BYTES)?).ok()
    }

    pub fn number(&mut self, limit: u64) -> Option<u64> {
        let (mut value, mut shift) = (0, 0);
        while shift < 64 {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return (value <= limit).then_some(value);
            }
            shift += 7;
        }
        None
    }

    pub fn signed(&mut self) -> Option<i64> {
        self.number(u64::MAX).map(|folded| (folded >> 1).cast_signed() ^ -(folded & 1).cast_signed())
    }

    pub fn count(&mut self, limit: usize) -> Option<usize> {
        self.number(limit as u64).map(|count| count as usize)
    }

    pub fn bytes(&mut self, limit: usize) -> Option<&'a [u8]> {
        let length = self.count(limit)?;
        self.take(length)
    }

    /// Reads what [`put_changes`] wrote, and gives `read` the index of each changed item.
    pub fn changes(&mut self, read: &mut dyn FnMut(&mut Self, usize) -> Option<()>) -> Option<()> {
        let mut first = 0;
        loop {
            let mask = self.byte()?;
            for bit in 0..7 {
                if mask >> bit & 1 == 1 {
                    read(self, first + bit)?;
                }
            }
            if mask < 0x80 {
                return Some(());
            }
            first += 7;
        }
    }

    /// Applies what [`put_delta`] wrote.
    pub fn delta(&mut self, bytes: &mut Vec<u8>, limit: usize) -> Option<()> {
        if let [0, rest @ ..] = self.0 {
            self.0 = rest;
            bytes.resize(self.count(limit)?, 0);
        }
        self.changes(&mut |cursor, index| {
            *bytes.get_mut(index)? = cursor.byte()?;
            Some(())
        })
    }

    pub fn end(&self) -> Option<()> {
        self.0.is_empty().then_some(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_delta_leads_to_the_new_bytes(old in vec(0..2_u8, 0..24), new in vec(0..2_u8, 0..24)) {
            let mut late_change = old.clone();
            late_change.iter_mut().skip(15).for_each(|byte| *byte ^= 1);
            for new in [&new, &old, &late_change] {
                let (mut delta, mut bytes) = (Vec::new(), old.clone());
                put_delta(&mut delta, &old, new);
                let mut cursor = Cursor(&delta);
                prop_assert!(cursor.delta(&mut bytes, 24).is_some() && cursor.end().is_some());
                prop_assert_eq!(&bytes, new);
            }
        }
    }
}
