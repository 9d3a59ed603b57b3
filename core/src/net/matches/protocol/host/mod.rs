//! The host's side of the protocol.

mod pacing;
mod recovery;
mod seats;
mod ticks;
mod views;

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

use self::seats::Removed;
use super::bytes::put_bytes;
use super::clock::{Flow, NORMAL_SPEED, Pace, Timer};
use super::message::{self, History, Input, Keyframe, PlayerList, Welcome};
use super::packet::{self, FileError};
use super::save::{SavedHost, SavedSeat};
use super::seat::{IdSource, Seat, TimedCommand};
use super::{Application, Cue, present_bytes, replay};
use crate::net::time::{Micros, SECOND, duration};
use crate::net::views::{Capture, random_secret};
use crate::net::{HostEventKind, HostOptions, InputCodec, InputDef};

/// Packets a second. More would cost headers and rollbacks, and gain at most a frame.
const SEND_RATE: u32 = 30;
/// The most packets for one guest at once, which holds a state to 288 kB/s.
const BURST: u32 = 10;
/// Repeats fill a guest's packets up to this many bytes a second, and so many more for each player.
const BUDGET: usize = 1500;
const BUDGET_PER_PLAYER: usize = 200;
/// A guest that leaves this many bytes of ticks unsent starts again with a new state.
const MAX_BACKLOG: usize = 1 << 20;

/// How many checksummed ticks are kept, to show a guest the very tick of its desync.
const CHECKPOINTS: usize = 32;
/// Checkpoints have the first slots. This one is for a state that is being written.
const SCRATCH_SLOT: usize = CHECKPOINTS;
/// This one is for the start of a history that is no checkpoint.
const HISTORY_SLOT: usize = CHECKPOINTS + 1;

/// A [`Host`](crate::net::Host) of any [`Application`].
#[derive(Debug)]
pub struct HostCore {
    options: HostOptions,
    game_version: u32,
    codec: InputCodec,
    ids: IdSource,
    match_id: u32,
    generation: u64,
    host_id: u32,
    timer: Timer,
    pace: Pace,
    /// When packets are due, as ticks at the send rate.
    send_pace: Pace,
    /// What the program has asked for. The next update applies them to `pace`.
    is_paused: bool,
    speed: u32,
    tick: u64,
    list: PlayerList,
    seats: Vec<Seat>,
    /// The newest comes first.
    removed: VecDeque<Removed>,
    /// The tick that each checkpoint holds.
    checkpoints: [Option<u64>; CHECKPOINTS],
    /// `None` while the game cannot be saved.
    history: Option<History>,
    /// The tick at which a new history begins, unless a checkpoint comes first.
    next_history: u64,
    recording: Option<Vec<u8>>,
    command_count: u64,
    /// Guests are then sent their views, and never the match's own messages or a keyframe.
    has_view: bool,
    /// The last tick, until the next round of packets.
    capture: Option<Capture>,
}

impl HostCore {
    /// A new match. It gives `None` if it is to be recorded, and the game cannot be saved.
    pub fn new(
        tick: u64,
        tick_rate: u32,
        inputs: Option<InputDef>,
        options: HostOptions,
        app: &mut dyn Application,
    ) -> Option<Self> {
        let mut host = Self::empty(tick, tick_rate, InputCodec::new(inputs), options, app.has_view());
        if host.options.record {
            host.recording = Some(replay::begin(host.game_version, &host.keyframe(app)?));
        }
        Some(host)
    }

    pub fn restore(
        bytes: &[u8],
        inputs: Option<InputDef>,
        options: HostOptions,
        app: &mut dyn Application,
    ) -> Result<Self, FileError> {
        let codec = InputCodec::new(inputs);
        let SavedHost {
            game_version,
            match_id,
            generation,
            speed,
            is_paused,
            mut keyframe,
            seats,
            recording,
        } = SavedHost::from_bytes(bytes, &codec)?;
        if !app.load(&keyframe.game) {
            return Err(FileError::BadState);
        }
        let mut host = Self::empty(keyframe.tick, keyframe.tick_rate, codec, options, app.has_view());
        (host.match_id, host.generation, host.speed) = (match_id, generation + 1, speed);
        host.host_id = host.ids.next(host.generation);
        if is_paused {
            host.pause();
        }
        if game_version != host.game_version {
            keyframe.list.players.iter_mut().for_each(|player| player.input = Input::default());
        }
        // One replay cannot span two versions of the game or of the engine's rules.
        if recording.starts_with(&replay::header(host.game_version)) {
            host.recording = Some(recording);
        } else if host.options.record || !recording.is_empty() {
            keyframe.game = present_bytes(app, SCRATCH_SLOT).ok_or(FileError::BadState)?;
            host.recording = Some(replay::begin(host.game_version, &keyframe));
        }
        host.list = keyframe.list;
        for saved in seats {
            let mut seat = Seat::new(&saved.name, saved.role, host.codec.def(), 0);
            seat.has_taken_over = saved.has_taken_over;
            seat.expires = (!seat.is_local()).then_some(host.options.grace);
            seat.commands.extend(saved.commands.into_iter().map(|command| TimedCommand { tick: 0, command }));
            host.seats.push(seat);
        }
        Ok(host)
    }

