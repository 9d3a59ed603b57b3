//! A guest of a [`Game`].

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use once_cell::race::OnceBox;
use serde::Serialize;

use super::protocol::{DesyncReport, FileError, GuestCore, NEVER_JOINED};
use super::simulation::{Simulation, value_of};
use super::{CloseReason, GuestOptions, GuestStats, GuestStatus};
use crate::net::views::counted_id_in;
use crate::net::{EventLedger, Game, MatchState, Motion, Notice, Smoother, Value};
use crate::{BodyId, Error, Event, World};

/// A tick at which a guest's state was not the host's. The guest has been repaired since.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Desync<G> {
    /// The tick of both states: the first whose checksums differed, unless the host had it no longer.
    pub tick: u64,
    /// The guest's state.
    pub local: MatchState<G>,
    /// The host's.
    pub host: MatchState<G>,
    /// What differs, with the guest's value first: in the game, and then in the world.
    pub differences: Vec<String>,
    /// One file for a player to send in. It holds both states, and a [`MatchReplay`](super::MatchReplay) of it plays
    /// the ticks that led there.
    pub report: Vec<u8>,
}

impl<G: Game> Desync<G> {
    /// Reads a [`report`](Self::report).
    ///
    /// # Errors
    /// If it is damaged, or holds a state that the game cannot read.
    pub fn from_report(report: &[u8]) -> Result<Self, Error> {
        let read = || {
            let DesyncReport { tick, local, host, .. } = DesyncReport::from_bytes(report)?;
            let [local, host] =
                [local, host].map(|bytes| MatchState::from_bytes(bytes).ok_or(FileError::BadState));
            let (local, host) = (local?, host?);
            Ok(Self { tick, differences: local.diff(&host), local, host, report: report.to_vec() })
        };
        read().map_err(|error: FileError| error.about("the desync report"))
    }
}

/// Plays or watches a [`Host`](super::Host)'s match. It predicts everyone, and rolls back when it guessed wrong,
/// unless it is in [lockstep](GuestOptions::lockstep). If the game has a [view](Game::view), it has only that: it
/// predicts its own bodies, and interpolates the others.
///
/// It gets the world and the game from the host, and fetches them again by itself after a desync, a long silence
/// or a restart of the host.
#[derive(Debug)]
pub struct Guest<G: Game> {
    core: GuestCore,
    simulation: Simulation<G>,
    /// The confirmed state while nothing is predicted. It is saved only if it is asked for.
    confirmed: OnceBox<MatchState<G>>,
}

impl<G: Game> Guest<G> {
    /// A guest that greets the host at its first update.
    pub fn new(options: GuestOptions) -> Self {
        let simulation = Simulation::new(None, Some(EventLedger::new()));
        Self { core: GuestCore::new(G::inputs(), options), simulation, confirmed: OnceBox::new() }
    }

    /// Replaces the smoother, to change its settings.
    #[must_use]
    pub fn with_smoother(mut self, smoother: Smoother) -> Self {
        self.simulation.smoother = smoother;
        self
    }

    /// Takes a packet from the host. A damaged one is ignored.
    pub fn receive(&mut self, packet: &[u8]) {
        self.core.receive(packet);
    }

    /// Takes what the player does now, simulates up to the present, and gives `send` each packet for the host.
    /// Call it every frame. `now` may count from any moment.
    ///
    /// # Errors
    /// If the input breaks a limit or its declaration, and then nothing is done. Or the first error of the game's
    /// rules on a confirmed tick, or on an input or command that the host refused. Then the update is complete all
    /// the same.
    pub fn update(
        &mut self,
        now: Duration,
        input: &G::Input,
        mut send: impl FnMut(&[u8]),
    ) -> Result<(), G::Error> {
        let input = self.sendable(input)?;
        self.confirmed = OnceBox::new();
        self.simulation.drive(|_, packet| send(packet), |app| self.core.update(now, input, app))?;
        if let Some(ledger) = &mut self.simulation.ledger {
            ledger.settle(self.core.stats().confirmed_tick);
        }
        self.simulation.outcome()
    }

