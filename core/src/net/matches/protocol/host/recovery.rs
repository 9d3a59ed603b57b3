//! What the host does when the rules fail: it finds whose input or command is the cause, and leaves that out.
//!
//! Saving every tick for this would cost every match. The host goes back to its last save instead, and plays the few
//! ticks since.

use alloc::vec::Vec;
use core::ops::Range;

use crate::net::bytes::Cursor;
use crate::net::matches::protocol::Application;
use crate::net::matches::protocol::message::{Change, History, Input};
use crate::net::{HostEventKind, InputCodec, Player, PlayerCommand, Value};

/// Something in a tick that came from a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suspect {
    /// The input of the player at this index.
    Input(usize),
    /// The command at this index.
    Command(usize),
}

/// Whether an input differs from the last only in its booleans and in numbers of ordinary size.
///
/// Any other change may put a NaN in the state without an error, so the host then checks that it can still save.
pub(super) fn is_routine_change(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Bool(_), Value::Bool(_)) => true,
        (Value::List(old), Value::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_routine_change(old, new))
        }
        (Value::Map(old), Value::Map(new)) => {
            old.len() == new.len()
                && old.iter().zip(new).all(|(old, new)| old.0 == new.0 && is_routine_change(&old.1, &new.1))
        }
        _ => old == new || old.as_f64().and(new.as_f64()).is_some_and(|number| number.abs() < 1e9),
    }
}

/// Takes the game to the end of a history.
pub(super) fn rewind(history: &History, codec: &InputCodec, app: &mut dyn Application) {
    app.restore(history.slot);
    let (mut list, mut tick, mut cursor) = (history.list.clone(), history.tick, Cursor(&history.messages));
    while let Some(message) = cursor.bytes(usize::MAX) {
        if let Some(Change::Tick { commands, .. }) = list.apply(message, Some(codec)) {
            tick += 1;
            app.step(tick, &list.players, &commands);
        }
    }
}

/// A tick on which the rules failed.
pub(super) struct FailedTick<'a> {
    pub tick: u64,
    /// The slot that holds the tick before.
    pub slot: usize,
    pub players: &'a [Player<Input>],
    pub commands: &'a [PlayerCommand<Value>],
    pub suspects: &'a [Suspect],
}

impl FailedTick<'_> {
    /// Steps the tick without those suspects that make it fail, and reports and returns them. If it fails without
    /// any of them too, the fault is the game's own: it is stepped as it was, and the error is raised.
    pub fn recover(&self, app: &mut dyn Application) -> Vec<Suspect> {
        let mut is_kept = alloc::vec![false; self.suspects.len()];
        if self.attempt(&is_kept, app) {
            self.admit(0..is_kept.len(), &mut is_kept, app);
        } else {
            is_kept.fill(true);
        }
        if !self.attempt(&is_kept, app) {
            app.raise(self.tick);
        }
        self.left_out(&is_kept).collect()
    }

    /// Keeps as many of a range of suspects as it can, by halving the range.
    fn admit(&self, range: Range<usize>, is_kept: &mut [bool], app: &mut dyn Application) {
        is_kept[range.clone()].fill(true);
        if self.attempt(is_kept, app) {
            return;
        }
        is_kept[range.clone()].fill(false);
        if range.len() > 1 {
            let middle = range.start.midpoint(range.end);
            self.admit(range.start..middle, is_kept, app);
            self.admit(middle..range.end, is_kept, app);
        } else {
            let player = match self.suspects[range.start] {
                Suspect::Input(index) => &self.players[index].name,
                Suspect::Command(index) => &self.commands[index].player,
            };
            app.report(player, HostEventKind::Refused);
        }
    }

    fn attempt(&self, is_kept: &[bool], app: &mut dyn Application) -> bool {
        let (mut players, mut commands) = (self.players.to_vec(), self.commands.to_vec());
        for suspect in self.left_out(is_kept).rev() {
            match suspect {
                Suspect::Input(index) => players[index].input = Input::default(),
                Suspect::Command(index) => drop(commands.remove(index)),
            }
        }
        app.restore(self.slot);
        app.step(self.tick, &players, &commands) && app.can_save(self.tick)
    }

    fn left_out(&self, is_kept: &[bool]) -> impl DoubleEndedIterator<Item = Suspect> {
        self.suspects.iter().zip(is_kept).filter(|(_, is_kept)| !**is_kept).map(|(suspect, _)| *suspect)
    }
}
