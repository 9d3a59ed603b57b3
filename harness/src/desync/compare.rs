//! Compares two replays or snapshots on the ticks that both have.

use isostep::Snapshot;
use isostep::replay::Replay;

use super::simulator::recorded_state;
use super::{Contrast, Recording};

/// The ticks compared, and the first that differs with how.
pub type Found = Option<([u64; 2], Option<(u64, Contrast)>)>;

/// The indices of two recordings, and how they compare.
pub type Compared = ([usize; 2], Result<Found, isostep::Error>);

/// Compares each recording with the first. Two that it shows no fault in may still differ on ticks that it lacks, and
/// then they are listed too.
pub fn compare_all(recordings: &[&Recording]) -> Vec<Compared> {
    let between = |a: usize, b: usize| ([a, b], compare(recordings[a], recordings[b]));
    let differs = |(_, found): &Compared| matches!(found, Ok(Some((_, Some(_)))));
    let mut all: Vec<_> = (1..recordings.len()).map(|index| between(0, index)).collect();
    let replays = all.iter().filter(|own| !differs(own)).map(|&([_, index], _)| index);
    let replays: Vec<_> =
        replays.filter(|&index| matches!(recordings[index], Recording::Replay(_))).collect();
    for (count, &later) in replays.iter().enumerate() {
        all.extend(replays[..count].iter().map(|&earlier| between(earlier, later)).find(differs));
    }
    all
}

fn compare(a: &Recording, b: &Recording) -> Result<Found, isostep::Error> {
    match (a, b) {
        (Recording::Snapshot(a), Recording::Snapshot(b)) => {
            Ok(Some(([a.tick(); 2], (a != b).then(|| (a.tick(), Contrast::of_states(a, b))))))
        }
        (Recording::Snapshot(a), Recording::Replay(b)) => {
            at_one_tick(a, b, |own| Contrast::of_states(a, own))
        }
        (Recording::Replay(a), Recording::Snapshot(b)) => {
            at_one_tick(b, a, |own| Contrast::of_states(own, b))
        }
        (Recording::Replay(a), Recording::Replay(b)) => {
            let ticks = [a.first_tick().max(b.first_tick()), a.last_tick().min(b.last_tick())];
            if ticks[0] > ticks[1] {
                return Ok(None);
            }
            Ok(Some((ticks, a.diff_using(b, &mut recorded_state)?.map(|found| (found.tick, found.into())))))
        }
    }
}

/// `contrast` takes the replay's state.
fn at_one_tick(
    snapshot: &Snapshot,
    replay: &Replay,
    contrast: impl FnOnce(&Snapshot) -> Contrast,
) -> Result<Found, isostep::Error> {
    let tick = snapshot.tick();
    Ok(match replay.hash_at(tick) {
        None => None,
        Some(hash) if hash == snapshot.hash_under(replay.rules_version()) => Some(([tick; 2], None)),
        Some(_) => Some((
            [tick; 2],
            Some((tick, recorded_state(replay, tick)?.as_ref().map(contrast).unwrap_or_default())),
        )),
    })
}