    fn empty(tick: u64, tick_rate: u32, codec: InputCodec, options: HostOptions, has_view: bool) -> Self {
        let mut ids = IdSource(options.secret.or_else(random_secret).unwrap_or_default());
        Self {
            game_version: packet::game_version(&options.version, codec.def()),
            options,
            codec,
            match_id: ids.next(tick),
            generation: 0,
            host_id: ids.next(0),
            ids,
            timer: Timer::default(),
            pace: Pace::new(tick, tick_rate),
            send_pace: Pace::new(0, SEND_RATE),
            is_paused: false,
            speed: NORMAL_SPEED,
            tick,
            list: PlayerList::default(),
            seats: Vec::new(),
            removed: VecDeque::new(),
            checkpoints: [None; CHECKPOINTS],
            history: None,
            next_history: 0,
            recording: None,
            command_count: 0,
            has_view,
            capture: None,
        }
    }

    /// `game` is the bytes of the game as it is now.
    pub fn save(&self, game: Vec<u8>) -> Vec<u8> {
        let Self { game_version, match_id, generation, speed, is_paused, tick, .. } = *self;
        let seats = self.seats.iter().filter(|seat| seat.closed.is_none()).map(|seat| SavedSeat {
            name: seat.name.clone(),
            role: seat.role,
            has_taken_over: seat.has_taken_over,
            commands: seat.commands.iter().map(|timed| timed.command.clone()).collect(),
        });
        let keyframe = Keyframe { tick, tick_rate: self.pace.tick_rate, list: self.list.clone(), game };
        let (seats, recording) = (seats.collect(), self.recording.clone().unwrap_or_default());
        SavedHost { game_version, match_id, generation, speed, is_paused, keyframe, seats, recording }
            .to_bytes()
    }

    pub fn update(&mut self, now: Duration, app: &mut dyn Application) {
        let elapsed = self.timer.elapsed(now);
        self.advance(elapsed, app);
    }

    /// Moves the host's own clock on by a tick, and steps that tick even if the match is paused or waits.
    pub fn step(&mut self, app: &mut dyn Application) {
        self.update_pace(0);
        let (tick, now) = (self.tick + 1, self.timer.now);
        if self.pace.flow == Flow::Running {
            // Just after a pause the next tick is due already.
            self.advance(if self.pace.tick_at(now) < tick { self.pace.until_next_tick(now) } else { 0 }, app);
        }
        if self.tick < tick {
            self.stop(tick, self.pace.flow);
            self.advance(self.pace.span_of(1), app);
        }
    }

    /// The caller's time at which the next tick, packet or timeout is due.
    pub fn next_update(&self) -> Duration {
        let Some(last) = self.timer.last else { return Duration::ZERO };
        let (now, mut wait) = (self.timer.now, SECOND / 2);
        if self.pace.flow == Flow::Running {
            wait = wait.min(self.pace.until_next_tick(now));
        }
        if self.seats.iter().any(|seat| seat.connection.is_some()) {
            wait = wait.min(self.send_pace.until_next_tick(now));
        }
        let has_replies = self.seats.iter().any(Seat::needs_update)
            || self.removed.iter().any(|removed| removed.reply.is_some());
        let must_resume = self.pace.flow == Flow::Paused && !self.is_paused;
        duration(last + if has_replies || must_resume { 0 } else { wait })
    }

    pub fn command_count(&self) -> u64 {
        self.command_count
    }

    pub fn replay(&self) -> Option<Vec<u8>> {
        self.recording.clone().map(packet::seal)
    }

