//! A world records its own edits, steps and restores.

mod options;
mod recorder;
mod replay;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

pub use options::RecordingOptions;
use recorder::Recorder;
pub(crate) use replay::RecordedTick;
pub use replay::Replay;

use super::World;
use crate::command::Command;
use crate::error::Error;

/// What a world keeps for recording. It is no part of the state.
#[derive(Clone, Default)]
pub(super) struct Journal {
    /// The edits since the last step, while they are being noted.
    edits: Option<Vec<Command>>,
    recorder: Option<Box<Recorder>>,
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
        self.journal.recorder = Some(Box::new(Recorder::new(self, options)));
        self.journal.edits = Some(Vec::new());
    }

    /// Stops recording, and discards what was recorded.
    pub fn stop_recording(&mut self) {
        (self.journal.recorder, self.journal.edits) = (None, None);
    }

    /// Whether the world is recording.
    pub fn is_recording(&self) -> bool {
        self.journal.recorder.is_some()
    }

    /// What has been recorded, up to the present tick. `None` if the world is not recording.
    pub fn recording(&self) -> Option<Replay> {
        self.recording_through(u64::MAX)
    }

    /// What has been recorded up to `tick`, and at least the start. With rollback, pass the last confirmed tick:
    /// later ones rest on guesses, and may differ between peers that agree.
    pub fn recording_through(&self, tick: u64) -> Option<Replay> {
        Some(self.journal.recorder.as_ref()?.replay_through(tick))
    }

    /// Adds some of the game's own state to the recording of the present tick, in place of any of that name. A
    /// diff of two replays compares it too, and field by field if it is JSON. It does nothing if the world is not
    /// recording.
    pub fn attach(&mut self, name: &str, bytes: &[u8]) {
        if let Some(recorder) = &mut self.journal.recorder {
            recorder.attach(name, bytes);
        }
    }

    /// Makes edits that the recording misses. Tests use it to stand in for a machine that steps differently.
    #[doc(hidden)]
    pub fn unrecorded<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let journal = mem::take(&mut self.journal);
        let result = edit(self);
        self.journal = journal;
        result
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
        let Some(mut recorder) = self.journal.recorder.take() else { return false };
        let edits = self.journal.edits.as_mut().map(mem::take).unwrap_or_default();
        recorder.step(self, edits);
        self.journal.recorder = Some(recorder);
        true
    }

    /// Follows every restore. `saved` are the edits that the snapshot came with.
    pub(super) fn record_restore(&mut self, saved: &[Command]) {
        if let Some(mut recorder) = self.journal.recorder.take() {
            let pending = self.journal.edits.take().unwrap_or_default();
            self.journal.edits = Some(recorder.follow(self, saved, &pending));
            self.journal.recorder = Some(recorder);
        }
    }
}
