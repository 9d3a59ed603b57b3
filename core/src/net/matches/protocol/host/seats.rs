//! Who is in the match: joining, leaving, falling silent, and what the program says to or for a seat.

use alloc::string::String;

use super::HostCore;
use crate::Error;
use crate::error::check_count;
use crate::limits::MAX_NAME_BYTES;
use crate::net::bytes::put_bytes;
use crate::net::matches::protocol::commands::MAX_PENDING_COMMANDS;
use crate::net::matches::protocol::message::{self, Command, Input};
use crate::net::matches::protocol::seat::{Seat, TimedCommand};
use crate::net::matches::protocol::{Application, SILENT_AFTER, TIMEOUT, packet};
use crate::net::{CloseReason, HostEventKind, MAX_PLAYERS, MAX_SEATS, Player, Role, SeatStats, Value};

/// Someone who was removed. The host may have no route to them, so it tells them only in answer to a packet.
#[derive(Debug)]
pub(super) struct Removed {
    pub name: String,
    pub reason: CloseReason,
    /// The id of the packet to answer.
    pub reply: Option<u32>,
}

impl HostCore {
    pub fn join(&mut self, name: &str, role: Role) -> Result<(), Error> {
        check_count("bytes in a player's name", name.len(), MAX_NAME_BYTES)?;
        let is_new_player = role != Role::Spectator && self.list.position(name).is_none();
        check_count("players", self.list.players.len() + usize::from(is_new_player), MAX_PLAYERS)?;
        let index = self.find(name).unwrap_or(self.seats.len());
        check_count("players and spectators", index + 1, MAX_SEATS)?;
        if index == self.seats.len() {
            self.seats.push(Seat::new(name, role, self.codec.def(), self.timer.now));
            self.removed.retain(|removed| removed.name != name);
        }
        let seat = &mut self.seats[index];
        (seat.role, seat.has_taken_over, seat.closed, seat.expires) = (role, false, None, None);
        if seat.is_local() {
            seat.connection = None;
        }
        if is_new_player {
            self.list.players.push(Player::new(name, Input::default()));
            let mut message = [message::JOIN].to_vec();
            put_bytes(&mut message, name.as_bytes());
            self.publish(&message);
        } else if role == Role::Spectator {
            self.remove_player(index);
        }
        Ok(())
    }

    pub fn leave(&mut self, name: &str) {
        let Some(index) = self.find(name) else { return };
        self.remove_player(index);
        let seat = self.seats.remove(index);
        let reason = seat.closed.or(seat.closing).unwrap_or(CloseReason::Removed);
        if reason != CloseReason::Left {
            self.removed.truncate(MAX_SEATS - 1);
            self.removed.push_front(Removed { name: seat.name, reason, reply: None });
        }
    }

    pub fn receive(&mut self, name: &str, bytes: &[u8]) {
        if let Some(index) = self.find(name) {
            self.seats[index].receive(bytes, self.game_version, &mut self.ids);
        } else if let Some(removed) = self.removed.iter_mut().find(|removed| removed.name == name)
            && let Some((packet::HELLO | packet::DATA, id, _)) = packet::open(bytes)
        {
            removed.reply = Some(id);
        }
    }

    pub fn set_input(&mut self, name: &str, input: &Value) -> Result<(), Error> {
        let tick = self.tick + 1;
        self.player_seat(name)?.set_input(tick, input)
    }

    pub fn command(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let seat = self.player_seat(name)?;
        check_count("commands that wait for a tick", seat.commands.len() + 1, MAX_PENDING_COMMANDS)?;
        let bytes = message::encode_value(value, "a command")?;
        let command = Command { sender: message::LOCAL_SENDER, number: 0, bytes };
        seat.commands.push_back(TimedCommand { tick: 0, command });
        Ok(())
    }

    pub fn tell(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let has_guest = |seat: &Seat| seat.closed.is_none() && (!seat.is_local() || seat.has_taken_over);
        let Some(seat) = self.seats.iter_mut().find(|seat| seat.name == name && has_guest(seat)) else {
            return Err(Error::UnknownName { kind: "guest", name: name.into() });
        };
        seat.tell(&message::encode_value(value, "a message")?)
    }

    pub fn players(&self) -> &[Player<Input>] {
        &self.list.players
    }

    pub fn stats(&self, name: &str) -> Option<SeatStats> {
        Some(self.seats[self.find(name)?].stats())
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.seats.iter().position(|seat| seat.name == name)
    }

    fn player_seat(&mut self, name: &str) -> Result<&mut Seat, Error> {
        match self.list.position(name).and(self.find(name)) {
            Some(index) => Ok(&mut self.seats[index]),
            None => Err(Error::UnknownName { kind: "player", name: name.into() }),
        }
    }

    fn remove_player(&mut self, seat: usize) {
        if let Some(index) = self.list.position(&self.seats[seat].name) {
            self.list.players.remove(index);
            self.publish(&message::numbered(message::LEAVE, index as u64));
        }
    }

    /// Closes a seat that sent a bad packet, said goodbye or has expired. Reports a guest's silence and clears its
    /// input. Ends the session of a guest that is silent for too long, or cannot keep up with what it is sent.
    pub(super) fn check_seat(&mut self, index: usize, app: &mut dyn Application) {
        let (now, seat) = (self.timer.now, &mut self.seats[index]);
        let expired = seat.expires.filter(|&time| now >= time).map(|_| CloseReason::Timeout);
        if let Some(reason) = seat.closing.take().or(expired) {
            seat.close(reason);
            app.report(&seat.name, HostEventKind::Closed(reason));
            self.remove_player(index);
        }
        let seat = &mut self.seats[index];
        let silence = seat.heard.map_or(0, |heard| now - heard);
        let is_silent = silence >= SILENT_AFTER;
        if !seat.is_local() && seat.closed.is_none() && seat.is_silent != is_silent {
            seat.is_silent = is_silent;
            if is_silent {
                seat.clear_input(self.tick + 1);
            }
            app.report(&seat.name, if is_silent { HostEventKind::Silent } else { HostEventKind::Resumed });
        }
        seat.connection
            .take_if(|session| silence > TIMEOUT || session.channel.backlog() > session.max_backlog);
    }
}
