//! A guest's commands, from the call that gives one until no host can need it again.
//!
//! Each has a number, and the match counts those that its ticks have taken. A guest that joins again sends all that
//! the host's count lacks. A restored host, or a guest that took over, may be behind what this guest saw confirmed, so
//! confirmed commands are kept for a while too.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::channel::Channel;
use super::clock::TokenBucket;
use super::message::{self, Command};
use crate::Error;
use crate::error::check_count;
use crate::net::Value;
use crate::net::time::Micros;

/// The rate of a guest's commands, each counted by its [`command_cost`]. A second's worth may go at once.
pub(super) const COMMAND_BYTES_PER_SECOND: i64 = 16_384;
/// The most commands that may be unconfirmed, and the most confirmed ones that are kept.
pub(super) const MAX_PENDING_COMMANDS: usize = 1024;
/// The same, in bytes.
const MAX_PENDING_BYTES: usize = 1 << 20;

/// Each command counts as at least 128 bytes, which limits small ones to 128 a second.
pub(super) fn command_cost(bytes: usize) -> usize {
    bytes.max(128)
}

#[derive(Debug)]
struct Entry {
    bytes: Vec<u8>,
    /// The tick that it was sent for.
    tick: u64,
}

#[derive(Debug, Default)]
pub(super) struct Outbox {
    /// This guest's id as a sender of commands, from the first host that it joined.
    pub sender: u32,
    /// The commands from number `dropped + 1` on.
    entries: VecDeque<Entry>,
    dropped: u64,
    /// The number of the last command that a confirmed tick has taken.
    pub confirmed: u64,
    /// The number of the last one that was sent in this session, or confirmed.
    sent: u64,
    rate: TokenBucket<COMMAND_BYTES_PER_SECOND, COMMAND_BYTES_PER_SECOND>,
}

impl Outbox {
    /// Adds a command, and returns its number.
    pub fn push(&mut self, value: &Value) -> Result<u64, Error> {
        let bytes = message::encode_value(value, "a command")?;
        let pending = self.entries.range(self.index_after(self.confirmed)..);
        check_count("unconfirmed commands", pending.len() + 1, MAX_PENDING_COMMANDS)?;
        let size = pending.fold(bytes.len(), |sum, entry| sum + entry.bytes.len());
        check_count("bytes of unconfirmed commands", size, MAX_PENDING_BYTES)?;
        self.entries.push_back(Entry { bytes, tick: 0 });
        Ok(self.last())
    }

    /// Begins a session with a host whose count for this sender is `taken`. Unless it `continues` the match in
    /// which the confirmed commands were taken, they stay confirmed.
    pub fn restart(&mut self, taken: u64, continues: bool) {
        if continues {
            self.confirmed = self.dropped;
        } else {
            self.entries.drain(..self.index_after(self.confirmed));
            self.dropped = self.confirmed;
        }
        self.sent = self.confirmed;
        self.confirm(taken);
    }

    /// Whether any command is unconfirmed.
    pub fn is_waiting(&self) -> bool {
        self.confirmed < self.last()
    }

    /// Notes the match's count for this sender.
    pub fn confirm(&mut self, taken: u64) {
        if taken <= self.confirmed {
            return;
        }
        self.confirmed = taken.min(self.last());
        self.sent = self.sent.max(self.confirmed);
        let kept = self.entries.range(..self.index_after(self.confirmed));
        let mut size: usize = kept.map(|entry| entry.bytes.len()).sum();
        while self.index_after(self.confirmed) > MAX_PENDING_COMMANDS || size > MAX_PENDING_BYTES {
            size -= self.entries.pop_front().map_or(0, |entry| entry.bytes.len());
            self.dropped += 1;
        }
    }

    /// Sends as many waiting commands as the rate allows, for `tick`.
    pub fn send(&mut self, tick: u64, elapsed: Micros, channel: &mut Channel) {
        self.rate.refill(elapsed);
        while let index = self.index_after(self.sent)
            && let Some(entry) = self.entries.get_mut(index)
            && self.rate.spend(command_cost(entry.bytes.len()))
        {
            (entry.tick, self.sent) = (tick, self.sent + 1);
            let mut message = message::numbered(message::COMMAND, tick);
            Command { sender: self.sender, number: self.sent, bytes: entry.bytes.clone() }
                .write(&mut message);
            channel.push(&message);
        }
    }

    /// The commands after number `after` that have been sent, and that the host would take by `tick`.
    pub fn due(&self, after: u64, tick: u64) -> impl Iterator<Item = Value> {
        let sent = self.entries.range(self.index_after(after.min(self.sent))..self.index_after(self.sent));
        sent.take_while(move |entry| entry.tick <= tick)
            .filter_map(|entry| message::decode_value(&entry.bytes))
    }

    /// The commands that no confirmed tick has taken.
    pub fn pending(&self) -> Vec<Command> {
        let entries = self.entries.range(self.index_after(self.confirmed)..).zip(self.confirmed + 1..);
        entries
            .map(|(entry, number)| Command { sender: self.sender, number, bytes: entry.bytes.clone() })
            .collect()
    }

    fn last(&self) -> u64 {
        self.dropped + self.entries.len() as u64
    }

    fn index_after(&self, number: u64) -> usize {
        number.saturating_sub(self.dropped) as usize
    }
}
