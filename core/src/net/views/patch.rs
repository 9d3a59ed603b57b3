//! The changes between two strings of bytes, such as two ticks of a game's state.
//!
//! A patch is a count of edits. Each copies some of the old bytes, adds new ones, and moves on in the old ones by any
//! distance. The rest is copied at the end.

use alloc::vec;
use alloc::vec::Vec;

use crate::net::bytes::{Cursor, put_bytes, put_number, put_signed};

/// A shorter run of equal bytes is cheaper to send again than to refer to.
const MIN_RUN: usize = 4;
/// A number that changes grows or shrinks by few bytes. So for the first `NEAR_BYTES` of a change, its end is looked
/// for at these distances from where it would be if the length had stayed.
const NEAR_SHIFTS: [isize; 7] = [0, 1, -1, 2, -2, 3, -3];
const NEAR_BYTES: usize = 12;
/// Beyond that, runs are found anywhere by their first so many bytes.
const KEY_BYTES: usize = 8;

pub fn write(out: &mut Vec<u8>, old: &[u8], new: &[u8]) {
    let (mut edits, mut count) = (Vec::new(), 0);
    let mut finder = RunFinder { old, new, index: Vec::new() };
    let (mut from, mut to) = (0, 0);
    loop {
        let copied = run_length(&old[from..], &new[to..]);
        (from, to) = (from + copied, to + copied);
        if from == old.len() && to == new.len() {
            break;
        }
        let (next_from, next_to) = finder.next_run(from, to);
        put_number(&mut edits, copied as u64);
        put_bytes(&mut edits, &new[to..next_to]);
        put_signed(&mut edits, next_from as i64 - from as i64);
        (from, to, count) = (next_from, next_to, count + 1);
    }
    put_number(out, count);
    out.extend(edits);
}

/// It gives `None` for a malformed patch, or a result of more than `limit` bytes.
pub fn apply(cursor: &mut Cursor<'_>, old: &[u8], limit: usize) -> Option<Vec<u8>> {
    let (mut new, mut from) = (Vec::with_capacity(old.len()), 0_usize);
    for _ in 0..cursor.number(u64::MAX)? {
        let copied = old.get(from..)?.get(..cursor.count(limit.checked_sub(new.len())?)?)?;
        new.extend_from_slice(copied);
        new.extend_from_slice(cursor.bytes(usize::MAX)?);
        from = (from + copied.len()).checked_add_signed(cursor.signed()?.try_into().ok()?)?;
    }
    new.extend_from_slice(old.get(from..)?);
    (new.len() <= limit).then_some(new)
}

fn run_length(one: &[u8], other: &[u8]) -> usize {
    let (words, others) = (one.as_chunks::<8>().0, other.as_chunks::<8>().0);
    let start = 8 * words.iter().zip(others).take_while(|(one, other)| one == other).count();
    start + one[start..].iter().zip(&other[start..]).take_while(|(one, other)| one == other).count()
}

struct RunFinder<'a> {
    old: &'a [u8],
    new: &'a [u8],
    /// A place in `old` for each hash of a key. It is built only for a change that needs it.
    index: Vec<u32>,
}

impl RunFinder<'_> {
    /// Where the next run of equal bytes begins in each, after a difference. Without one it gives their ends.
    fn next_run(&mut self, from: usize, to: usize) -> (usize, usize) {
        let (old, new) = (self.old, self.new);
        // An entity that comes or goes changes the length by much, and its neighbours would be false near runs.
        let is_shifted = (old.len() - from).abs_diff(new.len() - to) > NEAR_BYTES;
        for end in to..new.len() {
            let is_near = end - to < NEAR_BYTES;
            let near = NEAR_SHIFTS.iter().filter(|_| is_near);
            let near = near.filter_map(|&shift| (from + end - to).checked_add_signed(shift));
            let far = (is_shifted || !is_near).then(|| self.look_up(end)).flatten();
            let runs =
                near.chain(far).filter_map(|start| Some((run_length(old.get(start..)?, &new[end..]), start)));
            let reaches_ends = |length, start| start + length == old.len() && end + length == new.len();
            if let Some((length, start)) = runs.max()
                && (length >= MIN_RUN || reaches_ends(length, start))
            {
                let before = old[..start].iter().rev().zip(new[to..end].iter().rev());
                let earlier = before.take_while(|(one, other)| one == other).count();
                return (start - earlier, end - earlier);
            }
        }
        (old.len(), new.len())
    }

    fn look_up(&mut self, at: usize) -> Option<usize> {
        let bits = self.old.len().max(16).next_power_of_two().ilog2() + 1;
        let hash = |key: &[u8; KEY_BYTES]| {
            (u64::from_le_bytes(*key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
        };
        if self.index.is_empty() {
            self.index = vec![0; 1 << bits];
            for start in 0..self.old.len() {
                self.old[start..].first_chunk().inspect(|key| self.index[hash(key)] = start as u32);
            }
        }
        Some(self.index[hash(self.new[at..].first_chunk()?)] as usize)
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;
    use alloc::string::String;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn size(old: &[u8], new: &[u8]) -> usize {
        let mut patch = Vec::new();
        write(&mut patch, old, new);
        let mut cursor = Cursor(&patch);
        assert_eq!(apply(&mut cursor, old, new.len()).as_deref(), Some(new));
        assert!(cursor.end().is_some());
        patch.len()
    }

    #[test]
    fn a_patch_costs_what_changed_and_not_what_stayed() {
        let units = |ids: &mut dyn Iterator<Item = u32>, hurt: u32| {
            let unit = |id: u32| {
                format!(r#"{{"id":"unit {}","hp":{}}},"#, id * 7919, if id == hurt { 9 } else { 100 })
            };
            ids.map(unit).collect::<String>().into_bytes()
        };
        let all = units(&mut (1..200), 0);
        assert_eq!(size(&all, &all), 1);
        assert!(size(&all, &units(&mut (1..200), 50)) <= 7);
        assert!(size(&all, &units(&mut (1..200).filter(|&id| id != 20), 0)) <= 16);
        assert!(size(&all, &units(&mut (1..20).chain([900]).chain(20..200), 150)) <= 40);
    }

    #[test]
    fn a_patch_cannot_grow_past_the_limit() {
        let (old, new, mut patch) = ([7; 100], [7; 10_000], Vec::new());
        write(&mut patch, &old, &new);
        assert_eq!(apply(&mut Cursor(&patch), &old, 9_999), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_patch_leads_to_the_new_bytes(parts in vec(vec(0..3_u8, 0..40), 4)) {
            let old = parts[..3].concat();
            size(&old, &parts[3]);
            size(&old, &[&parts[2][..], &parts[3], &parts[0]].concat());
            size(&old, &[&parts[0][..], &parts[3], &parts[2]].concat());
        }
    }
}
