//! A guest's ticks: those that the host has confirmed, and those predicted on top of them.
//!
//! A predicted tick has the last confirmed inputs of the other players, so any change of theirs is a rollback. The
//! guest's own inputs and commands stay in the prediction until the host has taken them, however late that is.
//!
//! With a view, each frame replaces the confirmed tick, and the guest predicts from there again.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use super::bytes::put_bytes;
use super::commands::Outbox;
use super::guest::OwnFrame;
use super::message::{Change, History, Input, Keyframe, PlayerList};
use super::replay::{self, DesyncReport};
use super::seat::TimedInput;
use super::{Application, Cue, packet};
use crate::net::views::Capture;
use crate::net::{CloseReason, GuestStats, InputBuffer, InputCodec, PlayerCommand, Value};
use crate::{BodyId, Placement};

/// A history that grows past this is dropped. That takes minutes without a checksum.
const MAX_HISTORY_BYTES: usize = 1 << 20;

/// A predicted tick.
#[derive(Debug)]
struct PredictedTick {
    /// With a view no predicted tick is ever confirmed, so none is saved.
    slot: Option<usize>,
    /// The guest's own input, and how many of its commands, that it was simulated with.
    input: Vec<u8>,
    commands: usize,
    has_failed: bool,
}

/// How far the predicted ticks have got through the guest's own inputs and commands.
#[derive(Debug, Default)]
struct OwnProgress {
    /// The input of the last predicted tick, unless that is the confirmed one.
    input: Option<Input>,
    /// The numbers of the last input that was due, and of the last command.
    last_input: u64,
    last_command: u64,
    /// Late inputs, which get their ticks as they will on the host.
    late: Option<InputBuffer<Input>>,
}

/// A tick whose checksum was not the host's.
#[derive(Debug)]
pub(super) struct Mismatch {
    pub tick: u64,
    /// The guest's game then, if it could be saved.
    game: Option<Vec<u8>>,
}

#[derive(Debug, Default)]
pub(super) struct Prediction {
    pub codec: InputCodec,
    pub game_version: u32,
    pub name: String,
    pub tick_rate: u32,
    /// As of the confirmed tick.
    pub list: PlayerList,
    pub confirmed: u64,
    /// The tick at which this update will end.
    pub target: u64,
    /// The guest's inputs that the host has not taken.
    pub own_inputs: VecDeque<TimedInput>,
    pub outbox: Outbox,
    /// It lasts until the host's repair arrives.
    pub mismatch: Option<Mismatch>,
    pub stats: GuestStats,
    /// Without predicted ticks the game itself is the confirmed one, and is saved only when that is needed.
    confirmed_slot: Option<usize>,
    predicted: VecDeque<PredictedTick>,
    own: OwnProgress,
    /// The head before the correction that is under way.
    correcting: Option<u64>,
    pub has_view: bool,
    /// With a view: the bodies that the guest predicts, and its world before the correction that is under way.
    own_bodies: Vec<BodyId>,
    uncorrected: Option<Capture>,
    /// From the last tick that was known to be the host's, for a desync report.
    history: Option<History>,
}

impl Prediction {
    pub fn new(codec: InputCodec, game_version: u32) -> Self {
        Self { codec, game_version, ..Self::default() }
    }

    /// The tick that the game is at.
    pub fn head(&self) -> u64 {
        self.confirmed + self.predicted.len() as u64
    }

    pub fn is_player(&self) -> bool {
        self.list.position(&self.name).is_some()
    }

    /// The slot of the confirmed tick, or `None` if the game itself is at that tick and has not been saved.
    pub fn confirmed_slot(&self) -> Option<usize> {
        self.confirmed_slot
    }

    /// Begins a session, whose first state has been loaded.
    pub fn join(&mut self, name: &str, app: &mut dyn Application) {
        (self.name, self.target, self.correcting, self.uncorrected) =
            (name.into(), self.confirmed, None, None);
        self.own_inputs.clear();
        self.stats.joins += 1;
        app.cue(Cue::Joined);
    }

