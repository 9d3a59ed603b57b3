//! Connects a [`Game`] to the protocol.

use alloc::collections::VecDeque;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::protocol::{self, Application, Capture, Cue, Input, RawView, ViewFrame};
use super::{Desync, HostEvent, HostEventKind};
use crate::net::views::state_of;
use crate::net::{EventLedger, Game, MatchState, Notice, Player, PlayerCommand, Smoother, Value, step};
use crate::{Error, Event, Placement, Snapshot, World};

/// Undrained events, messages and desyncs beyond these are dropped, oldest first.
const MAX_EVENTS: usize = 4096;
const MAX_MESSAGES: usize = 4096;
const MAX_DESYNCS: usize = 4;
/// An error that has not been raised so many ticks later is dropped. No guest predicts so far.
const HELD_TICKS: u64 = 2048;

fn push_bounded<T>(list: &mut VecDeque<T>, item: T, limit: usize) {
    if list.len() == limit {
        list.pop_front();
    }
    list.push_back(item);
}

pub(super) fn value_of(value: &(impl serde::Serialize + ?Sized)) -> Result<Value, Error> {
    Ok(Value::of(value)?)
}

/// The players with their inputs in the game's own type. An input is converted only when it changes.
pub(super) struct TypedPlayers<G: Game> {
    pub list: Vec<Player<G::Input>>,
    bytes: Vec<Vec<u8>>,
}

impl<G: Game> TypedPlayers<G> {
    pub fn new(players: &[Player<Input>]) -> Self {
        let mut typed = Self { list: Vec::new(), bytes: Vec::new() };
        typed.update(players);
        typed
    }

    pub fn update(&mut self, players: &[Player<Input>]) {
        self.list.resize_with(players.len(), || Player::new("", G::Input::default()));
        self.bytes.resize(players.len(), Vec::new());
        for ((typed, bytes), Player { name, input, lag }) in
            self.list.iter_mut().zip(&mut self.bytes).zip(players)
        {
            typed.lag = *lag;
            if typed.name != *name {
                typed.name.clone_from(name);
            }
            if *bytes != input.bytes {
                bytes.clone_from(&input.bytes);
                let value = Some(&input.value).filter(|value| **value != Value::Null);
                typed.input = value.and_then(|value| value.to().ok()).unwrap_or_default();
            }
        }
    }
}

pub(super) fn typed_commands<G: Game>(commands: &[PlayerCommand<Value>]) -> Vec<PlayerCommand<G::Command>> {
    let typed =
        |command: &PlayerCommand<Value>| Some(PlayerCommand::new(&command.player, command.value.to().ok()?));
    commands.iter().filter_map(typed).collect()
}

/// What a host, a guest or a replay keeps of a [`Game`].
pub(super) struct Simulation<G: Game> {
    pub live: Option<(World, G)>,
    saves: Vec<Option<MatchState<G>>>,
    players: TypedPlayers<G>,
    /// Whether it plays a replay of format 1, whose states had another layout and no events.
    is_format_1: bool,
    /// Whether the game is a guest's view.
    is_view: bool,
    /// For a host: what replaces the default seed of a game with a view.
    pub secret: Option<[u8; 32]>,
    pub smoother: Smoother,
    /// Only a guest has one.
    pub ledger: Option<EventLedger>,
    /// The last notices of an earlier session.
    pub notices: Vec<Notice<Event>>,
    pub events: VecDeque<HostEvent>,
    pub messages: VecDeque<Value>,
    pub desyncs: VecDeque<Desync<G>>,
    /// The errors of ticks that may yet be undone, by tick.
    held_errors: Vec<(u64, G::Error)>,
    error: Option<G::Error>,
}

impl<G: Game> fmt::Debug for Simulation<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").finish_non_exhaustive()
    }
}

