//! What a host with a view sends in place of the match: each guest's own frames.

use alloc::vec::Vec;

use super::HostCore;
use crate::net::HostEventKind;
use crate::net::bytes::put_number;
use crate::net::matches::protocol::{Application, message};
use crate::net::time::SECOND;
use crate::net::views::patch;

/// Repeats fill a guest's packets up to this many bytes a second. It must not follow the count of players, which may be
/// a secret.
pub(super) const BUDGET: usize = 3300;

impl HostCore {
    /// Follows each tick. A frame has the events of all the ticks since the last round of packets.
    pub(super) fn capture(&mut self, app: &mut dyn Application) {
        let earlier = self.capture.take().map(|capture| capture.events).unwrap_or_default();
        if self.seats.iter().any(|seat| seat.connection.is_some()) {
            self.capture = app.capture();
            self.capture
                .iter_mut()
                .for_each(|capture| drop(capture.events.splice(..0, earlier.iter().copied())));
        }
    }

    /// Queues a frame for each guest that lacks this tick. One that is still receiving earlier frames goes without.
    pub(super) fn send_views(&mut self, app: &mut dyn Application) {
        let (now, tick) = (self.timer.now, self.tick);
        let is_due = |&index: &usize| {
            let seat = &self.seats[index];
            seat.connection.as_ref().is_some_and(|connection| {
                let is_ready = connection.has_state || now >= seat.next_state;
                is_ready && connection.channel.backlog() == 0 && connection.view.tick() != Some(tick)
            })
        };
        let due: Vec<_> = (0..self.seats.len()).filter(is_due).collect();
        let capture = self.capture.take().filter(|capture| capture.tick() == tick);
        let Some(capture) = (!due.is_empty()).then(|| capture.or_else(|| app.capture())).flatten() else {
            return;
        };
        let names: Vec<_> = due.iter().map(|&index| &self.seats[index].name[..]).collect();

        for (view, index) in app.views(&names).into_iter().zip(due) {
            let Some(view) = view else { continue };
            let mut message = [message::VIEW].to_vec();
            if !self.seats[index].stats().connected {
                message = [message::FIRST_VIEW].to_vec();
                self.welcome(index).write(&mut message);
                self.seats[index].next_state = now + SECOND;
                app.report(&self.seats[index].name, HostEventKind::Connected);
            }
            let seat = &mut self.seats[index];
            let Some(connection) = &mut seat.connection else { continue };
            let mut own = Vec::new();
            put_number(&mut own, connection.taken);
            self.list.write_own(&seat.name, &mut own);
            patch::write(&mut message, &connection.own, &own);
            connection.view.write(&capture, view, &mut message);
            connection.channel.push(&message);
            (connection.own, connection.has_state, connection.max_backlog) =
                (own, true, message.len() + super::MAX_BACKLOG);
            seat.connection.take_if(|connection| connection.view.is_spent());
        }
    }
}
