//! A recorded run.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::codec::{RULES_VERSION, StateHash, hash_in_format};
use crate::command::Command;
use crate::error::Error;
use crate::format::FileKind;
use crate::state::State;
use crate::world::{Snapshot, World};

/// What is known of one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RecordedTick {
    /// Applied just before the step that produced the tick.
    pub commands: Vec<Command>,
    pub hash: StateHash,
    /// The game's own state, sorted by name.
    pub attachments: Vec<(String, Vec<u8>)>,
    /// The state, as a delta from the start. It is opened on demand, since a few bytes can stand for a big
    /// world.
    pub keyframe: Option<Box<[u8]>>,
}

impl RecordedTick {
    pub fn new(commands: Vec<Command>, hash: StateHash) -> Self {
        Self { commands, hash, attachments: Vec::new(), keyframe: None }
    }
}

/// A starting state, and for each tick its commands and the hash that they led to.
/// [`World::recording`] gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// Of the file that it came from, and so of its keyframes.
    pub(crate) format: u32,
    pub(crate) rules: u32,
    pub(crate) start: Snapshot,
    /// The first is of the start, and has no commands.
    pub(crate) records: Vec<RecordedTick>,
}

impl Replay {
    /// The [`RULES_VERSION`](crate::RULES_VERSION) that it was recorded under. Other rules give other hashes.
    pub fn rules_version(&self) -> u32 {
        self.rules
    }

    /// The state at the first tick.
    pub fn start(&self) -> &Snapshot {
        &self.start
    }

    /// The tick at which recording began.
    pub fn first_tick(&self) -> u64 {
        self.start.state.tick
    }

    /// The last tick recorded.
    pub fn last_tick(&self) -> u64 {
        self.first_tick() + self.records.len() as u64 - 1
    }

    /// What was applied just before the step that produced `tick`. Empty outside the recording.
    pub fn commands_at(&self, tick: u64) -> &[Command] {
        self.record(tick).map_or(&[], |record| &record.commands)
    }

    /// The hash that the recorded world had.
    pub fn hash_at(&self, tick: u64) -> Option<StateHash> {
        self.record(tick).map(|record| record.hash)
    }

    /// The bytes that the game [attached](World::attach) to a tick under this name.
    pub fn attachment_at(&self, tick: u64, name: &str) -> Option<&[u8]> {
        let attachments = &self.record(tick)?.attachments;
        let index = attachments.binary_search_by(|(own, _)| own.as_str().cmp(name)).ok()?;
        Some(&attachments[index].1)
    }

    /// The ticks after the first whose whole state is stored.
    pub fn keyframe_ticks(&self) -> impl DoubleEndedIterator<Item = u64> {
        let stored = self.records.iter().enumerate().filter(|(_, record)| record.keyframe.is_some());
        stored.map(|(index, _)| self.first_tick() + index as u64)
    }

    /// Takes a world one tick along the recording: that tick's commands, then a step.
    ///
    /// # Errors
    ///
    /// Only commands that succeeded are recorded, so one that fails means that the world has diverged. Those
    /// before it stay applied, and there is no step.
    pub fn step(&self, world: &mut World) -> Result<(), Error> {
        self.commands_at(world.tick() + 1).iter().try_for_each(|command| world.apply(command))?;
        world.step();
        Ok(())
    }

    /// Simulates it again, and returns the first tick whose hash is not the recorded one.
    ///
    /// # Errors
    ///
    /// [`Error::OlderRules`] if it was recorded under other rules than this build's, which then cannot tell.
    /// The command `isostep replay` keeps the engines of all earlier rules, and can.
    pub fn verify(&self) -> Result<Option<u64>, Error> {
        if self.rules != RULES_VERSION {
            return Err(Error::OlderRules { found: self.rules, current: RULES_VERSION });
        }
        let mut world = World::from_snapshot(&self.start);
        Ok((self.first_tick() + 1..=self.last_tick())
            .find(|&tick| self.step(&mut world).is_err() || Some(world.hash()) != self.hash_at(tick)))
    }

    /// The state that the recorded world had, simulated from the nearest keyframe if need be.
    ///
    /// `None` outside the recording, or if that does not lead to the recorded hash: the game made an edit
    /// that it did not record, its machine stepped differently, or it ran under older rules.
    ///
    /// # Errors
    ///
    /// If the keyframe is not what it claims to be.
    pub fn state_at(&self, tick: u64) -> Result<Option<Snapshot>, Error> {
        let Some(hash) = self.hash_at(tick) else { return Ok(None) };
        let nearest = self.keyframe_ticks().rfind(|&stored| stored <= tick);
        let mut world = World::from_snapshot(&self.keyframe(nearest.unwrap_or(self.first_tick()))?);
        while world.tick() < tick && self.step(&mut world).is_ok() {}
        Ok((hash_in_format(&world.state, self.format) == hash).then(|| world.snapshot()))
    }

    /// `tick` is the first, or has a keyframe.
    fn keyframe(&self, tick: u64) -> Result<Snapshot, Error> {
        let Some(delta) = self.record(tick).and_then(|record| record.keyframe.as_ref()) else {
            return Ok(self.start.clone());
        };
        let state = self.start.apply_delta(delta).ok();
        let is_recorded = |state: &State| Some(hash_in_format(state, self.format)) == self.hash_at(tick);
        state.filter(|state| state.tick() == tick && is_recorded(&state.state)).ok_or(Error::Unreadable {
            kind: FileKind::Replay,
            why: "a keyframe is not the state of its tick",
        })
    }

    pub(crate) fn record(&self, tick: u64) -> Option<&RecordedTick> {
        self.records.get(self.index(tick)?)
    }

    /// Where the record of `tick` is, or would be.
    pub(crate) fn index(&self, tick: u64) -> Option<usize> {
        Some(usize::try_from(tick.checked_sub(self.first_tick())?).unwrap_or(usize::MAX))
    }
}
