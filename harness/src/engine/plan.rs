//! What the harness asks of any engine, and what it gets back.
//!
//! The JSON forms let an engine written in JavaScript take a [`Plan`] and return a [`Trace`] as they are.

use serde::{Deserialize, Serialize};

/// One run of a scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// Start here, not from the scene as loaded. The remaining inputs still come from the scene.
    pub from: Option<Saved>,
    /// The last tick to hash.
    pub until: u32,
    /// Before every step, save to bytes and go on in a fresh world made from them.
    pub round_trip: bool,
    /// The ticks, ascending, to return in [`Trace::saves`].
    pub save_at: Vec<u32>,
    /// The tick to return in [`Trace::state`].
    pub inspect_at: Option<u32>,
    /// Return a [`Frame`] for each multiple of this.
    pub frames_every: Option<u32>,
    /// The ticks, ascending, to measure drift from. The run goes on past `until` if they need it to.
    pub restore_at: Vec<u32>,
    /// How many ticks to follow each restore for.
    pub drift_ticks: u32,
    /// Also measure the control, which restores only poses and velocities.
    pub control: bool,
    /// A planted fault: just after the step that produces this tick, flip the lowest bit of the
    /// position of one moving body.
    pub flip_bit_at: Option<u32>,
}

impl Plan {
    /// The tick of the first hash.
    pub fn first_tick(&self) -> u32 {
        self.from.as_ref().map_or(0, |saved| saved.tick)
    }
}

/// A world saved by its engine, portable between platforms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    pub tick: u32,
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
}

/// The result of a [`Plan`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Trace {
    /// A hash of the whole state for the first tick and each one through `until`.
    pub hashes: Vec<String>,
    /// How many contacts began or ended on each of those ticks. Empty if the engine cannot tell.
    pub contact_changes: Vec<u32>,
    /// The furthest that any body turned from its first angle, in radians.
    pub largest_turn: f64,
    /// Why agreeing with this run would prove nothing, such as that its state never changed.
    pub flaw: Option<String>,
    pub saves: Vec<Saved>,
    /// The state at `inspect_at`, in the form that [`Engine::diff`](super::Engine::diff) reads.
    #[serde(with = "hex")]
    pub state: Vec<u8>,
    pub frames: Vec<Frame>,
    /// One for each of `restore_at`.
    pub restored: Vec<Stray>,
    /// One for each of `restore_at`, if `control` was set.
    pub pose_only: Vec<Stray>,
    /// Element `k` is the largest position error `k + 1` ticks after any restore.
    pub restored_curve: Vec<f64>,
    pub pose_only_curve: Vec<f64>,
}

/// How far a restored run strayed from the straight one: the largest errors of any body on any tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stray {
    /// Whether every later hash was equal.
    pub identical: bool,
    pub first_different_tick: Option<u32>,
    /// In scene units.
    pub position: f64,
    /// In radians.
    pub angle: f64,
    /// In scene units per second.
    pub velocity: f64,
}

impl Stray {
    /// Whether anything here shows a difference. An engine's hash may miss what its poses show.
    pub fn strayed(&self) -> bool {
        let errors = [self.position, self.angle, self.velocity];
        !self.identical || self.first_different_tick.is_some() || errors.iter().any(|&error| error != 0.0)
    }
}

/// Where the bodies were on one tick. Static bodies may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub tick: u32,
    pub bodies: Vec<Pose>,
}

/// A body's origin in scene units, and its angle in radians.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub id: String,
    pub x: f64,
    pub y: f64,
    pub angle: f64,
}
