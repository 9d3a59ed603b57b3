//! The guest's side of the protocol.

mod playback;
mod session;

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

pub(super) use self::playback::OwnFrame;
use self::playback::Playback;
use self::session::Session;
use super::bytes::{Cursor, put_delta, put_number};
use super::clock::{Flow, Pace, Timer};
use super::message::{self, Input, Keyframe, LAG_PARTS, Welcome};
use super::prediction::Prediction;
use super::save::{SavedHost, SavedSeat};
use super::seat::TimedInput;
use super::{Application, Cue, NEVER_JOINED, ONLY_A_VIEW, SILENT_AFTER, TIMEOUT, packet};
use crate::limits::MAX_TICK;
use crate::net::time::{Micros, SECOND, duration};
use crate::net::views::{Moment, SUBTICKS};
use crate::net::{
    CloseReason, GuestOptions, GuestStats, GuestStatus, InputBuffer, InputCodec, InputDef, MAX_INPUT_BYTES,
    Motion, Role, Value,
};
use crate::{BodyId, Error, Fx};

const PROGRESS_INTERVAL: Micros = SECOND / 10;
/// How early inputs are meant to arrive: a frame for the wait until the next update, and one for a lost packet.
const MARGIN: Micros = 33_000;
/// The most ticks that one update simulates, unless its rollback alone is longer. Without a limit, each update of a
/// slow guest would leave more to do for the next.
const MAX_STEPS: u64 = 32;
/// A guest that has lost so much time on the host fetches the state again.
const MAX_LAG: Micros = 10 * SECOND;
/// A guest that desyncs so often within a minute has other rules than the host, and repairs are of no use.
const MAX_DESYNCS_PER_MINUTE: usize = 5;

/// A [`Guest`](crate::net::Guest) of any [`Application`].
#[derive(Debug)]
pub struct GuestCore {
    options: GuestOptions,
    timer: Timer,
    session: Session,
    prediction: Prediction,
    /// From the last state, with the pace kept up to date. `None` until the guest has joined.
    welcome: Option<Welcome>,
    /// The newest input as it was given, and as it is sent.
    given: Value,
    input: Input,
    /// The inputs that wait for a tick, each with the moment of the view that was on the screen.
    inputs: InputBuffer<(Input, Option<Moment>)>,
    /// The input delay in force, in ticks.
    delay: u64,
    /// The number of the last message that this host has told.
    last_tell: u64,
    /// The times of the desyncs of the last minute.
    desyncs: VecDeque<Micros>,
    closed: Option<CloseReason>,
    needs_session: bool,
    /// When the host was last heard. `None` stands for the coming update.
    heard: Option<Micros>,
    fraction: Fx,
}

impl GuestCore {
    pub fn new(inputs: Option<InputDef>, options: GuestOptions) -> Self {
        let game_version = packet::game_version(&options.version, inputs.as_ref());
        Self {
            options,
            timer: Timer::default(),
            session: Session::default(),
            inputs: InputBuffer::new(inputs.as_ref()),
            prediction: Prediction::new(InputCodec::new(inputs), game_version),
            welcome: None,
            given: Value::Null,
            input: Input::default(),
            delay: 0,
            last_tell: 0,
            desyncs: VecDeque::new(),
            closed: None,
            needs_session: true,
            heard: None,
            fraction: Fx::ONE,
        }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        let is_bad = self.closed.is_none() && self.read_packet(bytes).is_none();
        self.prediction.stats.bytes_received += bytes.len() as u64;
        self.prediction.stats.bad_packets += u64::from(is_bad);
    }

    pub fn command(&mut self, value: &Value) -> Result<u64, Error> {
        if self.closed.is_some() {
            return Err(Error::Invalid { what: "a guest that is closed", why: "cannot give commands" });
        }
        if self.session.is_loaded && !self.prediction.is_player() {
            return Err(Error::Invalid { what: "a spectator", why: "cannot give commands" });
        }
        self.prediction.outbox.push(value)
    }

    pub fn confirmed_commands(&self) -> u64 {
        self.prediction.outbox.confirmed
    }

