//! The host's side of the protocol.

use alloc::vec::Vec;
use core::time::Duration;

use super::clock::{Timer, ticks_in};
use super::message::{self, State, position};
use super::seat::Seat;
use super::wire::{put_bytes, put_changes, put_delta};
use super::{
    Application, CloseReason, Cue, HostEventKind, HostOptions, MAX_PLAYERS, MAX_SEATS, Player, Role,
    SILENT_AFTER, SeatStats, TIMEOUT, packet, replay_core,
};
use crate::error::check_count;
use crate::limits::MAX_NAME_BYTES;
use crate::net::time::{Micros, SECOND};
use crate::{Error, Fx};

/// Packets a second. More would cost headers and rollbacks, and gain at most a frame.
const SEND_RATE: u32 = 30;
/// The most packets for one guest at once, which holds a state to 288 kB/s.
const BURST: u32 = 8;
/// Repeats fill a guest's packets up to this many bytes a second, and so many more for each player.
const BUDGET: (usize, usize) = (1500, 200);
/// How many checksummed ticks are kept, to show a guest the very tick of its desync.
const CHECKPOINTS: u64 = 32;
/// The slot of the state that is being sent. Checkpoints have those after it.
const SCRATCH_SLOT: usize = 0;
/// A guest that leaves this many bytes of ticks unsent starts again with a new state.
const MAX_BACKLOG: usize = 1 << 20;

/// A [`Host`](super::Host) of any [`Application`].
#[derive(Debug, Default)]
pub struct HostCore {
    options: HostOptions,
    timer: Timer,
    /// Since the tick `origin`. It loses the time of a long pause.
    match_time: Micros,
    origin: u64,
    tick: u64,
    tick_rate: u32,
    players: Vec<Player>,
    seats: Vec<Seat>,
    last_id: u32,
    recording: Option<Vec<u8>>,
}

#[allow(missing_docs, clippy::missing_errors_doc, reason = "see `Host`")]
impl HostCore {
    pub fn new(tick: u64, tick_rate: u32, options: HostOptions, app: &mut dyn Application) -> Self {
        let mut host = Self { options, origin: tick, tick, tick_rate, ..Self::default() };
        if options.record {
            let mut recording = replay_core::header(options.version);
            put_bytes(&mut recording, &host.state("", &present_bytes(app), &[]));
            host.recording = Some(recording);
        }
        host
    }

    pub fn join(&mut self, name: &str, role: Role) -> Result<(), Error> {
        check_count("bytes in a player's name", name.len(), MAX_NAME_BYTES)?;
        let is_new_player = role != Role::Spectator && position(&self.players, name).is_none();
        check_count("players", self.players.len() + usize::from(is_new_player), MAX_PLAYERS)?;
        let index = self.find(name).unwrap_or(self.seats.len());
        check_count("players and spectators", index + 1, MAX_SEATS)?;
        if index == self.seats.len() {
            self.seats.push(Seat::new(name));
        }
        let seat = &mut self.seats[index];
        (seat.is_local, seat.closed) = (role == Role::Local, None);
        if seat.is_local {
            seat.connection = None;
        }
        if is_new_player {
            self.players.push(Player::new(name, &[]));
            let mut message = [message::JOIN].to_vec();
            put_bytes(&mut message, name.as_bytes());
            self.broadcast(&message);
        } else if role == Role::Spectator {
            self.remove_player(index);
        }
        Ok(())
    }

    pub fn leave(&mut self, name: &str) {
        if let Some(index) = self.find(name) {
            self.remove_player(index);
            self.seats.remove(index);
        }
    }

    pub fn receive(&mut self, name: &str, bytes: &[u8]) {
        if let Some(index) = self.find(name) {
            let salt = self.timer.last.unwrap_or(0);
            self.seats[index].receive(bytes, self.options.version, &mut self.last_id, salt);
        }
    }

    pub fn set_input(&mut self, name: &str, input: &[u8]) -> Result<(), Error> {
        super::check_input(input)?;
        let Some((seat, player)) = self.find(name).zip(position(&self.players, name)) else {
            return Err(Error::UnknownName { kind: "player", name: name.into() });
        };
        self.seats[seat].latch.set(input, &self.players[player].input);
        Ok(())
    }

    pub fn update(&mut self, now: Duration, app: &mut dyn Application) {
        let elapsed = self.timer.advance(now);
        let later = self.match_time + elapsed.min(TIMEOUT);
        let is_send_due = ticks_in(later, SEND_RATE).0 != ticks_in(self.match_time, SEND_RATE).0;
        self.match_time = later;
        for seat in &mut self.seats {
            seat.begin_update(elapsed, self.timer.now, self.match_time);
        }

        let due = self.origin + ticks_in(self.match_time, self.tick_rate).0;
        while self.tick < due {
            if self.tick + 1 == due && self.seats.iter().any(|seat| seat.is_local) {
                app.cue(Cue::BeforeLastStep);
            }
            self.step(app);
        }

        let budget = (BUDGET.0 + BUDGET.1 * self.players.len()) / SEND_RATE as usize;
        let mut game = Vec::new();
        for index in 0..self.seats.len() {
            self.watch(index, app);
            self.seats[index].send_reply(app);
            if is_send_due {
                self.send_state(index, &mut game, app);
                self.seats[index].send_data(self.timer.now, budget, BURST, app);
            }
        }
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn fraction(&self) -> Fx {
        ticks_in(self.match_time, self.tick_rate).1
    }

    pub fn stats(&self, name: &str) -> Option<SeatStats> {
        let seat = &self.seats[self.find(name)?];
        let connected = seat.connection.as_ref().is_some_and(|connection| connection.has_state);
        Some(SeatStats { connected, ..seat.stats })
    }

    pub fn replay(&self) -> Option<Vec<u8>> {
        self.recording.clone().map(packet::seal)
    }

    #[inline(never)]
    fn find(&self, name: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.name == name)
    }

