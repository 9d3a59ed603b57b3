//! What is behind `MatchReplay` and `readDesync`.

use isostep::Error;
use isostep::net::ReplayOptions;
use isostep::net::protocol::{DesyncReport, ReplayCore};
use wasm_bindgen::prelude::*;

use super::bridge::{Bridge, JsGame, KnownPlayers, commands_to_js};
use super::unreadable;
use crate::api::value::input_def;
use crate::api::{Numbers, Thrown, coded};

#[wasm_bindgen]
pub struct RawMatchReplay(ReplayCore, KnownPlayers);

#[wasm_bindgen]
impl RawMatchReplay {
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: &JsGame,
        bytes: &[u8],
        inputs: &JsValue,
        version: &str,
        allow_mismatch: bool,
    ) -> Thrown<RawMatchReplay> {
        let options = ReplayOptions::new(version).allow_mismatch(allow_mismatch);
        let replay =
            ReplayCore::open(bytes, input_def(inputs)?, &options, &mut Bridge(game, &mut Vec::new()));
        Ok(Self(replay.map_err(|error| unreadable(error, "the match replay"))?, Vec::new()))
    }

    pub fn step(&mut self, game: &JsGame) -> Thrown<bool> {
        self.0.step(&mut Bridge(game, &mut self.1)).map_err(failure)
    }

    pub fn seek(&mut self, game: &JsGame, tick: f64) -> Thrown {
        self.0.seek(tick as u64, &mut Bridge(game, &mut self.1)).map_err(failure)
    }

    pub fn index(&mut self, game: &JsGame) -> Thrown {
        self.0.index(&mut Bridge(game, &mut self.1)).map_err(failure)
    }

    /// Gives the game the players of the present tick, which a seek may have reached without a step.
    #[wasm_bindgen(js_name = sendPlayers)]
    pub fn send_players(&mut self, game: &JsGame) {
        Bridge(game, &mut self.1).set_players(self.0.players());
    }

    pub fn commands(&self) -> JsValue {
        commands_to_js(self.0.commands())
    }

    pub fn facts(&self) -> usize {
        Numbers::answer().replay_facts(&self.0).address()
    }

    #[wasm_bindgen(js_name = firstMismatch)]
    pub fn first_mismatch(&self) -> Option<f64> {
        self.0.first_mismatch().map(|tick| tick as f64)
    }
}

fn failure(error: Error) -> JsError {
    if matches!(error, Error::Mismatch { .. }) { coded("mismatch", error) } else { error.into() }
}

/// The parts of a desync report.
#[wasm_bindgen(getter_with_clone)]
pub struct RawDesync {
    #[wasm_bindgen(readonly)]
    pub tick: f64,
    #[wasm_bindgen(readonly)]
    pub local: Vec<u8>,
    #[wasm_bindgen(readonly)]
    pub host: Vec<u8>,
}

#[wasm_bindgen(js_name = readDesync)]
pub fn read_desync(bytes: &[u8]) -> Thrown<RawDesync> {
    let report = DesyncReport::from_bytes(bytes).map_err(|error| unreadable(error, "the desync report"))?;
    Ok(RawDesync { tick: report.tick as f64, local: report.local.to_vec(), host: report.host.to_vec() })
}
