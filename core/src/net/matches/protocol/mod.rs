//! The protocol of a match, for a game in any language. It is no part of the stable interface.
//!
//! From the bottom up: `packet`, `channel` and `message` are the wire format. `host`, with `seat`
//! and `save`, is one end. `guest`, with `prediction` and `commands`, is the other. `replay` plays what either
//! recorded. All reach the game through [`Application`].

#![allow(clippy::missing_errors_doc, missing_docs, reason = "see `Host`, `Guest` and `MatchReplay`")]

mod channel;
mod clock;
mod commands;
mod guest;
mod host;
mod message;
mod packet;
mod prediction;
mod replay;
mod save;
mod seat;

use alloc::vec::Vec;
use core::time::Duration;

pub use guest::GuestCore;
pub use host::HostCore;
pub use message::Input;
pub use packet::FileError;
pub use replay::{DesyncReport, ReplayCore, split_format_1_state};

use super::HostEventKind;
use crate::net::bytes;
pub use crate::net::canonical::{map_ids, marked_id, with_marked_ids};
use crate::net::time::{Micros, SECOND};
pub use crate::net::views::{
    Capture, RawView, ViewFrame, Visibility, digest_of_generator, digest_of_secret,
    prepare as prepare_for_views,
};
use crate::net::{Player, PlayerCommand, Smoother, Value};
use crate::{Error, Placement, World};

/// What a guest's user is told for [`Application::refused`].
pub const REFUSAL: Error = Error::Invalid {
    what: "an input or a command of this guest",
    why: "made the rules fail on the host, which left it out. The host's `refused` event has the error",
};
pub const NEVER_JOINED: Error =
    Error::Invalid { what: "a guest that has never joined", why: "cannot take over" };
const ONLY_A_VIEW: Error = Error::Invalid {
    what: "a guest with a view",
    why: "cannot take over, since it has only part of the match",
};

/// After this long without a packet, the other end counts as silent.
const SILENT_AFTER: Micros = 2 * SECOND;
/// After this long the session is given up. The next begins with a new state, which is quicker than catching up.
const TIMEOUT: Micros = 5 * SECOND;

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

impl Cue {
    pub fn apply(self, smoother: &mut Smoother, world: &World) {
        match self {
            Self::BeforeLastStep => smoother.before_step(world),
            Self::BeforeCorrection => smoother.before_correction(world),
            Self::AfterCorrection => smoother.after_correction(world),
            Self::Elapsed(elapsed) => smoother.fade(elapsed),
            Self::Joined => smoother.reset(),
        }
    }
}

/// The game and the program around it. States are opaque bytes or numbered slots, so the protocol is compiled once.
pub trait Application {
    /// Simulates the step that produces `tick`. If the rules fail, it holds their error and returns false.
    /// Errors that are held for this tick or later ones are dropped first.
    fn step(&mut self, tick: u64, players: &[Player<Input>], commands: &[PlayerCommand<Value>]) -> bool;
    /// On the host: whether the game could be saved after the step to `tick`. If not, it holds the error.
    fn can_save(&mut self, tick: u64) -> bool;
    /// Passes the error that is held for `tick` on to the user.
    fn raise(&mut self, tick: u64);
    /// Saves the game, or returns false and leaves the slot unusable. Slots are small numbers.
    fn save(&mut self, slot: usize) -> bool;
    /// Restores a slot that has been saved.
    fn restore(&mut self, slot: usize);
    /// The checksum of a slot that has been saved.
    fn checksum(&mut self, slot: usize) -> u64;
    /// The bytes of a slot that has been saved, unless it is too large to write.
    fn bytes(&mut self, slot: usize) -> Option<Vec<u8>>;
    /// Replaces the game with untrusted bytes, or leaves it as it was and returns false.
    fn load(&mut self, bytes: &[u8]) -> bool;
    /// From now on, states, inputs and steps are those of a replay of format 1. Each input is a [`Value::Bytes`].
    fn use_format_1(&mut self);
    /// Sends a packet. A guest's have no `player`.
    fn send(&mut self, player: &str, packet: &[u8]);
    /// Follows the update, for the sake of what is drawn and heard.
    fn cue(&mut self, cue: Cue);
    /// The world as it is now. It is asked for only in a match with a view.
    fn capture(&mut self) -> Option<Capture>;

    /// On the host: whether the game has a view. It is asked once.
    fn has_view(&mut self) -> bool;
    /// On the host: what each of these may see now. `None` stands for a view that failed, whose error has been raised.
    fn views(&mut self, players: &[&str]) -> Vec<Option<RawView>>;
    /// On the host: whether a guest's input may reach the rules. It is never null.
    fn check_input(&mut self, player: &str, input: &Value) -> bool;
    /// On the host: the same for a command.
    fn check_command(&mut self, player: &str, command: &Value) -> bool;
    /// On the host: something happened to a guest. With `Refused`, the newest error that is held is the cause.
    fn report(&mut self, player: &str, event: HostEventKind);

    /// On a guest: as `load`, for a frame of its view. From then on a step runs only what the game predicts. The frame's
    /// events replace those that were predicted after the tick `since`.
    fn show(&mut self, frame: &ViewFrame, since: u64) -> bool;
    /// On a guest: exchanges it with the world.
    fn place(&mut self, placement: Placement);
    /// On a guest: the bytes of a [`DesyncReport`].
    fn desync(&mut self, report: &[u8]);
    /// On a guest: what the host has told it.
    fn message(&mut self, message: Value);
    /// On a guest: the host refused an input or a command that did not fail here, or was not predicted.
    fn refused(&mut self);
}

/// The bytes of the game as it is now, by way of a slot.
fn present_bytes(app: &mut dyn Application, slot: usize) -> Option<Vec<u8>> {
    app.save(slot).then(|| app.bytes(slot))?
}
