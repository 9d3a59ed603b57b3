//! Hosts, guests and their replays. The game is a JavaScript object that is called back, and never throws.

use isostep::BodyId;
use isostep::net::raw::{Application, Cue, GuestCore, HostCore, ReplayCore};
use isostep::net::{
    CloseReason, GuestOptions, GuestStatus, HostEventKind, HostOptions, Player, Role, Smoother,
};
use wasm_bindgen::prelude::*;

use super::net::{duration, milliseconds, numbers};
use super::world::RawWorld;
use super::{Thrown, fx};

// The glue has to call JavaScript through unsafe code. Slices are views that are good only until the next call.
#[allow(unsafe_code)]
#[wasm_bindgen]
extern "C" {
    pub type JsGame;
    #[wasm_bindgen(method, js_name = setPlayer)]
    fn set_player(this: &JsGame, index: usize, name: &str, input: &[u8]);
    #[wasm_bindgen(method)]
    fn step(this: &JsGame, tick: f64, players: usize);
    #[wasm_bindgen(method)]
    fn save(this: &JsGame, slot: usize);
    #[wasm_bindgen(method)]
    fn restore(this: &JsGame, slot: usize);
    #[wasm_bindgen(method)]
    fn checksum(this: &JsGame, slot: usize) -> u64;
    #[wasm_bindgen(method)]
    fn bytes(this: &JsGame, slot: usize) -> Vec<u8>;
    #[wasm_bindgen(method)]
    fn load(this: &JsGame, bytes: &[u8]) -> bool;
    #[wasm_bindgen(method)]
    fn accepts(this: &JsGame, player: &str, input: &[u8]) -> bool;
    #[wasm_bindgen(method)]
    fn send(this: &JsGame, player: &str, packet: &[u8]);
    #[wasm_bindgen(method)]
    fn cue(this: &JsGame, cue: usize, elapsed: f64);
    #[wasm_bindgen(method)]
    fn report(this: &JsGame, player: &str, kind: u32, detail: f64);
    #[wasm_bindgen(method)]
    fn desync(this: &JsGame, tick: f64, local: &[u8], host: &[u8]);
}

/// The codes of `cue`. The next is that of [`Cue::Elapsed`].
const CUES: [Cue; 4] = [Cue::BeforeLastStep, Cue::BeforeCorrection, Cue::AfterCorrection, Cue::Joined];

/// The game, and the players as it last heard of them: crossing over is dear, so it hears only of changes.
struct Bridge<'a>(&'a JsGame, &'a mut Vec<Player>);

impl Application for Bridge<'_> {
    fn step(&mut self, tick: u64, players: &[Player]) {
        self.1.truncate(players.len());
        for (index, player) in players.iter().enumerate() {
            match self.1.get_mut(index) {
                Some(known) if known == player => continue,
                Some(known) => *known = player.clone(),
                None => self.1.push(player.clone()),
            }
            self.0.set_player(index, &player.name, &player.input);
        }
        self.0.step(tick as f64, players.len());
    }

    fn save(&mut self, slot: usize) {
        self.0.save(slot);
    }

    fn restore(&mut self, slot: usize) {
        self.0.restore(slot);
    }

    fn checksum(&mut self, slot: usize) -> u64 {
        self.0.checksum(slot)
    }

    fn bytes(&mut self, slot: usize) -> Vec<u8> {
        self.0.bytes(slot)
    }

    fn load(&mut self, bytes: &[u8]) -> bool {
        self.0.load(bytes)
    }

    fn accepts(&mut self, player: &str, input: &[u8]) -> bool {
        self.0.accepts(player, input)
    }

    fn send(&mut self, player: &str, packet: &[u8]) {
        self.0.send(player, packet);
    }

    fn cue(&mut self, cue: Cue) {
        let elapsed = if let Cue::Elapsed(elapsed) = cue { milliseconds(elapsed) } else { 0.0 };
        self.0.cue(CUES.iter().take_while(|&&other| other != cue).count(), elapsed);
    }

    fn report(&mut self, player: &str, event: HostEventKind) {
        let (kind, detail) = match event {
            HostEventKind::Connected => (0, 0),
            HostEventKind::Silent => (1, 0),
            HostEventKind::Resumed => (2, 0),
            HostEventKind::Desync { tick } => (3, tick),
            HostEventKind::Closed(reason) => (4, reason as u64),
            _ => return,
        };
        self.0.report(player, kind, detail as f64);
    }

    fn desync(&mut self, tick: u64, local: &[u8], host: &[u8]) {
        self.0.desync(tick as f64, local, host);
    }
}

#[inline(never)]
fn floats(counts: &[u64]) -> Vec<f64> {
    counts.iter().map(|&count| count as f64).collect()
}

#[wasm_bindgen]
pub struct RawHost(HostCore, Vec<Player>);

