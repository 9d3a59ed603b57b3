//! Times all engines on one scene, taking turns, so that a change in the machine's speed hits them alike.

use crate::engines::{Engine, ROLLBACK_STEPS, Subject};
use crate::quality::{self, Quality};
use crate::scene::Scene;
use crate::{Result, heap};

/// CPU seconds after which matter.js is timed although it has not settled. It is in no target.
const MATTER_PATIENCE: f64 = 4.0;

/// How long to measure.
#[derive(Clone, Copy)]
pub struct Effort {
    pub settle_ticks: u32,
    pub rounds: usize,
}

impl Effort {
    pub const FULL: Self = Self { settle_ticks: 600, rounds: 15 };
    pub const QUICK: Self = Self { settle_ticks: 240, rounds: 7 };
}

/// CPU seconds for one operation, in each round.
#[derive(Clone, Default)]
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

    /// The interquartile range as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.quartile(3) - self.quartile(1)) / self.median()
    }

    /// The median of the ratios within each round, which holds steady when the machine's speed does not.
    pub fn over(&self, other: &Self) -> f64 {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours / theirs).collect()).median()
    }
}

/// One engine's figures for one scene.
pub struct Entry {
    pub engine: Engine,
    /// The tick of `quality` and `snapshot_bytes`, at which timing began.
    pub settled_tick: u32,
    pub quality: Quality,
    pub snapshot_bytes: Option<usize>,
    pub step: Timing,
    pub rollback: Option<Timing>,
    /// In the timed rollback frames. Only Rust engines in this process can be counted.
    pub allocations: Option<u64>,
}

pub struct Race {
    pub scene: String,
    pub bodies: usize,
    /// How many steps, each with a save, the allocations were counted over.
    pub saved_steps: usize,
    pub entries: Vec<Entry>,
}

impl Race {
    pub fn entry(&self, engine: Engine) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.engine == engine)
    }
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
        seconds += subject.time_steps(10)?;
        tick += 10;
    }
    Ok(tick)
}

pub fn run(scene: &Scene, engines: &[Engine], effort: Effort) -> Result<Race> {
    let mut subjects = Vec::new();
    let mut settled = Vec::new();
    for &engine in engines {
        let Some(mut subject) = engine.load(scene)? else { continue };
        let tick = settle(engine, subject.as_mut(), effort.settle_ticks)?;
        let bytes = engine.has_snapshots().then(|| subject.snapshot_bytes()).transpose()?;
        settled.push((engine, tick, quality::judge(scene, &subject.poses()?), bytes));
        subjects.push(subject);
    }

    // A turn is long enough for the clock and the caches, and covers the same ticks for every engine but
    // matter.js, which would take most of the run.
    let steps = (16_000 / scene.dynamic_bodies().count()).clamp(4, 80) as u32;
    let step_times = take_turns(subjects.len(), effort.rounds, |i| {
        let steps = if settled[i].0 == Engine::Matter { steps.div_ceil(10) } else { steps };
        Ok(subjects[i].time_steps(steps)? / f64::from(steps))
    })?;
    let mut entries: Vec<_> = (settled.into_iter().zip(step_times))
        .map(|((engine, settled_tick, quality, snapshot_bytes), step)| Entry {
            engine,
            settled_tick,
            quality,
            snapshot_bytes,
            step,
            rollback: None,
            allocations: None,
        })
        .collect();

    let frames = (8_000 / scene.bodies.len() / ROLLBACK_STEPS).clamp(1, 8) as u32;
    let mut savers: Vec<_> =
        entries.iter_mut().zip(&mut subjects).filter(|(e, _)| e.engine.has_snapshots()).collect();
    for (_, subject) in &mut savers {
        // Fills the ring of saves and lets every buffer reach its size.
        subject.time_rollbacks(2)?;
    }
    let rollback_times = take_turns(savers.len(), effort.rounds, |i| {
        let (entry, subject) = &mut savers[i];
        let before = heap::allocations();
        let seconds = subject.time_rollbacks(frames)?;
        if matches!(entry.engine, Engine::Isostep | Engine::Rapier) {
            *entry.allocations.get_or_insert(0) += heap::allocations() - before;
        }
        Ok(seconds / f64::from(frames))
    })?;
    for ((entry, _), time) in savers.into_iter().zip(rollback_times) {
        entry.rollback = Some(time);
    }
    let saved_steps = effort.rounds * frames as usize * ROLLBACK_STEPS;
    Ok(Race { scene: scene.name.clone(), bodies: scene.bodies.len(), saved_steps, entries })
}
