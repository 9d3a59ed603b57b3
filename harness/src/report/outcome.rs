//! What a report concludes.

use serde::{Deserialize, Serialize};

use crate::Outcome;

/// Whether a use of the simulation would be safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Safe,
    Unsafe,
    #[default]
    Inconclusive,
}

impl Verdict {
    /// As in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Unsafe => "unsafe",
            Self::Inconclusive => "inconclusive",
        }
    }

    /// What it means for the exit status.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Safe => Outcome::Success,
            Self::Unsafe => Outcome::Different,
            Self::Inconclusive => Outcome::Inconclusive,
        }
    }
}

/// A verdict for each way of networking a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Uses {
    pub lockstep: Verdict,
    pub rollback: Verdict,
    pub prediction: Verdict,
}

impl Uses {
    /// Each with its name, and what it needs.
    pub fn list(self) -> [(&'static str, Verdict, &'static str); 3] {
        [
            ("Lockstep", self.lockstep, "equal steps on every platform"),
            (
                "Rollback",
                self.rollback,
                "exact restores on each platform; between unlike peers, lockstep too",
            ),
            ("Prediction", self.prediction, "both, and saves that cross platforms"),
        ]
    }
}

/// Saves from one machine of a merge, which a platform of another must be able to restore.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Crossing {
    pub saved_on: String,
    pub restored_on: String,
    /// Why they were not crossed. `None` if they were, on the merging machine's runtime of that name.
    pub not_crossed: Option<String>,
}

/// How a run compares with a stored one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BaselineResult {
    pub changes: Vec<Change>,
    /// Sentences on what the baseline holds and this run did not cover.
    pub gaps: Vec<String>,
    /// Sentences on what this run covered and the baseline does not hold.
    pub notes: Vec<String>,
}

/// A scene that no longer runs as it did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub scene: String,
    /// The scene's digest in this run, since two scenes may share a name.
    #[serde(default)]
    pub digest: String,
    /// The first that changed. `None` if only the digest of all ticks shows a change.
    pub tick: Option<u32>,
    pub causes: Vec<Cause>,
    /// The same in words.
    pub sentence: String,
}

/// What differs from when a baseline was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Scene,
    /// isostep's simulation rules.
    Rules,
    /// The version of another engine, or of a package that the game depends on.
    Package,
    /// None of the others: the code of the game or adapter.
    Game,
}