#[wasm_bindgen]
impl RawHost {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &JsGame, tick: f64, tick_rate: u32, version: &str, interval: u32, record: bool) -> Self {
        let options = HostOptions::new(version).checksum_interval(interval).record(record);
        let mut known = Vec::new();
        Self(HostCore::new(tick as u64, tick_rate, options, &mut Bridge(game, &mut known)), known)
    }

    /// Joins as a player, a spectator or a local player, by `role`. Any other leaves.
    pub fn seat(&mut self, player: &str, role: usize) -> Thrown {
        match [Role::Player, Role::Spectator, Role::Local].get(role) {
            Some(&role) => self.0.join(player, role)?,
            None => self.0.leave(player),
        }
        Ok(())
    }

    /// Takes a packet, or else an input.
    pub fn receive(&mut self, player: &str, bytes: &[u8], is_packet: bool) -> Thrown {
        if is_packet {
            self.0.receive(player, bytes);
        } else {
            self.0.set_input(player, bytes)?;
        }
        Ok(())
    }

    /// Returns how far the clock is into the next tick.
    pub fn update(&mut self, game: &JsGame, now: f64) -> f64 {
        self.0.update(duration(now), &mut Bridge(game, &mut self.1));
        self.0.fraction().to_f64()
    }

    pub fn players(&self) -> Vec<String> {
        self.0.players().iter().map(|player| player.name.clone()).collect()
    }

    /// Empty for a stranger.
    pub fn stats(&self, player: &str) -> Vec<f64> {
        let Some(stats) = self.0.stats(player) else { return Vec::new() };
        let [round_trip, silence] = [stats.round_trip, stats.silence].map(|time| milliseconds(time) as u64);
        let (late, received, sent) = (stats.late_inputs, stats.bytes_received, stats.bytes_sent);
        floats(&[stats.is_connected.into(), round_trip, silence, late, stats.desyncs, received, sent])
    }

    pub fn replay(&self) -> Option<Vec<u8>> {
        self.0.replay()
    }
}

#[wasm_bindgen]
pub struct RawGuest(GuestCore, Vec<Player>);

#[wasm_bindgen]
impl RawGuest {
    #[wasm_bindgen(constructor)]
    pub fn new(version: &str, max_prediction: f64, max_state_bytes: usize) -> Self {
        let options = GuestOptions::new(version).max_prediction(duration(max_prediction));
        Self(GuestCore::new(options.max_state_bytes(max_state_bytes)), Vec::new())
    }

    pub fn receive(&mut self, packet: &[u8]) {
        self.0.receive(packet);
    }

    /// Returns how far the clock is into the next tick.
    pub fn update(&mut self, game: &JsGame, now: f64, input: &[u8], input_delay: u8) -> Thrown<f64> {
        self.0.set_input_delay(input_delay);
        self.0.update(duration(now), input, &mut Bridge(game, &mut self.1))?;
        Ok(self.0.fraction().to_f64())
    }

    pub fn leave(&mut self, game: &JsGame) {
        self.0.close(CloseReason::Left, &mut Bridge(game, &mut self.1));
    }

    pub fn name(&self) -> String {
        self.0.name().unwrap_or_default().into()
    }

    /// The status, one more than the confirmed slot or zero, and then the figures.
    pub fn stats(&self) -> Vec<f64> {
        let status = match self.0.status() {
            GuestStatus::Playing => 1,
            GuestStatus::Silent => 2,
            GuestStatus::Closed(reason) => 3 + reason as u64,
            _ => 0,
        };
        let stats = self.0.stats();
        floats(&[
            status,
            self.0.confirmed_slot().map_or(0, |slot| slot as u64 + 1),
            stats.confirmed_tick,
            stats.predicted_tick,
            stats.rollbacks,
            stats.resimulated_ticks,
            stats.checksums,
            stats.desyncs,
            stats.joins,
            milliseconds(stats.round_trip) as u64,
            milliseconds(stats.silence) as u64,
            stats.bytes_received,
            stats.bytes_sent,
            stats.bad_packets,
        ])
    }
}

#[wasm_bindgen]
pub struct RawMatchReplay(ReplayCore, Vec<Player>);

#[wasm_bindgen]
impl RawMatchReplay {
    pub fn open(game: &JsGame, bytes: &[u8], version: &str) -> Thrown<Self> {
        let mut known = Vec::new();
        Ok(Self(ReplayCore::open(bytes, version, &mut Bridge(game, &mut known))?, known))
    }

    /// Returns the first mismatch, or -1 if there has been none, or -2 at the end.
    pub fn step(&mut self, game: &JsGame) -> Thrown<f64> {
        let has_stepped = self.0.step(&mut Bridge(game, &mut self.1))?;
        Ok(if has_stepped { self.0.first_mismatch().map_or(-1.0, |tick| tick as f64) } else { -2.0 })
    }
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
        self.0.follow(CUES.get(cue).copied().unwrap_or(Cue::Elapsed(duration(elapsed))), &world.world);
    }

    pub fn motion(&self, world: &RawWorld, body: u32, fraction: f64) -> Thrown<Vec<f64>> {
        Ok(numbers(self.0.motion(&world.world, BodyId::from_bits(body), fx(fraction))?))
    }
}
