//! Makes a replay while a game runs.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::recording::Frame;
use super::{BodyEdit, Command, Replay};
use crate::codec::RULES_VERSION;
use crate::def::{BodyDef, BodyId};
use crate::error::Error;
use crate::math::Vec2;
use crate::world::{Movement, Mover, Snapshot, World};

/// Notes a world's commands and hashes, tick by tick. The [module](super) has an example.
///
/// Make every edit and step through the recorder. Draws from the world's random generator are noticed
/// without help.
///
/// It follows rollbacks: after the world is restored to an earlier tick, what was recorded past that tick is
/// replaced. If the world jumps to a tick outside the recording, recording starts afresh from there.
#[derive(Clone, Debug)]
pub struct Recorder {
    replay: Replay,
    /// Applied since the last step.
    pending: Vec<Command>,
    /// For each frame, the generator that playing it back leaves.
    randoms: Vec<u64>,
    /// The states of the last ticks, oldest first.
    recent: VecDeque<Snapshot>,
    recent_states: usize,
    keyframe_interval: u64,
}

impl Recorder {
    /// Starts from the world as it is now.
    pub fn new(world: &World) -> Self {
        let frames = vec![Frame::new(Vec::new(), world.hash())];
        Self {
            replay: Replay { rules: RULES_VERSION, start: world.snapshot(), frames },
            pending: Vec::new(),
            randoms: vec![world.state.random],
            recent: VecDeque::new(),
            recent_states: 64,
            keyframe_interval: 600,
        }
    }

    /// Stores the whole state of each tick that is a multiple of this; of none for 0. Default 600.
    #[must_use]
    pub fn keyframe_interval(mut self, ticks: u64) -> Self {
        self.keyframe_interval = ticks;
        self
    }

    /// Also stores the states of so many of the last ticks. A desync that is noticed within them can be shown
    /// at its first tick even if it cannot be reproduced. Default 64.
    #[must_use]
    pub fn recent_states(mut self, ticks: usize) -> Self {
        self.recent_states = ticks;
        self
    }

    /// As [`World::apply`]. A command that is refused changes nothing and is not recorded.
    pub fn apply(&mut self, world: &mut World, command: &Command) -> Result<(), Error> {
        self.catch_up(world);
        world.apply(command)?;
        self.pending.push(command.clone());
        Ok(())
    }

    /// As [`World::spawn`].
    pub fn spawn(&mut self, world: &mut World, def: &BodyDef) -> Result<BodyId, Error> {
        self.catch_up(world);
        let id = world.spawn(def)?;
        self.pending.push(Command::spawn(def.clone()));
        Ok(id)
    }

    /// As [`World::move_character`]. It is recorded as the velocity and position that it comes to.
    pub fn move_character(
        &mut self,
        world: &mut World,
        body: BodyId,
        mover: &Mover,
        velocity: impl Into<Vec2>,
    ) -> Result<Movement, Error> {
        let (movement, velocity) = world.plan_move(body, mover, velocity.into())?;
        self.apply(world, &Command::body(body, BodyEdit::Velocity { velocity }))?;
        self.apply(world, &Command::body(body, BodyEdit::Position { position: movement.position }))?;
        Ok(movement)
    }

    /// Steps the world and records the tick.
    pub fn step(&mut self, world: &mut World) {
        self.catch_up(world);
        let (mut commands, seed) = (mem::take(&mut self.pending), world.state.random);
        let seeded = commands.iter().rev().find_map(|command| match command {
            Command::SeedRandom { seed } => Some(*seed),
            _ => None,
        });
        if seeded.or(self.randoms.last().copied()) != Some(seed) {
            commands.push(Command::SeedRandom { seed });
        }
        world.step();

        let mut frame = Frame::new(commands, world.hash());
        if world.tick().is_multiple_of(self.keyframe_interval) {
            frame.keyframe = Some(world.snapshot().delta_from(&self.replay.start).into());
        }
        self.replay.frames.push(frame);
        self.randoms.push(world.state.random);
        self.recent.push_back(world.snapshot());
        self.recent.drain(..self.recent.len().saturating_sub(self.recent_states));
    }

    /// Adds some of the game's own state to the tick just recorded, in place of any of that name. A diff of two
    /// replays compares it too.
    pub fn attach(&mut self, name: &str, bytes: &[u8]) {
        let Some(Frame { attachments, .. }) = self.replay.frames.last_mut() else { return };
        match attachments.binary_search_by(|(own, _)| own.as_str().cmp(name)) {
            Ok(index) => attachments[index].1 = bytes.into(),
            Err(index) => attachments.insert(index, (name.into(), bytes.into())),
        }
    }

    /// As [`World::restore`]. It also forgets the commands applied since the last step, and starts afresh if
    /// the snapshot is not the recorded state of its tick. A plain restore reveals neither.
    pub fn restore(&mut self, world: &mut World, snapshot: &Snapshot) {
        world.restore(snapshot);
        self.pending.clear();
        self.catch_up(world);
        // Drawing from the generator is no edit: the next step records it.
        let drawn = mem::replace(&mut world.state.random, self.randoms.last().copied().unwrap_or_default());
        let recorded = self.replay.hash_at(world.tick()) == Some(world.hash());
        world.state.random = drawn;
        if !recorded {
            self.restart(world);
        }
    }

    /// Everything up to the last step.
    pub fn replay(&self) -> Replay {
        self.replay_through(u64::MAX)
    }

    /// Everything up to `tick`, and at least the start. With rollback, pass the last confirmed tick: later
    /// ones rest on guesses, and may differ between peers that agree.
    pub fn replay_through(&self, tick: u64) -> Replay {
        let Replay { rules, start, frames } = &self.replay;
        let last = self.replay.index(tick).unwrap_or(0).min(frames.len() - 1);
        let mut frames = frames[..=last].to_vec();
        for state in &self.recent {
            if let Some(frame) = self.replay.index(state.state.tick).and_then(|index| frames.get_mut(index)) {
                frame.keyframe.get_or_insert_with(|| state.delta_from(start).into());
            }
        }
        Replay { rules: *rules, start: start.clone(), frames }
    }

    /// Makes the recording end at the world's tick.
    fn catch_up(&mut self, world: &World) {
        let tick = world.tick();
        match self.replay.index(tick) {
            Some(_) if tick == self.replay.last_tick() => {}
            Some(index) if index < self.replay.frames.len() => {
                self.replay.frames.truncate(index + 1);
                self.randoms.truncate(index + 1);
                self.recent.retain(|state| state.state.tick <= tick);
                self.pending.clear();
            }
            _ => self.restart(world),
        }
    }

    fn restart(&mut self, world: &World) {
        *self = Self::new(world).keyframe_interval(self.keyframe_interval).recent_states(self.recent_states);
    }
}
