//! The game of a match: a JavaScript object that is called back, and never throws.

use isostep::net::raw::{Application, Cue};
use isostep::net::{HostEventKind, Player};
use wasm_bindgen::prelude::*;

use crate::api::net::milliseconds;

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
    pub fn answer(this: &JsGame, text: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn cue(this: &JsGame, cue: usize, elapsed: f64);
    #[wasm_bindgen(method)]
    fn report(this: &JsGame, player: &str, kind: u32, detail: f64);
    #[wasm_bindgen(method)]
    fn desync(this: &JsGame, tick: f64, local: &[u8], host: &[u8]);
}

/// The codes of `cue`. The next is that of [`Cue::Elapsed`].
pub const CUES: [Cue; 4] = [Cue::BeforeLastStep, Cue::BeforeCorrection, Cue::AfterCorrection, Cue::Joined];

/// The game, and the players as it last heard of them: crossing over is dear, so it hears only of changes.
pub struct Bridge<'a>(pub &'a JsGame, pub &'a mut Vec<Player>);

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
