//! The guest's side of the protocol.

mod inputs;
mod playback;
mod receive;
mod session;

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

pub(super) use self::playback::OwnFrame;
use self::session::Session;
use super::clock::{Flow, Pace, Timer};
use super::message::{self, Input, Keyframe, Welcome};
use super::prediction::Prediction;
use super::save::{SavedHost, SavedSeat};
use super::{Application, Cue, NEVER_JOINED, ONLY_A_VIEW, SILENT_AFTER, TIMEOUT, packet};
use crate::net::time::{Micros, SECOND, duration};
use crate::net::views::Moment;
use crate::net::{
    CloseReason, GuestOptions, GuestStats, GuestStatus, InputBuffer, InputCodec, InputDef, MAX_INPUT_BYTES,
    Motion, Role, Value,
};
use crate::{BodyId, Error, Fx};

const PROGRESS_INTERVAL: Micros = SECOND / 10;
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
}
