//! Makes the trials of the search for leaks. `Request` and the reply mirror the command's engine/trials.rs.

mod changes;
mod records;

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use isostep::net::{self, Game, Guest, GuestOptions, Host, HostOptions, MatchState};
use isostep::{BodyId, BodyKind};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use self::changes::{Change, changes};
use super::peer::{SECRET, Seat};
use super::{Match, Moves, raw_state};
use crate::Result;
use crate::player::{Playable, Saved, Stay, call};
use crate::watch::Method;

/// The time between the updates of a guest that joins, and how many it may take.
const FRAME: Duration = Duration::from_millis(50);
const MAX_FRAMES: u32 = 1000;

#[derive(Deserialize)]
struct Request {
    seed: u64,
    players: Vec<Stay>,
    trials: Moment,
}

#[derive(Deserialize)]
struct Moment {
    from: Saved,
    viewer: Seat,
    round: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    now: Box<RawValue>,
    later: Box<RawValue>,
    trials: Vec<Trial>,
    hidden_ids: Vec<String>,
}

#[derive(Serialize)]
struct Trial {
    cause: String,
    way: usize,
    now: Sight,
    later: Option<Sight>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Sight {
    Void,
    Same,
    Differs(Box<RawValue>),
}

/// What the viewer gets of a match.
struct Seen {
    /// The bodies in view.
    bodies: Vec<BodyId>,
    view: Box<RawValue>,
    packets: Vec<Vec<u8>>,
}

impl Seen {
    fn compare(&self, changed: Option<Self>) -> Sight {
        match changed.filter(|changed| changed.bodies == self.bodies) {
            None => Sight::Void,
            Some(own) if own.view.get() == self.view.get() && own.packets == self.packets => Sight::Same,
            Some(own) => Sight::Differs(own.view),
        }
    }
}

struct Viewer<G: Game> {
    seat: Seat,
    moves: Moves<G>,
}

impl<G: Game> Viewer<G> {
    fn look(&self, state: &MatchState<G>) -> Result<Seen> {
        let (world, game) = state.clone().into_live();
        let view = game.view(&world, &self.seat.name);
        Ok(Seen {
            bodies: world.bodies().map(|body| body.id()).filter(|&id| view.shows(&world, id)).collect(),
            view: raw_state(&MatchState::view_of(&world, &game, &self.seat.name)?)?,
            packets: Vec::new(),
        })
    }

    /// With all that a real host sends while their guest joins.
    fn look_now(&self, state: &MatchState<G>) -> Result<Seen> {
        let (world, game) = state.clone().into_live();
        let mut host = Host::new(world, game, HostOptions::new("").secret(SECRET));
        let mut guest = Guest::<G>::new(GuestOptions::new(""));
        host.pause();
        host.join(&self.seat.name, self.seat.role())?;
        let mut packets = Vec::new();
        for now in (0..MAX_FRAMES).map(|frame| FRAME * frame) {
            let answer = |bytes: &[u8]| host.receive(&self.seat.name, bytes);
            guest.update(now, &G::Input::default(), answer).map_err(|error| error.to_string())?;
            if guest.world().is_some() {
                return Ok(Seen { packets, ..self.look(state)? });
            }
            let send = |_: &str, bytes: &[u8]| {
                guest.receive(bytes);
                packets.push(bytes.to_vec());
            };
            host.update(now, send).map_err(|error| error.to_string())?;
        }
        Err(format!("{} could not join: {:?}", self.seat.name, guest.status()).into())
    }

    fn look_later(&self, state: &MatchState<G>) -> Result<Seen> {
        let (mut world, mut game) = state.clone().into_live();
        net::step(&mut world, &mut game, &self.moves.players, &self.moves.commands)
            .map_err(|error| error.to_string())?;
        self.look(&MatchState::of(&world, &game))
    }
}

/// A game need not cope with a state that its rules never make.
fn attempt<T>(action: impl FnOnce() -> Result<T>) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(action)).ok()?.ok()
}

pub fn answer<G: Game + 'static>(request: &[u8]) -> Result<String> {
    let request: Request = serde_json::from_slice(request)?;
    let reply = call(Method::View, request.trials.from.tick, || try_changes::<G>(request))?;
    Ok(serde_json::to_string(&reply)?)
}

fn try_changes<G: Game + 'static>(Request { seed, players, trials }: Request) -> Result<Reply> {
    let Moment { from, viewer, round } = trials;
    let mut played = Match::<G>::restore(&from.bytes)?;
    let viewer = Viewer { seat: viewer, moves: played.moves(from.tick, seed, &players)? };
    let Match { mut world, game, .. } = played;
    // Editing a hidden body wakes its neighbours, which is no leak.
    let dynamic = world.moving_bodies().filter(|body| body.kind() == BodyKind::Dynamic).map(|body| body.id());
    Vec::from_iter(dynamic).into_iter().try_for_each(|body| world.wake(body))?;
    let state = MatchState::of(&world, &game);

    let (now, later) = (viewer.look_now(&state)?, viewer.look_later(&state)?);
    if !matches!(now.compare(Some(viewer.look_now(&state)?)), Sight::Same) {
        return Err("it must depend only on the game, the world and the player".into());
    }
    let view = game.view(&world, &viewer.seat.name);
    let try_change = |Change { cause, way, is_stepped, make }| {
        let changed = attempt(|| {
            let (mut world, mut game) = state.clone().into_live();
            make(&mut world, &mut game).map(|()| MatchState::of(&world, &game))
        });
        let sight = now.compare(changed.as_ref().and_then(|state| attempt(|| viewer.look_now(state))));
        let stepped = changed.filter(|_| is_stepped && !matches!(sight, Sight::Void));
        let later = stepped.map(|state| later.compare(attempt(|| viewer.look_later(&state))));
        Trial { cause, way, now: sight, later }
    };
    let trials = changes(&world, &game, &view, round)?.into_iter().map(try_change).collect();
    Ok(Reply { now: now.view, later: later.view, trials, hidden_ids: records::hidden_ids(&world, &view)? })
}