    /// Confirms the next frame of a view.
    pub fn show(&mut self, frame: &OwnFrame, app: &mut dyn Application) -> Result<(), CloseReason> {
        let passed = self.predicted.iter().zip(self.confirmed + 1..=frame.view.snapshot.tick());
        passed.filter(|(predicted, _)| predicted.has_failed).for_each(|(_, tick)| app.raise(tick));
        if !self.predicted.is_empty() {
            self.begin_correction(app);
        }
        self.load_view(frame, app)?;
        self.inputs_taken(frame.taken);
        self.outbox.confirm(self.list.last_command(&self.name, self.outbox.sender));
        Ok(())
    }

    pub fn load_view(&mut self, frame: &OwnFrame, app: &mut dyn Application) -> Result<(), CloseReason> {
        if !app.show(&frame.view, self.confirmed) {
            return Err(CloseReason::BadState);
        }
        (self.confirmed, self.list, self.has_view) = (frame.view.snapshot.tick(), frame.list.clone(), true);
        (self.confirmed_slot, self.history, self.mismatch) = (None, None, None);
        self.own_bodies.clone_from(&frame.view.predicted);
        self.predicted.clear();
        self.stats.frames += 1;
        Ok(())
    }

    /// Takes the host's state after a mismatch. `evidence` is its game at the tick of the mismatch, or empty.
    pub fn repair(
        &mut self,
        keyframe: Keyframe,
        evidence: &[u8],
        app: &mut dyn Application,
    ) -> Result<(), CloseReason> {
        if keyframe.tick != self.confirmed {
            return Err(CloseReason::BadPacket);
        }
        let (tick, local, host) = match self.mismatch.take() {
            Some(Mismatch { tick, game }) if !evidence.is_empty() => (tick, game, evidence),
            _ => (keyframe.tick, self.confirmed_bytes(app), &keyframe.game[..]),
        };
        if let Some(local) = &local {
            let replay = &self.history_as_replay(app).unwrap_or_default();
            app.desync(&DesyncReport { tick, local, host, replay }.to_bytes());
        }
        self.begin_correction(app);
        self.load(keyframe, app)
    }

    /// Follows one of the match's own messages.
    pub fn follow(&mut self, message: &[u8], app: &mut dyn Application) -> Option<()> {
        let change = self.list.apply(message, Some(&self.codec))?;
        self.history.take_if(|history| history.messages.len() > MAX_HISTORY_BYTES);
        if let Some(history) = &mut self.history {
            put_bytes(&mut history.messages, message);
        }
        match change {
            Change::Tick { changed, commands } => self.confirm(&changed, &commands, app),
            Change::Checksum(checksum) => self.compare(checksum, app),
            Change::Players => self.roll_back(app),
        }
        Some(())
    }

    /// Notes that the host has taken or skipped the guest's inputs up to this number.
    pub fn inputs_taken(&mut self, number: u64) {
        self.own_inputs.retain(|input| input.number > number);
    }

    /// Tells the user that the rules failed on the host because of this guest, with their own error if it is known.
    pub fn refused(&mut self, app: &mut dyn Application) {
        self.stats.refused += 1;
        match self.predicted.iter().position(|predicted| predicted.has_failed) {
            Some(index) => app.raise(self.confirmed + 1 + index as u64),
            None => app.refused(),
        }
        self.roll_back(app);
    }

    /// Simulates up to the target. If a tick cannot be saved, the game stays at the confirmed one.
    ///
    /// `placement` puts the interpolated bodies of a view where they are drawn, standing still or not.
    pub fn predict(&mut self, placement: &dyn Fn(bool) -> Option<Placement>, app: &mut dyn Application) {
        if self.head() < self.target && self.save_confirmed(app).is_some() {
            placement(true).into_iter().for_each(|still| app.place(still));
            while self.head() < self.target && self.predict_tick(app) {}
            placement(false).into_iter().for_each(|moving| app.place(moving));
        }
        self.end_correction(app);
    }