    fn broadcast(&mut self, message: &[u8]) {
        for connection in self.seats.iter_mut().filter_map(|seat| seat.connection.as_mut()) {
            if connection.has_state {
                connection.channel.push(message);
            }
        }
    }

    /// Records one of the match's own messages, and broadcasts it unless the game has a view.
    fn publish(&mut self, message: &[u8]) {
        if !self.has_view {
            self.broadcast(message);
        }
        let history = self.history.as_mut().map(|history| &mut history.messages);
        for log in history.into_iter().chain(&mut self.recording) {
            put_bytes(log, message);
        }
    }

    fn advance(&mut self, elapsed: Micros, app: &mut dyn Application) {
        let last_round = self.send_pace.tick_at(self.timer.now);
        self.timer.now += elapsed;
        let now = self.timer.now;
        for seat in &mut self.seats {
            seat.begin_update(elapsed, now, app);
        }
        self.update_pace(elapsed);

        let due = self.pace.tick_at(now);
        while self.tick < due {
            if self.tick + 1 == due && self.seats.iter().any(Seat::is_local) {
                app.cue(Cue::BeforeLastStep);
            }
            self.play_tick(app);
        }

        let budget =
            if self.has_view { views::BUDGET } else { BUDGET + BUDGET_PER_PLAYER * self.list.players.len() };
        // Closing a seat changes the list of players, so that comes before a keyframe is made.
        for index in 0..self.seats.len() {
            self.check_seat(index, app);
        }
        let (mut keyframe, is_round) = (None, self.send_pace.tick_at(now) > last_round);
        if is_round && self.has_view {
            self.send_views(app);
        }
        for index in 0..self.seats.len() {
            self.seats[index].send_reply(app);
            if is_round && !self.has_view {
                self.send_state(index, &mut keyframe, app);
            }
            if is_round {
                self.seats[index].send_data(now, budget / SEND_RATE as usize, BURST, app);
            }
        }
        for removed in &mut self.removed {
            if let Some(id) = removed.reply.take() {
                app.send(&removed.name, &packet::close(id, removed.reason));
            }
        }
    }

    fn welcome(&mut self, seat: usize) -> Welcome {
        Welcome {
            match_id: self.match_id,
            generation: self.generation,
            host_id: self.host_id,
            name: self.seats[seat].name.clone(),
            sender: self.ids.next(self.tick),
            wants_progress: self.options.max_lag.is_some(),
            pace: self.pace,
        }
    }

    fn keyframe(&self, app: &mut dyn Application) -> Option<Keyframe> {
        let game = present_bytes(app, SCRATCH_SLOT)?;
        Some(Keyframe { tick: self.tick, tick_rate: self.pace.tick_rate, list: self.list.clone(), game })
    }

    /// Queues the state for a guest that is new or has desynced. `keyframe` caches it within an update.
    fn send_state(
        &mut self,
        index: usize,
        keyframe: &mut Option<Option<Keyframe>>,
        app: &mut dyn Application,
    ) {
        let (now, seat) = (self.timer.now, &self.seats[index]);
        let Some(connection) = &seat.connection else { return };
        // One a second, and one at a time: a guest cannot make the host save or store without end.
        let is_ready = now >= seat.next_state && connection.channel.backlog() < MAX_BACKLOG / 16;
        let desync = connection.desync.filter(|_| connection.has_state);
        if !is_ready || (connection.has_state && desync.is_none()) {
            return;
        }
        let keyframe = keyframe.get_or_insert_with(|| self.keyframe(app));
        let welcome = self.welcome(index);
        let seat = &mut self.seats[index];
        seat.next_state = now + SECOND;
        let (Some(keyframe), Some(connection)) = (keyframe, &mut seat.connection) else { return };

        let mut message = [message::STATE].to_vec();
        welcome.write(&mut message);
        keyframe.write(&mut message);
        let checkpoint = desync.and_then(|_| self.checkpoints.iter().position(|&tick| tick == desync));
        put_bytes(&mut message, &checkpoint.and_then(|slot| app.bytes(slot)).unwrap_or_default());
        connection.channel.push(&message);
        (connection.has_state, connection.desync) = (true, None);
        connection.max_backlog = message.len() + MAX_BACKLOG;
        seat.stats.desyncs += u64::from(desync.is_some());
        app.report(
            &seat.name,
            desync.map_or(HostEventKind::Connected, |tick| HostEventKind::Desync { tick }),
        );
    }
}