    pub fn update(&mut self, now: Duration, input: Value, app: &mut dyn Application) -> Result<(), Error> {
        if input != self.given {
            self.input = Input::encode(&mut self.prediction.codec, &input)?;
            self.given = input;
        }
        let elapsed = self.timer.elapsed(now);
        self.timer.now += elapsed;
        let now = self.timer.now;
        let heard = *self.heard.get_or_insert(now);
        app.cue(Cue::Elapsed(duration(elapsed)));
        if self.closed.is_some() {
            return Ok(());
        }
        // After so long without an update the host has given up, and what it sent before is not worth simulating.
        if self.needs_session || elapsed.max(now - heard.max(self.session.began)) > TIMEOUT {
            // A nonce need only differ from recent ones. It is no secret.
            let seed = [u64::from(self.session.id), self.timer.last.unwrap_or(0).cast_unsigned()];
            let id = packet::digest(seed.map(u64::to_le_bytes).as_flattened());
            (self.session, self.needs_session) = (Session { id, began: now, ..Session::default() }, false);
        }
        match self.play(elapsed, app) {
            Ok(()) => {
                if let Some(packet) = self.session.next_packet(now, self.prediction.game_version) {
                    self.send(&packet, app);
                }
            }
            Err(reason) => self.close(reason, app),
        }
        Ok(())
    }

    /// Tells the host, three times in case of loss, and does nothing more from then on.
    pub fn close(&mut self, reason: CloseReason, app: &mut dyn Application) {
        if self.closed.is_none() {
            self.closed = Some(reason);
            for _ in 0..3 {
                self.send(&packet::close(self.session.id, reason), app);
            }
        }
    }

    /// A saved host that goes on from the confirmed tick, with this guest as its local player. `game` is the bytes
    /// of the game at that tick.
    pub fn hand_over(&self, game: Vec<u8>) -> Result<Vec<u8>, Error> {
        let Welcome { match_id, generation, pace, .. } = *self.welcome.as_ref().ok_or(NEVER_JOINED)?;
        if self.has_view() {
            return Err(ONLY_A_VIEW);
        }
        let Prediction { name, list, outbox, .. } = &self.prediction;
        let seats = list.players.iter().map(|player| {
            let is_own = player.name == *name;
            SavedSeat {
                name: player.name.clone(),
                role: if is_own { Role::Local } else { Role::Player },
                has_taken_over: is_own,
                commands: if is_own { outbox.pending() } else { Vec::new() },
            }
        });
        let Prediction { game_version, confirmed: tick, tick_rate, .. } = self.prediction;
        let saved = SavedHost {
            game_version,
            match_id,
            generation,
            speed: pace.speed,
            is_paused: pace.flow == Flow::Paused,
            keyframe: Keyframe { tick, tick_rate, list: list.clone(), game },
            seats: seats.collect(),
            recording: Vec::new(),
        };
        Ok(saved.to_bytes())
    }

    /// In lockstep it is the one that the guest has chosen, of which the option is the least.
    pub fn input_delay(&self) -> u8 {
        let chosen = if self.options.lockstep { u8::try_from(self.delay).unwrap_or(u8::MAX) } else { 0 };
        chosen.max(self.options.input_delay)
    }

    pub fn set_input_delay(&mut self, ticks: u8) {
        self.options.input_delay = ticks;
    }

    pub fn name(&self) -> Option<&str> {
        self.welcome.as_ref().map(|welcome| &welcome.name[..])
    }

    /// The slot of the confirmed tick. With `None`, the game itself is at that tick.
    pub fn confirmed_slot(&self) -> Option<usize> {
        self.prediction.confirmed_slot()
    }

    pub fn fraction(&self) -> Fx {
        self.fraction
    }

    /// Whether the host that it joined last sends it a view.
    pub fn has_view(&self) -> bool {
        self.prediction.has_view
    }

    /// Where to draw a body of its view that it does not predict.
    pub fn interpolated(&self, body: BodyId) -> Option<Motion> {
        self.session.playback.as_ref()?.motion(body, self.predicts())
    }

    pub fn status(&self) -> GuestStatus {
        match (self.closed, self.pace().flow) {
            (Some(reason), _) => GuestStatus::Closed(reason),
            _ if self.silence() >= SILENT_AFTER => GuestStatus::Silent,
            _ if !self.session.is_loaded => GuestStatus::Connecting,
            (None, Flow::Running) => GuestStatus::Playing,
            (None, Flow::Paused) => GuestStatus::Paused,
            (None, Flow::Waiting) => GuestStatus::Waiting,
        }
    }

    pub fn stats(&self) -> GuestStats {
        let head = self.prediction.head();
        GuestStats {
            confirmed_tick: self.prediction.confirmed,
            predicted_tick: head,
            skipped_inputs: self.inputs.skipped(),
            round_trip: duration(self.session.clock.round_trip),
            silence: duration(self.silence()),
            lag: duration(self.pace().span_of(self.session.clock_tick.saturating_sub(head))),
            ..self.prediction.stats
        }
    }

