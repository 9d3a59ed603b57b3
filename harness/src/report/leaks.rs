//! What the search for leaks in a game's view found.

use serde::{Deserialize, Serialize};

/// The trials of all seeds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LeakSummary {
    /// How many changes had their views compared.
    pub trials: u32,
    /// One for each field.
    pub found: Vec<Leak>,
    /// The same for the fields that `--reveals` allows.
    pub revealed: Vec<Leak>,
    /// Sentences on what may be a leak, or kept one from being found. They are among the report's reservations.
    pub doubts: Vec<String>,
    /// Sentences that are among its warnings.
    pub notes: Vec<String>,
    /// Why the search ended early.
    pub incomplete: Option<String>,
}

/// A field of a view that follows something outside that view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Leak {
    /// Its path, with `*` for a name, an id or an index.
    pub field: String,
    /// What was changed.
    pub follows: String,
    /// Whether it takes a step of the rules to show.
    pub through_rules: bool,
    /// Where it first showed.
    pub scene: String,
    pub tick: u32,
    pub player: String,
}

impl Leak {
    /// Such as "`state.x`, which follows the position of hidden bodies through the rules".
    pub fn describe(&self) -> String {
        let way = if self.through_rules { " through the rules" } else { "" };
        format!("`{}`, which follows {}{way}", self.field, self.follows)
    }

    pub fn sentence(&self) -> String {
        format!("{}: a leak. At tick {}, {} is sent {}.", self.scene, self.tick, self.player, self.describe())
    }
}
