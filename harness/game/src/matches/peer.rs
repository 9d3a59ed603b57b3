//! One peer of a real match. `Turn` and `Reply` mirror the command's engine/peer.rs.

use std::cell::RefCell;
use std::error::Error;
use std::time::Duration;

use isostep::net::{Game, Guest, GuestOptions, GuestStatus, Host, HostOptions, MatchState, Role, checksum};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{bot_move, has_view, raw_state, set_up, state_json};
use crate::Result;
use crate::player::call;
use crate::watch::Method;

/// So that a host's packets repeat.
pub(super) const SECRET: &[u8] = b"verify";

#[derive(Deserialize)]
struct Request {
    seed: u64,
    turn: Turn,
}

#[derive(Deserialize)]
struct Turn {
    start: Option<Start>,
    join: Vec<Seat>,
    leave: Vec<String>,
    frames: Vec<Frame>,
    save: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", tag = "role")]
enum Start {
    Host { saved: Option<String> },
    Guest { seat: Seat },
}

#[derive(Deserialize)]
pub(super) struct Seat {
    pub name: String,
    spectator: bool,
}

impl Seat {
    pub fn role(&self) -> Role {
        if self.spectator { Role::Spectator } else { Role::Player }
    }
}

#[derive(Deserialize)]
struct Frame {
    /// In milliseconds.
    now: u64,
    packets: Vec<Packet>,
}

#[derive(Serialize, Deserialize)]
struct Packet {
    guest: String,
    #[serde(with = "hex")]
    bytes: Vec<u8>,
}

#[derive(Default, Serialize)]
struct Reply {
    sent: Vec<Vec<Packet>>,
    tick: u64,
    closed: Option<String>,
    checksums: u64,
    frames: u64,
    rollbacks: u64,
    desyncs: u64,
    desync: Option<Desync>,
    saved: Option<String>,
    replay: Option<String>,
    state: Option<Box<RawValue>>,
}

#[derive(Serialize)]
struct Desync {
    tick: u64,
    host: Box<RawValue>,
    guest: Box<RawValue>,
}

type Peer = Box<dyn FnMut(Turn) -> Result<Reply>>;

thread_local! {
    static PEER: RefCell<Option<Peer>> = const { RefCell::new(None) };
}

pub fn take_turn<G: Game + 'static>(request: &[u8]) -> Result<String> {
    let Request { seed, mut turn } = serde_json::from_slice(request)?;
    let mut peer = match turn.start.take() {
        Some(Start::Host { saved }) => start_host::<G>(seed, saved)?,
        Some(Start::Guest { seat }) => start_guest::<G>(seed, seat),
        None => PEER.take().ok_or("no match has started")?,
    };
    let reply = peer(turn)?;
    PEER.set(Some(peer));
    Ok(serde_json::to_string(&reply)?)
}

fn start_host<G: Game + 'static>(seed: u64, saved: Option<String>) -> Result<Peer> {
    let options = HostOptions::new("").checksum_interval(1);
    let mut host = match saved {
        Some(saved) => call(Method::Restore, 0, || Ok(Host::<G>::restore(&hex::decode(saved)?, options)?))?,
        None => call(Method::Create, 0, || {
            let (world, game) = set_up(seed)?;
            let options = options.secret(SECRET).record(has_view(&world, &game));
            Ok(Host::new(world, game, options))
        })?,
    };
    let mut copy = host.game().clone();
    Ok(Box::new(move |turn| {
        let mut reply = Reply::default();
        turn.join.iter().try_for_each(|seat| host.join(&seat.name, seat.role()))?;
        turn.leave.iter().for_each(|name| host.leave(name));
        for Frame { now, packets } in turn.frames {
            packets.iter().for_each(|packet| host.receive(&packet.guest, &packet.bytes));
            let mut sent = Vec::new();
            call(Method::Step, host.world().tick() + 1, || {
                let send = |guest: &str, bytes: &[u8]| {
                    sent.push(Packet { guest: guest.into(), bytes: bytes.into() })
                };
                host.update(Duration::from_millis(now), send).map_err(|error| error.to_string())?;
                // The host goes on without an input that the rules fail on, but a bot's should never be one.
                host.drain_events()
                    .into_iter()
                    .find_map(|event| event.error)
                    .map_or(Ok(()), |error| Err(error.into()))
            })?;
            reply.sent.push(sent);
        }
        // The guests would notice a bad copy too, but could not name its field: both states of a desync are copies.
        copy.clone_from(host.game());
        if checksum(&copy) != checksum(host.game()) {
            let world = host.world();
            let state = |game| {
                Ok::<_, Box<dyn Error>>(RawValue::from_string(state_json(game, &world.snapshot(), &[])?)?)
            };
            reply.desync =
                Some(Desync { tick: world.tick(), host: state(host.game())?, guest: state(&copy)? });
        }
        if turn.save {
            reply.saved = Some(hex::encode(host.save()));
            reply.replay = host.replay().map(hex::encode);
            reply.state = Some(raw_state(&MatchState::of(host.world(), host.game()))?);
        }
        Ok(Reply { tick: host.world().tick(), ..reply })
    }))
}

fn start_guest<G: Game + 'static>(seed: u64, Seat { name, spectator }: Seat) -> Peer {
    let mut guest = Guest::<G>::new(GuestOptions::new(""));
    let (mut input, mut moved_at) = (G::Input::default(), None);
    Box::new(move |turn| {
        let mut reply = Reply::default();
        for Frame { now, packets } in turn.frames {
            packets.iter().for_each(|packet| guest.receive(&packet.bytes));
            let (mut sent, tick) = (Vec::new(), guest.world().map(|world| world.tick()));
            call(Method::Step, tick.unwrap_or(0) + 1, || {
                // The bot moves once for each tick, however many frames that has.
                if let Some((game, world)) =
                    guest.game().zip(guest.world()).filter(|_| !spectator && tick > moved_at)
                {
                    let commands;
                    (input, commands) = bot_move(game, world, seed, &name).unwrap_or_default();
                    moved_at = tick;
                    commands.iter().try_for_each(|command| guest.command(command).map(drop))?;
                }
                let send = |bytes: &[u8]| sent.push(Packet { guest: name.clone(), bytes: bytes.into() });
                Ok(guest
                    .update(Duration::from_millis(now), &input, send)
                    .map_err(|error| error.to_string())?)
            })?;
            reply.sent.push(sent);
        }
        if let Some(found) = guest.drain_desyncs().first() {
            reply.desync = Some(Desync {
                tick: found.tick,
                host: raw_state(&found.host)?,
                guest: raw_state(&found.local)?,
            });
        }
        if let GuestStatus::Closed(reason) = guest.status() {
            reply.closed = Some(format!("{reason:?}"));
        }
        let stats = guest.stats();
        let (checksums, rollbacks, desyncs) = (stats.checksums, stats.rollbacks, stats.desyncs);
        Ok(Reply { tick: stats.confirmed_tick, checksums, frames: stats.frames, rollbacks, desyncs, ..reply })
    })
}
