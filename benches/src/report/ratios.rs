//! isostep's times over its peers', and their means.

use crate::Results;
use crate::catalog::NAMES;
use crate::engines::Engine::{self, Box2d, Box2dWasm, Isostep, IsostepWasm, Rapier, RapierWasm};
use crate::race::{Entry, Race, Timing};

/// Picks a timing out of an entry.
pub type Measure = fn(&Entry) -> Option<&Timing>;
pub const STEP: Measure = |entry| Some(&entry.step);
pub const ROLLBACK: Measure = |entry| entry.rollback.as_ref();

pub const COMPARISONS: [(&str, Measure, [Engine; 2]); 7] = [
    ("Step", STEP, [Isostep, Rapier]),
    ("Step", STEP, [Isostep, Box2d]),
    ("Step", STEP, [IsostepWasm, RapierWasm]),
    ("Step", STEP, [IsostepWasm, Box2dWasm]),
    ("Rollback", ROLLBACK, [Isostep, Rapier]),
    ("Rollback", ROLLBACK, [Isostep, Box2d]),
    ("Rollback", ROLLBACK, [IsostepWasm, RapierWasm]),
];

/// The peers copy every tile with each save, which alone would carry a mean of rollback frames.
pub const WITHOUT_TILES: &[&str] = NAMES.as_slice().split_at(NAMES.len() - 1).0;

pub fn ratio(race: &Race, measure: Measure, [ours, peer]: [Engine; 2]) -> Option<f64> {
    Some(measure(race.entry(ours)?)?.over(measure(race.entry(peer)?)?))
}

/// A value, with the least and the most of those that it sums up.
#[derive(Clone, Copy)]
pub struct Figure {
    pub value: f64,
    pub range: Option<[f64; 2]>,
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self { value, range: None }
    }
}

impl Figure {
    pub fn worst(values: &[f64]) -> Option<Self> {
        let [least, most] = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick));
        Some(Self { value: most?, range: Some([least?, most?]) })
    }

    pub fn geometric_mean(values: &[f64]) -> Option<Self> {
        let value = (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp();
        Some(Self { value, ..Self::worst(values)? })
    }

    /// The median of the rounds.
    pub fn median(rounds: &Timing) -> Self {
        Self { value: rounds.median(), range: Some(rounds.range()) }
    }
}

impl Results {
    /// A figure for each of the scenes, or nothing: a mean over fewer scenes answers another question.
    pub(super) fn over(&self, scenes: &[&str], figure: impl Fn(&Race) -> Option<f64>) -> Option<Vec<f64>> {
        scenes.iter().map(|name| figure(self.races.iter().find(|race| race.scene == *name)?)).collect()
    }

    pub(super) fn mean_ratio(&self, scenes: &[&str], measure: Measure, pair: [Engine; 2]) -> Option<Figure> {
        Figure::geometric_mean(&self.over(scenes, |race| ratio(race, measure, pair))?)
    }

    pub(super) fn worst_ratio(&self, measure: Measure, pair: [Engine; 2]) -> Option<Figure> {
        Figure::worst(&self.over(&NAMES, |race| ratio(race, measure, pair))?)
    }
}
