//! Times all engines on one scene, taking turns, so that a change in the machine's speed hits them alike.

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

use crate::engines::{Engine, ROLLBACK_STEPS, SnapshotSize, Subject, Work};
use crate::quality::{self, Quality};
use crate::scene::{Kind, Scene};
use crate::{Result, heap};

/// CPU seconds after which matter.js is timed although it has not settled. It is in no target.
const MATTER_PATIENCE: f64 = 3.0;

/// Rollback frames that fill the ring of saves and let every buffer reach its size.
pub const WARM_UP_FRAMES: u32 = 3;

/// How long to measure.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub settle_ticks: u32,
    pub rounds: usize,
}

impl Effort {
    pub const FULL: Self = Self { settle_ticks: 600, rounds: 15 };
    pub const QUICK: Self = Self { settle_ticks: 240, rounds: 7 };
}

/// CPU seconds for one operation, in each round.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Timing(Vec<f64>);

impl Timing {
    fn quartile(&self, n: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() * n / 4]
    }

    pub fn median(&self) -> f64 {
        self.quartile(2)
    }

    /// The fastest and the slowest round.
    pub fn range(&self) -> [f64; 2] {
        [f64::min, f64::max].map(|pick| self.0.iter().copied().reduce(pick).unwrap_or(f64::NAN))
    }

    /// The interquartile range as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.quartile(3) - self.quartile(1)) / self.median()
    }

    /// The ratio within each round.
    pub fn ratios(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours / theirs).collect())
    }

    /// The median of the ratios within each round, which holds steady when the machine's speed does not.
    pub fn over(&self, other: &Self) -> f64 {
        self.ratios(other).median()
    }
}

/// One engine's figures for one scene.
pub struct Entry {
    pub engine: Engine,
    /// The tick of `quality`.
    pub settled_tick: u32,
    pub quality: Quality,
    pub snapshot: Option<SnapshotSize>,
    pub step: Timing,
    pub rollback: Option<Timing>,
    /// In the timed rollback frames. Only Rust engines in this process can be counted.
    pub allocations: Option<u64>,
}

pub struct Race {
    pub scene: String,
    pub bodies: usize,
    pub is_sealed: bool,
    /// How many steps, each with a save, the allocations were counted over.
    pub saved_steps: usize,
    pub entries: Vec<Entry>,
}

impl Race {
    pub fn entry(&self, engine: Engine) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.engine == engine)
    }
}

/// The CPU seconds that some work takes this thread.
pub fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = ThreadTime::now();
    work().map(|()| start.elapsed().as_secs_f64())
}

/// Gives each of `count` contestants a turn in every round, with another going first each time.
pub fn take_turns(
    count: usize,
    rounds: usize,
    mut turn: impl FnMut(usize) -> Result<f64>,
) -> Result<Vec<Timing>> {
    let mut samples = vec![Timing::default(); count];
    for round in 0..rounds {
        for index in (round..round + count).map(|i| i % count) {
            samples[index].0.push(turn(index)?);
        }
    }
    Ok(samples)
}

fn settle(engine: Engine, subject: &mut dyn Subject, ticks: u32) -> Result<u32> {
    let (mut tick, mut seconds) = (0, 0.0);
    while tick < ticks && (engine != Engine::Matter || seconds < MATTER_PATIENCE) {
        seconds += 10.0 * subject.time(Work::Step, 10)?;
        tick += 10;
    }
    Ok(tick)
}

pub fn run(scene: &Scene, engines: &[Engine], effort: Effort) -> Result<Race> {
    let settle_ticks = scene.timed_from.unwrap_or(effort.settle_ticks);
    let (mut subjects, mut entries) = (Vec::new(), Vec::new());
    for &engine in engines {
        let Some(scene) = engine.version_of(scene) else { continue };
        let mut subject = engine.load(&scene)?;
        let settled_tick = settle(engine, subject.as_mut(), settle_ticks)?;
        entries.push(Entry {
            engine,
            settled_tick,
            quality: quality::judge(&scene, settled_tick, subject.as_mut())?,
            snapshot: engine.has_snapshots().then(|| subject.snapshot_size()).transpose()?,
            step: Timing::default(),
            rollback: None,
            allocations: None,
        });
        subjects.push((subject, scene));
    }
    let bodies: Vec<_> = scene.contents(settle_ticks as usize).0.into_iter().flatten().collect();
    let dynamic = bodies.iter().filter(|body| body.kind == Kind::Dynamic).count();

    // A turn is long enough for the clock and the caches, and covers the same ticks for every engine but
    // matter.js, which would take most of the run.
    let steps = (16_000 / dynamic).clamp(4, 80) as u32;
    let steps_of = |engine| if engine == Engine::Matter { steps.div_ceil(10) } else { steps };
    let step_times = take_turns(subjects.len(), effort.rounds, |i| {
        subjects[i].0.time(Work::Step, steps_of(entries[i].engine))
    })?;
    for ((entry, (subject, scene)), time) in entries.iter_mut().zip(&mut subjects).zip(step_times) {
        entry.step = time;
        if scene.timed_from.is_some() {
            entry.settled_tick += effort.rounds as u32 * steps_of(entry.engine);
            entry.quality = quality::judge(scene, entry.settled_tick, subject.as_mut())?;
        }
    }

    let frames = (8_000 / bodies.len() / ROLLBACK_STEPS).clamp(1, 8) as u32;
    let mut savers: Vec<_> =
        entries.iter_mut().zip(&mut subjects).filter(|(e, _)| e.engine.has_snapshots()).collect();
    for (_, (subject, _)) in &mut savers {
        subject.time(Work::ROLLBACK, WARM_UP_FRAMES)?;
    }
    let rollback_times = take_turns(savers.len(), effort.rounds, |i| {
        let (entry, (subject, _)) = &mut savers[i];
        let before = heap::allocations();
        let seconds = subject.time(Work::ROLLBACK, frames)?;
        if matches!(entry.engine, Engine::Isostep | Engine::Rapier) {
            *entry.allocations.get_or_insert(0) += heap::allocations() - before;
        }
        Ok(seconds)
    })?;
    for ((entry, _), time) in savers.into_iter().zip(rollback_times) {
        entry.rollback = Some(time);
    }
    let saved_steps = effort.rounds * frames as usize * ROLLBACK_STEPS;
    Ok(Race {
        scene: scene.name.clone(),
        bodies: bodies.len(),
        is_sealed: scene.is_sealed(),
        saved_steps,
        entries,
    })
}
