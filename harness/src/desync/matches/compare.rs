//! Where the runs of a match part, and in which inputs, commands and fields.

use super::{MatchFile, MatchPlayer, Run};
use crate::Result;
use crate::desync::compare::Found;
use crate::desync::{Contrast, Field, MoveDifference};
use crate::engine::FieldDifference;
use crate::engine::game::State;
use crate::engine::replay::PlayerMove;

/// How two states of a tick differ.
pub fn contrast(tick: u64, [a, b]: [&str; 2]) -> Contrast {
    let field = |FieldDifference { scope, name, field, expected, actual }| Field {
        scope,
        name,
        field,
        a: expected,
        b: actual,
    };
    let fields = State::parse(a).diff(&State::parse(b)).into_iter().map(field).collect();
    Contrast { states_at: Some(tick), fields, ..Contrast::default() }
}

/// Compares two replays on the ticks that both have. An input may differ some ticks before any field does.
pub fn compare(player: &mut MatchPlayer, sides: [(&MatchFile, &Run); 2]) -> Result<Found> {
    let [(_, a), (_, b)] = sides;
    let shared = a.shared_with(b);
    if shared.is_empty() {
        return Ok(None);
    }
    let ticks = [*shared.start(), *shared.end()];
    let moves_at = |tick| differing_moves([a, b].map(|run| &run.at(tick).players[..]));
    // A replay does not hold the commands that led to its first tick.
    let moved = shared.skip(1).find(|&tick| !moves_at(tick).is_empty());
    let parted = a.parts_from(b);
    let Some(tick) = moved.into_iter().chain(parted).min() else { return Ok(Some((ticks, None))) };
    let states_at = parted.unwrap_or(tick);
    let mut state =
        |(file, _)| player.state_at(file, states_at).map_err(|failure| player.blame(file, failure));
    let fields = contrast(states_at, [&state(sides[0])?, &state(sides[1])?]);
    let moves = if moved == Some(tick) { moves_at(tick) } else { Vec::new() };
    Ok(Some((ticks, Some((tick, Contrast { moves, ..fields })))))
}

fn differing_moves([a, b]: [&[PlayerMove]; 2]) -> Vec<MoveDifference> {
    let only_in_b = b.iter().filter(|player| a.iter().all(|other| other.name != player.name));
    let mut found = Vec::new();
    for PlayerMove { name, .. } in a.iter().chain(only_in_b) {
        let sides = [a, b].map(|players| players.iter().find(|player| player.name == *name));
        let inputs = sides.map(|side| side.map_or("(not in the match)".into(), |own| own.input.clone()));
        let commands = sides.map(|side| match side.filter(|own| !own.commands.is_empty()) {
            Some(own) => own.commands.join(", "),
            None => "(none)".into(),
        });
        for (what, [a, b]) in [("input", inputs), ("commands", commands)] {
            found.extend((a != b).then(|| MoveDifference { player: name.clone(), what, a, b }));
        }
    }
    found
}
