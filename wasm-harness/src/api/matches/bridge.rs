//! The game of a match: a JavaScript object that is called back, and never throws. `js/match/driver.ts` is that object.

use isostep::net::protocol::{Application, Capture, Cue, Input, REFUSAL, RawView, ViewFrame};
use isostep::net::{CloseReason, HostEventKind, Player, PlayerCommand, Value};
use isostep::{Fx, Placement};
use wasm_bindgen::prelude::*;

use crate::api::net::milliseconds;
use crate::api::read::event_numbers;
use crate::api::snapshot::RawSnapshot;
use crate::api::value::to_js;
use crate::api::views::{RawCapture, RawPlacement, raw_view};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RawCue {
    BeforeLastStep = "beforeLastStep",
    BeforeCorrection = "beforeCorrection",
    AfterCorrection = "afterCorrection",
    Joined = "joined",
    Elapsed = "elapsed",
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RawHostEvent {
    Connected = "connected",
    Silent = "silent",
    Resumed = "resumed",
    Desync = "desync",
    Refused = "refused",
    Closed = "closed",
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RawCloseReason {
    Left = "left",
    Protocol = "protocol",
    Rules = "rules",
    Version = "version",
    BadPacket = "badPacket",
    BadState = "badState",
    Removed = "removed",
    Timeout = "timeout",
    Desync = "desync",
}

impl From<CloseReason> for RawCloseReason {
    fn from(reason: CloseReason) -> Self {
        match reason {
            CloseReason::Left => Self::Left,
            CloseReason::Rules => Self::Rules,
            CloseReason::Version => Self::Version,
            CloseReason::BadPacket => Self::BadPacket,
            CloseReason::BadState => Self::BadState,
            CloseReason::Removed => Self::Removed,
            CloseReason::Timeout => Self::Timeout,
            CloseReason::Desync => Self::Desync,
            _ => Self::Protocol,
        }
    }
}

// The glue has to call JavaScript through unsafe code. Slices are views that are good only until the next call.
#[allow(unsafe_code)]
#[wasm_bindgen]
extern "C" {
    pub type JsGame;
    #[wasm_bindgen(method, js_name = setPlayer)]
    fn set_player(this: &JsGame, index: usize, name: &str, input: JsValue);
    #[wasm_bindgen(method, js_name = setLag)]
    fn set_lag(this: &JsGame, index: usize, ticks: f64);
    #[wasm_bindgen(method, js_name = setPlayerCount)]
    fn set_player_count(this: &JsGame, count: usize);
    #[wasm_bindgen(method)]
    fn step(this: &JsGame, tick: f64, commands: JsValue) -> bool;
    #[wasm_bindgen(method, js_name = canSave)]
    fn can_save(this: &JsGame, tick: f64) -> bool;
    #[wasm_bindgen(method)]
    fn raise(this: &JsGame, tick: f64);
    #[wasm_bindgen(method)]
    fn save(this: &JsGame, slot: usize) -> bool;
    #[wasm_bindgen(method)]
    fn restore(this: &JsGame, slot: usize);
    #[wasm_bindgen(method)]
    fn checksum(this: &JsGame, slot: usize) -> u64;
    #[wasm_bindgen(method)]
    fn bytes(this: &JsGame, slot: usize) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn load(this: &JsGame, bytes: &[u8]) -> bool;
    #[wasm_bindgen(method, js_name = useFormat1)]
    fn use_format_1(this: &JsGame);
    #[wasm_bindgen(method)]
    fn send(this: &JsGame, player: &str, packet: &[u8]);
    #[wasm_bindgen(method)]
    fn cue(this: &JsGame, cue: RawCue, elapsed: f64);
    #[wasm_bindgen(method, getter, js_name = checksInputs)]
    fn checks_inputs(this: &JsGame) -> bool;
    #[wasm_bindgen(method, js_name = checkInput)]
    fn check_input(this: &JsGame, player: &str, input: JsValue) -> bool;
    #[wasm_bindgen(method, js_name = checkCommand)]
    fn check_command(this: &JsGame, player: &str, command: JsValue) -> bool;
    #[wasm_bindgen(method)]
    fn report(this: &JsGame, player: &str, event: RawHostEvent, tick: f64, reason: Option<RawCloseReason>);
    #[wasm_bindgen(method)]
    fn desync(this: &JsGame, report: &[u8]);
    #[wasm_bindgen(method)]
    fn message(this: &JsGame, message: JsValue);
    #[wasm_bindgen(method)]
    fn fail(this: &JsGame, message: &str);
    #[wasm_bindgen(method)]
    fn capture(this: &JsGame) -> Option<RawCapture>;
    #[wasm_bindgen(method, js_name = hasView)]
    fn has_view(this: &JsGame) -> bool;
    #[wasm_bindgen(method, js_name = selectViews)]
    fn select_views(this: &JsGame, players: Vec<JsValue>);
    #[wasm_bindgen(method, js_name = viewText)]
    fn view_text(this: &JsGame, index: usize) -> Option<String>;
    #[wasm_bindgen(method, js_name = viewBodies)]
    fn view_bodies(this: &JsGame, index: usize) -> Vec<u32>;
    #[wasm_bindgen(method)]
    fn show(this: &JsGame, world: RawSnapshot, text: &[u8], events: Vec<f64>, since: f64) -> bool;
    #[wasm_bindgen(method)]
    fn place(this: &JsGame, placement: RawPlacement);
}

/// The names, the inputs' bytes and the lags that the game has been given.
pub type KnownPlayers = Vec<(String, Vec<u8>, Fx)>;

pub struct Bridge<'a>(pub &'a JsGame, pub &'a mut KnownPlayers);

impl Bridge<'_> {
    /// Calls into JavaScript are slow, so only changes are sent.
    pub fn set_players(&mut self, players: &[Player<Input>]) {
        let Self(game, known) = self;
        let count = known.len();
        if count != players.len() {
            known.resize(players.len(), Default::default());
            game.set_player_count(players.len());
        }
        for (index, ((name, bytes, lag), player)) in known.iter_mut().zip(players).enumerate() {
            if index >= count || *name != player.name || *bytes != player.input.bytes {
                name.clone_from(&player.name);
                bytes.clone_from(&player.input.bytes);
                game.set_player(index, name, to_js(&player.input.value));
            }
            if std::mem::replace(lag, player.lag) != player.lag || index >= count {
                game.set_lag(index, lag.to_f64());
            }
        }
    }
}

/// An array of `{ player, value }`, or `undefined` if there are none.
pub fn commands_to_js(commands: &[PlayerCommand<Value>]) -> JsValue {
    if commands.is_empty() {
        return JsValue::UNDEFINED;
    }
    let object = |PlayerCommand { player, value, .. }: &PlayerCommand<Value>| {
        Value::Map(vec![("player".into(), player.as_str().into()), ("value".into(), value.clone())])
    };
    to_js(&Value::List(commands.iter().map(object).collect()))
}

impl Application for Bridge<'_> {
    fn step(&mut self, tick: u64, players: &[Player<Input>], commands: &[PlayerCommand<Value>]) -> bool {
        self.set_players(players);
        self.0.step(tick as f64, commands_to_js(commands))
    }

    fn can_save(&mut self, tick: u64) -> bool {
        self.0.can_save(tick as f64)
    }

    fn raise(&mut self, tick: u64) {
        self.0.raise(tick as f64);
    }

    fn save(&mut self, slot: usize) -> bool {
        self.0.save(slot)
    }

    fn restore(&mut self, slot: usize) {
        self.0.restore(slot);
    }

    fn checksum(&mut self, slot: usize) -> u64 {
        self.0.checksum(slot)
    }

    fn bytes(&mut self, slot: usize) -> Option<Vec<u8>> {
        self.0.bytes(slot)
    }

    fn load(&mut self, bytes: &[u8]) -> bool {
        self.0.load(bytes)
    }

    fn use_format_1(&mut self) {
        self.0.use_format_1();
    }

    fn send(&mut self, player: &str, packet: &[u8]) {
        self.0.send(player, packet);
    }

    fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::BeforeLastStep => self.0.cue(RawCue::BeforeLastStep, 0.0),
            Cue::BeforeCorrection => self.0.cue(RawCue::BeforeCorrection, 0.0),
            Cue::AfterCorrection => self.0.cue(RawCue::AfterCorrection, 0.0),
            Cue::Joined => self.0.cue(RawCue::Joined, 0.0),
            Cue::Elapsed(elapsed) => self.0.cue(RawCue::Elapsed, milliseconds(elapsed)),
        }
    }

    fn capture(&mut self) -> Option<Capture> {
        self.0.capture().map(|capture| capture.0)
    }

    fn has_view(&mut self) -> bool {
        self.0.has_view()
    }

    fn views(&mut self, players: &[&str]) -> Vec<Option<RawView>> {
        self.0.select_views(players.iter().map(|&player| player.into()).collect());
        let view = |index| {
            self.0.view_text(index).map(|text| raw_view(&self.0.view_bodies(index), text.into_bytes()))
        };
        (0..players.len()).map(view).collect()
    }

    fn show(&mut self, frame: &ViewFrame, since: u64) -> bool {
        self.0.show(
            RawSnapshot::new(frame.snapshot.clone()),
            &frame.game,
            event_numbers(&frame.events),
            since as f64,
        )
    }

    fn place(&mut self, placement: Placement) {
        self.0.place(RawPlacement(placement));
    }

    fn check_input(&mut self, player: &str, input: &Value) -> bool {
        !self.0.checks_inputs() || self.0.check_input(player, to_js(input))
    }

    fn check_command(&mut self, player: &str, command: &Value) -> bool {
        self.0.check_command(player, to_js(command))
    }

    fn report(&mut self, player: &str, event: HostEventKind) {
        let (event, tick, reason) = match event {
            HostEventKind::Connected => (RawHostEvent::Connected, 0, None),
            HostEventKind::Silent => (RawHostEvent::Silent, 0, None),
            HostEventKind::Resumed => (RawHostEvent::Resumed, 0, None),
            HostEventKind::Refused => (RawHostEvent::Refused, 0, None),
            HostEventKind::Desync { tick } => (RawHostEvent::Desync, tick, None),
            HostEventKind::Closed(reason) => (RawHostEvent::Closed, 0, Some(reason.into())),
            _ => return,
        };
        self.0.report(player, event, tick as f64, reason);
    }

    fn desync(&mut self, report: &[u8]) {
        self.0.desync(report);
    }

    fn message(&mut self, message: Value) {
        self.0.message(to_js(&message));
    }

    fn refused(&mut self) {
        self.0.fail(&REFUSAL.to_string());
    }
}
