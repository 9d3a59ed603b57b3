//! How much a recording keeps.

use crate::def::setters;

/// How much a recording keeps. See [`World::start_recording_with`](crate::World::start_recording_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordingOptions {
    /// Keeps this many of the last ticks, and at most a quarter more. By default it keeps all.
    pub window: Option<u64>,
    /// Stores the whole state of each tick that is a multiple of this; of none for 0. Default 600.
    pub keyframe_interval: u64,
    /// Also stores the states of this many of the last ticks. A desync that is noticed within them can be shown
    /// at its first tick even if it cannot be reproduced. Default 64.
    pub recent_states: usize,
}

impl RecordingOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { window: None, keyframe_interval: 600, recent_states: 64 }
    }

    setters! {
        window: u64 => Some(window),
        keyframe_interval: u64 => keyframe_interval,
        recent_states: usize => recent_states,
    }
}

impl Default for RecordingOptions {
    fn default() -> Self {
        Self::new()
    }
}
