//! Plays a match replay. `Action` and the replies mirror the command's engine/replay.rs.

use std::any::Any;
use std::cell::RefCell;

use isostep::RULES_VERSION;
use isostep::net::{self, Game, MatchReplay, MatchState, ReplayOptions};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use super::{hash, raw_state};
use crate::Result;
use crate::player::call;
use crate::watch::Method;

#[derive(Deserialize)]
struct Request {
    replay: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", tag = "action")]
enum Action {
    Open { bytes: String, version: Option<String> },
    Play { from: u64, until: u64, state_at: Vec<u64>, views: bool },
    Read { bytes: String },
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    ticks: Vec<PlayedTick>,
    first_mismatch: Option<u64>,
    state: Option<Box<RawValue>>,
}

#[derive(Serialize)]
struct PlayedTick {
    hash: String,
    players: Vec<PlayerMove>,
    state: Option<Box<RawValue>>,
    views: Vec<(String, Box<RawValue>)>,
}

#[derive(Serialize)]
struct PlayerMove {
    name: String,
    input: String,
    commands: Vec<String>,
}

thread_local! {
    /// The `MatchReplay` that is open.
    static REPLAY: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

pub fn answer<G: Game + 'static>(request: &[u8]) -> Result<String> {
    let reply = match serde_json::from_slice::<Request>(request)?.replay {
        Action::Open { bytes, version } => {
            return open::<G>(&hex::decode(bytes)?, &version.unwrap_or_default());
        }
        Action::Read { bytes } => match MatchState::<G>::from_bytes(&hex::decode(bytes)?) {
            Some(state) => Reply { state: Some(raw_state(&state)?), ..Reply::default() },
            None => {
                return Ok(json!({ "unreadable": "it has a state that the game cannot read" }).to_string());
            }
        },
        Action::Play { from, until, state_at, views } => REPLAY.with_borrow_mut(|open| {
            let replay = open.as_mut().and_then(|own| own.downcast_mut()).ok_or("no replay is open")?;
            let ticks = (from..=until).map(|tick| play::<G>(replay, tick, state_at.contains(&tick), views));
            let ticks = ticks.collect::<Result<_>>()?;
            Result::Ok(Reply { ticks, first_mismatch: replay.first_mismatch(), state: None })
        })?,
    };
    Ok(serde_json::to_string(&reply)?)
}

fn open<G: Game + 'static>(bytes: &[u8], version: &str) -> Result<String> {
    let options = ReplayOptions::new(version).allow_mismatch(true);
    let replay = match call(Method::Restore, 0, || Ok(MatchReplay::<G>::open(bytes, options)))? {
        Ok(replay) => replay,
        Err(why) => return Ok(json!({ "unreadable": why.to_string() }).to_string()),
    };
    let reply = json!({
        "firstTick": replay.first_tick(), "lastTick": replay.first_tick() + replay.length(),
        "rulesVersion": replay.rules_version(), "isOlder": replay.rules_version() < RULES_VERSION,
    });
    REPLAY.set(Some(Box::new(replay)));
    Ok(reply.to_string())
}

fn play<G: Game>(
    replay: &mut MatchReplay<G>,
    tick: u64,
    wants_state: bool,
    wants_views: bool,
) -> Result<PlayedTick> {
    // Unlike a step, a seek goes on after an error of the rules, as the match did.
    call(Method::Step, tick, || Ok(replay.seek(tick)?))?;
    let (world, game, commands) = (replay.world(), replay.game(), replay.commands());
    let mut players = Vec::new();
    for player in replay.players() {
        let own = commands.iter().filter(|command| command.player == player.name);
        let commands = own.map(|command| Ok(net::to_json(&command.value)?)).collect::<Result<_>>()?;
        players.push(PlayerMove { input: net::to_json(&player.input)?, name: player.name, commands });
    }
    let state = wants_state.then(|| raw_state(&MatchState::of(world, game))).transpose()?;
    let mut views = Vec::new();
    if wants_state && wants_views && game.view(world, "").game().is_some() {
        for PlayerMove { name, .. } in &players {
            views.push((name.clone(), raw_state(&MatchState::view_of(world, game, name)?)?));
        }
    }
    Ok(PlayedTick { hash: format!("{:016x}", hash(world, game)), players, state, views })
}
