//! What the harness asks of a game with a view, to find its leaks, and what it gets back.
//!
//! A *trial* changes one kind of thing that a viewer cannot see, in a copy of the match, and looks at their view again.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Saved;
use super::peer::Seat;

/// Asks for every trial of one viewer at one tick.
#[derive(Debug, Serialize)]
pub struct TrialRequest<'a> {
    pub from: &'a Saved,
    pub viewer: Seat,
    /// Where a trial has a choice, such as of a direction, this makes it.
    pub round: u32,
}

/// Views are in the form that [`Engine::diff`](super::Engine::diff) reads.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TrialReply {
    /// The view if nothing is changed: at once, and after a step.
    pub now: Box<RawValue>,
    pub later: Box<RawValue>,
    pub trials: Vec<Trial>,
    /// The fields of the view that hold a hidden body's id.
    #[serde(default)]
    pub hidden_ids: Vec<String>,
    /// Whether the game itself has the seed of every match.
    #[serde(default)]
    pub has_fixed_seed: bool,
}

#[derive(Debug, Deserialize)]
pub struct Trial {
    /// What was changed, as a noun phrase.
    pub cause: String,
    /// Tells apart the ways of changing that.
    pub way: u32,
    pub now: Sight,
    /// After a step with the same inputs. `None` if the rules could not be expected to go on alike.
    pub later: Option<Sight>,
}

/// What a viewer gets after a change.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Sight {
    /// Nothing can be concluded: something came into view or left it, or the game could not take the change.
    Void,
    Same,
    /// The view, which may be the same if only its packets differ.
    Differs(Box<RawValue>),
}