    pub fn confirmed_bytes(&mut self, app: &mut dyn Application) -> Option<Vec<u8>> {
        self.save_confirmed(app).and_then(|slot| app.bytes(slot))
    }

    pub fn load(&mut self, keyframe: Keyframe, app: &mut dyn Application) -> Result<(), CloseReason> {
        if !app.load(&keyframe.game) {
            return Err(CloseReason::BadState);
        }
        (self.confirmed, self.tick_rate, self.list) = (keyframe.tick, keyframe.tick_rate, keyframe.list);
        (self.confirmed_slot, self.history, self.mismatch) = (None, None, None);
        self.predicted.clear();
        self.has_view = false;
        self.begin_history(app);
        Ok(())
    }

    fn confirm(&mut self, changed: &[usize], commands: &[PlayerCommand<Value>], app: &mut dyn Application) {
        let (tick, me) = (self.confirmed + 1, self.list.position(&self.name));
        let input = me.map_or(&[][..], |me| &self.list.players[me].input.bytes);
        self.own_inputs.pop_front_if(|own| own.tick == tick && own.input.bytes == input);
        let last_command = self.outbox.confirmed;
        if self.outbox.is_waiting() {
            self.outbox.confirm(self.list.last_command(&self.name, self.outbox.sender));
        }
        let own_commands = (self.outbox.confirmed - last_command) as usize;

        let was_predicted = |predicted: &mut PredictedTick| {
            predicted.input == input
                && changed.iter().all(|&index| Some(index) == me)
                && [commands.len(), own_commands] == [predicted.commands; 2]
        };
        let has_failed = if let Some(predicted) = self.predicted.pop_front_if(was_predicted) {
            self.confirmed_slot = predicted.slot;
            predicted.has_failed
        } else {
            self.roll_back(app);
            self.confirmed_slot = None;
            !self.step(commands, app)
        };
        self.confirmed = tick;
        if has_failed {
            app.raise(tick);
        }
    }

    fn compare(&mut self, checksum: u64, app: &mut dyn Application) {
        if self.mismatch.is_some() {
            return;
        }
        self.stats.checksums += 1;
        if self.save_confirmed(app).is_some_and(|slot| app.checksum(slot) == checksum) {
            self.begin_history(app);
        } else {
            self.mismatch = Some(Mismatch { tick: self.confirmed, game: self.confirmed_bytes(app) });
            self.stats.desyncs += 1;
        }
    }

    fn predict_tick(&mut self, app: &mut dyn Application) -> bool {
        if self.predicted.is_empty() {
            self.own = OwnProgress::default();
        }
        let (tick, me) = (self.head() + 1, self.list.position(&self.name));
        self.advance_own_input(tick);
        let last_command = self.own.last_command.max(self.outbox.confirmed);
        let due = self.outbox.due(last_command, tick).filter(|_| me.is_some());
        let commands: Vec<_> = due.map(|value| PlayerCommand::new(&self.name, value)).collect();

        self.swap_own_input(me);
        let input = me.map(|me| self.list.players[me].input.bytes.clone()).unwrap_or_default();
        let has_failed = !self.step(&commands, app);
        self.swap_own_input(me);

        let slot = (!self.has_view).then(|| self.free_slot());
        if slot.is_some_and(|slot| !app.save(slot)) {
            self.confirmed_slot.inspect(|&slot| app.restore(slot));
            self.predicted.clear();
            return false;
        }
        self.own.last_command = last_command + commands.len() as u64;
        self.predicted.push_back(PredictedTick { slot, input, commands: commands.len(), has_failed });
        true
    }

