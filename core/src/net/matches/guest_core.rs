//! The guest's side of the protocol.

use core::time::Duration;

use super::clock::{Timer, ticks_in};
use super::inputs::Latch;
use super::session::Session;
use super::timeline::Timeline;
use super::{
    Application, CloseReason, Cue, GuestOptions, GuestStats, GuestStatus, MAX_INPUT_BYTES, SILENT_AFTER,
    TIMEOUT, message, packet,
};
use crate::net::time::{Micros, SECOND, duration};
use crate::{Error, Fx};

/// How early inputs are meant to arrive: a frame for the wait until the next update, and one for a lost packet.
const MARGIN: Micros = 33_000;
/// How many ticks an update may simulate beyond those that its time covers.
const CATCH_UP_TICKS: u64 = 16;
/// A guest that has lost so many seconds on the host fetches the state again.
const MAX_LAG_SECONDS: u64 = 10;

/// A [`Guest`](super::Guest) of any [`Application`].
#[derive(Debug)]
pub struct GuestCore {
    options: GuestOptions,
    timer: Timer,
    session: Session,
    timeline: Timeline,
    latch: Latch,
    closed: Option<CloseReason>,
    needs_session: bool,
    /// When the host was last heard. `None` stands for the coming update.
    heard: Option<Micros>,
    fraction: Fx,
    bytes_received: u64,
    bytes_sent: u64,
    bad_packets: u64,
}

#[allow(missing_docs, clippy::missing_errors_doc, reason = "see `Guest`")]
impl GuestCore {
    pub fn new(options: GuestOptions) -> Self {
        Self {
            options,
            timer: Timer::default(),
            session: Session::default(),
            timeline: Timeline::default(),
            latch: Latch::default(),
            closed: None,
            needs_session: true,
            heard: None,
            fraction: Fx::ONE,
            bytes_received: 0,
            bytes_sent: 0,
            bad_packets: 0,
        }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.bytes_received += bytes.len() as u64;
        self.bad_packets += u64::from(self.closed.is_none() && self.read(bytes).is_none());
    }

    pub fn update(&mut self, now: Duration, input: &[u8], app: &mut dyn Application) -> Result<(), Error> {
        super::check_input(input)?;
        let elapsed = self.timer.advance(now);
        let now = self.timer.now;
        let heard = *self.heard.get_or_insert(now);
        app.cue(Cue::Elapsed(duration(elapsed)));
        if self.closed.is_some() {
            return Ok(());
        }
        // After so long without an update the host has given up, and what it sent before is not worth simulating.
        if self.needs_session || elapsed.max(now - heard.max(self.session.began)) > TIMEOUT {
            let id = packet::next_id(self.session.id, self.timer.last.unwrap_or(0));
            self.session = Session::new(id, now, self.timeline.desyncs);
            (self.needs_session, self.timeline.is_loaded) = (false, false);
        }
        self.latch.set(input, &self.session.input);
        match self.play(elapsed, app) {
            Ok(()) => {
                if let Some(packet) = self.session.next_packet(now, self.options.version) {
                    self.emit(&packet, app);
                }
            }
            Err(reason) => self.close(reason, app),
        }
        Ok(())
    }

    /// Tells the host, three times against loss, and does nothing more from then on.
    pub fn close(&mut self, reason: CloseReason, app: &mut dyn Application) {
        if self.closed.is_none() {
            self.closed = Some(reason);
            for _ in 0..3 {
                self.emit(&packet::short(packet::CLOSE, self.session.id, reason as u32), app);
            }
        }
    }

    pub fn input_delay(&self) -> u8 {
        self.options.input_delay
    }

    pub fn set_input_delay(&mut self, ticks: u8) {
        self.options.input_delay = ticks;
    }

    pub fn name(&self) -> Option<&str> {
        (self.timeline.joins > 0).then_some(&self.timeline.name)
    }

    pub fn confirmed_slot(&self) -> Option<usize> {
        self.timeline.saved_slot()
    }

    pub fn fraction(&self) -> Fx {
        self.fraction
    }

    pub fn status(&self) -> GuestStatus {
        match self.closed {
            Some(reason) => GuestStatus::Closed(reason),
            None if self.silence() >= SILENT_AFTER => GuestStatus::Silent,
            None if self.timeline.is_loaded => GuestStatus::Playing,
            None => GuestStatus::Connecting,
        }
    }

