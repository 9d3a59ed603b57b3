//! Records a world from outside.

use alloc::vec::Vec;
use core::mem;

use super::{Command, RecordingOptions, Replay, Timeline};
use crate::def::{BodyDef, BodyId};
use crate::error::Error;
use crate::math::Vec2;
use crate::world::{Movement, Mover, Snapshot, World};

/// Records the edits and steps that are made through it.
///
/// Prefer [`World::start_recording`], which misses no edit and needs no call rewritten. A recorder treats random
/// draws and rollbacks in the same way.
///
/// ```
/// use isostep::replay::Recorder;
/// use isostep::{BodyDef, Command, ShapeDef, World, WorldDef};
///
/// let mut world = World::new(&WorldDef::new().gravity((0, -10)))?;
/// let mut recorder = Recorder::new(&world);
/// recorder.apply(&mut world, &Command::spawn(BodyDef::dynamic().shape(ShapeDef::circle(1))))?;
/// recorder.step(&mut world);
/// assert_eq!(recorder.replay().hash_at(1), Some(world.hash()));
/// # Ok::<(), isostep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder {
    timeline: Timeline,
    /// Applied since the last step.
    pending: Vec<Command>,
    /// The last pending edits that a restore undid. A later restore may bring them back.
    undone: Vec<Command>,
    /// The world's count of restores when it was last seen.
    restores: u64,
}

impl Recorder {
    /// Starts from the world as it is now.
    pub fn new(world: &World) -> Self {
        let timeline = Timeline::new(world, RecordingOptions::new());
        Self { timeline, pending: Vec::new(), undone: Vec::new(), restores: world.restores() }
    }

    /// Sets [`keyframe_interval`](field@RecordingOptions::keyframe_interval).
    #[must_use]
    pub fn keyframe_interval(mut self, ticks: u64) -> Self {
        self.timeline.options.keyframe_interval = ticks;
        self
    }

    /// Sets [`recent_states`](field@RecordingOptions::recent_states).
    #[must_use]
    pub fn recent_states(mut self, ticks: usize) -> Self {
        self.timeline.options.recent_states = ticks;
        self
    }

    /// Sets [`window`](field@RecordingOptions::window).
    #[must_use]
    pub fn window(mut self, ticks: u64) -> Self {
        self.timeline.options.window = Some(ticks);
        self
    }

    /// As [`World::apply`]. A command that is refused changes nothing and is not recorded.
    pub fn apply(&mut self, world: &mut World, command: &Command) -> Result<(), Error> {
        self.catch_up(world);
        world.collect_edits(&mut self.pending, |world| world.apply(command))
    }

    /// As [`World::spawn`].
    pub fn spawn(&mut self, world: &mut World, def: &BodyDef) -> Result<BodyId, Error> {
        self.catch_up(world);
        world.collect_edits(&mut self.pending, |world| world.spawn(def))
    }

    /// As [`World::move_character`]. It is recorded as the edits that it comes to.
    pub fn move_character(
        &mut self,
        world: &mut World,
        body: BodyId,
        mover: &Mover,
        velocity: impl Into<Vec2>,
    ) -> Result<Movement, Error> {
        self.catch_up(world);
        world.collect_edits(&mut self.pending, |world| world.move_character(body, mover, velocity))
    }

    /// Steps the world and records the tick.
    pub fn step(&mut self, world: &mut World) {
        self.catch_up(world);
        self.timeline.step(world, mem::take(&mut self.pending));
    }

    /// As [`World::attach`].
    pub fn attach(&mut self, name: &str, bytes: &[u8]) {
        self.timeline.attach(name, bytes);
    }

    /// As [`World::restore`]. The recorder also notices a plain restore, at its next edit or step.
    pub fn restore(&mut self, world: &mut World, snapshot: &Snapshot) {
        world.restore(snapshot);
        self.catch_up(world);
    }

    /// Everything up to the last step.
    pub fn replay(&self) -> Replay {
        self.replay_through(u64::MAX)
    }

    /// As [`World::recording_through`].
    pub fn replay_through(&self, tick: u64) -> Replay {
        self.timeline.replay_through(tick)
    }

    /// Follows a world that has been restored, replaced or stepped since it was last seen.
    fn catch_up(&mut self, world: &mut World) {
        if (world.tick(), world.restores()) == (self.timeline.tick(), self.restores) {
            return;
        }
        self.restores = world.restores();
        let edits = self.timeline.follow(world, &[], [&self.pending, &self.undone]);
        let before = mem::replace(&mut self.pending, edits);
        if !self.pending.starts_with(&before) {
            self.undone = before;
        }
    }
}