    fn advance_own_input(&mut self, tick: u64) {
        let own = &mut self.own;
        let start = self.own_inputs.partition_point(|input| input.number <= own.last_input);
        let end = self.own_inputs.partition_point(|input| input.tick <= tick).max(start);
        own.late.take_if(|late| late.is_empty());
        for due in self.own_inputs.range(start..end) {
            own.last_input = due.number;
            if end - start == 1 && own.late.is_none() {
                own.input = Some(due.input.clone());
            } else {
                let late = own.late.get_or_insert_with(|| InputBuffer::new(self.codec.def()));
                late.push(due.tick, &due.input.value, due.input.clone());
            }
        }
        if let Some(input) = own.late.as_mut().and_then(InputBuffer::take) {
            own.input = Some(input);
        }
    }

    /// Exchanges the guest's confirmed input with its predicted one.
    fn swap_own_input(&mut self, me: Option<usize>) {
        if let (Some(me), Some(input)) = (me, &mut self.own.input) {
            core::mem::swap(&mut self.list.players[me].input, input);
        }
    }

    fn step(&mut self, commands: &[PlayerCommand<Value>], app: &mut dyn Application) -> bool {
        self.end_correction(app);
        let tick = self.head() + 1;
        self.stats.resimulated_ticks += u64::from(self.correcting.is_some());
        if tick == self.target {
            app.cue(Cue::BeforeLastStep);
        }
        app.step(tick, &self.list.players, commands)
    }

    fn roll_back(&mut self, app: &mut dyn Application) {
        if let Some(slot) = self.confirmed_slot.filter(|_| !self.predicted.is_empty()) {
            self.begin_correction(app);
            app.restore(slot);
            self.predicted.clear();
            self.stats.rollbacks += u64::from(!self.has_view);
        }
    }

    fn begin_correction(&mut self, app: &mut dyn Application) {
        if self.correcting.is_none() {
            self.correcting = Some(self.head());
            self.uncorrected = self.has_view.then(|| app.capture()).flatten();
            app.cue(Cue::BeforeCorrection);
        }
    }

    fn end_correction(&mut self, app: &mut dyn Application) {
        let head = self.head();
        if self.correcting.take_if(|former| head >= *former).is_some() {
            if let Some(before) = self.uncorrected.take().filter(|before| before.tick() == head) {
                let was_wrong = app.capture().is_some_and(|now| now.differs_from(&before, &self.own_bodies));
                self.stats.rollbacks += u64::from(was_wrong);
            }
            app.cue(Cue::AfterCorrection);
        }
    }

    fn save_confirmed(&mut self, app: &mut dyn Application) -> Option<usize> {
        if self.confirmed_slot.is_none() {
            self.confirmed_slot = Some(self.free_slot()).filter(|&slot| app.save(slot));
        }
        self.confirmed_slot
    }

    /// The lowest slot that holds nothing that is still needed.
    fn free_slot(&self) -> usize {
        let mut is_used = alloc::vec![false; self.predicted.len() + 3];
        let others = [self.confirmed_slot, self.history.as_ref().map(|history| history.slot)];
        for slot in
            self.predicted.iter().filter_map(|predicted| predicted.slot).chain(others.into_iter().flatten())
        {
            if let Some(is_used) = is_used.get_mut(slot) {
                *is_used = true;
            }
        }
        is_used.iter().take_while(|is_used| **is_used).count()
    }

    fn begin_history(&mut self, app: &mut dyn Application) {
        self.history = self.save_confirmed(app).map(|slot| History::new(slot, self.confirmed, &self.list));
    }

    fn history_as_replay(&mut self, app: &mut dyn Application) -> Option<Vec<u8>> {
        let History { slot, tick, list, messages } = self.history.take()?;
        let keyframe = Keyframe { tick, tick_rate: self.tick_rate, list, game: app.bytes(slot)? };
        Some(packet::seal([replay::begin(self.game_version, &keyframe), messages].concat()))
    }
}
