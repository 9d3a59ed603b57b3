//! The comparisons that a report lists.

use serde::{Deserialize, Serialize};

/// One comparison of two runs that should be the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    pub kind: CheckKind,
    pub identical: bool,
    pub first_different_tick: Option<u32>,
    /// What a run from a save threw, in place of going on.
    pub error: Option<String>,
}

impl Check {
    pub fn of(kind: CheckKind, first_different_tick: Option<u32>) -> Self {
        Self { kind, identical: first_different_tick.is_none(), first_different_tick, error: None }
    }
}

/// What was compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CheckKind {
    /// The platform's hashes with the reference's. Only a divergence has this kind.
    Platforms,
    /// A second run in the same process with the first.
    Repeat,
    /// A run in a new process with the same run in a process that had made others.
    Alone,
    /// A run that goes through bytes into a fresh world on every tick with a straight one.
    RoundTrip,
    /// The reference's snapshot, restored on this platform, with the straight run.
    RestoreFromReference,
    /// This platform's snapshot, restored on the reference, with the straight run.
    RestoreOnReference,
    /// The run after each restore point with the straight run.
    Drift,
    /// This platform's snapshot, restored in a process in which nothing has run, with the straight run.
    LateJoin,
    /// A run that is given extreme random numbers, times and locales with the straight run.
    Extremes,
    /// A run with overflow checks and debug assertions. It is listed only if it panicked.
    Assertions,
    /// A guest or a restored host of a real match with its host.
    Match,
    /// The replay of that match with its host, if the game has a view.
    Replay,
}

impl CheckKind {
    /// What was done to the run that is compared, in a few words that fit no other check.
    pub fn label(self) -> &'static str {
        match self {
            Self::Platforms => "on another platform",
            Self::Repeat => "run a second time",
            Self::RoundTrip => "reloaded on every tick",
            Self::RestoreFromReference => "loaded from the reference's save",
            Self::RestoreOnReference => "saved here, loaded on the reference",
            Self::Drift => "restored once",
            Self::LateJoin => "loaded in a fresh process",
            Self::Extremes => "given extreme chance and clocks",
            Self::Alone => "run alone in a process",
            Self::Assertions => "built with checks",
            Self::Match => "played in a match",
            Self::Replay => "replayed after a match",
        }
    }

    /// A noun phrase that names the check to a reader.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Platforms => "the run",
            Self::Repeat => "a second run in the same process",
            Self::RoundTrip => "a run saved and reloaded on every tick",
            Self::RestoreFromReference => "a run from the reference's snapshot",
            Self::RestoreOnReference => "the reference's run from this platform's snapshot",
            Self::Drift => "a restored run",
            Self::LateJoin => "a run restored in a fresh process",
            Self::Extremes => "a run with extreme random numbers, clocks and locales",
            Self::Alone => "a run in a process that had played no other",
            Self::Assertions => "a run with overflow checks and debug assertions",
            Self::Match => "a peer of a real match",
            Self::Replay => "the replay of a real match",
        }
    }
}