impl<G: Game> Simulation<G> {
    pub fn new(live: Option<(World, G)>, ledger: Option<EventLedger>) -> Self {
        Self {
            live,
            saves: Vec::new(),
            players: TypedPlayers::new(&[]),
            is_format_1: false,
            is_view: false,
            secret: None,
            smoother: Smoother::new(),
            ledger,
            notices: Vec::new(),
            events: VecDeque::new(),
            messages: VecDeque::new(),
            desyncs: VecDeque::new(),
            held_errors: Vec::new(),
            error: None,
        }
    }

    /// Makes a call to the protocol, which gives its packets to `send`.
    pub fn drive<T>(
        &mut self,
        mut send: impl FnMut(&str, &[u8]),
        call: impl FnOnce(&mut dyn Application) -> T,
    ) -> T {
        call(&mut Driver { simulation: self, send: &mut send })
    }

    /// The first error of the rules that has been raised since the last call.
    pub fn outcome(&mut self) -> Result<(), G::Error> {
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn saved(&self, slot: usize) -> &MatchState<G> {
        self.saves[slot].as_ref().expect("the protocol reads only slots that it has saved")
    }

    /// For a host: makes the world fit for the game's view, if it has one.
    pub fn prepare(&mut self, is_new: bool) -> Result<bool, Error> {
        let Some((world, game)) = &mut self.live else { return Ok(false) };
        let has_view = game.view(world, "").game().is_some();
        if has_view {
            protocol::prepare_for_views(world, self.secret.as_ref().map(|secret| &secret[..]), is_new)?;
        }
        Ok(has_view)
    }

    fn replace(&mut self, state: MatchState<G>, is_view: bool) {
        self.is_view = is_view;
        match &mut self.live {
            Some((world, game)) => state.restore(world, game),
            empty => *empty = Some(state.into_live()),
        }
    }

    /// For a host or a replay, which is never without its game.
    pub fn loaded(&self) -> &(World, G) {
        self.live.as_ref().expect("a host or a replay is made with its game")
    }
}

struct Driver<'a, G: Game> {
    simulation: &'a mut Simulation<G>,
    send: &'a mut dyn FnMut(&str, &[u8]),
}

