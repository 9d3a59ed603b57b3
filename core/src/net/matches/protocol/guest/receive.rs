//! The guest reads the host's packets, and the messages that they carry.

use super::GuestCore;
use super::playback::Playback;
use crate::limits::MAX_TICK;
use crate::net::CloseReason;
use crate::net::bytes::Cursor;
use crate::net::matches::protocol::clock::Pace;
use crate::net::matches::protocol::message::{self, Keyframe, Welcome};
use crate::net::matches::protocol::{Application, packet};

impl GuestCore {
    pub fn receive(&mut self, bytes: &[u8]) {
        let is_bad = self.closed.is_none() && self.read_packet(bytes).is_none();
        self.prediction.stats.bytes_received += bytes.len() as u64;
        self.prediction.stats.bad_packets += u64::from(is_bad);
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

    /// Stops at the first tick beyond the target.
    pub(super) fn read_messages(&mut self, app: &mut dyn Application) -> Result<(), CloseReason> {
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
