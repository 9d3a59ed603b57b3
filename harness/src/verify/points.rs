//! Choosing the ticks to restore at.

use std::cmp::Reverse;
use std::collections::BTreeSet;

const POINTS: u32 = 16;
/// How many of the points go to the ticks with the most contact changes.
const BUSIEST: usize = 8;

/// Sixteen ticks of `1..=ticks`, ascending, or all of them if there are fewer: the busiest, where a
/// restore has the most to lose, and an even spread.
pub fn restore_points(ticks: u32, contact_changes: &[u32]) -> Vec<u32> {
    let mut busy: Vec<_> =
        (0..=ticks).zip(contact_changes).skip(1).filter(|&(_, &count)| count > 0).collect();
    busy.sort_by_key(|&(tick, count)| (Reverse(count), tick));
    let mut points: BTreeSet<u32> = busy.iter().take(BUSIEST).map(|&(tick, _)| tick).collect();

    let wanted = POINTS.min(ticks);
    let spread = wanted - points.len() as u32;
    let even = (1..=spread).map(|index| (u64::from(ticks) * u64::from(index)).div_ceil(spread.into()) as u32);
    // Where the two kinds coincide, the earliest ticks make up the number.
    for tick in even.chain(1..=ticks) {
        if points.len() as u32 == wanted {
            break;
        }
        points.insert(tick);
    }
    points.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_busiest_ticks_are_among_sixteen() {
        let mut changes = vec![1; 601];
        (changes[0], changes[77], changes[600], changes[301]) = (99, 9, 8, 7);
        let points = restore_points(600, &changes);
        assert_eq!(points.len(), 16);
        assert!([77, 301, 600].iter().all(|tick| points.contains(tick)) && !points.contains(&0));
    }

    #[test]
    fn an_engine_without_contact_counts_gets_an_even_spread() {
        assert_eq!(restore_points(160, &[]), (1..=16).map(|index| 10 * index).collect::<Vec<_>>());
    }

    #[test]
    fn a_short_run_is_restored_at_every_tick() {
        assert_eq!(restore_points(3, &[0, 2, 0, 1]), [1, 2, 3]);
    }
}