    fn pace(&self) -> Pace {
        self.welcome.as_ref().map(|welcome| welcome.pace).unwrap_or_default()
    }

    fn predicts(&self) -> bool {
        self.prediction.is_player() && !self.options.lockstep
    }

    fn silence(&self) -> Micros {
        self.heard.map_or(0, |heard| self.timer.now - heard)
    }

    fn send(&mut self, packet: &[u8], app: &mut dyn Application) {
        self.prediction.stats.bytes_sent += packet.len() as u64;
        app.send("", packet);
    }

    fn read_packet(&mut self, bytes: &[u8]) -> Option<()> {
        let (kind, id, mut cursor) = packet::open(bytes)?;
        let session = &mut self.session;
        if id != session.id || self.needs_session {
            return Some(());
        }
        match kind {
            packet::OFFER if !session.is_open => {
                (session.id, session.is_open, session.next_send) = (cursor.id()?, true, 0);
            }
            packet::DATA if session.is_open => {
                // If it fails, the two ends disagree about what was sent, which only a new session mends.
                self.needs_session = session.read(&mut cursor, self.options.max_state_bytes).is_none();
                if self.needs_session {
                    return None;
                }
            }
            packet::RESET => self.needs_session = true,
            packet::CLOSE => self.closed = Some(CloseReason::from_code(cursor.byte()?)),
            _ => return None,
        }
        self.heard = None;
        Some(())
    }

    /// Sends the input and the commands, follows the host's messages, and predicts.
    fn play(&mut self, elapsed: Micros, app: &mut dyn Application) -> Result<(), CloseReason> {
        let now = self.timer.now;
        self.session.measure(now, elapsed);
        if !self.session.is_loaded {
            self.read_messages(app)?;
        }
        if !self.session.is_loaded {
            return Ok(());
        }

        let (pace, time) = (self.pace(), now + self.advance_clock(elapsed));
        let (clock_tick, head) = (pace.tick_at(time), self.prediction.head());
        let affordable = (self.prediction.confirmed + MAX_STEPS).max(head + pace.ticks_in(SECOND / 8) + 1);
        self.prediction.target = clock_tick.min(affordable).max(head);

        // One round trip is the usual lead, another fetches a lost chunk again, and the rest is for more losses.
        let default_window = (3 * self.session.clock.round_trip + SECOND / 4).clamp(SECOND, TIMEOUT);
        let window = pace.ticks_in(self.options.max_prediction.unwrap_or(default_window));
        if self.prediction.is_player() {
            // If the host has stopped unheard, inputs must not be for ticks far beyond where it resumes.
            let tick = clock_tick.min(self.prediction.confirmed + window + 1) + self.delay;
            self.give_inputs(clock_tick, tick);
            self.prediction.outbox.send(tick.max(head + 1), elapsed, &mut self.session.channel);
            // Inputs are too large for the host's rate, or it reads none.
            self.needs_session |= self.session.channel.backlog() > 32 * MAX_INPUT_BYTES;
        } else {
            self.prediction.own_inputs.clear();
        }
        self.session.clock_tick = clock_tick;
        self.read_messages(app)?;
        self.play_frames(elapsed, app)?;

        let window = if self.predicts() { window } else { 0 };
        let prediction = &mut self.prediction;
        prediction.target = prediction.target.min(prediction.confirmed + window);
        let playback = self.session.playback.as_ref();
        prediction.predict(&|still| playback?.placement(still), app);
        self.fraction = if prediction.head() == clock_tick { pace.fraction_at(time) } else { Fx::ONE };

        let lag = clock_tick.saturating_sub(prediction.confirmed);
        let least = lag.min(self.session.least_lag.unwrap_or(lag));
        self.session.least_lag = Some(least);
        self.needs_session |= lag - least > pace.ticks_in(MAX_LAG).max(MAX_STEPS);
        self.report_progress();
        self.report_mismatch()
    }

    /// With a view, confirms the frames that are due.
    fn play_frames(&mut self, elapsed: Micros, app: &mut dyn Application) -> Result<(), CloseReason> {
        let (pace, Session { clock, playback, .. }) = (self.pace(), &mut self.session);
        let Some(playback) = playback else { return Ok(()) };
        playback
            .advance(&pace, self.timer.now + clock.applied_to_frames.advance(elapsed, clock.playback_offset));
        while let Some(frame) = playback.next_due() {
            self.prediction.show(frame, app)?;
        }
        Ok(())
    }