impl<G: Game> Application for Driver<'_, G> {
    fn step(&mut self, tick: u64, players: &[Player<Input>], commands: &[PlayerCommand<Value>]) -> bool {
        let simulation = &mut *self.simulation;
        let Some((world, game)) = &mut simulation.live else { return true };
        if simulation.is_format_1 {
            world.set_events(&[]);
        }
        simulation.players.update(players);
        let (players, commands) = (&simulation.players.list, &typed_commands::<G>(commands));
        let outcome = if simulation.is_view {
            let outcome = game.predict(world, players, commands);
            world.step();
            outcome
        } else {
            step(world, game, players, commands)
        };
        if let Some(ledger) = &mut simulation.ledger {
            ledger.record_in(world, world.events());
        }
        simulation.held_errors.retain(|(held, _)| (tick.saturating_sub(HELD_TICKS)..tick).contains(held));
        outcome.map_err(|error| simulation.held_errors.push((tick, error))).is_ok()
    }

    fn can_save(&mut self, _: u64) -> bool {
        true
    }

    fn raise(&mut self, tick: u64) {
        let Simulation { held_errors, error, .. } = self.simulation;
        if let Some(index) = held_errors.iter().position(|(held, _)| *held == tick) {
            error.get_or_insert(held_errors.remove(index).1);
        }
    }

    fn save(&mut self, slot: usize) -> bool {
        let Simulation { live: Some((world, game)), saves, .. } = self.simulation else { return false };
        if saves.len() <= slot {
            saves.resize_with(slot + 1, || None);
        }
        match &mut saves[slot] {
            Some(saved) => saved.save(world, game),
            empty => *empty = Some(MatchState::of(world, game)),
        }
        true
    }

    fn restore(&mut self, slot: usize) {
        let Simulation { live, saves, .. } = self.simulation;
        if let (Some((world, game)), Some(saved)) = (live, &saves[slot]) {
            saved.restore(world, game);
        }
    }

    fn checksum(&mut self, slot: usize) -> u64 {
        let saved = self.simulation.saved(slot);
        if !self.simulation.is_format_1 {
            return saved.checksum();
        }
        xxh3_64(&[&saved.game.to_bytes()[..], &saved.snapshot.checksum().to_le_bytes()].concat())
    }

    fn bytes(&mut self, slot: usize) -> Option<Vec<u8>> {
        Some(self.simulation.saved(slot).to_bytes())
    }

    fn load(&mut self, bytes: &[u8]) -> bool {
        let read_format_1 = || {
            let (game, snapshot) =
                protocol::split_format_1_state(bytes).filter(|_| self.simulation.is_format_1)?;
            Some(MatchState::from_parts(Snapshot::from_bytes(snapshot).ok()?, G::from_bytes(game)?))
        };
        let Some(state) = MatchState::from_bytes(bytes).or_else(read_format_1) else { return false };
        self.simulation.replace(state, false);
        true
    }

    fn capture(&mut self) -> Option<Capture> {
        self.simulation.live.as_ref().map(|(world, _)| Capture::of(world))
    }

    fn has_view(&mut self) -> bool {
        // A restored game is prepared before its replay goes on. Only one with a view can fail, and `Host` says why.
        self.simulation.prepare(false).unwrap_or(true)
    }

    fn views(&mut self, players: &[&str]) -> Vec<Option<RawView>> {
        let Simulation { live: Some((world, game)), error, .. } = self.simulation else { return Vec::new() };
        let view = |player: &&str| {
            game.view(world, player).into_raw().map_err(|why| _ = error.get_or_insert(why.into())).ok()?
        };
        players.iter().map(view).collect()
    }

    fn show(&mut self, frame: &ViewFrame, since: u64) -> bool {
        let Ok(state) = state_of(frame) else { return false };
        self.simulation.replace(state, true);
        if let Simulation { live: Some((world, _)), ledger: Some(ledger), .. } = self.simulation {
            ledger.rewind(since);
            ledger.record_in(world, world.events());
        }
        true
    }

    fn place(&mut self, mut placement: Placement) {
        self.simulation.live.iter_mut().for_each(|(world, _)| placement.exchange(world));
    }

    fn use_format_1(&mut self) {
        self.simulation.is_format_1 = true;
    }

    fn send(&mut self, player: &str, packet: &[u8]) {
        (self.send)(player, packet);
    }

    fn cue(&mut self, cue: Cue) {
        let Simulation { live: Some((world, _)), smoother, ledger, notices, .. } = self.simulation else {
            return;
        };
        cue.apply(smoother, world);
        if let (Cue::Joined, Some(ledger)) = (cue, ledger) {
            ledger.rewind(0);
            ledger.settle(u64::MAX);
            *notices = core::mem::take(ledger).drain();
        }
    }

    fn check_input(&mut self, player: &str, input: &Value) -> bool {
        input.to().is_ok_and(|input| G::check_input(&input, player))
    }

    fn check_command(&mut self, player: &str, command: &Value) -> bool {
        command.to().is_ok_and(|command| G::check_command(&command, player))
    }

    fn report(&mut self, player: &str, kind: HostEventKind) {
        let cause = self.simulation.held_errors.last().filter(|_| kind == HostEventKind::Refused);
        let event =
            HostEvent { player: player.into(), kind, error: cause.map(|(_, error)| error.to_string()) };
        push_bounded(&mut self.simulation.events, event, MAX_EVENTS);
    }

    fn desync(&mut self, report: &[u8]) {
        if let Ok(desync) = Desync::from_report(report) {
            push_bounded(&mut self.simulation.desyncs, desync, MAX_DESYNCS);
        }
    }

    fn message(&mut self, message: Value) {
        push_bounded(&mut self.simulation.messages, message, MAX_MESSAGES);
    }

    fn refused(&mut self) {
        self.simulation.error.get_or_insert(protocol::REFUSAL.into());
    }
}