    pub fn stats(&self) -> GuestStats {
        let timeline = &self.timeline;
        GuestStats {
            confirmed_tick: timeline.confirmed,
            predicted_tick: timeline.head,
            rollbacks: timeline.rollbacks,
            resimulated_ticks: timeline.resimulated,
            checksums: timeline.checksums,
            desyncs: timeline.desyncs,
            joins: timeline.joins,
            round_trip: duration(self.session.clock.round_trip),
            silence: duration(self.silence()),
            bytes_received: self.bytes_received,
            bytes_sent: self.bytes_sent,
            bad_packets: self.bad_packets,
        }
    }

    fn silence(&self) -> Micros {
        self.heard.map_or(0, |heard| self.timer.now - heard)
    }

    fn read(&mut self, bytes: &[u8]) -> Option<()> {
        let (kind, id, mut cursor) = packet::open(bytes)?;
        let session = &mut self.session;
        if id != session.id || self.needs_session {
            return Some(());
        }
        match kind {
            packet::OFFER if !session.is_open => {
                session.open(cursor.number(u32::MAX.into())? as u32);
            }
            packet::DATA if session.is_open => {
                // The two ends disagree about what was sent, which only a new session mends.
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

    /// Reads the host's messages, takes the input, and predicts.
    fn play(&mut self, elapsed: Micros, app: &mut dyn Application) -> Result<(), CloseReason> {
        let (now, session) = (self.timer.now, &mut self.session);
        session.measure(now);
        // A target of zero holds back the ticks that follow a first state.
        self.timeline.target = 0;
        if !self.timeline.is_loaded {
            self.read_messages(app)?;
        }
        let (session, timeline) = (&mut self.session, &mut self.timeline);
        if !timeline.is_loaded {
            return Ok(());
        }

        // Input delay takes the place of prediction, until there is none left. A spectator needs none.
        let (rate, delay) = (timeline.tick_rate, u64::from(self.options.input_delay));
        let is_player = message::position(&timeline.players, &timeline.name).is_some();
        let mut lead = -(session.clock.round_trip + session.clock.round_trip / 4 + SECOND / 16);
        if is_player {
            lead = lead.max(MARGIN - delay.cast_signed() * SECOND / i64::from(rate));
        }
        let (ticks, fraction) = ticks_in(session.clock.advance(now, elapsed, lead).unwrap_or(0), rate);
        let clock_tick = timeline.origin + ticks;
        let affordable = timeline.head + ticks_in(elapsed, rate).0 + CATCH_UP_TICKS;
        timeline.target = clock_tick.min(affordable).max(timeline.head);

        let window = ticks_in(self.options.max_prediction, rate).0;
        if !is_player {
            timeline.own.clear();
        } else if session.clock_tick != clock_tick {
            let latest = timeline.confirmed + window + delay + 1;
            if let Some(input) = self.latch.take(&session.input) {
                session.give_input(input, (clock_tick + delay).min(latest), timeline);
            }
            // Inputs are too large for the host's rate, or it reads none.
            self.needs_session |= session.channel.backlog() > 32 * MAX_INPUT_BYTES;
        }
        self.session.clock_tick = clock_tick;
        self.read_messages(app)?;

        let (session, timeline) = (&mut self.session, &mut self.timeline);
        timeline.target = timeline.target.min(timeline.confirmed + window);
        timeline.predict(app);
        self.fraction = if timeline.head == clock_tick { fraction } else { Fx::ONE };
        if let Some((tick, _)) = timeline.desync
            && session.desyncs != timeline.desyncs
        {
            session.desyncs = timeline.desyncs;
            session.channel.push(&message::numbered(message::DESYNC, tick));
        }
        let lag = clock_tick.saturating_sub(timeline.confirmed);
        let least = lag.min(session.least_lag.unwrap_or(lag));
        session.least_lag = Some(least);
        self.needs_session |= lag - least > MAX_LAG_SECONDS * u64::from(rate);
        Ok(())
    }

    /// Stops at the first tick beyond the target.
    fn read_messages(&mut self, app: &mut dyn Application) -> Result<(), CloseReason> {
        let (channel, timeline) = (&mut self.session.channel, &mut self.timeline);
        while let Some(next) =
            channel.peek(self.options.max_state_bytes).map_err(|()| CloseReason::BadState)?
        {
            if next.first() == Some(&message::TICK)
                && timeline.is_loaded
                && timeline.confirmed >= timeline.target
            {
                break;
            }
            timeline.read(next, app)?;
            channel.pop();
        }
        Ok(())
    }

    #[inline(never)]
    fn emit(&mut self, packet: &[u8], app: &mut dyn Application) {
        self.bytes_sent += packet.len() as u64;
        app.send("", packet);
    }
}