    fn remove_player(&mut self, seat: usize) {
        if let Some(index) = position(&self.players, &self.seats[seat].name) {
            self.players.remove(index);
            self.broadcast(&message::numbered(message::LEAVE, index as u64));
        }
    }

    #[inline(never)]
    fn broadcast(&mut self, message: &[u8]) {
        for connection in self.seats.iter_mut().filter_map(|seat| seat.connection.as_mut()) {
            if connection.has_state {
                connection.channel.push(message);
            }
        }
        if let Some(recording) = &mut self.recording {
            put_bytes(recording, message);
        }
    }

    fn step(&mut self, app: &mut dyn Application) {
        self.tick += 1;
        let (tick, patience) = (self.tick, u64::from(self.tick_rate / 4));
        let mut inputs: Vec<Option<Vec<u8>>> = self.players.iter().map(|_| None).collect();
        for seat in &mut self.seats {
            let sent =
                seat.connection.as_mut().and_then(|connection| connection.pending.take(tick, patience));
            let Some(index) = position(&self.players, &seat.name) else { continue };
            let current = &self.players[index].input;
            inputs[index] = seat.latch.take(current);
            if let Some(sent) = sent.filter(|sent| sent.input != *current && seat.closing.is_none()) {
                seat.stats.late_inputs += u64::from(sent.tick < tick);
                if !app.accepts(&seat.name, &sent.input) {
                    seat.closing = Some(CloseReason::BadPacket);
                } else if inputs[index].is_none() {
                    inputs[index] = Some(sent.input);
                }
            }
        }

        let mut message = [message::TICK].to_vec();
        put_changes(&mut message, inputs.len(), &mut |out, index| {
            let current = &mut self.players[index].input;
            if let Some(input) = inputs[index].take().filter(|input| input != current) {
                put_delta(out, current, &input);
                *current = input;
            }
        });
        self.broadcast(&message);
        app.step(tick, &self.players);
        if let Some(slot) = self.checkpoint(tick) {
            app.save(slot);
            self.broadcast(&message::numbered(message::CHECKSUM, app.checksum(slot)));
        }
    }

    /// The slot of a checksummed tick that is still kept.
    #[inline(never)]
    fn checkpoint(&self, tick: u64) -> Option<usize> {
        let interval = u64::from(self.options.checksum_interval);
        let is_kept = self.origin < tick && tick <= self.tick && self.tick - tick < CHECKPOINTS * interval;
        (is_kept && tick.is_multiple_of(interval)).then(|| (tick / interval % CHECKPOINTS) as usize + 1)
    }

    /// Closes a seat that has earned it, and ends the session of a guest that is silent or too slow.
    fn watch(&mut self, index: usize, app: &mut dyn Application) {
        if let Some(reason) = self.seats[index].closing.take() {
            self.remove_player(index);
            self.seats[index].close(reason);
            app.report(&self.seats[index].name, HostEventKind::Closed(reason));
        }
        let seat = &mut self.seats[index];
        let silence = seat.heard.map_or(0, |heard| self.timer.now - heard);
        let is_silent = silence >= SILENT_AFTER;
        if !seat.is_local && seat.closed.is_none() && seat.is_silent != is_silent {
            seat.is_silent = is_silent;
            app.report(&seat.name, if is_silent { HostEventKind::Silent } else { HostEventKind::Resumed });
        }
        seat.connection
            .take_if(|session| silence > TIMEOUT || session.channel.backlog() > session.max_backlog);
    }

    /// Queues the state for a guest that is new or out of line. `game` caches its bytes within an update.
    fn send_state(&mut self, index: usize, game: &mut Vec<u8>, app: &mut dyn Application) {
        let seat = &self.seats[index];
        let Some(connection) = &seat.connection else { return };
        // One a second, and one at a time: a guest cannot make the host save or store without end.
        let is_ready = self.timer.now >= seat.next_state && connection.channel.backlog() < MAX_BACKLOG / 16;
        let desync = connection.desync.filter(|_| connection.has_state);
        if !is_ready || (connection.has_state && desync.is_none()) {
            return;
        }
        if game.is_empty() {
            *game = present_bytes(app);
        }
        let evidence = desync.and_then(|tick| self.checkpoint(tick)).map(|slot| app.bytes(slot));
        let message = self.state(&seat.name, game, &evidence.unwrap_or_default());

        let seat = &mut self.seats[index];
        let Some(connection) = &mut seat.connection else { return };
        connection.channel.push(&message);
        (connection.has_state, connection.desync) = (true, None);
        connection.max_backlog = message.len() + MAX_BACKLOG;
        seat.next_state = self.timer.now + SECOND;
        seat.stats.desyncs += u64::from(desync.is_some());
        app.report(
            &seat.name,
            desync.map_or(HostEventKind::Connected, |tick| HostEventKind::Desync { tick }),
        );
    }

    fn state(&self, name: &str, game: &[u8], evidence: &[u8]) -> Vec<u8> {
        let Self { tick, origin, tick_rate, .. } = *self;
        State { tick, origin, tick_rate, name, game, evidence }.write(&self.players)
    }
}

fn present_bytes(app: &mut dyn Application) -> Vec<u8> {
    app.save(SCRATCH_SLOT);
    app.bytes(SCRATCH_SLOT)
}
