//! isostep alone, natively: how time and memory grow with the number of bodies, and what sleep saves.

use crate::engines::isostep::Isostep;
use crate::engines::{InProcess, Subject, Work};
use crate::race::{Effort, Timing, take_turns};
use crate::{Result, catalog, heap};

/// The heaps start at rest, so this is enough for every contact to carry its load.
const SETTLE_TICKS: u32 = 30;

/// Bodies that are still awake by then are timed as they are, and reported.
const SLEEP_TICKS: u32 = 600;

pub const SLEEPERS: u32 = 10_000;

pub struct Size {
    pub bodies: u32,
    pub step: Timing,
    /// Everything that the world holds on the heap, scratch included.
    pub heap_bytes: f64,
}

pub struct Sleep {
    pub awake: Timing,
    pub asleep: Timing,
    pub still_awake: usize,
}

fn settled_heaps(bodies: u32, sleep: bool) -> Result<InProcess<Isostep>> {
    let scene = catalog::heaps(bodies, sleep);
    let mut subject = InProcess::new(Isostep::new(&scene)?, &scene);
    subject.time(Work::Step, SETTLE_TICKS)?;
    Ok(subject)
}

pub fn scaling(effort: Effort) -> Result<Vec<Size>> {
    let mut worlds = Vec::new();
    for bodies in [1_000, 10_000, 100_000] {
        let before = heap::live_bytes();
        let subject = settled_heaps(bodies, false)?;
        let heap_bytes = (heap::live_bytes() - before) as f64;
        worlds.push((bodies, heap_bytes, subject));
    }
    let times = take_turns(worlds.len(), effort.rounds, |i| {
        let (bodies, _, subject) = &mut worlds[i];
        subject.time(Work::Step, 100_000 / *bodies)
    })?;
    let sizes = worlds.iter().zip(times);
    Ok(sizes.map(|(&(bodies, heap_bytes, _), time)| Size { bodies, step: time, heap_bytes }).collect())
}

pub fn sleep(effort: Effort) -> Result<Sleep> {
    let mut worlds = [settled_heaps(SLEEPERS, false)?, settled_heaps(SLEEPERS, true)?];
    for _ in (SETTLE_TICKS..SLEEP_TICKS).step_by(10) {
        if worlds[1].awake_bodies()? > 0 {
            worlds[1].time(Work::Step, 10)?;
        }
    }
    let still_awake = worlds[1].awake_bodies()?;
    let times = take_turns(2, effort.rounds, |i| worlds[i].time(Work::Step, 5))?;
    Ok(Sleep { awake: times[0].clone(), asleep: times[1].clone(), still_awake })
}
