//! A guest of a [`Game`].

use alloc::vec::Vec;
use core::time::Duration;

use super::game::Simulation;
use super::guest_core::GuestCore;
use super::{CloseReason, Desync, Game, GuestOptions, GuestStats, GuestStatus, MatchState};
use crate::net::{EventLedger, Motion, Notice, Smoother};
use crate::{BodyId, Error, Event, World};

/// Plays or watches a [`Host`](super::Host)'s match. It predicts everyone, and rolls back when it guessed wrong.
///
/// It gets the world and the game from the host, and fetches them again by itself after a desync, a long silence
/// or a restart of the host.
#[derive(Debug)]
pub struct Guest<G> {
    core: GuestCore,
    simulation: Simulation<G>,
}

impl<G: Game> Guest<G> {
    /// A guest that greets the host at its first update.
    pub fn new(options: GuestOptions) -> Self {
        Self { core: GuestCore::new(options), simulation: Simulation::new(None, Some(EventLedger::new())) }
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
    /// Only the bytes of `input` that change are sent, so give it a fixed layout.
    ///
    /// # Errors
    /// If the input is over [`MAX_INPUT_BYTES`](super::MAX_INPUT_BYTES), and then nothing is done. Or the first
    /// error of the game's rules, and then the update is complete all the same.
    pub fn update(&mut self, now: Duration, input: &[u8], mut send: impl FnMut(&[u8])) -> Result<(), Error> {
        let outcome =
            self.simulation.drive(&mut |_, packet| send(packet), |app| self.core.update(now, input, app));
        if let Some(ledger) = &mut self.simulation.ledger {
            ledger.settle(self.core.stats().confirmed_tick);
        }
        outcome
    }

    /// Says goodbye to the host, and stops for good.
    pub fn leave(&mut self, mut send: impl FnMut(&[u8])) {
        // Nothing is stepped, so nothing can fail.
        let _ = self.simulation.drive(&mut |_, packet| send(packet), |app| {
            self.core.close(CloseReason::Left, app);
            Ok(())
        });
    }

    /// How many ticks an input waits before it acts.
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
        self.core.confirmed_slot().map(|slot| self.simulation.saved(slot))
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
        self.simulation.smoother.motion(world, body, self.core.fraction())
    }

    /// News of the world's events since the last call: each is delivered once, and cancelled if undone.
    pub fn drain_notices(&mut self) -> Vec<Notice<Event>> {
        let mut notices = core::mem::take(&mut self.simulation.notices);
        notices.extend(self.simulation.ledger.iter_mut().flat_map(EventLedger::drain));
        notices
    }

    /// The desyncs that have been repaired since the last call, or the last four of them.
    pub fn drain_desyncs(&mut self) -> Vec<Desync<G>> {
        core::mem::take(&mut self.simulation.desyncs)
    }

    /// Where it stands with the host.
    pub fn status(&self) -> GuestStatus {
        self.core.status()
    }

    /// Its figures.
    pub fn stats(&self) -> GuestStats {
        self.core.stats()
    }
}
