//! A replay in the making, which follows a world through steps and restores.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::{RecordedTick, RecordingOptions, Replay};
use crate::codec::RULES_VERSION;
use crate::command::Command;
use crate::format::FORMAT_VERSION;
use crate::world::{Snapshot, World};

/// The recorded ticks of a world. The edits made since the last step are the caller's to hold.
#[derive(Clone, Debug)]
pub(super) struct Recorder {
    options: RecordingOptions,
    replay: Replay,
    /// The record of the world's tick. Later records stay until a step contradicts them, so that a game can look
    /// at the past and come back.
    head: usize,
    /// For each record, the generator that playing it back leaves.
    randoms: Vec<u64>,
    /// Whole states after the start: the recent ones, and those at which a window may begin.
    states: Vec<Snapshot>,
    /// What was recorded before a jump to an unrecorded state. It is kept until the next step, in case the world
    /// jumps back.
    before_jump: Option<Box<Self>>,
}

impl Recorder {
    pub fn new(world: &World, options: RecordingOptions) -> Self {
        let (start, records) =
            (Snapshot::from_state(world.state.clone()), vec![RecordedTick::new(Vec::new(), world.hash())]);
        Self {
            options,
            replay: Replay { format: FORMAT_VERSION, rules: RULES_VERSION, start, records },
            head: 0,
            randoms: vec![world.state.random],
            states: Vec::new(),
            before_jump: None,
        }
    }

    pub fn tick(&self) -> u64 {
        self.replay.first_tick() + self.head as u64
    }

    /// Steps the world and records the tick. `commands` are the edits since the last step.
    pub fn step(&mut self, world: &mut World, mut commands: Vec<Command>) {
        // A draw is no command, so the generator is recorded where the draws left it.
        let seeded = commands.iter().rev().find_map(|command| match command {
            Command::SeedRandom { seed } => Some(*seed),
            _ => None,
        });
        if seeded.unwrap_or(self.randoms[self.head]) != world.state.random {
            commands.push(Command::SeedRandom { seed: world.state.random });
        }
        commands.shrink_to_fit();
        world.step();

        self.before_jump = None;
        self.head += 1;
        let (tick, state) = (self.tick(), world.snapshot());
        let mut record = RecordedTick::new(commands, world.hash());
        // A window moves the start that keyframes are deltas from, so it holds them in `states`.
        if self.options.window.is_none() && tick.is_multiple_of(self.options.keyframe_interval) {
            record.keyframe = Some(state.delta_from(&self.replay.start).into());
        }
        match self.replay.records.get_mut(self.head) {
            Some(old) if old.hash == record.hash => {
                *old = record;
                self.states.retain(|old| old.tick() != tick);
            }
            _ => {
                self.replay.records.truncate(self.head);
                self.replay.records.push(record);
                self.randoms.truncate(self.head);
                self.randoms.push(world.state.random);
                self.states.retain(|old| old.tick() < tick);
            }
        }
        self.states.push(state);
        self.forget_old_ticks();
    }

    fn forget_old_ticks(&mut self) {
        let (now, RecordingOptions { window, keyframe_interval, recent_states }) =
            (self.tick(), self.options);
        let may_start = |tick: u64| window.is_some_and(|window| tick.is_multiple_of((window / 4).max(1)));
        let is_outside = |tick: u64| window.is_some_and(|window| tick.saturating_add(window) <= now);
        if let Some(index) =
            self.states.iter().position(|own| may_start(own.tick()) && is_outside(own.tick()))
        {
            let start = self.states.swap_remove(index);
            let dropped = (start.tick() - self.replay.first_tick()) as usize;
            self.replay.start = start;
            self.replay.records.drain(..dropped);
            self.replay.records[0].commands = Vec::new();
            self.replay.records.iter_mut().for_each(|record| record.keyframe = None);
            self.randoms.drain(..dropped);
            self.head -= dropped;
        }
        let first = self.replay.first_tick();
        self.states.retain(|state| {
            let tick = state.tick();
            let is_recent = tick.saturating_add(recent_states as u64) > now;
            let is_keyframe = window.is_some() && tick.is_multiple_of(keyframe_interval);
            tick > first && (is_recent || is_keyframe || may_start(tick))
        });
    }

