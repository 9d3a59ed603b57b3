//! The project's performance targets, held against what was measured.

use crate::Results;
use crate::catalog::{NAMES, PILES_AND_PYRAMIDS};
use crate::engines::Engine::{self, Box2d, Box2dWasm, Isostep, IsostepWasm, Rapier, RapierWasm};
use crate::growth::{SLEEPERS, Size};
use crate::matches::Played;
use crate::race::{Entry, Race, Timing};

pub struct Target {
    pub what: String,
    /// `None` if this run left out what it takes.
    pub measured: Option<f64>,
    /// Met at or below this.
    pub limit: f64,
    pub unit: &'static str,
    pub decimals: usize,
}

impl Target {
    pub fn verdict(&self) -> &'static str {
        match self.measured {
            None => "not measured",
            Some(value) if value <= self.limit => "met",
            Some(_) => "**missed**",
        }
    }
}

/// Picks a timing out of an entry.
pub type Measure = fn(&Entry) -> Option<&Timing>;
pub const STEP: Measure = |entry| Some(&entry.step);
pub const ROLLBACK: Measure = |entry| entry.rollback.as_ref();

pub fn ratio(race: &Race, measure: Measure, [ours, peer]: [Engine; 2]) -> Option<f64> {
    Some(measure(race.entry(ours)?)?.over(measure(race.entry(peer)?)?))
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

fn largest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

fn times(what: &str, measured: Option<f64>, limit: f64) -> Target {
    Target { what: what.into(), measured, limit, unit: "×", decimals: 2 }
}

fn count(what: &str, measured: Option<f64>, limit: f64, unit: &'static str) -> Target {
    Target { what: what.into(), measured, limit, unit, decimals: 0 }
}

impl Results {
    /// A figure for each of the scenes, or nothing: a mean over fewer scenes answers another question.
    fn over(&self, scenes: &[&str], figure: impl Fn(&Race) -> Option<f64>) -> Option<Vec<f64>> {
        scenes.iter().map(|name| figure(self.races.iter().find(|race| race.scene == *name)?)).collect()
    }

    fn mean_ratio(&self, scenes: &[&str], measure: Measure, pair: [Engine; 2]) -> Option<f64> {
        self.over(scenes, |race| ratio(race, measure, pair)).map(|ratios| geometric_mean(&ratios))
    }

    fn size_targets(&self, bytes_per_body: f64, module_kb: f64) -> [Target; 3] {
        let snapshot = |scene| {
            let bytes = self.over(&[scene], |race| {
                Some(race.entry(Isostep)?.snapshot_bytes? as f64 / race.bodies as f64)
            });
            count(
                &format!("Snapshot of {scene}, per body"),
                bytes.map(|bytes| bytes[0]),
                bytes_per_body,
                " B",
            )
        };
        let module = self.module.as_ref().map(|module| module.gzipped as f64 / 1000.0);
        [snapshot("pyramid20"), snapshot("pile1000"), count("Wasm module, gzipped", module, module_kb, " kB")]
    }

    fn worst_growth(&self, growth: fn(&Size, &Size) -> f64) -> Option<f64> {
        self.sizes.windows(2).map(|pair| growth(&pair[0], &pair[1])).reduce(f64::max)
    }

    pub fn targets(&self) -> Vec<Target> {
        let (native, wasm) = ([Isostep, Rapier], [IsostepWasm, RapierWasm]);
        let worst = self.over(&NAMES, |race| ratio(race, STEP, native)).map(|ratios| largest(&ratios));
        let allocations = self.over(&NAMES, |race| Some(race.entry(Isostep)?.allocations? as f64));
        let asleep = self.sleep.as_ref().map(|sleep| 100.0 * sleep.asleep.over(&sleep.awake));
        let mut targets = vec![
            times("Native step against Rapier", self.mean_ratio(&NAMES, STEP, native), 1.0),
            times(
                "Native step against Rapier, piles and pyramids alone",
                self.mean_ratio(PILES_AND_PYRAMIDS, STEP, native),
                1.0,
            ),
            times("Native step against Rapier, worst scene", worst, 1.3),
            times("Wasm step against Rapier wasm", self.mean_ratio(&NAMES, STEP, wasm), 0.8),
            times("Native rollback frame against Rapier", self.mean_ratio(&NAMES, ROLLBACK, native), 0.7),
            times("Wasm rollback frame against Rapier wasm", self.mean_ratio(&NAMES, ROLLBACK, wasm), 0.5),
        ];
        targets.extend(self.size_targets(200.0, 250.0));
        targets.extend([
            times(
                "Time for ten times the bodies, worst",
                self.worst_growth(|small, large| large.step.over(&small.step)),
                13.0,
            ),
            times(
                "Memory for ten times the bodies, worst",
                self.worst_growth(|small, large| large.heap_bytes / small.heap_bytes),
                11.0,
            ),
            count(
                "Allocations in steady steps and saves",
                allocations.map(|counts| counts.iter().sum()),
                0.0,
                "",
            ),
            Target {
                unit: "%",
                ..times(&format!("Step of {SLEEPERS} bodies asleep against awake"), asleep, 5.0)
            },
        ]);
        targets.extend([(4, 4.0), (32, 10.0)].map(|(players, limit)| {
            let played = self.matches.iter().filter(|played| played.case.players == players);
            let worst = played.map(Played::kilobytes_per_second).reduce(f64::max);
            let what = format!("Received by a guest among {players} players, worst");
            Target { decimals: 1, ..count(&what, worst, limit, " kB/s") }
        }));
        targets
    }

    pub fn further_aims(&self) -> Vec<Target> {
        let mut aims = vec![
            times("Native step against Box2D", self.mean_ratio(&NAMES, STEP, [Isostep, Box2d]), 1.0),
            times(
                "Wasm step against Box2D wasm",
                self.mean_ratio(&NAMES, STEP, [IsostepWasm, Box2dWasm]),
                1.0,
            ),
            times(
                "Native rollback frame against Box2D",
                self.mean_ratio(&NAMES, ROLLBACK, [Isostep, Box2d]),
                0.5,
            ),
        ];
        aims.extend(self.size_targets(140.0, 157.0));
        aims
    }
}