    /// Returns what to add to the guest's time to get the host's time to play at, and sets the input delay.
    fn advance_clock(&mut self, elapsed: Micros) -> Micros {
        let (pace, clock) = (self.pace(), &mut self.session.clock);
        let (arrival, delay) = (clock.arrival_offset + MARGIN, u64::from(self.options.input_delay));
        // Input delay takes the place of prediction, until there is none left.
        let mut goal = clock.playback_offset;
        if self.prediction.is_player() && !self.options.lockstep {
            goal = goal.max(arrival - pace.span_of(delay));
        }
        let offset = clock.applied.advance(elapsed, goal);
        let needed = pace.ticks_in((arrival - offset).min(TIMEOUT));
        // The delay falls only by two ticks or more, so that it does not flicker between two values.
        self.delay =
            if self.options.lockstep { self.delay.clamp(needed, needed + 1).max(delay) } else { delay };
        offset
    }

    /// Buffers this frame's input, and sends one for each tick that the clock has advanced, the last for `tick`.
    fn give_inputs(&mut self, clock_tick: u64, tick: u64) {
        let is_first = self.session.input_number == 0;
        if is_first {
            self.inputs.clear();
        } else if self.pace().flow == Flow::Paused {
            return;
        }
        let seen = self.session.playback.as_ref().map(|playback| playback.drawn);
        self.inputs.push(clock_tick, &self.input.value, (self.input.clone(), seen));
        let ticks = clock_tick.abs_diff(self.session.clock_tick).max(is_first.into());
        for earlier in (0..ticks.min(self.inputs.len() as u64)).rev() {
            if let Some((input, seen)) = self.inputs.take() {
                self.give_input(input, seen, tick.saturating_sub(earlier));
            }
        }
    }

    fn give_input(&mut self, input: Input, seen: Option<Moment>, tick: u64) {
        let (session, prediction) = (&mut self.session, &mut self.prediction);
        // What has been simulated must keep its input.
        let tick = tick.max(prediction.head() + 1).max(session.input_tick);
        // An unchanged input is sent twice a second, in case the host has cleared or replaced it meanwhile.
        let is_recent = tick - session.input_tick < u64::from(prediction.tick_rate / 2);
        // The rules of a tick run on the world of the tick before.
        let behind = seen.map(|seen| (tick - 1).saturating_mul(SUBTICKS).saturating_sub(seen));
        let lag = message::MAX_LAG.min(behind.unwrap_or(0) / (SUBTICKS / LAG_PARTS));
        let is_same = input.bytes == session.input && lag.abs_diff(session.input_lag) <= LAG_PARTS;
        if is_same && is_recent && session.input_number > 0 {
            return;
        }
        let mut message = message::numbered(message::INPUT, tick - session.input_tick);
        put_delta(&mut message, &session.input, &input.bytes);
        seen.inspect(|_| put_number(&mut message, lag));
        session.channel.push(&message);
        session.input_lag = lag;
        session.input.clone_from(&input.bytes);
        (session.input_tick, session.input_number) = (tick, session.input_number + 1);
        // A host that takes no inputs must not make the list grow without end.
        if prediction.own_inputs.len() as u64 > u64::from(prediction.tick_rate) * 10 {
            prediction.own_inputs.pop_front();
        }
        prediction.own_inputs.push_back(TimedInput { tick, number: session.input_number, input, lag });
    }

    fn report_progress(&mut self) {
        let (now, session, confirmed) = (self.timer.now, &mut self.session, self.prediction.confirmed);
        let is_wanted = self.welcome.as_ref().is_some_and(|welcome| welcome.wants_progress);
        if is_wanted && now >= session.next_progress && session.progress != Some(confirmed) {
            (session.progress, session.next_progress) = (Some(confirmed), now + PROGRESS_INTERVAL);
            session.channel.push(&message::numbered(message::PROGRESS, confirmed));
        }
    }

    fn report_mismatch(&mut self) -> Result<(), CloseReason> {
        let (now, session) = (self.timer.now, &mut self.session);
        let Some(mismatch) = self.prediction.mismatch.as_ref().filter(|_| !session.has_reported_mismatch)
        else {
            return Ok(());
        };
        self.desyncs.retain(|&time| now - time < 60 * SECOND);
        self.desyncs.push_back(now);
        if self.desyncs.len() > MAX_DESYNCS_PER_MINUTE {
            return Err(CloseReason::Desync);
        }
        session.has_reported_mismatch = true;
        session.channel.push(&message::numbered(message::DESYNC, mismatch.tick));
        Ok(())
    }

