//! Hosts, guests and their replays.

mod bridge;

use std::time::Duration;

use isostep::BodyId;
use isostep::net::raw::{Cue, GuestCore, HostCore, ReplayCore};
use isostep::net::{CloseReason, GuestOptions, GuestStatus, HostOptions, Player, Role, Smoother};
use wasm_bindgen::prelude::*;

use self::bridge::{Bridge, CUES, JsGame};
use super::net::{duration, milliseconds, numbers};
use super::world::RawWorld;
use super::{Numbers, Thrown, fx};

/// What `RawMatch.call` does. One export serves all, since each costs about 150 bytes of the gzipped module.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatchCall {
    /// With the game's version, and the tick, the tick rate, the checksum interval and whether to record.
    OpenHost,
    /// With the game's version, and the longest prediction and the largest state.
    OpenGuest,
    /// With the game's version and the replay. Returns its rules version.
    OpenReplay,
    /// With the role: a player, a spectator or a local player.
    Join,
    Leave,
    Receive,
    SetInput,
    /// With the time, and on a guest its input and the input delay. A replay plays a tick.
    Update,
    Stats,
    /// Answers with the host's players, or the guest's own name.
    Names,
    /// Answers with the host's replay.
    Replay,
}

#[derive(Default)]
enum Side {
    #[default]
    Unopened,
    Host(Box<HostCore>),
    Guest(Box<GuestCore>),
    Replay(Box<ReplayCore>),
}

/// A host, a guest or a replay.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawMatch(Side, Vec<Player>);

#[wasm_bindgen]
impl RawMatch {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `text` is a player's name, unless the call says otherwise. There are always four `values`.
    pub fn call(
        &mut self,
        game: &JsGame,
        call: MatchCall,
        text: &str,
        bytes: &[u8],
        values: &[f64],
    ) -> Thrown<Vec<f64>> {
        let (&[a, b, c, d], bridge) = (values, &mut Bridge(game, &mut self.1)) else { return Ok(Vec::new()) };
        let mut out = Numbers::default();
        match (call, &mut self.0) {
            (MatchCall::OpenHost, side) => {
                let options = HostOptions::new(text).checksum_interval(c as u32).record(d != 0.0);
                *side = Side::Host(Box::new(HostCore::new(a as u64, b as u32, options, bridge)));
            }
            (MatchCall::OpenGuest, side) => {
                let options = GuestOptions::new(text).max_prediction(duration(a)).max_state_bytes(b as usize);
                *side = Side::Guest(Box::new(GuestCore::new(options)));
            }
            (MatchCall::OpenReplay, side) => {
                let replay = ReplayCore::open(bytes, text, bridge)?;
                put(&mut out, &[], &[replay.rules_version().into()]);
                *side = Side::Replay(Box::new(replay));
            }

            (MatchCall::Join, Side::Host(host)) => {
                host.join(text, [Role::Player, Role::Spectator, Role::Local][a as usize % 3])?;
            }
            (MatchCall::Leave, Side::Host(host)) => host.leave(text),
            (MatchCall::Receive, Side::Host(host)) => host.receive(text, bytes),
            (MatchCall::SetInput, Side::Host(host)) => host.set_input(text, bytes)?,
            (MatchCall::Update, Side::Host(host)) => {
                host.update(duration(a), bridge);
                out.fx(host.fraction());
            }
            (MatchCall::Stats, Side::Host(host)) => {
                if let Some(stats) = host.stats(text) {
                    put(
                        &mut out,
                        &[stats.round_trip, stats.silence],
                        &[
                            stats.connected.into(),
                            stats.late_inputs,
                            stats.desyncs,
                            stats.bytes_received,
                            stats.bytes_sent,
                        ],
                    );
                }
            }
            (MatchCall::Names, Side::Host(host)) => {
                host.players().iter().for_each(|player| game.answer(&player.name, &[]));
            }
            (MatchCall::Replay, Side::Host(host)) => game.answer("", &host.replay().unwrap_or_default()),

            (_, Side::Guest(guest)) => {
                match call {
                    MatchCall::Leave => guest.close(CloseReason::Left, bridge),
                    MatchCall::Receive => guest.receive(bytes),
                    MatchCall::Update => {
                        guest.set_input_delay(b as u8);
                        guest.update(duration(a), bytes, bridge)?;
                    }
                    MatchCall::Names => game.answer(guest.name().unwrap_or_default(), &[]),
                    _ => {}
                }
                put_guest(&mut out, guest);
            }
            (_, Side::Replay(replay)) => {
                // Whether it played a tick, and one more than the first mismatch or zero.
                let has_stepped = replay.step(bridge)?;
                put(&mut out, &[], &[has_stepped.into(), replay.first_mismatch().map_or(0, |tick| tick + 1)]);
            }
            _ => {}
        }
        Ok(out.0)
    }
}

/// Times in whole milliseconds, and then counts.
#[inline(never)]
fn put(out: &mut Numbers, times: &[Duration], counts: &[u64]) {
    times.iter().for_each(|&time| out.0.push(milliseconds(time).floor()));
    counts.iter().for_each(|&count| out.0.push(count as f64));
}

/// What every call to a guest returns. The confirmed slot is one more than it is, or zero.
fn put_guest(out: &mut Numbers, guest: &GuestCore) {
    let status = match guest.status() {
        GuestStatus::Playing => 1,
        GuestStatus::Silent => 2,
        GuestStatus::Closed(reason) => 3 + reason as u64,
        _ => 0,
    };
    let stats = guest.stats();
    put(
        out.fx(guest.fraction()),
        &[stats.round_trip, stats.silence],
        &[
            status,
            guest.confirmed_slot().map_or(0, |slot| slot as u64 + 1),
            stats.confirmed_tick,
            stats.predicted_tick,
            stats.rollbacks,
            stats.resimulated_ticks,
            stats.checksums,
            stats.desyncs,
            stats.joins,
            stats.bytes_received,
            stats.bytes_sent,
            stats.bad_packets,
        ],
    );
}

#[wasm_bindgen]
pub struct RawSmoother(Smoother);

#[wasm_bindgen]
impl RawSmoother {
    #[wasm_bindgen(constructor)]
    pub fn new(half_life: f64, snap_distance: Option<f64>) -> Self {
        let smoother = Smoother::new().half_life(duration(half_life));
        Self(snap_distance.map(fx).into_iter().fold(smoother, Smoother::snap_distance))
    }

    pub fn follow(&mut self, world: &RawWorld, cue: usize, elapsed: f64) {
        self.0.follow(CUES.get(cue).copied().unwrap_or(Cue::Elapsed(duration(elapsed))), &world.world());
    }

    pub fn motion(&self, world: &RawWorld, body: u32, fraction: f64) -> Thrown<Vec<f64>> {
        Ok(numbers(self.0.motion(&world.world(), BodyId::from_bits(body), fx(fraction))?))
    }
}
