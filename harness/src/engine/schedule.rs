//! Who plays when. Straight runs and the real match follow the same schedule, in every language.
//!
//! It does not depend on the length of a run, and never changes, because baselines depend on it.

use serde::Serialize;

pub const DEFAULT_PLAYERS: u32 = 3;
const NAMES: [&str; 8] = ["ann", "bob", "cyd", "dee", "eve", "fay", "gus", "hal"];
/// The tick at which the second player joins.
const LATE_JOIN: u32 = 120;
/// The ticks at which the last player leaves, and comes back.
const ABSENCE: [u32; 2] = [480, 900];

/// A player's time in the match: the steps from tick `from` up to tick `until`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Stay {
    pub name: String,
    pub from: u32,
    pub until: u32,
}

/// The stays of at least two players, in order of joining.
pub fn schedule(players: u32) -> Vec<Stay> {
    let mut stays = Vec::new();
    for index in 0..players {
        let name =
            NAMES.get(index as usize).map_or_else(|| format!("player{}", index + 1), |&name| name.into());
        let stay = |from, until| Stay { name: name.clone(), from, until };
        let from = if index == 1 { LATE_JOIN } else { 0 };
        if index + 1 == players {
            stays.extend([stay(from, ABSENCE[0]), stay(ABSENCE[1], u32::MAX)]);
        } else {
            stays.push(stay(from, u32::MAX));
        }
    }
    stays.sort_by_key(|stay| stay.from);
    stays
}