    /// Stops at the first tick beyond the target.
    fn read_messages(&mut self, app: &mut dyn Application) -> Result<(), CloseReason> {
        let limit = self.options.max_state_bytes;
        while let Some(next) = self.session.channel.peek(limit).map_err(|()| CloseReason::BadState)? {
            let is_for_next_tick =
                matches!(next, [message::TICK | message::INPUT_TAKEN | message::REFUSED, ..]);
            let is_early = is_for_next_tick
                && self.session.is_loaded
                && self.prediction.confirmed >= self.prediction.target;
            if self.session.playback.as_ref().map_or(is_early, Playback::is_full) {
                break;
            }
            let next = next.to_vec();
            self.session.channel.pop();
            match &next[..] {
                [message::FIRST_VIEW, body @ ..] if !self.session.is_loaded => {
                    self.read_first_view(&mut Cursor(body), app)?
                }
                [message::STATE, body @ ..] if self.session.playback.is_none() => {
                    self.read_state(&mut Cursor(body), app)?
                }
                _ => self.read_message(&next, app).ok_or(CloseReason::BadPacket)?,
            }
        }
        Ok(())
    }

    fn read_message(&mut self, message: &[u8], app: &mut dyn Application) -> Option<()> {
        let welcome = self.welcome.as_mut().filter(|_| self.session.is_loaded)?;
        let mut cursor = Cursor(message);
        match cursor.byte()? {
            message::PACE => welcome.pace = Pace::read(&mut cursor)?,
            message::INPUT_TAKEN => self.prediction.inputs_taken(cursor.number(MAX_TICK)?),
            message::REFUSED => {
                self.prediction.inputs_taken(cursor.number(MAX_TICK)?);
                self.prediction.refused(app);
            }
            message::TELL => {
                let number = cursor.number(MAX_TICK)?;
                if number > self.last_tell {
                    self.last_tell = number;
                    app.message(message::decode_value(cursor.0)?);
                }
                self.session.channel.push(&message::numbered(message::TELL_RECEIVED, number));
                return Some(());
            }
            message::VIEW => {
                let (playback, limit) = (self.session.playback.as_mut()?, self.options.max_state_bytes);
                return playback.read(&mut cursor, &welcome.name, &self.prediction.codec, limit);
            }
            _ if self.session.playback.is_some() => return None,
            _ => return self.prediction.follow(message, app),
        }
        cursor.end()
    }

    fn read_state(&mut self, cursor: &mut Cursor<'_>, app: &mut dyn Application) -> Result<(), CloseReason> {
        let prediction = &mut self.prediction;
        let mut read = || {
            let parts = (
                Welcome::read(cursor)?,
                Keyframe::read(cursor, &prediction.codec)?,
                cursor.bytes(usize::MAX)?,
            );
            cursor.end().map(|()| parts)
        };
        let (welcome, keyframe, evidence) = read().ok_or(CloseReason::BadPacket)?;
        self.session.has_reported_mismatch = false;
        if self.session.is_loaded {
            return prediction.repair(keyframe, evidence, app);
        }

        prediction.load(keyframe, app)?;
        self.join(welcome, app);
        Ok(())
    }

    fn read_first_view(
        &mut self,
        cursor: &mut Cursor<'_>,
        app: &mut dyn Application,
    ) -> Result<(), CloseReason> {
        let (welcome, mut playback) =
            (Welcome::read(cursor).ok_or(CloseReason::BadPacket)?, Playback::default());
        playback.read(cursor, &welcome.name, &self.prediction.codec, self.options.max_state_bytes);
        let frame = playback.confirmed().ok_or(CloseReason::BadState)?;
        self.prediction.load_view(frame, app)?;
        (self.prediction.tick_rate, self.session.playback) = (welcome.pace.tick_rate, Some(playback));
        self.join(welcome, app);
        Ok(())
    }

    /// Follows the first state of a session.
    fn join(&mut self, welcome: Welcome, app: &mut dyn Application) {
        let prediction = &mut self.prediction;
        prediction.join(&welcome.name, app);
        let (last, outbox) = (self.welcome.as_ref(), &mut prediction.outbox);
        if last.is_none() {
            outbox.sender = welcome.sender;
        }
        let is_same_host = last.is_some_and(|last| last.host_id == welcome.host_id);
        let is_same_match = last.is_some_and(|last| last.match_id == welcome.match_id);
        let taken = prediction.list.last_command(&welcome.name, outbox.sender);
        // A host without a random source gives each new match the same ids, so only its count or a restore is proof.
        outbox.restart(taken, is_same_match && (welcome.generation > 0 || taken > 0));
        if !is_same_host {
            self.last_tell = 0;
        }
        (self.welcome, self.session.is_loaded) = (Some(welcome), true);
    }
}
