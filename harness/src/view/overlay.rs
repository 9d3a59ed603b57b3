//! Two replays or snapshots in one picture, and where they part.

use isostep::{BodyId, BodyKind, World};
use serde::Serialize;

use super::Item;
use crate::desync::compare::compare;
use crate::desync::simulator::recorded_state;
use crate::desync::{Contrast, NO_FIELDS, ROWS_SHOWN, Recording, Table};
use crate::engine::Scope;

#[derive(Serialize)]
pub struct Parting {
    pub tick: u64,
    /// The id of the body that it is about.
    body: Option<u32>,
    tables: Vec<Table>,
}

/// Each side is a file's index, name and contents. The error says why they cannot be compared.
pub fn item([a, b]: [(usize, &str, &Recording); 2]) -> Result<Item, String> {
    let is_snapshot = |recording: &Recording| matches!(recording, Recording::Snapshot(_));
    let found = match (a.2, b.2) {
        (Recording::Snapshot(a), Recording::Snapshot(b)) if a.tick() != b.tick() => None,
        (a, b) => compare(a, b).map_err(|error| error.to_string())?,
    };
    let ([first, last], difference) = found.ok_or("they have no tick in common")?;
    let (name, sources) = (format!("{} and {}", a.1, b.1), vec![a.0, b.0]);
    let Some((tick, contrast)) = difference else {
        let span = if first == last { format!("tick {first}") } else { format!("ticks {first} to {last}") };
        let about = format!("They are identical on {span}");
        return Ok(Item { name, about, sources, parting: None, star: None, notes: Vec::new() });
    };
    let about = match (is_snapshot(a.2) || is_snapshot(b.2), tick == first) {
        (true, _) => format!("They differ at tick {tick}"),
        (false, true) => format!("They differ already at tick {tick}, the first that both have"),
        (false, false) => format!("They first differ at tick {tick}"),
    };
    let worlds = [a.2, b.2].map(|recording| world_at(recording, contrast.states_at.unwrap_or(tick)));
    let body = culprit(&contrast, &worlds.iter().flatten().collect::<Vec<_>>()).map(BodyId::to_bits);
    let parting = Some(Parting { tick, body, tables: contrast.tables(["A", "B"], ROWS_SHOWN) });
    let notes = contrast.states_at.is_none().then(|| NO_FIELDS.into()).into_iter().collect();
    Ok(Item { name, about, sources, parting, star: None, notes })
}

fn world_at(recording: &Recording, tick: u64) -> Option<World> {
    Some(match recording {
        Recording::Snapshot(snapshot) => World::from_snapshot(snapshot),
        Recording::Replay(replay) => World::from_snapshot(&recorded_state(replay, tick).ok()??),
    })
}

/// The body of the first command that differs, or else of the first field. One that can move is preferred.
fn culprit(contrast: &Contrast, worlds: &[&World]) -> Option<BodyId> {
    let commanded =
        contrast.commands.iter().flat_map(|command| &command.bodies).map(|name| (Scope::Body, name));
    let mut fields: Vec<_> = contrast.fields.iter().map(|field| (field.scope, &field.name)).collect();
    fields.sort_by_key(|&(scope, _)| scope != Scope::Body);
    let find = |world: &World, scope: Scope, name: &str| {
        let label = |name: Option<&str>, id: String| name.map_or(id, String::from);
        if scope == Scope::Joint {
            return Some(
                world.joints().find(|own| label(own.name(), own.id().to_string()) == name)?.body_b(),
            );
        }
        let named =
            world.bodies().filter(|own| scope.involves(name, &label(own.name(), own.id().to_string())));
        Some(named.min_by_key(|own| own.kind() == BodyKind::Static)?.id())
    };
    commanded.chain(fields).find_map(|(scope, name)| worlds.iter().find_map(|world| find(world, scope, name)))
}
