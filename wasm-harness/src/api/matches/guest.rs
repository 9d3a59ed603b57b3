//! What is behind `Guest`.

use isostep::BodyId;
use isostep::net::protocol::GuestCore;
use isostep::net::{CloseReason, GuestOptions, GuestStatus, ValueLimits};
use wasm_bindgen::prelude::*;

use super::bridge::{Bridge, JsGame, KnownPlayers, RawCloseReason};
use crate::api::net::{duration, numbers};
use crate::api::value::{from_js, input_def};
use crate::api::{Numbers, Thrown};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RawGuestStatus {
    Connecting = "connecting",
    Playing = "playing",
    Paused = "paused",
    Waiting = "waiting",
    Silent = "silent",
    Closed = "closed",
}

#[wasm_bindgen]
pub struct RawGuest(GuestCore, KnownPlayers);

#[wasm_bindgen]
impl RawGuest {
    #[wasm_bindgen(constructor)]
    pub fn new(
        inputs: &JsValue,
        version: &str,
        lockstep: bool,
        max_prediction: Option<f64>,
        max_state_bytes: usize,
    ) -> Thrown<RawGuest> {
        let options = GuestOptions::new(version).lockstep(lockstep).max_state_bytes(max_state_bytes);
        let options = max_prediction.map(duration).into_iter().fold(options, GuestOptions::max_prediction);
        Ok(Self(GuestCore::new(input_def(inputs)?, options), Vec::new()))
    }

    pub fn receive(&mut self, packet: &[u8]) {
        self.0.receive(packet);
    }

    pub fn update(&mut self, game: &JsGame, now: f64, input: &JsValue) -> Thrown {
        let input = from_js(input, ValueLimits::INPUT)?;
        Ok(self.0.update(duration(now), input, &mut Bridge(game, &mut self.1))?)
    }

    pub fn command(&mut self, command: &JsValue) -> Thrown<f64> {
        Ok(self.0.command(&from_js(command, ValueLimits::COMMAND)?)? as f64)
    }

    pub fn leave(&mut self, game: &JsGame) {
        self.0.close(CloseReason::Left, &mut Bridge(game, &mut self.1));
    }

    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self, room: Vec<u8>) -> Thrown<Vec<u8>> {
        Ok(self.0.hand_over(room)?)
    }

    #[wasm_bindgen(js_name = setInputDelay)]
    pub fn set_input_delay(&mut self, ticks: u8) {
        self.0.set_input_delay(ticks);
    }

    pub fn name(&self) -> Option<String> {
        self.0.name().map(String::from)
    }

    pub fn status(&self) -> RawGuestStatus {
        match self.0.status() {
            GuestStatus::Playing => RawGuestStatus::Playing,
            GuestStatus::Paused => RawGuestStatus::Paused,
            GuestStatus::Waiting => RawGuestStatus::Waiting,
            GuestStatus::Silent => RawGuestStatus::Silent,
            GuestStatus::Closed(_) => RawGuestStatus::Closed,
            _ => RawGuestStatus::Connecting,
        }
    }

    #[wasm_bindgen(js_name = closeReason)]
    pub fn close_reason(&self) -> Option<RawCloseReason> {
        let GuestStatus::Closed(reason) = self.0.status() else { return None };
        Some(reason.into())
    }

    pub fn interpolated(&self, body: u32) -> Option<Vec<f64>> {
        self.0.interpolated(BodyId::from_bits(body)).map(numbers)
    }

    pub fn progress(&self) -> usize {
        Numbers::answer().guest_progress(&self.0).address()
    }

    pub fn stats(&self) -> usize {
        Numbers::answer().guest_stats(&self.0.stats()).address()
    }
}
