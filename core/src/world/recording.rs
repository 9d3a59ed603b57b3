//! A world records its own edits, steps and restores.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::World;
use crate::error::Error;
use crate::replay::{Command, RecordingOptions, Replay, Timeline};

/// What a world keeps for recording. It is no part of the state.
#[derive(Clone, Default)]
pub(super) struct Journal {
    /// The edits since the last step, while they are being noted.
    edits: Option<Vec<Command>>,
    timeline: Option<Box<Timeline>>,
    restores: u64,
}

impl Journal {
    pub fn edits(&self) -> &[Command] {
        self.edits.as_deref().unwrap_or_default()
    }
}

impl World {
    /// Starts recording from the present state, in place of any earlier recording: every edit and random draw,
    /// and each tick's hash. The [`replay`](crate::replay) module has an example.
    ///
    /// The recording follows rollbacks, to a snapshot taken at any moment: ticks that are simulated again replace
    /// those recorded. It starts afresh if the world goes on from a state that no recorded edits lead to, such as
    /// a server's correction.
    ///
    /// A clone of the world has a copy of the recording. [`from_snapshot`](Self::from_snapshot) makes one without.
    pub fn start_recording(&mut self) {
        self.start_recording_with(RecordingOptions::new());
    }

    /// As [`start_recording`](Self::start_recording), with a choice of how much is kept.
    ///
    /// ```
    /// # use isostep::replay::RecordingOptions;
    /// # let mut world = isostep::World::new(&isostep::WorldDef::new())?;
    /// world.start_recording_with(RecordingOptions::new().window(600));
    /// (0..3000).for_each(|_| world.step());
    /// assert_eq!(world.recording().map(|replay| replay.first_tick()), Some(2400));
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn start_recording_with(&mut self, options: RecordingOptions) {
        self.journal.timeline = Some(Box::new(Timeline::new(self, options)));
        self.journal.edits = Some(Vec::new());
    }

    /// Stops recording, and discards what was recorded.
    pub fn stop_recording(&mut self) {
        (self.journal.timeline, self.journal.edits) = (None, None);
    }

    /// Whether the world is recording.
    pub fn is_recording(&self) -> bool {
        self.journal.timeline.is_some()
    }

    /// What has been recorded, up to the present tick. `None` if the world is not recording.
    pub fn recording(&self) -> Option<Replay> {
        self.recording_through(u64::MAX)
    }

    /// What has been recorded up to `tick`, and at least the start. With rollback, pass the last confirmed tick:
    /// later ones rest on guesses, and may differ between peers that agree.
    pub fn recording_through(&self, tick: u64) -> Option<Replay> {
        Some(self.journal.timeline.as_ref()?.replay_through(tick))
    }

    /// Adds some of the game's own state to the recording of the present tick, in place of any of that name. A
    /// diff of two replays compares it too, and field by field if it is JSON. It does nothing if the world is not
    /// recording.
    pub fn attach(&mut self, name: &str, bytes: &[u8]) {
        if let Some(timeline) = &mut self.journal.timeline {
            timeline.attach(name, bytes);
        }
    }

    /// Makes an edit and notes it, unless it is refused. Every public edit passes through here.
    ///
    /// `command` is called only while recording. Edits that `edit` makes on its way are not noted again.
    #[inline]
    pub(super) fn record_edit<T>(
        &mut self,
        edit: impl FnOnce(&mut Self) -> Result<T, Error>,
        command: impl FnOnce() -> Command,
    ) -> Result<T, Error> {
        let mut edits = self.journal.edits.take();
        let result = edit(self);
        if let (Some(edits), Ok(_)) = (&mut edits, &result) {
            edits.push(command());
        }
        self.journal.edits = edits;
        result
    }

    /// Takes the step if the world is recording, and says whether it did.
    pub(super) fn record_step(&mut self) -> bool {
        let Some(mut timeline) = self.journal.timeline.take() else { return false };
        let edits = self.journal.edits.as_mut().map(mem::take).unwrap_or_default();
        timeline.step(self, edits);
        self.journal.timeline = Some(timeline);
        true
    }

    /// Follows every restore. `saved` are the edits that the snapshot came with.
    pub(super) fn record_restore(&mut self, saved: &[Command]) {
        self.journal.restores += 1;
        if let Some(mut timeline) = self.journal.timeline.take() {
            let pending = self.journal.edits.take().unwrap_or_default();
            self.journal.edits = Some(timeline.follow(self, saved, [&pending, &[]]));
            self.journal.timeline = Some(timeline);
        }
    }

    /// How often the world has been restored. It lets a recorder notice a restore to the same tick.
    pub(crate) fn restores(&self) -> u64 {
        self.journal.restores
    }

    /// Adds the edits that `play` makes to `commands`, whether or not the world is recording.
    pub(crate) fn collect_edits<T>(
        &mut self,
        commands: &mut Vec<Command>,
        play: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (known, mut own) = (commands.len(), self.journal.edits.replace(mem::take(commands)));
        let result = play(self);
        *commands = self.journal.edits.take().unwrap_or_default();
        if let Some(own) = &mut own {
            own.extend_from_slice(&commands[known..]);
        }
        self.journal.edits = own;
        result
    }
}