    /// Moves to the state that the world has been restored to, and returns the edits that lead there from the
    /// last step. If no known edits do, it starts afresh.
    ///
    /// `saved` are the edits that the snapshot came with. One that was read from bytes has none, so they are also
    /// sought at the beginning of the next tick's commands and of `unstepped`.
    pub fn follow(&mut self, world: &mut World, saved: &[Command], unstepped: &[Command]) -> Vec<Command> {
        if let Some(earlier) = self.before_jump.take() {
            *self = Self { options: self.options, ..*earlier };
        }
        if let Some(index) = self.replay.index(world.tick()).filter(|&index| index < self.randoms.len()) {
            // Draws do not count as a difference: the next step records them.
            let drawn = mem::replace(&mut world.state.random, self.randoms[index]);
            let edits = self.edits_leading_to(world, saved, unstepped);
            world.state.random = drawn;
            if let Some(edits) = edits {
                self.head = index;
                return edits;
            }
        }
        let earlier = mem::replace(self, Self::new(world, self.options));
        self.before_jump = Some(Box::new(earlier));
        Vec::new()
    }

    fn edits_leading_to(
        &self,
        world: &World,
        saved: &[Command],
        unstepped: &[Command],
    ) -> Option<Vec<Command>> {
        let tick = world.tick();
        let is_unedited = || self.replay.hash_at(tick) == Some(world.hash());
        if saved.is_empty() && is_unedited() {
            return Some(Vec::new());
        }
        let stepped = match self.states.iter().find(|state| state.tick() == tick) {
            Some(state) => state.clone(),
            None => self.replay.state_at(tick).ok()??,
        };
        // An edit may change nothing, so `saved` is taken whole: peers that agree then record equal commands.
        let lists = [(saved, saved.len()), (self.replay.commands_at(tick + 1), 1), (unstepped, 1)];
        for (commands, fewest) in lists.into_iter().filter(|(commands, _)| !commands.is_empty()) {
            let mut trial = World::from_snapshot(&stepped);
            for (count, command) in (1..).zip(commands) {
                if trial.apply(command).is_err() {
                    break;
                }
                trial.state.random = world.state.random;
                trial.scratch.broad.invalidate();
                trial.state.tidy();
                // Most edits change a motion, and those are quicker to compare than a level.
                if count >= fewest && trial.state.motions == world.state.motions && trial.state == world.state
                {
                    return Some(commands[..count].to_vec());
                }
            }
        }
        (!saved.is_empty() && is_unedited()).then(Vec::new)
    }

    pub fn attach(&mut self, name: &str, bytes: &[u8]) {
        let attachments = &mut self.replay.records[self.head].attachments;
        match attachments.binary_search_by(|(own, _)| own.as_str().cmp(name)) {
            Ok(index) => attachments[index].1 = bytes.into(),
            Err(index) => attachments.insert(index, (name.into(), bytes.into())),
        }
    }

    /// Up to `tick` or the world's tick, whichever is earlier, and at least the start.
    pub fn replay_through(&self, tick: u64) -> Replay {
        let Replay { format, rules, start, records } = &self.replay;
        let mut records = records[..=self.replay.index(tick).unwrap_or(0).min(self.head)].to_vec();
        for state in &self.states {
            if let Some(record) = self.replay.index(state.tick()).and_then(|index| records.get_mut(index)) {
                record.keyframe.get_or_insert_with(|| state.delta_from(start).into());
            }
        }
        Replay { format: *format, rules: *rules, start: start.clone(), records }
    }
}
