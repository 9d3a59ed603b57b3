//! What the protocol asks of the game and the program around it.

use alloc::vec::Vec;
use core::time::Duration;

use super::{HostEventKind, Player};

/// A moment that matters to smoothing or to the event ledger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The next step is the last of this update.
    BeforeLastStep,
    /// A rollback or a repair begins.
    BeforeCorrection,
    /// Resimulation is back at the tick where the correction began.
    AfterCorrection,
    /// The first state of a session has been loaded. It may be of another match, and of an earlier tick.
    Joined,
    /// An update begins, so long after the last.
    Elapsed(Duration),
}

/// A game as opaque bytes and numbered saves, so that the protocol is compiled once for all games.
pub trait Application {
    /// Simulates the step that produces `tick`.
    fn step(&mut self, tick: u64, players: &[Player]);
    /// Saves the game. Slots are small numbers.
    fn save(&mut self, slot: usize);
    /// Restores a slot that has been saved.
    fn restore(&mut self, slot: usize);
    /// The checksum of a slot that has been saved.
    fn checksum(&mut self, slot: usize) -> u64;
    /// The bytes of a slot that has been saved. They are never empty.
    fn bytes(&mut self, slot: usize) -> Vec<u8>;
    /// Replaces the game with untrusted bytes, or leaves it as it was and returns false.
    fn load(&mut self, bytes: &[u8]) -> bool;
    /// Whether a guest's untrusted input may reach the game.
    fn accepts(&mut self, player: &str, input: &[u8]) -> bool;
    /// Sends a packet. A guest's have no `player`.
    fn send(&mut self, player: &str, packet: &[u8]);
    /// Follows the update, for the sake of what is drawn and heard.
    fn cue(&mut self, cue: Cue);
    /// On the host: something happened to a guest.
    fn report(&mut self, player: &str, event: HostEventKind);
    /// On a guest: the bytes of its own state and of the host's, at a tick where they differed.
    fn desync(&mut self, tick: u64, local: &[u8], host: &[u8]);
}
