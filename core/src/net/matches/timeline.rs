//! A guest's ticks: those that the host has confirmed, and those predicted on top of them.

use alloc::string::String;
use alloc::vec::Vec;

use super::inputs::Timed;
use super::message::{self, State, position};
use super::wire::Cursor;
use super::{Application, CloseReason, Cue, MAX_INPUT_BYTES, Player};

/// Every predicted tick has the last confirmed inputs of the others, so any change of theirs is a rollback.
#[derive(Debug, Default)]
pub(super) struct Timeline {
    /// Whether a state has been loaded in this session. Until then the fields below are of the last one.
    pub is_loaded: bool,
    pub name: String,
    pub origin: u64,
    pub tick_rate: u32,
    /// As of the confirmed tick.
    pub players: Vec<Player>,
    pub confirmed: u64,
    /// The tick that the game is at.
    pub head: u64,
    /// The tick at which this update will end.
    pub target: u64,
    /// Our own inputs, from the one in force at the confirmed tick.
    pub own: Vec<Timed>,
    /// The slots of the ticks from `confirmed` to `head`, and then the spare ones.
    slots: Vec<usize>,
    /// A run of confirmed ticks needs only its last one saved.
    is_saved: bool,
    /// The head before the correction that is under way.
    correcting: Option<u64>,
    /// The tick of a desync that awaits repair, and the game's bytes then.
    pub desync: Option<(u64, Vec<u8>)>,
    pub rollbacks: u64,
    pub resimulated: u64,
    pub checksums: u64,
    pub desyncs: u64,
    pub joins: u64,
}

impl Timeline {
    /// Takes one of the host's messages.
    pub fn read(&mut self, message: &[u8], app: &mut dyn Application) -> Result<(), CloseReason> {
        let mut cursor = Cursor(message);
        let read = match cursor.byte() {
            Some(message::STATE) => {
                let state = State::read(&mut cursor, &mut self.players).ok_or(CloseReason::BadPacket)?;
                return self.load(&state, app);
            }
            Some(kind) if self.is_loaded => self.follow(kind, &mut cursor, app),
            _ => None,
        };
        read.and(cursor.end()).ok_or(CloseReason::BadPacket)
    }

    /// Simulates up to the target, with our own inputs and the last known ones of the others.
    pub fn predict(&mut self, app: &mut dyn Application) {
        self.confirmed_slot(app);
        let me = position(&self.players, &self.name);
        while self.head < self.target {
            let own = me.zip(self.own_at(self.head + 1));
            self.swap_input(own);
            self.step(app);
            self.swap_input(own);
            app.save(self.slot((self.head - self.confirmed) as usize));
        }
        self.end_correction(app);
    }

    /// The slot that holds the confirmed tick.
    pub fn saved_slot(&self) -> Option<usize> {
        self.slots.first().copied().filter(|_| self.is_saved)
    }

    fn follow(&mut self, kind: u8, cursor: &mut Cursor<'_>, app: &mut dyn Application) -> Option<()> {
        match kind {
            message::TICK => self.confirm(cursor, app)?,
            message::CHECKSUM => self.compare(cursor.number(u64::MAX)?, app),
            message::JOIN => {
                message::read_player(cursor, &mut self.players)?;
                self.roll_back(app);
            }
            message::LEAVE => {
                self.players.remove(cursor.count(self.players.len().checked_sub(1)?)?);
                self.roll_back(app);
            }
            _ => return None,
        }
        Some(())
    }