    /// Gives a command, which reaches the rules once and in order. It returns the command's number, from 1.
    ///
    /// # Errors
    /// If the command breaks a limit, too many are unconfirmed, or the guest is closed or a spectator.
    pub fn command(&mut self, command: &G::Command) -> Result<u64, Error> {
        self.core.command(&self.sendable(command)?)
    }

    /// The number of its last command that is in the confirmed state.
    pub fn confirmed_commands(&self) -> u64 {
        self.core.confirmed_commands()
    }

    /// Says goodbye to the host, and stops for good. Unconfirmed commands may be lost.
    pub fn leave(&mut self, mut send: impl FnMut(&[u8])) {
        self.simulation.drive(|_, packet| send(packet), |app| self.core.close(CloseReason::Left, app));
    }

    /// How many ticks an input waits before it acts. In lockstep it follows the link.
    pub fn input_delay(&self) -> u8 {
        self.core.input_delay()
    }

    /// Changes the [input delay](GuestOptions::input_delay). The clock slides to match, a tick in every ten.
    pub fn set_input_delay(&mut self, ticks: u8) {
        self.core.set_input_delay(ticks);
    }

    /// The predicted world, once the guest has joined.
    pub fn world(&self) -> Option<&World> {
        self.simulation.live.as_ref().map(|(world, _)| world)
    }

    /// The predicted game, once the guest has joined.
    pub fn game(&self) -> Option<&G> {
        self.simulation.live.as_ref().map(|(_, game)| game)
    }

    /// The state at the confirmed tick, which no rollback can change: the place to read who has won.
    pub fn confirmed(&self) -> Option<&MatchState<G>> {
        let (world, game) = self.simulation.live.as_ref()?;
        Some(match self.core.confirmed_slot() {
            Some(slot) => self.simulation.saved(slot),
            None => self.confirmed.get_or_init(|| Box::new(MatchState::of(world, game))),
        })
    }

    /// The name that the host knows this guest by, once it has joined.
    pub fn player(&self) -> Option<&str> {
        self.core.name()
    }

    /// Where to draw a body now: between the last two ticks, and with each correction fading in.
    ///
    /// # Errors
    /// If there is no such body, or no world yet.
    pub fn motion(&self, body: BodyId) -> Result<Motion, Error> {
        let world = self.world().ok_or(Error::UnknownBody(body))?;
        let interpolated = self.core.interpolated(body).filter(|_| world.contains(body));
        interpolated.map_or_else(|| self.simulation.smoother.motion(world, body, self.core.fraction()), Ok)
    }

    /// News of the world's events since the last call: each is delivered once, and cancelled if undone.
    pub fn drain_notices(&mut self) -> Vec<Notice<Event>> {
        let mut notices = core::mem::take(&mut self.simulation.notices);
        notices.extend(self.simulation.ledger.iter_mut().flat_map(EventLedger::drain));
        notices
    }

    /// The desyncs that have been repaired since the last call, or the last four of them.
    pub fn drain_desyncs(&mut self) -> Vec<Desync<G>> {
        core::mem::take(&mut self.simulation.desyncs).into()
    }

    /// What the host has [told](super::Host::tell) it since the last call. [`Value::to`] gives each your own type.
    pub fn drain_messages(&mut self) -> Vec<Value> {
        core::mem::take(&mut self.simulation.messages).into()
    }

    /// Where it stands with the host.
    pub fn status(&self) -> GuestStatus {
        self.core.status()
    }

    /// Its figures.
    pub fn stats(&self) -> GuestStats {
        self.core.stats()
    }

    fn sendable(&self, value: &impl Serialize) -> Result<Value, Error> {
        if self.core.has_view() && counted_id_in(value)? {
            let why = "has its own ids for bodies and joints, which mean others on the host. Name them by key or name";
            return Err(Error::Invalid { what: "a guest with a view", why });
        }
        value_of(value)
    }

    pub(super) fn hand_over(&self) -> Result<Vec<u8>, Error> {
        self.core.hand_over(self.confirmed().ok_or(NEVER_JOINED)?.to_bytes())
    }
}
