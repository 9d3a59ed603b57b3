//! Two replays or snapshots in one picture, and where they part.

use isostep::{BodyKind, World};
use serde::Serialize;
use serde_json::{Value, json};

use super::Item;
use crate::desync::compare::Found;
use crate::desync::simulator::recorded_state;
use crate::desync::{Contrast, NO_FIELDS, ROWS_SHOWN, Recording, Table};
use crate::engine::Scope;

/// The body to open on is looked for among this many of the differences.
const MOST_SUBJECTS: usize = 50;

#[derive(Serialize)]
pub struct Parting {
    pub tick: u64,
    /// The body that it is about.
    body: Option<BodyRef>,
    tables: Vec<Table>,
}

/// As in `js/pages/viewer/pairing.ts`.
#[derive(Serialize)]
struct BodyRef {
    side: usize,
    /// Its name, or else its id.
    body: Value,
}

/// Each side is a file's index, name and contents. The error says why they cannot be compared.
pub fn item(
    [a, b]: [(usize, &str, &Recording); 2],
    found: Result<Found, isostep::Error>,
) -> Result<Item, String> {
    let is_snapshot = |recording: &Recording| matches!(recording, Recording::Snapshot(_));
    let found = match (a.2, b.2) {
        (Recording::Snapshot(a), Recording::Snapshot(b)) if a.tick() != b.tick() => None,
        _ => found.map_err(|error| error.to_string())?,
    };
    let is_one_tick = is_snapshot(a.2) || is_snapshot(b.2);
    let item = of(found, is_one_tick, |tick| [a.2, b.2].map(|recording| world_at(recording, tick)))?;
    Ok(Item { name: format!("{} and {}", a.1, b.1), sources: vec![a.0, b.0], ..item })
}

/// An item that still lacks its name and its sources. `worlds_at` gives both sides on a tick.
pub fn of(
    found: Found,
    is_one_tick: bool,
    worlds_at: impl FnOnce(u64) -> [Option<World>; 2],
) -> Result<Item, String> {
    let ([first, last], difference) = found.ok_or("they have no tick in common")?;
    let Some((tick, contrast)) = difference else {
        let span = if first == last { format!("tick {first}") } else { format!("ticks {first} to {last}") };
        return Ok(Item { about: format!("They are identical on {span}"), ..Item::default() });
    };
    let about = match (is_one_tick, tick == first) {
        (true, _) => format!("They differ at tick {tick}"),
        (false, true) => format!("They differ already at tick {tick}, the first that both have"),
        (false, false) => format!("They first differ at tick {tick}"),
    };
    let body = culprit(&contrast, &worlds_at(contrast.states_at.unwrap_or(tick)));
    let parting = Some(Parting { tick, body, tables: contrast.tables(["A", "B"], ROWS_SHOWN) });
    let notes = contrast.states_at.is_none().then(|| NO_FIELDS.into()).into_iter().collect();
    Ok(Item { about, parting, notes, ..Item::default() })
}

fn world_at(recording: &Recording, tick: u64) -> Option<World> {
    Some(match recording {
        Recording::Snapshot(snapshot) => World::from_snapshot(snapshot),
        Recording::Replay(replay) => World::from_snapshot(&recorded_state(replay, tick).ok()??),
    })
}

/// The body to open on. Of those that the differing commands and fields are about, it is the first whose own fields
/// differ, or else the first that can move.
fn culprit(contrast: &Contrast, worlds: &[Option<World>; 2]) -> Option<BodyRef> {
    let fields = || contrast.fields.iter().filter(|field| field.field != "id");
    let commanded =
        contrast.commands.iter().flat_map(|command| &command.bodies).map(|name| (Scope::Body, name));
    let subjects = commanded.chain(fields().map(|field| (field.scope, &field.name))).take(MOST_SUBJECTS);
    let label = |name: Option<&str>, id: String| name.map_or(id, String::from);
    let mut candidates = Vec::new();
    for (scope, name) in subjects {
        for (side, world) in
            worlds.iter().enumerate().filter_map(|(side, world)| Some((side, world.as_ref()?)))
        {
            let joint = world
                .joints()
                .find(|own| scope == Scope::Joint && label(own.name(), own.id().to_string()) == *name);
            for body in world.bodies() {
                let own = label(body.name(), body.id().to_string());
                if scope.involves(name, &own)
                    || joint.is_some_and(|joint| [joint.body_a(), joint.body_b()].contains(&body.id()))
                {
                    let differs = fields().any(|field| field.scope == Scope::Body && field.name == own);
                    let named = body.name().map_or_else(|| json!(body.id().to_bits()), |name| json!(name));
                    candidates
                        .push(((!differs, body.kind() == BodyKind::Static), BodyRef { side, body: named }));
                }
            }
        }
    }
    candidates.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, body)| body)
}
