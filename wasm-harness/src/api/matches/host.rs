//! What is behind `Host`.

use isostep::net::protocol::HostCore;
use isostep::net::{HostOptions, InputDef, Role, ValueLimits};
use wasm_bindgen::prelude::*;

use super::bridge::{Bridge, JsGame, KnownPlayers};
use super::unreadable;
use crate::api::layouts::HostSettings;
use crate::api::net::{duration, milliseconds};
use crate::api::value::{from_js, input_def};
use crate::api::{Numbers, Thrown, fx};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RawRole {
    Player = "player",
    Spectator = "spectator",
    Local = "local",
}

/// What a new host and a restored one are both made with.
#[wasm_bindgen]
pub struct RawHostSetup {
    inputs: Option<InputDef>,
    options: HostOptions,
}

#[wasm_bindgen]
impl RawHostSetup {
    #[wasm_bindgen(constructor)]
    pub fn new(inputs: &JsValue, version: &str, secret: &str, settings: &[f64]) -> Thrown<RawHostSetup> {
        let HostSettings { checksum_interval, record, max_lag, grace } = HostSettings::read(settings);
        let options = HostOptions::new(version)
            .secret(secret.as_bytes())
            .checksum_interval(checksum_interval as u32)
            .record(record != 0.0)
            .grace(duration(grace));
        let options = if max_lag.is_nan() { options } else { options.max_lag(duration(max_lag)) };
        Ok(Self { inputs: input_def(inputs)?, options })
    }
}

#[wasm_bindgen]
pub struct RawHost(HostCore, KnownPlayers);

#[wasm_bindgen]
impl RawHost {
    pub fn create(game: &JsGame, tick: f64, tick_rate: u32, setup: RawHostSetup) -> Thrown<RawHost> {
        let RawHostSetup { inputs, options } = setup;
        let host = HostCore::new(tick as u64, tick_rate, inputs, options, &mut Bridge(game, &mut Vec::new()));
        Ok(Self(host.ok_or_else(|| JsError::new("the room cannot be saved"))?, Vec::new()))
    }

    pub fn restore(game: &JsGame, bytes: &[u8], setup: RawHostSetup) -> Thrown<RawHost> {
        let host = HostCore::restore(bytes, setup.inputs, setup.options, &mut Bridge(game, &mut Vec::new()));
        Ok(Self(host.map_err(|error| unreadable(error, "the saved host"))?, Vec::new()))
    }

    pub fn save(&self, room: Vec<u8>) -> Vec<u8> {
        self.0.save(room)
    }

    pub fn join(&mut self, player: &str, role: RawRole) -> Thrown {
        let role = match role {
            RawRole::Spectator => Role::Spectator,
            RawRole::Local => Role::Local,
            _ => Role::Player,
        };
        Ok(self.0.join(player, role)?)
    }

    pub fn leave(&mut self, player: &str) {
        self.0.leave(player);
    }

    pub fn receive(&mut self, player: &str, packet: &[u8]) {
        self.0.receive(player, packet);
    }

    #[wasm_bindgen(js_name = setInput)]
    pub fn set_input(&mut self, player: &str, input: &JsValue) -> Thrown {
        Ok(self.0.set_input(player, &from_js(input, ValueLimits::INPUT)?)?)
    }

    pub fn command(&mut self, player: &str, command: &JsValue) -> Thrown {
        Ok(self.0.command(player, &from_js(command, ValueLimits::COMMAND)?)?)
    }

    pub fn tell(&mut self, player: &str, message: &JsValue) -> Thrown {
        Ok(self
            .0
            .tell(player, &from_js(message, ValueLimits { what: "a message", ..ValueLimits::COMMAND })?)?)
    }

    pub fn update(&mut self, game: &JsGame, now: f64) {
        self.0.update(duration(now), &mut Bridge(game, &mut self.1));
    }

    pub fn step(&mut self, game: &JsGame) {
        self.0.step(&mut Bridge(game, &mut self.1));
    }

    #[wasm_bindgen(js_name = nextUpdate)]
    pub fn next_update(&self) -> f64 {
        milliseconds(self.0.next_update())
    }

    pub fn pause(&mut self) {
        self.0.pause();
    }

    pub fn resume(&mut self) {
        self.0.resume();
    }

    #[wasm_bindgen(js_name = isPaused)]
    pub fn is_paused(&self) -> bool {
        self.0.is_paused()
    }

    pub fn speed(&self) -> f64 {
        (self.0.speed().to_f64() * 1000.0).round() / 1000.0
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, speed: f64) -> Thrown {
        Ok(self.0.set_speed(fx(speed))?)
    }

    pub fn players(&self) -> Vec<JsValue> {
        self.0.players().iter().map(|player| player.name.as_str().into()).collect()
    }

    #[wasm_bindgen(js_name = waitingFor)]
    pub fn waiting_for(&self) -> Vec<JsValue> {
        self.0.waiting_for().map(JsValue::from).collect()
    }

    #[wasm_bindgen(js_name = commandCount)]
    pub fn command_count(&self) -> f64 {
        self.0.command_count() as f64
    }

    pub fn fraction(&self) -> f64 {
        self.0.fraction().to_f64()
    }

    pub fn stats(&self, player: &str) -> Option<usize> {
        Some(Numbers::answer().seat_stats(&self.0.stats(player)?).address())
    }

    pub fn replay(&self) -> Option<Vec<u8>> {
        self.0.replay()
    }
}
