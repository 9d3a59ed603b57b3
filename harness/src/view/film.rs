//! A match as the page holds it. The page does not have the game, so it gets the states that the game made.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use isostep::{Snapshot, World};
use serde::Serialize;
use serde_json::{Value, json};

use super::source::spread;
use crate::description::point;
use crate::desync::matches::Run;
use crate::drawing::{Picture, points_down};
use crate::engine::game::State;

/// Each tick on which a value changes, with its new JSON text, or `None` if it is gone.
#[derive(Clone, Default, Serialize)]
struct Timeline(Vec<(u64, Option<String>)>);

impl Timeline {
    fn set(&mut self, tick: u64, value: Option<&str>) {
        if self.0.last().and_then(|(_, last)| last.as_deref()) != value {
            self.0.push((tick, value.map(String::from)));
        }
    }
}

/// What one player did, on every tick of a replay.
#[derive(Clone, Default, Serialize)]
pub struct Player {
    name: String,
    input: Timeline,
    /// All those of one tick make one value.
    commands: Timeline,
}

/// In order of first joining.
pub fn players(run: &Run) -> Vec<Player> {
    let mut players: Vec<Player> = Vec::new();
    for (tick, played) in run.span().zip(&run.ticks) {
        for own in &played.players {
            if players.iter().all(|player| player.name != own.name) {
                players.push(Player { name: own.name.clone(), ..Player::default() });
            }
        }
        for player in &mut players {
            let own = played.players.iter().find(|own| own.name == player.name);
            player.input.set(tick, own.map(|own| &*own.input));
            let given = own.filter(|own| !own.commands.is_empty());
            player.commands.0.extend(given.map(|own| (tick, Some(own.commands.join(", ")))));
        }
    }
    players
}

/// The states of some ticks of a match, or of what one player saw of it.
#[derive(Clone, Default)]
pub struct Film {
    /// Each later world is a delta from this.
    start: Option<Snapshot>,
    deltas: Vec<(u64, Vec<u8>)>,
    /// The game's own, by path.
    fields: BTreeMap<String, Timeline>,
}

impl Film {
    /// Ticks must ascend. A state whose world cannot be read is left out.
    pub fn add(&mut self, state: &str) {
        let state = State::parse(state);
        let Some(world) = state.world() else { return };
        match &self.start {
            Some(start) => self.deltas.push((world.tick(), world.delta_from(start))),
            None => self.start = Some(world.clone()),
        }
        let mut values: BTreeMap<_, _> = state.values.iter().map(|(path, json)| (path, *json)).collect();
        self.fields.iter_mut().for_each(|(path, field)| field.set(world.tick(), values.remove(path)));
        for (path, json) in values {
            self.fields.entry(path.clone()).or_default().set(world.tick(), Some(json));
        }
    }

    pub fn world_at(&self, tick: u64) -> Option<World> {
        let start = self.start.as_ref()?;
        if tick == start.tick() {
            return Some(World::from_snapshot(start));
        }
        let (_, delta) = self.deltas.iter().find(|(own, _)| *own == tick)?;
        Some(World::from_snapshot(&start.apply_delta(delta).ok()?))
    }

    /// Its data for the page, unless it has no world.
    pub fn source(&self, name: &str) -> Option<Value> {
        let start = self.start.as_ref()?;
        let world = World::from_snapshot(start);
        let ticks = Vec::from_iter(self.deltas.iter().map(|(tick, _)| *tick));
        let mut picture = Picture::new(&world);
        picture.add_tick(&world);
        spread(&ticks).filter_map(|&tick| self.world_at(tick)).for_each(|later| picture.add_tick(&later));
        let view = picture.view(&world);
        Some(json!({
            "name": name,
            "kind": "stored",
            "bytes": BASE64_STANDARD.encode(start.to_bytes()),
            "first": start.tick(),
            "last": ticks.last().unwrap_or(&start.tick()),
            "keyframes": ticks,
            "deltas": Vec::from_iter(self.deltas.iter().map(|(_, delta)| BASE64_STANDARD.encode(delta))),
            "fields": Vec::from_iter(&self.fields),
            "view": { "center": view.center(), "size": view.size() },
            "yDown": points_down(point(world.gravity()), world.units_per_meter().to_f64()),
        }))
    }
}
