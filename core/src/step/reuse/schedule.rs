//! Decides which steps are recorded. Recording costs a few percent of a step, so it begins at the first rollback,
//! and pauses whenever it does not pay.

/// The most ticks that are kept, and the most bytes that they may take.
const MAX_PAST_STEPS: usize = 32;
const MAX_BYTES: usize = 32 << 20;
/// A restore that goes back this many ticks loads another game, and the ticks that it left will not come again.
const MAX_ROLLBACK: u64 = 256;
/// Recording is judged after this many steps. It goes on if one part in `WORTHWHILE` of their work was copied.
const TRIAL_STEPS: u32 = 3 * MAX_PAST_STEPS as u32;
const WORTHWHILE: u64 = 8;
/// Steps without recording after a trial fails. They double with each failure in a row, this many times.
const PAUSE_STEPS: u32 = 512;
const MAX_DOUBLINGS: u32 = 2;

/// When a world copies unchanged islands after a restore. It changes no result.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IslandReuse {
    /// Every island is simulated.
    Off,
    /// From the first rollback on, while it saves time.
    #[default]
    Adaptive,
    /// From the first step on, whatever it costs.
    Always,
}

#[derive(Clone, Default)]
pub(crate) struct Schedule {
    pub mode: IslandReuse,
    /// The ticks of the deepest rollback, and the tick that the latest one left.
    depth: usize,
    head: u64,
    /// Whether there has been a rollback since the last trial ended.
    rolled_back: bool,
    /// The steps of the present trial, their work, and the part of it that was copied.
    steps: u32,
    work: u64,
    copied: u64,
    pause: u32,
    failures: u32,
}

impl Schedule {
    /// Notes a restore from one tick to another.
    pub fn restored(&mut self, from: u64, to: u64) {
        if to < from {
            self.depth = self.depth.max((from - to).min(MAX_PAST_STEPS as u64) as usize);
            (self.head, self.rolled_back) = (from, true);
        }
    }

    /// How many past steps of this many bytes to keep, beside the one that is being recorded.
    pub(super) fn ring_length(&self, step_size: usize) -> usize {
        let wanted = match self.mode {
            IslandReuse::Off => 0,
            IslandReuse::Adaptive => self.depth,
            IslandReuse::Always => MAX_PAST_STEPS,
        };
        wanted.min((MAX_BYTES / step_size.max(1)).saturating_sub(1))
    }

    /// Whether to record the step to `tick`. It is asked once for each step.
    pub(super) fn records(&mut self, tick: u64, ring_length: usize) -> bool {
        if self.pause > 0 {
            self.pause -= 1;
            if self.pause == 0 && !self.rolled_back {
                // The rollbacks have stopped, so the memory goes too.
                *self = Self { mode: self.mode, ..Self::default() };
            }
            return false;
        }
        // In a rollback that is deeper than the ring, the early ticks would overwrite the late ones unread.
        let ahead = self.head.saturating_sub(tick);
        ring_length > 0 && !(ring_length as u64..MAX_ROLLBACK).contains(&ahead)
    }

    /// Takes in a recorded step's work, in contacts, joints and bodies.
    pub(super) fn count(&mut self, copied: usize, work: usize) {
        self.steps += 1;
        self.copied += copied as u64;
        self.work += work as u64;
        if self.steps < TRIAL_STEPS {
            return;
        }
        if self.copied * WORTHWHILE > self.work || self.mode == IslandReuse::Always {
            self.failures = 0;
        } else {
            self.pause = PAUSE_STEPS << self.failures;
            self.failures = (self.failures + 1).min(MAX_DOUBLINGS);
        }
        (self.steps, self.copied, self.work, self.rolled_back) = (0, 0, 0, false);
    }
}
