//! The host plays a tick: it takes each seat's input and commands, steps the game, and publishes what it took.

use alloc::vec::Vec;

use super::recovery::{FailedTick, Suspect, is_routine_change, rewind};
use super::{CHECKPOINTS, HISTORY_SLOT, HostCore, SCRATCH_SLOT};
use crate::net::matches::protocol::Application;
use crate::net::matches::protocol::message::{self, Command, History, Input};
use crate::net::matches::protocol::seat::{Seat, TimedCommand};
use crate::net::{Player, PlayerCommand, Value};

/// However seldom it sends checksums, the host saves this often, which bounds the work of a recovery.
const MAX_HISTORY_TICKS: u64 = 30;

impl HostCore {
    pub(super) fn play_tick(&mut self, app: &mut dyn Application) {
        if self.tick >= self.next_history {
            self.begin_history(HISTORY_SLOT, app);
        }
        let tick = self.tick + 1;
        let mut replaced: Vec<Option<Input>> = alloc::vec![None; self.list.players.len()];
        let (mut commands, mut values) = (Vec::new(), Vec::new());
        for seat in &mut self.seats {
            let Some(index) = self.list.position(&seat.name) else {
                seat.discard_inputs();
                continue;
            };
            if seat.refusals.is_empty() {
                continue;
            }
            let current = &mut self.list.players[index].input;
            replaced[index] = seat.take_input(tick, current, app).map(|new| core::mem::replace(current, new));
            while let Some(TimedCommand { command, .. }) =
                seat.commands.pop_front_if(|next| next.tick <= tick)
            {
                let is_new = command.sender == message::LOCAL_SENDER
                    || command.number > self.list.last_command(&seat.name, command.sender);
                if let Some(value) = message::decode_value(&command.bytes).filter(|_| is_new) {
                    self.list.count_command(index, &command);
                    values.push(PlayerCommand::new(&seat.name, value));
                    commands.push((index, command));
                }
            }
        }

        for index in 0..if self.has_view { self.list.players.len() } else { 0 } {
            let lag = self.find(&self.list.players[index].name).map_or(0, |seat| self.seats[seat].lag());
            self.list.set_lag(index, lag).inspect(|message| self.publish(message));
        }

        let is_unusual = |(old, player): (&Option<Input>, &Player<Input>)| {
            old.as_ref().is_some_and(|old| !is_routine_change(&old.value, &player.input.value))
        };
        let may_break_saves = !commands.is_empty()
            || (self.codec.def().is_none() && replaced.iter().zip(&self.list.players).any(is_unusual));
        if !app.step(tick, &self.list.players, &values) || (may_break_saves && !app.can_save(tick)) {
            for suspect in self.recover(&commands, &values, app) {
                let player = match suspect {
                    Suspect::Input(index) => {
                        replaced[index].get_or_insert(core::mem::take(&mut self.list.players[index].input));
                        index
                    }
                    Suspect::Command(index) => {
                        commands[index].1.bytes.clear();
                        commands[index].0
                    }
                };
                let name = &self.list.players[player].name;
                self.seats.iter_mut().filter(|seat| seat.name == *name).for_each(Seat::refuse);
            }
        }
        self.tick = tick;
        self.command_count += commands.len() as u64;
        self.publish(&self.list.tick_message(&replaced, &commands));

        let interval = u64::from(self.options.checksum_interval);
        if self.has_view {
            self.capture(app);
        }
        // With a view, only a replay compares checksums.
        if tick.is_multiple_of(interval) && (!self.has_view || self.recording.is_some()) {
            let slot = (tick / interval % CHECKPOINTS as u64) as usize;
            self.checkpoints[slot] = self.begin_history(slot, app).then_some(tick);
            if self.checkpoints[slot].is_some() {
                self.publish(&message::numbered(message::CHECKSUM, app.checksum(slot)));
            }
        }
    }

    fn begin_history(&mut self, slot: usize, app: &mut dyn Application) -> bool {
        self.history = app.save(slot).then(|| History::new(slot, self.tick, &self.list));
        self.next_history = self.tick + MAX_HISTORY_TICKS;
        self.history.is_some()
    }

    /// Steps the coming tick again after the rules failed on it, and returns what it left out.
    fn recover(
        &mut self,
        commands: &[(usize, Command)],
        values: &[PlayerCommand<Value>],
        app: &mut dyn Application,
    ) -> Vec<Suspect> {
        let (tick, players) = (self.tick + 1, &self.list.players);
        let is_remote = |name: &str| self.find(name).is_some_and(|seat| !self.seats[seat].is_local());
        let inputs = (0..players.len())
            .filter(|&index| !players[index].input.bytes.is_empty() && is_remote(&players[index].name));
        let sent = (0..commands.len()).filter(|&index| commands[index].1.sender != message::LOCAL_SENDER);
        let suspects: Vec<_> = inputs.map(Suspect::Input).chain(sent.map(Suspect::Command)).collect();
        let Some(history) = self.history.as_ref().filter(|_| !suspects.is_empty()) else {
            app.raise(tick);
            return Vec::new();
        };
        rewind(history, &self.codec, app);
        if app.save(SCRATCH_SLOT) {
            return FailedTick { tick, slot: SCRATCH_SLOT, players, commands: values, suspects: &suspects }
                .recover(app);
        }
        app.step(tick, players, values);
        app.raise(tick);
        Vec::new()
    }
}