    fn confirm(&mut self, cursor: &mut Cursor<'_>, app: &mut dyn Application) -> Option<()> {
        let own = position(&self.players, &self.name).zip(self.own_at(self.confirmed + 1));
        let mut was_foreseen = true;
        cursor.changes(&mut |cursor, index| {
            was_foreseen &= own.is_some_and(|(me, _)| me == index);
            cursor.delta(&mut self.players.get_mut(index)?.input, MAX_INPUT_BYTES)
        })?;
        if let Some((me, input)) = own {
            was_foreseen &= self.players[me].input == self.own[input].input;
            for _ in 0..input {
                self.own.remove(0);
            }
        }
        if was_foreseen && self.head > self.confirmed {
            let spare = self.slots.remove(0);
            self.slots.push(spare);
        } else {
            self.roll_back(app);
            self.step(app);
            self.is_saved = false;
        }
        self.confirmed += 1;
        Some(())
    }

    fn compare(&mut self, checksum: u64, app: &mut dyn Application) {
        if self.desync.is_none() {
            let slot = self.confirmed_slot(app);
            self.checksums += 1;
            if app.checksum(slot) != checksum {
                self.desync = Some((self.confirmed, app.bytes(slot)));
                self.desyncs += 1;
            }
        }
    }

    fn load(&mut self, state: &State<'_>, app: &mut dyn Application) -> Result<(), CloseReason> {
        if self.is_loaded {
            if state.tick != self.confirmed {
                return Err(CloseReason::BadPacket);
            }
            match self.desync.take() {
                Some((tick, local)) if !state.evidence.is_empty() => app.desync(tick, &local, state.evidence),
                _ => {
                    let slot = self.confirmed_slot(app);
                    let local = app.bytes(slot);
                    app.desync(state.tick, &local, state.game);
                }
            }
            self.begin_correction(app);
        }
        if !app.load(state.game) {
            return Err(CloseReason::BadState);
        }
        (self.confirmed, self.head, self.is_saved) = (state.tick, state.tick, false);
        if !self.is_loaded {
            (self.origin, self.tick_rate, self.name) = (state.origin, state.tick_rate, state.name.into());
            (self.is_loaded, self.target, self.desync) = (true, state.tick, None);
            self.own.clear();
            self.joins += 1;
            app.cue(Cue::Joined);
        }
        Ok(())
    }

    fn roll_back(&mut self, app: &mut dyn Application) {
        if self.head > self.confirmed {
            self.begin_correction(app);
            app.restore(self.slot(0));
            self.head = self.confirmed;
            self.rollbacks += 1;
        }
    }

    fn begin_correction(&mut self, app: &mut dyn Application) {
        if self.correcting.is_none() {
            self.correcting = Some(self.head);
            app.cue(Cue::BeforeCorrection);
        }
    }

    fn end_correction(&mut self, app: &mut dyn Application) {
        if self.correcting.take_if(|head| self.head >= *head).is_some() {
            app.cue(Cue::AfterCorrection);
        }
    }

    #[inline(never)]
    fn step(&mut self, app: &mut dyn Application) {
        self.end_correction(app);
        self.head += 1;
        self.resimulated += u64::from(self.correcting.is_some());
        if self.head == self.target {
            app.cue(Cue::BeforeLastStep);
        }
        app.step(self.head, &self.players);
    }

    /// Where in `own` the input for `tick` is.
    fn own_at(&self, tick: u64) -> Option<usize> {
        self.own.iter().rposition(|input| input.tick <= tick)
    }

    /// Exchanges a player's confirmed input with one of `own`.
    #[inline(never)]
    fn swap_input(&mut self, places: Option<(usize, usize)>) {
        if let Some((player, own)) = places {
            core::mem::swap(&mut self.players[player].input, &mut self.own[own].input);
        }
    }

    /// The slot of the tick so far after the confirmed one.
    #[inline(never)]
    fn slot(&mut self, ahead: usize) -> usize {
        while self.slots.len() <= ahead {
            self.slots.push(self.slots.len());
        }
        self.slots[ahead]
    }

    #[inline(never)]
    fn confirmed_slot(&mut self, app: &mut dyn Application) -> usize {
        let slot = self.slot(0);
        if !core::mem::replace(&mut self.is_saved, true) {
            app.save(slot);
        }
        slot
    }
}
